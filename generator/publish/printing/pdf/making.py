"""Making PDFs on every core. Neither a document nor a chapter is laid out twice for the same input."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import NamedTuple

from generator.cache import cache_folder, cache_read, cache_write, digest
from generator.problems import Problem, Refusal
from generator.progress import Progress, unseen
from generator.publish.printing.document import Document, Part
from generator.publish.printing.pdf import engines
from generator.publish.printing.pdf.depths import depths_of
from generator.publish.printing.pdf.engines import BOOK_MARGINS, Engine, Pages
from generator.publish.printing.pdf.fitting import fitted, has_runs
from generator.publish.printing.pdf.standby import standby

_CACHE_BYTES = 200 * 1024 * 1024
#: The kinds of page that make up books, whose parts are kept for the next time.
_KEPT = ("book", "jotter", "framed")
#: A last page is worth trying to save if its text ends within this many points of the top margin, for each page before.
#: Where things are kept whole, as on pages for notes, the second page of two may be saved though it is half full.
_SPILL, _SECOND_PAGE = 55, 350


class Printed(NamedTuple):
    """`problems` are those that only came to light in laying out. The document has its own."""

    data: bytes
    problems: list[Problem]


class _Job(NamedTuple):
    """`document` is stripped of all that the part's layout does not depend on, so two documents can share a job."""

    engine: Engine
    document: Document
    part: Part
    #: What to call it in a message.
    name: str

    @property
    def key(self) -> str:
        return digest(self.engine.__module__, self.document.key, self.part.page, self.part.markup)


def pdfs(documents: Sequence[Document], progress: Progress = unseen, with_html: bool = False) -> list[Printed]:
    """With `with_html`, the caller is going to want the documents as HTML files too."""
    # The best engine's result is looked for first, because finding out whether it can run takes half a second.
    done = {d.key: found for d in documents if (found := _recall(_key(d, engines.best(d))))}
    missed = [document for document in documents if document.key not in done]
    chosen = {document.key: (document, engines.available(document, standby().has_pango)) for document in missed}
    done |= {key: found for key, choice in chosen.items() if (found := _recall(_key(*choice)))}
    if waiting := [choice for key, choice in chosen.items() if key not in done]:
        done |= _made(waiting, progress, partial(_cache_fonts, missed if with_html else []))
        _forget_old()
    return [Printed(done[d.key].data, _missing_glyphs(d, done[d.key].missing)) for d in documents]


def _cache_fonts(as_html: Sequence[Document]) -> None:
    """Puts the fonts of HTML files in the cache. A spare core does this while the pages are being joined."""
    for document in {document.families: document for document in as_html}.values():
        document.html()


def _made(
    waiting: Sequence[tuple[Document, Engine]], progress: Progress, afterwards: Callable[[], None]
) -> dict[str, Pages]:
    jobs = {}
    for document, engine in waiting:
        bare = replace(document, title="", landscape="", parts=(), problems=(), sources={})
        jobs[document.key] = [_Job(engine, bare, part, part.heading or document.title) for part in document.parts]
    laid = _laid_out([job for own in jobs.values() for job in own], progress, afterwards)
    from generator.publish.printing.pdf.binding import bind
    from generator.publish.printing.pdf.folding import impose

    made = {}
    for number, (document, engine) in enumerate(waiting):
        progress("Joining pages", number, len(waiting))
        parts = [laid[job.key] for job in jobs[document.key]]
        data = bind(document, parts)
        data = impose(data, document.imposed_on) if document.imposed_on else data
        made[document.key] = Pages(data, sorted({letter for part in parts for letter in part.missing}))
        _remember(_key(document, engine), made[document.key])
    return made


def _laid_out(jobs: Sequence[_Job], progress: Progress, afterwards: Callable[[], None]) -> dict[str, Pages]:
    """The pages of each job, by its key."""
    by_key = {job.key: job for job in jobs}
    laid = {key: pages for key, job in by_key.items() if job.part.page in _KEPT and (pages := _recall(key))}
    # The longest goes first, so that no core is left with it at the end.
    waiting = sorted(by_key.keys() - laid.keys(), key=lambda key: (-_work_in(by_key[key].part), key))
    progress("Printing", 0, len(waiting))
    results = standby().run(_lay_out, [by_key[key] for key in waiting], afterwards)
    import_module("generator.publish.printing.pdf.binding")  # It is loaded while there is nothing else to do.
    for number, (key, pages) in enumerate(zip(waiting, results, strict=True), 1):
        laid[key] = pages
        if by_key[key].part.page in _KEPT:
            _remember(key, pages)
        progress("Printing", number, len(waiting))
    return laid


def _work_in(part: Part) -> int:
    """A measure of how long a part takes. An element costs as much as several words."""
    return part.markup.count(" ") + 4 * part.markup.count("</")


def _lay_out(engine: Engine, document: Document, part: Part, name: str) -> Pages:
    """A chapter that spills a few lines on to its last page is tried again with its lines closer together."""
    pages = _measured(engine, document, part, name)
    if has_runs(part):
        return pages
    before = len(pages.depths) - 1
    most = _SECOND_PAGE if (part.page, before) == ("jotter", 1) else _SPILL * min(before, 2)
    if before > 0 and (pages.depths[-1] or 0) - BOOK_MARGINS[0] < most and part.closer() != part:
        return min(pages, _measured(engine, document, part.closer(), name), key=lambda tried: len(tried.depths))
    return pages


def _measured(engine: Engine, document: Document, part: Part, name: str) -> Pages:
    try:
        pages = engine(document, fitted(engine, document, part))
    except Exception as error:  # An engine can fail in any way over a style sheet or a drawing.
        fault = f"'{name}' could not be laid out ({type(error).__name__}: {error})"
        remedy = "check its SVG pictures and any styles in templates/print, or end --out with .html"
        raise Refusal(fault, remedy=remedy, code="layout") from None
    return pages._replace(depths=depths_of(part, pages.data))


def _key(document: Document, engine: Engine) -> str:
    return digest(engine.__module__, document.key)


def _remember(key: str, pages: Pages) -> None:
    cache_write(f"pdf-{key}", json.dumps(pages[1:]).encode() + b"\n" + pages.data)


def _recall(key: str) -> Pages | None:
    about, _, data = (cache_read(f"pdf-{key}") or b"").partition(b"\n")
    return Pages(data, *json.loads(about)) if data else None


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
            code="missing-letter",
        )
        for path, names in by_note.items()
    ]
