import pytest

from generator.campaign.tables import find_tables, place_tables, read_tables
from generator.chance.cells import roller_label
from generator.chance.ranges import names_a_die

TWO_DICE = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]


def grid(head, *keys):
    return f"| {head} | X |\n|-|-|\n" + "".join(f"| {key} | x |\n" for key in keys)


def numbered(numbers):
    return "".join(f"{number}. x\n" for number in numbers)


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("## 2d6 Reaction\n" + numbered(range(2, 13)), TWO_DICE),
        ("## Reaction (2W6)\n" + numbered([1] * 11), TWO_DICE),
        ("## Reaction\nRoll 2d6:\n\n" + numbered(range(2, 13)), TWO_DICE),
        ("## 2d6 Reaction\n" + "- x\n" * 11, TWO_DICE),
        ("## 2d6 Reaction\n" + grid("Roll", "2-6", "7", "8-12"), [15, 6, 15]),
        ("## Reaction: 2d6\n" + grid("#", "6 or less", "7", "8+"), [15, 6, 15]),
        (grid("Roll", "2-6", "7", "8-12"), [15, 6, 15]),
        (grid("Roll", "1-6", "7"), [6, 1]),
        (grid("Roll (2d6+1)", "≤7", "8", ">8"), [15, 6, 15]),
        (grid("`dice: 4dF`", "-4 to -1", "0", "+1–+4"), [31, 19, 31]),
        (grid("dice: 4dF", "-4--1", "0", "1-4"), [31, 19, 31]),
        (grid("2d6*10", "20-60", "70-120"), [15, 21]),
        (grid("**d66**", "11-26", "31-66"), [12, 24]),
        (grid("d66", "1-22", "23-66"), [22, 44]),
        (grid("W6", "1, 2", "3-6", "7+"), [2, 4, 0]),
        (grid("d10", "1-8", "9-0"), [8, 2]),
        (grid("d100", "00-24", "25-99"), [25, 75]),
        ("## d6 Coins\n- 1-3: x\n- **4–5** x\n- 6 – x", [3, 2, 1]),
        ("- 1-3: x\n- 4: x", [3, 1]),
        ("## 1d20 Things\n" + numbered(range(1, 4)), [1, 1, 1]),
    ],
)
def test_a_table_has_the_odds_of_its_die(text, weights):
    (table,) = find_tables(text, "T.md")
    assert table.problem is None
    assert [row.weight for row in table.rows] == weights
    assert {row.cells for row in table.rows} == {("x",)}


@pytest.mark.parametrize(
    "items",
    [
        ["1-3 goblins", "4 wolves"],
        ["1926: a fire", "1930: a flood"],
        ["1914-1918: war", "1926: a fire"],
        ["1 rat", "2 bats"],
    ],
)
def test_other_numbers_stay_in_their_items(items):
    (table,) = find_tables("".join(f"- {item}\n" for item in items), "T.md")
    assert [(row.cells[0], row.weight) for row in table.rows] == [(item, 1) for item in items]
    assert table.problem is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (grid("dice: 2d6!", "2-12"), "T.md:1: '2d6!' is not a roll"),
        (grid("d20 + level", "1-30"), "'d20 + level' is not a roll"),
        ("## 3d6! Luck\n- a\n- b", "T.md:2: '3d6!' is not a roll"),
        ("## 2d6 Reaction\n" + numbered(range(1, 6)), "2d6 has 11 results, and this table has 5"),
        ("## 2d6 Reaction\n" + grid("Roll", "2-11"), "no row is for a 12 on 2d6"),
        (grid("Roll", "5-9", "10-17"), "does not say which die"),
        ("- 1-3: a\n- 5-6: b", "no row is for a 4"),
    ],
)
def test_a_die_that_does_not_fit_is_reported(text, said):
    assert said in str(find_tables(text, "T.md")[0].problem)


def test_a_row_is_multiplied(run_json, write):
    write("T.md", "## Purse\n- 2d6*10 dollars")
    results = {result["text"] for result in run_json("roll table Purse --count 300 --seed 1")}
    assert results == {f"{total * 10} dollars" for total in range(2, 13)}


@pytest.mark.parametrize(
    ("reference", "results"),
    [
        ("dice: [[T^tree]]|Wood", {"oak"}),
        ("dice: [](Sub/T.md#^tree)|Wood|nodice", {"oak"}),
        ("dice+: [trees](<T.md^tree>)", {"oak, tall"}),
        ("dice: 3[[T#^tree]]|Wood", {"oak, oak and oak"}),
        ("dice: 2d[[Sub/T#^tree]]|Wood", {"oak and oak"}),
        ("dice: 1d2[[T^tree]]|Wood", {"oak", "oak and oak"}),
        ("dice: [[T^tree]]|xy", {"tall"}),
        ("dice: 1d2*10|text(coins)", {"10", "20"}),
    ],
)
def test_dice_roller_references(run_json, write, reference, results):
    write("Sub/T.md", "| Wood | Height |\n|-|-|\n| oak | tall |\n\n^tree")
    write("A.md", f"## Walk\n- `{reference}`")
    assert {result["text"] for result in run_json("roll table Walk --count 20 --seed 1")} == results


def test_labels_of_references():
    references = ["[[T#^town-events]]", "3[](T.md#^1d8-trees)", "[[T^a]]|Mood|nodice", "2d6|render"]
    assert list(map(roller_label, references)) == ["Roll town events", "Roll 3 × trees", "Roll mood", "2d6"]
    assert list(map(roller_label, ["1d20+5|noform|text(+5)", "2d8+1|avg"])) == ["+5", "10 (2d8+1)"]


def test_what_names_a_die():
    assert all(names_a_die(words) for words in ("2d6 Reaction", "Loot (d%)", "Roll 4dF for luck"))
    assert all(names_a_die(words, column=True) for words in ("Roll", "dice: 1d20", "W20", "Die roll (d8)"))
    assert not any(
        names_a_die(words) for words in ("Roll", "3D printing", "R2-D2", "D4. Crypt", "Room D6", "D7 Cellar")
    )
    assert not any(names_a_die(words, column=True) for words in ("Name", "Result", "Hit dice", ""))


def test_tables_that_were_read_once_can_be_placed_in_any_note():
    (table,) = place_tables(read_tables("## d4 Moods\n" + grid("d4", "1-3")), "Sub/T.md", 5)
    assert (table.names[1], table.rows[0].line) == ("Moods", 8)
    assert str(table.problem).startswith("Sub/T.md:6: no row is for a 4")
