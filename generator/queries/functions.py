"""How a function is declared and called, and the functions that every dialect has."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from generator.queries.values import order, tidy_number, truthy, type_of, wrong


class Function(NamedTuple):
    """`takes` names the type of each argument, as in `"string number number?"`.

    `?` marks one that may be left out, `*` any number of them, and `|` a choice. `any` is every type, and `one`
    is every type but a list. Given a list where it takes none, a function is applied to each item.
    Given None where it takes none, it gives None. A number will do for a string.
    """

    takes: str
    run: Callable[..., Any]
    #: Whether `run` is given the evaluator first, to look up notes or the time.
    scoped: bool = False


def call(name: str, function: Function, arguments: list[Any], scope: Any) -> Any:
    wanted = function.takes.split()
    least = sum(kind[-1] not in "?*" for kind in wanted)
    if function.takes.endswith("*"):
        wanted += wanted[-1:] * (len(arguments) - len(wanted))
    if not least <= len(arguments) <= len(wanted):
        raise wrong(f"{name}() cannot take {len(arguments)} values", f"give it ({', '.join(function.takes.split())})")
    lists = []
    for place, (argument, kind) in enumerate(zip(arguments, wanted, strict=False)):
        given = type_of(argument)
        if given in kind or kind.startswith("any") or (kind.startswith("one") and given != "array"):
            continue
        if given == "array":
            lists.append(place)
        elif given == "number" and "string" in kind:
            arguments = [*arguments[:place], str(argument), *arguments[place + 1 :]]
        elif argument is None:
            return call(name, function, arguments[:place], scope) if kind.endswith("?") else None
        else:
            raise wrong(f"{name}() takes {kind.rstrip('?*').replace('|', ' or ')}, and was given {given}")
    if lists:
        count = min(len(arguments[place]) for place in lists)
        rows = ([item[at] if place in lists else item for place, item in enumerate(arguments)] for at in range(count))
        return [scope.weighed(call(name, function, scope.weighed(row), scope)) for row in rows]
    return function.run(scope, *arguments) if function.scoped else function.run(*arguments)


def rounded(number: float, digits: float = 0) -> float:
    """Rounds a half upwards, as JavaScript and most rulebooks do."""
    scale = 10 ** min(max(int(digits), 0), 15)
    return tidy_number(math.floor(number * scale + 0.5) / scale)


def _extreme(pick: Callable[..., Any]) -> Function:
    def run(*values: Any) -> Any:
        among = values[0] if len(values) == 1 and isinstance(values[0], list) else values
        return pick((value for value in among if value is not None), key=order, default=None)

    return Function("any*", run)


def _object(*items: Any) -> dict[str, Any]:
    if len(items) % 2 or not all(isinstance(key, str) for key in items[::2]):
        raise wrong("object() takes a name and a value, in turn")
    return dict(zip(items[::2], items[1::2], strict=True))


#: `[]` and `{}` are what a list and an object in brackets call.
COMMON = {
    "[]": Function("any*", lambda *items: list(items)),
    "{}": Function("any*", _object),
    "abs": Function("number", abs),
    "ceil": Function("number", lambda number: tidy_number(math.ceil(number))),
    "floor": Function("number", lambda number: tidy_number(math.floor(number))),
    "trunc": Function("number", lambda number: tidy_number(math.trunc(number))),
    "round": Function("number number?", rounded),
    "min": _extreme(min),
    "max": _extreme(max),
    "choice": Function("one any any", lambda test, yes, no: yes if truthy(test) else no),
    "if": Function("any any any?", lambda test, yes, no=None: yes if truthy(test) else no),
}
