from itertools import cycle, groupby
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.campaign.settings import PAPERS, THEMES
from generator.publish.printing.fonts import width, wrap

MM = 72 / 25.4


@given(st.text("aW Ж漢-", max_size=200), st.integers(5, 60))
def test_wrapping_keeps_every_letter_within_the_room(text, room):
    lines = wrap(text, room, "Alegreya Sans", 8.5)
    assert "".join(lines) == text
    assert all(width(line.rstrip(), "Alegreya Sans", 8.5) <= room + 1e-9 for line in lines)


@pytest.mark.parametrize(("theme", "paper"), list(zip(THEMES, cycle(PAPERS))))
def test_long_text_continues_on_more_cards(engine, printed, character, write, filler, theme, paper):
    write("gamerunner.toml", f'theme = "{theme}"\ntitle = "{"Long " * 30}"')
    name, goal, notes, item = filler(20), filler(150), filler(150), filler(40)
    character(name, f"goal: {goal}", f"{notes}\n\n{'W' * 90}\n\n| a | b |\n|-|-|\n| cell1 | cell2 |", kind="villain")
    write("Key.md", f"---\nkind: item\n---\n- **Warm** {item}")
    cards = printed(f"print Jack.md Key.md --as cards --for gm --paper {paper}")
    assert not cards.lacks(f"{name} {goal} {notes} {item} cell1 cell2 Detective Warm")
    assert "".join(letter["text"] for page in cards.letters for letter in page).count("W") >= 90
    cards.check_cards()


@pytest.mark.parametrize("setting", ("mobhits", "gapnack", "sevenmarch", "mourning"))
def test_rolled_people_keep_their_words(printed, run_json, setting):
    for kind, key in (("npc", "voice"), ("villain", "weakness")):
        roll = f"roll {kind} --setting {setting} --seed a --count 4"
        pages = printed(roll)
        pages.check_cards() if kind == "npc" else pages.check_legible()
        assert not any(pages.lacks(f"{record['name']} {record[key]}") for record in run_json(roll))


def test_the_deck_is_54_cards_on_six_pages(engine, printed):
    deck = printed("print --as deck --system frps --paper letter")
    assert len(deck.pages) == 6
    assert "".join(deck.texts).count("joker") == 4
    deck.check_cards()


def test_a_hand_marks_what_cannot_be_used(printed, run_json):
    roll = "roll hand --magic 1 --magic 2 --count 6 --seed b"
    unusable = sum(not card["usable"] for hand in run_json(roll) for card in hand["cards"])
    assert "".join(printed(roll).texts).count("cannotbeused") == unusable > 0


def centres(page):
    """Of each card's name, in millimetres. The names are single letters."""
    return {c["text"]: ((c["x0"] + c["x1"]) / 2 / MM, c["top"] / MM) for c in page.chars if c["size"] > 13}


@pytest.mark.parametrize("paper", ("a4", "letter"))
@pytest.mark.parametrize("backs", ("long-edge", "short-edge", "fold"))
def test_backs_line_up_with_fronts(engine, printed, write, paper, backs):
    for letter in "ABCDEFGHIJK":
        write(f"Items/{letter}.md", "---\nkind: item\n---\nA thing.")
    cards = printed(f"print Items --backs {backs} --paper {paper}")
    if backs == "fold":
        assert len(cards.pages) == 3
        cards.check_cards(4, 2)
        for page in cards.pages:
            names = [letter for letter in page.chars if letter["size"] > 13]
            for front, back in zip(names[: len(names) // 2], names[len(names) // 2 :], strict=True):
                assert (back["text"], (back["x0"] - front["x0"]) / MM) == (front["text"], pytest.approx(63.5, abs=0.1))
        return
    assert len(cards.pages) == 4
    drops = set()
    for front, back in (cards.pages[:2], cards.pages[2:]):
        assert centres(front).keys() == centres(back).keys()
        for name, (x, y) in centres(front).items():
            behind, down = centres(back)[name]
            assert (front.width / MM - behind if backs == "long-edge" else behind) == pytest.approx(x, abs=0.1)
            drops.add(round((down if backs == "long-edge" else front.height / MM - down) - y))
    # The name is at the head of a front and the foot of its back.
    assert len(drops) == 1 and 60 < drops.pop() < 80


def words_of(cards):
    return {word["text"]: word for word in cards.pages[0].extract_words(extra_attrs=["fontname"])}


def test_a_stat_table_has_its_values_under_their_headings(engine, printed, write):
    scores = dict(zip(("STR", "DEX", "CON", "INT", "WIS", "CHA"), ("19", "8", "16", "5", "7", "6"), strict=True))
    table = f"|{'|'.join(scores)}|\n{'|-' * 6}|\n|{'|'.join(scores.values())}|"
    write("Ogre.md", f"*Large giant*, chaotic\n\n{table}\n\n1. **Club.** It hits.\n2. Again.")
    cards = printed("print Ogre.md --as cards")
    words = words_of(cards)
    for name, value in scores.items():
        above, below = words[name], words[value]
        assert above["x0"] + above["x1"] == pytest.approx(below["x0"] + below["x1"], abs=3)
        assert 0 < below["top"] - above["top"] < 14
    assert "Italic" in words["giant"]["fontname"] and "Italic" not in words["chaotic"]["fontname"]
    assert "Bold" in words["Club."]["fontname"] and "1. Club. It hits. 2. Again." in cards


def test_a_table_too_wide_for_a_card_names_each_value(printed, write):
    row = "|Thunderstruck|Lightningstruck|Moonstruck|Starstruck|Dumbstruck|\n"
    write("Wide.md", "|A|B|C|D|E|\n|-|-|-|-|-|\n" + row * 2)
    cards = printed("print Wide.md --as cards")
    assert "A Thunderstruck; B Lightningstruck; C Moonstruck" in cards
    cards.check_cards()


def test_a_person_who_overflows_by_a_line_or_two_still_has_one_card(run, character, filler):
    kinds = []
    for words in range(10, 110, 5):
        character(more=f"goal: {filler(words)}", kind="villain")
        run("print Jack.md --as cards --for gm --out a.html")
        html = Path("a.html").read_text("utf-8")
        kinds.append("two" if "2 of 2" in html else "tight" if "card-body tight" in html else "plain")
    assert [kind for kind, _ in groupby(kinds)] == ["plain", "tight", "two"] and kinds.count("tight") >= 2


def test_a_card_says_that_it_leaves_out_a_picture(run, write):
    write("key.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    write("Key.md", "---\nkind: item\n---\nIron. ![[key.svg]]")
    assert "no room for the pictures" in run("print Key.md --out a.html").stderr


def test_a_power_and_a_footnote_are_not_read_as_digits(printed, write):
    write("Orb.md", "---\nkind: item\n---\nCovers $6^2$ feet at 5[^a].\n\n[^a]: Or so.")
    assert "Covers 6^2 feet at 5[1]." in printed("print Orb.md")
