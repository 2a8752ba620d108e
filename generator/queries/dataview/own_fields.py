"""Which fields of its own note a query displays. This goes by the query's words alone, never by any value."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.problems import Refusal
from generator.queries.dataview.running import parsed_expression, parsed_query
from generator.queries.syntax import Call, Constant, Lambda, Member, Name, Node, Operation, walk

#: Functions whose result shows all of their first argument.
_SHOWING = {"link", "elink", "embed", "join", "default", "ldefault", "string", "display", "upper", "lower"}
_SHOWING |= {"sort", "reverse", "unique", "nonnull", "flat", "list", "[]"}
_THIS_FILE = Member(Name("this"), Constant("file"))


class Uses(NamedTuple):
    """Names of fields, in lower case."""

    #: Those whose whole value is displayed, whatever the other fields hold.
    whole: set[str]
    #: Those that are tested, or of which a part is displayed.
    partly: set[str]


def is_query(code: str) -> bool:
    """Whether code after `=` is meant for Dataview, and is not a rule or a spreadsheet's formula."""
    if re.search(r"^ ?this\b|\bthis[.\[]|\[\[", code):
        return True
    try:
        parts = list(walk(parsed_expression(code)))
    except Refusal:
        return False
    known = {"this", *(name for part in parts if isinstance(part, Lambda) for name in part.parameters)}
    return all(part.name in known for part in parts if isinstance(part, Name))


def _field(node: Node, bare: bool = False) -> str:
    """The field of this note that a node is, if any. With `bare`, the row is this note too."""
    match node:
        case Member(Name("this"), Constant(str(name))) if name != "file":
            return name.lower()
        case Member(Member(owner, Constant("frontmatter")), Constant(str(name))) if owner == _THIS_FILE:
            return name.lower()
        case Member(owner, Constant("aliases")) if owner == _THIS_FILE:
            return "aliases"
        case Name(name) if bare:
            return name.lower()
    return ""


def _displayed(node: Node, bare: bool) -> Iterator[str]:
    match node:
        case Operation("+", operands) if any(_is_text(operand) for operand in operands):
            for operand in operands:
                yield from _displayed(operand, bare)
        case Call(name, (first, *_)) if name in _SHOWING:
            yield from _displayed(first, bare)
        case Call("choice", (test, then, _)) if _field(test, bare):
            yield from {_field(test, bare)}.intersection(_displayed(then, bare))
        case _ if name := _field(node, bare):
            yield name


def _is_text(node: Node) -> bool:
    if isinstance(node, Operation) and node.operator == "+":
        return any(map(_is_text, node.operands))
    return isinstance(node, Constant) and isinstance(node.value, str)


def uses_of_expression(text: str) -> Uses:
    node = parsed_expression(text)
    return Uses(set(_displayed(node, False)), set(filter(None, map(_field, walk(node)))))


def uses_of_query(text: str) -> Uses:
    """A table of one row, which ends `WHERE file = this.file`, displays the fields in its columns."""
    query = parsed_query(text)
    tests = [command.columns[0].node for command in query.commands]
    if query.kind == "TASK" or len(tests) != 1 or query.commands[0].word != "WHERE" or not _is_this_note(tests[0]):
        return Uses(set(), set())
    return Uses({name for column in query.columns for name in _displayed(column.node, True)}, set())


def _is_this_note(test: Node) -> bool:
    keys = map(Constant, ("name", "path", "link"))
    sides = [(Name("file"), _THIS_FILE), *((Member(Name("file"), key), Member(_THIS_FILE, key)) for key in keys)]
    if not isinstance(test, Operation) or test.operator != "=":
        return False
    return test.operands in sides or test.operands[::-1] in sides
