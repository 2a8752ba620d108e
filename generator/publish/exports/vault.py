"""An edition as a clean vault of Markdown."""

import posixpath
import re
from urllib.parse import quote, unquote

from generator.campaign.audience import GM_KINDS
from generator.campaign.blocks import without_code
from generator.campaign.edition import Edition
from generator.campaign.notes import stem_of
from generator.campaign.pages import Page
from generator.campaign.saved import note_text
from generator.publish.output import Artifact, ready
from generator.publish.site.assets import campaign_file
from generator.words import fold

_LINK = re.compile(
    r"(?P<wiki>!?)\[\[(?P<name>[^\[\]|#\n]*?)(?P<anchor>#[^\[\]|\n]*?)?(?:(?P<bar>\\?\|)(?P<alias>[^\[\]\n]*))?\]\]"
    r"|(?P<mark>!?)\[(?P<label>[^\[\]\n]*)\]"
    r"\((?:<(?P<long>[^<>\n]*)>|(?P<url>(?:[^\s()]|\([^\s()]*\))+))(?: \"[^\"\n]*\")?\)"
    r"|(?:<img\b[^<>]*?\bsrc=[\"']|^ {0,3}\[[^\[\]\n^]+\]: *)(?P<other>[^\s\"'<>]+)",
    re.MULTILINE,
)
_GONE = "\x00"


def vault_files(edition: Edition) -> dict[str, Artifact]:
    """The GM's notes are copied as they are, so that their secrets stay marked."""
    files, used = {}, set[str]()
    for page in edition.pages.values():
        text = _relinked(edition, page, used)
        used.update(filter(None, [edition.picture_of(page)]))
        if edition.audience.gm:
            files[page.path] = ready(edition.source(page.path))
        else:
            fields = _fields(page)
            files[page.path] = ready(note_text(fields, text) if fields or text.startswith("---") else text)
    return files | {path: campaign_file(edition.files[path], path) for path in sorted(used)}


def _fields(page: Page) -> dict[str, object]:
    record = page.record if page.record and not page.record.get("glimpsed") else {}
    fields = {"title": page.title * (page.title != stem_of(page.path)), "kind": page.kind} | page.fields | record
    fields |= {"tags": list(page.tags), "audience": "players" * (page.kind in GM_KINDS)}
    return {key: value for key, value in fields.items() if value not in ("", [], None)}


def _relinked(edition: Edition, page: Page, used: set[str]) -> str:
    """Links to what is not here become their text, and links by an alias, which is not exported, name the note."""
    pieces, at = [], 0
    for link in _LINK.finditer(without_code(page.text) if "[" in page.text or "<" in page.text else ""):
        link = _LINK.match(page.text, link.start()) or link
        address = link["long"] or link["url"] or link["other"]
        if address and re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|//|#", address):
            continue
        name = unquote(address.partition("#")[0]) if address else (link["name"] or "").strip()
        found = edition.links.find(name, page.path)
        if found and found.path in edition.files:
            used.add(found.path)
        if link["other"]:
            continue
        if not found:
            is_pin = page.kind == "map" and re.match(r" *@ *[0-9]", page.text[link.end() : link.end() + 9])
            new = (
                _GONE * 2
                if is_pin
                else _GONE
                if link["wiki"] or link["mark"]
                else link["label"] or link["alias"] or name
            )
        elif (
            not name
            or found.path in edition.files
            or fold(name).removesuffix(".md").endswith(fold(stem_of(found.path)))
        ):
            continue
        elif address:
            target = posixpath.relpath(f"/{found.path}", posixpath.dirname(f"/{page.path}"))
            new = f"{link['mark']}[{link['label']}]({quote(target)}{''.join(address.partition('#')[1:])})"
        else:
            in_table = page.text[page.text.rfind("\n", 0, link.start()) + 1] == "|"
            bar = link["bar"] or ("\\|" if in_table else "|")
            new = f"{link['wiki']}[[{found.path.rpartition('.')[0]}{link['anchor'] or ''}{bar}{link['alias'] or name}]]"
        pieces += [page.text[at : link.start()], new]
        at = link.end()
    text = "".join(pieces) + page.text[at:]
    if _GONE in text:
        text = re.sub(rf"(?m)^[-*+> ]*{_GONE}(?:{_GONE}.*| *$)\n?(?:(?<=\n\n{_GONE}\n)\n)?", "", text).replace(
            _GONE, ""
        )
    return text.rstrip("\n") + "\n" if text.strip() else ""
