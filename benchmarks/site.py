"""Building sites, beside other site generators."""

import itertools
import subprocess
import time
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from benchmarks import vaults
from benchmarks.measure import ENVIRONMENT, Job, Result, compare, ours, removing, row

EDITS = itertools.count()


def cold(folder: str) -> Job:
    return ours(f"build {folder} --no-pdf", removing("cache", f"{folder}/site"))


def edit(folder: str) -> str:
    mark = f"edit{next(EDITS)}x"
    with open(f"{folder}/part-7/note-7.md", "a") as file:
        file.write(f"\n{mark}\n")
    return mark


def measure() -> None:
    vaults.write_notes(Path("vault"), 1000)
    peers = {
        "MkDocs": (vaults.mkdocs(Path("mkdocs"), 1000, "mkdocs"), 0.5),
        "MkDocs Material": (vaults.mkdocs(Path("material"), 1000, "material"), 0.4),
        "Pelican": (vaults.pelican(Path("pelican").resolve(), 1000), 0.65),
        "Hugo": (vaults.hugo(Path("hugo").resolve(), 1000), 5),
    }
    jobs = [
        Job([command], removing(*(f"{name}/site" for name in ("mkdocs", "material", "pelican", "hugo"))))
        for command, _ in peers.values()
    ]
    built, *results = compare([cold("vault"), *jobs], 3)
    for (name, (_, goal)), result in zip(peers.items(), results, strict=True):
        row("Cold build, 1,000 notes", built, name, result, goal)
    again, hugo = compare([ours("build vault --no-pdf", lambda: edit("vault")), Job([peers["Hugo"][0]])], 9)
    row("Build after one edit", again, "Hugo", hugo, 1)
    row("Save to rebuilt page, under `serve`", served("vault"), "Hugo", hugo, 0.25)


def served(folder: str) -> Result:
    """From writing the file to having the new page, by the same two requests that the browser makes."""
    get = build_opener(ProxyHandler({})).open
    command = ["gamerunner", "serve", folder, "--port", "0"]
    with subprocess.Popen(
        command, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            url, times = server.stdout.readline().split()[-1].removesuffix("gm/"), []
            for _ in range(9):
                time.sleep(0.5)
                version = get(f"{url}.gamerunner/changed?").read().decode()
                started, mark = time.perf_counter(), edit(folder)
                get(f"{url}.gamerunner/changed?{version}").read()
                assert mark in get(f"{url}players/part-7/note-7.html").read().decode()
                times.append(time.perf_counter() - started)
        finally:
            server.terminate()
    return Result(median(times), 0)
