"""No other website can read the desk or make it act, and players' pages hold nothing of it."""

import re
from urllib.parse import urlencode

import pytest
from helpers import everything_in, tree
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from generator.publish.desk.desk import _COMMANDS, _PANELS
from generator.publish.desk.server import MOST_BYTES, MOST_FIELDS

REVEAL = urlencode({"do": "reveal", "note": "Plot/Boss.md", "id": "1"})


def test_it_listens_on_this_machine_only(desk):
    assert desk.server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Host": "localhost:80@elsewhere.example"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "empty"},
    ],
    ids=str,
)
def test_another_website_cannot_read(desk, headers):
    answer = desk.request("GET", "/gm/inn.html", headers=headers)
    assert (answer.status, "cellar" in answer.text) == (403, False)


@pytest.mark.parametrize(
    "change",
    [
        {"Origin": None},
        {"Origin": "null"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"X-Desk-Token": None},
        {"X-Desk-Token": "é"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
    ids=str,
)
def test_another_website_cannot_make_it_act(desk, notes, change):
    before, headers = tree(notes), {name: value for name, value in (desk.headers() | change).items() if value}
    assert desk.request("POST", "/desk/ask", REVEAL, headers).status == 403
    assert desk.request("GET", f"/desk/ask?{REVEAL}", headers=desk.headers()).status == 404
    assert tree(notes) == before
    assert desk.request("POST", "/desk/ask", REVEAL, desk.headers()).status == 200
    assert tree(notes) != before


def test_the_token_of_an_earlier_run_is_refused(desk, start):
    again = start()
    headers = again.headers() | {"X-Desk-Token": desk.server.desk.token}
    assert again.request("POST", "/desk/ask", REVEAL, headers).status == 403


@pytest.mark.parametrize("path", ["/gm/", "/players/", "/show/", "/desk/print.html?note=Inn.md", "/gm/assets/site.js"])
def test_nothing_can_be_framed_or_shared(desk, path):
    answer = desk.request("GET", path)
    assert answer.status == 200
    assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]
    assert answer.headers["Cross-Origin-Resource-Policy"] == "same-origin"
    assert "Access-Control-Allow-Origin" not in answer.headers


@pytest.mark.parametrize(
    "path",
    [
        "/gm/../gamerunner.toml",
        "/gm/%2e%2e/Inn.md",
        "/players/files/../../Plot/Boss.md",
        "/desk/../live.html",
        "/Inn.md",
        "/desk/print.html?note=../v/Inn.md",
    ],
)
def test_no_address_reaches_a_file_itself(desk, path):
    assert desk.request("GET", path).status == 404


def test_requests_have_limits(desk):
    claim = desk.headers() | {"Content-Length": str(MOST_BYTES + 1)}
    assert desk.request("POST", "/desk/ask", None, claim).status == 413
    assert desk.request("POST", "/desk/ask", "a=1&" * (MOST_FIELDS + 1), desk.headers()).status == 413
    assert "html" in desk.ask(panel="party")


def test_players_pages_and_their_window_hold_nothing_of_the_desk(desk):
    desk.do("show", handout="Plot/Letter.md")
    for page in ("/players/", "/players/inn.html", "/players/characters/jack.html", "/players/nowhere.html", "/show/"):
        html = desk.get(page)
        folder = page.rpartition("/")[0]
        loaded = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', html)
        everything = html + "".join(desk.get(path if path[0] == "/" else f"{folder}/{path}") for path in loaded)
        assert desk.server.desk.token not in everything
        assert not re.search("/desk/|/gm/|gr-dock|gr-pane|cellar floods|marzipan", everything)


def test_a_build_has_none_of_the_desk(notes, run):
    run("build v --no-pdf")
    assert not re.search("gr-tonight|gr-pane|tonight\\.|/desk/|/live/", everything_in("v/site/players"))
    assert "gr-tonight" in everything_in("v/site/gm")
    assert not re.search("/desk/ask|/live/changed|gr-dock", everything_in("v/site/gm"))


def test_a_note_cannot_bring_buttons_or_scripts(desk, write):
    write(
        "v/Inn.md",
        '<button data-ask="do=close">a</button> <span data-ask="do=close" data-marked="1">b</span>\n\n- [ ] </script><script>alert(1)</script> \\<img src=x>',
    )
    desk.notice("Inn.md")
    for html in (desk.get("/gm/inn.html"), desk.ask(panel="note", note="Inn.md")["html"]):
        assert not re.search('data-ask="do=close|<script>alert|<img src=x', html)


_TEXTS = st.sampled_from(
    [
        *("", "1", "-1", "9" * 30, "٣", "²", "\0", "../x", "[]", "{}", "[[[", '["Inn.md"]', "everyone", "test", "rest"),
        *(
            "Inn.md",
            "Plot/Plot.md",
            "Plot/Boss.md",
            "the-dock",
            "npc",
            "table",
            "name",
            "Vera Kohl",
            "Hit points",
            "d0",
        ),
        *("Plot/Boss.md › follower 1", "Plot/Plot.md › the-dock/ghost 1", "Characters/Jack.md"),
    ]
)
_NAMES = "note who marked track task secret to amount field action opened words dice round party against join ally scene place what table rolled session seed change handout here search closing p-who p-people p-score p-rank p-hours"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=250)
@given(
    st.sampled_from(
        [{"panel": name} for name in _PANELS]
        + [{"do": name} for name in (*_COMMANDS, "show", "undo") if name not in ("build", "news")]
    ),
    st.fixed_dictionaries({}, optional=dict.fromkeys(_NAMES.split(), _TEXTS)),
)
def test_any_request_is_answered_or_refused_with_a_reason(desk, asked, fields):
    reply = desk.ask(asked | fields)
    assert "html" in reply or "said" in reply or all(reply["faults"])


@pytest.mark.parametrize(("option", "opened"), [("", []), ("--open", ["http://127.0.0.1:1/gm/"])])
def test_the_browser_is_opened_only_when_asked(notes, run, monkeypatch, option, opened):
    launched = []
    monkeypatch.setattr("click.launch", launched.append)
    monkeypatch.setattr("generator.publish.desk.running.serve", lambda *given: given[4]("http://127.0.0.1:1/"))
    monkeypatch.setattr("gc.freeze", lambda: None)
    run(f"serve v {option}")
    assert launched == opened
