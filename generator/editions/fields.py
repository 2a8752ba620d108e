"""Which of a note's fields players get."""

from typing import Any, NamedTuple

from generator.campaign.settings import Settings
from generator.editions.cut import cut_line
from generator.systems.contract import PEOPLE
from generator.text.notes import Note

#: The front matter that players see, for any note and by kind. The keys are the kinds that Gamerunner knows.
PUBLIC_FIELDS = {
    "": ("date",),
    "event": ("date", "image"),
    "character": ("look", "manner", "face", "portrait", "image"),
    "npc": ("look", "manner", "face", "portrait"),
    "villain": ("look", "manner", "face", "portrait"),
    "place": ("date", "type", "image"),
    "item": ("type", "image"),
    "map": ("image",),
    "prop": ("form", "from", "to", "at", "date", "headline", "reward", "image", "hand", "face"),
    "recap": ("date", "session"),
    "clue": (),
    "table": (),
}
_NEVER_PUBLIC = ("seed", "rolled", "rerolls", "aliases", "alias", "audience", "reveal", "secret")


class Queried(NamedTuple):
    """What a page's queries need beyond its fields."""

    #: The fields that the page's own text displays.
    shown: tuple[str, ...] = ()
    #: Public fields that a page shows as its title and tags, as they were typed.
    headline: dict[str, Any] | None = None
    #: Fields that the page's own text tests, or shows a part of. Nothing else may read them.
    own: dict[str, Any] | None = None


def public_fields(kind: str, settings: Settings) -> list[str]:
    """The front matter that players see. Of people, a campaign cannot add to it, since the rest is their numbers."""
    listed = () if kind in PEOPLE else map(str.lower, settings.public_fields)
    return [*PUBLIC_FIELDS.get(kind, PUBLIC_FIELDS[""]), *(key for key in listed if key not in _NEVER_PUBLIC)]


def players_fields(note: Note, kind: str, settings: Settings) -> dict[str, Any]:
    return {key: value for key in public_fields(kind, settings) if (value := without_comments(note.fields.get(key)))}


def without_comments(value: Any) -> Any:
    if isinstance(value, str):
        return cut_line(value)
    if isinstance(value, list):
        return [kept for item in value if (kept := without_comments(item)) != "" or item == ""]
    if isinstance(value, dict):
        pairs = ((without_comments(key), item, without_comments(item)) for key, item in value.items())
        return {key: kept for key, item, kept in pairs if kept != "" or item == "" or key == "name"}
    return value
