"""Which of a note's fields players get. This is the one place where that is decided.

A field is public if it is one of ours, is listed in `public_fields`, is displayed by the note's own visible text,
or is an ordinary statistic of a character or an item. One whose name sounds secret never is.
"""

import re
from collections.abc import Collection
from typing import TYPE_CHECKING, Any, NamedTuple

from generator.campaign.settings import Settings
from generator.editions.audience import Audience
from generator.editions.cut import cut, cut_line
from generator.editions.labels import is_secret_field
from generator.editions.plug_ins.contents import is_secret_entry
from generator.editions.queries import may_have_queries, scan_of
from generator.people.fields import fields_of
from generator.people.statistics import is_statistic
from generator.text.inline_fields import plain_name
from generator.text.notes import Note
from generator.words import fold

if TYPE_CHECKING:
    from generator.editions.pages import Page
    from generator.editions.queries.finding import Scan

#: The front matter that players see, for any note and by kind. The keys are the kinds that Gamerunner knows.
PUBLIC_FIELDS = {
    "": ("date",),
    "event": ("date", "image"),
    "character": ("look", "manner", "face", "portrait", "image"),
    "npc": ("look", "manner", "face", "portrait"),
    "villain": ("look", "manner", "face", "portrait"),
    "place": ("date", "type", "image"),
    "item": ("date", "type", "image"),
    "map": ("date", "image"),
    "prop": ("form", "from", "to", "at", "date", "headline", "reward", "image", "hand", "face"),
    "recap": ("date", "session"),
    "clue": ("date",),
    "table": (),
}
#: These say how a note was rolled or who sees it.
_NEVER_PUBLIC = {"seed", "rolled", "rerolls", "secret", "password"}
_NEVER_PUBLIC |= {"audience", "audience_before", "reveal", "revealed_to", "unrevealed"}
#: An alias may be a true name, so only the note itself can make it public, by displaying it.
_NOT_BY_SETTINGS = ("aliases", "alias")
#: Text that could hold a callout, a heading or a lead-in.
_MAY_HAVE_BLOCKS = re.compile(r"\n|\A(?:[*_>#!:(]|\[(?!\[)|[^:]{1,40}: )")


class Queried(NamedTuple):
    """What a page's queries need beyond its fields."""

    #: The fields that the page's own text displays.
    shown: tuple[str, ...] = ()
    #: Public fields that a page shows as its title and tags, as they were typed.
    headline: dict[str, Any] | None = None
    #: Fields that the page's own text tests, or shows a part of. Nothing else may read them.
    own: dict[str, Any] | None = None
    #: Where the page's queries are, if it has any.
    scan: "Scan | None" = None


def public_fields(kind: str, settings: Settings) -> list[str]:
    """The fields that are public on every note of a kind."""
    listed = (key for key in map(str.lower, settings.public_fields) if may_be_listed(key, kind))
    return [*PUBLIC_FIELDS.get(kind, PUBLIC_FIELDS[""]), *listed]


def may_be_listed(key: str, kind: str = "") -> bool:
    """Whether `public_fields` can make a field public."""
    return key not in _NOT_BY_SETTINGS and _may_be_public(key, kind)


def players_fields(note: Note, kind: str, settings: Settings, text: str = "") -> dict[str, Any]:
    """`kind` and `text` are the note's as players have them."""
    keys = public_fields(kind, settings)
    others = _keys_named(note, _own_fields(text)[0]) + _statistics(note, kind, settings)
    return _public_values(note, keys + [key for key in others if _may_be_public(key, kind)])


def with_queried(page: "Page", note: Note, gm: bool) -> "Page":
    """Adds `queried` to a page that is otherwise complete."""
    whole, partly = (_keys_named(note, names) for names in _own_fields(page.text))
    if gm:
        return page._replace(queried=Queried(tuple(whole), scan=scan_of(page.text)))
    unlisted = [key for key in whole + partly if key not in page.fields and _may_be_public(key, page.kind)]
    headline: dict[str, Any] = {key: page.title for key in ("name", "title") if cut_line(note.text(key)) == page.title}
    typed = (tag for tags in note.texts("tags", "tag") for tag in re.split(r"\s+(?=#)", tags))
    if tags := [tag for tag in typed if fold(tag.lstrip("#")) in page.tags]:
        headline["tags"] = tags
    shown = tuple(key for key in whole if key in page.fields)
    return page._replace(queried=Queried(shown, headline, _public_values(note, unlisted), scan_of(page.text)))


def _may_be_public(key: str, kind: str) -> bool:
    """Where we know the kind, players have it from the page, on which a villain is any other person."""
    return key not in _NEVER_PUBLIC and not (key == "kind" and kind) and not is_secret_field(key)


def _own_fields(text: str) -> tuple[Collection[str], Collection[str]]:
    """The fields that a text displays whole, and those that it only tests or shows a part of."""
    if not may_have_queries(text):
        return (), ()
    from generator.editions.queries.own_fields import own_fields

    return own_fields(text)


def _keys_named(note: Note, names: Collection[str]) -> list[str]:
    return [key for key in note.fields if key in names or plain_name(key) in names] if names else []


def _statistics(note: Note, kind: str, settings: Settings) -> list[str]:
    if kind not in ("character", "item"):
        return []
    system = note.text("system").lower() or settings.system
    ruled = fields_of(settings.games.named(system), kind).values() if system in settings.games.names else ()
    barred = {field.name for field in ruled if field.secret}
    # A secret inside a value must not decide whether the rest of it is shown.
    return [key for key, value in note.fields.items() if key not in barred and is_statistic(key, public_part(value))]


def _public_values(note: Note, keys: list[str]) -> dict[str, Any]:
    return {key: value for key in keys if (value := public_part(note.fields.get(key)))}


def public_part(value: Any) -> Any:
    """A value without the secrets typed into it, and without any key or entry in it that sounds secret."""
    if isinstance(value, str):
        return cut(value, Audience()).text.strip() if _MAY_HAVE_BLOCKS.search(value) else cut_line(value)
    if isinstance(value, list):
        items = (item for item in value if not is_secret_entry(item))
        return [kept for item in items if (kept := public_part(item)) not in ("", [], {}) or kept == item]
    if isinstance(value, dict):
        kept = {cut_line(key): (item, public_part(item)) for key, item in value.items() if not is_secret_field(key)}
        return {key: new for key, (old, new) in kept.items() if new not in ("", [], {}) or new == old or key == "name"}
    return value
