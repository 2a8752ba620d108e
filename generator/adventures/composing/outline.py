"""What a composed adventure says outside its scenes: the truth, the plan, the hooks, the countdown and the rest."""

import re
from collections.abc import Iterator

from generator.adventures.composing.plan import Link
from generator.adventures.composing.scenes import in_own_words
from generator.adventures.composing.teller import Scope, Teller
from generator.adventures.scheme import Line, literal
from generator.adventures.wording import as_wish, capitalised, ended
from generator.text.links import unlinked
from generator.words import capital, listed

MOST_QUESTIONS = 6
_HOOKS, _THREADS, _MOST_LEFT = 4, 3, 4
_IS_SENTENCE = re.compile(r"(?i)(?:he|she|they|it) ")


def plot_lines(teller: Teller, shape: str) -> Iterator[Line]:
    """The scenes must have been told already, since whatever they have left out is taken up here."""
    plot, plan, lore = teller.plot, teller.plan, teller.lore
    latest = plan.made[-1]
    scope: Scope = teller.about(latest.host) | {"here": latest.place}
    is_hidden = bool(latest.place.member and latest.place.member.hidden)
    spare = [p for p in teller.stream.fork("spare").shuffled(lore.people) if p not in (*teller.quoted, plan.runner)]
    untold = next((teller.about(person) for person in spare if person.fact("secret")), None)
    callers = [person for person in (*spare, *lore.people) if person.fact("want") and not lore.is_apart(person)]
    texts = {
        "site": [teller.text(plot, "site")],
        # Every title is offered, so that one can be found that names nothing hidden and is not taken.
        "title": [teller.text(plot, "title", scope) for _ in plot.all("title")],
        "pitch": [teller.text(plot, "pitch", {"here": "" if is_hidden else latest.place})],
        "truth": [_truth(teller, shape)],
        "plan": [_step_of_plan(teller, link) for link in plan.links],
        "question": list(filter(None, _questions(teller)))[:MOST_QUESTIONS],
        "hook": list(dict.fromkeys(_hooks(teller, scope))),
        "tie": list(_ties(teller)),
        "countdown": _countdown(teller, shape, scope),
        "twist": [teller.text(plot, "untold", untold) if untold else teller.text(plot, "twist", scope)],
        "reward": [teller.text(plot, "reward", scope) for _ in range(2)],
        "aftermath": [teller.text(plot, "won", scope), f"If they lose, {teller.told(plan.goal, 'lost')}"],
        "thread": [teller.text(plot, "caller", teller.about(person)) for person in callers[:1]]
        + [teller.text(plot, "thread", scope) for _ in range(_THREADS - bool(callers))],
    }
    texts |= {key: [literal(unlinked(capital(lore.villain.fact(key))))] for key in ("goal", "method", "weakness")}
    yield from (Line(key, text, 0) for key, told in texts.items() for text in told if text)


def _countdown(teller: Teller, shape: str, scope: Scope) -> list[str]:
    """The GM's own clock, if there is one, with the move that is still to come. Otherwise it is ours."""
    plot, plan, situation = teller.plot, teller.plan, teller.lore.situation
    step, clock = teller.told(plan.ahead, "step"), [in_own_words([said]) for said in situation.clock]
    if clock:
        *before, last = clock
        # The move may put its mark out of action, so it follows whatever the clock has them do.
        busy = [at + 1 for at, said in enumerate(before) if plan.ahead.host and plan.ahead.host.is_in(said)]
        before.insert(max([(len(before) + 1) // 2, *busy]), f"{teller.text(plot, 'meanwhile')} {step}")
        return [*before, f"{last} {teller.text(plot, 'hour')}"]
    # In a campaign, what follows from a move is in its game session instead.
    follows = teller.told(plan.made[-1], "then") if shape != "campaign" else teller.text(plot, "cover", scope)
    omens = [in_own_words([said]) for said in situation.omens]
    omens = omens or [teller.text(plot, "cover", scope, teller.in_style(plot, "cover"))]
    end = f"{in_own_words([situation.doom])} {teller.text(plot, 'hour')}" if situation.doom else ""
    return list(dict.fromkeys([follows, *omens, step, end or teller.text(plot, "end")]))


def _truth(teller: Teller, shape: str) -> str:
    """How things stand, the goal and the method, all in the GM's words, and what the party can do."""
    lore, plot = teller.lore, teller.plot
    wish = as_wish(teller.phrase(lore.villain.fact("goal")))
    opening = "drive" if lore.villain.fact("drive") else "truth" if wish.startswith("to ") else "stated"
    aim = teller.text(plot, opening, {"role": teller.phrase(lore.villain.fact("role")), "wish": wish})
    said = [
        *lore.situation.standing,
        *[lore.ending.deadline] * (lore.ending.deadline not in ("", *lore.situation.standing)),
    ]
    secret = in_own_words([lore.villain.fact("secret")])
    task = teller.text(plot, "raid" if shape == "site" else "task")
    return " ".join(filter(None, [in_own_words(said), aim, _method_told(teller), secret, task]))


def _method_told(teller: Teller) -> str:
    """The GM's words stand alone if they are a sentence, and get a subject if they are things that the villain does."""
    words = unlinked(teller.lore.villain.fact("method"))
    if _IS_SENTENCE.match(words):
        return literal(capital(ended(words)))
    if teller.method.is_deeds:
        return f"{{villain}} {teller.phrase(words)}."
    return teller.text(teller.plot, "way")


def _step_of_plan(teller: Teller, link: Link) -> str:
    """A move, what in the notes makes it needful, why it is done in this way, and what it does for the next."""
    if link is teller.plan.goal:
        return f"**The goal.** {teller.told(link, 'step')} *Why this way:* {teller.told(link, 'because')}"
    state, key = ("**Done.**", "done") if link.move.is_made else ("**Still to come.**", "step")
    state = "**Under way.**" if link.move.choice("gives") == "need" else state
    why = [teller.text(teller.reason(link), "why", teller.scope(link)), teller.told(link, "because")]
    why += [teller.onward(link, "onward")] if link.move.is_made else []
    return " ".join(filter(None, [state, teller.told(link, key), "*Why:*", *why]))


def _hooks(teller: Teller, scope: Scope) -> Iterator[str]:
    """One for each move, and some that suit any plot. Players read them, so none quotes a note."""
    yield from (teller.told(link, "hook") for link in teller.plan.links[:-1])
    yield from (teller.text(teller.plot, "hook", scope) for _ in range(_HOOKS))


def _questions(teller: Teller) -> Iterator[str]:
    """What only the GM can know, the most needed first. Each comes with the answer that the adventure assumes."""
    part, lore = teller.library.part("questions"), teller.lore
    yield teller.text(part, "aim") if lore.villain.fact("drive") else ""
    yield "" if lore.villain.fact("weakness") else teller.text(part, "weakness")
    for link in reversed(teller.plan.links):
        yield teller.told(link, "question")
        if (thing := link.target.thing) and not lore.keeper_of(thing) and not lore.place_of(thing):
            yield teller.text(part, "keeper", teller.scope(link))
    yield "" if lore.ending.climax else teller.text(part, "climax")
    yield "" if lore.villain.fact("lair") or not lore.villain.member else teller.text(part, "lair")


def _ties(teller: Teller) -> Iterator[str]:
    """The front page, and the notes that no scene has. Things, and whatever the GM asked for, are quoted."""
    lore, plan = teller.lore, teller.plan
    shown = {*teller.quoted, *teller.visited, *(link.place for link in plan.links)}
    left = [entry for entry in (*lore.people, *lore.places, lore.lair, *lore.things) if entry not in shown]
    left = [entry for entry in left if entry.member and entry.member.note]
    if page := lore.situation.note:
        yield teller.text(teller.plot, "front", {"page": literal(f"[[{page}|your front page]]")})
    for entry in (entry for entry in left if not entry.distance or entry.sort == "thing"):
        yield f"**{capitalised(teller.name(entry))}:** {literal(entry.excerpt) or 'Close to all this.'}"
    if rest := [teller.name(entry) for entry in left if entry.distance and entry.sort != "thing"]:
        yield teller.text(teller.plot, "rest", {"rest": listed(rest[:_MOST_LEFT])})
