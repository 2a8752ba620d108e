"""FERpg for a story: its tests in the game's terms, and people whose numbers agree with it."""

import re
from collections.abc import Sequence

from generator.systems.contract import Attempt, Check, Context, Demands, Draft, Need, Record
from generator.systems.ferpg.character import best_of, main_job, read_score
from generator.systems.ferpg.gear import best_modifier, priced
from generator.systems.ferpg.occupations import good_at, occupations_in
from generator.systems.ferpg.rules import Rules
from generator.systems.ferpg.sheets import to_pass
from generator.systems.weapons import armed_with
from generator.words import fold, listed, title_case

_ANY_TRADE = "Main occupation"
_TRIES = {"easy": "(two tries)", "hard": "(pass twice)"}


def check(attempt: Attempt, party: Sequence[Record], context: Context) -> Check:
    """The game has no difficulties, so an easy test allows a second try and a hard one needs two passes."""
    trades = list(map(title_case, attempt.trades)) or _trades_for(attempt.approach, party, context)
    return _check(trades, attempt.difficulty, party, context)


def check_called(text: str, party: Sequence[Record], context: Context) -> Check | None:
    if not (found := re.match(r"(?i)(.+?) test\b", text)):
        return None
    trades = [] if fold(found[1]) == fold(_ANY_TRADE) else re.split(r",? or |, ", found[1])
    return _check(trades, next((name for name, words in _TRIES.items() if words in fold(text)), "fair"), party, context)


def _check(trades: list[str], difficulty: str, party: Sequence[Record], context: Context) -> Check:
    rules, needs = Rules.of(context.rulings), []
    text = f"{listed(trades, 'or') or _ANY_TRADE} test {_TRIES.get(difficulty, '')}".strip()
    for member in party:
        _, score = best_of(member, trades or [main_job(member)])
        needs.append(Need(member["name"], to_pass(rules, score), float(rules.chance_at(difficulty, score))))
    form = {"trades": trades, "difficulty": difficulty}
    return Check(text, "4d2-4" if rules.coins else "1d12", tuple(needs), "test", form)


def _trades_for(approach: str, party: Sequence[Record], context: Context) -> list[str]:
    """The two occupations that suit an approach best, with the party's own first."""
    entries = [entry for entry in occupations_in(context.tables).values() if approach in good_at(entry)]
    held = {fold(name) for member in party for name in member["occupations"]}
    entries.sort(key=lambda entry: (fold(entry["occupation"]) not in held, good_at(entry).index(approach)))
    return [entry["occupation"] for entry in entries[:2]]


def fit(draft: Draft, demands: Demands) -> Record:
    """A demanded occupation that they lack takes the place of a sideline, and a demanded weapon of any other."""
    record, tables = draft.record, draft.context.tables
    changes: Record = {}
    if demands.scores:
        spelt = {fold(name): name for name in record["occupations"]}
        wanted = {spelt.get(fold(name), title_case(name)): read_score(n) for name, n in demands.scores.items()}
        others = [name for name in record["occupations"] if name not in wanted]
        dropped = others[max(0, len(record["occupations"]) - len(wanted)) :]
        changes["occupations"] = {name: n for name, n in record["occupations"].items() if name not in dropped} | wanted
        changes |= {key: None for key in ("defends_with", "heals_with") if record.get(key) in dropped}
    if demands.weapon:
        listed_as_weapons = {fold(item.name) for item in priced(record["gear"], tables) if item.modifier is not None}
        gear = armed_with(demands.weapon, (item for item in record["gear"] if fold(item) not in listed_as_weapons))
        changes |= {"gear": gear, "weapon_modifier": best_modifier(gear, tables) or None}
    return changes
