"""Telling whether a note is about a villain, a person, a place or a thing, with or without a `kind`."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from generator.adventures.wording import around
from generator.rolls.descriptions import is_named_like_a_place
from generator.rolls.entries import Reading
from generator.text.notes import stem_of

OTHER = "other"
_WORDS = {
    OTHER: "template pc player party faction organisation organization event session journal rule table scheme god "
    "deity story stories quest adventure handout recap",
    "villain": "villain antagonist baddie bbeg nemesis",
    "person": "npc person people character cast crew folk personae who",
    "thing": "item thing object artifact artefact relic treasure macguffin",
    "place": "place location locale site room area region settlement town city village building landmark "
    "district where",
}
_SORT_OF = {form: sort for sort, words in _WORDS.items() for word in words.split() for form in (word, f"{word}s")}
_SORT_OF |= {"cities": "place", "enemies": "villain", "deities": OTHER}
#: A longer note that nobody asked for and that says nothing of its sort is likelier a story than a person.
_LONG_NOTE = 250
_KINDS = {"villain": "villain", "npc": "person", "place": "place"}
_HEAD = re.compile(r"\A\ufeff?\s*---.*?\n---", re.DOTALL)
_KIND = re.compile(r"(?im)^kind *:\W*(\w+)")
_LABELS = re.compile(r"(?im)^(?:type|tags?|category|notetype) *:(.*(?:\r?\n\s*- .*)*)")
_TAGS = re.compile(r"(?m)^#[a-zA-Z].*")
_WIDE = re.compile(
    r"(?i)\b(?:region|geography|continent|country|nation|kingdom|empire|realm|province|territory|plane|planet|world"
    r"|city)s?\b"
)
_NOT_OF_THE_WORLD = re.compile(r"(?i)template.*/|\b(?:mechanics|rules|index|overview|stat ?blocks?)\.md$")
_OVERVIEW = re.compile(
    r"(?i)[\W\d_]*(?:home|index|intro(?:duction)?|prologue|campaign|(?:the )?(?:premise|situation|set-?up))$"
    r"|[\W\d_]*(?:about|welcome) |.*\b(?:read ?me|start here|overview|briefing)\b"
)
_CLOCK = re.compile(
    r"(?i)(?:the )?(?:doom )?(?:clock|countdown|order of events|timetable)"
    r"|(?:what happens )?if (?:they do nothing|no ?(?:body|one) .*)"
)
_OVERVIEW_TAG = re.compile(r"(?im)(?:#|^tags?:.*)overview\b")
_TITLED = re.compile(
    r"(?:Mrs?|Ms|Miss|Dr|Doctor|Sir|Dame|Lord|Lady|Captain|Sergeant|Sheriff|Judge|Justice|Father|Sister|Brother"
    r"|Reverend|Professor|Inspector)\.? [A-Z][\w-]+(?: [A-Z][\w-]+)?$"
)
_SOMEWHERE = re.compile(
    r"(?i)\b(?:at|in|into|on|inside|under|near|from|keeps|runs|tends|walks|guards|lair:) [\"']?(?:the )?$"
)
_SOMETHING = re.compile(
    r"(?i)\b(?:needs|has|holds|carries|owns|wears|wields|stole|steal|take|get|find|seeks) (?:the )?$"
)
#: How many characters before a link are enough to hold one of those.
_BEFORE = 20


def quick_sorts(sources: Mapping[str, str]) -> dict[str, str]:
    """By path, from each note's kind, type, tags or folder, without parsing it. It is "" where those do not tell."""
    sorts = {path: _stated(path, text) for path, text in sources.items()}
    folders: dict[str, Counter[str]] = defaultdict(Counter)
    for path, sort in sorts.items():
        if sort and "/" in path:
            folders[path.rpartition("/")[0]][sort] += 1
    # A note with no sign of its own is like the others in its folder, if they are all alike.
    alike = {folder: next(iter(found)) for folder, found in folders.items() if len(found) == 1}
    return {path: sort or alike.get(path.rpartition("/")[0], "").replace("villain", "") for path, sort in sorts.items()}


def wide_places(sources: Mapping[str, str], sorts: Mapping[str, str]) -> set[str]:
    """The places that are too large for a scene: regions and cities, and any that has a folder of other places."""
    places = {path: stem_of(path) for path, sort in sorts.items() if sort == "place"}
    folders = {folder for path, name in places.items() for folder in path.split("/")[:-1] if folder != name}
    return {path for path, name in places.items() if name in folders or _WIDE.search(_labels(_head(sources[path])))}


def is_overview(path: str, text: str) -> bool:
    """Whether a note at the top of the folder is a front page, by its name or a tag."""
    return "/" not in path and bool(_OVERVIEW.match(stem_of(path)) or _OVERVIEW_TAG.search(text, 0, 4096))


def is_clock(path: str) -> bool:
    """Whether a note's name says that it tells what happens if nobody acts."""
    return bool(_CLOCK.fullmatch(stem_of(path)))


def _head(text: str) -> str:
    return found[0] if (found := _HEAD.match(text, 0, 4096)) else ""


def _labels(head: str) -> str:
    return " ".join(_LABELS.findall(head))


def _stated(path: str, text: str) -> str:
    head = _head(text)
    folders = [_named(folder) for folder in path.split("/")[:-1]]
    if kind := _KIND.search(head):
        word = kind[1].lower()
        return _KINDS.get(word) or (OTHER if word == "character" else _SORT_OF.get(word, OTHER))
    if _NOT_OF_THE_WORLD.search(path) or is_overview(path, text) or is_clock(path):
        return OTHER
    labelled, in_folder = (
        _named(_labels(head) or " ".join(_TAGS.findall(text, 0, 4096))),
        next(filter(None, reversed(folders)), ""),
    )
    if (labelled, in_folder) == ("person", OTHER) and re.search(r"(?i)\b(?:players?|pcs?|party)\b.*/", path):
        return OTHER
    return "villain" if (labelled, in_folder) == ("person", "villain") else labelled or in_folder


def _named(text: str) -> str:
    """The sort that some words name. "Player Characters" are not people of the world."""
    found = {_SORT_OF.get(word) for word in re.findall(r"[a-z]+", text.lower().replace("non-player", "npc"))}
    return next((sort for sort in _WORDS if sort in found), "")


def is_brief(reading: Reading) -> bool:
    return len(reading.note.body.split()) <= _LONG_NOTE


def guessed_sort(reading: Reading, mentions: str, asked_for: bool) -> str:
    """From what a note says, and from the `mentions` of it in other notes. One that is `asked_for` gets some sort."""
    facts = reading.facts
    if "goal" in facts and facts.keys() & {"method", "weakness", "lair"}:
        return "villain"
    if not asked_for and not is_brief(reading):
        return OTHER
    speaks_of_someone = any(sentence.startswith(("He ", "She ", "His ", "Her ")) for sentence in reading.prose[:3])
    speaks_of_someone = speaks_of_someone or bool(_TITLED.match(reading.name))
    if facts.keys() & {"want", "role", "goal"} or speaks_of_someone or reading.note.text("pronouns"):
        return "person"
    before_links = [text[-_BEFORE:] for text, _ in around(mentions, f"[[{reading.note.stem}")]
    if any(map(_SOMEWHERE.search, before_links)) or is_named_like_a_place(reading.name):
        return "place"
    return "thing" if any(map(_SOMETHING.search, before_links)) else "place" if asked_for else OTHER
