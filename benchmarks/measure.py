"""Timing whole commands, ours and a peer's by turns."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

BIN = Path(sys.executable).parent
ENVIRONMENT = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
ENVIRONMENT.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program does not compile its source at each start.


class Job(NamedTuple):
    """Commands run one after another. `before` is not timed."""

    commands: Sequence[Sequence[object]]
    before: Callable[[], object] = lambda: None


class Result(NamedTuple):
    seconds: float
    megabytes: float


def start(command: Sequence[object]) -> subprocess.Popen[str]:
    arguments = [str(part) for part in command]
    return subprocess.Popen(arguments, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, text=True)


def run(job: Job, weigh: bool = False) -> Result:
    """Memory is the peak sum over all processes, with shared pages counted once where the system says."""
    job.before()
    peak, started = 0, time.perf_counter()
    for command in job.commands:
        process = start(command)
        while weigh and process.poll() is None:
            with suppress(psutil.Error):
                family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
                sizes = [member.memory_full_info() for member in family]
                peak = max(peak, sum(getattr(size, "pss", size.rss) for size in sizes))
            time.sleep(0.01 + (time.perf_counter() - started) / 200)  # Weighing a large process is slow.
        if process.wait():
            raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    return Result(time.perf_counter() - started, peak / 2**20)


def compare(jobs: Sequence[Job], runs: int) -> list[Result]:
    """One run of each to warm the disk and weigh it, then the median of `runs` more, taken by turns."""
    weights = [run(job, weigh=True).megabytes for job in jobs]
    times = zip(*([run(job).seconds for job in jobs] for _ in range(runs)), strict=True)
    return [Result(median(seconds), weight) for seconds, weight in zip(times, weights, strict=True)]


def row(work: str, ours: Result, peer_name: str, peer: Result, goal: float | None = None, megabytes: int = 0) -> None:
    """`goal` is the highest ratio that is good enough, and `megabytes` the most memory."""
    ratio = ours.seconds / peer.seconds
    goals = [] if goal is None else [f"{goal:g}×", *["**missed**"] * (ratio > goal)]
    goals += [f"{megabytes} MB", *["**missed**"] * (ours.megabytes > megabytes)] if megabytes else []
    verdict = ", ".join(goals)
    cells = (work, _shown(ours), peer_name, _shown(peer), f"{ratio:.2f}×", verdict)
    print(f"| {' | '.join(cells)} |", flush=True)


def _shown(result: Result) -> str:
    return f"{result.seconds:.2f} s" + (f", {result.megabytes:.0f} MB" if result.megabytes else "")


def ours(line: str, before: Callable[[], object] = lambda: None) -> Job:
    return Job([["gamerunner", *shlex.split(line)]], before)


def removing(*folders: str | Path) -> Callable[[], object]:
    return lambda: [shutil.rmtree(folder, ignore_errors=True) for folder in folders]
