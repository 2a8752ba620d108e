"""Writing a document to the file that was asked for."""

from pathlib import Path

from generator.files import write_whole
from generator.problems import Misuse, Problem
from generator.progress import Progress, unseen
from generator.publish.printing.document import Document
from generator.publish.printing.pdf.making import pdfs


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
