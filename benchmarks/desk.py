"""`serve`: from a save to the new page, and from a tap at the desk to its result."""

import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks import vaults
from benchmarks.measure import ENVIRONMENT, Job, Result, compare, ours, row, run

RUNS = 9
#: What an action may take, however large the campaign is.
PROMPT = Result(0.15, 0)
_NUMBERS = count()


class Browser:
    """Makes the requests that a browser would."""

    def __init__(self, url: str) -> None:
        self._url, self._open = url, build_opener(ProxyHandler({})).open

    def get(self, path: str) -> str:
        return self._open(self._url + path).read().decode()

    def data(self, address: str, name: str) -> dict:
        return json.loads(re.search(rf'id="gr-{name}" type="application/json">(.*?)</script>', self.get(address))[1])

    def ask(self, token: str, fields: dict) -> dict:
        headers = {"Origin": self._url.rstrip("/"), "X-Desk-Token": token}
        body = urlencode(fields | {"id": next(_NUMBERS)}, doseq=True).encode()
        reply = json.load(self._open(Request(f"{self._url}desk/ask", body, headers)))
        assert "faults" not in reply, reply
        return reply


@contextmanager
def served(folder: str) -> Iterator[Browser]:
    command = ["gamerunner", "serve", folder, "--port", "0"]
    with subprocess.Popen(
        command, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield Browser(server.stdout.readline().split()[-1].removesuffix("gm/"))
        finally:
            server.terminate()


def timed(work: Callable[[], object], after: Callable[[], object] = lambda: None) -> Result:
    times = []
    for _ in range(RUNS):
        time.sleep(0.3)
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
        after()
    return Result(median(times), 0)


def save_to_page(folder: str, browser: Browser, number: int = 7) -> Result:
    """From writing the file to having the GM's new page, by the two requests that an open page makes."""
    note = f"part-{number}/note-{number}"
    page = f"gm/{note}.html"
    browser.get(page)

    def save() -> None:
        version, mark = browser.get("live/changed"), f"edit{next(_NUMBERS)}x"
        with open(f"{folder}/{note}.md", "a") as file:
            file.write(f"\n{mark}\n")
        browser.get(f"live/changed?{version}")
        assert mark in browser.get(page)

    return timed(save)


def actions(folder: str, browser: Browser) -> Iterator[tuple[str, Result]]:
    """Each from the tap until its result is there and its panel has been drawn again. Each is then undone.

    The result of a reveal is a line and a pressed button, which need no new panel.
    """
    address = "gm/" + re.search('class="in-play" href="(.*?)"', browser.get("gm/index.html"))[1]
    token, page = browser.data(address, "desk")["token"], browser.data(address, "tonight")
    note, clue, fight = page["note"], page["tasks"][-1]["key"], page["fights"][-1]
    boss, people = fight["foes"][0][0], sorted(Path(folder).glob("Characters/*.md"))
    villain, party = boss["who"], [f"Characters/{file.name}" for file in people]
    foes = [one["who"] for group in fight["foes"] for one in group]
    forms = {
        "Tick a clue": {"do": "tick", "note": note, "task": clue, "done": 1},
        "Wound someone": {"do": "wound", "panel": "note", "note": villain, "who": boss["who"], "marked": 2}
        | {"track": boss["title"]},
        "Make a test": {"do": "act", "panel": "act", "action": "test", "opened": "test", "p-who": party[0]},
        "Play a round": {"do": "play", "panel": "fight", "round": 1, "party": party, "against": foes},
        "Roll an NPC": {"do": "roll", "panel": "roll", "what": "npc"},
        "Show a portrait": {"do": "show", "panel": "note", "note": villain, "handout": villain},
        "Reveal a person": {"do": "reveal", "note": villain},
        "Reveal a clue": {"do": "reveal", "note": note, "secret": clue},
    }
    for name, form in forms.items():
        replies = []

        def tap(form: dict = form, replies: list = replies) -> None:
            replies.append(reply := browser.ask(token, form))
            if "panel" in form:
                browser.ask(token, form | reply["form"] | {"do": ""})

        def undo(replies: list = replies) -> None:
            if replies[-1]["saved"]:
                browser.ask(token, {"do": "undo", "change": replies[-1]["last"]["number"]})
            browser.get(address)

        yield name, timed(tap, undo)


def measure() -> None:
    (hugo,) = compare([Job([vaults.hugo(Path("desk-hugo").resolve(), 1000)])], RUNS)
    for folder, total in (("desk-small", 1000), ("desk-large", 10_000)):
        run(ours(f"new {folder} --setting mobhits"))
        for thing in ("party", "adventure"):
            run(ours(f"roll {thing} --setting {folder} --seed 1 --save"))
        vaults.write_notes(Path(folder), total)
        with served(folder) as browser:
            row(
                f"Save to page under `serve`, {total:,} notes", save_to_page(folder, browser), "Hugo, 1,000", hugo, 0.25
            )
            with_query = save_to_page(folder, browser, 2)
            row(f"The same for a note that has a query, {total:,} notes", with_query, "Hugo, 1,000", hugo, 0.25)
            for name, result in actions(folder, browser) if total == 1000 else ():
                row(f"{name} at the desk, 1,000 notes", result, "150 ms", PROMPT, 1)
