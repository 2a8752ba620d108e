"""Casting a spell: a misfire or black magic, as the world's tables have it."""

from fractions import Fraction

from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.systems.actions import Chance, Move, Outcome, Person, changes_to
from generator.systems.contract import Context
from generator.systems.ferpg.actions.wording import throws
from generator.systems.ferpg.rules import Rules
from generator.systems.ferpg.sheets import to_pass
from generator.systems.ferpg.sorcery import BLACK_MAGIC, CORRUPTION, FOR_VILLAINS, MISFIRES, casting_score
from generator.text.plain import plain
from generator.words import capital


def spell(context: Context, who: Person | None = None, score: int | None = None, player: bool = False) -> Move:
    """Casts a spell. Without a note, `player` says that the caster is a player's character."""
    if not (who and who.record.get("black_magic")):
        if MISFIRES in context.tables:
            return _misfire(context, who)
        if BLACK_MAGIC not in context.tables:
            raise Refusal("this world has no magic", remedy=f"add a table called '{MISFIRES}' or '{BLACK_MAGIC}'")
    caster = who or Person.stand_in({"name": "The sorcerer", "kind": "character" if player else "villain"})
    if caster.record["kind"] == "character" and not context.rulings["players_black_magic"]:
        raise caster.refusal(FOR_VILLAINS.fault, FOR_VILLAINS.remedy)
    return _black_magic(context, caster, score or (casting_score(who.record) if who else 0))


def _sentence(text: str) -> str:
    return capital(plain(text)) + ("" if text.rstrip("\"”'’").endswith((".", "!", "?")) else ".")


def _misfire(context: Context, caster: Person | None) -> Move:
    whose = f"{caster.name}'s spell" if caster else "The spell"

    def roll(stream: Stream) -> Outcome:
        effect = _sentence(context.tables.roll(MISFIRES, stream))
        return Outcome(f"{whose} misfires. {effect}", {"success": False, "effect": effect})

    return Move.of(Chance.of(f"{whose} does what was meant", Fraction(0)), roll)


def _black_magic(context: Context, caster: Person, score: int) -> Move:
    """With no score there is no test, and the spell simply works. It corrupts a player's character either way."""
    tables, rules = context.tables, Rules.of(context.rulings)
    known, marks = caster.record.get("black_magic"), caster.record.get("corruption", [])
    needs = f"{caster.name} needs {to_pass(rules, score)}" if score else f"{caster.name} works black magic"

    def roll(stream: Stream) -> Outcome:
        effect = _sentence(stream.pick(known) if known else tables.roll(BLACK_MAGIC, stream))
        rolls = [rules.throw(stream)] if score else []
        success = all(rules.passes(score, throw) for throw in rolls)
        told = f"{needs} and {throws(rules, *rolls)}: the spell {'works' if success else 'fails'}" if score else needs
        told += f". {effect}" if success else "."
        data = {"success": success, "rolls": rolls, "effect": effect if success else None}
        if caster.record["kind"] != "character" or CORRUPTION not in tables:
            return Outcome(told, data)
        mark = tables.roll(CORRUPTION, stream, avoid=marks)
        changes = changes_to((caster, {"corruption": list(dict.fromkeys([*marks, mark]))}))
        return Outcome(f"{told} Corruption: {_sentence(mark)}", data | {"corruption": mark}, changes)

    return Move.of(Chance.of(needs, rules.chance(score) if score else Fraction(1)), roll)
