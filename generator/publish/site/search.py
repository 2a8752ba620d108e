"""The search index: scripts, since a page opened from disk may not fetch anything else."""

import json
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from generator.cache import digest
from generator.publish.output import Artifact

_CALL = "gamerunnerIndex("


class Entry(NamedTuple):
    """`text` has a line for each block."""

    address: str
    title: str
    folder: str
    text: str


def part_count(pages: int) -> int:
    """The index is in parts, so that an edit rewrites only one."""
    return 1 + pages // 200


def part_address(number: int) -> str:
    return f"assets/search-{number}.js"


def index_part(entries: Sequence[Entry], number: int) -> Artifact:
    parts = part_count(len(entries))
    mine = [entry for entry in entries if crc32(entry.address.encode()) % parts == number]
    return Artifact(digest(*(text for entry in mine for text in entry)), partial(_script, mine))


def _script(entries: Sequence[Entry]) -> bytes:
    return f"{_CALL}{json.dumps(entries, ensure_ascii=False)})".encode()


def read_index(site: Path) -> Iterable[Entry]:
    """All the text of a site that was built earlier."""
    for file in sorted(site.glob(part_address(0).replace("0", "*"))):
        try:
            yield from (Entry(*entry) for entry in json.loads(file.read_text("utf-8")[len(_CALL) : -1]))
        except (ValueError, TypeError):
            continue  # Whatever was in a damaged part counts as new.
