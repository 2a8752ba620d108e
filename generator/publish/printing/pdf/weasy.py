"""Laying out pages with WeasyPrint."""

import gc
import io
import logging
import os
import re
import shutil
import sys
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache, lru_cache
from typing import Any

from generator.problems import Refusal
from generator.publish.printing.document import Document, Part
from generator.publish.printing.fonts import font_rules, font_url
from generator.publish.printing.pdf.engines import Pages, font_paths, with_open_links

_INSTALL = {
    "darwin": "run `brew install pango`",
    "win32": "install MSYS2, and run `pacman -S mingw-w64-ucrt-x86_64-pango` in its shell",
    "linux": "run `sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0` (Debian, Ubuntu), "
    "`sudo dnf install pango` (Fedora) or `sudo pacman -S pango` (Arch)",
}
#: Where Homebrew (on Apple and on Intel processors) and MacPorts put Pango. Only Homebrew's own Python looks there.
_MAC_LIBRARIES = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib")
#: About as many objects as ten pages leave behind.
_MOST_GARBAGE = 200_000
_LIST_START = re.compile(r'(<ol\b[^<>]*) start="([0-9]{1,9})"')


def lay_out(document: Document, part: Part) -> Pages:
    weasyprint, missing = _weasyprint(), list[str]()
    from generator.publish.printing.pdf.weasy_layout import better_layout

    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # Or fontTools stamps the time into the fonts that it embeds.
    options = {"pdf_tags": not document.bulk and not document.imposed_on, "pdf_forms": document.fillable}
    with _without_collecting(), better_layout(), _noting_missing_letters(missing):
        page = document.page(_LIST_START.sub(_counted_from, with_open_links(part.markup)))
        data = weasyprint.HTML(string=page, url_fetcher=_fetcher(document.families)).write_pdf(
            font_config=_fonts(os.getpid(), document.families),
            stylesheets=[_stylesheet(document.styles.shared + document.styles.weasyprint)],
            **options,
        )
    return Pages(data, missing)


def _counted_from(found: re.Match[str]) -> str:
    """WeasyPrint numbers a list from 1 unless its style says otherwise."""
    return f'{found[1]} style="counter-reset: list-item {int(found[2]) - 1}"'


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Pauses the garbage collector, since layout makes a great many objects and frees few.

    A worker clears up only when it starts a job with much left over, and so never after its last.
    """
    from multiprocessing import parent_process

    resume = gc.isenabled() and not parent_process()
    gc.disable()
    if gc.get_count()[0] > _MOST_GARBAGE:
        gc.collect(0)
    try:
        yield
    finally:
        if resume:
            gc.enable()


@cache
def _weasyprint() -> Any:
    """The module, or None if Pango cannot be loaded."""
    if sys.platform == "darwin":
        searched = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "/usr/lib")
        os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = os.pathsep.join((searched, *_MAC_LIBRARIES))
    try:
        with redirect_stdout(io.StringIO()), _without_collecting():  # Without Pango, it prints advice of its own.
            import weasyprint
    except OSError:
        return None
    return weasyprint


def has_pango() -> bool:
    return _weasyprint() is not None


def needs_pango(what: str) -> Refusal:
    remedy = _INSTALL.get(sys.platform, "install Pango with this system's package manager")
    return Refusal(f"{what} needs the Pango library", remedy=f"{remedy}. HTML works without it", code="no-pango")


@cache
def _fetcher(families: tuple[str, ...]) -> Any:
    """Gives the document's fonts, and the pictures written out inside it. No other file, and no network."""
    urls = _weasyprint().urls
    fonts = font_paths(families)

    class Fetcher(urls.URLFetcher):  # type: ignore[misc, name-defined]
        def __init__(self) -> None:
            """The inherited one loads certificates, for connections that are never made."""
            self._fail_on_errors = False

        def fetch(self, url: str, headers: object = None) -> Any:
            if url in fonts:
                return urls.URLFetcherResponse(url, fonts[url].read_bytes())
            kind, marker, data = url.partition(";base64,")
            if not marker or not kind.startswith("data:image/"):
                raise ValueError("only a campaign's own pictures are printed")
            return urls.URLFetcherResponse(url, b64decode(data), {"Content-Type": kind.removeprefix("data:")})

    return Fetcher()


@cache
def _fonts(process: int, families: tuple[str, ...]) -> Any:
    """One font configuration for each process. None is dropped, as that deletes files which a parent may be using."""
    from multiprocessing.util import Finalize

    weasyprint = _weasyprint()
    configuration = weasyprint.text.fonts.FontConfiguration()
    rules = font_rules(families, font_url)
    weasyprint.CSS(string=rules, font_config=configuration, url_fetcher=_fetcher(families))

    def tidy() -> None:
        """WeasyPrint leaves its copies of the fonts to a destructor, which a worker process never runs."""
        shutil.rmtree(configuration._folder, ignore_errors=True)
        configuration._folder = None

    Finalize(None, tidy, exitpriority=0)
    return configuration


@lru_cache(maxsize=4)
def _stylesheet(style: str) -> Any:
    return _weasyprint().CSS(string=style, url_fetcher=_fetcher(()))


@contextmanager
def _noting_missing_letters(missing: list[str]) -> Iterator[None]:
    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
                missing.append(str(record.args[0]))

    logger, listener = logging.getLogger("weasyprint"), Listener()
    logger.addHandler(listener)
    try:
        yield
    finally:
        logger.removeHandler(listener)
