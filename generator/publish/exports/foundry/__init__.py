"""An edition for Foundry VTT, by its published types: one macro that imports it all, and each document by itself."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from generator.cache import Memo, digest
from generator.chance.tables import Table
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.problems import Problem, Refusal
from generator.publish.exports.foundry.entries import DATA_FOLDER, Entries, with_links, without_links
from generator.publish.exports.foundry.tables import roll_table
from generator.publish.html.bodies import Bodies
from generator.publish.output import Artifact, ready
from generator.publish.site.addresses import Addresses, file_address, unique
from generator.publish.site.assets import campaign_file
from generator.publish.site.rolling import TableFinder
from generator.publish.templating import Templates
from generator.words import counted

MACRO = "import-macro.json"
#: Foundry sends a macro to every browser that joins, so it carries files only up to this many bytes in all.
MOST_CARRIED = 20_000_000
#: Foundry's `CONST.FOLDER_MAX_DEPTH`, and its levels of ownership.
_FOLDER_DEPTH, _NONE, _OBSERVER = 4, 0, 2
#: The warnings that something of a plug-in's is missing from the export.
_OF_PLUG_INS = ("plug-in-data", "map-markers", "stat-block", "diagram")
_STATS = {"coreVersion": "13.341"}

Document = dict[str, Any]


class _Documents:
    """An edition's folders, entries and tables. Ids differ by audience, so no import replaces another's text."""

    def __init__(self, edition: Edition) -> None:
        self._edition, audience = edition, edition.audience
        reader = "GM" if audience.gm else max(sorted(audience.names), key=len, default="").title()
        self.title = f"{edition.settings.title} ({reader})" if reader else edition.settings.title
        self.key = digest(edition.settings.title, repr((audience.gm, reader)))[:16]
        # Players may read what was exported for all of them. The rest starts as the GM's alone.
        self.shared = {"ownership": {"default": _NONE if reader else _OBSERVER}, "_stats": _STATS}
        self.folders: dict[str, Document] = {}

    def id(self, *parts: str) -> str:
        return digest(self.key, *parts)[:16]

    def uuid_of(self, page: Page) -> str:
        return f"JournalEntry.{self.id(page.path)}.JournalEntryPage.{self.id(page.path, 'page')}"

    def folder(self, kind: str, path: str) -> str:
        """The id of the folder for a note's documents of one kind. Those too deep share their parent's."""
        names, parent = [self.title, *path.split("/")[:-1]][:_FOLDER_DEPTH], None
        for depth, name in enumerate(names, 1):
            own = self.id(kind, *names[:depth])
            self.folders[own], parent = {"_id": own, "name": name.strip() or "…", "type": kind, "folder": parent}, own
        return own

    def entry(self, page: Page, content: str) -> Document:
        text = {"format": 1, "content": content}
        own = {"_id": self.id(page.path, "page"), "name": page.title, "type": "text", "text": text, "_stats": _STATS}
        return {"name": page.title, "pages": [own]} | self.shared


def foundry_files(edition: Edition, players: Edition, memo: Memo) -> tuple[dict[str, Artifact], list[Problem]]:
    """In the GM's edition, what `players` lack is marked as secret. For any other, pass the same edition twice."""
    bodies, addresses, made = Bodies(memo), Addresses(edition.pages.values()), _Documents(edition)
    bodies.prepare((page.prose, page.kind) for page in edition.pages.values())
    resolver = Entries(edition, players, bodies, made.uuid_of)
    finder = TableFinder(edition, lambda page: resolver.body(page).tables)
    singles: dict[str, Document] = {}
    entries, tables = [], []
    for page in edition.pages.values():
        content = resolver.entry(page)
        singles[f"journal/{addresses.of[page.path].removesuffix('.html')}"] = made.entry(page, without_links(content))
        place = {"_id": made.id(page.path), "folder": made.folder("JournalEntry", page.path)}
        entries.append(made.entry(page, with_links(content)) | place)
        for name, table in _rollable(page, resolver, finder):
            singles[f"tables/{unique(table.name, name)}"] = document = roll_table(table) | made.shared
            tables.append(document | {"_id": made.id(name), "folder": made.folder("RollTable", page.path)})
    used = {file_address(path): campaign_file(edition.files[path], path) for path in sorted(resolver.used)}
    carried = _carried(used)
    data = {
        "title": made.title,
        "key": made.key,
        "readers": sorted(edition.audience.names),
        "folders": list(made.folders.values()),
        "entries": entries,
        "tables": tables,
        "directory": f"{DATA_FOLDER}/files",
        "files": {address.rpartition("/")[2]: b64encode(content).decode() for address, content in carried.items()},
    }
    command = f"const exported = {json.dumps(data, ensure_ascii=False)};\n{Templates().source('html/foundry-macro.js')}"
    singles[MACRO.removesuffix(".json")] = {
        "name": f"Import {made.title}",
        "type": "script",
        "command": command,
        "_stats": _STATS,
    }
    files = {f"{path}.json": ready(json.dumps(document, ensure_ascii=False)) for path, document in singles.items()}
    files |= used | {
        address: used[address]._replace(make=partial(bytes, content)) for address, content in carried.items()
    }
    problems = [problem for problem in resolver.problems if problem.code in _OF_PLUG_INS]
    if len(carried) == len(used):
        return files, problems
    left = counted(len(used) - len(carried), "file")
    fault = f"the macro does not carry {left}, past its limit of {MOST_CARRIED // 10**6} MB"
    remedy = f"copy this export's files folder into Foundry's Data/{DATA_FOLDER}"
    return files, [*problems, Problem(fault, warning=True, remedy=remedy, code="foundry-files")]


def _rollable(page: Page, resolver: Entries, finder: TableFinder) -> Iterator[tuple[str, Table]]:
    """The tables that have a button on the site or a block id, each with a name that no other has."""
    marked = {int(ref.name) for ref in resolver.body(page).refs if ref.kind == "table"}
    for number, table in enumerate(finder.of(page.path).all if marked or "^" in page.text else ()):
        if not table.problem and (number in marked or any(name.startswith("^") for name in table.names)):
            yield f"{page.path}#{number}", table


def _carried(files: dict[str, Artifact]) -> dict[str, bytes]:
    """As many files as fit in the macro."""
    carried, room = {}, MOST_CARRIED
    for address, artifact in files.items():
        with suppress(Refusal, OSError):  # Writing the file reports that it is damaged.
            content = artifact.make()
            if (room := room - len(content)) < 0:
                break
            carried[address] = content
    return carried
