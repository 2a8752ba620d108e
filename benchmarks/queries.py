"""A vault of 1,400 notes and 6,000 queries, beside the same notes without them."""

import itertools
from pathlib import Path

from benchmarks import vaults
from benchmarks.measure import compare, ours, row
from benchmarks.site import cold
from generator.chance.seeds import Stream

NOTES, PLACES = 1400, 300
_KINDS = ("Character", "Shop", "Guild", "Rumour", "Event")
_EDITS = itertools.count()
_INFOBOX = """> [!infobox]
> # `=this.file.name`
>
> | | |
> | --- | --- |
> | **Trade** | `VIEW[{trade}][text]` |
> | **Location** | `=this.location` |

"""
_QUERY = """
> [!note]- {kind}s
> ```dataview
> TABLE join(trade, ", ") AS Trade, join(link(location), ", ") AS Location
> FROM "World"
> WHERE econtains(location, this.file.link) AND contains(tags, "{kind}")
> SORT trade ASC, file.name ASC
> ```
"""


def _path(folder: Path, number: int) -> Path:
    return folder / "World" / vaults.path_of(number)


def write_vault(folder: Path, queries: bool = True) -> None:
    """Each note is in one or two places, and lists what is in it. One note in ten is hidden from players."""
    for number in range(NOTES):
        stream = Stream("queries", number)
        places = ", ".join(f'"[[note-{stream.below(PLACES)}]]"' for _ in range(1 + number % 2))
        front = f"tags: [{stream.pick(_KINDS)}]\nlocation: [{places}]\ntrade: [trade {stream.below(40)}]\n"
        front += "audience: gm\n" * (number % 10 == 9)
        body = "\n\n".join(vaults.prose(number, NOTES)) + "\n"
        if queries:
            body = _INFOBOX + body + "".join(_QUERY.format(kind=kind) for kind in _KINDS[: 5 if number < 400 else 4])
        file = _path(folder, number)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"---\n{front}---\n{body}", "utf-8")


def edit(folder: Path) -> None:
    """Changes a field that other notes list."""
    file = _path(folder, 7)
    file.write_text(file.read_text("utf-8").replace("trade: [", f"trade: [edit {next(_EDITS)}, "), "utf-8")


def measure() -> None:
    write_vault(Path("queried"))
    write_vault(Path("unqueried"), queries=False)
    without, built = compare([cold("unqueried"), cold("queried")], 1)
    row("Cold build, 1,400 notes with 6,000 queries", built, "the same without queries", without, 2)
    (again,) = compare([ours("build queried --no-pdf", lambda: edit(Path("queried")))], 3)
    row("The same, after one edit", again, "our cold build", built, 0.1)
