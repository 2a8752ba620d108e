"""All that touches WeasyPrint and pikepdf."""

import gc
import io
import logging
import os
import shutil
import sys
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from generator.problems import Refusal
from generator.publish.art.themes import FontFile, family_files
from generator.publish.printing.document import Document
from generator.publish.printing.fonts import POINT

_INSTALL = {
    "darwin": "run `brew install pango`",
    "win32": "install MSYS2, run `pacman -S mingw-w64-ucrt-x86_64-pango` in its shell, "
    r"and set WEASYPRINT_DLL_DIRECTORIES to C:\msys64\ucrt64\bin",
    "linux": "run `sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0` (Debian, Ubuntu), "
    "`sudo dnf install pango` (Fedora) or `sudo pacman -S pango` (Arch)",
}


class Laid(NamedTuple):
    data: bytes
    #: Characters that no font has.
    missing: list[str]


@contextmanager
def _uncollected() -> Iterator[None]:
    """Layout makes a great many objects and frees few, so looking for garbage meanwhile is wasted time.

    A worker clears up only when it is given another job, and so never after its last.
    """
    from multiprocessing import parent_process

    resume = gc.isenabled() and not parent_process()
    gc.disable()
    gc.collect(0)
    try:
        yield
    finally:
        if resume:
            gc.enable()


@cache
def load_engine() -> Any:
    try:
        with redirect_stdout(io.StringIO()), _uncollected():  # Without Pango, it prints advice of its own.
            import weasyprint
    except OSError:
        remedy = _INSTALL.get(sys.platform, "install Pango with this system's package manager")
        raise Refusal("a PDF needs the Pango library", remedy=f"{remedy}. HTML works without it") from None
    return weasyprint


def _font_url(file: FontFile) -> str:
    return f"font:{quote(file.path.name)}"


@cache
def _fetcher(families: tuple[str, ...]) -> Any:
    """Gives the document's fonts, and the pictures written out inside it. No other file, and no network."""
    urls = load_engine().urls
    fonts = {_font_url(file): file.path for family in families for file in family_files(family)}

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
def _fonts(process: int, rules: str, families: tuple[str, ...]) -> Any:
    """Each process has its own, and none is dropped: that deletes files which a parent may still be using."""
    from multiprocessing.util import Finalize

    weasyprint = load_engine()
    configuration = weasyprint.text.fonts.FontConfiguration()
    weasyprint.CSS(string=rules, font_config=configuration, url_fetcher=_fetcher(families))

    def tidy() -> None:
        """WeasyPrint leaves its copies of the fonts to a destructor, which a worker process never runs."""
        shutil.rmtree(configuration._folder, ignore_errors=True)
        configuration._folder = None

    Finalize(None, tidy, exitpriority=0)
    return configuration


@lru_cache(maxsize=4)
def _stylesheet(style: str) -> Any:
    return load_engine().CSS(string=style, url_fetcher=_fetcher(()))


@contextmanager
def _listening(missing: list[str]) -> Iterator[None]:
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


def _number_references(pages: Sequence[Any]) -> None:
    """Write each page number over the noughts that `pdf.css` holds its place with.

    `target-counter()` gives the same result, but lays the whole book out twice to get it.
    """
    from weasyprint.formatting_structure import boxes

    numbers = {anchor: str(number) for number, page in enumerate(pages, 1) for anchor in page.anchors}
    for page in pages:
        spare = 0.0
        for box in page._page_box.descendants(placeholders=True):
            if not isinstance(box, (boxes.InlineBox, boxes.TextBox, boxes.InlineReplacedBox)):
                spare = 0
            elif spare:
                box.position_x -= spare
            if box.element_tag == "a::after" and isinstance(box, boxes.TextBox) and box.text.endswith("00"):
                number, words = numbers.get(unquote(box.element.get("href", "#")[1:]), ""), box.text.rstrip("0")
                if words:  # The rest of the line closes up.
                    spare += (2 - len(number)) * box.style["font_size"] / 2 if number else box.width
                else:  # In the contents, numbers range right.
                    box.position_x += box.width * (1 - len(number) / len(box.text))
                box.text = box.pango_layout.text = words + number if number else " "


def lay_out(document: Document, tagged: bool) -> Laid:
    weasyprint, missing = load_engine(), list[str]()
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # Or fontTools stamps the time into the fonts that it cuts.
    options = {"pdf_tags": tagged and not document.imposed_on, "pdf_forms": document.fillable}
    with _uncollected(), _listening(missing):
        source = weasyprint.HTML(string=document.markup(document.parts[0]), url_fetcher=_fetcher(document.families))
        laid = source.render(
            font_config=_fonts(os.getpid(), document.font_rules(_font_url), document.families),
            stylesheets=[_stylesheet(document.style + document.pdf_style)],
            **options,
        )
        if 'href="#' in document.parts[0]:
            _number_references(laid.pages)
        data = laid.write_pdf(**options)
        del source, laid  # Before collection resumes, so that its first pass frees them.
    return Laid(data, missing)


def _saved(pdf: Any) -> bytes:
    import pikepdf

    out = io.BytesIO()
    pdf.save(out, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return out.getvalue()


def join(parts: Sequence[bytes]) -> bytes:
    """The first part lends its title and language. Bookmarks are made afresh."""
    import pikepdf

    with ExitStack() as stack:
        whole, *rest = (stack.enter_context(pikepdf.open(io.BytesIO(part))) for part in parts)
        with whole.open_outline() as outline:
            for part in rest:
                places: dict[object, int] = {
                    page.objgen: len(whole.pages) + place for place, page in enumerate(part.pages)
                }
                whole.pages.extend(part.pages)
                for mark in part.open_outline().root:
                    if isinstance(mark.destination, pikepdf.Array):
                        outline.root.append(pikepdf.OutlineItem(mark.title, places[mark.destination[0].objgen]))
        return _saved(whole)


def folding_order(pages: int) -> list[tuple[int, int]]:
    """The pages, from 0, on the left and right of each side of each sheet. Those past the last are blank."""
    last = -(-pages // 4) * 4 - 1
    return [(side, last - side) if side % 2 else (last - side, side) for side in range((last + 1) // 2)]


def impose(data: bytes, sheet: tuple[float, float]) -> bytes:
    import pikepdf

    width, height = sheet[0] / POINT, sheet[1] / POINT
    with pikepdf.open(io.BytesIO(data)) as source, pikepdf.new() as folded:
        for pair in folding_order(len(source.pages)):
            side = folded.add_blank_page(page_size=(width, height))
            drawing = b""
            for half, number in enumerate(pair):
                if number < len(source.pages):
                    page = folded.copy_foreign(source.pages[number].as_form_xobject())
                    name = side.add_resource(page, pikepdf.Name.XObject, pikepdf.Name(f"/Page{number}"))
                    drawing += f"q 1 0 0 1 {half * width / 2:.3f} 0 cm {name} Do Q\n".encode()
            side.Contents = folded.make_stream(drawing)
        folded.docinfo["/Title"], folded.Root.Lang = str(source.docinfo["/Title"]), str(source.Root.Lang)
        folded.Root.ViewerPreferences = pikepdf.Dictionary(Duplex=pikepdf.Name.DuplexFlipShortEdge)
        return _saved(folded)
