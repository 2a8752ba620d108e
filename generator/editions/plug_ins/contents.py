"""The secrets inside stat blocks and diagrams: comments, and fields whose names sound secret."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from generator.editions.audience import Audience
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS, cut, cut_line, mark
from generator.editions.labels import is_secret_field, may_hold_a_label, sounds_secret
from generator.editions.plug_ins.diagrams import drawn_source, has_asides, public_diagram
from generator.editions.plug_ins.scripts import hole_at
from generator.editions.plug_ins.tidying import tidy
from generator.problems import Refusal
from generator.text.fences import Fence, fences, rewritten
from generator.text.stat_blocks import Fields, field_of, read_stat_block, undented, write_stat_block

_PLAIN = re.compile(r"[\w ,.+/()'’–-]*")
_HUMP = re.compile(r"[A-Z](?<=[a-z].)(?=[a-z])")
_COMMENT_LINES = re.compile(r"(?m)^[ \t]*(?:%%(?>(?:[^%]|%(?!%))*)%%|<!--(?>(?:[^-]|-(?!->))*)-->)[ \t]*$")


def for_players(text: str) -> str:
    """The text with each stat block and diagram written afresh, so that nothing shows where a secret was."""

    def public(fence: Fence) -> str:
        code = ""
        if fence.name == "mermaid":
            code = public_diagram(fence.code)
        else:
            with suppress(Refusal):  # The GM's edition reports it.
                code = _public_code(fence.code)
        return fence.holding(code) if code else hole_at(text, fence.start)

    return tidy(rewritten(text, public, "statblock", "mermaid"))


def with_public_blocks_rewritten(text: str) -> str:
    """The GM's text, with each stat block that holds no secret written as players have it."""

    def same(fence: Fence) -> str:
        with suppress(Refusal):
            whole, public = unmarked_stat_block(fence.code), _public_stat_block(fence.code)
            if whole == public or _words(whole) == _words(public):
                return fence.holding(_public_code(fence.code))
        return text[fence.start : fence.end]

    return rewritten(text, same, "statblock")


def secrets_in_blocks(text: str) -> list[tuple[int, str]]:
    """Where a text has a stat block or diagram that players do not get whole, and what they lack of it."""
    found = []
    for fence in fences(text, "statblock", "mermaid"):
        if fence.name == "mermaid":
            if has_asides(fence.code):
                found.append((fence.start, "the comments and clicks of a diagram"))
            if public_diagram(fence.code) != drawn_source(fence.code):
                found.append((fence.start, "the parts of a diagram whose labels sound secret"))
        elif _may_hold_a_secret(fence.code):
            with suppress(Refusal):
                whole, public = unmarked_stat_block(fence.code), _public_stat_block(fence.code)
                changed = (key for key, value in whole.items() if value != public.get(key))
                keys = [key for key in changed if _words(whole[key]) != _words(public.get(key, ""))]
                found += [(fence.start, f"some or all of '{key}' in a stat block") for key in keys]
    return found


def _may_hold_a_secret(code: str) -> bool:
    """A quick look, for telling the GM. What players get never depends on it."""
    return may_hold_a_label(words_of_key(code)) or _without_comments(code) != undented(code).strip()


@lru_cache(maxsize=32)
def _without_comments(code: str) -> str:
    return cut_line(undented(code)).strip()


def _words(value: Any) -> list[str]:
    if isinstance(value, str):
        return value.split()
    return [word for item in (value.values() if isinstance(value, dict) else value) for word in _words(item)]


@lru_cache(maxsize=32)
def _public_stat_block(code: str) -> Fields:
    fields: Fields = public_value(read_stat_block(_without_comments(code)))
    return fields


@lru_cache(maxsize=32)
def _public_code(code: str) -> str:
    return write_stat_block(_public_stat_block(code))


def public_value(value: Any) -> Any:
    """What players may see of some fields, a list or a text. What a secret leaves empty goes too."""
    if isinstance(value, dict):
        if field_of(value, "desc", "description", "text") and _is_secret_name(field_of(value, "name", "title")):
            return {}
        pairs = ((key, public_value(item)) for key, item in value.items() if not is_secret_field(key))
        return {key: item for key, item in pairs if item}
    if isinstance(value, list):
        return [kept for item in value if (kept := _public_entry(item))]
    return value.strip() if _PLAIN.fullmatch(value) else cut(value, Audience())[0].strip()


def _public_entry(entry: Any) -> Any:
    return [] if is_secret_entry(entry) else public_value(entry)


def is_secret_entry(entry: Any) -> bool:
    """Whether an entry in a list has a name that sounds secret. It is a map with a name, or a pair `[name, text]`."""
    if isinstance(entry, dict):
        return len(entry) > 1 and _is_secret_name(field_of(entry, "name", "title"))
    return isinstance(entry, list) and len(entry) == 2 and _is_secret_name(entry[0])


def _is_secret_name(name: Any) -> bool:
    return isinstance(name, str) and sounds_secret(name)


def words_of_key(key: str) -> str:
    """`gmNotes` and `gm_notes` as `gm notes`."""
    return _HUMP.sub(lambda capital: f" {capital[0]}", key).replace("_", " ").strip("+- ")


def unmarked_stat_block(code: str) -> Fields:
    """All of a stat block's fields, with the comments inside their values."""
    try:
        return read_stat_block(undented(_COMMENT_LINES.sub("", code) if "%%" in code or "<!" in code else code).strip())
    except Refusal:  # A comment stands where YAML allows nothing.
        return read_stat_block(_without_comments(code))


def marked_stat_block(code: str) -> Fields:
    """All of a stat block's fields, with the GM's marks around whatever players do not get."""
    whole = unmarked_stat_block(code)
    marked: Fields = _marked(whole, _public_stat_block(code)) if _may_hold_a_secret(code) else whole
    return marked


def _marked(value: Any, public: Any) -> Any:
    if value == public or not value:
        return value
    if not public or type(public) is not type(value):
        return _all_secret(value)
    if isinstance(value, dict):
        return {
            key if key in public or not is_secret_field(key) else _all_secret(key): _marked(item, public.get(key))
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_marked(item, kept if (kept := _public_entry(item)) in public else None) for item in value]
    return mark(value)[0]


def _all_secret(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _all_secret(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_all_secret, value)]
    return value and f"{SECRET_OPENS}{value.strip()}{SECRET_CLOSES}"
