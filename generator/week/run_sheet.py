"""An adventure on one page, to keep in front of you while you run it."""

import re
from collections import Counter
from collections.abc import Iterator

from generator.adventures.adventure import Actor, Adventure, Fight, Scene, linked_names
from generator.adventures.notes.outline import bold_key
from generator.adventures.notes.reading import read_adventure
from generator.adventures.wording import as_phrase, ended, sentences
from generator.editions.pages import Page
from generator.text.plain import plain
from generator.words import capital

WORDS = 650
#: What is given up, in order, until the sheet fits.
_EXTRAS = ("hooks", "clues", "things", "voices", "plan", "wins", "fights", "twist", "cast")


def run_sheet(page: Page) -> str:
    """Markdown with no links, from the GM's page of an adventure."""
    adventure = read_adventure(page.text)
    if not adventure.scenes:
        return _within(page.prose)
    for given_up in range(len(_EXTRAS) + 1):
        sheet = "\n\n".join(_sections(adventure, _EXTRAS[given_up:])) + "\n"
        if _length(sheet) <= WORDS:
            break
    return _within(sheet)


def _length(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


def _within(text: str) -> str:
    """As many whole lines as fit."""
    left = WORDS
    lines: list[str] = []
    for line in text.split("\n"):
        if _length(line) > left:
            return "\n".join([*lines, " ".join(line.split()[:left]) + " …", ""])
        left -= _length(line)
        lines.append(line)
    return text


def _opening(text: str, count: int = 1) -> str:
    """Its first sentences, as plain text."""
    return " ".join(sentences(plain(" ".join(text.split())))[:count])


def _sections(adventure: Adventure, kept: tuple[str, ...]) -> Iterator[str]:
    hooks = [f"- {f'**{h.character}:** ' * bool(h.character)}{_opening(h.text, 2)}" for h in adventure.hooks]
    sections = {
        "The truth": [plain(adventure.truth)],
        "The plan": [f"1. {_opening(move.text, 2)}" for move in adventure.plan] * ("plan" in kept),
        "Hooks": hooks * ("hooks" in kept),
        "Cast": [_person(actor, "voices" in kept) for actor in adventure.cast] * ("cast" in kept),
        "Countdown": [f"- [{'x' if step.done else ' '}] {plain(step.text)}" for step in adventure.countdown],
        "Twist": [_opening(adventure.twist, 2)] * ("twist" in kept),
        "Scenes": ["\n\n".join(_scene(scene, adventure.numbers, kept) for scene in adventure.scenes)],
    }
    yield from ("\n".join([f"## {title}", *lines]) for title, lines in sections.items() if any(lines))


def _person(actor: Actor, voiced: bool) -> str:
    want = f"wants {as_phrase(_opening(actor.want))}" if actor.want else ""
    about = ", ".join(filter(None, (f"**{plain(actor.name)}**", plain(actor.role), want)))
    voice = plain(actor.voice or actor.manner)
    return f"- {ended(about)}" + f" *{voice}*" * bool(voice and voiced)


def _fight(fight: Fight, with_numbers: bool) -> str:
    foes = [
        f"{foe.count} × " * bool(foe.count) + plain(foe.name) + f" ({foe.numbers})" * bool(foe.numbers and with_numbers)
        for foe in fight.foes
    ]
    told = ended(", and ".join(foes)) or _opening(fight.text)
    return f"{told} {plain(fight.odds)}".strip() if with_numbers else told


def _scene(scene: Scene, numbers: dict[str, int], kept: tuple[str, ...]) -> str:
    about = [f"{scene.minutes} min"] * bool(scene.minutes) + [scene.part] * (scene.part in ("optional", "finale"))
    about += [plain(scene.where.partition(" ")[2])] if scene.where else []
    who = ", ".join(plain(actor.name) or _opening(actor.text) for actor in scene.people)
    lines = [f"**Who:** {who}"] if who else [capital(_opening(obstacle.text)) for obstacle in scene.obstacles]
    things = [plain(key) for thing in scene.things if (key := bold_key(thing.text)[0])]
    lines += [f"**Here:** {'; '.join(things)}"] * bool(things and "things" in kept)
    moments = [plain(test.moment) for test in scene.tests if linked_names(test.moment)]
    lines += [f"**Moment:** {', '.join(moments)}"] * bool(moments)
    lines += [f"**Fight:** {_fight(fight, 'fights' in kept)}" for fight in scene.fights]
    lines += [f"**Win:** {_opening(test.attempt)}" for test in scene.tests if test.wins and "wins" in kept]
    clues = [clue for clue in scene.clues if clue.points_to in numbers]
    if "clues" in kept:
        lines += [f"[{'x' if c.found else ' '}] {_opening(c.text)} → {numbers[c.points_to]}" for c in clues]
    elif leads := Counter(sorted(numbers[clue.points_to] for clue in clues)):
        lines.append("**Clues to** " + ", ".join(f"{n}{f' (×{times})' * (times > 1)}" for n, times in leads.items()))
    if exits := [str(numbers[way.to] or "outside") for way in scene.exits if way.to in numbers]:
        lines.append(f"**Exits to** {', '.join(exits)}")
    number = f"{numbers[scene.id]}. " if numbers[scene.id] else ""
    # One paragraph to a scene: as a list, a large site would run over the page.
    lines = [f"*{capital(', '.join(about))}.*"] * bool(about) + [re.sub(r"(?<=[\w)])$", ".", line) for line in lines]
    return f"### {number}{plain(scene.title)}\n{' '.join(lines)}"
