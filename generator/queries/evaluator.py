"""Working out the value of an expression, within the limits."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from typing import Any

from generator.problems import Refusal, unknown
from generator.queries import limits
from generator.queries.functions import COMMON, Function, call
from generator.queries.operators import operate
from generator.queries.syntax import Call, Constant, Lambda, Member, Name, Node, Operation, walk
from generator.queries.values import check_length, truthy, wrong

Names = Mapping[str, Any]


class Evaluator:
    """Counts the steps of one query or formula. A dialect adds functions, and says what names and members mean."""

    functions: Mapping[str, Function] = COMMON

    def __init__(self) -> None:
        self.steps = 0

    @classmethod
    def check_calls(cls, node: Node) -> None:
        """Refuses a call of a function that does not exist."""
        for part in walk(node):
            if isinstance(part, Call) and part.name not in cls.functions:
                known = (name for name in cls.functions if name[-1].isalpha())
                raise Refusal(unknown("function", part.name, known)._replace(code="query-syntax"))

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.STEPS:
            raise limits.PastLimit(limits.STEPS, "steps", code=limits.SLOW)

    def weighed(self, value: Any, depth: int = 0) -> Any:
        """Counts a value's size as steps, so that none can grow without end. Gives the value back."""
        if isinstance(value, str):
            check_length(len(value))
            self.spend(len(value) // 50)
        elif isinstance(value, (list, dict)):
            if depth > limits.DEPTH:
                raise limits.PastLimit(limits.DEPTH, "lists inside one another")
            self.spend(len(value))
            for item in value.values() if isinstance(value, dict) else value:
                self.weighed(item, depth + 1)
        return value

    def value(self, node: Node, names: Names) -> Any:
        if isinstance(node, Constant):
            self.steps += 1
            return node.value
        self.spend(1)
        if isinstance(node, Name):
            return self.weighed(self.named(node.name, names))
        if isinstance(node, Member):
            return self.weighed(self.member(self.value(node.owner, names), self.value(node.key, names)))
        if isinstance(node, Lambda):
            return self._function_of(node, names)
        if isinstance(node, Operation):
            if node.operator in ("and", "or"):
                truths = (truthy(self.value(operand, names)) for operand in node.operands)
                return all(truths) if node.operator == "and" else any(truths)
            return self.apply(node, [self.value(operand, names) for operand in node.operands])
        if node.name == "if" and len(node.arguments) in (2, 3):
            test, yes, no = (*node.arguments, Constant(None))[:3]
            return self.value(yes if truthy(self.value(test, names)) else no, names)
        return self.apply(node, [self.value(argument, names) for argument in node.arguments])

    def apply(self, node: Operation | Call, values: list[Any]) -> Any:
        """Applies an operator or a function to values that are already worked out."""
        try:
            if isinstance(node, Call):
                return self.weighed(call(node.name, self.functions[node.name], values, self))
            if len(values) == 1:
                return not truthy(values[0]) if node.operator == "!" else self.operate(node.operator, 0, values[0])
            result = values[0]
            for value in values[1:]:
                result = self.operate(node.operator, result, value)
            return self.weighed(result)
        except (OverflowError, ValueError) as error:
            raise wrong("a number or a date is out of range") from error

    def _function_of(self, node: Lambda, names: Names) -> Callable[..., Any]:
        def run(*values: Any) -> Any:
            given = dict(zip(node.parameters, values, strict=False))
            return self.value(node.body, ChainMap(given, names))  # type: ignore[arg-type]

        return run

    def named(self, name: str, names: Names) -> Any:
        return names.get(name)

    def member(self, owner: Any, key: Any) -> Any:
        if isinstance(owner, Mapping) and isinstance(key, str):
            return owner.get(key)
        if isinstance(owner, (list, str)) and type(key) is int and 0 <= key < len(owner):
            return owner[key]
        return None

    def operate(self, sign: str, left: Any, right: Any) -> Any:
        return operate(sign, left, right)
