"""PDFs, beside Chromium printing the same HTML.

The booklet is made from generated notes, or from a copy of the folder that `BENCHMARK_NOTES` names.
"""

import os
import shutil
from itertools import count
from pathlib import Path

from benchmarks.measure import Job, compare, ours, removing, row, run
from benchmarks.vaults import write_notes


def chromium(*pages: Path) -> Job:
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    flags = [
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--no-pdf-header-footer",
    ]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={Path('profile').resolve()}"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return Job([[program, *flags, "--print-to-pdf=chromium.pdf", page.resolve().as_uri()] for page in pages])


def measure() -> None:
    run(ours("kit mobhits --seed b --out printed --no-pdf"))
    shutil.copytree("printed/site", "twins")
    pages = [*Path("twins/print").glob("*.html"), *Path("twins/players/sheets").glob("*.html")]
    build = ours("build printed", removing("cache", "printed/site"))
    whole, peer, cached = compare([build, chromium(*pages), ours("build printed")], 3)
    row(f"A kit's {len(pages)} PDFs, with both sites", whole, "Chromium", peer, 0.5)
    row("The same, when nothing has changed", cached, "Chromium", peer)
    for sheets_wanted, runs in ((100, 3), (500, 1)):
        line = f"roll character --setting mobhits --seed b --count {sheets_wanted} --out sheets"
        run(ours(f"{line}.html"))
        sheets, peer = compare([ours(f"{line}.pdf", removing("cache")), chromium(Path("sheets.html"))], runs)
        row(f"{sheets_wanted} sheets", sheets, "Chromium", peer, 0.5 if sheets_wanted == 100 else None)
    booklet()
    many_adventures()


def many_adventures() -> None:
    """With no party, all of them are in play, so the GM's book has about 400 pages."""
    run(ours("new crowded --setting mobhits"))
    run(ours("roll adventure --setting crowded --seed b --count 50 --save"))
    built = run(ours("build crowded", removing("cache")), weigh=True)
    peer = run(chromium(*Path("crowded/site/print").glob("*.html")), weigh=True)
    row("The PDFs of 50 adventures, with both sites", built, "Chromium", peer)


def booklet() -> None:
    if source := os.environ.get("BENCHMARK_NOTES"):
        shutil.copytree(source, "book")
    else:
        write_notes(Path("book"), 60)
    notes = sorted(Path("book").rglob("*.md"), key=lambda note: note.stat().st_size)
    edited, edits = notes[len(notes) // 2], count()

    def edit() -> None:
        with edited.open("a", encoding="utf-8") as note:
            note.write(f"\n\nThis is edit number {next(edits)}.\n")

    line = "print book --for gm --out book"
    run(ours(f"{line}.html"))
    jobs = [ours(f"{line}.pdf", removing("cache")), ours(f"{line}.pdf", edit), chromium(Path("book.html"))]
    cold, after_edit, peer = compare(jobs, 3)
    row(f"A booklet of {len(notes)} notes", cold, "Chromium", peer, 2.5)
    row("The same, after one note is edited", after_edit, "Chromium", peer, 1)
