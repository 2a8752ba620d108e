"""Where each page of an edition lives, and how its folders are laid out."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from unicodedata import normalize
from zlib import crc32

from generator.editions.pages import Page
from generator.files import not_a_device
from generator.publish.art.pictures import published_ending
from generator.text.notes import stem_of
from generator.words import fold

#: Pages and folders that the site makes itself.
_OURS = {"index", "404", "characters", "people", "places", "timeline", "journal", "new", "tags"}
_OUR_FOLDERS = {"tagged", "assets", "files", "sheets"}
FRONT_PAGES = ("home", "index", "readme")
_NOT_A_WORD = re.compile(r"[\W_]+")
_NUMBERED = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,2})*)( *[-–—.)_] *| +)([^0-9\s].*)")


@lru_cache(maxsize=1 << 16)
def slug(name: str) -> str:
    words = _NOT_A_WORD.sub("-", normalize("NFC", name.casefold()).replace("'", "").replace("’", "")).strip("-")
    return not_a_device(words.encode()[:64].decode(errors="ignore").rstrip("-"))


def unique(name: str, whole: str) -> str:
    """A slug made distinct by its own source alone, so that it says nothing of any other."""
    return f"{slug(name)}-{crc32(normalize('NFC', whole).encode()):08x}".lstrip("-")


def slugs(names: Iterable[str], taken: Iterable[str] = (), stem: bool = False) -> dict[str, str]:
    """A distinct slug for each name. With `stem`, a name's ending is left out."""
    shown = {name: name.rpartition(".")[0] if stem else name for name in names}
    uses = Counter([*map(slug, shown.values()), *taken, ""])
    found = {name: slug(text) if uses[slug(text)] == 1 else unique(text, name) for name, text in shown.items()}
    twins = Counter(found.values())  # Names that differ only in Unicode form.
    return {name: made if twins[made] == 1 else f"{made}-{crc32(name.encode()):08x}" for name, made in found.items()}


def sheet_address(page: Page, ending: str = "") -> str:
    return f"sheets/{unique(page.title, page.path)}{ending}"


def file_address(path: str) -> str:
    return f"files/{unique(path.rpartition('/')[2].rpartition('.')[0], path)}{published_ending(path)}"


@lru_cache(maxsize=1 << 16)
def in_order(name: str) -> tuple[str, str]:
    """A sort key under which "Day 9" comes before "Day 10"."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), name.casefold()), name


def shown_names(names: Collection[str]) -> dict[str, str]:
    """The names of folders that stand side by side, without the numbers that only put them in order.

    `01 World` and `1. World` are numbered. `7 Wonders` is numbered only beside another such folder.
    """
    numbered = {name: found for name in names if (found := _NUMBERED.fullmatch(name))}
    shown = {name: name for name in names}
    for name, found in numbered.items():
        number, gap, rest = found.groups()
        if len(numbered) > 1 or number.startswith("0") or "." in number or gap not in (" ", "-"):
            shown[name] = rest
    uses = Counter(map(fold, shown.values()))
    return {name: normalize("NFC", text if uses[fold(text)] == 1 else name) for name, text in shown.items()}


class Folder:
    """A folder of an edition. `name` is as it is shown, and `page` is the note that introduces it, if any."""

    def __init__(self, path: str, parent: "Folder | None") -> None:
        self.path, self.parent, self.name = path, parent, ""
        self.address = "index.html"
        self.page: Page | None = None
        self.pages: list[Page] = []
        self.folders: dict[str, Folder] = {}
        self.size = 0


class Addresses:
    """The address of each note and folder.

    Some hosts serve `a.html` for `a/index.html`, so a site never has both. A note beside a folder of its name
    introduces that folder, and a top folder shares its page with any of `listings` (such as `places.html`).
    """

    def __init__(self, pages: Iterable[Page], listings: Collection[str] = ()) -> None:
        self.top = Folder("", None)
        self.of: dict[str, str] = {}
        self.folder_of: dict[str, Folder] = {}
        #: By path, each after the folder that holds it.
        self.folders = {"": self.top}
        for page in pages:
            folder = self.folder_of[page.path] = self._folder(page.path.rpartition("/")[0])
            folder.pages.append(page)
        for folder in reversed(self.folders.values()):
            folder.size += len(folder.pages)
            if folder.parent:
                folder.parent.size += folder.size
        self.top.page = _take(self.top, FRONT_PAGES)
        waiting = [(self.top, "")]
        for folder, prefix in waiting:
            names = self._lay_out(folder, prefix, listings)
            waiting += [(inner, f"{prefix}{names[name]}/") for name, inner in folder.folders.items()]

    def _folder(self, path: str) -> Folder:
        if path not in self.folders:
            above, _, name = path.rpartition("/")
            parent = self._folder(above)
            self.folders[path] = parent.folders[name] = Folder(path, parent)
        return self.folders[path]

    def _lay_out(self, folder: Folder, prefix: str, listings: Collection[str]) -> dict[str, str]:
        """Gives addresses to what is in a folder, and returns the slug of each folder inside it."""
        folder.folders = {name: folder.folders[name] for name in sorted(folder.folders, key=in_order)}
        names = slugs(folder.folders, ["index"] if prefix else {*_OUR_FOLDERS, "index", "404"})
        for name, shown in shown_names(folder.folders).items():
            inner, shared = folder.folders[name], f"{prefix}{names[name]}.html"
            inner.name = shown
            inner.address = shared if shared in listings else f"{prefix}{names[name]}/index.html"
            inner.page = _take(inner, [*FRONT_PAGES[1:], name, shown]) or _take(folder, [name, shown])
            inner.page = inner.page or _take_adventure(inner)
        if folder.page:
            self.of[folder.page.path], self.folder_of[folder.page.path] = folder.address, folder
        files = {page.path.rpartition("/")[2]: page for page in folder.pages}
        folder.pages = [files[name] for name in sorted(files, key=in_order)]
        for name, made in slugs(files, {*names.values(), *(["index"] if prefix else _OURS)}, stem=True).items():
            self.of[files[name].path] = f"{prefix}{made}.html"
        return names


def _take_adventure(folder: Folder) -> Page | None:
    """Removes and returns a folder's adventure, if it holds just one and no folders, whatever the two are called."""
    places = [place for place, page in enumerate(folder.pages) if page.kind == "adventure"]
    is_its_own = len(places) == 1 and not folder.folders and fold(folder.name) != "adventures"
    return folder.pages.pop(places[0]) if is_its_own else None


def _take(folder: Folder, names: Iterable[str]) -> Page | None:
    """Removes and returns the note of a folder that has the first of these names."""
    places = {fold(stem_of(page.path)): place for place, page in enumerate(folder.pages)}
    return next((folder.pages.pop(places[name]) for name in map(fold, names) if name in places), None)
