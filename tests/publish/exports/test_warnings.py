"""An export or a printout for players says what it had to leave out."""

import pytest

from generator.editions.plug_ins import leaflet, saved_data

DATA = "v/.obsidian/plugins/obsidian-leaflet-plugin/data.json"
EXPORTS = ["export markdown v --out out", "export foundry v --out out"]


@pytest.mark.parametrize("command", [*EXPORTS, "print v/Town.md --out town.html"])
def test_a_query_that_cannot_be_read(run, write, command):
    write("v/Town.md", "Hello.\n\n```dataview\nLIST FROM FROM\n```\n")
    assert "Town.md: warning: a query was left out" in run(command).output


@pytest.mark.parametrize("command", EXPORTS)
def test_damaged_data_of_a_plug_in(run, write, command):
    write("v/Town.md", "```leaflet\nid: m\n```\n")
    write(DATA, "{")
    assert "data.json:1: warning: this file cannot be read" in run(command).output


def test_markers_and_data_past_their_limits(run, write, monkeypatch):
    monkeypatch.setattr(leaflet, "MOST_MARKERS", 2)
    monkeypatch.setattr(saved_data, "MOST_BYTES", 1)
    write("v/Town.md", "```leaflet\nid: m\n" + "marker: default, 1, 1, , Inn\n" * 3 + "```\n")
    write(DATA, "{}")
    said = run(EXPORTS[0]).output
    assert "Town.md: warning: a map is past the limit of 2 markers" in said
    assert "data.json: warning: this file is a link, or past the limit" in said
