"""The desk and the live preview in a real browser, against the real command."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import everything_in, tree
from playwright.sync_api import expect

from generator.campaign.folder import Campaign

PATIENCE = 60_000
LONG = "---\ntype: inn\n---\n" + "\n\n".join(f"Paragraph {number}." for number in range(150))


@pytest.fixture
def tab(browser):
    """A tablet. A script's error fails the test."""
    context, faults = (
        browser.new_context(viewport={"width": 820, "height": 1100}, has_touch=True, reduced_motion="reduce"),
        [],
    )
    context.on("weberror", lambda error: faults.append(error.error))
    context.set_default_timeout(PATIENCE)
    yield context.new_page()
    context.close()
    assert faults == []


class Gm:
    """Taps at the desk. A tap beside the screen comes first, so that no two are taken for a double tap."""

    def __init__(self, tab):
        self.tab, self.pane = tab, tab.locator("#gr-pane")

    def look_away(self):
        self.tab.locator("body").dispatch_event("click", {"clientX": -100, "clientY": -100})

    def double_tap(self, target):
        """Both taps are sent in one go, so that a busy machine cannot come between them."""
        self.look_away()
        target.evaluate(
            "(one) => [1, 2].map((detail) => one.dispatchEvent(new MouseEvent('click', {detail, bubbles: true})))"
        )

    def tap(self, target, says=None):
        self.look_away()
        (self.pane.get_by_role("button", name=target, exact=True) if isinstance(target, str) else target).click()
        if says:
            expect(self.tab.locator("#gr-said")).to_contain_text(says)

    def open(self, name):
        self.tap(self.tab.locator(f"#gr-dock [data-panel={name}]"))
        expect(self.pane.locator(f".desk-{name}")).to_be_visible()


def new_campaign(run, write, game):
    if game == "barrow":
        rules = "scores: {STR: 3d6, DEX: 3d6, WIL: 3d6}\ntracks: {HP: 1d6 + 4}\ntest: d20 <= score\napproaches: {force: STR, stealth: DEX, talk: WIL}"
        rules += "\nattack: {with: [STR, DEX], damage: d4}"
        run("new v")
        write("v/Barrow.md", f"---\nkind: game\nname: barrow\ntitle: Barrow\n{rules}\n---\nRoll under.")
        write("v/gamerunner.toml", 'title = "Barrow"\nsystem = "barrow"\nsession = 1\n')
    else:
        run(f"new v --setting {game}")
    run("roll party --setting v --count 3 --seed 2 --save")
    run("roll adventure --setting v --hours 2 --seed 3 --save")
    campaign = Campaign(Path("v"))
    return campaign, next(note for note in campaign.notes("adventure") if note.fields.get("party"))


def conditions(folder="v"):
    campaign = Campaign(Path(folder))
    game, rulings = campaign.context().ruleset
    return {
        record["name"]: game.condition(record, rulings)
        for _, record in campaign.records
        if record["kind"] in ("character", "villain")
    }


@pytest.mark.parametrize("game", ["mobhits", "sevenmarch", "mourning", "barrow"])
def test_an_evening(run, write, serve, tab, game):
    campaign, adventure = new_campaign(run, write, game)
    file, hero, gm = Path("v", adventure.path), campaign.party[0]["name"], Gm(tab)
    tab.goto(serve())
    gm.tap(tab.locator(".in-play").first)

    # One clue is only found, and one is told to everyone.
    found, told = tab.locator(".scene-clue").nth(0), tab.locator(".scene-clue").nth(1)
    gm.tap(found.get_by_role("checkbox"), "Ticked")
    expect(found.get_by_role("checkbox")).to_be_checked()
    secret_words = found.get_by_role("checkbox").get_attribute("aria-label")
    gm.tap(told.get_by_role("button", name="Reveal"))
    public_words = gm.pane.locator("blockquote").inner_text()
    gm.tap("Everyone", "known to everyone")
    expect(told.get_by_role("button", name="Known")).to_be_visible()
    gm.tap(tab.locator("li.tickable").first.get_by_role("checkbox"), "Ticked")

    gm.tap(tab.locator(".test-dice").first)
    expect(gm.pane.locator(".chance")).to_contain_text("%")
    gm.tap("Roll")
    expect(gm.pane.locator("output")).to_contain_text(re.compile("[Ss]ucce|[Ff]ail"))
    fresh = conditions()  # In one game, a failure costs something.

    # A prop is shown in the players' window, and then revealed.
    prop = next(
        note for note in campaign.notes("prop") if note.text("adventure") == adventure.stem and note.body.strip()
    )
    gm.open("party")
    gm.tap(prop.text("title") or prop.stem)
    with tab.context.expect_page() as opened:
        gm.tap("Show to players")
    expect(opened.value.locator(".paper")).to_be_visible()
    assert opened.value.evaluate("[opener, document.querySelector('a, button, nav')]") == [None, None]
    gm.tap("Reveal to all", "known to everyone")
    expect(gm.pane.get_by_role("button", name="Take back")).to_be_visible()
    opened.value.close()

    gm.tap(tab.locator(".fights").last)
    expect(gm.pane.locator(".fighter").first).to_be_visible()
    place = tab.evaluate("scrollY")
    with tab.expect_event("load"):
        serve(lambda: file.write_text(file.read_text("utf-8") + "\nTyped while it was down.\n", "utf-8"))
    expect(tab.locator("main")).to_contain_text("Typed while it was down.")
    expect(gm.pane.locator(".fighter").first).to_be_visible()
    assert tab.evaluate("scrollY") == pytest.approx(place, abs=50)

    expect(gm.pane.locator(".chance")).to_contain_text("%")
    foes = gm.pane.locator(".sides section").last.locator(".fighter")
    target = foes.first.get_attribute("aria-label")
    gm.pane.get_by_label(f"What {hero} does").select_option(label=target)
    gm.tap("Play round 1")
    expect(gm.pane.locator("output")).to_contain_text(target)
    expect(gm.pane.locator("[name=round]")).to_have_value("2")
    while (fighting := foes.filter(has=tab.locator("select")).filter(has_not_text="has yielded")).count():
        name = fighting.first.get_attribute("aria-label")
        gm.pane.get_by_label(f"What {name} does").select_option(label="Yields or flees")
        expect(gm.pane.get_by_role("group", name=name, exact=True)).to_contain_text("has yielded")
    expect(gm.pane.get_by_role("button", name="Play round 2")).to_have_count(0)
    if "Round 1" in tab.locator("[data-panel=undo]").get_attribute("title"):
        gm.tap(tab.locator("[data-panel=undo]"), "Undone")
    assert conditions() == fresh

    gm.open("party")
    box = gm.pane.locator(".row", has_text=hero).get_by_role("checkbox").first
    gm.tap(box, hero)
    expect(box).to_be_checked()
    assert [name for name, now in conditions().items() if now != fresh[name]] == [hero]

    gm.open("roll")
    gm.tap("Roll")
    stranger = gm.pane.locator(".rolled .pane-head h2").text_content()
    gm.tap("Keep", "Kept People/")

    gm.open("session")
    gm.tap("Close session 1…")
    gm.tap(gm.pane.locator("footer .main", has_text=re.compile("[Cc]lose")), "Session 1 is closed")
    expect(gm.pane.locator(".news")).to_contain_text(f"New: {hero}")
    gm.tap("Build")
    expect(gm.pane.locator("output")).to_contain_text("players", timeout=5 * PATIENCE)

    after = Campaign(Path("v"))
    assert after.settings.session == 2 and Path("v/Journal/Session 1.md").exists()
    assert stranger in [note.text("name") for note in after.notes("npc")]
    body = after.note(adventure.path).body
    assert body.count("- [x]") == 3
    assert re.sub(r" \^clue-\w+", "", body).replace("- [x]", "- [ ]") == adventure.body + "\nTyped while it was down.\n"
    online = re.sub(r"\W+", "", re.sub("<[^>]*>", "", everything_in("v/site/players")))
    has = lambda words: re.sub(r"\W+", "", words.lower()) in online  # noqa: E731
    assert has(public_words) and has(prop.text("title") or prop.stem)
    assert not any(map(has, [secret_words, stranger, "Typed while it was down"]))


def test_a_double_tap_acts_once_and_the_desk_passes_axe(notes, serve, tab):
    tab.goto(f"{serve()}/gm/plot/")
    gm = Gm(tab)
    gm.double_tap(tab.get_by_role("checkbox", name="The tide turns."))
    gm.open("party")
    gm.tap(gm.pane.get_by_role("checkbox", name="10", exact=True).first, "Jack Spencer: 9 of 12")
    gm.double_tap(tab.locator("[data-panel=undo]"))
    expect(tab.locator("#gr-said")).to_contain_text("Undone")
    for name in ("act", "fight", "roll", "reveal", "session", "party"):
        gm.open(name)
        expect(gm.pane.locator("[aria-busy]")).to_have_count(0)
        results = Axe().run(tab, context={"include": ["#gr-pane", "#gr-dock", "#gr-scenes"]})
        assert results.violations_count == 0, results.generate_report()
    assert "[x] The tide" in (notes / "Plot/Plot.md").read_text("utf-8")
    assert "damage" not in (notes / "Characters/Jack.md").read_text()


def test_a_script_in_the_players_preview_cannot_reach_the_desk(notes, serve, tab):
    before = tree(notes)
    tab.goto(f"{serve()}/players/")
    attempt = "(path) => fetch(path).then((answer) => answer.status, () => 'refused')"
    assert [tab.evaluate(attempt, path) for path in ("/players/inn.html", "/gm/", "/desk/ask")] == [
        200,
        "refused",
        "refused",
    ]
    assert tab.evaluate(attempt, "/players/..%2Fgm/inn.html") in ("refused", 404)
    with tab.context.expect_page() as opened:
        tab.evaluate("() => { window.other = open('/gm/') }")
    expect(opened.value.locator("#gr-dock")).to_be_visible()
    assert (
        tab.evaluate(
            "() => { try { return other.document.querySelector('#gr-desk') !== null } catch { return false } }"
        )
        is False
    )
    planted = {"open": "party", "forms": {"party": "panel=party&do=close&session=1&id=1"}, "results": {}}
    tab.evaluate("(state) => sessionStorage.setItem('gamerunner-desk', JSON.stringify(state))", planted)
    tab.goto(opened.value.url)
    tab.reload()
    expect(tab.locator(".desk-party")).to_contain_text("Jack Spencer")
    assert tree(notes) == before


def test_the_open_page_keeps_its_place_through_a_save_a_slip_and_a_renaming(write, serve, tab):
    note = write("v/Inn.md", LONG)
    tab.goto(f"{serve()}/gm/inn.html")
    tab.evaluate("scrollTo(0, 2500)")

    def shows(words, where="main"):
        expect(tab.locator(where)).to_contain_text(words)
        tab.wait_for_load_state()
        assert tab.evaluate("scrollY") == 2500

    tab.evaluate("window.notReloaded = true")
    write("v/Coast/Ferry.md", "A boat.")
    shows("Coast", "#gr-tree")
    note.write_text(LONG + "\n\nA new line.")
    shows("A new line.")
    note.write_text(LONG.replace("type: inn", "type: inn\ntitle: Act 1: Fall"))
    shows("Inn.md:3", "#gr-problems [role=alert]")
    shows("A new line.")
    note.write_text(LONG + "\n\nMended.")
    shows("Mended.")
    expect(tab.get_by_role("alert")).to_have_count(0)
    assert tab.evaluate("window.notReloaded")
    settings = write("v/gamerunner.toml", "title = ")
    shows("gamerunner.toml:1", "#gr-problems [role=alert]")
    settings.unlink()
    expect(tab.get_by_role("alert")).to_have_count(0)
    note = note.rename(note.with_name("Swan.md"))
    shows("Swan", "h1")
    assert tab.url.endswith("/gm/swan.html")
    note.unlink()
    shows("Swan.md: this note has gone", "#gr-problems [role=alert]")
    assert not Path("v/site").exists()


def test_eight_tabs_all_follow_a_save_and_leave_connections_free(write, serve, tab):
    write("v/Home.md", "first")
    address, waiting = serve(), set()
    tab.context.on("request", lambda sent: "/live/changed?" in sent.url and waiting.add(sent))
    tab.context.on("requestfinished", waiting.discard)
    tabs = [tab, *(tab.context.new_page() for _ in range(7))]
    for number, one in enumerate(tabs):
        one.goto(f"{address}/{('gm', 'players')[number % 2]}/")
    assert len(waiting) <= 1
    tab.close()
    write("v/Home.md", "second")
    for one in tabs[1:]:
        expect(one.locator("main")).to_contain_text("second")
