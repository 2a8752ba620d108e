"""What each operator does to each pair of types."""

import math
import operator
from collections.abc import Callable
from typing import Any

from generator.queries.times import between, later
from generator.queries.values import check_length, equal, order, text_of, tidy_number, truthy, type_of, wrong

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def repeated(text: str, times: float) -> str:
    check_length(len(text) * times)
    return text * max(int(times), 0) if text else ""


_ARITHMETIC: dict[tuple[str, str, str], Callable[[Any, Any], Any]] = {
    ("number", "+", "number"): lambda a, b: tidy_number(a + b),
    ("number", "-", "number"): lambda a, b: tidy_number(a - b),
    ("number", "*", "number"): lambda a, b: tidy_number(a * b),
    ("number", "/", "number"): lambda a, b: tidy_number(a / b) if b else None,
    ("number", "%", "number"): lambda a, b: tidy_number(math.fmod(a, b)) if b else None,
    ("string", "*", "number"): repeated,
    ("number", "*", "string"): lambda a, b: repeated(b, a),
    ("date", "-", "date"): lambda a, b: between(b, a),
    ("date", "+", "duration"): later,
    ("duration", "+", "date"): lambda a, b: later(b, a),
    ("date", "-", "duration"): lambda a, b: later(a, b.times(-1)),
    ("duration", "+", "duration"): lambda a, b: a.plus(b),
    ("duration", "-", "duration"): lambda a, b: a.plus(b.times(-1)),
    ("duration", "*", "number"): lambda a, b: a.times(b),
    ("number", "*", "duration"): lambda a, b: b.times(a),
    ("duration", "/", "number"): lambda a, b: a.times(1 / b) if b else None,
    ("array", "+", "array"): operator.add,
    ("object", "+", "object"): lambda a, b: {**a, **b},
}


def operate(sign: str, left: Any, right: Any) -> Any:
    """Applies an operator to two values. Arithmetic on a missing value, or division by zero, gives None."""
    if sign in ("=", "!="):
        return equal(left, right) == (sign == "=")
    if sign in _ORDERINGS:
        return _ORDERINGS[sign](order(left), order(right))
    if sign in ("and", "or"):
        return (truthy(left) and truthy(right)) if sign == "and" else (truthy(left) or truthy(right))
    left_type, right_type = type_of(left), type_of(right)
    if calculate := _ARITHMETIC.get((left_type, sign, right_type)):
        return calculate(left, right)
    if sign == "+" and "string" in (left_type, right_type):
        return text_of(left) + text_of(right)
    if left is None or right is None:
        return None
    raise wrong(f"'{left_type} {sign} {right_type}' cannot be worked out")
