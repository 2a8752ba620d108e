"""Whom a name on the command line means."""

from generator.campaign.folder import Campaign
from generator.editions.audience import EVERYONE, GM, Audience, name_key
from generator.editions.survey import character_names, characters_mentioned, survey
from generator.problems import Misuse, unknown
from generator.words import fold


def audience_named(campaign: Campaign, name: str, session: int | None = None) -> Audience:
    """`players`, `gm`, or a character: one with a note, or one whom some secret is for.

    With a `session`, they know what they will know once it is closed.
    """
    players = (
        Audience.during(campaign.settings.session) if session is None else Audience(closed=session, current=session)
    )
    if fold(name) in (EVERYONE, "gm"):
        return GM if fold(name) == "gm" else players
    known, key = character_names(campaign), name_key(name)
    if full := known.get(key):
        return players._replace(names=frozenset(way for way in known if known[way] == full))
    if sharing := sorted({full for full in known.values() if key in name_key(full).split()}):
        raise Misuse(f"'{name}' could be {' or '.join(sharing)}", remedy="give the whole name")
    mentioned = characters_mentioned(survey(campaign, []).readings)
    if key not in map(name_key, mentioned):
        raise Misuse(unknown("character", name, sorted({*known.values(), *mentioned})))
    return players._replace(names=frozenset([key]))


def character_name(campaign: Campaign, name: str) -> str:
    """A character's whole name, from any way of writing it."""
    known = character_names(campaign)
    if known and name_key(name) not in known:
        audience_named(campaign, name)
    return known.get(name_key(name), name)
