"""Casting a sentence of runes."""

from collections.abc import Sequence
from fractions import Fraction

from generator.problems import Misuse, Refusal
from generator.systems import values
from generator.systems.actions import Chance, Move, Outcome, Person, changes_to
from generator.systems.contract import Context
from generator.systems.diy.runes import KIND, check_sentence, possible_readings, roll_lexicon, sentence_key, words_of
from generator.words import capital


def new_lexicon(context: Context) -> Move:
    return Move.of(Chance("", Fraction(1)), lambda stream: Outcome("", roll_lexicon(stream, context.tables)))


def cast(
    context: Context,
    lexicon: Person,
    sentence: str,
    choose: int | None = None,
    reading: str | None = None,
    replace: bool = False,
) -> Move:
    """Says what a sentence may do, or what it does if that is settled. A reading that is chosen holds from then on."""
    record, words = check_lexicon(lexicon).record, words_of(sentence)
    try:
        check_sentence(record, words)
    except Refusal as refusal:
        raise Misuse(*refusal.problems) from None
    key, readings, recorded = sentence_key(words), possible_readings(record, words), record.get("readings", {})
    held, chosen = recorded.get(key), _chosen(readings, choose, reading)
    if held and chosen and chosen != held and not replace:
        raise Misuse(f"'{key}' already has a reading, which holds: {held}", remedy="add --replace to overrule it")
    holds = bool(held) and chosen in (None, held)
    if chosen or held:
        told = f"{capital(key)} {'always means' if holds else 'would mean'}: {chosen or held}"
    else:
        told = "\n".join([f"{capital(key)} may mean:", *(f"{n:>3}. {text}" for n, text in enumerate(readings, 1))])
    data = {"sentence": key, "readings": readings, "reading": chosen or held or None, "recorded": holds}
    changes = {"readings": recorded | {key: chosen}} if chosen else {}
    return Move.certain(Outcome(told, data, changes_to((lexicon, changes))))


def check_lexicon(saved: Person) -> Person:
    if saved.record["kind"] != KIND:
        raise saved.refusal("this is not a lexicon", "make one with `gamerunner diy runes --save`", "kind")
    return saved


def _chosen(readings: Sequence[str], choose: int | None, reading: str | None) -> str | None:
    if choose is not None and not 1 <= choose <= len(readings):
        remedy = f"choose from 1 to {len(readings)}, or write one with --reading"
        raise Misuse(f"there is no reading {choose}", remedy=remedy)
    if reading is not None and (choose or not reading.strip()):
        raise Misuse("--reading is your own words for what happens", remedy="give some, and leave out --choose")
    return readings[choose - 1] if choose else reading and values.text(reading)
