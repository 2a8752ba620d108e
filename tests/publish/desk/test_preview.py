"""After any save, `serve` shows what a fresh start would, and reads no more than it must."""

import re

import pytest

from generator.publish.desk import preview

QUERY = "```dataview\nTABLE type FROM #town\n```"
MORE = {
    "Home.md": "Go to the [[Inn]].\n\n![[Mill]]",
    "Mill.md": "---\nkind: place\ntags: [town]\ntype: mill\n---\nIt turns. [[Inn]]",
    "Map.md": "---\nkind: map\nimage: plan.svg\n---\n- [[Mill]] @ 10, 10",
    "plan.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 4"/>',
    "Journal/One.md": "---\nkind: recap\nsession: 0\n---\nWe met.",
    "Plot/Told.md": "---\nkind: prop\nrevealed_to: {players: 1}\n---\nA ticket.",
    "Plot/stub.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 4"/>',
}
#: A note, what is replaced in it, and whether the rest of the campaign can be left as it is.
EDITS = [
    ("Mill.md", "It turns. [[Inn]]", "It burns, says [[Jack]]. %%arson%%", True),
    ("Mill.md", "type: mill", "type: ruin", True),
    ("Map.md", "[[Mill]] @ 10", "[[Inn]] @ 20", True),
    ("Journal/One.md", "We met.", "We met at the [[Mill]].", True),
    ("Characters/Jack.md", "gear:", "damage: 3\ngear:", True),
    ("Plot/Plot.md", "[ ] The tide", "[x] The tide", True),
    ("Plot/Told.md", "A ticket.", "A torn ticket.", True),
    ("Plot/Told.md", "ticket.", "ticket. ![[stub.svg]]", False),
    ("Mill.md", "kind: place", "kind: place\naudience: gm", False),
    ("Inn.md", "A warm", "---\ntitle: The Swan\n---\nA warm", False),
    ("Inn.md", "title: The", "title: [The", False),
    ("gamerunner.toml", "Test", "Other", False),
]


def everything(desk):
    """Every page and the search index, without what differs from run to run."""
    desk.server.preview.settle()
    sites = desk.server.preview.latest().sites
    paths = [f"/{folder}/{at}" for folder, site in sites.items() for at in site.artifacts() if ".ttf" not in at]
    return {path: re.sub(r'data-(version|look|plans)="\S*"|"token": "\S*"', "", desk.get(path)) for path in paths}


@pytest.mark.parametrize("extra", [{}, {"List.md": QUERY}], ids=["plain", "with a query"])
def test_each_save_gives_what_a_fresh_start_would(notes, start, write, monkeypatch, extra):
    for path, text in (MORE | extra).items():
        write(f"v/{path}", text)
    desk, plans, real = start(), [], preview.plan
    everything(desk)
    monkeypatch.setattr(preview, "plan", lambda *arguments: plans.append(1) or real(*arguments))
    for path, old, new, is_quick in EDITS:
        text = (notes / path).read_text("utf-8")
        assert old in text
        write(f"v/{path}", text.replace(old, new))
        plans.clear()
        desk.notice(path)
        patched = everything(desk)
        assert (not plans) == is_quick, new
        assert patched == everything(start()), new


def test_a_page_with_a_query_is_never_shown_with_old_results(notes, start, write):
    write("v/Mill.md", MORE["Mill.md"]), write("v/List.md", QUERY)
    desk = start()
    desk.get("/gm/list.html")
    write("v/Mill.md", MORE["Mill.md"].replace("type: mill", "type: ruin"))
    desk.notice("Mill.md")
    assert "ruin" in desk.get("/gm/list.html")


def test_only_the_queries_of_the_page_that_is_asked_for_run_after_a_save(notes, start, write, monkeypatch):
    write("v/Mill.md", MORE["Mill.md"] + "\n\n" + QUERY), write("v/List.md", QUERY)
    write("v/Forge.md", "---\nkind: place\ntags: [town]\ntype: forge\n---\nHot.")
    desk = start()
    desk.get("/gm/list.html")
    edits = [
        ("Mill.md", "type: mill", "type: ruin"),
        ("Forge.md", "type: forge", "type: smithy %%and mint%%"),
        ("Forge.md", "Hot.", "Hot. `= [[Mill]].type`"),
        ("List.md", "TABLE", "TABEL"),
        ("List.md", QUERY.replace("TABLE", "TABEL"), "No list."),
    ]
    pages = [f"/{folder}/{name}.html" for folder in ("gm", "players") for name in ("mill", "list", "forge")]
    for path, old, new in edits:
        write(f"v/{path}", (notes / path).read_text("utf-8").replace(old, new))
        with monkeypatch.context() as patch:
            patch.setattr(preview, "survey", None), patch.setattr(preview, "plan", None)
            desk.notice(path)
            shown = [prose_on(desk, page) for page in pages]
        fresh = start()
        assert shown == [prose_on(fresh, page) for page in pages], new


def prose_on(desk, page):
    return re.search(r'(?s)<div class="prose">.*?(<nav|</main>)', desk.get(page))[0], problems_on(desk, page)


def test_a_note_in_an_opt_in_vault_stays_unpublished_when_it_is_saved(notes, start, write):
    write("v/Home.md", "---\npublish: true\n---\nHello.")
    desk = start()
    assert desk.request("GET", "/players/inn.html").status == 404
    write("v/Inn.md", "A cold room.")
    desk.notice("Inn.md")
    assert "A cold room." in desk.get("/gm/inn.html")
    assert desk.request("GET", "/players/inn.html").status == 404


def test_what_changes_nothing_wakes_no_page(desk, notes, write):
    desk.get("/gm/")
    version = desk.get("/live/changed")
    write("v/Inn.md", (notes / "Inn.md").read_text())
    desk.notice("Inn.md", "Plot", "Inn.md.swp")
    assert desk.get("/live/changed") == version


def problems_on(desk, page):
    return re.search(r'(?s)<div id="gr-problems">(.*?)<script', desk.get(page))[1]


def test_table_errors_corrupt_pictures_and_warnings_are_shown_to_the_gm_alone(desk, write):
    write("v/Loot.md", "---\nkind: table\n---\n## Loot\n1. {Nothing like it}\n2. gold")
    write("v/Inn.md", "[[Nowhere]] ![[bad.png]]"), write("v/bad.png", b"\x89PNG\r\n\x1a\nbroken")
    desk.notice("Loot.md", "Inn.md", "bad.png")
    assert re.search(r"Loot\.md:5: .*Nothing like it", problems_on(desk, "/gm/loot.html"))
    assert "Inn.md:1: warning: there is no note" in problems_on(desk, "/gm/inn.html")
    assert desk.request("GET", "/gm/" + re.search(r'<img src="(.*?)"', desk.get("/gm/inn.html"))[1]).status == 404
    assert "bad.png: warning" in problems_on(desk, "/gm/inn.html")
    assert not problems_on(desk, "/players/inn.html").strip("</div>\n")
    write("v/Plot/Boss.md", "---\nkind: villain\nname: [\n---")
    desk.notice("Plot/Boss.md")
    assert "Plot/Boss.md" in problems_on(desk, "/gm/")
    assert "needs mending" in (shown := problems_on(desk, "/players/")) and "Boss" not in shown
