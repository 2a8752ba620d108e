"""Documents into PDFs: on every core, and never twice for the same input."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from generator.cache import cache_folder, cache_read, cache_write
from generator.files import write_whole
from generator.problems import Misuse, Problem
from generator.progress import Progress, unseen
from generator.publish.printing.document import Document
from generator.publish.printing.engine import Laid, impose, join, lay_out, load_engine
from generator.workers import spread

_CACHE_BYTES = 200 * 1024 * 1024


class Printed(NamedTuple):
    """`problems` are those that only came to light in laying out; the document has its own."""

    data: bytes
    problems: list[Problem]


def pdfs(documents: Sequence[Document], progress: Progress = unseen) -> list[Printed]:
    done = {document.key: laid for document in documents if (laid := _recall(document.key))}
    # The longest goes first, so that no core is left with it at the end.
    waiting = sorted({d.key: d for d in documents if d.key not in done}.values(), key=lambda d: -d.parts[0].count(" "))
    if waiting:
        load_engine()
        jobs = [(replace(d, parts=(part,), sources={}), len(d.parts) == 1) for d in waiting for part in d.parts]
        progress("Printing", 0, len(jobs))
        results = []
        for result in spread(lay_out, jobs):
            results.append(result)
            progress("Printing", len(results), len(jobs))
        for document in waiting:
            parts, results = results[: len(document.parts)], results[len(document.parts) :]
            data = join([part.data for part in parts]) if parts[1:] else parts[0].data
            data = impose(data, document.imposed_on) if document.imposed_on else data
            laid = done[document.key] = Laid(data, sorted({letter for part in parts for letter in part.missing}))
            cache_write(f"pdf-{document.key}", json.dumps(laid.missing).encode() + b"\n" + data)
        _forget_old()
    return [Printed(done[d.key].data, _missing_glyphs(d, done[d.key].missing)) for d in documents]


def _recall(key: str) -> Laid | None:
    missing, _, data = (cache_read(f"pdf-{key}") or b"").partition(b"\n")
    return Laid(data, json.loads(missing)) if data else None


def _forget_old() -> None:
    with suppress(OSError):
        kept = 0
        for file in sorted(cache_folder().glob("pdf-*"), key=lambda file: -file.stat().st_mtime):
            kept += file.stat().st_size
            if kept > _CACHE_BYTES:
                file.unlink()


def _missing_glyphs(document: Document, missing: Sequence[str]) -> list[Problem]:
    by_note: dict[str, list[str]] = {}
    for letter in missing:
        for path in [path for path, letters in document.sources.items() if letter in letters] or [""]:
            by_note.setdefault(path, []).append(f"'{letter}' (U+{ord(letter):04X})")
    return [
        Problem(
            f"no font has {', '.join(names[:5])}{(' and more' if names[5:] else '')}, so a box is printed",
            path,
            warning=True,
            remedy="install a font that has it, such as one of the Noto family, or write it another way",
        )
        for path, names in by_note.items()
    ]


def is_pdf(out: Path) -> bool:
    if out.suffix.lower() not in (".pdf", ".html"):
        raise Misuse(
            "--out writes PDF or HTML", remedy=f"end its name with .pdf or .html, as in {out.stem or 'tonight'}.pdf"
        )
    return out.suffix.lower() == ".pdf"


def write(document: Document, out: Path, progress: Progress = unseen) -> list[Problem]:
    """As PDF or HTML, by the file's ending. An earlier file stays whole until the new one is."""
    data, problems = pdfs([document], progress)[0] if is_pdf(out) else (document.html(), [])
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, data)
    return [*document.problems, *problems]
