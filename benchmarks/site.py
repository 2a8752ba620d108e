"""Building sites, beside other site generators."""

import itertools
import os
import shutil
from pathlib import Path

from benchmarks import vaults
from benchmarks.measure import Job, Result, compare, ours, removing, row, run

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


def beside_quartz(work: str, built: Result, notes: Path) -> None:
    if checkout := os.environ.get("BENCHMARK_QUARTZ"):
        row(work, built, "Quartz", run(Job([vaults.quartz(Path("quartz").resolve(), notes, checkout)])), 0.1)
        shutil.rmtree("quartz")


def measure() -> None:
    notes = vaults.write_notes(Path("notes"), 1000)
    shutil.copytree(notes, "vault")
    mkdocs = from_nothing(vaults.mkdocs(Path("mkdocs"), notes, "mkdocs"), "mkdocs")
    hugo = from_nothing(vaults.hugo(Path("hugo").resolve(), 1000), "hugo")
    work = "Cold build, 1,000 notes"
    built, by_mkdocs, by_hugo = compare([cold("vault"), mkdocs, hugo], 3)
    row(work, built, "MkDocs", by_mkdocs, 0.4)
    row(work, built, "Hugo", by_hugo, 4)
    material = from_nothing(vaults.mkdocs(Path("material"), notes, "material"), "material")
    row(work, built, "MkDocs Material", run(material))
    row(work, built, "Pelican", run(from_nothing(vaults.pelican(Path("pelican").resolve(), 1000), "pelican")))
    beside_quartz(work, built, notes)
    build = "build vault --no-pdf"
    edited, unchanged, by_hugo = compare([ours(build, lambda: edit("vault")), ours(build), hugo], 5)
    row("Build after one edit", edited, "Hugo", by_hugo, 1)
    row("Build with nothing changed", unchanged, "Hugo", by_hugo)
