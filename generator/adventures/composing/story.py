"""A scheme composed from a world's notes, with the world's own people and places already in its slots."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.adventures.cast import slots_in
from generator.adventures.composing.chain import Link, Planner
from generator.adventures.composing.lore import Entry, Lore
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import Library
from generator.adventures.composing.scenes import site_scenes, trail_scenes
from generator.adventures.composing.teller import AGENT, Teller, finished, quoted
from generator.adventures.scheme import Line, Part, Scheme, Slot, literal
from generator.adventures.wording import as_wish, capitalised, ended, has_own_words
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
    stream, method = Stream(seed, "composed"), Method(lore.villain.fact("method"), library)
    if not (chain := next(filter(None, _chains(Planner(lore, library, method), lore, shape, hours, stream)), None)):
        remedy = "add a person who does not work for the villain, and another place"
        raise Refusal("no plan can be made from these notes", remedy=remedy, code="too-little")
    if chain[-1].gained.sort == "place":
        lore = replace(lore, lair=chain[-1].gained)  # It ends where the goal is to be reached.
    teller = Teller(lore, library, method, chain, tables, stream)
    optional = _MOST_ASIDES if shape == "campaign" else min(_MOST_ASIDES, max(0, int(hours) - 2))
    scenes = site_scenes(teller) if shape == "site" else trail_scenes(teller, optional)
    lines = list(_plot(teller, shape))
    named = set(slots_in(*(line.text for part in scenes if part.kind != "optional" for line in part.items)))
    named |= {
        *slots_in(*(line.text for line in lines if line.key == "plan")),
        *(w.head for s in scenes if s.kind != "optional" for w in s.all("who")),
    }
    cast = [entry for entry, slot in teller.slots.items() if slot in named or not entry.distance]
    has_go_between = any(AGENT in line.text for line in lines if line.key == "plan")
    lines += [Line("question", text, 0) for text in _questions(teller, cast, has_go_between) if text][:MOST_QUESTIONS]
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


def _chains(planner: Planner, lore: Lore, shape: str, hours: float, stream: Stream) -> Iterator[list[Link]]:
    """The best first. A villain's first plan ends on whatever their note says that they need."""
    wanted = 5 if hours >= 6 and shape != "site" else 4 if hours > 2 else _LEAST_MOVES
    is_asked_for = any(not prize.distance for prize in lore.wanted)
    for ending in ("person", "thing") if lore.sequel and not is_asked_for else ("thing", "place", "person"):
        if ending != "place" or shape != "site":  # A site is always the lair.
            for length in range(wanted, _LEAST_MOVES - 1, -1):
                yield planner.plan(length, ending, stream.fork("chain", length))


def _slot(teller: Teller, entry: Entry, name: str) -> Slot:
    if entry.sort == "place":
        return Slot(name, "place")
    want = entry.fact("want") or entry.fact("goal")
    phrase = as_wish(teller.phrase(want))
    # "Wants to leave" and "wants a name" read well. Anything else is shown under a label, just as it was typed.
    follows_wants = (want[:1].islower() and bool(entry.fact("want"))) or phrase.startswith(
        ("to ", "a ", "an ", "the ", "someone ", "enough ")
    )
    wants = phrase if follows_wants else ended(capital(phrase))
    return Slot(name, "villain" if name == "villain" else "person", role=teller.phrase(entry.fact("role")), wants=wants)


def _plot(teller: Teller, shape: str) -> Iterator[Line]:
    plot, villain, latest = teller.library.part("plot"), teller.lore.villain, teller.made[-1]
    others = [link.host for link in teller.chain if link.host not in (latest.host, teller.target, teller.tool)]
    scope = teller.scope(teller.last) | {"other": others[0] if others else "", "first": teller.made[0].cast["place"]}
    # A site opens outside the lair, and not where the latest move was made.
    scope |= {"host": teller.guide if shape == "site" else latest.host, "here": latest.cast["place"]}
    opening = scope | ({"here": ""} if shape == "site" else {})
    texts = {
        # Every title is offered, so that one can be found that names nothing hidden and is not taken.
        "site": [teller.text(plot, "site")],
        "title": [teller.text(plot, "title", scope) for _ in plot.all("title")],
        "pitch": [teller.text(plot, "pitch", scope | ({"here": ""} if _is_hidden(latest.cast["place"]) else {}))],
        "truth": [_truth(teller, shape)],
        "plan": [_step_of_plan(teller, link) for link in teller.chain],
        "hook": list(dict.fromkeys(teller.text(plot, "hook", opening) for _ in range(_HOOKS))),
        "countdown": [
            teller.text(teller.gain(latest), "worse", teller.scope(latest)),
            teller.text(plot, "cover", scope, teller.in_style(plot, "cover")),
            teller.told(teller.last, "step"),
            teller.text(plot, "end", scope),
        ],
        "twist": [teller.text(plot, "twist", scope)],
        "reward": [teller.text(plot, "reward", scope) for _ in range(2)],
        "aftermath": [teller.text(plot, key, scope) for key in ("won", "lost")],
        "thread": [teller.text(teller.gain(link), "thread", teller.scope(link)) for link in teller.made[-2:]]
        + [teller.text(plot, "thread", scope) for _ in range(2)],
    }
    texts |= {key: [literal(unlinked(capital(villain.fact(key))))] for key in ("goal", "method", "weakness")}
    yield from (Line(key, text, 0) for key, told in texts.items() for text in told if text)


def _is_hidden(entry: Entry) -> bool:
    return bool(entry.member and entry.member.hidden)


def _truth(teller: Teller, shape: str) -> str:
    """The goal in the GM's words, why it is now, what and who stands in the way, and what the party can do."""
    plot, last, lore, target = teller.library.part("plot"), teller.last, teller.lore, teller.target
    scope = teller.scope(last) | {"role": teller.phrase(lore.villain.fact("role")), "now": quoted(lore.deadline)}
    scope |= {"next": teller.told(last, "aim"), "place": "" if last.cast["place"] is lore.lair else last.cast["place"]}
    goal = [teller.text(plot, key, scope) for key in ("truth", "way", "now")]
    goal.append(teller.text(plot, "belief", {"words": quoted(lore.belief)}))
    obstacle = [teller.text(teller.gain(last), "need", scope), _in_the_notes(teller, lore.villain, last.gained)]
    if last.gained is not target:
        keeping = _in_the_notes(teller, last.gained, target) or _in_the_notes(teller, target, last.cast["place"])
        obstacle += [teller.text(teller.gain(last), "bar", scope), keeping]
    course = [teller.text(plot, key, scope) for key in ("course", "raid" if shape == "site" else "task")]
    return " ".join(filter(None, [*goal, *obstacle, *course]))


def _in_the_notes(teller: Teller, one: Entry | None, other: Entry | None) -> str:
    """What the GM's notes say that makes these two a pair, if they say anything."""
    found = teller.lore.said_by(one, other) if one and other else None
    return (
        teller.text(teller.library.part("plot"), "quote", {"it": found[0], "words": quoted(found[1])}) if found else ""
    )


def _step_of_plan(teller: Teller, link: Link) -> str:
    """A move, why it is made, which is for the move after it to say, and which of the villain's ways it is."""
    scope, gain = teller.scope(link), teller.gain(link)
    if following := teller.following(link):
        reason = teller.told(following, "because")
        why = [reason or teller.text(gain, "why", scope | {"next": teller.told(following, "aim")})]
        why.append(_in_the_notes(teller, following.cast.get("pawn"), following.cast["mark"]))
    else:
        why = [teller.text(gain, "last", scope)]
    deed = [teller.told(link, "done" if link.made else "step"), teller.text(gain, "known", scope)]
    shown = [teller.method.shown_by(earlier.move) for earlier in teller.chain[: teller.chain.index(link)]]
    is_quoted = "way" in link.move.slots or teller.method.shown_by(link.move) in shown
    means = "" if is_quoted else teller.text(teller.library.part("plot"), "means", scope)
    return " ".join(
        filter(
            None, ["**Done.**" if link.made else "**Under way, and not yet finished.**", *deed, "*Why:*", *why, means]
        )
    )


def _questions(teller: Teller, cast: Sequence[Entry], has_go_between: bool) -> Iterator[str]:
    """What only the GM can know, the most needed first."""
    part, lore = teller.library.part("questions"), teller.lore
    yield teller.text(part, "aim") if lore.villain.fact("drive") else ""
    yield "" if teller.last.gained.sort == "thing" else teller.text(part, "goal")
    yield "" if lore.villain.fact("weakness") else teller.text(part, "weakness")
    if teller.last.gained.sort == "thing" and not lore.keeper_of(teller.last.gained):
        yield teller.text(part, "keeper", teller.scope(teller.last))
    for link in reversed(teller.chain):
        yield teller.told(link, "question")
        if not link.gained.fact(link.move.gives.name):
            yield teller.text(teller.gain(link), "question", teller.scope(link))
    yield "" if lore.villain.fact("lair") or not lore.villain.member else teller.text(part, "lair")
    yield teller.text(part, "agent") if has_go_between else ""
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
        said = dict.fromkeys(sentence for other in subjects for sentence in filter(has_own_words, entry.says_of(other)))
        words = [
            unlinked(s)
            for s in said
            if unlinked(s).rstrip(".") not in about + quoted_already and s not in entry.facts.values()
        ][:2]
        is_unused = not entry.distance and entry not in used and entry is not lore.villain
        if is_unused or entry in things:
            words = words or [unlinked(sentence) for sentence in entry.sentences[:1]] or ["Close to all this."]
        if words and (is_unused or told < _MOST_TIES):
            told += 1
            yield f"**{capitalised(teller.name(entry))}:** {literal(' '.join(map(ended, words)))}"


def _papers(teller: Teller) -> Iterator[Part]:
    """A lookout's orders for the last move, and a tip about the traces of the first two."""
    orders, record = (teller.library.part("paper", name) for name in ("orders", "record"))
    jobs = [teller.text(orders, "row", teller.scope(teller.last))]
    seen = [teller.text(record, "row", {"trace": teller.trace(link)}) for link in teller.made[:2]]
    for part, rows in ((orders, jobs), (record, seen)):
        body = [teller.text(part, "start"), "", *rows, "", teller.text(part, "close")]
        heads = [Line("title", teller.text(part, "title"), 0), Line("form", "letter", 0)]
        yield Part("prop", part.id, 0, heads + [Line("body", text, 0) for text in body])
