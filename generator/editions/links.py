"""What a link points to, as Obsidian, GitHub and MkDocs would find it."""

import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from generator.editions.pages import Page
from generator.text.blocks import Block, heading_text, outline, plain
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


@lru_cache(maxsize=1 << 14)
def heading_key(text: str) -> str:
    """A heading as links name it, whether by its words or by its address on GitHub."""
    words = fold(re.sub(r"\{[:.#][^{}]*\}", "", text))
    return re.sub(r"[\W_]+", "", words) or words


@lru_cache(maxsize=64)
def _parsed(text: str) -> tuple[Block, dict[str, list[tuple[int, int]]]]:
    """A note's blocks, and the start and end of each section by its heading's key."""
    root, sections = outline(text).root, dict[str, list[tuple[int, int]]]()
    ends = [len(text)] * 7
    for heading in reversed([block for block in root.walk() if block.kind == "Heading"]):
        sections.setdefault(heading_key(plain(heading_text(text, heading))), []).append(
            (heading.start, ends[heading.level])
        )
        ends[heading.level :] = [heading.start] * (7 - heading.level)
    return root, sections


def part_of(text: str, anchor: str) -> str | None:
    """The section or block that `Heading`, `Heading#Subheading` or `^block` names."""
    root, sections = _parsed(text)
    if anchor.startswith("^"):
        return _block(text, root, anchor)
    start, end = 0, len(text)
    for name in filter(None, anchor.split("#")):
        inside = [span for span in sections.get(heading_key(name), ()) if start <= span[0] < end]
        if not inside:
            return None
        start, end = min(inside)
    return text[start:end]


def _block(text: str, root: Block, anchor: str) -> str | None:
    label = re.search(rf"(?im)(?:^|\s)({re.escape(anchor)})[ \t]*$", text)
    if not label:
        return None
    at = label.start(1)
    holders = [b for b in root.walk() if b.start <= at < b.end and b.kind in ("Paragraph", "Item", "Table", "Heading")]
    items = [block for block in holders if block.kind == "Item" and text[at - 1] != "\n"]
    before = [block for block in root.children if block.start < at]
    if items or (holders and holders[-1].start < at and text[at - 1] != "\n"):
        block = (items or holders)[-1]
    elif before:
        block = before[-1]  # A label on a line of its own names the whole block above it.
    else:
        return None
    return text[block.start : block.end]
