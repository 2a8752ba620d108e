"""A note, its `file.*` fields and its list items, as Dataview shows them to a query."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

from generator.queries.records.facts import Facts, inline_value, link_to, merged, written_links
from generator.queries.records.vault import FILE_FACTS, Reader
from generator.queries.times import midnight, read_date
from generator.queries.values import Link, Record, as_list, leaves, order
from generator.text.blocks import Block, Lines, item_text, outline
from generator.text.inline_fields import inline_fields

_SHORTHANDS = {"due": "📅📆🗓", "completion": "✅", "created": "➕", "start": "🛫", "scheduled": "⏳⌛"}
_TIMES = {"ctime": 0, "cday": 0, "mtime": 1, "mday": 1}


class Note(Record):
    """Names are matched without regard to case."""

    def __init__(self, facts: Facts, reader: Reader) -> None:
        self.facts, self.file, self._reader = facts, File(facts, reader), reader
        self.identity, self.shown = (order(facts.path),), Link(facts.path)

    def __getitem__(self, name: str) -> Any:
        return self.file if name == "file" else self._reader.field(self.facts.fields, name)

    def __iter__(self) -> Iterator[str]:
        return iter({**self.facts.fields, "file": None})


class File(Record):
    def __init__(self, facts: Facts, reader: Reader) -> None:
        self._facts, self._reader = facts, reader
        self.identity, self.shown = (order(facts.path),), Link(facts.path)

    def __getitem__(self, name: str) -> Any:
        facts, reader = self._facts, self._reader
        if name in FILE_FACTS:
            return FILE_FACTS[name](facts)
        if name in _TIMES:
            times = reader.ask("times", facts.path)
            return times and (midnight(times[_TIMES[name]]) if name.endswith("day") else times[_TIMES[name]])
        match name:
            case "outlinks":
                return [Link(path) for path in dict.fromkeys(link.path for link in reader.links(facts.path))]
            case "inlinks":
                return [Link(path) for path in reader.ask("inlinks", facts.path)]
            case "aliases":
                return as_list(facts.properties.get("aliases") or facts.properties.get("alias"))
            case "frontmatter":
                return _AnyCase(facts.properties)
            case "size":
                return len(reader.text(facts.path).encode())
            case "lists":
                return self._items
            case "tasks":
                return [item for item in self._items if item["task"]]
            case "starred":
                return False
            case "day" if day := self._day():
                return day
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        others = ("inlinks", "outlinks", "aliases", "frontmatter", "size", "lists", "tasks", "starred")
        return iter((*FILE_FACTS, *_TIMES, *others, *(["day"] if self._day() else [])))

    def _day(self) -> datetime | None:
        for value in leaves([self._facts.fields.get("date"), self._facts.fields.get("day"), self.shown]):
            if isinstance(value, datetime):
                return value
            if isinstance(value, Link) and (found := re.search("([0-9]{4})-?([0-9]{2})-?([0-9]{2})", value.name)):
                return read_date("-".join(found.groups()))
        return None

    @cached_property
    def _items(self) -> list["Item"]:
        return self._reader.once("items", self._facts.path, lambda reader: _ItemReader(reader.path, reader).items)


class _AnyCase(dict[str, Any]):
    def get(self, key: str, default: Any = None) -> Any:
        return super().get(key.lower(), default)


class Item(Record):
    """An item of a list, which may be a task."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.identity, self.shown = (order(fields["path"]), fields["line"]), fields["text"]

    def __getitem__(self, name: str) -> Any:
        return self.fields[name.lower()]

    def __iter__(self) -> Iterator[str]:
        return iter(self.fields)


class _ItemReader:
    def __init__(self, path: str, reader: Reader) -> None:
        self._path, self._text = path, reader.text(path)
        self._find = lambda name: reader.find(name, path)
        self._lines, self._heading = Lines(self._text, 0), ""
        self.items: list[Item] = []
        self._read(outline(self._text).root, None)

    def _read(self, block: Block, parent: Item | None) -> None:
        for child in block.children:
            if child.kind == "Heading":
                words = re.findall(r"[\w\-\u2600-\u27bf\U0001f000-\U0001faff]+", self._first_line(child))
                self._heading = " ".join(words)
            if child.kind != "Item":
                self._read(child, parent)
                continue
            item = Item(self._fields(child, parent))
            self.items.append(item)
            if parent is not None:
                parent["children"].append(item)
            self._read(child, item)
            if item["task"]:
                done = all(part.get("fullycompleted", True) for part in item["children"])
                item.fields["fullycompleted"] = item["completed"] and done

    def _first_line(self, block: Block) -> str:
        return self._text[block.start : block.end].partition("\n")[0]

    def _fields(self, block: Block, parent: Item | None) -> dict[str, Any]:
        text, line = item_text(self._text, block), self._lines.at(block.start)
        task = re.match(r"\[(.)\](?: |$)", text)
        text, _, block_id = re.sub(r" \^([\w-]+)$", r"\n\1", text[task.end() if task else 0 :]).partition("\n")
        pairs = [(field.key, inline_value(field.value, self._find)) for field in inline_fields(text)]
        for name, signs in _SHORTHANDS.items() if not text.isascii() else ():
            dates = re.findall(rf"[{signs}]\ufe0f?\s*([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})", text)
            pairs += [(name, read_date(date)) for date in dates[:1]]
        section = Link(self._path, part=self._heading)
        own_end = next((child.start for child in block.children if child.kind != "Paragraph"), block.end)
        fields = merged(pairs) | {
            "text": text,
            "visual": text,
            "line": line,
            "linecount": self._text[block.start : own_end].strip().count("\n") + 1,
            "position": {"start": {"line": line}},
            "path": self._path,
            "section": section,
            "header": section,
            "link": Link(self._path, part=f"^{block_id}") if block_id else section,
            "tags": re.findall(r"(?<!\S)#[\w/-]*[^\W\d][\w/-]*", text),
            "outlinks": [link_to(inside, self._find, embed) for inside, embed in written_links(text)],
            "children": [],
            "task": bool(task),
            "annotated": bool(pairs),
            "parent": None if parent is None else parent["line"],
            "blockid": block_id or None,
        }
        if task:
            fields |= {"status": task[1], "checked": task[1] != " ", "completed": task[1] in "xX"}
        return fields
