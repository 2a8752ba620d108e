import io
import shutil
from pathlib import Path

import pytest
from helpers import JACK, everything_in, main_of, tree
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from generator.editions.audience import Audience
from generator.editions.cut import cut, mark
from generator.publish.html.convert import convert

SECRET_BLOCKS = [
    "> [!gm]\n> {s}",
    "> [!GM]- Title {s}\n> {s}\n>\n> - {s}",
    ">[!secret]+\n>{s}\n{s}",
    "> [!dm]\n> > [!note]\n> > {s}",
    "> [!keeper] {s}",
    "> [!spoiler]\n> ```\n> {s}\n> ```",
    "> [!gm-only]\n> | a |\n> |---|\n> | {s} |",
    "> [!gm|reveal=9]\n> {s}",
    "> [!gm|for=Vera]\n> {s}",
    "> [!gm|reveal=soon]\n> {s}",
    "> [!note] GM notes\n> {s}",
    "> [!gm]\n> {s}[^hid]\n\n[^hid]: {s}",
    "> [!gm]\n> [{s}][hid]\n\n[hid]: https://example.org/canary",
    "%%{s}%%",
    "%%\n{s}\n\n# {s}\n%%",
    "%% a ` tick {s} %%",
    "%%\n```\n{s}\n%%",
    "<!-- {s} -->",
    "<!-- gm-only -->\n{s}\n<!-- gm-only -->{s}<!-- /gm-only -->\n\n{s}\n<!-- /gm-only -->",
    "<!-- SPOILER -->\n<!-- gm-only -->\n{s}\n<!-- /gm-only -->\n{s}\n<!-- /spoiler -->",
    '<section class="secret" id="x"><section>{s}</section><p>{s}</p></section>',
    "<details><summary>GM only</summary>\n\n{s}\n\n</details>",
    "!!! gm\n    {s}\n\n    {s}",
    '??? secret "{s}"\n\n\t{s}',
]
SECRET_SECTIONS = ["###### GM Notes\n{s}", "###### 🧾 GM Notes (Quest Hooks)\n\n{s}", "###### Clues / Secrets\n- {s}"]
PUBLIC_BLOCKS = [
    "Plain words about [[Inn]] and [[Canary note]].",
    "Some `code %% here` and more.",
    "A line with a gap in it.",
    "## A heading",
    "- one\n- two",
    "| a | b |\n|---|---|\n| [[Inn\\|here]] | 2d6 |",
    "> [!note] Aside\n> Public #lore",
    "```\n> [!gm]\n%% shown\n```",
    "![[map.png]] and ![[Canary note]]",
    "![[Inn#A heading]]",
    "Noted.[^n]\n\n[^n]: A footnote.",
    "!!! tip\n    An admonition.",
]
HIDING_FIELDS = [
    "audience: gm",
    "Audience: GM",
    "audience: [Vera]",
    "reveal: 7",
    "draft: true",
    "private: yes",
    "secret: True",
    "publish: false",
    "published: false",
    "dg-publish: false",
    "tags: [lore, GM]",
    "tags: dm",
    "tags:\n  - '#secret'",
    "tags: [private/plots]",
    "kind: npc",
    "kind: Villain",
    "kind:\n  - npc",
    "publish: [false]",
    "tags: #gm",
    "tags: npc #secret",
    "tags:\n  - #GM-notes",
    "audience:\xa0gm",
    "kind: villian",
    "kind: table",
    "kind: prop",
    "audience: players\ndraft: true",
    "audience: gm\nreveal: 0",
    "title: GM Notes",
]
CANARY = "canary [[Inn]] ![[canary.png]] #canary #secret `dice: [[Inn]]`"


def picture(colour):
    data = io.BytesIO()
    Image.new("RGB", (4, 4), colour).save(data, "PNG")
    return data.getvalue()


def seen(text, **audience):
    return cut(text, Audience(**audience))[0]


notes = st.lists(
    st.tuples(st.sampled_from(PUBLIC_BLOCKS), st.lists(st.sampled_from(SECRET_BLOCKS), max_size=2)), max_size=5
)


@given(notes, st.sampled_from(["", *SECRET_SECTIONS]))
@settings(max_examples=600)
def test_a_cut_text_is_the_same_with_secrets_as_without(blocks, section):
    public = "\n\n".join(block for block, _ in blocks)
    mixed = "\n\n".join([*(part for block, secrets in blocks for part in (block, *secrets)), section])
    assert seen(mixed.replace("{s}", CANARY).replace("a gap", "a %%canary%% gap")) == seen(public)


@given(
    st.fixed_dictionaries({"Home": notes, "World/Inn": notes, "World/Deep/Cellar": notes}),
    st.lists(st.tuples(st.sampled_from(["Canary note", "World/inn", "Inn", "A/B"]), st.sampled_from(HIDING_FIELDS))),
)
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_the_promise(run, write, vault, hidden_notes):
    """Whatever is secret, the players' site and exports are the same byte for byte."""
    results = []
    for secret in (False, True):
        shutil.rmtree("v", ignore_errors=True)
        write("v/gamerunner.toml", 'title = "T"\nsession = 2\nurl = "https://example.org/t/"')
        write("v/map.png", picture("red"))
        write("v/Map.md", "---\nkind: map\nimage: map.png\n---\n- [[Inn]] @ 1, 2\n- [[Canary note]] @ 3, 4\n")
        for name, blocks in vault.items():
            parts = [part for block, secrets in blocks for part in (block, *secrets * secret)]
            front = "---\ndate: 1926\n" + "truth: canary\n" * secret + "---\n"
            write(f"v/{name}.md", front + "\n\n".join(parts).replace("{s}", CANARY))
        for name, fields in hidden_notes * secret:
            write(f"v/{name}.md", f"---\n{fields}\ndate: 1900\naliases: [Inn]\n---\n{CANARY}")
        for path in ("GM/map.png", "canary.png") * secret:
            write(f"v/{path}", picture("blue"))
        run("build v")
        run("export markdown v --out v/md")
        run("export foundry v --out v/vtt")
        results.append([tree("v/site/players"), tree("v/md"), tree("v/vtt")])
    assert results[0] == results[1]


SLIPS = [
    "| a |\n|---|\n| b |\n> [!gm]\n> canary",
    "- item\n  > [!gm]\n  > canary\n- next",
    "- > [!gm] canary",
    "1. item\n\t- deeper\n\t\t> [!gm]\n\t\t> canary",
    "> [!note]\n> public\n> [!gm]\n> canary\n>\n> canary",
    "> [!note]\n> > [!quote]\n> > > [!gm]\n> > > canary",
    "<div>\n> [!gm]\n> canary\n</div>",
    "text\n\n    > [!gm]\n    > canary",
    "[!gm] canary",
    "open %% canary\n\n## Heading\ncanary",
    "open %% canary\n\nmore canary %%canary%% canary",
    "<!-- canary\n\ncanary",
    "<!-- gm-only -->\ncanary\n<!-- /spoiler -->\ncanary",
    "<!-- gm-onyl -->\ncanary\n<!-- /gm-only -->",
    '<section class="secret">canary',
    "```\nnever closed\n\n> [!gm]\n> canary\n\n%%canary%%\n\n## GM Notes\ncanary",
    "%%a`b%% then %%canary%% and `code`",
    "GM Notes\n--------\ncanary",
    "## **GM** notes\ncanary\n### Deeper {.public}\ncanary",
    "## Secrets\n```\n## not a heading\n```\ncanary",
    "## Secrets\n> ## quoted\n\ncanary",
    "## Secrets\n%%\n## commented\n%%\ncanary",
    "<h2>GM Notes</h2>\n\ncanary",
    "!!! note\n    public\n\n    !!! gm\n        canary",
    "!!! note\n    public\n\n    > [!gm]\n    > canary",
    "- item\n\n    !!! secret\n        canary",
    "!!! gm\ncanary",
    "> !!! gm\n>     canary\n>\n>     canary",
    "[^1]: canary",
    "## GM Notes\ncanary\n---\ncanary",
    "##GM Notes\ncanary",
    "<p>x</p><h2>GM Notes</h2><p>canary</p>",
    "<details>\n<summary>\nGM Notes\n</summary>\n\ncanary",
    "<!-- gm-only: twist -->\ncanary %%x%% canary\n<!-- /gm-only -->",
    "<!-- GM only start -->\ncanary\n<!-- GM only end -->",
    "!!! secret 'Truth'\n    canary",
    "!!! gm The truth: it's him\n\n    canary",
    "1. !!! secret\n\n       canary",
    "> [!gm](for later)\n> canary",
    "> [!gm\n> canary",
    "> ![gm]\n> canary",
    "> [!gm]\ncanary\n- canary",
    "## Secret Notes\ncanary",
    "Public.\n**Secret:** canary\ncanary",
    "- a\n- **GM note**: canary\n  - canary\n- b",
    "## Spoilers\ncanary",
    "![alt %%canary%%](a.png) [label](b.md '%%canary%%')",
]


@pytest.mark.parametrize("text", SLIPS)
def test_odd_places_and_slips_fail_closed(text):
    assert "canary" not in seen(text)
    assert "[^1]" in text or "canary" in convert(mark(text)[0]).html


@given(
    st.lists(
        st.sampled_from(
            [
                *"`*>-[]|#\n\n\t %!<",
                "%%",
                "<!--",
                "-->",
                "```",
                "[!gm]",
                "[[",
                "]]",
                "![[",
                "[^a]",
                "==",
                "!!! gm",
                "GM",
                "é",
                "^a",
                ": ",
                "---",
                "<b>",
                "](",
            ]
        )
    )
)
@settings(max_examples=1500)
def test_any_text_can_be_cut_marked_and_converted(pieces):
    text = "".join(pieces)
    once = seen(text)
    marked = mark(text)[0]
    assert marked.count("\n") == text.count("\n")
    assert not set(convert(once, "map").html + convert(marked, "table").html) & set("\x00\x02\x03\x0e\x0f\x11")


@pytest.mark.parametrize("fields", HIDING_FIELDS)
def test_front_matter_that_hides_a_note(run, write, fields):
    write("v/Note.md", f"---\n{fields}\n---\ncanary")
    run("build v --no-pdf")
    assert "canary" not in everything_in("v/site/players")
    assert "canary" in main_of("v/site/gm/note.html")


@pytest.mark.parametrize(
    "text",
    [
        "Audience: DMV clerks",
        "## Party [Guide](https://example.org/dm/guide)\nshown",
        "??? who knows\n    shown",
        "> ![GM screen](https://example.org/a.png)",
        "**GM:** You enter.\n**Vera:** I look round.\n**Jack:** So do I!",
        "---\n## Scene 1\nThe secret door\n\n---",
        "The #secret-garden and the #gmail",
    ],
)
def test_ordinary_text_is_left_alone(run, write, text):
    write("v/Note.md", text + "\n")
    run("export markdown v --out out")
    assert Path("out/Note.md").read_text("utf-8").endswith(text + "\n")


@pytest.mark.parametrize("text", ["#npc,#secret canary", "%% #private %%\ncanary", "canary #gm/plots"])
def test_a_tag_in_the_text_hides_a_note(run, write, text):
    write("v/Note.md", text)
    run("build v")
    assert "canary" not in everything_in("v/site/players")


def test_an_export_drops_the_names_that_the_site_drops(run, write):
    write("v/B.md", "## Secrets canary\nx")
    write("v/GM/canary.md", "")
    text = '![[B#Secrets canary]]\n\n<img src="GM/canary.png"> [a][r]\n\n1. [[canary]] @ 1, 2 (canary)\n\n[r]: GM/canary.md'
    write("v/A.md", f"---\nkind: map\nimage: canary (GM).png\n---\n{text}")
    run("build v")
    run("export markdown v --out out")
    assert "canary" not in everything_in("out") + everything_in("v/site/players")


def test_a_secret_folder_counts_without_a_campaign(run, write, monkeypatch):
    write("GM/Plot.md", "canary")
    monkeypatch.chdir("GM")
    assert "--for gm" in run("print Plot.md --out a.html", 1).stderr


def test_markers_in_code_are_text():
    text = "Use `%%` or `> [!gm]`.\n\n```\n%% a %%\n<!-- b -->\n## GM Notes\n```\n\nEnd.\n"
    assert seen(text) == text


def test_a_section_ends_at_the_next_heading_of_its_level():
    assert seen("## A\na\n## DM Only\nx\n### X\nx\n## B\nb\n") == "## A\na\n## B\nb\n"
    assert "shown" in seen("## Secrets {.public}\nshown")


def test_blocks_are_revealed_by_session_and_by_name():
    text = "> [!gm|reveal=7]\n> seven\n\n> [!gm|for=Vera, Bo]\n> hers\n> > [!gm]\n> > never\n\n> [!gm|reveal=7|for=Vera]\n> both"
    words = {"seven", "hers", "never", "both"}
    vera = frozenset(["vera"])
    assert words & set(seen(text, closed=6).split()) == set()
    assert words & set(seen(text, closed=7).split()) == {"seven"}
    assert words & set(seen(text, names=vera).split()) == {"hers"}
    assert words & set(seen(text, closed=8, names=vera).split()) == {"seven", "hers", "both"}


@pytest.mark.parametrize(
    "folder", ["GM", "dm", "Private", "secret", "Secrets", "GM Notes", "DM Only", "05 GM", "_drafts", ".trash"]
)
def test_secret_folders(run, write, folder):
    write("v/Home.md", "![[pic.png]]")
    write(f"v/World/{folder}/Note.md", "canary")
    write(f"v/World/{folder}/pic.png", picture("red"))
    run("build v")
    assert "canary" not in everything_in("v/site/players")
    assert Path("v/site/players/files").exists() == (folder == "_drafts")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("---\ntitle: Act 1: Fall\n---\ncanary", 2),
        ("---\naudience: gm\ncanary", 1),
        ("---\naudience: gm\naudience: players\n---\ncanary", 3),
        ("---\naudience: playres\n---\ncanary", 2),
        ("---\nreveal: soon\n---\ncanary", 2),
        ("# Title\n---\naudience: gm\n---\ncanary", 3),
        ("# Title\n---\nkind: villain\nweakness: canary\n---", 3),
        ("+++\ndraft = true\n+++\ncanary", 2),
        (JACK.replace("Cop: 3", "Cop: 30") + "canary", 5),
        ("---\na: " + "[" * 100 + "]" * 100 + "\n---\ncanary", 2),
        ("<details>" * 40 + "canary", 1),
        (">" * 40 + " canary", 1),
        ("canary " * 10_000, 1),
        ("canary\n\n" * 300_000, 1),
        ("canary é".encode("cp1252"), 1),
        ("canary".encode("utf-16"), 1),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_note_that_cannot_be_read_is_withheld_and_the_rest_is_built(run, write, text, line):
    write("v/Good.md", "fine")
    write("v/Bad.md", text)
    assert f"Bad.md:{line}: " in run("build v", 1).stderr
    assert "canary" not in everything_in("v/site/players")
    assert "fine" in main_of("v/site/players/good.html")


def test_an_opt_in_vault_never_turns_public_by_accident(run, write):
    write("v/Shown.md", "---\npublish: true\n---\nshown")
    write("v/Other.md", "canary")
    run("build v")
    write("v/Shown.md", "---\npublish: true\ntitle: a: b\n---\nshown")
    run("build v", 1)
    write("v/Shown.md", "shown")
    assert 'publish = "all"' in run("build v", 1).stderr
    run("export markdown v --out new", 1)
    assert "canary" not in everything_in("v/site/players")
    write("v/gamerunner.toml", 'publish = "all"')
    run("build v")
    assert "canary" in everything_in("v/site/players")


def test_front_matter_and_aliases_are_not_shown(run, write):
    write("v/gamerunner.toml", 'public_fields = ["ruler"]')
    write("v/Town.md", "---\nruler: Queen %%canary%%\ntruth: canary\ntype: canary\naliases: [Canary, Burg]\n---\nText")
    write("v/Home.md", "[[Burg]]")
    run("build v")
    assert "canary" not in everything_in("v/site/players")
    assert "Queen" in main_of("v/site/players/town.html")
    assert 'href="town.html"' in main_of("v/site/players/index.html")


def test_a_revealed_villain_shows_only_what_can_be_seen(run, write):
    fields = "kind: villain\nsystem: ferpg\nreveal: 1\nlook: Tall\nweakness: canary\noccupations: {Canary: 5}"
    write("v/Boss.md", f"---\n{fields}\n---\nKnown. %%canary%%")
    write("v/gamerunner.toml", "session = 2")
    run("build v")
    assert "Tall" in main_of("v/site/players/boss.html")
    assert "canary" not in everything_in("v/site/players")


@pytest.mark.parametrize(("system", "changes"), [("frps", "--set mage=true"), ("diy", ""), ("ferpg", "")])
def test_a_characters_secrets_do_not_change_what_players_get(run, write, system, changes):
    run(f"new v --system {system}")
    run(f"roll character --setting v --seed canary --set name=Vera {changes} --save")
    run("build v --no-pdf")
    before = tree("v/site/players"), Path("v/site/print/characters.html").read_bytes()
    run("reroll v/Characters/Vera.md secret" + " hand" * (system == "frps"))
    if system == "diy":
        text = Path("v/Characters/Vera.md").read_text("utf-8")
        write(
            "v/Characters/Vera.md", text.replace("sanity: 10\n", "").replace("name: Vera\n", "name: Vera\nsanity: 3\n")
        )
    run("roll villain --setting v --save")
    run("build v --no-pdf")
    assert (tree("v/site/players"), Path("v/site/print/characters.html").read_bytes()) == before
    assert "canary" not in everything_in("v/site/players")


def test_a_link_to_a_hidden_note_is_reported(run, write):
    write("v/Home.md", "First\n\nSee [[Plot]].")
    write("v/Plot.md", "---\naudience: gm\n---\n")
    assert "Home.md:3: warning: players read the name of the hidden 'Plot'" in run("build v").stderr
    assert "<p>See Plot.</p>" in main_of("v/site/players/index.html")
    assert "Plot.md: audience: gm" in run("check v").stdout


def test_sessions_previews_and_single_characters(run, write):
    write("v/gamerunner.toml", "session = 2")
    write("v/Later.md", "---\nreveal: 3\n---\ncanary")
    write("v/Dream.md", "---\naudience: [Jack]\n---\nnightmare")
    write("v/Jack.md", JACK)
    run("build v --no-pdf")
    players = tree("v/site/players")
    run("build v --no-pdf --session 3")
    run("build v --no-pdf --for jack")
    assert tree("v/site/players") == players
    assert "canary" in everything_in("v/site/preview")
    assert "nightmare" in everything_in("v/site/for/jack")
    assert "nightmare" not in everything_in("v/site/players") + everything_in("v/site/preview")
    assert "Jack" in run("build v --for Jak", 2).stderr
    write("v/Dream.md", "---\naudience: gm\n---\nnightmare")
    run("build v --no-pdf")
    assert "nightmare" not in everything_in("v/site/for/jack")
    assert not Path("v/site/preview").exists()


def test_pictures_lose_their_metadata_scripts_and_excess_size(run, write):
    photo, exif = io.BytesIO(), Image.Exif()
    exif[0x010E] = "canary"
    Image.new("RGB", (4000, 100)).save(photo, "JPEG", exif=exif, comment=b"canary")
    write("v/photo.jpg", photo.getvalue())
    svg = '<svg xmlns="http://www.w3.org/2000/svg" onload="canary()"><!-- canary --><script>canary</script>'
    write("v/art.svg", svg + '<g display="none"><text>canary</text></g><image href="https://canary.example/"/></svg>')
    write("v/broken.png", b"not a picture")
    write("v/Home.md", "![[photo.jpg]] ![[art.svg]] ![[broken.png]]")
    assert "broken.png: warning" in run("build v").stderr
    assert "canary" not in everything_in("v/site/players")
    with Image.open(next(Path("v/site/players/files").glob("photo*"))) as published:
        assert published.size == (2000, 50)


def test_building_above_or_below_a_campaign_does_not_get_round_its_settings(run, write):
    write("camp/gamerunner.toml", 'publish = "opt-in"')
    write("camp/World/Plot.md", "canary")
    assert "go into camp" in run("build", 2).stderr
    assert "part of a campaign" in run("build camp/World", 1).stderr
    assert "left out" in run("build .").stderr
    assert "canary" not in everything_in("site/players")


def test_printing_from_an_unmarked_vault_does_not_depend_on_the_working_folder(run, write, monkeypatch):
    write("vault/Shown.md", "---\npublish: true\n---\nshown")
    write("vault/Sub/Other.md", "canary")
    run("print vault/Shown.md --out a.html")
    monkeypatch.chdir("vault/Sub")
    assert "opt-in" in run("print Other.md --out b.html", 1).stderr
    run("print ../Shown.md --out ../../b.html")
    assert Path("../../a.html").read_bytes() == Path("../../b.html").read_bytes()


def test_a_misspelt_name_in_an_audience_is_reported(run, write):
    write("v/Jack.md", JACK)
    write("v/Dream.md", "---\naudience: [Jack Spenser]\n---\n")
    assert "did you mean 'Jack Spencer'" in run("check v").stderr
