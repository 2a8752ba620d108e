"""What a person's portrait may depend on: only what players could know of them."""

from typing import Any, NamedTuple

from generator.editions.page_parts.fields import public_part
from generator.editions.pages import Page
from generator.people.statistics import is_statistic

#: Where the games keep what a character does for a living, and whether they are an elf or a goblin.
_TRADES = ("occupations", "occupation", "archetype", "class", "concept", "trade")
_PEOPLES = ("ancestry", "race", "species", "kin")


class Likeness(NamedTuple):
    """`face` is a note's key of that name: a number that picks the features, and any words about them.

    Without a number there, the name picks the features.
    """

    name: str
    look: str = ""
    face: str = ""
    pronouns: str = ""
    trade: str = ""


def likeness_of(page: Page) -> Likeness:
    """The same for a person's page in every edition. Of an NPC or a villain, only what anyone can see is read."""
    record = page.record or {}

    def public(key: str) -> Any:
        return public_part(record.get(key) or page.fields.get(key, ""))

    def first_of(keys: tuple[str, ...]) -> str:
        """A long story typed under such a key is not a statistic, and players do not get it."""
        return next((_text(value) for key in keys if key in record and is_statistic(key, value := public(key))), "")

    seen = Likeness(page.title, _text(public("look")), _text(public("face")))
    if page.kind != "character" or not record:
        return seen
    look = ", ".join(filter(None, (seen.look, first_of(_PEOPLES))))
    return seen._replace(look=look, pronouns=_text(public("pronouns")), trade=first_of(_TRADES))


def _text(value: Any) -> str:
    """Of occupations with their scores, only the first, so that learning another changes nothing."""
    if isinstance(value, dict):
        return str(next(iter(value), ""))
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
