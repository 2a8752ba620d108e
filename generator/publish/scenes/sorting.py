"""Which parts of a scene can be set in boxes and rows, and which must stay just as the GM typed them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from generator.adventures.adventure import Element, Scene
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS

#: The words of a note that only label a part of a scene. The design says the same in other ways.
LABELS = frozenset(
    {"who", "wants", "look", "voice", "manner", "tell", "weakness", "test", "win", "roll", "fail", "moment", "for"}
    | {"fight", "fights", "foes", "odds", "and", "exit", "exits", "clues", "read", "x"}
)
#: The fields of a scene whose elements have a design of their own.
_DESIGNED = ("aloud", "people", "tests", "fights", "exits", "clues")
#: What a box or a row could not show faithfully: secret marks, pictures, HTML, and block ids that links may need.
_UNUSUAL = re.compile(rf"[{SECRET_OPENS}{SECRET_CLOSES}]|!\[|<[a-zA-Z!/]|```|\n\s*\n")
_BLOCK_ID = re.compile(r"(?m)\s\^[\w-]+$")
#: What reaches outside its own scene: footnotes, links that are defined elsewhere, and secret sections.
_NEEDS_WHOLE_NOTE = re.compile(r"\[\^|\^\[|[^\]]\]\[[^\[]|\{\.secret\}")
_CLUES_LABEL = re.compile(r"(?i)(#{3,6} +clues|\*\*clues:?\*\*:?)\s*")
_SESSION = re.compile(r"(?i)\*\*this game session")
#: A subheading, or a sentence that leads in to what follows.
_LEAD_IN = re.compile(r"#{3,6} |[^\s>*-].*:\s*$|\*\*[^*]+\*\*:?\s*$")


class Sorted(NamedTuple):
    """`scene` holds only the elements that will be designed. The rest is Markdown, from among them and after them."""

    scene: Scene
    among: str
    after: str


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold().replace("'", "").replace("’", ""))


def sort_scene(scene: Scene, lines: Sequence[str], first_line: int) -> Sorted | None:
    """`lines` are those of the note's text, which starts on `first_line`. None if the scene must all stay as typed."""
    own = {number: lines[number - first_line] for number in range(scene.line, scene.last_line + 1)}
    text = "\n".join(own.values())
    about = next((number for number, line in own.items() if number > scene.line and scene.about in line), None)
    if about is None or _NEEDS_WHOLE_NOTE.search(text) or text.count(SECRET_OPENS) != text.count(SECRET_CLOSES):
        return None
    if any(_UNUSUAL.search(own[number]) for number in range(scene.line, about + 1)):
        return None
    left = {number: line for number, line in own.items() if number > about}
    labels = [number for number, line in left.items() if _CLUES_LABEL.fullmatch(line)]
    # What stands under a subheading or a lead-in would lose its meaning if it were moved.
    lead_in = next((n for n, line in left.items() if n not in labels and _LEAD_IN.match(line)), scene.last_line + 1)
    clues_from = next((number for number in labels if number > lead_in), scene.last_line + 1)
    kept: dict[str, list[Element]] = {name: [] for name in _DESIGNED}
    last = about
    for name in _DESIGNED:
        for (start, end), group in groupby(getattr(scene, name), key=lambda one: (one.line, one.last_line)):
            elements = list(group)
            is_free = start < lead_in or (name == "clues" and start > clues_from)
            is_first = not any(line.strip() and not _SESSION.match(line) for n, line in left.items() if n < start)
            if is_free and (is_first or name != "aloud") and _can_be_designed(elements, own, name == "clues"):
                kept[name] += elements
                left = {number: line for number, line in left.items() if not start <= number <= end}
                last = max(last, end)
    if kept["clues"] and len(kept["clues"]) == len(scene.clues):
        left = {number: line for number, line in left.items() if number not in labels}
    among, after = (_markdown(left, range(*span)) for span in ((about, last + 1), (last + 1, scene.last_line + 1)))
    if not among and not after.lstrip().startswith("!["):
        among, after = after, ""
    return Sorted(replace(scene, **{name: tuple(found) for name, found in kept.items()}), among, after)  # type: ignore[arg-type]


def _can_be_designed(elements: Sequence[Element], lines: dict[int, str], keeps_id: bool) -> bool:
    """Whether elements that share some lines stand apart from the rest, and hold every word of those lines."""
    start, end = elements[0].line, elements[0].last_line
    source = "\n".join(lines[number] for number in range(start, end + 1))
    following = next((lines[number] for number in range(end + 1, end + 3) if lines.get(number, "").strip()), "")
    is_nested = source[0].isspace() or following[:1].isspace() or (keeps_id and source.startswith(">"))
    inside_secret = "".join(line for number, line in lines.items() if number < start)
    if is_nested or inside_secret.count(SECRET_OPENS) > inside_secret.count(SECRET_CLOSES):
        return False
    if _UNUSUAL.search(source.rstrip()) or (_BLOCK_ID.search(source) and not keeps_id):
        return False
    typed = Counter(words(re.sub(r"^[0-9]+[.)]", "", source)))
    return set(typed - Counter(word for text in _texts(tuple(elements)) for word in words(text))) <= LABELS


def _texts(value: object) -> Iterator[str]:
    """Everything that some elements say."""
    if is_dataclass(value):
        said = (field.name for field in fields(value) if field.compare and field.name not in ("found_in", "only"))
        value = tuple(getattr(value, name) for name in said)
    if isinstance(value, tuple):
        yield from (text for part in value for text in _texts(part))
    elif not isinstance(value, bool):
        yield str(value)


def _markdown(lines: dict[int, str], numbers: range) -> str:
    return dedent("\n".join(lines[number] for number in numbers if number in lines)).strip("\n")
