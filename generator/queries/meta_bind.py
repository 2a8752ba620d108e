"""The views of the Meta Bind plug-in: `VIEW[{field}]`, and its types `math`, `text`, `link` and `image`."""

import math
import re
from functools import lru_cache
from typing import Any, NamedTuple

from generator.problems import Refusal
from generator.queries.bases.functions import as_text
from generator.queries.evaluator import Names
from generator.queries.functions import COMMON, Function
from generator.queries.records.facts import Facts, link_to
from generator.queries.records.scope import Scope
from generator.queries.records.vault import Reader
from generator.queries.results import Result, single
from generator.queries.syntax import Dialect, Name, Node, Parser, parse, walk
from generator.queries.values import Link, check_length, leaves, tidy_number, wrong

_VIEW = re.compile(r"VIEW\[((?>(?:\\.|\{[^{}]*\}|[^\\\]{])*))\](?:\[\s*(\w*)([^\]]*)\])?")
_TARGET = r"\{([^{}]*)\}"


class Target(NamedTuple):
    """`note` is empty for the note that the view is in. `keys` is a field, and then the steps into it."""

    note: str
    keys: tuple[str | int, ...]


class View(NamedTuple):
    """`parts` are texts and the insides of braces, in turn."""

    kind: str
    parts: list[str]
    hidden: bool

    @property
    def targets(self) -> list[Target]:
        return list(map(_target, self.parts[1::2]))

    @property
    def shows_whole(self) -> bool:
        """Whether it displays its fields, and not only something that it works out from them."""
        return not self.hidden and (self.kind != "math" or not "".join(self.parts[::2]).strip())


def _target(inside: str) -> Target:
    """Reads `Note#field.key[0]`. What Meta Bind keeps only in memory has no keys."""
    storage, _, rest = inside.strip().rpartition("^")
    note, _, steps = rest.rpartition("#")
    found = re.findall(r"""\[([0-9]{1,9})\]|\[["']([^"']*)["']\]|([^.\[\]]+)""", steps)
    keys = tuple(int(number) if number else quoted or name for number, quoted, name in found)
    return Target(note, keys if storage in ("", "frontmatter") else ())


@lru_cache(maxsize=1024)
def read_view(text: str) -> View:
    found = _VIEW.fullmatch(text.strip())
    if not found or (found[2] or "math") not in ("math", "text", "link", "image"):
        remedy = "write it as VIEW[{field}], with [text], [link] or [image] after it if you like"
        raise Refusal("it is not a view", remedy=remedy, code="query-syntax")
    parts = re.split(_TARGET, found[1])
    parts[::2] = [re.sub(r"\\(.)", r"\1", part) for part in parts[::2]]
    return View(found[2] or "math", parts, bool(re.search(r"\bhidden\b(?!\(false)", found[3] or "")))


def _braces(parser: Parser) -> Node | None:
    return Name(found[0]) if (found := parser.take(_TARGET)) else None


class _Maths(Scope):
    functions = COMMON | {
        "sqrt": Function("number", lambda number: tidy_number(math.sqrt(number))),
        "pow": Function("number number", lambda number, power: tidy_number(math.pow(number, power))),
        "sum": Function(
            "any*", lambda *items: tidy_number(sum(n for n in leaves(list(items)) if type(n) in (int, float)))
        ),
        "number": Function("number|string", lambda value: tidy_number(float(value))),
        "string": Function("any", as_text),
    }

    def __init__(self, reader: Reader, own: Facts | None) -> None:
        super().__init__(reader)
        self._own = own

    def bound(self, target: Target) -> Any:
        if not target.keys:
            return None
        reader = self.reader
        facts = reader.note(reader.find(target.note) or "") if target.note else self._own or reader.note(reader.path)
        value = facts and facts.properties.get(str(target.keys[0]).lower())
        for key in target.keys[1:]:
            value = self.member(value, key)
        return self.weighed(value)

    def named(self, name: str, names: Names) -> Any:
        return self.bound(_target(name[1:-1]))


def _linked(value: Any, reader: Reader, embed: bool) -> Any:
    if isinstance(value, Link):
        return value._replace(embed=embed)
    text = as_text(value)
    if text.startswith(("http://", "https://")):
        return f"![](<{text}>)" if embed else text
    if text.removeprefix("!").startswith("["):
        return "!" * embed + text.removeprefix("!")
    return link_to(text, reader.find, embed) if text else None


def run_view(text: str, reader: Reader, own: Facts | None = None) -> Result:
    """`own` stands in for the note that the view is in."""
    view, maths = read_view(text), _Maths(reader, own)
    values = list(map(maths.bound, view.targets))
    if view.hidden or (values and all(value in (None, []) for value in values)):
        return single(None)
    if view.kind in ("link", "image"):
        return single([_linked(value, reader, view.kind == "image") for value in leaves(values)])
    if view.kind == "math":
        source = "".join(f"{{{part}}}" if place % 2 else part for place, part in enumerate(view.parts))
        node = parse(source, Dialect(own_term=_braces))
        maths.check_calls(node)
        if stray := next((part.name for part in walk(node) if isinstance(part, Name) and part.name[0] != "{"), ""):
            raise wrong(f"'{stray}' has no value", "put a field's name in braces")
        return single(maths.value(node, {}))
    shown = view.parts[0]
    for value, after in zip(values, view.parts[2::2], strict=True):
        # In `![[{art}]]`, the field may itself hold a link.
        shown += (value.path if isinstance(value, Link) and shown.endswith("[[") else as_text(value)) + after
        check_length(len(shown))
    return single(shown)
