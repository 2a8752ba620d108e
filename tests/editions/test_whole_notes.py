"""What decides whether players get a whole note, and by which path and title they know it."""

import shutil
from pathlib import Path

import pytest
from helpers import JACK, everything_in, main_of, tree

from generator.problems import Refusal
from generator.text.notes import parse_note

SVG = "<svg xmlns='http://www.w3.org/2000/svg'><title>{}</title></svg>"
NEAR_MISSES = {
    "kind: “villain”": "kind: villain",
    "kind: vilain": "kind: villain",
    "knid: npc": "kind: npc",
    "secret: ture": "secret: true",
    "privat: true": "private: true",
    "adience: gm": "audience: gm",
    "audience: “players”": "audience: gm",
    "dm: true": "secret: true",
    "geheim: ja": "secret: true",
    "visibility: hidden": "audience: gm",
    "public: false": "publish: false",
    "publish: stub": "publish: false",
    "reveel: 3": "reveal: 3",
    "isSecret: true": "secret: true",
    "playerVisible: false": "publish: false",
    "known_to_players: no": "publish: false",
    "type: GM notes": "audience: gm",
}


@pytest.mark.parametrize(("typed", "meant"), NEAR_MISSES.items())
def test_a_near_miss_is_withheld_and_named(run, write, typed, meant):
    write("v/Note.md", f"---\ntitle: Inn\n{typed}\n---\ncanary")
    said = run("build v --no-pdf").stderr
    assert "Note.md:3: warning: " in said and f"was taken for '{meant}'" in said
    assert "canary" not in everything_in("v/site/players")
    assert "canary" in main_of("v/site/gm/note.html")


@pytest.mark.parametrize(
    "text",
    [
        "---\npassword: p\n---\n",
        "---\nkind: runes\n---\n",
        "audience: GM\n\n",
        "secret:: true\n",
        "—\nAudience: gm\n—\n",
    ],
)
def test_other_notes_that_were_meant_to_be_hidden(run, write, text):
    write("v/Note.md", text + "canary")
    run("build v --no-pdf")
    assert "canary" not in everything_in("v/site/players")


@pytest.mark.parametrize(
    "field",
    [
        "king: Arthur",
        "kind: pc",
        "kind: land",
        "secret: He lies",
        "published: 2020-01-01",
        "status: hidden",
        "hide: [toc]",
        "gm: Ann",
        "tags: [monsters/role/spoiler]",
    ],
)
def test_ordinary_fields_hide_nothing(run, write, field):
    write("v/Note.md", f"---\n{field}\n---\nshown")
    run("build v --no-pdf --strict")
    assert "shown" in main_of("v/site/players/note.html")


def test_a_note_that_cannot_be_read_is_text_on_the_gms_site(run, write):
    write("v/Bad.md", "---\ntrait: -\nb: [\n---\n<script>canary</script>")
    assert "Bad.md:2: the front matter is not valid YAML (a lone dash" in run("build v", 1).stderr
    assert "&lt;script&gt;canary" in main_of("v/site/gm/bad.html") and "lone dash" in main_of("v/site/gm/bad.html")
    assert "canary" not in everything_in("v/site/players")


@pytest.mark.parametrize(
    "folder", ["Master", "03 Adventures", "Encounters", "z_Plots", "Session Prep", "Geheimnisse", "Сюжеты"]
)
def test_a_guess_is_named_and_can_be_overruled(run, write, folder):
    write(f"v/{folder}/Note.md", "canary")
    write(f"v/{folder}/Known.md", "---\naudience: players\n---\nshown")
    said = run("build v").stdout
    assert f"{folder}/Note.md: in the folder {folder}" in said and "public_folders" in said
    assert "canary" not in everything_in("v/site/players") and folder.lower() not in everything_in("v/site/players")
    assert "shown" in main_of("v/site/players/known.html")
    write("v/gamerunner.toml", f'public_folders = ["{folder}"]')
    assert "guess" not in run("build v").stdout
    assert "canary" in everything_in("v/site/players")


def test_what_the_gm_states_beats_a_name_a_title_and_a_folder(run, write):
    write("v/Vera.md", JACK.replace("Jack Spencer", "Vera"))
    write("v/Secrets/Her secret.md", "---\naudience: [Vera]\n---\n# Her secret\nkestrel\n\n## GM notes\ncanary")
    run("build v --no-pdf --for Vera")
    assert "kestrel" in everything_in("v/site/for/vera") and "canary" not in everything_in("v/site/for/vera")


def test_a_private_folder_beats_all_but_the_reveal_command(run, write):
    write("v/gamerunner.toml", 'private_folders = ["Cult", "Lairz"]')
    write("v/Cult/Priest.md", "---\naudience: players\n---\ncanary")
    write("v/Cult/Idol.md", "kestrel")
    write("v/Lairs/Cave.md", "canary")
    run("reveal Idol --setting v")
    said = run("build v").stderr
    assert "Priest.md:2: warning: players will not get this" in said and "taken for Lairs" in said
    assert "kestrel" in everything_in("v/site/players")
    assert "canary" not in everything_in("v/site/players") and "cult" not in everything_in("v/site/players")


def test_a_name_that_fits_nobody_is_reported(run, write):
    write("v/Vera.md", JACK.replace("Jack Spencer", "Vera"))
    write("v/Inn.md", "Inn.\n\n> [!gm|for=Verra]\n> x")
    assert "Inn.md:3: warning: unknown character 'Verra'; did you mean 'Vera'" in run("check v").stderr


def test_a_revealed_persons_folder_and_kind_change_no_byte(run, write):
    results = []
    for folder, kind in [
        ("Villains", "villain"),
        ("Adventures/The Canary Plot", "npc"),
        ("World/Canary cult", "villain"),
    ]:
        shutil.rmtree("v", ignore_errors=True)
        write("v/gamerunner.toml", 'title = "T"\nsession = 1')
        write("v/World/Inn.md", "[[Duke]] drinks here.")
        write(f"v/{folder}/Duke.md", f"---\nkind: {kind}\nportrait: duke.svg\n---\nTall. See [[Inn]].")
        write(f"v/{folder}/duke.svg", SVG.format("duke"))
        write(f"v/{folder}/Henchman.md", "---\nkind: npc\n---\n")
        for line in (
            "reveal Duke --setting v",
            "build v --no-pdf",
            "export markdown v --out v/md",
            "export foundry v --out v/vtt",
        ):
            run(line)
        results.append([tree("v/site/players"), tree("v/md"), tree("v/vtt")])
        assert "canary" not in everything_in("v/site/players") + everything_in("v/md") + everything_in("v/vtt")
    assert results[0] == results[1] == results[2]
    assert {"People/Duke.md", "People/duke.svg"} <= results[0][1].keys()


def test_a_link_to_a_hidden_notes_name_stays_dead(run, write):
    write("v/The Hooded Figure.md", "---\naudience: gm\n---\n")
    write("v/Priest.md", "---\naliases: [The Hooded Figure, Father]\n---\n")
    write("v/Recap.md", "We saw [[The Hooded Figure]] and [[Father]].")
    run("build v")
    assert main_of("v/site/players/recap.html").count('href="priest.html"') == 1
    assert "saw The Hooded Figure and" in main_of("v/site/players/recap.html")


def test_a_wikilinks_path_starts_at_the_root_and_a_markdown_links_at_its_note(run, write):
    write("v/People/Bob.md", "a")
    write("v/Sub/People/Bob.md", "b")
    write("v/Sub/From.md", "[[People/Bob|wiki]] [plain](People/Bob.md)")
    run("build v")
    assert '"../people/bob.html">wiki' in main_of("v/site/players/sub/from.html")
    assert '"../sub/people/bob.html">plain' in main_of("v/site/players/sub/from.html")


def test_a_picture_in_an_underscored_folder_is_shown_if_visible_text_shows_it(run, write):
    write("v/_attachments/inn.svg", SVG.format("shown"))
    write("v/_attachments/lair.svg", SVG.format("canary"))
    write("v/Inn.md", "![[_attachments/inn.svg]] %%![[lair.svg]]%%")
    run("build v --strict")
    assert "shown" in everything_in("v/site/players/files") and "canary" not in everything_in("v/site/players")


@pytest.mark.parametrize(
    ("folder", "settings"),
    [("templates", None), ("z_Templates", None), ("99 Vorlagen", None), ("Meta/Blanks", '{"folder": "Meta/Blanks"}')],
)
def test_templates_are_listed_and_not_published(run, write, folder, settings):
    write("v/Inn.md", "shown")
    write(f"v/{folder}/Person.md", "---\npublish: true\n---\ncanary")
    if settings:
        write("v/.obsidian/templates.json", settings)
    run("build v")
    assert "shown" in main_of("v/site/players/inn.html") and "canary" not in everything_in("v/site")
    assert f"{folder}/Person.md: it is a template" in run("check v").stdout


def test_a_drawing_is_its_exported_picture(run, write):
    write("v/Cellar.excalidraw.md", "---\nexcalidraw-plugin: parsed\n---\n# Text Elements\ncanary")
    write("v/Attic.md", "---\nexcalidraw-plugin: parsed\n---\ncanary")
    write("v/art/Cellar.excalidraw.svg", SVG.format("shown"))
    write("v/Inn.md", "![[Cellar.excalidraw]] ![[Attic]]")
    run("build v")
    assert "shown" in everything_in("v/site/players/files") and "canary" not in everything_in("v/site")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("# Description\na\n# Goals\nb", "Eda"),
        ("# Early life\na\n# Exile\nb", "Eda"),
        ("# Overview\na", "Eda"),
        ("# Eda the Red\na\n# GM notes\nb", "Eda the Red"),
    ],
)
def test_a_heading_is_the_title_only_if_it_stands_alone(run, write, text, title):
    write("v/Eda.md", text)
    run("build v")
    for site in ("players", "gm"):
        assert f"<title>{title} " in Path(f"v/site/{site}/eda.html").read_text("utf-8")


@pytest.mark.parametrize("line", ["export markdown v --out new", "build v --out new"])
def test_an_opt_in_vault_is_remembered_wherever_it_was_published(run, write, line):
    write("v/Shown.md", "---\npublish: true\n---\nshown")
    write("v/Other.md", "canary")
    run("export foundry v --out first")
    write("v/Shown.md", "shown")
    assert 'publish = "all"' in run(line, 1).stderr
    assert "canary" not in everything_in("new")


def test_one_characters_build_takes_a_new_secret_out_of_the_players_site(run, write):
    write("v/Jack.md", JACK)
    write("v/Dream.md", "canary")
    run("build v --no-pdf")
    write("v/Dream.md", "---\naudience: gm\n---\ncanary")
    run("build v --no-pdf --for Jack")
    assert "canary" not in everything_in("v/site/players")


def test_printing_finds_an_embedded_note_in_a_folder_beside_it(run, write):
    write("v/Adv/A.md", "![[Ogre]]")
    write("v/Monsters/Ogre.md", "kestrel")
    run("print v/Adv/A.md --out a.html")
    assert "kestrel" in Path("a.html").read_text("utf-8")


def test_many_warnings_are_summed_up_with_secrets_first(run, write):
    write("v/A.md", " ".join(f"[[Note {n}]] ![[p{n}.png]]" for n in range(200)))
    write("v/Z.md", "---\nsecret: ture\n---\n")
    said = run("build v").stderr.splitlines()
    assert len(said) <= 6 and "Z.md:2" in said[0] and "not written yet: 200" in said[-2]


def test_a_note_that_cannot_be_read_does_not_stop_its_folder_from_printing(run, write):
    write("v/Good.md", "kestrel")
    write("v/Bad.md", "---\na: [\n---\ncanary")
    assert "Bad.md:" in run("print v --out a.html").stderr
    assert "kestrel" in Path("a.html").read_text("utf-8") and "canary" not in Path("a.html").read_text("utf-8")
    run("print v/Bad.md --out a.html", 1)


def test_a_build_says_when_one_note_has_made_the_vault_opt_in(run, write):
    write("v/One.md", "---\npublish: true\n---\nOpen.")
    write("v/Two.md", "Not marked.")
    said = run("build v --no-pdf").stdout
    assert "Some notes say `publish: true`" in said and "players get every note" not in said


def test_a_file_of_zeros_is_called_damaged():
    with pytest.raises(Refusal, match="damaged, and holds only zeros"):
        parse_note("Lost.md", bytes(500))


def test_an_ending_that_an_editor_added_is_named_and_unread_settings_stop_the_build(run, write):
    write("v/One.md", "Open.")
    write("v/Two.md.rtf", "{\\rtf1 Two.}")
    assert "save it as plain text, and rename it to Two.md" in run("check v").stderr
    write("v/gamerunner.toml.txt", 'private_folders = ["Plots"]')
    assert "rename it to gamerunner.toml" in run("build v --no-pdf", 1).stderr
    assert not Path("v/site").exists()
