"""A scheme composed from a world's notes, with the world's own people and places already in its slots."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import Library
from generator.adventures.composing.outline import plot_lines
from generator.adventures.composing.plan import Planner
from generator.adventures.composing.stances import Stances
from generator.adventures.composing.teller import Teller, finished
from generator.adventures.composing.trail import site_scenes, trail_scenes
from generator.adventures.scheme import Line, Part, Scheme, Slot
from generator.adventures.wording import as_wish, capitalised, ended
from generator.adventures.world import Person, Place
from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.words import capital, fold

_MOST_ASIDES = 3
_FOLLOWS_WANTS = re.compile(r"(?:to|an?|the|his|her|their|no|out|more|some\w*|enough) ")


class Composed(NamedTuple):
    scheme: Scheme
    given: dict[str, Person | Place]


def compose(lore: Lore, library: Library, tables: Tables, shape: str, hours: float, seed: str) -> Composed:
    """A longer night has a longer plan, of three to five moves."""
    stream, method = Stream(seed, "composed", *lore.villain.names[:1]), Method(lore.villain.fact("method"), library)
    stances, length = Stances(lore), 5 if hours >= 6 and shape != "site" else 4 if hours > 2 else 3
    plan = Planner(stances, library, method, stream.fork("plan")).plan(length)
    teller = Teller(stances, library, method, plan, tables, stream)
    optional = _MOST_ASIDES if shape == "campaign" else min(_MOST_ASIDES, max(0, int(hours) - 2))
    scenes = site_scenes(teller, hours) if shape == "site" else trail_scenes(teller, optional, shape == "campaign")
    parts = [Part("plot", "", 0, list(plot_lines(teller, shape))), *scenes, *_props(teller)]
    for part in parts:
        part.items[:] = map(finished, part.items)
    slots = {slot: _slot(teller, entry, slot) for entry, slot in teller.slots.items()}
    if stances.has_followers:
        slots["gang"] = Slot("gang", "followers", role=teller.follower, number=stances.gang_size)
    source = " ".join(line.text for part in parts for line in part.items)
    given = {slot: entry.member for entry, slot in teller.slots.items() if entry.member}
    return Composed(Scheme(source, slots, parts, [], is_composed=True), given)


def _slot(teller: Teller, entry: Entry, name: str) -> Slot:
    if entry.sort == "place":
        return Slot(name, "place")
    want = entry.fact("want") or entry.fact("goal")
    phrase = as_wish(teller.phrase(want))
    # "Wants to leave" and "wants a name" read well. Anything else is shown under a label, just as it was typed.
    wants = phrase if _FOLLOWS_WANTS.match(phrase) else ended(capital(phrase))
    # "Empress Akiko, Empress" would say it twice.
    role = "" if fold(entry.fact("role")) in fold("".join(entry.names[:1])) else teller.phrase(entry.fact("role"))
    role = f"who {role}" if re.match(r"(?:runs|keeps|owns|leads|works|sells|guards|tends|looks) ", role) else role
    return Slot(name, "villain" if name == "villain" else "person", role=role, wants=wants)


def _props(teller: Teller) -> Iterator[Part]:
    """Both are things that the characters are told, since a world may have no writing. Neither quotes a note."""
    plan = teller.plan
    latest = plan.made[-1]
    scope = teller.scope(latest) | {"there": plan.first_lead}
    rows = {"account": [teller.told(latest, "says")]}
    traces = [teller.told(link, "trace", words="") for link in plan.links if link is not latest]
    rows["signs"] = [f"- {capitalised(trace)}." for trace in traces]
    for name, lines in rows.items():
        part = teller.library.part("prop", name)
        body = [teller.text(part, "start", scope), "", *lines, "", teller.text(part, "close", scope)]
        heads = {"title": teller.text(part, "title", scope), "form": "letter", "hand": "typed"}
        items = [*heads.items(), *(("body", text) for text in body)]
        yield Part("prop", name, 0, [Line(key, text, 0) for key, text in items])
