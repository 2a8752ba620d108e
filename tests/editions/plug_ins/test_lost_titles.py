"""The GM's site marks the label of a value that players do not get."""

from helpers import main_of, marked_and_unmarked

NOTE = """Open.

**Home:** `= [[Spy]].file.name`
**Seat:** town

- Script: `$= dv.x`

| Fact | Value |
|---|---|
| Row | `= [[Spy]].file.name` |
| Kept | yes |
"""


def test_a_label_goes_with_its_value_and_is_marked(run, write):
    write("v/Town.md", NOTE)
    write("v/GM/Spy.md", "Hidden.")
    run("build v --no-pdf")
    labels = {"Home", "Script", "Row", "Seat", "Kept"}
    assert marked_and_unmarked(main_of("v/site/players/town.html"))[1] & labels == {"Seat", "Kept"}
    marked, unmarked = marked_and_unmarked(main_of("v/site/gm/town.html"))
    assert (marked & labels, unmarked & labels) == ({"Home", "Script", "Row"}, {"Seat", "Kept"})


def test_columns_that_players_lose_are_given_no_title(run, write):
    write("v/Town.md", "Open.\n\n> [!column]\n> ```dataviewjs\n> dv.x\n> ```\n")
    run("build v --no-pdf")
    assert "Column" not in main_of("v/site/gm/town.html")
