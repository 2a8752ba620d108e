"""Building sites, beside other site generators."""

import itertools
from pathlib import Path

from benchmarks import vaults
from benchmarks.measure import Job, compare, ours, removing, row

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
