"""What makes the pages look like a book's: one size of type, level columns, the right heads, and no waste."""

import re
from pathlib import Path

import pytest
from PIL import Image

from generator.adventures.maps import svg
from generator.publish.printing import jobs
from generator.publish.printing.pdf import pluto
from generator.publish.printing.pdf.standby import Standby
from generator.publish.printing.pieces.columns import with_page_numbers

MM = 72 / 25.4


def adventure(*clues):
    """Its text, with that many clues in each scene."""
    scenes = [
        f"## Place{n}\n*Scene, 10 minutes*\n\n" + f"- [ ] {'A long clue. ' * 12} End{n} → [[#Place0]]\n" * count
        for n, count in enumerate(clues)
    ]
    return "---\nkind: adventure\n---\n" + "\n".join(scenes)


def words(page, text):
    return [word for word in page.extract_words(extra_attrs=["size", "fontname"]) if text in word["text"]]


def running_head(page):
    return page.crop((page.width / 2, 0, page.width, 17 * MM)).extract_text()


def test_scenes_have_one_size_and_a_short_one_is_not_left_alone(engine, printed, write):
    write("Job.md", adventure(20, 10, 10, 3, 20))
    book = printed("print Job.md --for gm")
    assert len({round(word["size"], 1) for page in book.pages for word in words(page, "End")}) == 1
    assert book.pages_with("End3") in (book.pages_with("End2"), book.pages_with("End4"))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_scenes_take_the_fewest_pages_and_none_is_split(engine, printed, write, paper):
    write("Job.md", adventure(2, 7, 10, 10, 10, 11))
    book = printed(f"print Job.md --for gm --paper {paper}")
    first = book.pages_with("End0")[0]
    assert [book.pages_with(f"End{n}") for n in range(6)] == [[first + n // 2] for n in range(6)]


def test_an_adventure_alone_in_its_book_gets_the_largest_type_that_costs_no_page(printed, write):
    def size(*clues):
        write("Job.md", adventure(*clues))
        return words(printed("print Job.md --for gm").pages[-1], "End")[0]["size"]

    assert (size(4, 4), size(11, 11)) == pytest.approx((10.5, 9), abs=0.05)


def test_a_small_partys_summary_villain_and_tracker_share_a_page(engine, run, proof, write):
    run("new c --system d20")
    run("roll party --setting c --count 3 --seed 1 --save")
    write("c/Finch.md", "---\nkind: villain\ngoal: Own the crossing\n---\n")
    run("build c")
    book = proof("c/site/print/gm.pdf")
    assert book.pages_with("Own the crossing") == book.pages_with("What each has left") == [1]
    assert len(book.pages) == 2


def test_room_under_a_scene_has_lines_well_clear_of_it_and_a_vignette(engine, printed, write):
    write("Job.md", adventure(4))
    page = printed("print Job.md --for gm").pages[-1]
    end, (label,) = words(page, "End0")[-1], words(page, "NOTES")
    assert 5 < (label["top"] - end["bottom"]) / MM < 20
    lines = [line["top"] for line in page.lines if line["width"] > 170 * MM and line["top"] > end["bottom"]]
    assert len(lines) > 10 and min(lines) > label["top"]
    assert [curve for curve in page.curves if curve["top"] > max(lines)]


def test_a_chapter_runs_on_from_a_short_one_under_the_right_head(engine, printed, write, filler):
    for name, length in (("1 Alder", 1100), ("2 Birch", 1700)):
        write(f"Book/{name}.md", "\n\n".join(filler(50) for _ in range(length // 50)))
    book = printed("print Book")
    (shared,) = book.pages_with("w2099x")
    assert book.pages_with("w2100x") == [shared]
    assert [running_head(book.pages[n - 1]) for n in (3, shared, shared + 1)] == ["", "1 Alder", "2 Birch"]


def test_columns_end_level_and_a_short_section_stays_in_one(printed, write, filler):
    write("Note.md", f"{filler(160)}\n\n## Twist\n\n{filler(40)}\n\n## After\n\n{filler(160)}")
    page = printed("print Note.md").pages[-1]
    left, right = ([w for w in words(page, "x") if (w["x0"] > page.width / 2) == side] for side in (False, True))
    assert abs(left[-1]["bottom"] - right[-1]["bottom"]) < 35 * MM and abs(left[0]["top"] - right[0]["top"]) < 15 * MM
    assert len({words(page, text)[0]["x0"] > page.width / 2 for text in ("Twist", "w1160x", "w1199x")}) == 1


def test_a_list_of_short_items_is_set_in_halves_and_keeps_its_numbers(engine, printed, write):
    write("Note.md", "".join(f"1. Item{n}x\n" for n in range(1, 71)) + "\nThen:\n\n5. Fifth\n6. Sixth")
    book = printed("print Note.md")
    page = book.pages[-1]
    assert words(page, "Item1x")[0]["top"] == pytest.approx(words(page, "Item19x")[0]["top"], abs=1)
    read = book.squeezed(page.extract_text())
    assert not [n for n in range(1, 71) if f"{n}.item{n}x" not in read]
    assert "6.sixth" in read


def test_a_reference_to_a_page_reaches_the_comma_after_it(engine, printed, write):
    write("Book/One.md", "See [[Two]], then stop.")
    write("Book/Two.md", "Here.")
    page = printed("print Book").pages[-1]
    (comma,) = (letter for letter in page.chars if letter["text"] == ",")
    tabs = [box for box in (*page.curves, *page.rects) if box["top"] < comma["bottom"] < box["bottom"] + 2 * MM]
    assert min(abs(comma["x0"] - tab["x1"]) for tab in tabs) < 0.5 * MM


def test_our_diagrams_are_lettered_in_the_books_font(engine, printed, write):
    write("gamerunner.toml", 'theme = "gapnack"')
    write("plan.svg", svg.picture("Plan", 100, ['<text x="20" y="50" font-size="30">Cellar</text>']))
    write("Note.md", "![[plan.svg]]")
    (label,) = words(printed("print Note.md").pages[-1], "Cellar")
    assert "Alegreya" in label["fontname"]


def test_a_kit_wastes_no_page(run, proof):
    run("kit sevenmarch --seed one --out kit")
    book, cards = (Path(f"kit/site/print/{name}") for name in ("gm.pdf", "cards.html"))
    (villains,) = [page for page in proof(book).pages[1:] if re.search("(?m)^Villains$", page.extract_text())]
    assert words(villains, "Villains")[-1]["top"] > 100 * MM  # It is under the party or the tracker.
    assert cards.read_text("utf-8").count('<div class="card card-blank') < 3


@pytest.mark.parametrize(("people", "cards", "blanks"), [(1, 6, 1), (7, 9, 2), (9, 9, 0)])
def test_the_party_fills_the_last_sheet_of_cards_if_all_fit(run, write, character, people, cards, blanks):
    write("gamerunner.toml", "")
    for number in range(4):
        character(f"Hero {number}", "secret: Owes money", path=f"Hero {number}.md")
    for number in range(people):
        write(f"Person {number}.md", "---\nkind: npc\nrole: cook\n---\n")
    run("build --no-pdf")
    html = Path("site/print/cards.html").read_text("utf-8")
    assert (html.count('<div class="card '), html.count('<div class="card card-blank')) == (cards, blanks)
    assert ("Hero 3" in html) == (people == 1) and "Owes money" not in html


def test_two_short_letters_share_a_page_and_a_long_one_does_not(engine, printed, write, filler):
    for name, length in (("A", 30), ("B", 140), ("C", 40)):
        write(f"Props/{name}.md", f"---\nkind: prop\nfrom: Ann\n---\n{name}start {filler(length)}")
    props = printed("print Props")
    assert [props.pages_with(f"{name}start") for name in "ACB"] == [[1], [1], [2]]


@pytest.mark.parametrize("piece", ["sheet", "booklet", "cards"])
def test_a_callout_of_editing_controls_is_not_printed_as_empty_labels(run, write, character, piece):
    write("gamerunner.toml", "")
    controls = "> [!metadata]- Metadata\n>> [!metadata]- Bio\n>> #### Bio\n>>  |\n>>---|---|\n>> **Razza** | `INPUT[text:race]` |"
    character(notes=f"{controls}\n\nKeeps bees.")
    run(f"print Jack.md --as {piece} --for gm --out a.html")
    body = Path("a.html").read_text("utf-8").partition("<body>")[2]
    assert "Keeps bees" in body and not re.search("Metadata|>Bio|Razza", body)


def test_a_sheet_leaves_out_a_query_that_finds_nothing(run, write, character):
    write("gamerunner.toml", "")
    character(notes='> [!metadata]- Letters\n> ```dataview\n> LIST FROM "Post"\n> ```\n\nKeeps bees.')
    run("print Jack.md --for gm --out a.html")
    assert not re.search("Letters|No results", Path("a.html").read_text("utf-8").partition("<body>")[2])


def test_a_picture_in_a_persons_note_is_the_face_on_their_card(run, write):
    write("gamerunner.toml", "")
    Image.new("RGB", (300, 300), "navy").save("a.png")
    write("Zed.md", "---\nkind: npc\n---\n![[a.png]]\n\nHe waits.")
    assert "no room" not in run("print Zed.md --for gm --out a.html").output
    assert 'class="card-art" src="data:image/png' in Path("a.html").read_text("utf-8")


def test_a_foes_long_name_takes_one_line_of_the_tracker(printed, character):
    character("Professional Mourner 1")
    page = printed("print Jack.md --as trackers --for gm").pages[0]
    assert "Professional Mourner 1" in page.extract_text()


def test_many_adventures_are_a_bulk_job_and_a_sheet_is_laid_out_once(run, write, character, monkeypatch):
    write("gamerunner.toml", 'system = "ferpg"')
    character()
    character("Ada Bell", path="Ada.md")
    write("Job.md", adventure(1))
    laid, spread = [], Standby.run
    monkeypatch.setattr(
        Standby, "run", lambda own, work, some, then: laid.extend(some) or spread(own, work, some, then)
    )
    monkeypatch.setattr(jobs, "BULK_ADVENTURES", 0)
    run("build")
    assert {job.engine for job in laid if job.part.page == "jotter"} == {pluto.lay_out}
    assert sum(job.part.markup.count("Ada Bell</h1>") for job in laid if job.part.page == "sheet") == 1


def test_empty_subheadings_share_a_line_and_pictures_do_not_cling_together(printed, write):
    Image.new("RGB", (600, 600), "navy").save("a.png")
    write("Note.md", "### Born\n### Died\n### Kin\n### Looks\n" + "![[a.png]]\n" * 4)
    page = printed("print Note.md").pages[-1]
    assert words(page, "Born")[0]["top"] == words(page, "Kin")[0]["top"] < words(page, "Looks")[0]["top"]
    assert len(page.images) == 4


def test_a_link_to_a_hidden_note_is_not_called_missing(run, write):
    write("gamerunner.toml", "")
    write("Key.md", "---\nkind: item\n---\nIt was [[Zed]]'s.")
    write("Zed.md", "---\naudience: gm\n---\nHidden.")
    assert "no note" not in run("print Key.md --out key.html").output


def test_a_line_that_only_its_last_space_overfills_is_not_cut_short(printed, write):
    lines = (f"**{'!' * n}Ada**, tugboat mate, wants to get by. *Look:* dark." for n in range(20, 50))
    write("Note.md", "\n\n".join(lines))
    page = printed("print Note.md").pages[-1]
    names, trades = words(page, "Ada"), words(page, "tugboat")
    assert len(names) == 30
    assert [word["top"] for word in trades] == pytest.approx([word["top"] for word in names], abs=2)


def test_a_page_number_does_not_part_a_name_from_its_possessive():
    assert 'Devlin</a>’s<a class="page-number' in with_page_numbers(
        '<a class="ref" href="#devlin">Devlin</a>’s affairs'
    )
