"""A scheme composed from a world's notes, with the world's own people and places already in its slots."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import Library
from generator.adventures.composing.plan import Link, Planner
from generator.adventures.composing.site import is_one_room, site_scenes
from generator.adventures.composing.teller import Scope, Teller, finished
from generator.adventures.composing.trail import trail_scenes
from generator.adventures.scheme import Line, Part, Scheme, Slot, literal
from generator.adventures.wording import as_wish, capitalised, ended
from generator.adventures.world import Person, Place
from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.text.links import unlinked
from generator.words import capital

MOST_QUESTIONS = 6
_MOST_ASIDES, _HOOKS = 3, 3
_HANDWRITING = {"list": "round", "orders": "firm"}
_IS_SENTENCE = re.compile(r"(?:He|She|They|It) ")
_ASIDE = re.compile(r" \(.*?\)")
_HOW_MANY = re.compile(r"(?i)^(?:an?|the|some|several|his|her|their|[0-9]+|two|three|four|five|six|a dozen) ")


class Composed(NamedTuple):
    scheme: Scheme
    given: dict[str, Person | Place]


def compose(lore: Lore, library: Library, tables: Tables, shape: str, hours: float, seed: str) -> Composed:
    """A longer night has a longer plan, of three to five moves."""
    stream, method = Stream(seed, "composed", *lore.villain.names[:1]), Method(lore.villain.fact("method"), library)
    length = 5 if hours >= 6 and shape != "site" else 4 if hours > 2 else 3
    plan = Planner(lore, library, method, shape == "site", stream.fork("plan")).plan(length)
    teller = Teller(lore, library, method, plan, tables, stream)
    optional = _MOST_ASIDES if shape == "campaign" else min(_MOST_ASIDES, max(0, int(hours) - 2))
    scenes = site_scenes(teller, hours) if shape == "site" else trail_scenes(teller, optional)
    parts = [Part("plot", "", 0, list(_plot(teller, shape))), *scenes, *_papers(teller)]
    for part in parts:
        part.items[:] = map(finished, part.items)
    slots = {slot: _slot(teller, entry, slot) for entry, slot in teller.slots.items()}
    gang = _HOW_MANY.sub("", teller.phrase(lore.villain.fact("followers"))) or "accomplice"
    gang = re.sub(r"(?<=[^sui'])s$", "", gang)
    slots["gang"] = Slot("gang", "followers", role=gang)
    source = " ".join(line.text for part in parts for line in part.items)
    given = {slot: entry.member for entry, slot in teller.slots.items() if entry.member}
    return Composed(Scheme(source, slots, parts, []), given)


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
    plot, plan, villain = teller.plot, teller.plan, teller.lore.villain
    latest = plan.made[-1]
    peopled = [link.place for link in plan.made if link.target.against != "place"]
    scope: Scope = {"host": latest.host or "", "here": latest.place, "first": peopled[0] if peopled else latest.place}
    is_hidden = bool(latest.place.member and latest.place.member.hidden)
    texts = {
        "site": [teller.text(plot, "around" if is_one_room(teller.lore.lair) else "site")],
        # Every title is offered, so that one can be found that names nothing hidden and is not taken.
        "title": [teller.text(plot, "title", scope) for _ in plot.all("title")],
        "pitch": [teller.text(plot, "pitch", {"here": "" if is_hidden else latest.place})],
        "truth": [_truth(teller, shape)],
        "plan": [_step_of_plan(teller, link) for link in plan.links],
        "question": list(filter(None, _questions(teller)))[:MOST_QUESTIONS],
        "hook": list(dict.fromkeys(_hooks(teller, scope))),
        "tie": list(_ties(teller)),
        "countdown": [*_warnings(teller, shape, scope), teller.told(plan.ahead, "step"), teller.text(plot, "end")],
        "twist": [teller.text(plot, "twist", scope)],
        "reward": [teller.text(plot, "reward", scope) for _ in range(2)],
        "aftermath": [teller.text(plot, "won", scope), f"If they lose, {teller.told(plan.goal, 'lost')}"],
        "thread": [teller.text(plot, "thread", scope) for _ in range(3)],
    }
    texts |= {key: [literal(unlinked(capital(villain.fact(key))))] for key in ("goal", "method", "weakness")}
    yield from (Line(key, text, 0) for key, told in texts.items() for text in told if text)


def _warnings(teller: Teller, shape: str, scope: Scope) -> list[str]:
    """The first two steps of the countdown. In a campaign, what follows from a move is in its game session instead."""
    plot = teller.plot
    if shape == "site":
        return [teller.text(plot, "alert", scope) for _ in range(2)]
    follows = [teller.told(teller.plan.made[-1], "then")] if shape != "campaign" else []
    covers = [teller.text(plot, "cover", scope, teller.in_style(plot, "cover")), teller.text(plot, "cover", scope)]
    return list(dict.fromkeys(filter(None, [*follows, *covers])))[:2]


def _truth(teller: Teller, shape: str) -> str:
    """The goal in the GM's words, why it is now, who runs the errands, and what the party can do."""
    lore, plot = teller.lore, teller.plot
    wish = as_wish(teller.phrase(lore.villain.fact("goal")))
    scope = {"role": teller.phrase(lore.villain.fact("role")), "wish": wish, "who": teller.text(teller.hand, "is")}
    scope["due"] = literal(ended(_ASIDE.sub("", unlinked(lore.deadline))))
    opening = "drive" if lore.villain.fact("drive") else "truth" if wish.startswith("to ") else "stated"
    told = [teller.text(plot, opening, scope), literal(ended(unlinked(lore.belief)))]
    told += [_method_told(teller), teller.text(plot, "now", scope)]
    errands = [line for line in plot.all("errands") if ("{ally}" in line.text) == bool(teller.ally)]
    told.append(teller.text(plot, "errands", scope, errands))
    told.append(teller.text(plot, "raid" if shape == "site" else "task"))
    return " ".join(filter(None, told))


def _method_told(teller: Teller) -> str:
    """The GM's words stand alone if they are a sentence, and get a subject if they are things that the villain does."""
    words = unlinked(teller.lore.villain.fact("method"))
    if _IS_SENTENCE.match(words):
        return literal(ended(words))
    if teller.method.is_deeds:
        return f"{{villain}} {teller.phrase(words)}."
    return teller.text(teller.plot, "way", {"means": teller.phrase(words)})


def _step_of_plan(teller: Teller, link: Link) -> str:
    """A move, what in the notes makes it needful, and why it is not done more simply."""
    links = teller.plan.links
    if link is teller.plan.goal:
        return f"**The goal.** {teller.told(link, 'step')}"
    noticed = teller.noticed(link)
    scope = teller.scope(link) | {"last": teller.told(teller.plan.goal, "aim")}
    scope["noticed"] = teller.told(noticed, "trace") if noticed else ""
    need = teller.text(teller.reason(link), "why", scope)
    why = [need, "*Why this way:*" if need else "", teller.told(link, "because")]
    if link.move.is_made and link.target.against == "person":
        following = teller.told(links[links.index(link) + 1], "aim")
        why.append(teller.text(teller.plot, "onward", {**scope, "next": following}))
    state, keys = ("**Done.**", ["done", "since"]) if link.move.is_made else ("**Still to come.**", ["step"])
    return " ".join(filter(None, [state, *(teller.told(link, key) for key in keys), "*Why:*", *why]))


def _hooks(teller: Teller, scope: Scope) -> Iterator[str]:
    """One for each person who is in trouble, one for each trace of the plan, and some that suit any plot."""
    for link in teller.plan.links:
        yield teller.text(teller.reason(link), "hook", teller.scope(link))
        if not link.target.mark and link is not teller.plan.goal:
            yield teller.text(teller.plot, "news", {"trace": teller.told(link, "trace")})
    yield from (teller.text(teller.plot, "hook", scope) for _ in range(_HOOKS))


def _questions(teller: Teller) -> Iterator[str]:
    """What only the GM can know, the most needed first. Each comes with the answer that the adventure assumes."""
    part, lore = teller.library.part("questions"), teller.lore
    yield teller.text(part, "aim") if lore.villain.fact("drive") else ""
    yield "" if lore.villain.fact("weakness") else teller.text(part, "weakness")
    for link in reversed(teller.plan.links):
        yield "" if link is teller.plan.goal and teller.judge else teller.told(link, "question")
        if link.target.thing and not lore.keeper_of(link.target.thing):
            yield teller.text(part, "keeper", teller.scope(link))
    yield "" if lore.villain.fact("lair") or not lore.villain.member else teller.text(part, "lair")


def _ties(teller: Teller) -> Iterator[str]:
    """What the notes say of whatever the GM asked for that has no part in the plan or in a scene."""
    lore, plan = teller.lore, teller.plan
    shown = {*teller.quoted, plan.haunt}
    shown |= {entry for link in plan.links for entry in (link.place, link.host, link.target.thing) if entry}
    for entry in (*lore.people, *lore.places, *lore.things):
        if not entry.distance and entry not in shown:
            yield f"**{capitalised(teller.name(entry))}:** {teller.reminder(entry) or 'Close to all this.'}"


def _papers(teller: Teller) -> Iterator[Part]:
    """The list of the errands, and the villain's orders for the last move."""
    *errands, goal = teller.plan.links
    rows = {"list": [f"- {teller.told(link, 'jot')}{' *Done.*' * (link in teller.plan.made[:-1])}" for link in errands]}
    rows["orders"] = [teller.told(goal, "jot")]
    for name, lines in rows.items():
        part = teller.library.part("paper", name)
        body = [teller.text(part, "start"), "", *lines, "", teller.text(part, "close")]
        heads = [
            Line("title", teller.text(part, "title"), 0),
            Line("form", "letter", 0),
            Line("hand", _HANDWRITING[name], 0),
        ]
        yield Part("prop", name, 0, heads + [Line("body", text, 0) for text in body])
