"""The web server. It listens on this machine only, and no other website can read from it or make it act."""

import json
import mimetypes
import os
import re
import socketserver
import traceback
from collections.abc import Callable
from contextlib import suppress
from hmac import compare_digest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, quote, unquote

from generator.problems import Refusal
from generator.publish.desk.desk import Desk
from generator.publish.desk.pages import Answer, Pages
from generator.publish.desk.preview import Preview
from generator.publish.desk.table import Form

#: The limits of one request. A fight of 100 a side, all with orders, stays well within them.
MOST_BYTES, MOST_FIELDS = 512_000, 2_000
_WAIT, _ASK = "/live/changed", "/desk/ask"
#: Windows can be set to call these something else, and a browser would then refuse them.
_KINDS = {"js": "text/javascript", "css": "text/css", "html": "text/html", "svg": "image/svg+xml"}
_ON_EVERY_ANSWER = {
    "Cross-Origin-Resource-Policy": "same-origin",  # Or any page could load the search index as a script.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class _Refused(Exception):
    def __init__(self, status: int, why: str) -> None:
        self.answer = Answer(status, why.encode())


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.

    def __init__(self, preview: Preview, port: int) -> None:
        self.preview, self.desk = preview, Desk(preview)
        self.pages = Pages(preview, self.desk)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            remedy = "choose another with --port"
            raise Refusal(f"cannot listen on port {port} ({error.strerror})", remedy=remedy) from None

    def server_bind(self) -> None:
        """Without the look-up of this machine's name, which can take seconds."""
        socketserver.TCPServer.server_bind(self)
        self.server_port = self.server_address[1]


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout, disable_nagle_algorithm = 15, True

    def do_GET(self) -> None:
        self._answer(self._get)

    def do_POST(self) -> None:
        self._answer(self._post)

    def _answer(self, work: Callable[[str, str], tuple[Answer, str]]) -> None:
        path, _, query = self.path.partition("?")
        try:
            self._check_sender()
            answer, name = work(unquote(path), query)
        except _Refused as refused:
            answer, name = refused.answer, ".txt"
        except (ConnectionError, TimeoutError):
            return
        except Exception:
            traceback.print_exc()
            answer, name = Answer(500, b"Gamerunner has a fault of its own. The terminal shows it."), ".txt"
        self._send(answer, name)

    def _check_sender(self) -> None:
        # Another name that resolves to this machine would let any web page read the GM's edition.
        if not re.fullmatch(r"(localhost|127\.0\.0\.1)(:[0-9]{1,5})?", self.headers.get("Host", "")):
            raise _Refused(403, "Open this as http://127.0.0.1")
        is_foreign = self.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if is_foreign and (self.headers.get("Sec-Fetch-Dest") != "document" or self.path.startswith("/desk/")):
            raise _Refused(403, "Another website cannot use this.")

    def _get(self, path: str, query: str) -> tuple[Answer, str]:
        if path in ("/", "/gm", "/players", "/show"):
            return Answer(302, location=f"{path.rstrip('/') or '/gm'}/index.html"), ".txt"
        if path == _WAIT:
            return Answer(200, self.server.preview.version.after(query, 25).encode()), ".txt"
        path += "index.html" if path.endswith("/") else ""
        return self.server.pages.get(path[1:], _form(query), self.headers.get("If-None-Match", "").strip('"')), path

    def _post(self, path: str, query: str) -> tuple[Answer, str]:
        length, token = self.headers.get("Content-Length", ""), self.headers.get("X-Desk-Token", "")
        if path != _ASK:
            raise _Refused(404, "There is no such address.")
        if self.headers.get("Origin") != f"http://{self.headers['Host']}":
            raise _Refused(403, "Another website cannot use this.")
        if not compare_digest(token.encode(errors="replace"), self.server.desk.token.encode()):
            raise _Refused(403, "This page is from an earlier run of serve. Reload it.")
        if not re.fullmatch("[0-9]{1,12}", length) or int(length) > MOST_BYTES:
            raise _Refused(413, f"A request must state its length, which is at most {MOST_BYTES:,} bytes.")
        if len(body := self.rfile.read(int(length))) < int(length):
            raise _Refused(400, "The request broke off.")
        return Answer(200, json.dumps(self.server.desk.answer(_form(body.decode(errors="replace")))).encode()), ".json"

    def _send(self, answer: Answer, name: str) -> None:
        kind = (
            _KINDS.get(name.rpartition(".")[2]) or mimetypes.guess_type("file" + name)[0] or "application/octet-stream"
        )
        headers = _ON_EVERY_ANSWER | self._policies(unquote(self.path))
        headers |= {"Content-Type": kind + "; charset=utf-8" * kind.startswith("text/")}
        headers |= {"Content-Length": str(len(answer.body)), "Cache-Control": "no-store"}
        headers |= {"ETag": f'"{answer.key}"', "Cache-Control": "no-cache"} if answer.key else {}
        headers |= {"Location": quote(answer.location)} if answer.location else {}
        with suppress(ConnectionError, TimeoutError):  # The browser has moved on.
            self.send_response(answer.status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(answer.body)

    def _policies(self, path: str) -> dict[str, str]:
        """The GM's pages hold the token, so they run only our own scripts, and no other window can reach into them.

        Any other page may fetch only from its own folder, so not even a campaign's own script could get the token.
        """
        always = "frame-ancestors 'none'; frame-src 'none'; object-src 'none'; base-uri 'none'; form-action 'none'"
        if path.startswith(("/gm/", "/desk/")):
            policy = f"{always}; script-src 'self'; connect-src 'self'"
            return {"Content-Security-Policy": policy, "Cross-Origin-Opener-Policy": "same-origin"}
        origins = (f"http://{host}:*" for host in ("127.0.0.1", "localhost"))
        folders = " ".join(f"{origin}/{name}/" for origin in origins for name in ("live", "players", "show"))
        return {"Content-Security-Policy": f"{always}; worker-src 'none'; connect-src {folders}"}

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _form(query: str) -> Form:
    try:
        return Form(parse_qs(query, keep_blank_values=True, max_num_fields=MOST_FIELDS))
    except ValueError:
        raise _Refused(413, f"A request has at most {MOST_FIELDS:,} fields.") from None
