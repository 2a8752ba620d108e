"""Plotting an adventure: from a scheme, a world and a seed to a value. Each element has a random stream of its own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple

from generator.adventures.adventure import Actor, Adventure, Passage, Step
from generator.adventures.cast import DAY, Cast, slots_in
from generator.adventures.casting import cast_scheme
from generator.adventures.encounters import Night, roll_cast, tune_night
from generator.adventures.lineup import Lineup, line_up
from generator.adventures.maps.floor_plan import Plan, draw_up
from generator.adventures.party import Party, hook_lines, hooks, secret
from generator.adventures.scenes import Scenes, actor, scene_titles
from generator.adventures.scheme import Part, Scheme
from generator.adventures.wording import ended, link
from generator.adventures.world import Person, Place, World
from generator.chance.cells import Cell, Choice, Draw, parse_cell
from generator.chance.seeds import Stream
from generator.dates import Calendar
from generator.systems.contract import Record
from generator.words import counted, fold, listed

#: What follows an adventure's name in that of its pitch.
PITCH = " pitch"
_VARIETY = {"person": 12, "other": 3}
_SUMMARIES = {
    "investigation": "An investigation of about",
    "site": "A site to raid or explore in about",
    "route": "A route to follow in about",
    "campaign": "A campaign in game sessions of about",
}


class Order(NamedTuple):
    """What is asked for. `threat` replaces the finale's own, and `words` tie the party to the plot."""

    seed: str
    shape: str
    hours: float
    party: Party
    words: Sequence[Part]
    threat: str = ""


class Plotted(NamedTuple):
    """An adventure, and what its other notes and pictures are made from. `name` is that of its file.

    `slots` are those that its text uses, `records` its people by slot, and `dates` its first and last days, if any.
    """

    title: str
    name: str
    adventure: Adventure
    pitch: str
    cast: Cast
    slots: list[str]
    records: dict[str, Record]
    night: Night
    dates: tuple[str, str] | None
    site: Place
    plan: Plan | None
    #: The title of each scene, by its id in the scheme and the plan.
    titles: dict[str, str]


def plot(scheme: Scheme, world: World, order: Order, given: Mapping[str, Person | Place] = {}) -> Plotted:
    """The scheme must have no problems in this shape. `given` fills some of its slots beforehand."""
    stream, party, seed = Stream(order.seed, "adventure"), order.party, order.seed
    lineup = line_up(scheme, order.shape, order.hours, stream.fork("cut"))
    names = [member["name"] for member in party.members] if party.links else []
    cast = cast_scheme(scheme, world, names, stream.fork("cast"), given)
    pattern, title = _title(cast, stream.fork("title"))
    name, twist = cast.free_name(title, PITCH), Stream(seed, "twist").pick(scheme.plot.all("twist")).text
    slots = cast.mentioned(["{villain}", pattern, twist, *hook_lines(cast, party, seed), *_texts(scheme, lineup)])

    lair = fold(lineup.scenes[-1].text("place"))
    records = roll_cast(cast, "lair" if scheme.is_composed else lair, slots, seed)
    night = tune_night(cast, lineup, records["villain"], party.members, order.threat, seed)
    # The campaign's own villain is described from their own note, in which nothing was rolled.
    own = cast.people["villain"].own
    described = records | {"villain": night.villain if own is None else own}
    plan = draw_up(lineup, stream.fork("plan"))._replace(is_route=scheme.is_composed) if order.shape == "site" else None
    titles, site, dates = scene_titles(cast, lineup), cast.places[lair], _dates(cast, slots)
    middle = [titles[scene.id] for scene in lineup.scenes[1:-1] if scene not in lineup.optional]

    about_site = "" if scheme.is_composed else site.look, cast.fill(scheme.plot.text("site"))

    def passages(key: str) -> tuple[Passage, ...]:
        return tuple(Passage(cast.fill(item.text)) for item in scheme.plot.all(key))

    adventure = Adventure(
        Scenes(cast, lineup, order.hours, party, described, night.fights, plan).all(),
        summary=_summary(order, bool(plan and plan.is_route))
        + (f" Play starts on {_first_day(cast)}." if dates else ""),
        truth=cast.fill(scheme.plot.text("truth")),
        plan=passages("plan"),
        questions=passages("question"),
        hooks=hooks(cast, lineup, party, order.words, seed),
        secret=secret(cast, party, order.words, middle, seed),
        cast=tuple(_cast(cast, described)),
        ties=passages("tie"),
        props=tuple(link(note, shown) for slot, (shown, note) in cast.props.items() if slot in slots),
        countdown=tuple(Step(step.text) for step in passages("countdown")),
        twist=cast.fill(twist),
        picture=f"{name} {'map' if plan else 'clues'} (GM).svg",
        site=f"**{cast.fill(f'{{{lair}}}')}.** {' '.join(filter(None, about_site))}".strip() if plan else "",
        handout=cast.free_name(map_title(plan, site)) if plan else "",
        threads=passages("thread") if order.shape == "campaign" else (),
        rewards=passages("reward"),
        aftermath="\n\n".join(re.sub(r"^(If [^,*]{1,60},)", r"**\1**", end.text) for end in passages("aftermath")),
    )
    pitch, records = cast.plain(scheme.plot.text("pitch"), public=True), records | {"villain": night.villain}
    return Plotted(title, name, adventure, pitch, cast, slots, records, night, dates, site, plan, titles)


def map_title(plan: Plan, site: Place) -> str:
    """That of the players' map."""
    return f"{'Ways to' if plan.is_route else 'Plan of'} {'the ' * site.takes_the}{site.spoken}"


def _texts(scheme: Scheme, lineup: Lineup) -> Iterator[str]:
    """All of the scheme's text that this lineup is sure to use."""
    unused = {"title", "twist", "hook", *(() if lineup.shape == "campaign" else ("thread", "session"))}
    yield from (item.text for item in scheme.plot.items if item.key not in unused)
    for scene in lineup.scenes:
        for item in scene.items:
            if item.key in ("place", "who"):
                yield f"{{{item.head or item.text}}}"
            if item.key == "title" or (item.key not in unused and (item.key != "clue" or item in lineup.clues(scene))):
                yield from (item.text, item.cost)


def _title(cast: Cast, stream: Stream) -> tuple[str, str]:
    """A pattern and the title that it gives. One that can come out in more ways is drawn more often."""

    def variety(cell: Cell) -> int:
        choices = [sum(map(variety, part.options)) for part in cell if isinstance(part, Choice)]
        slots = [fold(part.name) for part in cell if isinstance(part, Draw)]
        return prod(choices) * prod(_VARIETY["person" if slot in cast.people else "other"] for slot in slots)

    patterns = [item.text for item in cast.scheme.plot.all("title")]
    # Players read the title above the pitch.
    patterns = [pattern for pattern in patterns if not any(map(cast.is_hidden, slots_in(pattern)))] or patterns
    weights = [variety(parse_cell(pattern, False)) for pattern in patterns]
    for attempt in range(10):
        pattern = patterns[stream.weighted(weights)]
        title = cast.title(pattern, public=True, attempt=attempt)
        if cast.is_free(title, PITCH):
            break
    return pattern, title


def _dates(cast: Cast, slots: list[str]) -> tuple[str, str] | None:
    """An adventure has dates if its text gives any, or if the world has a calendar of its own."""
    days = [int((day[1] or "") + (day[2] or "0")) for day in map(DAY.fullmatch, slots) if day]
    calendar = cast.world.calendar
    # The GM's notes may be set in a month of their own, which one drawn from the whole year would contradict.
    is_guess = cast.scheme.is_composed and not (calendar.season or cast.world.last_date)
    if not days and (calendar == Calendar() or is_guess):
        return None
    return f"{cast.date()} {cast.start.year}", f"{cast.date(max(0, *days or [3]))} {cast.start.year}"


def _first_day(cast: Cast) -> str:
    """A world with no calendar of its own has no year worth showing."""
    return cast.date() if cast.world.calendar == Calendar() else f"{cast.date()} {cast.start.year}"


def _summary(order: Order, is_route: bool) -> str:
    hours = f"{order.hours:g} hour{'s' * (order.hours != 1)}"
    whom = listed(order.party.links) or counted(len(order.party.members), "new character")
    return f"{_SUMMARIES['route' if is_route else order.shape]} {hours}, for {whom}."


def _cast(cast: Cast, records: Mapping[str, Record]) -> Iterator[Actor]:
    weakness = ended(cast.fill(cast.scheme.plot.text("weakness")))
    yield actor(cast, "villain", records["villain"], ["look", "voice", "tell"], cast.people["villain"].about, weakness)
    for slot, record in records.items():
        if slot != "villain":
            yield actor(cast, slot, record, ["look", "voice"], cast.people[slot].about)
