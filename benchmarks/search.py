"""Searching a site of 5,000 notes on a slow phone, and how its pages depend on its size."""

import gzip
import itertools
import random
import re
import shutil
from collections import Counter
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import Job, ours, run
from generator.campaign.worlds import CONTENT

NOTES, SLOWED = 5000, 4
#: Types a query a letter at a time, and gives the milliseconds from each key to the frame that shows its results.
_TYPE = """async (query) => {
  const [box, count] = ["gr-search", "gr-count"].map((id) => document.getElementById(id));
  const times = [];
  for (let end = 1; end <= query.length; end++) {
    const shown = new Promise((done) => new MutationObserver((_, watch) => {
      if (!count.textContent.endsWith("…")) done(watch.disconnect());
    }).observe(count, { childList: true }));
    const started = performance.now();
    box.value = query.slice(0, end);
    box.dispatchEvent(new Event("input"));
    await shown;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - started);
    await new Promise((done) => setTimeout(done, 300));
  }
  return times;
}"""


def vocabulary() -> list[str]:
    """The words of our settings, commonest first, and then 40,000 made-up names."""
    text = " ".join(file.read_text("utf-8") for file in sorted(CONTENT.glob("*/[PWH]*/*.md")))
    counts = Counter(re.findall("[a-z]{2,}", text.lower()))
    words = [word for word, _ in counts.most_common() if not re.match("secret|[gd]m|priv", word)]
    chance = random.Random(0)
    return words + [chance.choice(words)[:4] + chance.choice(words)[-4:] for _ in range(40_000)]


def write_notes(folder: Path, total: int) -> list[str]:
    """Writes notes of 600 words, each word as common as in real prose (Zipf's law). Returns their titles."""
    words, chance, titles = vocabulary(), random.Random(1), []
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def some(count: int) -> str:
        return " ".join(chance.choices(words, cum_weights=weights, k=count))

    for number in range(total):
        titles.append(" ".join(chance.choices(words[500:], k=2)).title())
        sections = [f"## {some(3).capitalize()}\n{some(75)}.\n\n{some(72)}." for _ in range(4)]
        file = folder / f"part-{number % 20}/note-{number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"---\ntitle: {titles[-1]}\naudience: players\n---\n" + "\n\n".join(sections), "utf-8")
    return titles


def compressed(files: set[Path]) -> int:
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def first_search(tab: Page, site: Path, query: str) -> tuple[int, list[float]]:
    """The compressed bytes that typing a query loads, and then the time of each key when it is typed again."""
    loaded: list[str] = []
    tab.on("request", lambda request: loaded.append(request.url))
    tab.goto((site / "index.html").as_uri())
    tab.focus("#gr-search")
    tab.evaluate(_TYPE, query)
    tab.wait_for_timeout(1000)
    size = compressed({Path(url2pathname(urlsplit(url).path)) for url in loaded if "/search/" in url})
    tab.context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    return size, tab.evaluate(_TYPE, query)


def searches(site: Path, queries: list[str]) -> tuple[list[int], list[float]]:
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    sizes, times = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        for query in queries:
            tab = browser.new_page(viewport={"width": 390, "height": 800})
            size, keys = first_search(tab, site, query)
            tab.close()
            sizes.append(size)
            times += keys
    return sizes, times


def queries_for(titles: list[str]) -> list[str]:
    """A name, a name with a slip, the commonest word, and words from the text with and without a slip."""
    words = vocabulary()
    return [titles[7], titles[99][:3] + titles[99][4:], words[0], f"{words[300]} {words[900]}", words[2000] + "q"]


def mkdocs_index(notes: Path) -> int:
    """The compressed size of the index that MkDocs loads for any search."""
    Path("searched.yml").write_text(
        f"site_name: B\ndocs_dir: {notes}\nsite_dir: searched-mkdocs\nnav: [part-0/note-0.md]\n"
    )
    run(Job([["mkdocs", "build", "-q", "-f", "searched.yml"]]))
    return compressed({Path("searched-mkdocs/search/search_index.json")})


def line(work: str, result: str, goal: str = "", met: bool = True, peer: tuple[str, str, str] = ("", "", "")) -> None:
    print(f"| {' | '.join((work, result, *peer, goal + ('' if met else ', **missed**')))} |", flush=True)


def measure() -> None:
    for folder, total in (("few", 50), ("searched", NOTES)):
        titles = write_notes(Path(folder), total)
        run(ours(f"build {folder} --no-pdf --out {folder}-site"))
    site = Path("searched-site/players").resolve()
    sizes, times = searches(site, queries_for(titles))
    work = f"Key to results at {NOTES:,} notes, processor slowed {SLOWED} times"
    line(work, f"median {median(times):.0f} ms, slowest {max(times):.0f} ms", "100 ms", max(times) <= 100)
    largest, theirs = max(sizes), mkdocs_index(Path("searched"))
    peer = ("MkDocs", f"{theirs / 1e6:.2f} MB", f"{largest / theirs:.2f}×")
    line("The largest first search, compressed", f"{largest / 1e6:.2f} MB", "1 MB", largest < 1e6, peer)

    small, large = (Path(f"{name}-site/players/part-7/note-7.html").stat().st_size for name in ("few", "searched"))
    peer = ("Among 50", f"{small:,} bytes", f"{large / small:.2f}×")
    line(f"A page among {NOTES:,} notes", f"{large:,} bytes", "1×", large < 1.01 * small, peer)
    before = {file: file.stat().st_mtime_ns for file in site.rglob("*.html")}
    Path("searched/part-7/added.md").write_text("One more note.")
    run(ours("build searched --no-pdf --out searched-site"))
    rewritten = sum(file.stat().st_mtime_ns != time for file, time in before.items())
    line("Pages rewritten when a note is added", f"{rewritten} of {len(before):,}")
