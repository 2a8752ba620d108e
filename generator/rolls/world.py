"""What a campaign has for a scheme to cast: its places, its people and its villains."""

from collections.abc import Iterable, Iterator

from generator.adventures.cast import Person, Place, World
from generator.adventures.scheme import POWERS
from generator.campaign.folder import Campaign
from generator.campaign.saved import record_of, stored_of
from generator.editions.audience import Audience
from generator.editions.cut import cut
from generator.problems import Refusal
from generator.text.blocks import item_text, outline
from generator.text.notes import Note, stem_of
from generator.words import fold


def name_of(note: Note) -> str:
    return " ".join((note.text("name") or note.text("title") or note.stem).split())


def place_of(note: Note) -> Place:
    """Its secrets are left out, since the look is read aloud."""
    text = cut(note.body, Audience())[0]
    blocks = outline(text).root.children
    paragraphs = (" ".join(text[block.start : block.end].split()) for block in blocks if block.kind == "Paragraph")
    look = next((paragraph for paragraph in paragraphs if not paragraph.startswith("!")), "")
    items = next((block.children for block in blocks if block.kind == "List"), [])
    return Place(
        name_of(note), note.stem, fold(note.text("type")), look, tuple(item_text(text, item) for item in items)
    )


def person_of(note: Note, campaign: Campaign) -> Person:
    """Someone described in words alone has no `system`, and so no numbers."""
    record = record_of(note, campaign.settings) or {}
    own = stored_of(note, campaign.settings) or {key: value for key, value in note.fields.items() if key != "system"}
    pronouns = note.text("pronouns").lower().partition("/")[0].strip()
    return Person(name_of(note), note.stem, pronouns, own, frozenset(filter(record.get, POWERS.values())))


def cast_of(adventure: Note) -> dict[str, str]:
    """The note that plays each slot of a rolled adventure."""
    cast = adventure.fields.get("cast")
    return {slot: name for slot, name in cast.items() if isinstance(name, str)} if isinstance(cast, dict) else {}


def note_names(campaign: Campaign) -> set[str]:
    return {fold(stem_of(path)) for path in campaign.listing.notes}


def _unattached(campaign: Campaign, kind: str) -> Iterator[Person]:
    for note in campaign.notes(kind, strict=False):
        if not note.fields.get("adventure") and fold(note.text("rank")) in ("", "boss") and not note.text("fate"):
            try:
                record = record_of(note, campaign.settings)
                if not record or not campaign.settings.games.named(record["system"]).is_out(record):
                    yield person_of(note, campaign)
            except Refusal:
                continue  # `check` reports it.


def world_of(campaign: Campaign, taken: Iterable[str] = ()) -> World:
    """Without its places, which are read once it is known which types are wanted. `taken` are more notes' names."""
    busy = {fold(cast_of(note).get("villain", "")) for note in campaign.notes("adventure", strict=False)}
    return World(
        campaign.game,
        campaign.context(),
        campaign.settings.calendar,
        (),
        list(_unattached(campaign, "npc")),
        [villain for villain in _unattached(campaign, "villain") if fold(villain.note) not in busy],
        note_names(campaign) | set(map(fold, taken)),
    )
