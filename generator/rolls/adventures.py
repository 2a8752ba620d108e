"""Adventures in a campaign: rolling one, saving it, and holding them all to the guarantees."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from generator.adventures.adventure import Adventure, read_adventure
from generator.adventures.cast import World
from generator.adventures.compose import Composed, Order, compose
from generator.adventures.guarantees import broken_guarantees
from generator.adventures.lineup import SHAPES
from generator.adventures.scheme import has_shape, powers_asked, read_scheme
from generator.adventures.scheme_checks import scheme_problems
from generator.campaign.folder import NEUTRAL_WORLD, Campaign
from generator.campaign.saved import note_text
from generator.chance.seeds import Stream
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.rolls.world import name_of, place_of, world_of
from generator.systems.contract import Record
from generator.text.edits import write_all
from generator.text.links import unlinked
from generator.text.notes import Note
from generator.text.plain import plain
from generator.words import fold

LEAST_HOURS, MOST_HOURS = 1, 12
_SECTIONS = {"investigation": "`## Opening` and `## Core`", "site": "`## Arrival`, `## Entrance` and `## Room`"}


class RolledAdventure(NamedTuple):
    """`files` maps paths in the campaign to text, with the adventure's own note first.

    `places` holds the notes of its places likewise, for a folder that lacks them.
    """

    title: str
    data: dict[str, Any]
    villain: Record
    files: dict[str, str]
    places: dict[str, str]

    @property
    def path(self) -> str:
        return next(iter(self.files))


def roll_adventure(
    campaign: Campaign,
    seed: str,
    shape: str = "investigation",
    hours: float = 3,
    party: Sequence[Record] | None = None,
    scheme: str = "",
    players: int = 4,
    taken: Iterable[str] = (),
) -> RolledAdventure:
    """With no party, fights are tuned to as many stand-ins as `players`. No new note gets a name in `taken`."""
    if shape not in SHAPES:
        raise Misuse(unknown("shape", shape, SHAPES))
    if not LEAST_HOURS <= hours <= MOST_HOURS:
        raise Misuse(f"an adventure takes {LEAST_HOURS} to {MOST_HOURS} hours", remedy="for more, use --shape campaign")
    party = campaign.living_party if party is None else party
    schemes, places = list(campaign.notes("scheme")), list(campaign.notes("place", strict=False))
    if not schemes:
        neutral, types = Campaign(NEUTRAL_WORLD), _types(places)
        schemes = list(neutral.notes("scheme"))
        own = {note.stem for note in places}
        places += [n for n in neutral.notes("place") if n.stem not in own and types.count(fold(n.text("type"))) < 2]
    world = world_of(campaign, taken)
    source = _named(schemes, scheme) if scheme else _drawn(schemes, campaign, world, shape, seed)
    read = read_scheme(source.body, source.body_line)
    if problems := scheme_problems(read, [shape], campaign.tables, _types(places)):
        raise Refusal(*problems).at(source.path)
    wanted = {slot.type for slot in read.slots.values() if slot.sort == "place"}
    world = world._replace(places=[place_of(note) for note in places if fold(note.text("type")) in wanted])
    stems = {name_of(note): note.stem for note in campaign.notes("character", strict=False)}
    notes = [stems.get(member["name"]) or member["name"] for member in party]
    order = Order(seed, shape, int(hours) if hours == int(hours) else hours, players, party, notes)
    try:
        return _filed(compose(read, world, order), source, places, campaign.root.name if campaign.bundled else "")
    except Refusal as refusal:
        raise refusal.at(source.path) from None


def _types(places: Iterable[Note]) -> list[str]:
    return [fold(note.text("type")) for note in places]


def _named(schemes: list[Note], name: str) -> Note:
    for note in schemes:
        if fold(name).removesuffix(".md") in (fold(note.stem), fold(note.path).removesuffix(".md")):
            return note
    raise Misuse(unknown("scheme", name, [note.stem for note in schemes]))


def _drawn(schemes: list[Note], campaign: Campaign, world: World, shape: str, seed: str) -> Note:
    """For choice, one that has not been played, and that a villain of the campaign's own could carry out."""
    played = {fold(note.text("scheme")) for note in campaign.notes("adventure", strict=False)}
    wishes: tuple[Callable[[Note], bool], ...] = (
        # One that offers no shape at all is a slip, which rolling should report.
        lambda note: has_shape(note.body, shape) or not any(has_shape(note.body, other) for other in SHAPES),
        lambda note: fold(note.stem) not in played,
        lambda note: any(villain.powers >= powers_asked(note.body) for villain in world.villains),
    )
    for wish in wishes:
        schemes = list(filter(wish, schemes)) or schemes
    return Stream(seed, "scheme").pick(schemes)


def _filed(composed: Composed, source: Note, places: Iterable[Note], setting: str) -> RolledAdventure:
    main, pitch = composed.adventure, composed.pitch
    main = main._replace(fields=main.fields | {"setting": setting, "scheme": source.stem, "pitch": pitch.name})
    folder = f"Adventures/{main.name}"
    files = {f"{folder}/{note.name}.md": note_text(note.fields, note.body) for note in (main, *composed.notes)}
    files |= {f"{folder}/{name}": picture for name, picture in composed.pictures.items()}
    files[f"Journal/{pitch.name}.md"] = note_text(pitch.fields, pitch.body)
    used = {place.note for place in composed.places.values()}
    borrowed = {note.path: borrowed_text(note) for note in places if note.stem in used}
    data = {key: main.fields[key] for key in ("kind", "title", "system", "shape", "hours", "scheme", "seed")}
    data |= {"pitch": pitch.body.strip(), "villain": composed.villain["name"]}
    data["cast"] = [{"slot": slot, "name": person.name} for slot, person in composed.people.items()]
    data["places"] = [{"slot": slot, "name": place.name} for slot, place in composed.places.items()]
    data["props"] = [
        {key: value for key, value in note.fields.items() if value} | {"text": note.body.strip()}
        for note in composed.notes
        if note.fields["kind"] == "prop"
    ]
    return RolledAdventure(composed.title, data | as_data(read_adventure(main.body)), composed.villain, files, borrowed)


def borrowed_text(place: Note) -> str:
    """Away from its own world, what a note links to would be missing."""
    return note_text(place.fields, unlinked(place.body))


def as_data(adventure: Adventure) -> dict[str, Any]:
    """For JSON. A scene's text is Markdown without links; the rest is plain."""
    opening, finale = adventure.first("opening"), adventure.first("finale")
    return {
        "truth": plain(adventure.truth),
        "hooks": [{"character": hook.character or None, "text": plain(hook.text)} for hook in adventure.hooks],
        "countdown": [plain(step.text) for step in adventure.countdown],
        "twist": plain(adventure.section("twist").text),
        "start": opening and opening.id,
        "finale": finale and finale.id,
        "scenes": [
            {"id": scene.id, "title": scene.title, "text": unlinked(scene.text), "optional": scene.part == "optional"}
            | {"minutes": scene.minutes, "exits": list(scene.exits)}
            for scene in adventure.scenes
        ],
        "clues": [{"text": plain(c.text), "found_in": c.found_in, "points_to": c.points_to} for c in adventure.clues],
        "rewards": [plain(item.text) for item in adventure.section("reward").items],
        "aftermath": plain(adventure.section("aftermath").text),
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


def adventure_problems(campaign: Campaign) -> list[Problem]:
    """What is wrong with each scheme and each adventure. Notes that cannot be read are left to the caller."""
    problems = []
    types = _types(campaign.notes("place", strict=False))
    for note in campaign.notes("scheme", "adventure", strict=False):
        found = _scheme_problems(note, campaign, types) if note.kind == "scheme" else _note_problems(note, campaign)
        problems += [problem._replace(path=problem.path or note.path) for problem in found]
    return problems


def _scheme_problems(note: Note, campaign: Campaign, types: list[str]) -> Iterator[Problem]:
    shapes = [shape for shape in SHAPES if has_shape(note.body, shape)] or list(SHAPES)
    for shape, sections in _SECTIONS.items():
        if shape not in shapes:
            yield Problem(
                f"this scheme makes no {shape}", line=1, warning=True, remedy=f"to have one, add {sections} sections"
            )
    yield from scheme_problems(read_scheme(note.body, note.body_line), shapes, campaign.tables, types)


def _note_problems(note: Note, campaign: Campaign) -> Iterator[Problem]:
    adventure = read_adventure(note.body, note.body_line)
    if not adventure.scenes:
        remedy = "to have its clues checked, start each scene with a line such as *Scene, 20 minutes*"
        yield note.problem("kind", "this adventure has no scenes that Gamerunner can read", warning=True, remedy=remedy)
        return
    known = [(name_of(n), n.stem, *n.texts("aliases", "alias")) for n in campaign.notes("character", strict=False)]
    party = [
        (name, *(way for ways in known if fold(name) in map(fold, ways) for way in ways))
        for name in note.texts("party")
    ]
    for problem in broken_guarantees(adventure, party):
        yield problem if problem.line else problem.at(note.path, note.lines.get("party", 1))
