"""What the browser is given for each address: a file of either site, of the players' window, or of the desk."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from generator.cache import digest
from generator.campaign.folder import tables_in
from generator.campaign.tables import table_problems
from generator.editions.pages import Page
from generator.editions.resurvey import asks
from generator.problems import Problem, Refusal, in_file_order, problems_of
from generator.publish import printing
from generator.publish.desk.desk import Desk
from generator.publish.desk.panels.revealing import secrets_of
from generator.publish.desk.preview import Preview
from generator.publish.desk.printouts import printout
from generator.publish.desk.table import Form
from generator.publish.output import Artifact
from generator.publish.plan import Plan
from generator.publish.site.cards import View
from generator.publish.site.site import Site
from generator.publish.templating import Templates

_SCRIPTS = ("live/live.js", "live/live.css", "desk/desk.js", "desk/desk.css")
_MOST_PROBLEMS = 20
#: The players' view may be on a shared screen, so it says only that something is wrong.
_FOR_PLAYERS = Problem("Something needs mending. The GM's edition and the terminal say what.")


class Answer(NamedTuple):
    status: int
    body: bytes = b""
    #: Where the page has moved to.
    location: str = ""
    #: Stands for the body, so that a browser which has it need not get it again.
    key: str = ""


class Pages:
    def __init__(self, preview: Preview, desk: Desk) -> None:
        self._preview, self._desk, self._templates = preview, desk, Templates()
        #: The note that was last shown at each path, and what was wrong with each picture, with its key.
        self._sources: dict[str, str] = {}
        self._spoilt: dict[str, tuple[str, Sequence[Problem]]] = {}

    def get(self, path: str, form: Form, held: str = "") -> Answer:
        """`path` is like `gm/world/map.html`, and `held` is the key of the copy that the browser has."""
        folder, _, address = path.partition("/")
        if path in _SCRIPTS:
            return Answer(200, self._templates.source(f"desk/{address}").encode())
        with self._preview.lock:
            if path == "desk/print.html":
                return self._printout(form)
            if folder in ("gm", "players", "show") and address.endswith(".html"):
                return self._window(address) if folder == "show" else self._page(folder, address)
            if not (file := self._file(folder, address)):
                return Answer(404)
            if file.key == held or not address.startswith("files/"):
                return Answer(304, key=held) if file.key == held else Answer(200, file.make(), key=file.key)
        return self._picture(address, file)  # It may be slow, and needs nothing that the lock guards.

    def _file(self, folder: str, address: str) -> Artifact | None:
        if not (made := self._preview.latest()):
            return None
        if folder == "show":
            return None if self._preview.faults else self._desk.window().get(address)
        return made.sites[folder].asset(address) if folder in made.sites else None

    def _picture(self, address: str, file: Artifact) -> Answer:
        try:
            return Answer(200, file.make(), key=file.key)
        except (Refusal, OSError) as error:
            if self._spoilt.get(address, ("",))[0] != file.key:
                faults = [problem._replace(path=file.source, warning=True) for problem in problems_of(error)]
                self._spoilt[address] = file.key, faults
                self._preview.version.advance()
            return Answer(404)

    def _page(self, folder: str, address: str) -> Answer:
        made, path = self._preview.latest(), f"{folder}/{address}"
        if made and (page := made.sites[folder].note_at(address)) and asks(page):
            self._preview.settle()
            made = self._preview.latest()
        site = made.sites[folder] if made and (folder == "gm" or not self._preview.faults) else None
        page = site.note_at(address) if site else None
        source = self._sources[path] = page.source if page else self._sources.get(path, "")
        data, own = None, list[Problem]()
        try:
            data, own = self._render(made, site, address) if made and site else (None, [])
            own += self._table_problems(page) if page and folder == "gm" else []
        except (Refusal, OSError) as error:
            own = list(problems_of(error))
        moved = site and not data and site.edition.by_source.get(self._preview.watched.renamed.get(source, source))
        if site and moved and site.addresses.of[moved.path] != address:
            return Answer(302, location=f"/{folder}/{site.addresses.of[moved.path]}")
        problems = in_file_order([*own, *(p for p in self._preview.problems() if not p.warning or p.path == source)])
        errors = [problem for problem in problems if not problem.warning]
        # An open page stays as it is through a slip, so that the GM's place in it is not lost.
        is_unread = bool(made and any(one.path == source and not one.access for one in made.survey.readings if errors))
        keep = is_unread or bool(self._preview.faults) or (not data and (folder == "gm" or bool(own)))
        if folder == "gm" and not data and not errors:
            errors = problems = [Problem("this note has gone", source) if source else Problem("There is no such page.")]
        live = {"problems": problems if folder == "gm" else [_FOR_PLAYERS] * bool(errors), "keep": keep}
        live |= {
            "look": site.look() if site and data else "",
            "desk": self._desk_data(page) if folder == "gm" and data else None,
        }
        return Answer(200 if data else 404, self._with_live(data or _plain_page("No page here", folder), live))

    def _render(self, made: Plan, site: Site, address: str) -> tuple[bytes | None, list[Problem]]:
        """A page, and what is wrong in it."""
        if path := next((path for path, at in site.sheets.items() if at == address), None):
            return printing.sheet_document(site.edition, site.edition.pages[path], made.bodies).html(), []
        if not (page := site.page(address)):
            return None, []
        data, problems = page[0].make(), page[1]
        for used, (key, faults) in list(self._spoilt.items()):
            if used.encode() in data and (picture := site.asset(used)) and picture.key == key:
                problems += faults
        return data, problems

    def _table_problems(self, page: Page) -> list[Problem]:
        if page.kind != "table":
            return []
        campaign = self._preview.watched.campaign
        tables = tables_in(campaign.note(page.path))
        return [problem for table in tables for problem in table_problems(table, campaign.tables)]

    def _desk_data(self, page: Page | None) -> View:
        """What desk.js needs besides the page itself."""
        data: View = {"token": self._desk.token, "last": self._desk.last_change(), "note": page.path if page else ""}
        table = self._desk.table() if page and not self._preview.faults else None
        secrets = secrets_of(table, page) if table and page else []
        players = table.made.survey.readers.players if table else None
        return data | {
            "secrets": [
                {"key": one.key, "words": one.words, "known": bool(players and players.meets(one.condition))}
                | {"told": bool(one.condition.told)}
                for one in secrets
            ]
        }

    def _window(self, address: str) -> Answer:
        if address != "index.html":
            return Answer(404)
        live: View = {"problems": [], "keep": False, "desk": None}
        try:
            files = self._desk.window()
        except Refusal:
            return Answer(200, self._with_live(_plain_page("", ""), live | {"look": ""}))
        return Answer(200, self._with_live(files[address].make(), live | {"look": files[address].key}))

    def _printout(self, form: Form) -> Answer:
        try:
            return Answer(200, printout(self._desk.table(), form))
        except (Refusal, OSError) as error:
            return Answer(404, _plain_page(" ".join(map(str, problems_of(error))), "gm"))

    def _with_live(self, page: bytes, live: View) -> bytes:
        """A page with what keeps it up to date. If its `look` changes, it must be loaded afresh."""
        version, problems = self._preview.version, live["problems"]
        live |= {"version": str(version), "look": digest(version.run, live["look"])}
        live |= {"problems": problems[:_MOST_PROBLEMS], "more": len(problems[_MOST_PROBLEMS:])}
        before, _, after = page.rpartition(b"</body>")
        return before + self._templates.render("desk/live.html", live).encode() + b"</body>" + after


def _plain_page(words: str, folder: str) -> bytes:
    home = f'<p><a href="/{folder}/">Go to the front page</a></p>' if folder else ""
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Gamerunner</title>'
    body = f'<main class="gr-plain"><h1>{escape(words)}</h1>{home}</main>'
    return f'<!doctype html><html lang="en"><head>{head}</head><body>{body}</body></html>'.encode()
