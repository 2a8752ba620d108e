"""Building sites, beside other site generators."""

import itertools
import os
from pathlib import Path

from benchmarks import vaults
from benchmarks.measure import Job, compare, ours, removing, row, run

EDITS = itertools.count()


def cold(folder: str) -> Job:
    return ours(f"build {folder} --no-pdf", removing("cache", f"{folder}/site"))


def edit(folder: str) -> str:
    mark = f"edit{next(EDITS)}x"
    with open(f"{folder}/part-7/note-7.md", "a") as file:
        file.write(f"\n{mark}\n")
    return mark


def from_nothing(command: list[object], folder: str) -> Job:
    return Job([command], removing(f"{folder}/site"))


def measure() -> None:
    vaults.write_notes(Path("vault"), 1000)
    mkdocs = from_nothing(vaults.mkdocs(Path("mkdocs"), 1000, "mkdocs"), "mkdocs")
    hugo = from_nothing(vaults.hugo(Path("hugo").resolve(), 1000), "hugo")
    work = "Cold build, 1,000 notes"
    built, by_mkdocs, by_hugo = compare([cold("vault"), mkdocs, hugo], 3)
    row(work, built, "MkDocs", by_mkdocs, 0.4)
    row(work, built, "Hugo", by_hugo, 4)
    material = from_nothing(vaults.mkdocs(Path("material"), 1000, "material"), "material")
    row(work, built, "MkDocs Material", run(material))
    row(work, built, "Pelican", run(from_nothing(vaults.pelican(Path("pelican").resolve(), 1000), "pelican")))
    if checkout := os.environ.get("BENCHMARK_QUARTZ"):
        row(
            work,
            built,
            "Quartz",
            run(from_nothing(vaults.quartz(Path("quartz").resolve(), 1000, checkout), "quartz")),
            0.1,
        )
    build = "build vault --no-pdf"
    edited, unchanged, by_hugo = compare([ours(build, lambda: edit("vault")), ours(build), hugo], 5)
    row("Build after one edit", edited, "Hugo", by_hugo, 1)
    row("Build with nothing changed", unchanged, "Hugo", by_hugo)
