"""An edition as Foundry VTT journal entries and roll tables, one document to a file, by its published types."""

import json
import re
from html import escape
from itertools import accumulate
from typing import Any

from generator.cache import Memo, digest
from generator.chance.cells import Cell, Choice, Draw, parse_cell
from generator.chance.dice import Dice
from generator.chance.tables import Table
from generator.editions.edition import Edition
from generator.editions.fields import public_fields, without_comments
from generator.editions.pages import Page
from generator.people.records import public_record
from generator.people.sheets import sheet_of
from generator.problems import Refusal
from generator.publish.exports.foundry_secrets import with_secret_sections
from generator.publish.html.resolver import Bodies, Resolver
from generator.publish.output import Artifact, ready
from generator.publish.site.addresses import Addresses, file_address, unique
from generator.publish.site.assets import campaign_file
from generator.publish.site.rolling import TableFinder
from generator.publish.templating import Templates
from generator.systems.contract import Record
from generator.text.plain import plain, without_markup
from generator.words import capital

#: The folder in Foundry's `Data` that the export's `files` folder is copied into.
DATA_FOLDER = "gamerunner"
_STATS = {"coreVersion": "13.341"}


class _Resolver(Resolver):
    """Foundry gives an imported entry a new id, so links between entries stay as text."""

    def __init__(self, edition: Edition, bodies: Bodies) -> None:
        super().__init__(edition, bodies)
        self.used: set[str] = set()
        self._templates = Templates()

    def picture(self, page: Page, path: str, attributes: str) -> str:
        self.used.add(path)
        return f'<img src="{DATA_FOLDER}/{file_address(path)}"{attributes}>'

    def stat_block(self, target: Page) -> str:
        """For the GM, the whole sheet is a secret, under whatever players may see of it."""
        assert target.record
        whole = self._sheet(target.record)
        if not self.edition.audience.gm:
            return whole
        game = self.edition.settings.games.named(target.record["system"])
        public = "" if target.hidden else self._sheet(without_comments(public_record(target.record, game)))
        return whole if whole == public else f'{public}<div class="secret">{whole}</div>'

    def _sheet(self, record: Record) -> str:
        sheet = sheet_of(record, self.edition.settings.ruleset(record["system"]))
        blocks = self._templates.render("blocks.html", {"blocks": sheet.blocks, "level": 3})
        return f"<p><strong>{escape(sheet.title)}</strong> {escape(sheet.subtitle)}</p>{blocks}"

    def _fact(self, page: Page, key: str) -> str:
        """A field is marked as secret if players would not get it as it stands."""
        value = page.field(key)
        public = key in public_fields(page.kind, self.edition.settings) and without_comments(value) == value
        marked = "" if public else ' class="secret"'
        return f"<p{marked}><strong>{capital(key)}:</strong> {escape(plain(value))}</p>"

    def entry(self, page: Page) -> str:
        picture = self.edition.picture_of(page)
        keys = () if page.record else ("headline", "from", "to", "at", "date", "reward", "look", "manner")
        parts = [self.picture(page, picture, ' alt=""')] if picture else []
        parts += [self._fact(page, key) for key in keys if page.field(key)]
        markup = "".join([*parts, self.stat_block(page) if page.record else "", self.html(page)])
        return with_secret_sections(markup, page.path) if self.edition.audience.gm else markup


def foundry_files(edition: Edition, memo: Memo) -> dict[str, Artifact]:
    bodies, addresses, finder = Bodies(memo), Addresses(edition.pages.values()), TableFinder(edition)
    bodies.prepare((page.prose, page.kind) for page in edition.pages.values())
    resolver = _Resolver(edition, bodies)
    # Players may read what was exported for all of them. The rest starts as the GM's alone.
    shared = {"ownership": {"default": 0 if edition.audience.gm or edition.audience.names else 2}, "_stats": _STATS}
    documents = {}
    for page in edition.pages.values():
        text = {"format": 1, "content": resolver.entry(page)}
        entry = {
            "name": page.title,
            "pages": [{"_id": _id(page.path), "name": page.title, "type": "text", "text": text, "_stats": _STATS}],
        }
        documents[f"journal/{addresses.of[page.path].removesuffix('.html')}.json"] = entry
        marked = {int(ref.name) for ref in resolver.body(page).refs if ref.kind == "table"}
        for number, table in enumerate(finder.of(page.path).all if marked or "^" in page.text else ()):
            if not table.problem and (number in marked or any(name.startswith("^") for name in table.names)):
                documents[f"tables/{unique(table.name, f'{page.path}#{number}')}.json"] = _roll_table(table)
    files = {path: ready(json.dumps(document | shared, ensure_ascii=False)) for path, document in documents.items()}
    return files | {file_address(path): campaign_file(edition.files[path], path) for path in sorted(resolver.used)}


def _id(*parts: str) -> str:
    return digest(*parts)[:16]


def _roll_table(table: Table) -> dict[str, Any]:
    rows = [row for row in table.rows if row.weight]
    ends = list(accumulate(row.weight for row in rows))
    results = [
        {
            "_id": _id(table.path, table.name, str(end)),
            "type": "text",
            "description": ", ".join(_description(cell) for cell in row.cells if cell),
            "weight": row.weight,
            "range": [end - row.weight + 1, end],
        }
        for row, end in zip(rows, ends, strict=True)
    ]
    return {"name": table.name, "formula": f"1d{ends[-1]}", "replacement": True, "results": results}


def _description(text: str) -> str:
    try:
        return _cell(parse_cell(text))
    except Refusal:
        return escape(plain(text))


def _cell(cell: Cell) -> str:
    """Dice become Foundry's inline rolls. It has no nested tables in text, so those are named for the GM to roll."""
    parts = []
    for part in cell:
        if isinstance(part, Dice):
            parts.append(f"[[{re.sub('[x×]', '*', part.text).replace('−', '-').replace('%', '100')}]]")
        elif isinstance(part, Choice):
            parts.append(f"({' / '.join(map(_cell, part.options))})")
        elif isinstance(part, Draw):
            parts.append(escape(f"({part.number} × {part.name})" if part.number > 1 else f"({part.name})"))
        else:
            parts.append(escape(without_markup(part)))
    return "".join(parts)
