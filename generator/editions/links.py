"""What a link points to, as Obsidian, GitHub and MkDocs would find it."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from generator.editions.pages import Page
from generator.text.notes import stem_of
from generator.words import fold

#: What the Excalidraw plug-in adds to a drawing's name when it exports a picture of it.
_EXPORTS = (".svg", ".light.svg", ".png", ".light.png", ".dark.svg", ".dark.png")


class Target(NamedTuple):
    """`rivals` are other paths that the link fits as well."""

    path: str
    rivals: tuple[str, ...] = ()


class Links:
    """Knows only one edition's pages and files, so a hidden note is simply not there.

    `files` has each file's real path by its path in the edition. `drawings` are notes that stand for a picture.
    A link to the name of one of the `hidden` notes stays dead, even if a page has that name as an alias.
    """

    def __init__(
        self, pages: Iterable[Page], files: Mapping[str, str], drawings: Iterable[str] = (), hidden: Iterable[str] = ()
    ) -> None:
        self._by_name: dict[str, list[tuple[str, str]]] = {}
        self._by_alias: dict[str, list[str]] = {}
        self._paths: dict[str, str] = {}
        self._moved: dict[str, str] = {}
        self._found: dict[tuple[str, str, bool], Target | None] = {}
        for page in pages:
            for typed in dict.fromkeys((page.source, page.path)):
                self._add(typed.rpartition(".")[0], typed, page.path)
            self._moved |= {page.path: page.moved_from} if page.moved_from else {}
            for alias in dict.fromkeys(map(fold, (*page.aliases, page.title))):
                self._by_alias.setdefault(alias, []).append(page.path)
        for path, source in files.items():
            for typed in dict.fromkeys((source, path)):
                self._add(typed, typed, path)
        for drawing in drawings:
            name = drawing.rpartition(".")[0]
            exports = (bare + ending for bare in (name, name.removesuffix(".excalidraw")) for ending in _EXPORTS)
            if picture := next(
                filter(None, (self.find(export.rpartition("/")[2], drawing) for export in exports)), None
            ):
                self._add(name, drawing, picture.path)
        self._found.clear()
        for path in hidden:
            self._by_alias.pop(fold(stem_of(path)), None)

    def _add(self, name: str, typed: str, path: str) -> None:
        self._paths[typed] = path
        folded = fold(name)
        self._by_name.setdefault(folded.rpartition("/")[2], []).append((folded, path))

    def find(self, name: str, source: str, relative: bool = False) -> Target | None:
        """The note or file that `name` means, when written in the page at the path `source`.

        A wikilink's path starts at the vault's root. The path in a Markdown link is `relative` to its note.
        Either is tried the other way if that finds nothing.
        """
        if not name:
            return Target(source)
        key = (name, self._moved.get(source, source).rpartition("/")[0], relative)
        if key not in self._found:
            self._found[key] = self._search(*key)
        return self._found[key]

    def _search(self, name: str, folder: str, relative: bool) -> Target | None:
        exactly = posixpath.normpath(f"{folder or '.'}/{name}" if relative else name)
        if "/" in name and exactly in self._paths and (relative or name[0] != "."):
            return Target(self._paths[exactly])
        typed = re.sub(r"(?i)\.(md|markdown)$", "", name.strip().replace("\\", "/"))
        wanted = fold(typed).rstrip("/")
        named = self._by_name.get(wanted.rpartition("/")[2], [])
        if len(named) == 1 and "/" not in wanted:
            return Target(named[0][1])
        beside, rooted = posixpath.normpath(posixpath.join(fold(folder), wanted)), wanted.lstrip("/")
        paths: list[str] = []
        for place in (beside, rooted) if relative or "/" not in wanted else (rooted, beside):
            paths = paths or [path for known, path in named if known == place]
        paths = paths or [path for known, path in named if known.endswith("/" + rooted)]
        paths = paths or list(self._by_alias.get(fold(name), []))
        for index in ("index", "readme") if not paths and "/" in typed else ():
            inside = (posixpath.normpath(f"{beside}/{index}"), f"{rooted}/{index}")
            paths += [path for known, path in self._by_name.get(index, []) if known in inside]
        if not paths:
            return None
        same_case = [path for path in paths if path.rpartition(".")[0].endswith(typed.rpartition("/")[2])]
        best, *rivals = sorted(set(same_case or paths), key=lambda path: (path.count("/"), path))
        return Target(best, tuple(rivals))
