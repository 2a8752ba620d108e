"""A note or an attachment, as a base sees it."""

from collections.abc import Iterator
from typing import Any

from generator.queries.records.facts import Facts
from generator.queries.records.vault import FILE_FACTS, Reader
from generator.queries.values import Link, Record, distinct, order

_NAMES = ("name", "basename", "fullname", "path", "folder", "ext", "size", "ctime", "mtime")
_NAMES_OF_LISTS = ("tags", "links", "embeds", "backlinks")


class File(Record):
    def __init__(self, facts: Facts, reader: Reader) -> None:
        self.facts, self._reader = facts, reader
        self.identity, self.shown = (order(facts.path),), Link(facts.path)

    @classmethod
    def at(cls, path: str, reader: Reader) -> "File | None":
        if facts := reader.note(path):
            return cls(facts, reader)
        return cls(Facts(path, {}, {}, []), reader) if reader.find(path) == path else None

    def __getitem__(self, name: str) -> Any:
        facts, reader = self.facts, self._reader
        match name:
            case "name" | "path" | "folder" | "ext":
                return FILE_FACTS[name](facts)
            case "fullname":
                return facts.path.rpartition("/")[2]
            case "basename":
                return self["fullname"].rpartition(".")[0]
            case "size":
                return len(reader.text(facts.path).encode()) or None
            case "ctime" | "mtime":
                times = reader.ask("times", facts.path)
                return times and times[name == "mtime"]
            case "tags":
                return [tag.removeprefix("#") for tag in facts.tags]
            case "links" | "embeds":
                return distinct(
                    Link(link.path) for link in reader.links(facts.path) if link.embed == (name == "embeds")
                )
            case "backlinks":
                return [Link(path) for path in reader.ask("inlinks", facts.path)]
            case "properties":
                return facts.properties
            case "file":
                return self
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter((*_NAMES, *_NAMES_OF_LISTS, "properties"))
