"""The `.base` files that an audience may see, and a page for each one that a note links to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from generator.editions.edition import Edition
from generator.editions.labels import sounds_secret
from generator.editions.links import Links
from generator.editions.page_parts.fields import Queried
from generator.editions.pages import Page
from generator.editions.queries import scan_of
from generator.problems import Refusal
from generator.text.inline_fields import blank_code
from generator.text.links import wikilinks
from generator.text.notes import as_text, decode, read_bytes, stem_of, with_plain_spaces

_LINK = re.compile(r"\]\(<?([^()<>:#\n]+\.base)\b")


def linked_bases(text: str) -> list[str]:
    if ".base" not in text:
        return []
    visible = blank_code(text)
    names = [link.name for link in wikilinks(visible) if link.name.endswith(".base") and not link.embed]
    return [*names, *map(unquote, _LINK.findall(visible))]


class BaseFiles:
    def __init__(self, edition: Edition) -> None:
        bases = {path: source for path, source in edition.sources.items() if path.endswith(".base")}
        self._edition, self._links, self._has_any = edition, Links((), bases), bool(bases)
        self._texts: dict[str, str] = {}

    def find(self, name: str, source: str) -> str | None:
        found = self._links.find(name, source)
        return found.path if found else None

    def text(self, path: str) -> str:
        if path not in self._texts:
            try:
                data = read_bytes(self._edition.root / self._edition.sources[path])
            except OSError as error:
                raise Refusal(f"cannot read {path} ({error.strerror})", remedy="check its permissions") from None
            self._texts[path] = with_plain_spaces(as_text(decode(data, path)))
        return self._texts[path]

    def pages(self) -> Iterator[Page]:
        """The page for `Cast.base` has the path `Cast.base.md`, so a link finds it as it would find a note."""
        pages = self._edition.pages if self._has_any else {}
        names = ((name, page.path) for page in pages.values() for name in linked_bases(page.text))
        for path in sorted({path for name, source in names if (path := self.find(name, source))}):
            folder, _, name = path.rpartition("/")
            in_sight = self._edition.audience.gm or any(known.startswith(f"{folder}/") for known in pages)
            known_as = f"{path if in_sight else name}.md"
            if known_as not in pages:
                source = f"{self._edition.sources[path]}.md"
                text = self._views(path)
                page = Page(known_as, stem_of(path), "", {}, None, text, queried=Queried(scan=scan_of(text)))
                yield page._replace(moved_from=source if source != known_as else "")

    def _views(self, path: str) -> str:
        from generator.queries.bases.views import read_base

        names = [""]
        with suppress(Refusal):  # It is reported when its first view is run.
            names = [name for name in read_base(self.text(path)).view_names if not re.search(r"[\[\]|\n]", name)]
        if len(names) < 2:
            return f"![[{path}]]\n"
        sections = []
        for name in dict.fromkeys(names):
            heading = re.sub(r"[^\w\s,.'’()?-]", " ", name).strip() or "View"
            if self._edition.audience.gm or not sounds_secret(name):
                sections.append(f"## {heading}{' {.secret}' * sounds_secret(name)}\n\n![[{path}#{name}]]\n")
        return "\n".join(sections)
