"""What a person's portrait may depend on: only what players could know of them."""

from typing import NamedTuple

from generator.editions.fields import public_part
from generator.editions.pages import Page

#: Where the games keep what a character does for a living.
_TRADES = ("occupations", "occupation", "archetype", "class", "concept", "trade")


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

    def public(key: str) -> str:
        value = public_part((page.record or {}).get(key) or page.fields.get(key, ""))
        first = next(iter(value), "") if isinstance(value, (list, dict)) else value
        return str(first)

    seen = Likeness(page.title, public("look"), public("face"))
    if page.kind != "character" or not page.record:
        return seen
    trade = next((public(key) for key in _TRADES if key in page.record), "")
    return seen._replace(pronouns=public("pronouns"), trade=trade)
