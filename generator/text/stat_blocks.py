"""A `statblock` fence, from the Fantasy Statblocks plug-in, as plain data."""

import re
from contextlib import suppress
from functools import lru_cache
from textwrap import dedent
from typing import Any, NamedTuple

import yaml

from generator.problems import Refusal
from generator.text.fences import fences
from generator.text.front_matter import read_front_matter

#: Text, lists and maps, as in front matter.
Fields = dict[str, Any]

# The plug-in lets a link stand in a value without quotes, so YAML must not see the signs in one.
_LINK = re.compile(r"!?\[\[[^\[\]\n\"]+\]\]|!?\[[^\[\]\n\"]*\]\([^()\n]*\)")
_RULE = re.compile(r"(?m)^(?:---+|\.\.\.)\s*$")
_SIGNS = "![]:#,"
_HIDDEN = {ord(sign): 0xF0000 + ord(sign) for sign in _SIGNS}
# YAML can spell control characters, which no note may hold.
_RESTORED = {hidden: sign for sign, hidden in _HIDDEN.items()} | dict.fromkeys([*range(9), *range(11, 32)])


class StatBlock(NamedTuple):
    """A fence's place in its text, and its fields with their keys in lower case."""

    start: int
    end: int
    fields: Fields


def stat_blocks_in(text: str) -> list[StatBlock]:
    """Those that can be read."""
    found = []
    for fence in fences(text, "statblock"):
        with suppress(Refusal):
            fields = read_stat_block(fence.code)
            found.append(StatBlock(fence.start, fence.end, {key.lower(): value for key, value in fields.items()}))
    return found


@lru_cache(maxsize=32)
def read_stat_block(code: str) -> Fields:
    """The fields in order, with their keys as typed. Callers share them. Refuses code that is not YAML."""
    source = undented(_RULE.sub("", code) if "---" in code or "..." in code else code)
    if "]]" in source or "](" in source:
        source = _LINK.sub(lambda link: link[0].translate(_HIDDEN), source)
    lines = ["---", *source.split("\n"), "---"]
    try:
        front = read_front_matter("\n".join(lines))
    except Refusal as refusal:
        problem = refusal.problems[0]
        fault = f"this stat block cannot be read, at '{lines[problem.line - 1].translate(_RESTORED).strip()[:40]}'"
        raise Refusal(fault, remedy=problem.remedy, code="stat-block") from None
    if not front.fields and source.strip():
        raise Refusal("this stat block has no fields", remedy="write each as key: value", code="stat-block")
    fields = {}
    for key, value in front.fields.items():
        typed = lines[front.lines[key] - 1].lstrip(" \"'")[: len(key)]
        fields[typed if typed.lower() == key else key] = value
    restored: Fields = _restored(fields)
    return restored


def undented(code: str) -> str:
    return dedent(code) if code[:1].isspace() else code


def _restored(value: Any) -> Any:
    if isinstance(value, dict):
        return {_restored(key): _restored(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_restored, value)]
    return value if value.isprintable() else value.translate(_RESTORED)


class _Writer(yaml.CSafeDumper):
    """Writes every value as the text that it is, on one line: `15`, not `'15'`."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, '"' if "\n" in text else None)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Writer.add_representer(str, _Writer.represent_text)


def write_stat_block(fields: Fields) -> str:
    """Code that `read_stat_block` reads back as the same fields."""
    return yaml.dump(fields, Dumper=_Writer, sort_keys=False, allow_unicode=True, width=1 << 30) if fields else ""


def field_of(fields: Fields, *keys: str) -> Any:
    """The value of the first of some keys that has one, in whatever case it was typed."""
    for wanted in keys:
        for key, value in fields.items():
            if value and key.lower() == wanted:
                return value
    return ""
