"""An edition as a clean vault of Markdown."""

import posixpath
import re
from urllib.parse import quote, unquote

from generator.campaign.saved import note_text
from generator.editions.audience import GM_KINDS
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.publish.output import Artifact, ready
from generator.publish.site.assets import campaign_file
from generator.text.blocks import without_code
from generator.text.notes import stem_of
from generator.text.sections import part_of
from generator.words import fold

_LINK = re.compile(
    r"(?P<wiki>!?)\[\[(?P<name>[^\[\]|#\n]*?)(?P<anchor>#[^\[\]|\n]*?)?(?:(?P<bar>\\?\|)(?P<alias>[^\[\]\n]*))?\]\]"
    r"|(?P<mark>!?)\[(?P<label>[^\[\]\n]*)\]"
    r"\((?:<(?P<long>[^<>\n]*)>|(?P<url>(?:[^\s()]|\([^\s()]*\))+))(?: \"[^\"\n]*\")?\)"
    r"|<img\b[^<>]*?\bsrc=[\"']?(?P<source>[^\"'<>]+)[^<>]*>|^ {0,3}\[[^\[\]\n^]+\]: *<?(?P<defined>[^\s<>]+)",
    re.MULTILINE,
)
#: Stands where something was dropped. Twice, it takes the rest of its line with it.
_GONE = "\x00"
_EMPTIED = re.compile(rf"(?m)^[-*+>0-9.) ]*{_GONE}(?:{_GONE}.*| *$)\n?(?:(?<=\n\n{_GONE}\n)\n)?")


def vault_files(edition: Edition) -> dict[str, Artifact]:
    """The GM's notes are copied as they are, so that their secrets stay marked."""
    files, used = {}, set[str]()
    for page in edition.pages.values():
        text, picture = _relinked(edition, page, used), edition.picture_of(page)
        used.update(filter(None, [picture]))
        if edition.audience.gm:
            files[page.path] = ready(edition.source(page.path))
        else:
            fields = _fields(page, picture)
            files[page.path] = ready(note_text(fields, text) if fields or text.startswith("---") else text)
    return files | {path: campaign_file(edition.files[path], path) for path in sorted(used)}


def _fields(page: Page, picture: str | None) -> dict[str, object]:
    record = page.record if page.record and not page.record.get("glimpsed") else {}
    fields = {"title": page.title * (page.title != stem_of(page.path)), "kind": page.kind} | page.fields | record
    fields |= {key: picture for key in ("image", "portrait") if key in fields}
    fields |= {"tags": list(page.tags), "audience": "players" * (page.kind in GM_KINDS)}
    return {key: value for key, value in fields.items() if value not in ("", [], None)}


def _relinked(edition: Edition, page: Page, used: set[str]) -> str:
    pieces, at = [], 0
    for place in _LINK.finditer(without_code(page.text) if "[" in page.text or "<" in page.text else ""):
        link = _LINK.match(page.text, place.start()) or place
        pieces += [page.text[at : link.start()], _as_exported(edition, page, link, used)]
        at = link.end()
    text = "".join(pieces) + page.text[at:]
    if _GONE in text:
        text = _EMPTIED.sub("", text).replace(_GONE, "")
    return text.rstrip("\n") + "\n" if text.strip() else ""


def _as_exported(edition: Edition, page: Page, link: re.Match[str], used: set[str]) -> str:
    """As on the site, a link to what is not here is only its text, and an embed or a pin is nothing."""
    address = link["long"] or link["url"] or link["source"] or link["defined"]
    if address and re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|//|#", address):
        return link[0]
    name = unquote(address.partition("#")[0]) if address else link["name"].strip() if link["name"] else ""
    found, embeds = edition.links.find(name, page.path), link["wiki"] or link["mark"] or link["source"]
    if not found:
        if link["defined"] or (page.kind == "map" and re.match(r" *@ *[0-9]", page.text[link.end() : link.end() + 9])):
            return _GONE * 2
        return _GONE if embeds else link["label"] or link["alias"] or name
    if found.path in edition.files:
        used.add(found.path)
        return link[0]
    if embeds and link["anchor"] and part_of(edition.pages[found.path].text, link["anchor"][1:]) is None:
        return _GONE
    by_file_name = fold(name).removesuffix(".md").endswith(fold(stem_of(found.path)))
    if not name or link["source"] or link["defined"] or by_file_name:
        return link[0]
    # The link goes by an alias, and those are not exported.
    if address:
        target = posixpath.relpath(f"/{found.path}", posixpath.dirname(f"/{page.path}"))
        return f"{link['mark']}[{link['label']}]({quote(target)}{''.join(address.partition('#')[1:])})"
    bar = link["bar"] or ("\\|" if page.text[page.text.rfind("\n", 0, link.start()) + 1] == "|" else "|")
    return f"{link['wiki']}[[{found.path.rpartition('.')[0]}{link['anchor'] or ''}{bar}{link['alias'] or name}]]"
