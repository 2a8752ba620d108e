"""Adventures in a campaign: rolling one, and saving it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from generator.adventures.adventure import Adventure
from generator.adventures.lineup import SHAPES
from generator.adventures.notes.assembly import belonging_notes, main_note, pictures, pitch_note
from generator.adventures.notes.reading import read_adventure
from generator.adventures.party import Party
from generator.adventures.plot import Order, Plotted, plot
from generator.adventures.wording import link
from generator.campaign.folder import Campaign
from generator.campaign.saved import note_text
from generator.people.records import read_record
from generator.people.rolling import roll_party
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.rolls.moves import party_words
from generator.rolls.sources import Source, choose_source
from generator.rolls.world import Stock, name_of
from generator.systems.contract import THREATS, Complete, Record
from generator.text.edits import write_all
from generator.text.links import unlinked
from generator.text.notes import Note
from generator.text.plain import plain

LEAST_HOURS, MOST_HOURS = 1, 12


class RolledAdventure(NamedTuple):
    """`files` maps paths in the campaign to text, with the adventure's own note first.

    `places` holds the notes of its places likewise, for a folder that lacks them. `adventure` is what its note tells.
    """

    title: str
    data: dict[str, Any]
    villain: Record
    files: dict[str, str]
    places: dict[str, str]
    adventure: Adventure
    warnings: Sequence[Problem] = ()

    @property
    def path(self) -> str:
        return next(iter(self.files))


def roll_adventure(
    campaign: Campaign,
    seed: str,
    shape: str = "investigation",
    hours: float = 3,
    party: Sequence[Complete] | None = None,
    scheme: str = "",
    players: int = 4,
    taken: Iterable[str] = (),
    around: Sequence[str] = (),
    threat: str = "",
) -> RolledAdventure:
    """With no party, fights are tuned to as many stand-ins as `players`. No new note gets a name in `taken`.

    `around` names the notes to compose it from, and `threat` makes its finale that dangerous.
    """
    if shape not in SHAPES:
        raise Misuse(unknown("shape", shape, SHAPES))
    if threat and threat not in THREATS:
        raise Misuse(unknown("threat", threat, THREATS))
    if not LEAST_HOURS <= hours <= MOST_HOURS:
        raise Misuse(f"an adventure takes {LEAST_HOURS} to {MOST_HOURS} hours", remedy="for more, use --shape campaign")
    if scheme and around:
        raise Misuse("an adventure comes from a scheme or from your notes", remedy="leave out --scheme or --around")
    hours = int(hours) if hours == int(hours) else hours
    source = choose_source(Stock(campaign, taken), seed, shape, hours, scheme, around)
    order = Order(seed, shape, hours, _party(campaign, party, players, seed), party_words(campaign), threat)
    try:
        plotted = plot(source.scheme, source.world, order, source.given)
    except Refusal as refusal:
        raise (refusal.at(source.note.path) if source.note else refusal) from None
    return _filed(plotted, order, source, campaign.root.name if campaign.bundled else "")


def _party(campaign: Campaign, members: Sequence[Complete] | None, players: int, seed: str) -> Party:
    members = campaign.living_party if members is None else members
    if not members:
        context = campaign.context()
        rolled = roll_party(campaign.game, context, players, f"{seed}/stand-ins")
        return Party([read_record(member, context.ruleset) for member in rolled])
    stems = {name_of(note): note.stem for note in campaign.notes("character", strict=False)}
    return Party(members, [link(stems.get(member["name"]) or member["name"], member["name"]) for member in members])


def _filed(plotted: Plotted, order: Order, source: Source, setting: str) -> RolledAdventure:
    main, pitch, notes = main_note(plotted, order), pitch_note(plotted), belonging_notes(plotted)
    scheme = source.note.stem if source.note else None
    main = main._replace(fields=main.fields | {"setting": setting, "scheme": scheme, "pitch": pitch.name})
    folder = f"Adventures/{main.name}"
    files = {f"{folder}/{note.name}.md": note_text(note.fields, note.body) for note in (main, *notes)}
    files |= {f"{folder}/{name}": picture for name, picture in pictures(plotted).items()}
    files[f"Journal/{pitch.name}.md"] = note_text(pitch.fields, pitch.body)
    places = {slot: place for slot, place in plotted.cast.places.items() if slot in plotted.slots}
    used = {place.note for place in places.values()}
    borrowed = {note.path: borrowed_text(note) for note in source.places if note.stem in used}
    data = {key: main.fields[key] for key in ("kind", "title", "system", "shape", "hours", "scheme", "seed")}
    data |= {"pitch": plotted.pitch, "villain": plotted.cast.people["villain"].name, "death": plotted.night.death}
    data["cast"] = [{"slot": slot, "name": plotted.cast.people[slot].name} for slot in plotted.records]
    data["places"] = [{"slot": slot, "name": place.name} for slot, place in places.items()]
    data["props"] = [
        {key: value for key, value in note.fields.items() if value} | {"text": note.body.strip()}
        for note in notes
        if note.fields["kind"] == "prop"
    ]
    # It is read back for the text of each scene, which only the note has.
    data |= as_data(read_adventure(main.body))
    return RolledAdventure(
        plotted.title, data, plotted.records["villain"], files, borrowed, plotted.adventure, source.advice
    )


def borrowed_text(place: Note) -> str:
    """Away from its own world, what a note links to would be missing."""
    return note_text(place.fields, unlinked(place.body))


def as_data(adventure: Adventure) -> dict[str, Any]:
    """For JSON. A scene's text is Markdown without links; the rest is plain."""
    opening, finale, secret = adventure.first("opening"), adventure.first("finale"), adventure.secret
    return {
        "truth": plain(adventure.truth),
        "hooks": [{"character": hook.character or None, "text": plain(hook.text)} for hook in adventure.hooks],
        "secret": secret and {"character": secret.character, "text": plain(secret.text)},
        "plan": [plain(move.text) for move in adventure.plan],
        "questions": [plain(question.text) for question in adventure.questions],
        "countdown": [plain(step.text) for step in adventure.countdown],
        "twist": plain(adventure.twist),
        "start": opening and opening.id,
        "finale": finale and finale.id,
        "scenes": [
            {"id": scene.id, "title": scene.title, "text": unlinked(scene.text), "optional": scene.part == "optional"}
            | {"minutes": scene.minutes, "exits": [way.to for way in scene.exits]}
            for scene in adventure.scenes
        ],
        "clues": [{"text": plain(c.text), "found_in": c.found_in, "points_to": c.points_to} for c in adventure.clues],
        "rewards": [plain(item.text) for item in adventure.rewards],
        "aftermath": plain(adventure.aftermath),
    }


def save_adventure(root: Path, rolled: RolledAdventure) -> Path:
    """Writes every file or none, and never over another. Returns the adventure's own note."""
    for path in rolled.files:
        if (root / path).exists():
            raise Refusal(
                Problem("this file is there already", str(root / path), remedy="move it, or roll with another seed")
            )
    places = {path: text for path, text in rolled.places.items() if not (root / path).exists()}
    write_all({root / path: text.encode() for path, text in (rolled.files | places).items()})
    return root / rolled.path
