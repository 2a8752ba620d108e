"""Large work: many notes, many links, many adventures and many photographs."""

import shutil
from pathlib import Path

from benchmarks import vaults
from benchmarks.measure import Job, compare, ours, row, run
from benchmarks.site import cold, edit

_PHOTOGRAPHS = 300
_RESIZE = """
import pathlib, PIL.Image
for file in pathlib.Path("album").glob("*.jpg"):
    picture = PIL.Image.open(file)
    picture.thumbnail((2000, 2000))
    picture.save("resized.jpg", quality=85)
"""


def measure() -> None:
    many_notes()
    many_links()
    many_adventures()
    many_photographs()


def many_notes() -> None:
    vaults.write_notes(Path("small"), 1000)
    vaults.write_notes(Path("large"), 10_000)
    small, large = compare([cold("small"), cold("large")], 1)
    row("Cold build, 10,000 notes", large, "our 1,000", small, 11, megabytes=600)
    edited = run(ours("build large --no-pdf", lambda: edit("large")))
    row("The same, after one edit", edited, "our cold build", large)


def many_links() -> None:
    for total in (1000, 4000):
        Path(f"links-{total}").mkdir()
        parts = (f"## Room {number}\n\nGo to [[#Room {number * 7 % total}]].\n" for number in range(total))
        Path(f"links-{total}/Rooms.md").write_text("\n".join(parts), "utf-8")
    few, many = compare([cold("links-1000"), cold("links-4000")], 1)
    row("One note with 4,000 links to its own headings", many, "1,000 links", few, 4)


def many_adventures() -> None:
    results = []
    for total in (5, 50):
        folder = f"adventures-{total}"
        run(ours(f"new {folder} --setting mobhits"))
        rolled = run(ours(f"roll adventure --setting {folder} --seed b --count {total} --save"))
        results.append((rolled, run(cold(folder))))
    (few_rolled, few_built), (rolled, built) = results
    row("Rolling and saving 50 adventures", rolled, "5 adventures", few_rolled, 10)
    row("Cold build of those 50, without PDFs", built, "5 adventures", few_built, 10)


def many_photographs() -> None:
    """Each has six million pixels, and so must be made smaller."""
    vaults.write_picture(first := Path("album/photograph-0.jpg"), 0, (3000, 2000))
    for number in range(_PHOTOGRAPHS):
        if number:
            shutil.copy(first, f"album/photograph-{number}.jpg")
        Path(f"album/note-{number}.md").write_text(f"![[photograph-{number}.jpg]]\n", "utf-8")
    built, peer = run(cold("album")), run(Job([["python", "-c", _RESIZE]]))
    row(f"Cold build, {_PHOTOGRAPHS} photographs", built, "Pillow, resizing them in a loop", peer, 1)
    row("The same, with nothing changed", run(ours("build album --no-pdf")), "our cold build", built)
