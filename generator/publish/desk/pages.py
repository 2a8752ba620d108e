"""What the browser is given for each address: a file of either site, of the players' window, or of the desk."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from generator.cache import digest
from generator.campaign.games import tables_in
from generator.campaign.tables import table_problems
from generator.editions.pages import Page
from generator.editions.resurvey import asks
from generator.problems import Problem, Refusal, has_errors, in_file_order, problems_of
from generator.publish import printing
from generator.publish.desk.desk import Desk
from generator.publish.desk.panels.revealing import secrets_of
from generator.publish.desk.preview import Preview
from generator.publish.desk.printouts import printout
from generator.publish.desk.table import Form
from generator.publish.output import Artifact
from generator.publish.site.cards import View
from generator.publish.site.site import Site
from generator.publish.templating import Templates

_SCRIPTS = ("live/live.js", "live/live.css", "desk/desk.js", "desk/desk.css")
_FILE = re.compile(r'files/[^/"]+(?=")')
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


class _Made(NamedTuple):
    """A page, if it could be made. `look` stands for its styles, scripts and pictures."""

    html: bytes = b""
    problems: Sequence[Problem] = ()
    look: str = ""


class Pages:
    def __init__(self, preview: Preview, desk: Desk) -> None:
        self._preview, self._desk, self._templates = preview, desk, Templates()
        #: The note that was last shown at each path, and what was wrong with each picture, by its key.
        self._sources: dict[str, str] = {}
        self._spoilt: dict[str, Sequence[Problem]] = {}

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
        return self._picture(file)  # It may be slow, and needs nothing that the lock guards.

    def _file(self, folder: str, address: str) -> Artifact | None:
        if not (made := self._preview.latest()):
            return None
        if folder == "show":
            return None if self._preview.faults else self._desk.window().get(address)
        return made.sites[folder].asset(address) if folder in made.sites else None

    def _picture(self, file: Artifact) -> Answer:
        try:
            return Answer(200, file.make(), key=file.key)
        except (Refusal, OSError) as error:
            if file.key not in self._spoilt:
                self._spoilt[file.key] = [one._replace(path=file.source, warning=True) for one in problems_of(error)]
                self._preview.version.advance()
            return Answer(404)

    def _page(self, folder: str, address: str) -> Answer:
        """A page with its problems. While a slip keeps it from being made, an open copy of it is to be kept."""
        site, path = self._site(folder, address), f"{folder}/{address}"
        page = site.note_at(address) if site else None
        source = self._sources[path] = page.source if page else self._sources.get(path, "")
        made = self._render(site, address, page) if site else _Made()
        if site and not made.html and (moved := self._new_address(site, source)) not in ("", address):
            return Answer(302, location=f"/{folder}/{moved}")
        known = [problem for problem in self._preview.problems() if not problem.warning or problem.path == source]
        problems, is_gm = in_file_order([*made.problems, *known]), folder == "gm"
        is_broken = has_errors(made.problems) and not made.html
        is_broken = is_broken or bool(self._preview.faults) or has_errors(p for p in known if p.path == source)
        if is_gm and not made.html and not is_broken:
            problems.append(Problem("this note has gone", source) if source else Problem("There is no such page."))
        live: View = {
            "problems": problems if is_gm else [_FOR_PLAYERS] * has_errors(problems),
            "keep": is_broken or (is_gm and not made.html),
            "look": made.look,
            "desk": self._desk_data(page) if is_gm and made.html else None,
        }
        return Answer(
            200 if made.html else 404, self._with_live(made.html or _plain_page("No page here", folder), live)
        )

    def _site(self, folder: str, address: str) -> Site | None:
        """While the campaign cannot be read, only the GM is shown it as it last was."""
        made = self._preview.latest()
        if made and (page := made.sites[folder].note_at(address)) and asks(page):
            self._preview.answer(page.source)
            made = self._preview.latest()
        return made.sites[folder] if made and (folder == "gm" or not self._preview.faults) else None

    def _new_address(self, site: Site, source: str) -> str:
        page = site.edition.by_source.get(source) or site.edition.by_source.get(
            self._preview.watched.renamed.get(source, "")
        )
        return site.addresses.of[page.path] if page else ""

    def _render(self, site: Site, address: str, page: Page | None) -> _Made:
        try:
            if path := next((path for path, at in site.sheets.items() if at == address), None):
                return _Made(
                    printing.sheet_document(site.edition, site.edition.pages[path], site.resolver.bodies).html()
                )
            if not (found := site.page(address)):
                return _Made()
            html, problems, keys = found[0].make(), found[1], [site.look()]
            for used in site.resolver.used.keys() & _FILE.findall(html.decode()):
                keys.append(key := file.key if (file := site.asset(used)) else "")
                problems += self._spoilt.get(key, ())
            problems += self._table_problems(page) if page and site.edition.audience.gm else []
            return _Made(html, problems, digest(*sorted(keys)))
        except (Refusal, OSError) as error:
            return _Made(problems=problems_of(error))

    def _table_problems(self, page: Page) -> list[Problem]:
        if page.kind != "table":
            return []
        campaign = self._preview.watched.campaign
        tables = tables_in(campaign.note(page.path))
        return [problem for table in tables for problem in table_problems(table, campaign.tables)]

    def _desk_data(self, page: Page | None) -> View:
        """What desk.js needs besides the page itself."""
        data: View = {"token": self._desk.token, "last": self._desk.last_change(), "note": "", "secrets": []}
        if not page or self._preview.faults:
            return data
        table = self._desk.table()
        players = table.made.survey.readers.players
        secrets = [
            {
                "key": one.key,
                "words": one.words,
                "known": players.meets(one.condition),
                "told": bool(one.condition.told),
            }
            for one in secrets_of(table, page)
        ]
        return data | {"note": page.path, "secrets": secrets}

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
        live |= {"version": str(version), "look": digest(version.run, live["look"]), "plans": self._preview.plans}
        live |= {"problems": problems[:_MOST_PROBLEMS], "more": len(problems[_MOST_PROBLEMS:])}
        before, _, after = page.rpartition(b"</body>")
        return before + self._templates.render("desk/live.html", live).encode() + b"</body>" + after


def _plain_page(words: str, folder: str) -> bytes:
    home = f'<p><a href="/{folder}/">Go to the front page</a></p>' if folder else ""
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Gamerunner</title>'
    body = f'<main class="gr-plain"><h1>{escape(words)}</h1>{home}</main>'
    return f'<!doctype html><html lang="en"><head>{head}</head><body>{body}</body></html>'.encode()
