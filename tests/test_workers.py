"""Work that reads too much to be pickled is shared out only where workers can be forked."""

import os
import sys
import threading

import pytest

from generator import workers

JOBS = [(number,) for number in range(6)]


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_forked_workers_need_nothing_pickled(monkeypatch):
    monkeypatch.setattr(workers, "can_fork", lambda: True)
    numbers, processes = zip(*workers.spread_if_forking(lambda number: (number, os.getpid()), JOBS, 1), strict=True)
    assert numbers == (0, 1, 2, 3, 4, 5)
    assert os.getpid() not in processes


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_new_workers_take_over_a_long_run_of_jobs(monkeypatch):
    monkeypatch.setattr(workers, "can_fork", lambda: True)
    monkeypatch.setattr(workers, "_JOBS_IN_A_SHIFT", 1)
    numbers, processes = zip(*workers.spread(lambda number: (number, os.getpid()), JOBS[:5]), strict=True)
    assert numbers == (0, 1, 2, 3, 4)
    assert len(set(processes)) == 5


def test_nothing_is_forked_while_another_thread_runs():
    done = threading.Event()
    threading.Thread(target=done.wait).start()
    try:
        assert set(workers.spread_if_forking(lambda _: os.getpid(), JOBS, 1)) == {os.getpid()}
    finally:
        done.set()
