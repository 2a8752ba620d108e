"""The moves that adventures are composed from: ours, and the campaign's own."""

from generator.adventures.notes.outline import Outline
from generator.adventures.party import PARTY_KEYS
from generator.adventures.scheme import Part, read_parts
from generator.campaign.folder import CONTENT, Campaign
from generator.text.notes import Note


def party_words(campaign: Campaign) -> Part:
    note = Campaign(CONTENT / "moves").note("parts/Party.md")
    return next(read_parts(Outline(note.body), {"party": PARTY_KEYS}, []))[0]


def move_notes(campaign: Campaign) -> list[Note]:
    return [*Campaign(CONTENT / "moves").notes(), *campaign.notes("move")]
