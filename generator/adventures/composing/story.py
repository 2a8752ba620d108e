"""A scheme composed from a world's notes, with the world's own people and places already in its slots."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.adventures.cast import slots_in
from generator.adventures.composing.chain import Link, plan_chain
from generator.adventures.composing.lore import Entry, Lore
from generator.adventures.composing.moves import Library
from generator.adventures.composing.scenes import site_scenes, trail_scenes
from generator.adventures.composing.teller import Teller, finished, quoted
from generator.adventures.scheme import Line, Part, Scheme, Slot, literal
from generator.adventures.wording import capitalised, ended
from generator.adventures.world import Person, Place
from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.problems import Refusal
from generator.text.links import unlinked
from generator.words import capital

MOST_QUESTIONS = 6
_MOST_TIES, _MOST_ASIDES, _HOOKS, _LEAST_MOVES = 3, 3, 8, 3
_HOW_MANY = re.compile(r"(?i)^(?:an?|the|some|several|his|her|their|[0-9]+|two|three|four|five|six|a dozen) ")


class Composed(NamedTuple):
    scheme: Scheme
    given: dict[str, Person | Place]


def compose(lore: Lore, library: Library, tables: Tables, shape: str, hours: float, seed: str) -> Composed:
    """A longer night has a longer plan, of three to five moves."""
    stream = Stream(seed, "composed")
    if not (chain := next(filter(None, _chains(lore, library, shape, hours, stream)), None)):
        remedy = "add a person who does not work for the villain, and another place"
        raise Refusal("no plan can be made from these notes", remedy=remedy, code="too-little")
    if chain[-1].gained.sort == "place":
        lore = replace(lore, lair=chain[-1].gained)  # It ends where the goal is to be reached.
    teller = Teller(lore, library, chain, tables, stream)
    optional = _MOST_ASIDES if shape == "campaign" else min(_MOST_ASIDES, max(0, int(hours) - 2))
    scenes = site_scenes(teller) if shape == "site" else trail_scenes(teller, optional)
    lines = list(_plot(teller, shape))
    named = set(slots_in(*(line.text for part in scenes if part.kind != "optional" for line in part.items)))
    named |= {
        *slots_in(*(line.text for line in lines if line.key == "plan")),
        *(w.head for s in scenes if s.kind != "optional" for w in s.all("who")),
    }
    cast = [entry for entry, slot in teller.slots.items() if slot in named or not entry.distance]
    lines += [Line("question", text, 0) for text in _questions(teller, cast) if text][:MOST_QUESTIONS]
    lines += [Line("tie", text, 0) for text in _ties(teller, cast, " ".join(line.text for line in lines))]
    parts = [Part("plot", "", 0, lines), *scenes, *_papers(teller)]
    for part in parts:
        part.items[:] = map(finished, part.items)
    slots = {slot: _slot(teller, entry, slot) for entry, slot in teller.slots.items()}
    gang = _HOW_MANY.sub("", teller.phrase(lore.villain.fact("followers"))) or "accomplice"
    gang = re.sub(r"(?<=[^sui'])s$", "", gang)
    slots["gang"] = Slot("gang", "followers", role=gang)
    source = " ".join(line.text for part in parts for line in part.items)
    given = {slot: entry.member for entry, slot in teller.slots.items() if entry.member}
    return Composed(Scheme(source, slots, parts, []), given)


def _chains(lore: Lore, library: Library, shape: str, hours: float, stream: Stream) -> Iterator[list[Link]]:
    """The best first. A villain's first plan ends on whatever their note says that they need."""
    wanted = 5 if hours >= 6 and shape != "site" else 4 if hours > 2 else _LEAST_MOVES
    endings = [["person", "place"]] if lore.sequel else [["thing"], ["place"], ["person"]]
    for ending in [*endings, ["thing"]]:
        sorts = [sort for sort in ending if sort != "place" or shape != "site"]  # A site is always the lair.
        for length in range(wanted, _LEAST_MOVES - 1, -1):
            yield plan_chain(lore, library, length, sorts, stream.fork("chain", length))


def _slot(teller: Teller, entry: Entry, name: str) -> Slot:
    if entry.sort == "place":
        return Slot(name, "place")
    want = entry.fact("want") or entry.fact("goal")
    phrase = teller.phrase(want)
    # "Wants to leave" and "wants a name" read well. Anything else is shown under a label, just as it was typed.
    follows_wants = want[:1].islower() or phrase.startswith(("to ", "a ", "an ", "the ", "someone ", "enough "))
    wants = phrase if follows_wants else ended(capital(phrase))
    return Slot(name, "villain" if name == "villain" else "person", role=teller.phrase(entry.fact("role")), wants=wants)


def _plot(teller: Teller, shape: str) -> Iterator[Line]:
    plot, villain, last, latest = teller.library.part("plot"), teller.lore.villain, teller.ahead[-1], teller.made[-1]
    host = latest.host
    known = [link.cast["mark"] for link in teller.chain if link.cast.get("mark") not in (host, None)]
    scope = teller.scope(last) | {"host": host, "here": latest.cast["place"], "first": teller.made[0].cast["place"]}
    scope |= {"other": known[0] if known else "", "next": teller.told(last, "aim")}
    scope["prize"] = last.gained if last.gained.sort == "thing" and not _is_hidden(last.gained) else ""
    scope["tool"] = next((link.gained for link in teller.made if link.move.gives.name == "help"), "")
    scope["ally"] = teller.agent or ""
    # A site opens outside the lair, and not where the latest move was made.
    opening = scope | ({"host": teller.guide, "here": teller.lore.lair} if shape == "site" else {})
    texts = {
        # Every title is offered, so that one can be found that names nothing hidden and is not taken.
        "site": [teller.text(plot, "site")],
        "title": [teller.text(plot, "title", scope) for _ in plot.all("title")],
        "pitch": [teller.text(plot, "pitch", scope | ({"here": ""} if _is_hidden(latest.cast["place"]) else {}))],
        "truth": [_truth(teller)],
        "plan": [_step_of_plan(teller, link) for link in teller.chain],
        "hook": list(dict.fromkeys(teller.text(plot, "hook", opening) for _ in range(_HOOKS))),
        "countdown": [
            teller.text(teller.gain(latest), "worse", teller.scope(latest)),
            teller.text(plot, "cover", scope),
            *(teller.told(link, "step") for link in teller.ahead),
            teller.text(plot, "end", scope),
        ],
        "twist": [teller.text(plot, "twist", scope)],
        "reward": [teller.text(plot, "reward", scope) for _ in range(2)],
        "aftermath": [teller.text(plot, key, scope) for key in ("won", "lost")],
        "thread": [teller.text(teller.gain(link), "thread", teller.scope(link)) for link in teller.made[:2]]
        + [teller.text(plot, "thread", scope) for _ in range(2)],
    }
    texts |= {key: [literal(unlinked(capital(villain.fact(key))))] for key in ("goal", "method", "weakness")}
    yield from (Line(key, text, 0) for key, told in texts.items() for text in told if text)


def _is_hidden(entry: Entry) -> bool:
    return bool(entry.member and entry.member.hidden)


def _truth(teller: Teller) -> str:
    """The goal in the GM's words, why it is now, and what stands in the way."""
    plot, last, lore = teller.library.part("plot"), teller.ahead[-1], teller.lore
    scope = teller.scope(last) | {"role": teller.phrase(lore.villain.fact("role")), "now": quoted(lore.deadline)}
    told = [teller.text(plot, key, scope) for key in ("truth", "way", "now")]
    told += [teller.text(teller.gain(last), "need", scope), _in_the_notes(teller, lore.villain, last.gained)]
    return " ".join(filter(None, [*told, teller.text(plot, "course", scope | {"next": teller.told(last, "aim")})]))


def _in_the_notes(teller: Teller, one: Entry | None, other: Entry | None) -> str:
    """What the GM's notes say that makes these two a pair, if they say anything."""
    found = teller.lore.said_by(one, other) if one and other else None
    return f"(Of {teller.name(found[0])}: {quoted(found[1])}.)" if found else ""


def _step_of_plan(teller: Teller, link: Link) -> str:
    """A move, and why it is made, which is for the move after it to say."""
    scope, gain, place = teller.scope(link), teller.gain(link), teller.chain.index(link)
    scope["secret"] = quoted(link.gained.fact("secret"))
    if link is teller.chain[-1]:
        why = [teller.text(gain, "last", scope)]
    else:
        following = teller.chain[place + 1]
        why = [
            teller.told(following, "because")
            or teller.text(gain, "why", scope | {"next": teller.told(following, "aim")})
        ]
        why.append(_in_the_notes(teller, following.cast.get("pawn"), following.cast.get("mark")))
    deed = [teller.told(link, "done" if link.made else "step"), teller.text(gain, "known", scope)]
    return " ".join(filter(None, ["**Done.**" if link.made else "**Still to come.**", *deed, "*Why:*", *why]))


def _questions(teller: Teller, cast: Sequence[Entry]) -> Iterator[str]:
    """What only the GM can know, the most needed first."""
    part, lore = teller.library.part("questions"), teller.lore
    yield teller.text(part, "goal")
    yield "" if lore.villain.fact("weakness") else teller.text(part, "weakness")
    yield "" if lore.villain.fact("lair") or not lore.villain.member else teller.text(part, "lair")
    for link in teller.chain:
        if not link.gained.fact(link.move.gives.name):
            yield teller.text(teller.gain(link), "question", teller.scope(link))
    for person in cast:
        if person in lore.bystanders and not person.fact("want"):
            yield teller.text(part, "want", {"it": person})


def _ties(teller: Teller, cast: Sequence[Entry], quoted_already: str) -> Iterator[str]:
    """What the notes of the cast say of each other, in the GM's words. Nobody who was asked for is left out."""
    lore, told = teller.lore, 0
    used = {entry for link in teller.chain for entry in link.cast.values()}
    things = [thing for thing in lore.things if thing in used or not thing.distance]
    subjects = things + teller.stream.fork("ties").shuffled(entry for entry in cast if entry.sort != "place")
    for entry in [
        *subjects,
        *(place for place in cast if place in lore.places and not place.distance and place not in used),
    ]:
        about = entry.member.about if isinstance(entry.member, Person) else ""
        said = dict.fromkeys(sentence for other in subjects for sentence in entry.says_of(other))
        words = [
            unlinked(s)
            for s in said
            if unlinked(s).rstrip(".") not in about + quoted_already and s not in entry.facts.values()
        ][:2]
        is_unused = not entry.distance and entry not in used and entry is not lore.villain
        if is_unused or entry in things:
            words = words or [unlinked(sentence) for sentence in entry.sentences[:2]] or ["Close to all this."]
        if words and (is_unused or told < _MOST_TIES):
            told += 1
            yield f"**{capitalised(teller.name(entry))}:** {literal(' '.join(map(ended, words)))}"


def _papers(teller: Teller) -> Iterator[Part]:
    """The villain's orders for the moves ahead, and somebody's record of the traces of those that are made."""
    orders, record = (teller.library.part("paper", name) for name in ("orders", "record"))
    jobs = [f"- {teller.text(orders, 'done' if link.made else 'row', teller.scope(link))}" for link in teller.chain]
    traces = [teller.scope(link) | {"trace": teller.told(link, "trace")} for link in teller.made]
    seen = [teller.text(record, "row", scope) for scope in traces]
    for part, rows in ((orders, jobs), (record, seen)):
        body = [teller.text(part, "start"), "", *rows, "", teller.text(part, "close")]
        heads = [Line("title", teller.text(part, "title"), 0), Line("form", "letter", 0)]
        yield Part("prop", part.id, 0, heads + [Line("body", text, 0) for text in body])
