"""Markdown as people type it."""

import re
import unicodedata
from pathlib import Path

import pytest
from helpers import JACK, everything_in, main_of, tree

from generator.publish.html.convert import convert


def html(text):
    return convert(text).html.replace("\n", "")


@pytest.fixture
def page(run, write):
    """Builds some notes, and gives the players' front page."""

    def page(home, status=0, **others):
        write("v/Home.md", home)
        for name, text in others.items():
            write(f"v/{name}.md", text)
        page.warnings = run("build v --no-pdf", status).stderr
        return re.search(r'<div class="prose">(.*)</div>', main_of("v/site/players/index.html"), re.DOTALL)[1]

    return page


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Text\n- a\n- b", "<p>Text</p><ul><li>a</li><li>b</li></ul>"),
        ("Text\n| a |\n|---|\n| b |\n## Next", '</table></div><h2 id="next">Next</h2>'),
        *((f"- a\n{indent}- b", "<li>a<ul><li>b</li></ul></li>") for indent in ("  ", "   ", "    ", "\t")),
        ("#tag first", '<p><a href="ref:0">#tag</a> first</p>'),
        ("one\ntwo", "one<br>two"),
        ("==a **b**== and a == b", "<mark>a <strong>b</strong></mark> and a == b"),
        ("**Name: **Bo \\#not \\*\\*so \\*\\*", "<strong>Name: </strong>Bo #not **so **"),
        ("- [x] done\n- [ ] not", '<li class="task done">done</li><li class="task">not</li>'),
        ("> [!tip]- Fold\n> > [!note]\n> > in", '<summary class="callout-title">Fold</summary><div class="callout'),
        ("a[^x]\n\n[^x]: note", '<li id="fn-1">note'),
        ("## Жанна\n## Жанна", '<h2 id="жанна">Жанна</h2><h2 id="жанна-1">'),
        ("`[[a|b]] \\#`", "<code>[[a|b]] \\#</code>"),
    ],
)
def test_blocks_and_inline_text(text, expected):
    assert expected in html(text)


def test_admonitions_are_callouts(page):
    assert '<p class="callout-title">Mind</p>\n<p>the gap</p>' in page('!!! warning "Mind"\n    the gap')


@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_a_wikilink_with_a_bar_stays_in_one_cell(page, bar):
    assert '<td><a href="inn.html">here</a></td>\n<td>2</td>' in page(f"|a|b|\n|-|-|\n|[[Inn{bar}here]]|2|", Inn="")


@pytest.mark.parametrize(
    "link",
    [
        "[[café]]",
        "[[Town/Café]]",
        "[[Café.md]]",
        "[[Bistro]]",
        "[x](Town/Caf%C3%A9.md)",
        "[x](<./Town/Café.md>)",
        "[x](/town/café)",
    ],
)
def test_links_resolve(page, link):
    notes = {unicodedata.normalize("NFD", "Town/Café"): "---\naliases: [Bistro]\n---\n"}
    assert 'href="town/café.html"' in page(link, **notes)
    assert page.warnings == ""


PARTS = "## A\none\n### B\ntwo ^blk\n## C\nthree\n### B\nfour\n\n- item ^it\n- other\n"


@pytest.mark.parametrize(
    ("anchor", "address", "shown"),
    [
        ("A", "a", "one two"),
        ("C#B", "b-1", "four item other"),
        ("^blk", "block-blk", "two"),
        ("^it", "block-it", "item"),
    ],
)
def test_links_and_embeds_of_parts(page, anchor, address, shown):
    made = page(f"[[Note#{anchor}]]\n\n![[Note#{anchor}]]", Note=PARTS)
    assert f'href="note.html#{address}"' in made
    embedded = made.partition('class="embed"')[2].partition('<ul class="cards">')[0]
    assert re.findall(r"one|two|three|four|item|other", embedded) == shown.split()
    assert f'id="{address}"' in main_of("v/site/players/note.html")


def test_notes_that_embed_each_other_end(page):
    assert "first" in page("![[A]]", A="first ![[B]]", B="![[A]]")
    assert "embed each other" in page.warnings


def test_embeds_that_double_at_each_step_stop_at_the_limit(page):
    page("![[N0]]", 1, **{f"N{n}": f"![[N{n + 1}]]\n\n![[N{n + 1}]]" for n in range(14)}, N14="end")
    assert "past the limit" in page.warnings


def test_awkward_names_get_distinct_addresses(page):
    names = ["Stuff", "Stuff/Inner", "a b", "a-b", "!!!", "+++", "con", "Characters", "X/Twin", "Y/Twin", "assets/site"]
    page("[[Twin]]", **{name: f"text of {name}" for name in names})
    files = tree("v/site/players")
    assert all(sum(f"<p>text of {name}</p>".encode() in data for data in files.values()) == 1 for name in names)
    assert "con.html" not in files
    assert "could be X/Twin.md or Y/Twin.md" in page.warnings


@pytest.mark.parametrize("typed", ["no", "12:30", "010", "+2", "1492-02-30"])
def test_front_matter_is_the_text_as_typed(page, typed):
    page("", Note=f"---\ntitle: {typed}\n---\n")
    assert f"<h1>{typed}</h1>" in main_of("v/site/players/note.html")


def test_another_tools_front_matter_makes_an_ordinary_note(page):
    page("", Note="---\nsystem: coc-7e\nkind: character\npublish:\nx: 1\nx: 2\n---\nhello")
    assert "hello" in main_of("v/site/players/note.html")


def test_a_byte_order_mark_and_crlf_change_nothing(run, write):
    text = JACK + "- a\n  - b\n\n> [!gm]\n> x\n"
    for folder, data in {"a": text, "b": "\ufeff" + text.replace("\n", "\r\n")}.items():
        write(f"{folder}/v/Jack.md", data)
        run(f"build {folder}/v --no-pdf")
    assert tree("a/v/site") == tree("b/v/site")


def test_plug_in_blocks_are_left_out_with_one_warning_a_kind(page):
    block = "```dataviewjs\nLIST\n```\n"
    assert "LIST" not in page(block * 2 + "<% tp.date %>", Other=block)
    assert page.warnings.count("3 dataviewjs blocks") == page.warnings.count("Templater") == 1


def test_users_text_stays_text(page):
    attack = '<script>alert(1)</script><img src=x onerror=alert(1)>\n\n[a](javascript:alert(1)) <a href="javascript:alert(1)">b</a>'
    table = (
        "---\nkind: table\naudience: players\ntitle: '</title><script>alert(1)'\n---\n- `</script><script>alert(1)`\n"
    )
    page(attack + "\n\n![far](https://example.org/a.png) <iframe src='https://example.org'></iframe>", T=table)
    for file in Path("v/site").rglob("*.html"):
        assert not re.search(r"<script>alert|onerror|=.javascript:|<iframe|src=\"http", file.read_text("utf-8"))


def test_pathological_text_is_converted(page):
    assert page("[a](" * 4000 + "\n\n" + "*a " * 9000 + "\n\n" + "*" * 3000 + "b" + "*" * 3000).count("[a](") == 4000


def test_a_path_or_link_out_of_the_folder_is_not_followed(page, write):
    outside = write("outside.md", "canary")
    write("outside.svg", "<svg><text>canary</text></svg>")
    write("v/x.txt", "")
    Path("v/Linked.md").symlink_to(outside)
    page("![[Linked]] ![[../outside]] ![](../outside.svg) [x](gamerunner.toml)")
    assert "canary" not in everything_in("v/site")


def test_a_saved_character_is_a_sheet_and_embeds_as_a_stat_block(page):
    assert 'class="stat-block"' in page("![[Jack]]", Jack=JACK)
    sheet = main_of("v/site/players/jack.html")
    assert "58%" in sheet
    assert Path("v/site/players", re.search(r'href="(sheets/[^"]+)"', sheet)[1]).is_file()


def test_the_timeline_follows_the_campaigns_calendar(page, write):
    write("v/gamerunner.toml", '[calendar]\nmonths = ["Thaw", "Frost"]')
    dates = {"Third": "2 Frost 412", "First": "90", "Second": "412-01-30"}
    page("", **{name: f"---\ndate: {date}\n---\n" for name, date in dates.items()})
    timeline = main_of("v/site/players/timeline.html")
    assert re.findall("First|Second|Third", timeline) == ["First", "Second", "Third"]
    assert "30 Thaw 412" in timeline


def test_backlinks_tags_and_the_gms_link_to_the_players_view(page):
    page("[[Inn]]", Inn="#lore %%x%%")
    assert '<a href="index.html">Home</a>' in main_of("v/site/players/inn.html")
    assert "inn.html" in main_of("v/site/players/tagged/lore.html")
    gm = Path("v/site/gm/inn.html").read_text("utf-8")
    assert 'href="../players/inn.html"' in gm
    assert '<span class="secret">x</span>' in gm


def test_navigation_stays_small(page):
    page("", **{f"Many/Note {n}": "[[Note 1]]" for n in range(400)})
    assert Path("v/site/players/many/note-1.html").stat().st_size < 8000


def test_a_site_url_adds_a_sitemap_previews_and_a_404_page(page, write):
    write("v/gamerunner.toml", 'url = "https://example.org/w/"')
    page("", Inn="Warm.")
    files = tree("v/site/players")
    assert b"<loc>https://example.org/w/inn.html</loc>" in files["sitemap.xml"]
    assert b'og:description" content="Warm."' in files["inn.html"]
    assert b'href="https://example.org/w/assets/site.css"' in files["404.html"]


def test_a_campaign_can_add_css_and_override_a_template_in_a_sandbox(page, run, write):
    write("v/templates/site/custom.css", "h1 { color: teal }")
    write("v/templates/site/page.html", '{% extends "default/site/page.html" %}{% block after %}Mine{% endblock %}')
    page("", Inn="")
    assert "Mine" in main_of("v/site/players/inn.html")
    assert "teal" in Path("v/site/players/assets/site.css").read_text("utf-8")
    write("v/templates/site/page.html", "\n{{ title.__class__.__mro__ }}")
    refused = run("build v", 1).stderr
    assert "templates/site/page.html:2:" in refused
    assert "out of date" in refused


def test_a_footnote_on_a_map_is_no_pin():
    assert convert("- [[Inn]] @ 1, 2[^a]\n\n[^a]: @ 3, 4", "map").pins[0].label == "Inn"


def test_a_page_with_nothing_to_show_says_why(run, write):
    write("v/Flood.md", "![[lost.png]]")
    write("v/Coast/Coast.md", "")
    write("v/Coast/Ferry.md", "A boat.")
    run("build v --no-pdf")
    assert "There is no file “lost.png”." in main_of("v/site/gm/flood.html")
    assert "Nothing is written here yet." in main_of("v/site/players/flood.html")
    assert "lost" not in main_of("v/site/players/flood.html")
    assert "Nothing is written" not in main_of("v/site/players/coast/index.html")


@pytest.mark.parametrize("line", ["- ", "---", "==="])
def test_a_rule_under_a_callouts_title_leaves_it_a_callout(run, write, line):
    write("v/Tips.md", f"> [!tip] Knots\n> {line}\n> Use a bowline.\n")
    run("build v --no-pdf")
    assert '<p class="callout-title">Knots</p>' in main_of("v/site/players/tips.html")


def test_a_picture_may_be_named_as_common_templates_name_it(run, write):
    write("v/Ilse.md", "---\nart: face.svg\n---\nA priest.")
    write("v/Odo.md", "---\ncover: face.svg\n---\n![[face.svg]]")
    write("v/face.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")
    run("build v --no-pdf")
    pages = ("gm/ilse", "gm/odo", "players/ilse")
    assert [main_of(f"v/site/{page}.html").count("<img") for page in pages] == [1, 1, 0]
