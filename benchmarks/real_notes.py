"""Building sites from the vaults in the folder that `BENCHMARK_VAULTS` names. Without it, nothing is measured."""

import os
import shutil
from pathlib import Path

from benchmarks import vaults
from benchmarks.measure import compare, ours, row
from benchmarks.site import EDITS, beside_quartz, cold, from_nothing


def measure() -> None:
    folder = os.environ.get("BENCHMARK_VAULTS")
    for vault in sorted(Path(folder).iterdir()) if folder else ():
        measure_vault(vault)


def measure_vault(vault: Path) -> None:
    copy = shutil.copytree(vault, Path("real"))
    notes = sorted(copy.rglob("*.md"))
    work = f"Cold build, {vault.name}, {len(notes):,} notes"
    mkdocs = from_nothing(vaults.mkdocs(Path("real-mkdocs"), vault, "mkdocs"), "real-mkdocs")
    built, by_mkdocs = compare([cold("real"), mkdocs], 1)
    row(work, built, "MkDocs", by_mkdocs, 0.5)
    beside_quartz(work, built, vault)

    def edit() -> None:
        with open(notes[len(notes) // 2], "a") as file:
            file.write(f"\nedit{next(EDITS)}x\n")

    (edited,) = compare([ours("build real --no-pdf", edit)], 3)
    row("The same, after one edit", edited, "our cold build", built)
    for made in ("real", "real-mkdocs"):
        shutil.rmtree(made)
