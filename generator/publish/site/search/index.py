"""The files of the index, laid out so that a search loads few of them and an edit rewrites few.

- `pages.js` names every page. The folder tree and previews use it too.
- `text-N.js` has the text of a few pages, and is loaded only to show them.
- `terms-G-B.js` says where terms are. It covers one group of pages, and one bucket of the terms in them.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple
from zlib import crc32

from generator.cache import digest
from generator.publish.output import Artifact, ready
from generator.publish.site.reuse import Later
from generator.publish.site.search.entries import FOLDER, Source, as_json, script
from generator.publish.site.search.groups import Group, stamp_of

_LETTERS_IN_A_GROUP = 800_000
_MOST_BUCKETS = 47


class Row(NamedTuple):
    """A page in `pages.js`. `parent` is the number of its folder's row, or -1 if it is not in the tree."""

    address: str
    title: str
    parent: int = -1
    mark: str = ""
    #: `folder`, `scheme` or nothing.
    kind: str = ""
    other_names: tuple[str, ...] = ()


class Index:
    """`versions` has, by address, a key for each page that has text. `letters` is about how much text there is.

    `kept_as` starts the names of its files in the cache. A build makes the files of one group after another.
    If they are `served`, they are asked for in any order.
    """

    def __init__(
        self,
        rows: Sequence[Row],
        versions: Mapping[str, str],
        source: Callable[[str], Source],
        letters: int,
        kept_as: str,
        served: bool = False,
    ) -> None:
        self._rows, self._versions, self._kept_as = rows, versions, kept_as
        groups = 1
        while groups * _LETTERS_IN_A_GROUP < letters:  # In large steps, since each one rewrites the whole index.
            groups += max(1, groups // 3)
        self._buckets = min(2 * groups - 1, _MOST_BUCKETS)
        texts = groups * _texts_in_a_group(groups, letters)
        self._text_of = {address: crc32(address.encode()) % texts for address in versions}
        self._texts: list[list[str]] = [[] for _ in range(texts)]
        self._groups: list[list[str]] = [[] for _ in range(groups)]
        for row in rows:
            if (text := self._text_of.get(row.address)) is not None:
                self._texts[text].append(row.address)
                self._groups[text % groups].append(row.address)
        self._source = source
        self._group = lru_cache(maxsize=None if served else 1)(self._new_group)

    def artifacts(self) -> dict[str, Artifact]:
        files = {f"{FOLDER}/pages.js": self._pages()}
        versions = [digest(self._version(addresses)) for addresses in self._groups]
        for number, addresses in enumerate(self._texts):
            name, later = f"text-{number}", Later(partial(self._text_maker, number))
            key = digest(name, self._version(addresses))
            files[f"{FOLDER}/{name}.js"] = Artifact(key, later, batch=_batch(number % len(versions)))
        for number, version in enumerate(versions):
            for bucket in range(self._buckets):
                name, later = f"terms-{number}-{bucket}", Later(partial(self._terms_maker, number, bucket))
                files[f"{FOLDER}/{name}.js"] = Artifact(
                    digest(name, str(self._buckets), version), later, batch=_batch(number)
                )
        return files

    def _version(self, addresses: Sequence[str]) -> str:
        return "".join([address + self._versions[address] for address in addresses])

    def _pages(self) -> Artifact:
        rows = [(*row, self._text_of.get(row.address, -1)) for row in self._rows]
        catalogue = {"stamps": [*map(stamp_of, self._groups)], "buckets": self._buckets, "pages": rows}
        return ready(script("pages", as_json(catalogue)))

    def _new_group(self, number: int) -> Group:
        versions = {address: self._versions[address] for address in self._groups[number]}
        return Group(versions, self._source, self._buckets, f"{self._kept_as}-{number}")

    def _text_maker(self, number: int) -> Callable[[], bytes]:
        return partial(self._group(number % len(self._groups)).text, f"text-{number}", self._texts[number])

    def _terms_maker(self, number: int, bucket: int) -> Callable[[], bytes]:
        return partial(self._group(number).terms, f"terms-{number}-{bucket}", bucket)


def _batch(group: int) -> str:
    """The same in every edition, since their groups mostly hold the same text."""
    return f"search {group}"


def _texts_in_a_group(groups: int, letters: int) -> int:
    """A small site has few files, since some hosts limit their number. A large one has small files."""
    return 1 + letters // 50_000 if groups == 1 else 16 if groups <= 8 else 32
