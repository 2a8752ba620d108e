"""The lines of a stat block from the Fantasy Statblocks plug-in, as Markdown."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.plug_ins.contents import words_of_key
from generator.text.stat_blocks import Fields, field_of
from generator.words import capital

#: Keys that tell the plug-in how to draw the block, and those that its head shows.
_NOT_LINES = {
    *("layout", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "render", "bestiary", "statblock"),
    *("monster", "creature", "extends", "note", "path", "mtime", "export", "cssclass", "cssclasses", "name", "image"),
}
_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_INITIALS = {*_ABILITIES, "WIL", "DEF", "ATK", "DMG", "SAN", "POW", "SIZ", "APP", "EDU", "THAC0"}
_FIFTH_EDITION_FACTS = {
    "saves": "Saving Throws",
    "skillsaves": "Skills",
    "damage_vulnerabilities": "Damage Vulnerabilities",
    "damage_resistances": "Damage Resistances",
    "damage_immunities": "Damage Immunities",
    "condition_immunities": "Condition Immunities",
    "gear": "Gear",
    "senses": "Senses",
    "languages": "Languages",
    "cr": "Challenge",
}
#: Each part's heading, and the keys of its opening words and of its entries.
_FIFTH_EDITION_PARTS = (
    ("", "", "traits"),
    ("Spellcasting", "spellsnotes", "spells"),
    ("Actions", "", "actions"),
    ("Bonus Actions", "", "bonus_actions"),
    ("Reactions", "", "reactions"),
    ("Legendary Actions", "legendary_description", "legendary_actions"),
    ("Mythic Actions", "mythic_description", "mythic_actions"),
    ("Lair Actions", "", "lair_actions"),
    ("Regional Effects", "", "regional_effects"),
)
_NUMBER = re.compile(r"[-+−]?[0-9]{1,4}")
#: A value of at most this many characters shares a line with its neighbours.
_SHORT = 24


class Line(NamedTuple):
    """`role` ends the name of its class: name, kind, picture, fact, scores, heading, entry or detail."""

    role: str
    markdown: str


def lines_of(fields: Fields) -> list[Line]:
    """The fifth edition's layout where the block has it, and otherwise every field in order."""
    layout, stats = _text(field_of(fields, "layout")).lower(), field_of(fields, "stats")
    head = [Line("picture", _picture(field_of(fields, "image"))), Line("name", _bold(_text(field_of(fields, "name"))))]
    if layout.startswith("basic 5e") or (not layout and isinstance(stats, list) and len(stats) == len(_ABILITIES)):
        secrets = {key: value for key, value in fields.items() if key.startswith(SECRET_OPENS)}
        lines = [*head, *_fifth_edition(fields), *_in_order(secrets)]
    else:
        lines = [*head, *_in_order(fields)]
    return [line for line in lines if line.markdown]


def _text(value: Any) -> str:
    if isinstance(value, dict):
        if "desc" in map(str.lower, value):
            return f"{_text(field_of(value, 'name'))} {_text(field_of(value, 'desc'))}".strip()
        return ", ".join(f"{_label(key)} {_text(item)}" for key, item in value.items() if item)
    return ", ".join(filter(None, map(_text, value))) if isinstance(value, list) else str(value).strip()


def _bold(text: str, marks: str = "**") -> str:
    return f"{marks}{' '.join(text.replace('*', '').split())}{marks}" if text else ""


@lru_cache(maxsize=1024)
def _label(key: str) -> str:
    if key.startswith(SECRET_OPENS):
        return f"{SECRET_OPENS}{_label(key[1:-1])}{SECRET_CLOSES}"
    words = words_of_key(key).lower().split()
    short = len(words) == 1 and len(words[0]) < 3
    return capital(" ".join(word.upper() if short or word.upper() in (*_INITIALS, "GM") else word for word in words))


def _picture(value: Any) -> str:
    name = _text(value)
    return name if not name or "![" in name else f"!{name}" if name.startswith("[") else f"![](<{name}>)"


def _fact(label: str, text: str) -> Line:
    if text.startswith(SECRET_OPENS) and text.find(SECRET_CLOSES) == len(text) - 1:
        label = f"{SECRET_OPENS}{label}{SECRET_CLOSES}"
    return Line("fact", f"{_bold(label)} {text}" if text else "")


def _scores(labels: list[str], values: list[str]) -> Line:
    rows = (labels, [":-:"] * len(labels), values)
    return Line("scores", "\n".join("|" + "|".join(" ".join(cell.split()) for cell in row) + "|" for row in rows))


def _signed(value: Any) -> str:
    return f"{int(value):+}" if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,3}", value) else _text(value)


def _abilities(stats: list[Any]) -> Line:
    scores = [_text(stat) for stat in stats]
    values = [f"{n} ({(int(n) - 10) // 2:+})" if re.fullmatch("[0-9]{1,3}", n) else n for n in scores]
    return _scores(list(_ABILITIES), values)


def _bonuses(value: Any) -> str:
    """Saves and skills, which are typed as `- dexterity: 5` or as a name and a `desc`."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(_bonuses, value)))
    if isinstance(value, dict) and "desc" not in value:
        return ", ".join(f"{_label(key)} {_signed(item)}" for key, item in value.items() if item)
    return _text(value)


def _fifth_edition(fields: Fields) -> Iterator[Line]:
    def text(key: str) -> str:
        return _text(field_of(fields, key))

    def with_detail(key: str, detail: str) -> str:
        return f"{text(key)} ({text(detail)})" if text(key) and text(detail) else text(key) or text(detail)

    kind = ", ".join(filter(None, (f"{text('size')} {with_detail('type', 'subtype')}".strip(), text("alignment"))))
    yield Line("kind", _bold(capital(kind), "*"))
    yield _fact("Armor Class", with_detail("ac", "ac_class"))
    yield _fact("Hit Points", with_detail("hp", "hit_dice"))
    yield _fact("Speed", text("speed"))
    stats = field_of(fields, "stats")
    yield _abilities(stats) if isinstance(stats, list) and len(stats) == 6 else _fact("Abilities", text("stats"))
    for key, label in _FIFTH_EDITION_FACTS.items():
        yield _fact(label, _bonuses(field_of(fields, key)))
    for heading, opening, key in _FIFTH_EDITION_PARTS:
        if entries := [*_entries(field_of(fields, opening)), *_entries(field_of(fields, key))]:
            yield Line("heading", _bold(heading))
            yield from entries


def _entries(value: Any, role: str = "entry") -> Iterator[Line]:
    """Traits and actions: each a `name` and a `desc`, and perhaps more entries under it."""
    if isinstance(value, list):
        for item in value:
            yield from _entries(item, role)
    elif isinstance(value, dict) and (field_of(value, "name") or field_of(value, "desc")):
        name = _text(field_of(value, "name"))
        stop = "." if name and name.rstrip(SECRET_CLOSES)[-1:] not in ".:!?" else ""
        name = f"{name[:-1]}{stop}{SECRET_CLOSES}" if name.endswith(SECRET_CLOSES) else name + stop
        yield Line(role, f"{_bold(name)} {_text(field_of(value, 'desc'))}".strip())
        yield from _entries({key: item for key, item in value.items() if key.lower() not in ("name", "desc")}, "detail")
    elif isinstance(value, dict):
        for key, item in value.items():
            if _holds_entries(item):
                yield from _entries(item, "detail")
            else:
                yield _fact(_label(key), _text(item))._replace(role=role)
    elif value:
        yield Line(role, value)


def _holds_entries(value: Any) -> bool:
    items = value if isinstance(value, list) else []
    return any(len(_text(item)) > 2 * _SHORT or (isinstance(item, dict) and "desc" in item) for item in items)


def _shape(value: Any) -> str:
    if isinstance(value, str):
        return "number" if _NUMBER.fullmatch(value) else "short" if len(value) <= _SHORT else "long"
    return "entries" if _holds_entries(value) else "long"


def _in_order(fields: Fields) -> Iterator[Line]:
    """Short values run on in one line, and three or more numbers in a row are a table."""
    shown = [
        (key, value)
        for key, value in fields.items()
        # A `levelOrdinal` only repeats the `level`.
        if value and key.lower() not in _NOT_LINES and not (key.endswith("Ordinal") and key[:-7] in fields)
    ]
    line: list[str] = []
    for shape, run in groupby(shown, key=lambda pair: _shape(pair[1])):
        pairs = [(_label(key), value) for key, value in run]
        if shape == "short" or (shape == "number" and not 3 <= len(pairs) <= 8):
            line += [_fact(label, value).markdown for label, value in pairs]
            continue
        yield Line("fact", " · ".join(line))
        line = []
        if shape == "number":
            yield _scores(*map(list, zip(*pairs, strict=True)))
        for label, value in pairs if shape != "number" else ():
            yield from _long_field(label, value)
    yield Line("fact", " · ".join(line))


def _long_field(label: str, value: Any) -> Iterator[Line]:
    if _holds_entries(value):
        yield Line("heading", _bold(label))
        yield from _entries(value)
    elif isinstance(value, dict) and len(value) <= 8 and all(_shape(item) == "number" for item in value.values()):
        yield _scores([*map(_label, value)], [*value.values()])
    else:
        yield _fact(label, _text(value))
