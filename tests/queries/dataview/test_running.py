import pytest

from generator.problems import Refusal
from generator.queries.dataview.own_fields import is_query, uses_of_expression, uses_of_query
from generator.queries.dataview.running import run_query
from generator.queries.values import text_of
from generator.text.links import unlinked


def rows(query, reader):
    found = run_query(query, reader).rows
    cells = (" | ".join(unlinked(text_of(cell, "")) for cell in row.cells) for row in found)
    return [
        "  " * row.depth + (f"[{row.status}] " if row.status else "") + text
        for row, text in zip(found, cells, strict=True)
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("LIST FROM #person", ["émile", "Odo", "Ysolde"]),
        ("list from #Place and -#Place/Town", ["Saltmarsh"]),
        ('LIST FROM "People/Odo" OR ("Places" AND !outgoing([[]]))', ["Odo", "Brine"]),
        ("LIST FROM [[]]", ["Odo", "Ysolde"]),
        ("LIST mood WHERE mood // who has one\nSORT age", ["Ysolde | glad", "Odo | sour"]),
        ("LIST WITHOUT ID age WHERE age SORT age DESC LIMIT 1", ["61"]),
        ("LIST\nSORT file.name DESC\nLIMIT 1 + 1", ["Ysolde", "Saltmarsh"]),
        (
            "TABLE age, jobs WHERE econtains(home-town, this.file.link)",
            ["Odo | 61 | reeve, brewer", "Ysolde | 30 | brewer"],
        ),
        ('TABLE WITHOUT ID row["Home Town"] FROM #Person SORT home-town DESC, age', ["Saltmarsh", "the town", "Brine"]),
        (
            "TABLE length(rows), rows.file.name WHERE jobs FLATTEN jobs AS job GROUP BY job",
            ["brewer | 2 | Odo, Ysolde", "reeve | 1 | Odo"],
        ),
        ("LIST rows.age WHERE age GROUP BY file.folder", ["People", "   | 61", "   | 30"]),
        ("TABLE WITHOUT ID L.text FLATTEN file.lists AS L WHERE L.parent AND !L.task", ["a rumour"]),
        ("LIST WHERE contains(this.file.outlinks, file.link)", ["Odo", "Saltmarsh"]),
        ("TASK", ["[ ] Find Odo 📅 2024-06-01", "  [x] Ask around", "  a rumour", "[x] Pay [cost:: 5] #debt"]),
        ("TASK WHERE completed AND !cost", ["[x] Ask around"]),
        (
            'TASK WHERE blockId = "pay" AND contains(tags, "#debt") GROUP BY meta(section).subpath',
            ["Jobs", "  [x] Pay [cost:: 5] #debt"],
        ),
        ("TASK WHERE due > date(today) AND fullyCompleted", []),
        ("LIST FROM #Person WHERE age - 40 < 0", ["Ysolde"]),
        ("CALENDAR file.day", ["May 01, 2024 | 2024-05-01"]),
        ("TABLE age * 2 FROM #Person WHERE floor(default(age, [[Odo]])) > 40", ["Odo | 122"]),
    ],
)
def test_queries(reader, query, expected):
    assert rows(query, reader) == expected


def test_headers(reader):
    assert run_query('TABLE age AS "How old", length(\n jobs)', reader).headers == ("File", "How old", "length( jobs)")
    assert run_query("TABLE rows GROUP BY age AS Years", reader).headers == ("Years", "rows")


@pytest.mark.parametrize(
    ("query", "line", "words"),
    [
        ("SELECT *", 1, "expected LIST, TABLE"),
        ("TABLE a,\nFROM #x", 2, "expected a value at 'FROM #x'"),
        ("LIST\nFROM People", 2, 'a "folder"'),
        ("LIST\n\nWHERE a b\n", 3, "expected WHERE, SORT"),
        ("LIST WHERE contians(a, 1)", 0, "did you mean 'contains'"),
        ("LIST WHERE floor(file.link)", 0, "was given link"),
        ("LIST" + ' FLATTEN split("a" * 99, "")' * 4, 0, "past the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults(reader, query, line, words):
    with pytest.raises(Refusal, match=words) as caught:
        run_query(query, reader)
    assert caught.value.problems[0].line == line


@pytest.mark.parametrize(
    ("expression", "whole", "partly"),
    [
        ('"Born " + this.Born + join(link(this["Home town"]))', {"born", "home town"}, set()),
        ("choice(this.art, embed(link(this.art)), this.spare)", {"art"}, {"spare"}),
        ('choice(this.known, this.true-name, "?")', set(), {"known", "true-name"}),
        ("[this.file.aliases, this.stats.hp]", {"aliases"}, {"stats"}),
        ("this.a + this.b", set(), {"a", "b"}),
        ("truncate(this.story, 20) + [[Odo]].age", set(), {"story"}),
    ],
)
def test_only_a_whole_value_counts_as_displayed(expression, whole, partly):
    uses = uses_of_expression(expression)
    assert (uses.whole, uses.partly - uses.whole) == (whole, partly)


def test_a_table_of_the_note_itself_displays_its_fields():
    assert uses_of_query("TABLE race, length(debts) WHERE file.name = this.file.name").whole == {"race"}
    assert uses_of_query("TABLE race WHERE file.name != this.file.name").whole == set()


def test_other_code_that_starts_with_an_equals_sign_is_no_query():
    assert [is_query(code) for code in ("SUM(A1:A3)", "floor(STR / 2)", "date(today)", "this.(")] == [
        False,
        False,
        True,
        True,
    ]
