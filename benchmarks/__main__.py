"""Prints the table in `docs/performance.md`. Name sections to run only those: `make bench ARGS="rolls site"`."""

import itertools
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from benchmarks import vaults
from benchmarks.measure import ENVIRONMENT, Job, Result, compare, row, run

EDITS = itertools.count()


def ours(line: str, before: Callable[[], object] = lambda: None) -> Job:
    return Job([["gamerunner", *shlex.split(line)]], before)


def removing(*folders: str | Path) -> Callable[[], object]:
    return lambda: [shutil.rmtree(folder, ignore_errors=True) for folder in folders]


def cold(folder: str) -> Job:
    return ours(f"build {folder} --no-pdf", removing("cache", f"{folder}/site"))


def edit(folder: str) -> str:
    mark = f"edit{next(EDITS)}x"
    with open(f"{folder}/part-7/note-7.md", "a") as file:
        file.write(f"\n{mark}\n")
    return mark


def rolls() -> None:
    run(ours("kit mobhits --seed b --out night --no-pdf"))
    run(ours("roll villain --setting night --count 6 --seed b --set rank=minion --save"))
    party, foes = (sorted(Path("night", folder).glob("*.md")) for folder in ("Characters", "Villains"))
    sides = [shlex.join(map(str, party)), " ".join(f"--against {shlex.quote(str(foe))}" for foe in foes)]
    click, character = compare([Job([["python", "-c", "import click"]]), ours("roll character --setting mobhits")], 15)
    row("`roll character`", character, "`import click`", click, 4)
    lines = {
        "`roll adventure`, fights tuned": ("roll adventure --setting night", 5),
        "Odds of a duel": (f"ferpg fight {shlex.quote(str(party[0]))} --against {shlex.quote(str(foes[0]))} --odds", 4),
        "Odds of five against six": (f"ferpg fight {sides[0]} {sides[1]} --odds", 4),
        "`roll villain --against` five": (f"roll villain --against {sides[0]}", None),
        "`roll party`": ("roll party --system frps", None),
        "`roll npc`": ("roll npc --system diy", None),
        "`roll hand`": ("roll hand --magic 3 --magic 5", None),
        "`roll table`": ("roll table Rumours --setting gapnack", None),
        "`frps test --odds`": ("frps test --ability 3 --rating 4 --odds", None),
        "`diy conflict`": ("diy conflict --die d8 --against d6+1", None),
        "`reroll`": (f"reroll {shlex.quote(str(party[0]))} look", None),
        "`list`": ("list", None),
        "`roll character --count 1000`": ("roll character --setting mobhits --count 1000", None),
        "`roll character --count 10000`": ("roll character --setting mobhits --count 10000", None),
    }
    jobs = [ours(line) for line, _ in lines.values()] + [ours("new fresh --setting mourning", removing("fresh"))]
    *results, character = compare([*jobs, ours("roll character --setting mobhits")], 3)
    for (work, (_, goal)), result in zip((lines | {"`new`": ("", None)}).items(), results, strict=True):
        row(work, result, "`roll character`", character, goal)
    d20 = Job([["python", "-c", "import d20\nfor _ in range(100000): print(d20.roll('2d4+2'))"]])
    dice, peer = compare([ours("roll dice 2d4+2 --count 100000"), d20], 3)
    row("`roll dice 2d4+2 --count 100000`", dice, "`d20`", peer, 0.3)


def site() -> None:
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


def scale() -> None:
    for name, total in (("small", 1000), ("large", 10_000)):
        vaults.write_notes(Path(name), total)
        Path(name, "Boss.md").write_text("---\nkind: npc\n---\n")
    vaults.write_notes(Path("thick"), 1000, thick=True)
    small, large, thick = compare([cold("small"), cold("large"), cold("thick")], 3)
    row("Cold build, 10,000 notes", large, "our 1,000", small, 11)
    row("Cold build, 1,000 notes thick with callouts and fields", thick, "our 1,000", small)
    for name, built, size in (("small", small, "1,000"), ("large", large, "10,000")):
        hide = lambda name=name: Path(name, "Boss.md").write_text("---\nkind: npc\n---\n")  # noqa: E731
        jobs = {
            "`prep --no-pdf`": (ours(f"prep {name} --no-pdf", removing("cache")), 1),
            "`reveal`": (ours(f"reveal Boss --setting {name}", hide), 1),
            "`export markdown`": (ours(f"export markdown {name} --out exported", removing("exported")), 1),
            "`export foundry`": (ours(f"export foundry {name} --out exported", removing("exported")), 1),
            "`check`": (ours(f"check {name}", removing("cache")), None),
            "`changes`": (ours(f"changes {name}", removing("cache")), None),
            "`close`": (ours(f"close {name} --no-upkeep"), None),
        }
        results = compare([job for job, _ in jobs.values()], 3 if name == "small" else 1)
        for (work, (_, goal)), result in zip(jobs.items(), results, strict=True):
            row(f"{work}, {size} notes", result, "our cold build", built, goal)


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


def printing() -> None:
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


def main() -> None:
    sections = {section.__name__: section for section in (site, scale, printing, rolls)}
    print("| Work | Ours | Peer | Theirs | Ratio | Goal |\n| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        ENVIRONMENT["GAMERUNNER_CACHE_DIR"] = str(Path("cache").resolve())
        for name in sys.argv[1:] or sections:
            sections[name]()
        os.chdir(Path.home())


if __name__ == "__main__":
    main()
