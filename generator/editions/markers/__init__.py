"""The ways in which a note's text can mark a secret. Each module finds one of them, as spans of the text."""

from generator.editions.audience import Condition


def callout_condition(kind: str, terms: str, title: str) -> tuple[str | Condition, str] | None:
    return (terms or "GM only", "") if kind == "secret" else None
