"""Writing a document to the file that was asked for."""

from pathlib import Path
from typing import NamedTuple

from generator.files import write_whole
from generator.problems import Misuse, Problem
from generator.progress import Progress, unseen
from generator.publish.printing.document import Document
from generator.publish.printing.pdf.making import pdfs


class Written(NamedTuple):
    files: list[Path]
    problems: list[Problem]


def format_of(out: Path) -> str:
    """The ending of a file that can be written: pdf, html or png."""
    if (ending := out.suffix.lower()[1:]) not in ("pdf", "html", "png"):
        remedy = f"end its name with .pdf, .html or .png, as in {out.stem or 'tonight'}.pdf"
        raise Misuse("--out writes PDF, HTML or PNG", remedy=remedy)
    return ending


def write_files(document: Document, out: Path, progress: Progress = unseen) -> Written:
    """Writes the format that `out` ends in. Several pages as PNG are numbered: X-1.png, X-2.png.

    An earlier file stays whole until the new one is.
    """
    data, problems = (document.html(), []) if format_of(out) == "html" else pdfs([document], progress)[0]
    files = [data]
    if format_of(out) == "png":
        from generator.publish.printing.pdf.images import pngs

        files = list(pngs(data, tokens=document.parts[0].page == "token"))
    paths = [out.with_stem(f"{out.stem}-{n}") for n in range(1, len(files) + 1)] if files[1:] else [out]
    out.parent.mkdir(parents=True, exist_ok=True)
    for path, content in zip(paths, files, strict=True):
        write_whole(path, content)
    return Written(paths, [*document.problems, *problems])
