from random import Random

import pytest

from generator.queries.bases.formulas import Bases
from generator.queries.bases.views import run_base
from generator.queries.dataview.running import Dataview, run_query
from generator.queries.records.facts import inline_value
from generator.queries.records.vault import EVERY_NOTE, Reader
from generator.queries.values import Link

VALUES = [
    "'[[N1]]'",
    "'[[N2|two]]'",
    "'[[N1#Part]]'",
    "'[[Gone]]'",
    "oak",
    "Oak tree",
    "N1",
    "5",
    "15",
    "true",
    "2024-01-02",
    "3 days",
    "{oak: 1}",
    "''",
]
DATAVIEW = [
    "this.file.link",
    "[[N1]]",
    "[[Gone]]",
    '"oak"',
    '"Oak"',
    '""',
    "5",
    '"5"',
    "true",
    "date(2024-01-02)",
    "dur(72 h)",
    "this.b",
    "null",
    "b",
]
BASES = ["this", "this.file", "link('N1')", "'oak'", "'N1'", "'2024-01-02'", "5", "'5'", "true", "this.b", "null", "b"]


def notes_of(random):
    def value():
        return random.choice(VALUES) if random.random() < 0.6 else f"[{', '.join(random.sample(VALUES, 2))}]"

    return {f"N{n}.md": f"---\na: {value()}\nb: {value()}\n---\n" for n in range(30)}


@pytest.mark.parametrize("seed", range(3))
def test_the_index_finds_what_testing_every_note_finds(vault_of, monkeypatch, seed):
    vault = vault_of(notes_of(Random(seed)))
    forms = [
        "a = {}",
        "{} = a or b = 5",
        "contains(a, {})",
        "econtains(a, {})",
        "icontains(a, {})",
        "contains({}, file.link)",
        "contains(file.name, {})",
    ]
    queries = [f"LIST WHERE {form.format(value)}" for form in forms for value in DATAVIEW]
    forms = ["a == {}", "a.contains({})", "list(a).contains({})", "file.hasLink({})", "file.name == {}"]
    bases = [f'filters: "{form.format(value)}"' for form in forms for value in BASES]

    def results():
        found = {query: run_query(query, Reader(vault, "N2.md")) for query in queries}
        return found | {base: run_base(base, "", Reader(vault, "N2.md")) for base in bases}

    indexed = results()
    for scope in (Dataview, Bases):
        monkeypatch.setattr(scope, "candidates", lambda self, test: EVERY_NOTE)
    assert indexed == results()
    assert sum(bool(result.rows) for result in indexed.values()) > 60


def test_a_query_depends_only_on_the_notes_that_it_can_list(vault_of):
    notes = {"Town.md": "", "In.md": "at:: [[Town]]\nboss:: [[Boss]]", "Boss.md": "age:: 1", "Out.md": "at:: [[Boss]]"}
    reader = Reader(vault_of(notes), "Town.md")
    run_query("TABLE boss.age WHERE at = this.file.link", reader)
    changes = [
        {"Out.md": "at:: [[In]]"},
        {"New.md": ""},
        {"In.md": notes["In.md"] + "\n\nMore."},
        {"Out.md": "at:: [[Town]]"},
        {"Boss.md": "age:: 2"},
    ]
    assert [vault_of(notes | change).still_gives(reader.answers) for change in changes] == [
        True,
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1, 2", [1, 2]),
        ("1,200", "1,200"),
        ("red, blue", "red, blue"),
        ('"a, b", "c"', ["a, b", "c"]),
        ("007", 7),
        ("017966", "017966"),
        ("", None),
        ("[[A, B]], [[C]]", [Link("A, B"), Link("C")]),
    ],
)
def test_the_value_of_an_inline_field(text, value):
    assert inline_value(text, lambda name: None) == value
