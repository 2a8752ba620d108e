"""The output folder: what a build may touch, and what is left after one goes wrong."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import everything_in, tree

from generator.campaign.listing import MANIFEST
from generator.publish import output

COMMAND = [sys.executable, "-m", "generator"]


@pytest.fixture
def vault(write):
    for number in range(30):
        write(
            f"v/F{number % 3}/N{number}.md",
            f"## Part\nNote {number} sees [[N{number + 1}#Part]]. ![[N0#Part]] #t{number % 4}",
        )
    write("v/F0/N0.md", "## Part\nShared")
    write("v/F0/N30.md", "## Part\ncanary")


def clean_build(run, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setenv("GAMERUNNER_CACHE_DIR", str(tmp_path / "other-cache"))
        shutil.rmtree("clean", ignore_errors=True)
        shutil.rmtree("other-cache", ignore_errors=True)
        run("build v --out clean")
    return tree("clean")


def test_an_incremental_build_equals_a_clean_one(run, write, vault, monkeypatch, tmp_path):
    edits = [
        lambda: write("v/F0/N0.md", "## Part\nChanged"),
        lambda: write("v/F1/N4.md", "---\ntitle: Renamed\n---\n## Other"),
        lambda: write("v/F0/N30.md", "---\naudience: gm\n---\ncanary"),
        lambda: Path("v/F2").rename("v/F9"),
        lambda: write("v/gamerunner.toml", 'theme = "gapnack"'),
        lambda: write("v/site/players/f0/n3.html", "tampered"),
        lambda: Path("v/site/gm/index.html").unlink(),
    ]
    for edit in edits:
        run("build v")
        edit()
        run("build v")
        assert tree("v/site") == clean_build(run, monkeypatch, tmp_path)
    assert "canary" not in everything_in("v/site/players")


def test_an_edit_rewrites_only_what_it_changes(run, write, vault):
    run("build v")
    before = {file: file.stat().st_mtime_ns for file in Path("v/site/players").rglob("*.*")}
    write("v/F0/N30.md", "## Part\ncanary\n\nmore")
    run("build v")
    assert {file.name for file in before if file.stat().st_mtime_ns != before[file]} == {
        "n30.html",
        "text-0.js",
        "terms-0-0.js",
    }


@pytest.mark.parametrize("out", ["v", ".", "theirs", "repo"])
def test_a_folder_that_is_not_ours_is_refused(run, write, vault, out):
    write("theirs/CNAME", "example.org")
    write("repo/.git/HEAD", "ref")
    before = tree(".")
    assert "choose a new" in run(f"build v --out {out}", 1).stderr
    assert tree(".") == before


def test_a_users_files_in_the_output_are_left_alone(run, write, vault):
    run("build v")
    mine = [write("v/site/players/CNAME", "x"), write("v/site/players/f0/mine.html", "x")]
    shutil.rmtree("v/F0")
    run("build v")
    write("v/F0/Mine.md", "")
    assert "in the way" in run("build v", 1).stderr
    assert [file.read_text() for file in mine] == ["x", "x"]


def test_a_manifest_cannot_reach_outside_its_folder(run, write, vault):
    run("build v")
    precious, manifest = write("precious.txt", "x"), Path("v/site", MANIFEST)
    stored = json.loads(manifest.read_text())
    stored["files"].append("players/../../../precious.txt")
    manifest.write_text(json.dumps(stored))
    run("build v", 1)
    assert precious.exists()


def test_output_is_never_read_as_notes(run, vault):
    run("export markdown v --out v/copy --for gm")
    assert "(31 notes)" in run("build v").stdout


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_build_that_stops_says_so_and_the_next_is_right(run, write, vault, monkeypatch, tmp_path, failure):
    run("build v")
    write("v/F0/N30.md", "---\naudience: gm\n---\ncanary")
    write("v/Added.md", "fleeting")
    real = output._write

    def fail_later(files, artifact):
        stamps = real(files, artifact)
        if files[0].endswith("players/added.html"):
            raise failure
        return stamps

    with monkeypatch.context() as patch:
        patch.setattr(output, "_write", fail_later)
        assert "out of date" in run("build v", 1).stderr
    assert "canary" not in everything_in("v/site/players")
    Path("v/Added.md").unlink()
    run("build v")
    assert tree("v/site") == clean_build(run, monkeypatch, tmp_path)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:99], lambda data: data.replace(b"Shared", b"Broken")]
)
def test_a_damaged_cache_is_ignored(run, vault, damage):
    run("build v")
    before = tree("v/site")
    for file in Path(os.environ["GAMERUNNER_CACHE_DIR"]).iterdir():
        file.write_bytes(damage(file.read_bytes()))
    shutil.rmtree("v/site")
    run("build v")
    assert tree("v/site") == before


def test_two_builds_at_once_one_with_spawned_workers(run, write, vault, monkeypatch, tmp_path):
    for number in range(130):
        write(f"v/More/M{number}.md", f"Text {number}")
    spawning = "import multiprocessing as m; from generator.cli import main; m.set_start_method('spawn'); main()"
    commands = {"a": COMMAND, "b": [sys.executable, "-c", spawning]}
    builds = [
        subprocess.Popen([*command, "build", "v"], env=os.environ | {"GAMERUNNER_CACHE_DIR": cache})
        for cache, command in commands.items()
    ]
    assert [build.wait() for build in builds] == [0, 0]
    assert tree("v/site") == clean_build(run, monkeypatch, tmp_path)


def test_a_closed_pipe_ends_quietly():
    rolling = subprocess.Popen(
        [*COMMAND, "roll", "dice", "d6", "--seed", "1", "--count", "90000"], stdout=-1, stderr=-1
    )
    rolling.stdout.readline()
    rolling.stdout.close()
    assert rolling.stderr.read() == b""
    rolling.wait()
    rolling.stderr.close()


def test_check_reports_everything_in_one_run_and_strict_fails_on_warnings(run, write):
    write("v/A.md", "fine\n\n[[Nowhere]] ![[gone.png]] [[B#Nothing]]\n\n> [!gm|reveal=4]\n> x")
    write("v/B.md", "")
    result = run("check v")
    assert result.stderr.count("A.md:3: warning") == 3
    assert "A.md:5: a [!gm] block, revealed after session 4" in result.stdout
    run("check v --strict", 1)
    run("build v --strict", 1)
    run("check v/B.md --strict")
    write("v/T.md", "---\nkind: table\n---\n| d6 | X |\n|-|-|\n| 1-4 | {Missing} |")
    errors = run("check v", 1).stderr
    assert "T.md:4: no row is for a 5" in errors
    assert "T.md:6: unknown table 'Missing'" in errors


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\nsesion = 2", "did you mean 'session'"),
        ("\ntitle = My World", "not valid TOML"),
        ("[rulings]\nsession = 2", "move it above"),
    ],
)
def test_a_mistake_in_the_settings_names_its_line(run, write, text, said):
    write("v/gamerunner.toml", text)
    refused = run("build v", 1).stderr
    assert "gamerunner.toml:2: " in refused
    assert said in refused
