"""What the desk's commands write, and how they are undone."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import urlencode

import pytest
from helpers import tree

from generator.campaign.folder import Campaign
from generator.publish.desk import history
from generator.publish.desk.panels import acting, fights, rolling
from generator.publish.desk.panels import notes as notes_panel
from generator.rolls.world import cast_of
from generator.text import edits

JACK, VERA, BOSS = "Characters/Jack.md", "Characters/Vera.md", "Plot/Boss.md"
THUG, RAT, GHOST = "Plot/Boss.md › follower 2", "Plot/Plot.md › the-dock/rat 2", "Plot/Plot.md › the-dock/ghost 2"
PLOT = "/gm/plot/index.html"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    for module in (acting, fights, notes_panel, rolling):
        monkeypatch.setattr(module, "new_seed", lambda: "1")


def task(desk, words):
    return next(one["key"] for one in desk.data(PLOT, "tonight")["tasks"] if words in one["words"])


def secret(desk, page, words):
    return next(one["key"] for one in desk.data(page, "desk")["secrets"] if words in one["words"])


def test_looking_writes_nothing(desk, notes):
    before = tree(notes)
    for panel in ("party", "act", "fight", "roll", "reveal", "session", "printouts"):
        assert desk.ask(panel=panel, closing=1, here="Inn.md")["html"]
    desk.do("roll", what="npc"), desk.do("show", handout="Plot/Letter.md"), desk.do("news"), desk.get(PLOT)
    assert tree(notes) == before


def test_a_tick_changes_one_byte_and_publishes_nothing(notes, start):
    plot = notes / "Plot/Plot.md"
    plot.write_bytes(before := b"\xef\xbb\xbf" + plot.read_bytes().replace(b"\n", b"\r\n"))
    desk = start()
    desk.do("tick", note="Plot/Plot.md", task=task(desk, "glove"), done=1)
    assert plot.read_bytes() == before.replace(b"[ ] A wet", b"[x] A wet")
    assert desk.do("news")["told"].count("glove") == 0
    desk.undo()
    assert plot.read_bytes() == before


@pytest.mark.parametrize(
    ("who", "path", "line"),
    [
        (JACK, "Characters/Jack.md", "damage: 2\n"),
        (THUG, "Plot/Boss.md", "follower_wounds: [0, 2]\n"),
        (RAT, "Plot/Plot.md", "wounds: {the-dock/rat: [0, 2]}\n"),
        (GHOST, "Plot/Plot.md", "wounds: {the-dock/ghost: [0, 2]}\n"),
    ],
)
def test_wounds_are_saved_where_they_belong(desk, notes, who, path, line):
    before = (notes / path).read_text("utf-8")
    for _ in range(2):
        desk.do("wound", who=who, track="Hit points", marked=2)
    assert line in (after := (notes / path).read_text("utf-8"))
    assert after.replace(line, "") == before


def test_an_edit_made_meanwhile_is_kept_by_an_action_and_by_its_undoing(desk, notes):
    plot, key = notes / "Plot/Plot.md", task(desk, "boat leaves")
    first = plot.read_text("utf-8").replace("## Cast", "Typed first.\n\n- [ ] A new step.\n\n## Cast")
    plot.write_text(first, "utf-8")  # The desk is not told.
    desk.do("tick", note="Plot/Plot.md", task=key, done=1)
    assert plot.read_text("utf-8") == first.replace("[ ] The boat", "[x] The boat")
    plot.write_text(plot.read_text("utf-8").replace("Vermin", "Typed later") + "The end.\n", "utf-8")
    desk.undo()
    assert plot.read_text("utf-8") == first.replace("Vermin", "Typed later") + "The end.\n"


def test_undo_refuses_to_lose_an_edit_of_the_same_line_and_can_pass_it_by(desk, notes):
    plot = notes / "Plot/Plot.md"
    desk.do("wound", who=JACK, track="Hit points", marked=1)
    desk.do("tick", note="Plot/Plot.md", task=task(desk, "tide"), done=1)
    plot.write_text(edited := plot.read_text("utf-8").replace("tide turns", "tide is out"), "utf-8")
    reply = desk.undo()
    assert reply["stuck"] and "would lose that edit" in reply["faults"][0]
    desk.do("skip", change=reply["last"]["number"])
    desk.undo()
    assert plot.read_text("utf-8") == edited
    assert "damage" not in (notes / "Characters/Jack.md").read_text()


def test_a_save_in_the_middle_of_an_action_stops_it(desk, notes, monkeypatch):
    jack, real = notes / "Characters/Jack.md", edits.edited_fields

    def slow(*arguments):
        data = real(*arguments)
        jack.write_text(jack.read_text() + "Typed now.\n")
        return data

    monkeypatch.setattr("generator.people.saving.edited_fields", slow)
    assert "another program" in desk.ask(do="wound", who=JACK, track="Hit points", marked=1)["faults"][0]
    assert jack.read_text().endswith("Typed now.\n") and "damage" not in jack.read_text()


def test_a_failed_action_says_why_and_changes_nothing(desk, notes, monkeypatch):
    before, real = tree(notes), edits.write_whole

    def full_disk(file, data):
        if file.name == "gamerunner.toml":
            raise OSError(28, "No space left on device", str(file))
        real(file, data)

    monkeypatch.setattr(edits, "write_whole", full_disk)
    reply = desk.ask(do="close", session=1, seed="1", upkeep=1)
    assert reply["faults"] == ["gamerunner.toml: No space left on device; free some space"]
    assert (tree(notes), reply["last"]) == (before, None)


def test_a_request_that_comes_twice_acts_once(desk, notes):
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: desk.do("hurt", who=JACK, amount=3, id="same"), range(4)))
    assert "damage: 3\n" in (notes / "Characters/Jack.md").read_text()
    assert replies == [replies[0]] * 4
    desk.do("close", session=1)
    assert desk.ask(do="close", session=1)["faults"]
    assert desk.ask(do="undo", change=replies[0]["last"]["number"])["faults"]


def test_revealing_and_taking_back(desk, notes):
    before = tree(notes)
    things = [
        ({"note": "Plot/Boss.md"}, "/players/people/boss.html", "Boss"),
        ({"note": "Plot/Letter.md"}, "/players/handouts/letter.html", "Come at nine"),
        ({"note": "Plot/Plot.md", "secret": secret(desk, PLOT, "rope")}, "/players/new.html", "The rope was cut"),
        ({"note": "Inn.md", "secret": secret(desk, "/gm/inn.html", "cook")}, "/players/inn.html", "The cook spies"),
    ]
    for thing, page, words in things:
        assert "Vera Kohl" in desk.do("reveal", thing, to="Vera Kohl")["said"]
        assert words not in desk.get(page)
        desk.do("reveal", thing, to="Vera Kohl", back=1)
        desk.do("reveal", thing)
        assert words in desk.get(page) and "cellar" not in desk.get(page)
        desk.do("reveal", thing, back=1)
        assert tree(notes) == before
        desk.do("reveal", thing)
        desk.undo()
        assert (tree(notes), words in desk.get(page)) == (before, False)


def test_a_block_is_revealed_by_its_words_wherever_an_edit_has_moved_it(desk, notes):
    key, inn = secret(desk, "/gm/inn.html", "cellar"), notes / "Inn.md"
    inn.write_text(inn.read_text().replace("A warm room.\n\n", "A warm room.\n\n> [!gm]\n> The host is dead.\n\n"))
    desk.do("reveal", note="Inn.md", secret=key)
    assert "cellar floods" in (page := desk.get("/players/inn.html")) and "host is dead" not in page
    key = secret(desk, "/gm/inn.html", "cook")
    inn.write_text(inn.read_text().replace("spies.", "spies for the Duke."))
    assert "edited" in desk.ask(do="reveal", note="Inn.md", secret=key)["faults"][0]


def test_the_players_window_shows_only_what_they_may_see(desk):
    desk.do("show", handout="Plot/Letter.md")
    assert "Come at nine" in (page := desk.get("/show/"))
    assert not any(words in page for words in ("forged", "trap", "<a "))
    desk.do("show", handout="Plot/Boss.md")
    assert "<h1>Boss</h1>" in (page := desk.get("/show/"))
    assert not any(words in page for words in ("marzipan", "drowned", "Fence", "nine"))
    assert "reveal it first" in desk.ask(do="show", handout="Plot/Plot.md")["faults"][0]
    desk.do("show", handout="")
    assert "Boss" not in desk.get("/show/")


def test_a_test_shows_its_odds_first_and_starts_with_what_the_scene_asks(desk):
    html = unescape(desk.ask(panel="act", words="Cop test (two tries)")["html"])
    assert "Jack Spencer (Cop 3)" in html and "44% (7/16)" in html
    everyone = {"action": "test", "opened": "test", "p-who": "everyone", "p-trades": "Cop"}
    assert "at least one 44%" in desk.ask(everyone, panel="act")["html"]
    assert desk.do("act", everyone)["told"].endswith("of 2 succeeded.")


def test_a_round_obeys_orders_and_ends_when_one_side_yields(desk, notes):
    fight = {"round": 1, "party": [JACK, VERA], "against": [BOSS, THUG, RAT]}
    orders = {f"order {JACK}": RAT, f"order {VERA}": RAT, f"order {BOSS}": "yields", f"order {THUG}": VERA}
    assert "The party wins" in desk.do("odds", fight | orders)["told"]
    boss = (notes / "Plot/Boss.md").read_bytes()
    told = desk.do("play", fight | orders)["told"]
    assert re.search("Jack Spencer rolls [0-9]+ against Rat 2", told) and "Boss" not in told
    assert re.search("Thug 2 rolls [0-9]+ against Vera", told)
    assert "wounds: {the-dock/rat: [0, " in (notes / "Plot/Plot.md").read_text("utf-8")
    assert (notes / "Plot/Boss.md").read_bytes() == boss
    over = fight | orders | {f"order {THUG}": "yields", f"order {RAT}": "yields"}
    assert "the fight is over" in desk.ask(over, panel="fight")["html"]
    assert desk.ask(over, do="play")["faults"]


def test_foes_without_numbers_cannot_be_played_but_can_be_wounded(desk):
    html = desk.ask(panel="fight", note="Plot/Plot.md", scene="the-dock", place=1)["html"]
    assert "Ghost 1 has no numbers" in html and "do=play" not in html
    assert desk.do("hurt", who=GHOST, amount=3)["said"] == "Ghost 2 has taken 3."


@pytest.mark.parametrize("what", ["npc", "character", "villain"])
def test_rolling_someone_again_keeping_and_printing_them(desk, notes, run, what):
    before, first = tree(notes), desk.do("roll", what=what)["form"]
    second = desk.do("again", first, field="name")["form"]
    was, now = (desk.server.desk._unkept[form["rolled"]] for form in (first, second))
    assert was["name"] != now["name"] and was["occupations"] == now["occupations"]
    assert now["name"] in unescape(desk.ask(second, panel="roll", what=what)["html"])
    assert now["look"][:12] in unescape(desk.get(f"/desk/print.html?rolled={second['rolled']}"))
    path = desk.do("keep", second)["form"]["note"]
    desk.do("reroll", note=path, field="look")
    assert tree(notes).keys() - before.keys() == {path}
    assert "0 errors, 0 warnings" in run(f'check "v/{path}"').output
    desk.undo(), desk.undo()
    assert tree(notes) == before


def test_a_kept_note_that_has_been_edited_is_not_removed_by_undo(desk, notes):
    file = notes / desk.do("keep", desk.do("roll", what="npc")["form"])["form"]["note"]
    file.write_text(file.read_text("utf-8") + "Mine.", "utf-8")
    assert desk.undo()["stuck"] and file.exists()


@pytest.mark.parametrize(("setting", "what"), [("sevenmarch", "hand"), ("mourning", "runes"), ("gapnack", "adventure")])
def test_rolling_a_games_own_things_and_an_adventure(run, start, tmp_path, setting, what):
    run(f"new v --setting {setting}")
    before, desk = set((tmp_path / "v").rglob("*")), start()
    rolled = desk.do("roll", what=what)["form"]
    assert "Keep" in desk.ask(rolled, panel="roll", what=what)["html"]
    assert desk.request("GET", f"/desk/print.html?rolled={rolled['rolled']}").status == 200
    kept = desk.do("keep", rolled)["said"].removeprefix("Kept ").removesuffix(".")
    assert f"kind: {what}" in (tmp_path / "v" / kept).read_text("utf-8")
    desk.undo()
    assert set((tmp_path / "v").rglob("*")) == before


def test_undo_outlasts_a_restart_but_not_a_day(notes, start, monkeypatch):
    before, desk = tree(notes), start()
    desk.do("tick", note="Plot/Plot.md", task=task(desk, "glove"), done=1)
    desk.do("keep", desk.do("roll", what="npc")["form"])
    desk.do("hurt", who=JACK, amount=2)
    desk.undo()
    with monkeypatch.context() as later:
        later.setattr(history, "time", lambda: time.time() + 2 * 24 * 60 * 60)
        assert start().server.desk.last_change() is None
    desk = start()
    assert desk.undo()["said"].startswith("Undone. Kept")
    assert desk.undo()["last"] is None
    assert tree(notes) == before


def test_replacing_the_villain_of_a_saved_adventure_moves_its_open_page_and_can_be_undone(run, start, tmp_path):
    run("new v --setting mobhits")
    run("roll party --setting v --count 2 --seed 2 --save")
    run("roll adventure --setting v --hours 2 --seed 3 --save")
    note = next(note for note in Campaign(tmp_path / "v").notes("adventure") if note.fields.get("party"))
    villain, folder = cast_of(note)["villain"], (tmp_path / "v" / note.path).parent
    title = f"The Fall of {villain}"
    (folder / f"{note.stem}.md").rename(folder / f"{title}.md")
    path = (folder.rename(folder.with_name(title)) / f"{title}.md").relative_to(tmp_path / "v").as_posix()
    before, desk = tree("v"), start()
    address = "/gm/" + desk.server.desk.table().site.addresses.of[path]
    assert f"do=recast&amp;{urlencode({'name': villain})}" in desk.ask(panel="note", note=path)["html"]
    desk.get(address)

    reply = desk.do("recast", note=path, name=villain)
    new = reply["said"].removeprefix(f"{villain} is now ").removesuffix(".")
    assert reply["form"]["note"] == path.replace(villain, new)
    assert villain not in Campaign(tmp_path / "v").note(reply["form"]["note"]).body
    assert not folder.with_name(title).exists()
    moved = desk.request("GET", address).getheader("Location")
    assert new in unescape(desk.get(moved))
    desk.undo()
    assert tree("v") == before
    assert desk.request("GET", moved).getheader("Location") == address


def test_tables_dice_and_printouts(desk, write):
    write("v/Lists.md", "## Fish\n1. cod\n2. cod")
    desk.notice("Lists.md")
    assert desk.do("roll", what="table", table="Fish")["told"] == "cod"
    assert desk.do("dice", dice="2d1+3")["told"].startswith("5 ")
    assert "The rope was cut" in desk.get("/desk/print.html?printout=gm")
    letter = re.sub(r";base64,[\w+/=]+", "", desk.get("/desk/print.html?note=Plot/Letter.md"))  # A font may spell it.
    assert "Come at nine" in letter and "trap" not in letter


@pytest.mark.parametrize("setting", ["mobhits", "sevenmarch", "mourning"])
def test_every_action_of_a_game_has_a_form_that_gives_odds_or_says_what_it_lacks(run, start, setting):
    run(f"new v --setting {setting}"), run("roll party --setting v --seed 2 --save")
    desk = start()
    names = re.findall(r"panel=act&amp;action=(\w+)", desk.ask(panel="act")["html"])
    assert len(names) > 3
    for name in set(names) - {"dice"}:
        said = re.search('class="chance.*?>(.*?)</p>', desk.ask(panel="act", action=name)["html"], re.DOTALL)[1]
        assert said and "--" not in said, name


def test_a_card_is_cast_alone_or_in_a_round_and_leaves_the_hand(write, start):
    person = "---\nkind: {}\nsystem: frps\nabilities: {{fighting: 3, practical: 3, people: 3, magical: 3}}\n{}---"
    mage = write("v/Mage.md", person.format("character", "mage: true\nhand: [3C, 2H, 7S]\n"))
    write("v/Foe.md", person.format("villain", "")), write("v/gamerunner.toml", 'system = "frps"')
    desk = start()
    cast = {"action": "cast", "opened": "cast", "p-who": "Mage.md", "p-cards": "2H", "p-target": "Foe.md"}
    assert "2♥" in (html := desk.ask(cast, panel="act")["html"]) and "%" in html
    desk.do("act", cast)
    assert "hand: [3C, 7S]" in mage.read_text()
    assert desk.ask(cast, do="act")["faults"]
    desk.do("play", {"casts Mage.md": "3C", "p-first": "party"}, round=1, party="Mage.md", against="Foe.md")
    assert "hand: [7S]" in mage.read_text()


def test_a_beaten_foe_who_has_no_note_stays_out_of_later_rounds(write, start):
    stats = "{physical_power: d12, physical_finesse: d12, mental_power: d4, mental_finesse: d4}"
    (
        write("v/Hero.md", f"---\nkind: character\nsystem: diy\nstats: {stats}\n---"),
        write("v/gamerunner.toml", 'system = "diy"'),
    )
    foes = f"foes: [{{name: rat, count: 2, stats: {stats.replace('d12', 'd4')}}}]"
    plot = write(
        "v/Plot.md", f"---\nkind: adventure\n{foes}\n---\n## A\n*Opening*\n\n- **Fight:** Rats. *Foes:* 2 × rat."
    )
    desk, rats = start(), [f"Plot.md › a/rat {number}" for number in (1, 2)]
    fight = {"round": 1, "party": "Hero.md", "against": rats}
    assert "Beaten: Rat 2" in desk.do("play", fight | {f"order {rats[0]}": "yields"})["told"]
    assert "wounds: {a/rat: [0, 10]}" in plot.read_text("utf-8")
    assert "Rat 2" not in desk.do("play", fight)["told"]
