"""PDFs, beside Chromium printing the same HTML."""

import os
import shutil
from pathlib import Path

from benchmarks.measure import Job, compare, ours, removing, row, run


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
    for count, runs in ((100, 3), (500, 1)):
        line = f"roll character --setting mobhits --seed b --count {count} --out sheets"
        run(ours(f"{line}.html"))
        sheets, peer = compare([ours(f"{line}.pdf", removing("cache")), chromium(Path("sheets.html"))], runs)
        row(f"{count} sheets", sheets, "Chromium", peer, 2 if count == 100 else None)
