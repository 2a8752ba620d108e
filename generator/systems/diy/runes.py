"""A campaign's lexicon: glyphs and poor translations for players, true meanings and readings for the GM."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.problems import Refusal, unknown
from generator.systems import values
from generator.systems.contract import Field, Record
from generator.systems.diy.glyphs import glyph_path, new_glyph, read_glyph
from generator.systems.sheet import Block, Facts, Glyph, Glyphs
from generator.words import capital, fold

KIND = "runes"
#: In the order of a sentence.
PARTS = ("verb", "element", "target")
MOST_RUNES = 300
MOST_MEANINGS = 20

_read_part = values.one_of("part of a sentence", *PARTS)


def _read_translation(value: Any) -> str:
    word = fold(values.text(value))
    if not word or "," in word:
        raise Refusal(f"'{value}' will not do as a translation", remedy="use a word or two, with no comma")
    return word


def _read_rune(value: Any) -> dict[str, str]:
    """Nothing else is allowed here, since players see all of it."""
    rune = value if isinstance(value, dict) else {"part": value}
    if "part" not in rune or rune.keys() - {"part", "glyph"}:
        raise Refusal("should be like {part: verb, glyph: c12f}", remedy="true meanings go under `meanings`")
    return {"part": _read_part(rune["part"])} | ({"glyph": read_glyph(rune["glyph"])} if rune.get("glyph") else {})


def _read_runes(value: Any) -> dict[str, dict[str, str]]:
    if len(value) > MOST_RUNES and isinstance(value, dict | list):
        raise Refusal(f"this is past the limit of {MOST_RUNES} runes", remedy="keep fewer")
    return values.mapping_of(_read_rune, _read_translation)(value)


def _read_meanings(value: Any) -> list[str]:
    meanings = values.texts(value if isinstance(value, list) else values.text(value).split(";"))
    if not 1 <= len(meanings := list(filter(None, meanings))) <= MOST_MEANINGS:
        raise Refusal(f"a rune has from 1 to {MOST_MEANINGS} meanings", remedy="separate them with semicolons")
    return meanings


def words_of(sentence: Any) -> list[str]:
    """Commas are needed only where a translation has several words."""
    text = fold(values.text(sentence))
    return values.texts(text) if "," in text else text.split()


def sentence_key(words: Sequence[str]) -> str:
    return ", ".join(words)


FIELDS = (
    Field("runes", _read_runes, kinds=(KIND,)),
    Field("meanings", values.mapping_of(_read_meanings, _read_translation), kinds=(KIND,), secret=True),
    Field(
        "readings", values.mapping_of(values.text, lambda key: sentence_key(words_of(key))), kinds=(KIND,), secret=True
    ),
)


def roll_lexicon(stream: Stream, tables: Tables) -> Record:
    """A target has one true meaning. Verbs and elements keep all of theirs, which leaves the GM a choice."""
    table = tables.find("Runes")
    if table.problem:
        raise Refusal(table.problem)
    runes: dict[str, dict[str, str]] = {}
    meanings = {}
    for row, entry in zip(table.rows, table.entries("Translation", "Part", "Meanings"), strict=True):
        try:
            word, part = _read_translation(entry["translation"]), _read_part(entry["part"])
            if word in runes or len(runes) == MOST_RUNES:
                raise Refusal(f"'{word}' is one rune too many", remedy=f"give each once, and {MOST_RUNES} at most")
            senses = stream.fork("meanings", word).shuffled(_read_meanings(entry["meanings"]))
        except Refusal as refusal:
            raise refusal.at(table.path, row.line) from None
        glyph = new_glyph(stream.fork("glyph", word), [rune["glyph"] for rune in runes.values()])
        runes[word] = {"part": part, "glyph": glyph}
        meanings[word] = senses[:1] if part == "target" else senses
    return {"kind": KIND, "system": "diy", "name": "Lexicon", "runes": runes, "meanings": meanings}


def complete_lexicon(record: Record) -> Record:
    runes = dict(record.get("runes", {}))
    if not runes:
        raise Refusal(
            "a lexicon has none", remedy="write them like {give: verb, fire: element, other: target}", field="runes"
        )
    drawn: dict[str, str] = {}
    for word, rune in runes.items():
        if "glyph" in rune and drawn.setdefault(rune["glyph"], word) != word:
            raise Refusal(
                f"'{drawn[rune['glyph']]}' and '{word}' have the same glyph",
                remedy="change a letter of one",
                field="runes",
            )
    for word, rune in runes.items():
        if "glyph" not in rune:
            runes[word] = rune | {"glyph": new_glyph(Stream(word, "glyph"), drawn)}
            drawn[runes[word]["glyph"]] = word
    for word in record.get("meanings", ()):
        if word not in runes:
            raise Refusal(unknown("rune", word, runes).in_field("meanings"))
    for sentence in record.get("readings", ()):
        try:
            check_sentence(record, words_of(sentence))
        except Refusal as refusal:
            raise refusal.in_field("readings") from None
    return record | {"runes": runes}


def check_sentence(lexicon: Record, words: Sequence[str]) -> None:
    runes = lexicon["runes"]
    for word in words:
        if word not in runes:
            raise Refusal(unknown("rune", word, runes))
    parts = tuple(runes[word]["part"] for word in words)
    if parts != PARTS:
        raise Refusal(f"'{sentence_key(words)}' is {', '.join(parts)}", remedy="a sentence is verb, element, target")


def possible_readings(lexicon: Record, words: Sequence[str]) -> list[str]:
    """Every way to take the three runes together. One with no true meaning means what it says."""
    senses = (lexicon.get("meanings", {}).get(word, [word]) for word in words)
    return list(dict.fromkeys(_reading(*sense) for sense in product(*senses)))


def _reading(verb: str, element: str, target: str) -> str:
    for slot, sense in (("element", element), ("target", target)):
        verb, found = re.subn(rf"(?i)\[{slot}\]", sense.replace("\\", r"\\"), verb)
        verb += "" if found else f", {sense}"
    return capital(verb)


def lexicon_blocks(record: Record) -> tuple[Block, ...]:
    meanings = record.get("meanings", {})
    blocks: list[Block] = []
    for part in PARTS:
        glyphs = tuple(
            Glyph(glyph_path(rune["glyph"]), word, "; ".join(meanings.get(word, ())))
            for word, rune in record["runes"].items()
            if rune["part"] == part
        )
        if glyphs:
            blocks.append(Glyphs(f"{capital(part)}s", glyphs))
    if record.get("readings"):
        blocks.append(Facts("Readings that hold", tuple(record["readings"].items())))
    return tuple(blocks)
