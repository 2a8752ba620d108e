"""A live preview, on this machine only. It writes nothing: each page is made when the browser asks for it."""

import mimetypes
import threading
from collections.abc import Callable
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from generator.campaign.folder import Campaign
from generator.editions.viewers import audience_named
from generator.problems import Problem, Refusal, problems_of
from generator.progress import Progress
from generator.publish import printing
from generator.publish.plan import Plan, memo_for, plan
from generator.publish.templating import Templates

_WAIT = "/.gamerunner/changed"


class Preview:
    """The campaign as it was last saved. While it cannot be read, the reason is shown in place of its pages."""

    def __init__(self, root: Path, session: int | None, progress: Progress) -> None:
        self._root, self._session = root, session
        self._memo = memo_for(root, progress)
        self._plan: Plan | None = None
        self.problems: list[Problem] = []
        self.version = 0
        self.changed = threading.Condition()

    def rebuild(self) -> None:
        with self.changed:
            try:
                campaign = Campaign(self._root)
                self._plan = plan(campaign, {"players": audience_named(campaign, "players", self._session)}, self._memo)
                self.problems = list(self._plan.survey.problems)
                self._plan.link_sheets()
            except (Refusal, OSError) as error:
                self._plan, self.problems = None, list(problems_of(error))
            self.version += 1
            self.changed.notify_all()
        self._memo.finish(keep=self.version == 1)

    def get(self, path: str) -> tuple[int, bytes]:
        """The status and body for a path such as `gm/world/map.html`."""
        with self.changed:
            folder, _, address = path.partition("/")
            problems = list(self.problems)
            try:
                data = self._make(folder, address)
            except (Refusal, OSError) as error:
                data = None
                problems += problems_of(error)
            if not address.endswith(".html"):
                return (404, b"") if data is None else (200, data)
            gm = self._plan.sites["gm"] if self._plan and folder == "gm" else None
            here = {note for note, at in gm.addresses.of.items() if at == address} if gm else set()
            problems += gm.resolver.problems if gm else ()
            # The players' view may be on a shared screen, so it says only that something is wrong.
            shown = [str(p) for p in problems if not p.warning or p.path in here]
            if folder != "gm" and shown:
                shown = ["Something needs mending. The GM's edition and the terminal say what."]
            values = {"problems": shown, "version": self.version, "wait": _WAIT}
            live = Templates().render("site/live.html", values).encode()
            missing = f'<!doctype html><title>Missing</title><p>No page {escape(path)}. <a href="/">Home</a></body>'
            page, _, end = (data or missing.encode()).rpartition(b"</body>")
            return 200 if data else 404, page + live + b"</body>" + end

    def _make(self, folder: str, address: str) -> bytes | None:
        if not self._plan or folder not in self._plan.sites:
            return None
        site = self._plan.sites[folder]
        if address in site.pages:
            return site.pages[address]().make()
        if path := next((path for path, at in site.sheets.items() if at == address), None):
            return printing.sheet_document(site.edition, site.edition.pages[path], self._plan.bodies).html()
        if address.startswith("files/") and address not in site.resolver.used:
            site.artifacts()  # The page that uses it was made before the last save.
        asset = site.assets().get(address)
        return asset.make() if asset else None


def _handler(preview: Preview) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            path = unquote(url.path) + ("index.html" if url.path.endswith("/") else "")
            # Another name that resolves to this machine would let any web page read the GM's edition.
            if self.headers.get("Host", "").partition(":")[0] not in ("localhost", "127.0.0.1"):
                self._send(403, b"Open this as http://127.0.0.1", ".txt")
            elif url.path in ("/", "/gm", "/players"):
                self._send(302, b"", ".txt", Location=f"{url.path.rstrip('/') or '/gm'}/index.html")
            elif path == _WAIT:
                with preview.changed:
                    preview.changed.wait_for(lambda: str(preview.version) != url.query, timeout=25)
                self._send(200, str(preview.version).encode(), ".txt")
            else:
                self._send(*preview.get(path[1:]), path)

        def _send(self, status: int, body: bytes, name: str, **headers: str) -> None:
            kind = mimetypes.guess_type("file" + name)[0] or "application/octet-stream"
            headers |= {
                "Content-Type": kind + ("; charset=utf-8" if kind.startswith("text/") else ""),
                "Content-Length": str(len(body)),
                "Cache-Control": "max-age=3600" if name.endswith(".ttf") else "no-store",
                "Cross-Origin-Resource-Policy": "same-origin",  # Any page could load the search index.
            }
            try:
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body)
            except ConnectionError:
                pass  # The browser has moved on.

        def log_message(self, format: str, *args: Any) -> None:
            pass

    return Handler


def serve(
    root: Path,
    port: int,
    session: int | None,
    progress: Progress,
    started: Callable[[str], None],
    rebuilt: Callable[[list[Problem]], None],
) -> None:
    """Runs until it is interrupted."""
    from watchfiles import watch

    preview = Preview(root, session, progress)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), _handler(preview))
    except OSError as error:
        raise Refusal(f"cannot listen on port {port} ({error.strerror})", remedy="choose another with --port") from None

    def matters(change: object, path: str) -> bool:
        parts = Path(path).relative_to(root).parts if Path(path).is_relative_to(root) else ()
        return parts[:1] != ("site",) and not any(part.startswith(".") for part in parts)

    preview.rebuild()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    watching = False
    try:
        for saved in watch(root, watch_filter=matters, step=10, rust_timeout=200, yield_on_timeout=True):
            if saved or not watching:  # The first time, in case of a save before the watch began.
                preview.rebuild()
                rebuilt(preview.problems)
            if not watching:
                started(f"http://127.0.0.1:{server.server_port}/")
                watching = True
    finally:
        server.shutdown()
        server.server_close()
