"""An edition as a clean vault of Markdown."""

import csv
import io
import posixpath
import re
from typing import Any
from urllib.parse import quote, unquote

from generator.campaign.saved import note_text
from generator.editions.audience import GM_KINDS
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.editions.plug_ins.bestiary import Bestiary
from generator.editions.plug_ins.contents import unmarked_stat_block
from generator.editions.plug_ins.leaflet import Maps, Spot, read_settings
from generator.editions.plug_ins.saved_data import LEAFLET, STATBLOCKS, data_file
from generator.editions.plug_ins.scripts import hole_at
from generator.editions.plug_ins.tidying import LEFT_OUT, tidy
from generator.problems import Problem, Refusal
from generator.publish.output import Artifact, ready
from generator.publish.site.assets import campaign_file
from generator.text.blocks import without_code
from generator.text.fences import Fence, rewritten
from generator.text.links import WIKILINK, Wikilink, read_wikilink
from generator.text.notes import stem_of
from generator.text.sections import part_of
from generator.text.stat_blocks import write_stat_block
from generator.words import fold

_LINK = re.compile(
    rf"(?P<wiki>{WIKILINK.pattern})|(?P<mark>!?)\[(?P<label>[^\[\]\n]*)\]"
    r"\((?:<(?P<long>[^<>\n]*)>|(?P<url>(?:[^\s()]|\([^\s()]*\))+))(?: \"[^\"\n]*\")?\)"
    r"|<(?:img|audio|video|source)\b[^<>]*?\bsrc=[\"']?(?P<source>[^\"'<>]+)[^<>]*>"
    r"|^ {0,3}\[[^\[\]\n^]+\]: *<?(?P<defined>[^\s<>]+)",
    re.MULTILINE,
)
#: The settings of a Leaflet block that say how it looks. The others may name notes that players lack.
_MAP_SETTINGS = "bounds height width lat long minZoom maxZoom defaultZoom zoomDelta unit scale recenter"


def vault_files(edition: Edition) -> tuple[dict[str, Artifact], list[Problem]]:
    """The GM's notes are copied as they are, so that their secrets stay marked."""
    files, writer = {}, _Writer(edition)
    for page in edition.pages.values():
        text, picture = writer.text_of(page), edition.picture_of(page)
        writer.used.update(filter(None, [picture]))
        if edition.audience.gm and not page.path.endswith(".base.md"):
            files[page.source] = ready(edition.source(page.source))
        elif not edition.audience.gm:
            fields = _fields(page, picture)
            files[page.path] = ready(note_text(fields, text) if fields or text.startswith("---") else text)
    if edition.audience.gm:  # A base's page is only its results.
        files |= {path: ready(edition.source(path)) for path in edition.sources if path.endswith(".base")}
        for plug_in in (LEAFLET, STATBLOCKS):
            if saved := data_file(edition.root, plug_in):
                files[f".obsidian/plugins/{plug_in}/data.json"] = ready(saved.read_bytes())
    files |= {path: campaign_file(edition.files[path], path) for path in sorted(writer.used)}
    return files, writer.problems()


def _fields(page: Page, picture: str | None) -> dict[str, object]:
    record = page.record if page.record and not page.record.get("glimpsed") else {}
    fields = {"title": page.title * (page.title != stem_of(page.path)), "kind": page.kind} | page.fields | record
    fields |= {key: picture for key in ("image", "portrait") if key in fields}
    fields |= {"tags": list(page.tags), "audience": "players" * (page.kind in GM_KINDS)}
    return {key: value for key, value in fields.items() if value not in ("", [], None)}


class _Writer:
    """As on the site, a link to what the edition lacks is only its words, and an embed or a pin is nothing."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._maps, self._bestiary = edition, Maps(edition), Bestiary(edition, lambda *_: False)
        #: The paths of the pictures and attachments that the notes so far have shown.
        self.used: set[str] = set()

    def problems(self) -> list[Problem]:
        return list(dict.fromkeys([*self._maps.problems, *self._bestiary.problems]))

    def text_of(self, page: Page) -> str:
        def written(fence: Fence) -> str:
            code = self._map(page, fence.code) if fence.name == "leaflet" else self._stat_block(page, fence.code)
            return fence.holding(code) if code else hole_at(page.text, fence.start)

        text = tidy(self._relinked(page, rewritten(page.text, written, "leaflet", "statblock")))
        return text.rstrip("\n") + "\n" if text.strip() else ""

    def _relinked(self, page: Page, text: str) -> str:
        pieces, at = [], 0
        for place in _LINK.finditer(without_code(text) if "[" in text or "<" in text else ""):
            link = _LINK.match(text, place.start()) or place
            if link.start() < at:
                continue
            exported = self._link(page, link)
            is_pin = page.kind == "map" and re.match(r" *@ *[0-9]", text[link.end() : link.end() + 9])
            pieces.append(text[at : link.start()])
            at = link.end()
            if exported is None and (is_pin or link["defined"]):
                exported, at = LEFT_OUT, (text.find("\n", at) + 1 or len(text) + 1) - 1
            elif exported is None:
                typed = _as_wikilink(link)
                exported = LEFT_OUT if typed.embed else typed.label or typed.name
            pieces.append(exported)
        return "".join(pieces) + text[at:]

    def _link(self, page: Page, match: re.Match[str]) -> str | None:
        """None if it leads to nothing in the edition."""
        address, link = _address(match), _as_wikilink(match)
        if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|//|#", address):
            return match[0]
        if not (found := self._edition.links.find(link.name, page.path, relative=bool(address))):
            return None
        if found.path in self._edition.files:
            self.used.add(found.path)
        elif link.embed and link.anchor and part_of(self._edition.pages[found.path].text, link.anchor) is None:
            return None
        path = found.path if found.path in self._edition.files else found.path.rpartition(".")[0]
        by_path = f"/{fold(path)}".endswith("/" + fold(link.name).removesuffix(".md").lstrip("./"))
        if not link.name or by_path:
            return match[0]
        # The link goes by an alias, a title or a hidden folder, and those are not exported.
        if address:
            target = posixpath.relpath(f"/{found.path}", posixpath.dirname(f"/{page.path}"))
            before, _, after = match[0].rpartition(address)
            return f"{before}{quote(target)}{''.join(address.partition('#')[1:])}{after}"
        line = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
        bar = "\\|" if "\\|" in match[0] or line.lstrip(" >").startswith("|") else "|"
        target = "#".join(filter(None, (path, link.anchor)))
        label = link.label or ("" if link.embed else link.name.rpartition("/")[2])
        return f"{'!' * link.embed}[[{target}{bar * bool(label)}{label}]]"

    def _picture(self, page: Page, name: str) -> str:
        found = self._edition.links.find(name, page.path) if name else None
        if not found or found.path not in self._edition.files:
            return ""
        self.used.add(found.path)
        return found.path

    def _stat_block(self, page: Page, code: str) -> str:
        """It is written out in full, since the creature that it names may not be in the export."""

        def relinked(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: relinked(item) for key, item in value.items()}
            return (
                [*map(relinked, value)]
                if isinstance(value, list)
                else self._relinked(page, value).replace(LEFT_OUT, "")
            )

        try:
            fields, _, missing = self._bestiary.completed(unmarked_stat_block(code))
        except Refusal:
            return ""
        if isinstance(image := fields.get("image"), str) and "://" not in image:
            link = _LINK.fullmatch(image)
            fields["image"] = self._picture(page, _as_wikilink(link).name if link else image)
        return write_stat_block(({"monster": missing} if missing else {}) | relinked(fields))

    def _map(self, page: Page, code: str) -> str:
        """Every marker is written into the block, wherever it came from."""
        settings = read_settings(code)
        layers = [(self._picture(page, layer.name), layer) for layer in self._maps.layers(settings, page)]
        layers = [(picture, layer) for picture, layer in layers if picture or not layer.name]
        lines = [f"{key}: {value}" for key in ("id", *_MAP_SETTINGS.split()) for value in _setting(settings, key)]
        lines += [f"image: [[{picture}]]" for picture, _ in layers if picture]
        for picture, layer in layers:
            spots = (spot for spot in layer.spots if self._leads_somewhere(spot))
            lines += [_marker(spot, f"[[{picture}]]" * (len(layers) > 1)) for spot in spots]
        return "\n".join(lines) if layers else ""

    def _leads_somewhere(self, spot: Spot) -> bool:
        return not (spot.target and spot.link.anchor) or part_of(spot.target.text, spot.link.anchor) is not None


def _setting(settings: dict[str, list[str]], key: str) -> list[str]:
    values = settings.get(key.lower(), [])
    return [f"[{', '.join(values)}]"] if key == "bounds" and len(values) > 1 else values[:1]


def _marker(spot: Spot, layer: str) -> str:
    marker = spot.marker
    target = "#".join(filter(None, (spot.target.path.rpartition(".")[0], spot.link.anchor))) if spot.target else ""
    cells = [marker.kind or "default", marker.latitude, marker.longitude, target, " ".join(marker.description.split())]
    csv.writer(line := io.StringIO(), lineterminator="").writerow([*cells, "", "", layer] if layer else cells)
    return f"marker: {line.getvalue()}"


def _address(link: re.Match[str]) -> str:
    return link["long"] or link["url"] or link["source"] or link["defined"] or ""


def _as_wikilink(link: re.Match[str]) -> Wikilink:
    if link["wiki"]:
        return read_wikilink(link["wiki"].lstrip("!")[2:-2])._replace(embed=link["wiki"].startswith("!"))
    name, _, anchor = _address(link).partition("#")
    return Wikilink(unquote(name), unquote(anchor), link["label"] or "", bool(link["mark"] or link["source"]))
