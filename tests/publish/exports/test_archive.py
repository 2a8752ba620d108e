"""The players' site as a zip."""

import zipfile
from pathlib import Path

import pytest
from helpers import tree

from generator.publish.exports.archive import host_warnings


@pytest.fixture(autouse=True)
def vault(write):
    write("v/Inn.md", "Warm. %%canary%%")
    write("v/Secrets/Lair.md", "canary")


def test_a_zip_holds_the_players_site_and_nothing_else(run):
    run("export zip v --out up/site.zip")
    first = Path("up/site.zip").read_bytes()
    run("build v")
    with zipfile.ZipFile("up/site.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == tree("v/site/players")
    run("export zip v --out up/site.zip")
    assert tree("up") == {"site.zip": first}


def test_it_is_never_the_gms_and_replaces_only_its_own(run, write):
    assert "never holds the GM's" in run("export zip v --out a.zip --for gm", 2).stderr
    assert "name of a zip" in run("export zip v --out a", 1).stderr
    mine = write("mine.zip", "photographs")
    assert "did not write" in run("export zip v --out mine.zip", 1).stderr
    assert mine.read_text() == "photographs"


@pytest.mark.parametrize(
    ("sizes", "words"),
    [
        (dict.fromkeys(map(str, range(1001)), 1), "1,001 files"),
        (dict.fromkeys("abc", 190_000_000), "570 MB"),
        ({"song.mp4": 200_000_001}, "song.mp4"),
        ({"a" * 241: 1}, "240 characters"),
    ],
)
def test_each_limit_of_the_host_is_a_warning(sizes, words):
    (warning,) = host_warnings(sizes)
    assert words in warning.fault
    assert not host_warnings(dict.fromkeys(map(str, range(1000)), 1))
