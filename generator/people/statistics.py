"""Which typed fields are the ordinary statistics of a game, such as scores, gear and spells."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from generator.systems.any import names
from generator.systems.any.names import key_of
from generator.systems.any.shapes import figure_of, simplified, text_of

if TYPE_CHECKING:
    from generator.text.stat_blocks import StatBlock

#: Past this length, a class or a background has become a story, and may give something away.
_FEW_WORDS = 60


def is_statistic(name: str, value: Any) -> bool:
    """Whether a field of a character or an item is one that its player would have on a sheet.

    That is a number or dice under any name, or anything under a name such as `class`, `skills` or `spells`.
    Whether the name, or one inside the value, sounds secret is for the caller to judge.
    """
    key = key_of(name)
    if key in names.BOOKKEEPING or key in names.PERSONAL - names.COLLECTIONS:
        return False
    if key in names.COLLECTIONS or key in names.PLAYER:
        return True
    if key in names.SHORT_TEXTS or key in names.ABILITIES or key in names.TRACKS:
        return len(text_of(value)) <= _FEW_WORDS or _only_numbers(value)
    return _only_numbers(value)


def _only_numbers(value: Any) -> bool:
    """Words in brackets after a number could say anything, so under a name that we do not know they do not pass."""
    value = simplified(value)
    if isinstance(value, list | dict):
        return bool(value) and all(map(_only_numbers, value.values() if isinstance(value, dict) else value))
    figure = figure_of(value)
    return figure is not None and (not figure.note or figure_of(figure.note) is not None)


def has_numbers(fields: Mapping[str, Any]) -> bool:
    """Whether someone has scores or hit points."""
    main = names.ABILITIES | names.ABILITY_GROUPS | names.HEALTH
    return any(key_of(key) in main and any(map(str.isdigit, str(value))) for key, value in fields.items())


def with_numbers_in_text(fields: dict[str, Any], text: str) -> dict[str, Any]:
    """A person's fields, and behind them those typed in their text, and then those of their stat block."""
    block = stat_block_of(fields, text)
    behind = dict(block.fields) if block else {}
    if "::" in text:
        from generator.people.inline_numbers import values_in

        behind |= values_in(text)
    return behind | {key: value for key, value in fields.items() if value != ""} if behind else fields


def stat_block_of(fields: Mapping[str, Any], text: str) -> "StatBlock | None":
    """The `statblock` fence in a person's text that holds their numbers, without its name and picture.

    If their `fields` have numbers already, the fence is taken to be someone else's, such as a familiar's.
    """
    if "statblock" not in text or has_numbers(fields):
        return None
    from generator.text.stat_blocks import stat_blocks_in

    blocks = stat_blocks_in(text)
    if not blocks or blocks[0].fields.keys() & {"monster", "creature", "extends"}:
        return None
    own = {key: value for key, value in blocks[0].fields.items() if key not in ("name", "image", "portrait")}
    return blocks[0]._replace(fields=_with_modifiers(own) if "5e" in str(own.get("layout", "5e")) else own)


def _with_modifiers(fields: dict[str, Any]) -> dict[str, Any]:
    """The plug-in's usual layout shows each score's modifier, and a sign before each save and skill."""
    changed: dict[str, Any] = {}
    if isinstance(scores := fields.get("stats"), list) and all(str(score).isdecimal() for score in scores):
        changed["stats"] = [f"{score} ({(int(score[:6]) - 10) // 2:+})" for score in scores]
    for key in ("saves", "skillsaves", "skills"):
        if isinstance(bonuses := simplified(fields.get(key)), dict):
            changed[key] = {name: f"+{bonus}" if str(bonus).isdecimal() else bonus for name, bonus in bonuses.items()}
    return fields | changed
