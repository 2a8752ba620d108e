"""Random tables and dice in Foundry's terms."""

from html import escape
from itertools import accumulate
from typing import Any

from generator.cache import digest
from generator.chance.cells import Cell, Choice, Draw, parse_cell
from generator.chance.dice import Dice, Term
from generator.chance.tables import Table
from generator.problems import Refusal
from generator.text.plain import plain, without_markup


def roll_table(table: Table) -> dict[str, Any]:
    """Its formula is one die with a face for each way of getting a row, so the odds are the same."""
    rows = [row for row in table.rows if row.weight]
    ends = list(accumulate(row.weight for row in rows))
    results = [
        {
            "_id": digest(table.path, table.name, str(end))[:16],
            "type": "text",
            "description": "; ".join(
                escape(label) + _description(cell) for label, cell in zip(table.labels, row.cells, strict=False) if cell
            ),
            "weight": row.weight,
            "range": [end - row.weight + 1, end],
        }
        for row, end in zip(rows, ends, strict=True)
    ]
    return {"name": table.name, "formula": f"1d{ends[-1]}", "replacement": True, "results": results}


def formula(dice: Dice) -> str:
    terms = [
        ("-" if term.factor < 0 else "+") + _throw(term) + f"*{abs(term.factor)}" * (abs(term.factor) != 1)
        for term in dice.terms
    ]
    return "".join([*terms, f"{dice.bonus:+}" if dice.bonus or not terms else ""]).removeprefix("+")


def _throw(term: Term) -> str:
    faces, kept = term.faces, abs(term.keep)
    keep = "" if kept == term.number else f"{'kh' if term.keep > 0 else 'kl'}{kept}"
    if isinstance(faces, range):
        shift = (faces[0] - 1) * kept
        return f"({term.number}d{term.sides}{keep}{shift:+})" if shift else f"{term.number}d{term.sides}{keep}"
    digits = str(faces[-1])  # A d66 is one die for each digit.
    by_digit = "+".join(f"1d{sides}*{10**place}" for place, sides in enumerate(reversed(digits)))
    return "{" + ",".join([by_digit] * term.number) + "}" + keep if term.number > 1 else f"({by_digit})"


def _description(text: str) -> str:
    try:
        return _cell(parse_cell(text))
    except Refusal:
        return escape(plain(text))


def _cell(cell: Cell) -> str:
    """Dice become Foundry's inline rolls. It has no nested tables in text, so those are named for the GM to roll."""
    parts = []
    for part in cell:
        if isinstance(part, Dice):
            parts.append(f"[[{formula(part)}]]")
        elif isinstance(part, Choice):
            parts.append(f"({' / '.join(map(_cell, part.options))})")
        elif isinstance(part, Draw):
            times = f"[[{formula(part.times)}]] × " if part.times else f"{part.number} × " * (part.number > 1)
            parts.append(f"({times}{escape(part.name)})")
        else:
            parts.append(escape(without_markup(part)))
    return "".join(parts)
