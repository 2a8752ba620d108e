import pytest

from generator.problems import Refusal
from generator.queries.bases.formulas import Bases, parsed_formula
from generator.queries.bases.functions import as_text
from generator.queries.bases.views import run_base
from generator.text.links import unlinked

PEOPLE = """
filters:
  and:
    - file.hasTag("person")
formulas:
  old: if(age > 50, "old", "young")
  loop: formula.loop
properties:
  formula.old: {displayName: Years}
views:
  - {type: table, name: All, order: [file.name, note.age, formula.old, formula.loop], summaries: {age: Average}, sort: [{property: age, direction: DESC}]}
  - type: list
    name: Here
    filters:
      or: ['note["Home Town"] == this', 'false']
      not: ['jobs.contains("reeve")']
  - {type: cards, name: Cards, image: note.art, order: [file.name, jobs], limit: 2}
  - {type: table, name: Towns, groupBy: {property: note.Home Town, direction: DESC}, filters: age != 30}
"""


def rows(text, view, reader):
    return [[unlinked(as_text(cell)) for cell in row.cells] for row in run_base(text, view, reader).rows]


def test_views(reader):
    assert run_base(PEOPLE, "", reader).headers == ("Name", "age", "Years", "loop")
    assert rows(PEOPLE, "", reader) == [
        ["Odo", "61", "old", ""],
        ["Ysolde", "30", "young", ""],
        ["émile", "", "young", ""],
        ["", "{ Average: 45.5 }", "", ""],
    ]
    assert rows(PEOPLE, "here", reader) == [["Ysolde"]]
    assert rows(PEOPLE, "Cards", reader) == [["", "émile", ""], ["map.png", "Odo", "reeve, brewer"]]
    assert rows(PEOPLE, "Towns", reader) == [["{ Home Town: Saltmarsh }"], ["émile"], ["{ Home Town: Brine }"], ["Odo"]]


def test_an_attachment_is_listed_only_if_a_note_links_to_it(vault_of, reader):
    vault = vault_of({"A.md": "![[map.png]]"}, ["map.png", "lair.png"])
    assert rows("filters: file.ext == 'png'", "", type(reader)(vault, "A.md")) == [["map.png"]]


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("true || true && false", "true"),
        ("this.size-1", "899"),
        ("this.nothing < 5 || this.nothing.contains('a') || !this.nothing.isEmpty()", "false"),
        ("this.ruler.asFile().properties.jobs[-1].title()", "Brewer"),
        ("this.ruler.linksTo(this) && this.file.hasLink('Saltmarsh') && this.file.inFolder('Places')", "true"),
        ("this.file.backlinks.length + this.file.embeds.length", "3"),
        ('(date("2024-12-01") + "1M" - "1d").format("dddd [the] Do, MMM YYYY")', "Tuesday the 31st, Dec 2024"),
        ('((today() + "2d") - today()) / 86400000', "2"),
        ('date("2024-02-10").relative()', "3 months ago"),
        ("this.founded.year.toFixed(1)", "1402.0"),
        ("[3, 1, 2, 2].unique().sort().map(value * index).filter(value > 0).reduce(acc + value, 0)", "8"),
        ("'a/b/c'.replace(/\\//, '-').split(/[-\\/]/).reverse().join('')", "cba"),
        ("/^A/i.matches('abc') && {'a': 1}.keys().containsAny('a', 'b')", "true"),
        ("link('Odo', 'him')", "him"),
    ],
)
def test_formulas(reader, formula, text):
    assert unlinked(as_text(Bases(reader, {}).value(parsed_formula(formula), {}))) == text


@pytest.mark.parametrize(
    ("text", "view", "words"),
    [
        ("views: [", "", "not valid YAML"),
        ("views: table", "", "must be a list of views"),
        ("filters: {xor: []}", "", "'filters' must be"),
        ("filters: /a/ + {}", "", "'regexp . object' cannot be worked out"),
        ("filters: \"'a'.repeat(9999).split('').containsAny('b'.repeat(9999).split(''))\"", "", "steps"),
        ("filters: age.frob()", "", "unknown function"),
        (PEOPLE, "Twons", "did you mean 'Towns'"),
    ],
    ids=lambda value: value[:20],
)
def test_faults(reader, text, view, words):
    with pytest.raises(Refusal, match=words):
        run_base(text, view, reader)
