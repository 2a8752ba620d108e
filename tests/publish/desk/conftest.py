"""A small campaign, and two ways to serve it: in this process, or with the real command."""

import http.client
import json
import subprocess
import sys
import threading
from itertools import count
from urllib.parse import urlencode

import pytest
from helpers import JACK

from generator.progress import unseen
from generator.publish.desk.preview import Preview
from generator.publish.desk.server import Server

PLOT = """---
kind: adventure
foes:
- {name: rat, count: 2, occupations: {Biter: 3}}
---
## Cast
- [[Boss]], a fence.

Props: [[Letter]].

## Countdown
- [ ] The tide turns.
- [ ] The boat leaves.

## The Dock
*Opening, 20 minutes*

- **Test:** Look around. *Roll:* Detective test.
- **Fight:** Vermin. *Foes:* 2 × rat (Biter 3; Defence 1; 3 hit points).
- **Fight:** Worse. *Foes:* 2 × ghost (5 hit points).

**Clues**
- [ ] A wet glove lies here. → [[#The Boat]]
- [ ] The rope was cut. → [[#The Boat]]

## The Boat
*Finale, 30 minutes*

- **Fight:** The end. *Foes:* [[Boss]], and 2 × thug.
"""
NOTES = {
    "gamerunner.toml": 'title = "Test"\nsystem = "ferpg"\nsession = 1\n',
    "Characters/Jack.md": JACK,
    "Characters/Vera.md": JACK.replace("Jack Spencer", "Vera Kohl"),
    "Plot/Plot.md": PLOT,
    "Plot/Boss.md": "---\nkind: villain\nsystem: ferpg\nname: Boss\noccupations: {Fence: 6, Cop: 2}  # tough\nfollowers: {name: thug, count: 2, occupations: {Thug: 4}}\nweakness: marzipan\n---\nHe drowned the mayor.\n",
    "Plot/Letter.md": "---\nkind: prop\n---\nCome at nine. %%forged%% See [[Inn]].\n\n> [!gm]\n> It is a trap.\n",
    "Inn.md": "A warm room.\n\n> [!gm]\n> The cellar floods.\n\nA fire.\n\n> [!gm]\n> The cook spies.\n",
}


class Client:
    """Talks to a server as the desk's own page does."""

    def __init__(self, server):
        self.server, self._ids = server, count()
        self.origin = f"http://127.0.0.1:{server.server_port}"

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.server_port, timeout=60)
        connection.request(method, path, body, headers or {})
        answer = connection.getresponse()
        answer.text = answer.read().decode(errors="replace")
        connection.close()
        return answer

    def get(self, path):
        return self.request("GET", path).text

    def headers(self):
        return {"Origin": self.origin, "X-Desk-Token": self.server.desk.token}

    def ask(self, fields=None, **more):
        body = urlencode({"id": next(self._ids)} | (fields or {}) | more, doseq=True)
        answer = self.request("POST", "/desk/ask", body, self.headers())
        assert answer.status == 200, answer.text
        return json.loads(answer.text)

    def do(self, command, fields=None, **more):
        reply = self.ask(fields, do=command, **more)
        assert "faults" not in reply, reply
        return reply

    def undo(self):
        return self.ask(do="undo", change=self.server.desk.last_change()["number"])

    def data(self, path, name):
        return json.loads(self.get(path).split(f'id="gr-{name}" type="application/json">')[1].split("</script>")[0])

    def notice(self, *paths):
        self.server.preview.notice(paths)


@pytest.fixture
def notes(write, tmp_path):
    for path, text in NOTES.items():
        write(f"v/{path}", text)
    return tmp_path / "v"


@pytest.fixture
def start(tmp_path):
    """Starts a server for the folder `v`. Nothing watches the folder, so tell it of changes with `notice`."""
    servers = []

    def start():
        servers.append(server := Server(Preview((tmp_path / "v").resolve(), None, unseen), 0))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return Client(server)

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def desk(notes, start):
    return start()


@pytest.fixture
def serve():
    """Runs `gamerunner serve v`, and returns its address. Called again, it stops it and starts it on the same port."""
    running = []

    def stop():
        running[-1][0].terminate()
        running[-1][0].communicate()

    def serve(meanwhile=lambda: None):
        port = running[-1][1].rpartition(":")[2] if running else "0"
        if running:
            stop()
            meanwhile()
        command = [sys.executable, "-m", "generator", "serve", "v", "--port", port]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        running.append((process, process.stdout.readline().split()[-1].removesuffix("/gm/")))
        return running[-1][1]

    yield serve
    if running:
        stop()
