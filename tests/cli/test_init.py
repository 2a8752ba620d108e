import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import everything_in

from generator.cli import gamerunner


@pytest.fixture(autouse=True)
def vault(write):
    for path in (
        "Lieux/Auberge",
        "Lieux/Secrets/Cave",
        "Quêtes/Vol",
        "Culte/Prêtre",
        "Culte/Rites/Lune",
        "Aventures/Un",
    ):
        write(f"Mon monde/{path}.md", f"La ville est dans les collines, et sur un lac. {path.rpartition('/')[2]}mot")


def settings():
    return tomllib.loads(Path("Mon monde/gamerunner.toml").read_text("utf-8"))


def test_until_then_build_lists_the_folders_and_calls_nothing_safe(run):
    said = run("build 'Mon monde'").stdout
    assert "Culte: 2 notes" in said and "Lieux: 1 note" in said and "gamerunner init" in said and "safe" not in said
    run("init 'Mon monde' --yes")
    assert "gamerunner init" not in run("build 'Mon monde'").stdout


def test_the_guesses(run):
    assert "2 notes  players may read it" in run("init 'Mon monde' --yes").stdout
    assert settings() == {
        "title": "Mon monde",
        "language": "fr",
        "private_folders": ["Aventures", "Lieux/Secrets", "Quêtes"],
        "public_folders": ["Culte", "Lieux"],
    }


def test_the_answers_decide_what_is_published(run):
    answers = ["yes", "what", "s", "n", "", "", ""]
    assert CliRunner().invoke(gamerunner, ["init", "Mon monde"], input="\n".join(answers) + "\n").exit_code == 0
    run("build 'Mon monde'")
    site = everything_in("Mon monde/site/players")
    assert [word for word in ("un", "prêtre", "lune", "auberge", "cave", "vol") if f"{word}mot" in site] == [
        "un",
        "prêtre",
        "auberge",
    ]


def test_with_no_answers_nothing_is_written(run):
    assert "--yes" in run("init 'Mon monde'", 2).stderr
    assert not Path("Mon monde/gamerunner.toml").exists()


def test_a_setting_is_never_overwritten(run, write):
    before = '# Mine\ntitle = "Envers"\nprivate_folders = ["Culte"]\n\n[calendar]\nyear = 3\n'
    file = write("Mon monde/gamerunner.toml", before)
    run("init 'Mon monde' --yes")
    assert settings().items() >= tomllib.loads(before).items() and settings()["language"] == "fr"
    assert file.read_text("utf-8").startswith("# Mine\n")


def test_a_plan_in_an_adventures_folder_still_comes_true(run, write):
    write("Mon monde/Aventures/Lettre.md", "---\nkind: prop\nreveal: 1\n---\nkestrel")
    for line in ("init 'Mon monde' --yes", "close 'Mon monde'", "build 'Mon monde' --no-pdf"):
        run(line)
    assert "kestrel" in everything_in("Mon monde/site/players") and "unmot" not in everything_in(
        "Mon monde/site/players"
    )


@pytest.mark.parametrize(("folder", "title"), [("salt-road", "Salt Road"), ("GURPS-night", "GURPS-night")])
def test_a_new_campaign_is_titled_after_its_folder(run, folder, title):
    run(f"new {folder}")
    assert f'title = "{title}"' in Path(folder, "gamerunner.toml").read_text()
