import pytest

from generator.problems import Refusal
from generator.queries.dataview.running import run_expression
from generator.queries.values import text_of


def shown(text, reader):
    return text_of(run_expression(text, reader).rows[0].cells[0], inner=True)


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("this.size / 8 + 0.5", "113"),
        ("this.ruler.Home-Town.ruler.stats.hp", "7"),
        ('[[Odo]]["Home Town"] = this.file.link', "true"),
        ("[[Saltmarsh]].ruler.mood", "glad"),
        ("[[Nobody]].age", "-"),
        ("((x, y) => x + y)(1, 2)", "3"),
        ("(date(today) - date(2020-01-01)).days", "1596"),
        ("this.file.inlinks.file.name", "[Odo, Ysolde]"),
        ("[this.file.tags, this.file.etags, this.file.folder]", "[[#Place, #Place/Town], [#Place/Town], Places]"),
        ("[[2024-05-01]].file.day.weekday", "3"),
        ("true or true and false", "false"),
        ('"Size " + this.size + "!" * 2', "Size 900!!"),
        ('this.size = "900"', "true"),
        ("null < 0", "true"),
        ("{a: 1} + {b: [2]}", "{ a: 1, b: [2] }"),
        ("this.founded", "March 15, 1402"),
        ("date(2024-01-31) + dur(1 month, 2h)", "2:00 AM - February 29, 2024"),
        ("date(today) - date(2023-03-05)", "1 year, 2 months, 1 week, 3 days"),
        ("(date(eom) - date(sow)).days > 18", "true"),
        ("dur(90 min).hours", "1.5"),
        ('dateformat(date("1/2/1999", "d/M/yyyy"), "EEE d \'of\' MMMM yy")', "Mon 1 of February 99"),
        ("durationformat(dur(50 h), \"d'd' hh'h'\")", "2d 02h"),
        ('upper(["a", null, 5])', "[A, -, 5]"),
        ("default([1, null], 0) + ldefault(null, [3])", "[1, 0, 3]"),
        ('[contains(["brewer"], "brew"), econtains(["brewer"], "brew"), icontains("Ab", "aB")]', "[true, false, true]"),
        ('contains(this.file, "ctime") and !containsword("oaks", "oak")', "true"),
        ("map(filter([1, 2, 3], (n) => n > 1), (n) => n * this.size)", "[1800, 2700]"),
        ('[sum([1, 2]), product([2, 3]), average([1, 2]), reduce([8, 2], "/"), sum([])]', "[3, 6, 1.5, 4, -]"),
        ('sort(["b", "É", "a", "B", "_z"])', "[_z, a, b, B, É]"),
        ("maxby([[[Odo]], [[Ysolde]], [[émile]]], (it) => it.age).file.name", "Odo"),
        ("flat(unique([[1], [1], [[2, 3], 4] ]), 2)", "[1, 2, 3, 4]"),
        ('regexreplace("Odo Vane", "(?<first>\\w+) (\\p{L}+)", "$2, $<first> $$")', "Vane, Odo $"),
        ('[regexmatch("a|b", "ab"), regextest("a|b", "ab")]', "[false, true]"),
        ('split("a1b2c", "([0-9])", 4) + split("xy", "")', "[a, 1, b, 2, x, y]"),
        ('padleft("7", 3, "0") + truncate("abcdefgh", 5) + substring("abc", 2, 1)', "007ab...b"),
        ('display("**A** [[b|c]]") + number("lvl -3.5") + currencyformat(1234.5, "gbp")', "A c-3.5£1,234.50"),
        ("meta([[Odo#^id|him]])", "{ display: him, embed: false, path: People/Odo.md, subpath: id, type: block }"),
        ("[typeof(this.file), typeof(this.ruler), typeof(dur(1 d))]", "[object, link, duration]"),
    ],
)
def test_expressions(reader, expression, text):
    assert shown(expression, reader) == text


def test_no_python_is_in_reach(reader):
    assert shown('[this.__class__, this.file.link._fields, "a".__len__, this.founded.now]', reader) == "[-, -, -, -]"


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ('regextest("(a|aa)+$", "a" * 60 + "b")', "seconds for regular expressions"),
        ('regextest("((a{999}){999}){999}", "a")', "repeats in a regular expression"),
        ('regextest("(?R)", "a")', "not a regular expression"),
        ('regextest("(", "a")', "not a regular expression"),
        ('padleft("a", 999999999999)', "characters in a value"),
        ('replace("a" * 90000, "a", "a" * 90000)', "characters in a value"),
        ('regexreplace("a" * 9000, "", "b" * 90000)', "characters in a value"),
        ('reduce(split("a" * 200, ""), (all, one) => [all, all])', "steps"),
        ('reduce(split("a" * 900, ""), (all, one) => [all])', "lists inside one another"),
        ("date(9999-12-01) + dur(99999999 years)", "out of range"),
        ("floor([[Odo]])", "takes number, and was given link"),
        ("this.nothing + 1", "has no value"),
        ("lower()", "cannot take 0 values"),
    ],
    ids=lambda value: value[:24],
)
def test_what_runs_away_or_makes_no_sense_is_refused(reader, expression, words):
    with pytest.raises(Refusal, match=words):
        shown(expression, reader)
