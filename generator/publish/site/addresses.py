"""Where each page of an edition lives, and how its folders are laid out."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize
from zlib import crc32

from generator.editions.pages import Page
from generator.files import not_a_device
from generator.publish.art.pictures import published_ending

#: Pages and folders that the site makes itself.
_OURS = {"index", "404", "characters", "people", "places", "timeline", "journal", "new", "tags"}
_OUR_FOLDERS = {"tagged", "assets", "files", "sheets"}
_FRONT_PAGES = ("home", "index", "readme")


@lru_cache(maxsize=1 << 16)
def slug(name: str) -> str:
    words = re.sub(r"[\W_]+", "-", re.sub("['’]", "", normalize("NFC", name.casefold()))).strip("-")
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


class Folder:
    """`page` is the folder's own note, if it has one: `index.md`, `README.md` or, at the top, `Home.md`."""

    def __init__(self, name: str, parent: "Folder | None") -> None:
        self.name, self.parent = normalize("NFC", name), parent
        self.address = "index.html"
        self.page: Page | None = None
        self.pages: list[Page] = []
        self.folders: dict[str, Folder] = {}
        self.size = 0


class Addresses:
    def __init__(self, pages: Iterable[Page]) -> None:
        self.top = Folder("", None)
        self.of: dict[str, str] = {}
        self.folder_of: dict[str, Folder] = {}
        self.folders: list[Folder] = []
        for page in pages:
            folder = self.top
            for name in page.path.split("/")[:-1]:
                if name not in folder.folders:
                    folder.folders[name] = Folder(name, folder)
                folder = folder.folders[name]
                folder.size += 1
            folder.pages.append(page)
            self.folder_of[page.path] = folder
        waiting = [(self.top, "")]
        for folder, prefix in waiting:
            self._lay_out(folder, prefix)
            names = slugs(folder.folders, () if prefix else _OUR_FOLDERS)
            waiting += [(inner, f"{prefix}{names[name]}/") for name, inner in folder.folders.items()]

    def _lay_out(self, folder: Folder, prefix: str) -> None:
        self.folders.append(folder)
        folder.address = f"{prefix}index.html"
        folder.folders = {name: folder.folders[name] for name in sorted(folder.folders, key=in_order)}
        files = {page.path.rpartition("/")[2]: page for page in folder.pages}
        fronts = {name.rpartition(".")[0].lower(): name for name in files}
        if front := next((fronts[name] for name in _FRONT_PAGES[bool(prefix) :] if name in fronts), None):
            folder.page = files.pop(front)
            self.of[folder.page.path] = folder.address
        folder.pages = [files[name] for name in sorted(files, key=in_order)]
        for name, made in slugs(files, ["index"] if prefix else _OURS, stem=True).items():
            self.of[files[name].path] = f"{prefix}{made}.html"
