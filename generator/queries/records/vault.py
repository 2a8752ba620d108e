"""All the notes that queries may see, with an index of their values.

A query learns everything through `Reader`, which writes down each question and its answer. While those answers
stay the same, so does the query's result, and it need not run again.
"""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar, cast

from generator.cache import digest
from generator.queries.records.facts import Facts, link_to
from generator.queries.values import Link, digits, leaves, order
from generator.text.fences import rewritten

#: The name of one of `Vault`'s methods that starts with `_ask_`, and its arguments.
Question = tuple[Any, ...]
#: A set of notes, as the name of a way to choose them and its arguments. `Vault.select` lists the ways.
Selector = tuple[Any, ...]
EVERY_NOTE: Selector = ("all",)
Worked = TypeVar("Worked")


class Entry(NamedTuple):
    facts: Facts
    #: Digests, which change when the facts do and when the text does.
    facts_stamp: str
    text_stamp: str


class Sources(NamedTuple):
    """Where a vault gets what it does not hold."""

    #: The path that a name means, when it is written in a note in a folder. The folder ends with a slash.
    find: Callable[[str, str], str | None]
    text: Callable[[str], str]
    #: The `written_links` of a note's text.
    links: Callable[[str], list[tuple[str, bool]]]
    #: When a file was made and last changed, if that may be known.
    times: Callable[[str], tuple[datetime, datetime] | None]
    today: datetime


def _tags_with_parents(facts: Facts) -> list[str]:
    parts = [tag.split("/") for tag in facts.tags]
    return list(dict.fromkeys("/".join(tag[:depth]) for tag in parts for depth in range(1, len(tag) + 1)))


#: The facts about a file that can be indexed.
FILE_FACTS: dict[str, Callable[[Facts], Any]] = {
    "path": lambda facts: facts.path,
    "folder": lambda facts: facts.path.rpartition("/")[0],
    "name": lambda facts: Link(facts.path).name,
    "ext": lambda facts: facts.path.rpartition(".")[2],
    "link": lambda facts: Link(facts.path),
    "tags": _tags_with_parents,
    "etags": lambda facts: list(facts.tags),
}


class _Column:
    """The notes that have each value of one field. Numbers count as text, and text is in lower case."""

    def __init__(self, values: Iterable[tuple[str, Any]]) -> None:
        self.by_text: dict[str, set[str]] = {}
        self.by_value: dict[Any, set[str]] = {}
        #: Notes in which it is an object, which the index does not look into.
        self.objects: set[str] = set()
        for path, value in values:
            for leaf in map(digits, leaves(value)):
                if isinstance(leaf, dict):
                    self.objects.add(path)
                elif isinstance(leaf, str):
                    self.by_text.setdefault(leaf.casefold(), set()).add(path)
                elif leaf is not None:
                    self.by_value.setdefault(index_key(leaf), set()).add(path)


def index_key(value: Any) -> tuple[Any, ...]:
    return ("link", value.path) if isinstance(value, Link) else order(value)


class Vault:
    def __init__(self, entries: Mapping[str, Entry], sources: Sources) -> None:
        self.entries, self.sources = entries, sources
        self.forget()

    def forget(self) -> None:
        """Call this when an entry has been replaced."""
        self._answers: dict[Question, Any] = {}
        self._selected: dict[Selector, set[str]] = {}
        self._columns: dict[tuple[str, str], _Column] = {}
        #: What `Reader.once` has worked out, each with the answers that it rests on.
        self.worked_out: dict[Question, tuple[Any, dict[Question, Any]]] = {}

    def answer(self, question: Question) -> Any:
        try:
            return self._answers[question]
        except KeyError:
            answer = self._answers[question] = getattr(self, f"_ask_{question[0]}")(*question[1:])
            return answer

    def still_gives(self, answers: Mapping[Question, Any]) -> bool:
        return all(self.answer(question) == answer for question, answer in answers.items())

    def _ask_notes(self, selector: Selector) -> str:
        return digest(*sorted(self.entries[path].facts_stamp for path in self.select(selector)))

    def _ask_note(self, path: str) -> str | None:
        return self.entries[path].facts_stamp if path in self.entries else None

    def _ask_text(self, path: str) -> str | None:
        return self.entries[path].text_stamp if path in self.entries else None

    def _ask_links(self, path: str) -> list[Link]:
        """Those in a note's front matter and text. They are found only if a query asks, since there are many."""
        if path not in self.entries:
            return []
        find = partial(self._find_from, path)
        in_front = [it for it in leaves(list(self.entries[path].facts.properties.values())) if isinstance(it, Link)]
        return in_front + [link_to(inside, find, embed) for inside, embed in self.sources.links(path)]

    def _find_from(self, source: str, name: str) -> str | None:
        return self.sources.find(name, _folder_of(source)) if name else source

    def _ask_inlinks(self, path: str) -> list[str]:
        return sorted(self.select(("value", "file", "outlinks", ("link", path))), key=order)

    def _ask_find(self, name: str, source: str) -> str | None:
        return self.sources.find(name, source)

    def _ask_times(self, path: str) -> tuple[datetime, datetime] | None:
        return self.sources.times(path)

    def _ask_today(self) -> datetime:
        return self.sources.today

    def _ask_attachments(self) -> list[str]:
        """Only files that a note links to, so that no query brings out a picture that nothing else shows."""
        linked = {link.path for path in self.entries for link in self.answer(("links", path))}
        return sorted(path for path in linked - self.entries.keys() if self._is_attachment(path))

    def _is_attachment(self, path: str) -> bool:
        return not path.endswith(".md") and bool(path) and self.sources.find(path, "") == path

    def select(self, selector: Selector) -> set[str]:
        if selector not in self._selected:
            self._selected[selector] = self._choose(selector)
        return self._selected[selector]

    def _choose(self, selector: Selector) -> set[str]:
        match selector:
            case ("all", *parts):
                smallest, *rest = sorted(map(self.select, parts), key=len) or [self._paths]
                return smallest.intersection(*rest)
            case ("any", *parts):
                return set[str]().union(*map(self.select, parts))
            case ("not", part):
                return self._paths - self.select(part)
            case ("value", space, field, key):
                return self._column(space, field).by_value.get(key, set())
            case ("text", space, field, text):
                return self._column(space, field).by_text.get(text.casefold(), set())
            case ("containing", space, field, text):
                column, text = self._column(space, field), text.casefold()
                return column.objects.union(*(paths for whole, paths in column.by_text.items() if text in whole))
            case ("other than text", space, field):
                return set[str]().union(*self._column(space, field).by_value.values())
            case ("under", folder):
                return {path for path in self._paths if path.startswith(f"{folder}/")}
            case ("folder or note", name):
                return self.select(("under", name)) or self.select(("paths", name, f"{name}.md"))
            case ("paths", *paths):
                return self._paths.intersection(paths)
        raise ValueError(selector)

    @cached_property
    def _paths(self) -> set[str]:
        return set(self.entries)

    def _column(self, space: str, field: str) -> _Column:
        """`space` is `file`, `fields` or `properties`."""
        if (space, field) not in self._columns:
            values = ((path, self._value(entry.facts, space, field)) for path, entry in self.entries.items())
            self._columns[space, field] = _Column(values)
        return self._columns[space, field]

    def _value(self, facts: Facts, space: str, field: str) -> Any:
        if space != "file":
            return getattr(facts, space).get(field)
        return self.answer(("links", facts.path)) if field == "outlinks" else FILE_FACTS[field](facts)


def _folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


class Reader:
    """One query's way into a vault, from the note at `path`."""

    def __init__(self, vault: Vault, path: str) -> None:
        self._vault, self.path = vault, path
        self.answers: dict[Question, Any] = {}
        #: The names of the fields that the query has found in any note, in the order that it found them.
        self.fields_read: dict[str, None] = {}

    def ask(self, *question: Any) -> Any:
        answer = self.answers[question] = self._vault.answer(question)
        return answer

    def once(self, name: str, path: str, work: Callable[["Reader"], Worked]) -> Worked:
        """Works something out about a note for the first query that needs it, and keeps it for the others."""
        if (name, path) not in self._vault.worked_out:
            reader = Reader(self._vault, path)
            self._vault.worked_out[name, path] = work(reader), reader.answers
        result, answers = self._vault.worked_out[name, path]
        self.answers |= answers
        return cast(Worked, result)

    def notes(self, selector: Selector) -> list[Facts]:
        self.ask("notes", selector)
        return [self._vault.entries[path].facts for path in sorted(self._vault.select(selector), key=order)]

    def note(self, path: str) -> Facts | None:
        return self._vault.entries[path].facts if self.ask("note", path) else None

    def text(self, path: str) -> str:
        """Leaflet blocks are emptied, so that a secret marker changes neither a note's size nor a task's line."""
        text = self._vault.sources.text(path) if self.ask("text", path) else ""
        return rewritten(text, lambda fence: fence.holding(""), "leaflet")

    def links(self, path: str) -> list[Link]:
        links: list[Link] = self.ask("links", path)
        return links

    def find(self, name: str, source: str = "") -> str | None:
        source = source or self.path
        found: str | None = self.ask("find", name, _folder_of(source)) if name else source
        return found

    def field(self, fields: Mapping[str, Any], name: str) -> Any:
        """Raises KeyError if there is no such field."""
        value = fields[name.lower()]
        self.fields_read[name.lower()] = None
        return value
