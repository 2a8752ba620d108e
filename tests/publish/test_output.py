import os
import signal
from pathlib import Path

import pytest
from helpers import JACK

from generator import workers
from generator.problems import Refusal
from generator.publish.output import output_folder, ready


def hold_open(monkeypatch, ending):
    """As Windows does while a viewer has the file: it can be neither replaced nor deleted."""

    def refusing(real):
        def call(*paths, **options):
            if str(paths[-1]).endswith(ending) and os.path.exists(paths[-1]):
                raise PermissionError(13, "Access is denied", str(paths[-1]))
            return real(*paths, **options)

        return call

    monkeypatch.setattr(os, "replace", refusing(os.replace))
    monkeypatch.setattr(os, "unlink", refusing(os.unlink))


def test_an_open_printout_leaves_both_sites_whole(run, write, monkeypatch):
    write("v/gamerunner.toml", 'system = "ferpg"')
    write("v/Jack.md", JACK)
    run("build v")
    before = Path("v/site/print/gm.pdf").read_bytes()
    write("v/Jack.md", JACK.replace("Spencer", "Archer"))
    with monkeypatch.context() as patch:
        hold_open(patch, "gm.pdf")
        assert "gm.pdf: this file cannot be replaced; close it" in run("build v", 1).stderr
    assert all("Archer" in Path(f"v/site/{site}/index.html").read_text("utf-8") for site in ("gm", "players"))
    assert Path("v/site/print/gm.pdf").read_bytes() == before
    run("build v")
    assert Path("v/site/print/gm.pdf").read_bytes() != before


@pytest.mark.parametrize("wanted", [{}, {"players/a.pdf": ready("new")}])
def test_an_open_file_of_the_players_is_refused_after_the_rest_is_written(tmp_path, monkeypatch, wanted):
    def replace(files):
        with output_folder(tmp_path / "out", tmp_path / "v", "site") as output:
            output.replace(("players/",), files)

    replace({"players/a.pdf": ready("old"), "players/index.html": ready("old")})
    wanted = wanted | {"players/index.html": ready("new")}
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="close it"):
        hold_open(patch, "a.pdf")
        replace(wanted)
    assert Path("out/players/index.html").read_text() == "new"
    replace(wanted)
    assert [file.read_text() for file in Path("out/players").iterdir()] == ["new"] * len(wanted)


def die_at_two(number):
    if number == 2:
        os.kill(os.getpid(), signal.SIGTERM)
    return bytes(1_000_000)


class DiesWhileAnswering:
    """Sends half an answer and dies, which is what leaves a shared pipe waiting for ever."""

    def __call__(self, number):
        from multiprocessing.connection import Connection

        Connection._send_bytes = lambda pipe, data: (os.write(pipe.fileno(), b"\0\0\1\0half"), os._exit(9))
        return number


@pytest.fixture
def two_forked_workers(monkeypatch):
    import multiprocessing

    forking = multiprocessing.get_context("fork")
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(multiprocessing, "get_context", lambda _: forking)


@pytest.mark.parametrize("job", [die_at_two, DiesWhileAnswering()])
def test_a_killed_worker_is_a_refusal(two_forked_workers, job):
    with pytest.raises(Refusal, match="was stopped"):
        list(workers.spread(job, [(number,) for number in range(6)]))


def test_workers_keep_the_order_and_pass_on_errors(two_forked_workers):
    assert list(workers.spread(pow, [(number, 2) for number in range(50)], 6)) == [n * n for n in range(50)]
    with pytest.raises(FileNotFoundError):
        list(workers.spread(os.stat, [(".",), ("missing",)]))
