"""What a link points to, as Obsidian, GitHub and MkDocs would find it."""

import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from generator.editions.pages import Page
from generator.words import fold


class Target(NamedTuple):
    """`rivals` are other paths that the link fits as well."""

    path: str
    rivals: tuple[str, ...] = ()


class Links:
    """Knows only one edition's pages and files, so a hidden note is simply not there."""

    def __init__(self, pages: Iterable[Page], files: Iterable[str]) -> None:
        self._by_name: dict[str, list[tuple[str, str]]] = {}
        self._by_alias: dict[str, list[str]] = {}
        self._paths: set[str] = set()
        self._found: dict[tuple[str, str], Target | None] = {}
        for page in pages:
            self._add(page.path.rpartition(".")[0], page.path)
            for alias in dict.fromkeys(map(fold, (*page.aliases, page.title))):
                self._by_alias.setdefault(alias, []).append(page.path)
        for path in files:
            self._add(path, path)

    def _add(self, name: str, path: str) -> None:
        self._paths.add(path)
        folded = fold(name)
        self._by_name.setdefault(folded.rpartition("/")[2], []).append((folded, path))

    def find(self, name: str, source: str) -> Target | None:
        """The note or file that `name` means, when written in the note at the path `source`."""
        if not name:
            return Target(source)
        key = (name, source.rpartition("/")[0])
        if key not in self._found:
            self._found[key] = self._search(*key)
        return self._found[key]

    def _search(self, name: str, folder: str) -> Target | None:
        if "/" in name and (beside := posixpath.normpath(f"{folder or '.'}/{name}")) in self._paths:
            return Target(beside)
        typed = re.sub(r"(?i)\.(md|markdown)$", "", name.strip().replace("\\", "/"))
        wanted = fold(typed).rstrip("/")
        named = self._by_name.get(wanted.rpartition("/")[2], [])
        if len(named) == 1 and "/" not in wanted:
            return Target(named[0][1])
        beside, rooted = posixpath.normpath(posixpath.join(fold(folder), wanted)), wanted.lstrip("/")
        exact = [path for known, path in named if known == beside] or [path for known, path in named if known == rooted]
        paths = exact or [path for known, path in named if known.endswith("/" + rooted)]
        paths = paths or self._by_alias.get(fold(name), [])
        for index in ("index", "readme") if not paths and "/" in typed else ():
            inside = (posixpath.normpath(f"{beside}/{index}"), f"{rooted}/{index}")
            paths += [path for known, path in self._by_name.get(index, []) if known in inside]
        if not paths:
            return None
        same_case = [path for path in paths if path.rpartition(".")[0].endswith(typed.rpartition("/")[2])]
        best, *rivals = sorted(same_case or paths, key=lambda path: (path.count("/"), path))
        return Target(best, tuple(rivals))
