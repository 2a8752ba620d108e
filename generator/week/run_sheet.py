"""An adventure on one page, to keep in front of you while you run it."""

import re
from collections import Counter
from collections.abc import Iterator

from generator.adventures.adventure import Adventure, Scene, read_adventure
from generator.editions.pages import Page
from generator.text.plain import plain
from generator.words import capital

WORDS = 650
#: What is given up, in order, until the sheet fits.
_LUXURIES = ("hooks", "clues", "things", "voices", "wins", "fights", "twist", "cast")
_SENTENCE = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\bMrs\.) +(?=[^a-z])")


def run_sheet(page: Page) -> str:
    """Markdown with no links, from the GM's page of an adventure."""
    adventure = read_adventure(page.text)
    if not adventure.scenes:
        return _within(page.prose)
    for given_up in range(len(_LUXURIES) + 1):
        sheet = "\n\n".join(_sections(adventure, _LUXURIES[given_up:])) + "\n"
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


def _opening(text: str, sentences: int = 1) -> str:
    return " ".join(_SENTENCE.split(plain(" ".join(text.split())))[:sentences])


def _sections(adventure: Adventure, kept: tuple[str, ...]) -> Iterator[str]:
    hooks = [f"- {f'**{h.character}:** ' * bool(h.character)}{plain(h.text)}" for h in adventure.hooks]
    numbers = {scene.id: n for n, scene in enumerate(adventure.scenes, 0 if adventure.scenes[0].exits else 1)}
    sections = {
        "The truth": [plain(adventure.truth)],
        "Hooks": hooks * ("hooks" in kept),
        "Cast": [_person(item.text, "voices" in kept) for item in adventure.section("cast").items] * ("cast" in kept),
        "Countdown": [f"- [{'x' if step.done else ' '}] {plain(step.text)}" for step in adventure.countdown],
        "Twist": [_opening(adventure.section("twist").text, 2)] * ("twist" in kept),
        "Scenes": ["\n\n".join(_scene(scene, numbers, kept) for scene in adventure.scenes)],
    }
    yield from ("\n".join([f"## {title}", *lines]) for title, lines in sections.items() if any(lines))


def _person(text: str, voiced: bool) -> str:
    voice = re.search(r"\*(?:Voice|Manner):\* ([^*]+)", text)
    line = re.sub(r"^[^,]+?(?=,| wants )", r"**\g<0>**", _opening(text))
    return f"- {line}" + (f" *{plain(voice[1])}*" if voice and voiced else "")


def _scene(scene: Scene, numbers: dict[str, int], kept: tuple[str, ...]) -> str:
    def keyed(*keys: str) -> list[str]:
        return [item.rest for item in scene.items if item.key.lower() in keys]

    where = re.search(r", (?:at|in|on|under) (.*)", scene.about)
    about = [f"{scene.minutes} min"] * bool(scene.minutes) + [scene.part] * (scene.part in ("optional", "finale"))
    about += [plain(where[1])] if where else []
    who = [re.split(r",| wants |\.", plain(text))[0] for text in keyed("who")]
    lines = [f"**Who:** {', '.join(who)}"] if who else [capital(_opening(text)) for text in keyed("obstacle")]
    things = [plain(i.key) for i in scene.items if i.key and not i.text.startswith(f"**{i.key}:")]
    lines += [f"**Here:** {'; '.join(things)}"] * bool(things and "things" in kept)
    moments = re.findall(r"\*\*Moment\*\* for (\[\[.*\]\])", scene.text)
    lines += [f"**Moment:** {plain(', '.join(moments))}"] * bool(moments)
    if scene.fight:
        foes = re.search(r"\*Foes:\* (.*?)(?: \*Odds:\*.*?([<>]?[0-9]+%)|$)", scene.fight)
        told = _opening(scene.fight) if not foes else plain(foes[1]) + (f" Odds {foes[2]}." if foes[2] else "")
        lines.append(f"**Fight:** {told if 'fights' in kept else re.sub(r' [(][^()]*[)]', '', told)}")
    lines += [f"**Win:** {_opening(text)}" for text in keyed("win") if "wins" in kept]
    clues = [clue for clue in scene.clues if clue.points_to in numbers]
    if "clues" in kept:
        lines += [f"[{'x' if c.found else ' '}] {_opening(c.text)} → {numbers[c.points_to]}" for c in clues]
    elif leads := Counter(sorted(numbers[clue.points_to] for clue in clues)):
        lines.append("**Clues to** " + ", ".join(f"{n}{f' (×{times})' * (times > 1)}" for n, times in leads.items()))
    if exits := [str(numbers[way] or "outside") for way in scene.exits if way in numbers]:
        lines.append(f"**Exits to** {', '.join(exits)}")
    number = f"{numbers[scene.id]}. " if numbers[scene.id] else ""
    # One paragraph to a scene: as a list, a large site would run over the page.
    lines = [f"*{capital(', '.join(about))}.*"] * bool(about) + [re.sub(r"(?<=[\w)])$", ".", line) for line in lines]
    return f"### {number}{plain(scene.title)}\n{' '.join(lines)}"
