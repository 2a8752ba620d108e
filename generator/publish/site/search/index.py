"""The files of the index, laid out so that a search loads few of them and an edit rewrites few.

- `pages.js` names every page. The folder tree and previews use it too.
- `text-N.js` has the text of a few pages, and is loaded only to show them.
- `terms-G-B.js` says where terms are. It covers one group of pages, and one bucket of the terms in them.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from operator import sub
from typing import NamedTuple
from zlib import crc32

from generator.cache import digest
from generator.publish.output import Artifact, ready
from generator.publish.site.reuse import Later
from generator.publish.site.search.entries import FOLDER, Section, Source, script, sections_of
from generator.publish.site.search.terms import bucket_of, terms_in, words_in

_LETTERS_IN_A_GROUP = 800_000
_MOST_BUCKETS = 47
#: A place is `page * 32 + section % 16 * 2`, and one more in a heading. Pages are counted within their group.
_PLACES_IN_A_PAGE = 32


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

    A build makes the files of one group after another. If they are `served`, they are asked for in any order.
    """

    def __init__(
        self,
        rows: Sequence[Row],
        versions: Mapping[str, str],
        source: Callable[[str], Source],
        letters: int,
        served: bool = False,
    ) -> None:
        self._rows, self._versions, self._source = rows, versions, source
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
        self._group = lru_cache(maxsize=None if served else 1)(self._new_group)

    def artifacts(self) -> dict[str, Artifact]:
        files = {f"{FOLDER}/pages.js": self._pages()}
        versions = [digest(self._version(addresses)) for addresses in self._groups]
        for number, addresses in enumerate(self._texts):
            name, later = f"text-{number}", Later(partial(self._text_maker, number))
            key = digest(name, self._version(addresses))
            files[f"{FOLDER}/{name}.js"] = Artifact(key, later, batch=versions[number % len(versions)])
        for number, version in enumerate(versions):
            for bucket in range(self._buckets):
                name, later = f"terms-{number}-{bucket}", Later(partial(self._terms_maker, number, bucket))
                files[f"{FOLDER}/{name}.js"] = Artifact(digest(name, str(self._buckets), version), later, batch=version)
        return files

    def _version(self, addresses: Sequence[str]) -> str:
        return "".join([address + self._versions[address] for address in addresses])

    def _pages(self) -> Artifact:
        rows = [(*row, self._text_of.get(row.address, -1)) for row in self._rows]
        return ready(script("pages", {"stamps": [*map(_stamp, self._groups)], "buckets": self._buckets, "pages": rows}))

    def _new_group(self, number: int) -> "_Group":
        return _Group([*map(self._source, self._groups[number])], self._buckets)

    def _text_maker(self, number: int) -> Callable[[], bytes]:
        return partial(self._group(number % len(self._groups)).text, f"text-{number}", self._texts[number])

    def _terms_maker(self, number: int, bucket: int) -> Callable[[], bytes]:
        return partial(self._group(number).terms, f"terms-{number}-{bucket}", bucket)


def _texts_in_a_group(groups: int, letters: int) -> int:
    """A small site has few files, since some hosts limit their number. A large one has small files."""
    return 1 + letters // 50_000 if groups == 1 else 16 if groups <= 8 else 32


def _stamp(addresses: Sequence[str]) -> int:
    """Tells a browser whether two files number a group's pages alike, as one may come from its cache."""
    return crc32("\n".join(addresses).encode())


class _Group:
    """Makes the files of one group, and shares the work between them."""

    def __init__(self, sources: Sequence[Source], buckets: int) -> None:
        self._sources, self._buckets = {source.address: source for source in sources}, buckets

    @cached_property
    def _sections(self) -> dict[str, list[Section]]:
        return {address: sections_of(source) for address, source in self._sources.items()}

    def text(self, name: str, addresses: Sequence[str]) -> bytes:
        pages = {
            source.address: {"about": source.about, "picture": source.picture, "sections": self._sections[address]}
            for address in addresses
            if (source := self._sources[address])
        }
        return script(name, pages)

    def terms(self, name: str, bucket: int) -> bytes:
        """Each term's places are given as steps from one to the next, which are small numbers."""
        terms = self._places[bucket]
        steps = {term: [*map(sub, terms[term], [0, *terms[term]])] for term in sorted(terms)}
        return script(name, {"stamp": _stamp([*self._sources]), "terms": " ".join(steps), "steps": [*steps.values()]})

    @cached_property
    def _places(self) -> list[dict[str, list[int]]]:
        """For each bucket, the places of each term. A word is read as terms only once, however often it is used."""
        of_word = defaultdict[bytes, list[int]](list)
        for page, sections in enumerate(self._sections.values()):
            for number, section in enumerate(sections):
                place = page * _PLACES_IN_A_PAGE + number * 2 % _PLACES_IN_A_PAGE
                for word in words_in(section.text):
                    of_word[word].append(place)
                for word in words_in(section.heading):
                    of_word[word].append(place + 1)
        of_term = defaultdict[str, list[int]](list)
        for word, places in of_word.items():
            for term in terms_in(word.decode()):
                of_term[term] += places
        buckets: list[dict[str, list[int]]] = [{} for _ in range(self._buckets)]
        for term, places in of_term.items():
            if len(term) > 1 or not term.isascii():
                buckets[bucket_of(term, self._buckets)][term] = sorted(set(places))
        return buckets
