"""An adventure as its note tells it, whether it was rolled or written by hand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.words import fold

_HEADING = re.compile(r" {0,3}(#{1,2}) +(.*)")
_FENCE = re.compile(r" {0,3}(```|~~~)")
_ABOUT = re.compile(r"(?i)([*_])((opening|scene|room|optional|finale)\b.*)\1\.?")
_TIME = re.compile(r"(?i)\b([0-9]{1,4}(?:\.[0-9])?) *(min|h(?:ou)?r)")
_ITEM = re.compile(r"(?:> ?)*([ \t]*)(?:[-*+]|[0-9]{1,3}[.)]) +(?:\[(.)\] +)?(.*)")
_KEY = re.compile(r"\*\*(.{1,200}?)\*\*:? *")
_LINK = re.compile(r"\[\[([^\[\]|#\\]*)(?:#([^\[\]|\\]*))?(?:\\?\|[^\[\]]*)?\]\]|\[[^\[\]]*\]\(#([^()]*)\)")
_ARROW = re.compile(r"(?:→|->) *(?=\[)")
_ONLY = re.compile(r"(?i)\(only (?:\[\[)?([^\[\]|()]+)")
# The GM's edition marks its secrets with control characters.
_MARKS = re.compile("[\x0e\x0f]")


class Item(NamedTuple):
    """A list item on one line. `box` is what its tick box holds, if it has one."""

    text: str
    line: int
    box: str = ""

    @property
    def key(self) -> str:
        """The words in bold that it starts with."""
        return match[1].rstrip(": ") if (match := _KEY.match(self.text)) else ""

    @property
    def rest(self) -> str:
        return self.text[match.end() :] if (match := _KEY.match(self.text)) else self.text


class Section(NamedTuple):
    title: str
    line: int
    text: str
    items: tuple[Item, ...]


class Clue(NamedTuple):
    """`found_in` and `points_to` are scene ids. `only` is the one character who can find it, if any."""

    text: str
    found: bool
    line: int
    found_in: str
    points_to: str
    only: str = ""


class Scene(NamedTuple):
    """`part` is opening, scene, room, optional or finale, and `about` the line in italics that says so.

    `names` are the notes that it links to, and `exits` the ids of the scenes that a map joins it to.
    """

    id: str
    title: str
    part: str
    line: int
    clues: tuple[Clue, ...] = ()
    exits: tuple[str, ...] = ()
    minutes: int = 0
    names: tuple[str, ...] = ()
    fight: str = ""
    about: str = ""
    text: str = ""
    items: tuple[Item, ...] = ()


class Hook(NamedTuple):
    character: str
    text: str


class Step(NamedTuple):
    text: str
    done: bool
    line: int


class Adventure(NamedTuple):
    """Every text is Markdown. `sections` holds whatever is not a scene."""

    scenes: tuple[Scene, ...]
    truth: str = ""
    hooks: tuple[Hook, ...] = ()
    countdown: tuple[Step, ...] = ()
    sections: tuple[Section, ...] = ()

    @property
    def clues(self) -> list[Clue]:
        return [clue for scene in self.scenes for clue in scene.clues]

    def first(self, part: str) -> Scene | None:
        return next((scene for scene in self.scenes if scene.part == part), None)

    def section(self, word: str) -> Section:
        """The first whose heading has that word, or an empty one."""
        return next((s for s in self.sections if word in fold(s.title)), Section("", 0, "", ()))


def scene_id(title: str) -> str:
    return re.sub(r"[\W_]+", "-", re.sub(r"['’]|\{[:.#][^{}]*\}", "", fold(title))).strip("-") or title


def read_adventure(text: str, first_line: int = 1) -> Adventure:
    """Never refuses: what is not in our form is passed over. `first_line` is where the text starts in its file."""
    scenes, others = [], []
    for section in _sections(_MARKS.sub("", text), first_line):
        if about := _ABOUT.fullmatch(section.text.partition("\n")[0].strip()):
            scenes.append(_scene(section, about[3].lower(), about[2]))
        else:
            others.append(section)
    found = Adventure(tuple(scenes), sections=tuple(others))
    steps = found.section("countdown").items
    return found._replace(
        truth=" ".join(found.section("truth").text.partition("\n\n")[0].split()),
        hooks=tuple(_hooks(found.section("hook"))),
        countdown=tuple(Step(step.text, bool(step.box.strip()), step.line) for step in steps),
    )


def _sections(text: str, first_line: int) -> Iterator[Section]:
    found: list[tuple[str, int, list[str]]] = []
    fence = ""
    for number, line in enumerate(text.split("\n"), first_line):
        if mark := _FENCE.match(line):
            fence = "" if fence == mark[1] else fence or mark[1]
        if not fence and (heading := _HEADING.match(line)):
            found.append((heading[2].strip(" #"), number, []))
        elif found:
            found[-1][2].append("" if fence or mark else line)
    for title, number, lines in found:
        yield Section(title, number, "\n".join(lines).strip(), tuple(_items(lines, number + 1)))


def _items(lines: list[str], first_line: int) -> Iterator[Item]:
    """An item takes in the lines that continue it and the items under it, unless those have tick boxes."""
    found: list[tuple[list[str], int, str]] = []
    is_open = False
    for number, line in enumerate(lines, first_line):
        item = _ITEM.match(line)
        if item and not (is_open and item[1] and not item[2]):
            found.append(([item[3].strip()], number, item[2] or ""))
            is_open = True
        elif is_open := is_open and bool(item or (line.strip("> ") and not line.startswith(("#", "|", "**")))):
            found[-1][0].append(item[3].strip() if item else line.strip("> \t"))
    return (Item(" ".join(parts), number, box) for parts, number, box in found)


def _scene(section: Section, part: str, about: str) -> Scene:
    here = scene_id(section.title)
    exits = [item.rest for item in section.items if fold(item.key) in ("exit", "exits")]
    time = _TIME.search(about)
    return Scene(
        here,
        section.title,
        part,
        section.line,
        clues=tuple(clue for item in section.items if item.box and (clue := _clue(item, here))),
        exits=tuple(scene_id(link[2] or link[3]) for link in _LINK.finditer(" ".join(exits)) if link[2] or link[3]),
        minutes=round(float(time[1]) * (1 if time[2].lower() == "min" else 60)) if time else 0,
        names=tuple(dict.fromkeys(linked_names(section.text))),
        fight=" ".join(item.rest for item in section.items if fold(item.key).startswith("fight")),
        about=about,
        text=section.text,
        items=section.items,
    )


def linked_names(text: str) -> list[str]:
    return [link[1].strip().rpartition("/")[2] for link in _LINK.finditer(text) if link[1]]


def _clue(item: Item, here: str) -> Clue | None:
    arrows = list(_ARROW.finditer(item.text))
    link = _LINK.match(item.text, arrows[-1].end()) if arrows else None
    if not link:
        return None
    only = _ONLY.search(item.text)
    target = scene_id(link[2] or link[3] or link[1] or "")
    text = item.text[: arrows[-1].start()].strip()
    return Clue(text, bool(item.box.strip()), item.line, here, target, only[1].strip() if only else "")


def _hooks(section: Section) -> Iterator[Hook]:
    """From a list whose items may start with a name and a colon, or from a table of two columns."""
    pairs = []
    for item in section.items:
        named = re.match(r"(\[\[[^\[\]]+\]\]): *(.*)", item.text)
        pairs.append((named[1], named[2]) if named else (item.key, item.rest))
    for row in [line for line in section.text.split("\n") if line.startswith("|")][2:]:
        who, *rest = re.split(r"\|(?![^\[]*\]\])", row.strip("| "))
        pairs.append((who.strip(), " ".join(rest).strip()))
    for who, text in pairs:
        yield Hook(who.strip("[]* ").rpartition("|")[2], text)
