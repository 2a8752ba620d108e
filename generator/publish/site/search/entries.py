"""The text of each page, in sections: taken from its HTML, or read back from a site that was built."""

import json
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.publish.html.body import words_of

FOLDER = "assets/search"
as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_HEADING = re.compile(r'<h[1-6]\b[^<>]*? id="([^"]*)"[^<>]*>(.*?)</h[1-6]>', re.DOTALL)
_SECRET = re.compile(r'<(?!img)(\w+)[^<>]*? class="(?:[^"<>]* )?(?:secret|callout-only-you)[" ][^<>]*>')
_NO_TEXT = re.compile(r'<(svg|annotation)\b.*?</\1>|<span class="badge">[^<>]*</span>', re.DOTALL)
_BETWEEN_TAGS = re.compile(r"(?<=[>\n])(?![^<>]*>)[^<>\n]*[^<>\s][^<>\n]*")


class Source(NamedTuple):
    """What the index is given of a page: the HTML of its `prose`, and of the `rest` that it shows."""

    address: str
    prose: str
    rest: str
    #: A line and a picture's address, with which a preview starts.
    about: str
    picture: str


class Section(NamedTuple):
    """`text` has a line for each block. It has marks around what not all players know."""

    id: str
    heading: str
    text: str


class Entry(NamedTuple):
    """All the words of a page, with a line for each block."""

    address: str
    title: str
    text: str


def sections_of(source: Source) -> list[Section]:
    first, *others = _HEADING.split(_with_marks(source.prose))
    sections = [Section("", "", words_of(first))]
    for place in range(0, len(others), 3):
        name, heading, markup = others[place : place + 3]
        sections.append(Section(unescape(name), words_of(heading).replace("\n", " "), words_of(markup)))
    sections.append(Section("", "", words_of(_with_marks(source.rest))))
    return [section for section in sections if section.heading or section.text]


def entry_of(address: str, title: str, sections: list[Any]) -> Entry:
    text = "\n".join(part for _, heading, under in sections for part in (heading, under) if part)
    return Entry(address, title, text.replace(SECRET_OPENS, "").replace(SECRET_CLOSES, ""))


def _with_marks(markup: str) -> str:
    """Some HTML without drawings and badges, and with marks around each piece of text in a secret element."""
    if "<svg" in markup or "<annotation" in markup or '"badge"' in markup:
        markup = _NO_TEXT.sub("", markup)
    pieces, at = [], 0
    while opening := _next_secret(markup, at):
        end = _end_of(opening[1], markup, opening.end())
        inside = _BETWEEN_TAGS.sub(lambda text: SECRET_OPENS + text[0] + SECRET_CLOSES, markup[opening.start() : end])
        pieces += [markup[at : opening.start()], inside]
        at = end
    return "".join(pieces) + markup[at:]


def _next_secret(markup: str, at: int) -> re.Match[str] | None:
    """The next secret element's opening tag. Finding a word first is much quicker than trying every tag."""
    places = [place for word in ("secret", "only-you") if (place := markup.find(word, at)) >= 0]
    return _SECRET.search(markup, max(at, markup.rfind("<", at, min(places)))) if places else None


def _end_of(tag: str, markup: str, start: int) -> int:
    """Where the element ends whose content starts at `start`."""
    depth = 1
    for found in re.compile(rf"<(/?){tag}\b[^<>]*>").finditer(markup, start):
        depth += -1 if found[1] else 1
        if not depth:
            return found.end()
    return len(markup)


def script(address: str, data: str) -> bytes:
    """A file of the index, which hands some JSON to `templates/site/scripts/loader.js`."""
    return f'gamerunner.loaded("{address}",\n{data})'.encode()


def read_index(site: Path) -> Iterator[Entry]:
    """All the text of a site that was built earlier. Whatever is in a damaged file is left out."""
    titles = {row[0]: row[1] for data in _read(site, f"{FOLDER}/pages.js", "\n") for row in data["pages"]}
    for texts in _read(site, f"{FOLDER}/text-*.js", "\n"):
        yield from (entry_of(address, titles.get(address, ""), page["sections"]) for address, page in texts.items())
    for rows in _read(site, "assets/search-*.js", "("):  # As version 1.0 wrote it.
        yield from (Entry(address, title, text) for address, title, _, text in rows)


def _read(site: Path, pattern: str, before_data: str) -> Iterator[Any]:
    for file in sorted(site.glob(pattern)):
        try:
            yield json.loads(file.read_text("utf-8").partition(before_data)[2][:-1])
        except ValueError:
            continue
