"""Whom a name on the command line means."""

from generator.campaign.folder import Campaign
from generator.editions.audience import GM, Audience
from generator.editions.survey import character_names, survey
from generator.problems import Misuse, unknown
from generator.words import fold


def audience_named(campaign: Campaign, name: str, session: int | None = None) -> Audience:
    """`players`, `gm`, or a character: one with a note, or one whom some secret is for."""
    session = campaign.settings.session if session is None else session
    if fold(name) in ("players", "gm"):
        return GM if fold(name) == "gm" else Audience(session=session)
    known = character_names(campaign)
    if full := known.get(fold(name)):
        return Audience(session=session, names=frozenset(way for way in known if known[way] == full))
    readings = survey(campaign, []).readings
    conditions = [passage.condition for reading in readings for passage in reading.passages]
    conditions += [reading.access.condition for reading in readings if reading.access and reading.access.condition]
    mentioned = {who for condition in conditions for who in condition.names}
    sharing = sorted({full for full in known.values() if fold(name) in fold(full).split()})
    if sharing:
        raise Misuse(f"'{name}' could be {' or '.join(sharing)}", remedy="give the whole name")
    if fold(name) not in map(fold, mentioned):
        raise Misuse(unknown("character", name, sorted({*known.values(), *mentioned})))
    return Audience(session=session, names=frozenset([fold(name)]))


def character_name(campaign: Campaign, name: str) -> str:
    """A character's whole name, from any way of writing it."""
    known = character_names(campaign)
    if known and fold(name) not in known:
        audience_named(campaign, name)
    return known.get(fold(name), name)
