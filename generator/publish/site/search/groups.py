"""The files of one group of pages. They are kept between builds, so that only what was edited is worked out again."""

import json
import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple
from zlib import crc32

from generator.cache import cache_read, cache_write, code_version
from generator.publish.site.search.entries import Source, as_json, script, sections_of
from generator.publish.site.search.terms import bucket_of, terms_in, words_in

#: A place is `page * 32 + section % 16 * 2`, and one more in a heading. Pages are counted within their group.
_PLACES_IN_A_PAGE = 32
#: The sections of some pages, by each page's number.
_Sections = Mapping[int, Sequence[Sequence[str]]]


class _Made(NamedTuple):
    """Each page's version and text by its address, and each bucket's terms. Texts and terms are held as JSON.

    A term's places are given as steps from one to the next, which are small numbers.
    """

    versions: Mapping[str, str]
    texts: dict[str, str]
    buckets: list[dict[str, str]]


def stamp_of(addresses: Sequence[str]) -> int:
    """Tells a browser whether two files number a group's pages alike, as one may come from its cache."""
    return crc32("\n".join(addresses).encode())


class Group:
    """`versions` has a key for each of its pages, by address and in order. `kept_as` is its name in the cache.

    It asks for `source` only as it is made, so it can be sent to another process.
    """

    def __init__(
        self, versions: Mapping[str, str], source: Callable[[str], Source], buckets: int, kept_as: str
    ) -> None:
        self._versions, self._kept_as = versions, kept_as
        self._layout = "\n".join([code_version(), str(buckets), *versions])
        kept = cache_read(kept_as, self._layout)
        self._earlier: _Made = pickle.loads(kept) if kept else _Made({}, {}, [{} for _ in range(buckets)])
        self._edited = {
            page: source(address)
            for page, (address, version) in enumerate(versions.items())
            if self._earlier.versions.get(address) != version
        }

    def text(self, name: str, addresses: Iterable[str]) -> bytes:
        pages = ",".join(f"{as_json(address)}:{self._made.texts[address]}" for address in addresses)
        return script(name, f"{{{pages}}}")

    def terms(self, name: str, bucket: int) -> bytes:
        terms = sorted(steps := self._made.buckets[bucket])
        names, lists = as_json(" ".join(terms)), ",".join(map(steps.__getitem__, terms))
        return script(name, f'{{"stamp":{stamp_of([*self._versions])},"terms":{names},"steps":[{lists}]}}')

    @cached_property
    def _made(self) -> _Made:
        _, texts, buckets = self._earlier
        old, new = {}, {}
        for page, source in self._edited.items():
            old[page] = json.loads(texts[source.address])["sections"] if source.address in texts else []
            new[page] = sections_of(source)
            texts[source.address] = as_json({"about": source.about, "picture": source.picture, "sections": new[page]})
        _move_terms(buckets, _places(old), _places(new))
        made = _Made(self._versions, texts, buckets)
        cache_write(self._kept_as, pickle.dumps(made), self._layout)
        return made


def _move_terms(buckets: list[dict[str, str]], gone: Mapping[str, set[int]], come: Mapping[str, set[int]]) -> None:
    """Takes the places in `gone` from each term, and gives it those in `come`."""
    for term in gone.keys() | come.keys():
        places = come.get(term, set())
        if places == gone.get(term):
            continue
        bucket = buckets[bucket_of(term, len(buckets))]
        if earlier := bucket.pop(term, None):
            places = places | set(accumulate(json.loads(earlier))).difference(gone.get(term, ()))
        if in_order := sorted(places):
            bucket[term] = str([*map(sub, in_order, [0, *in_order])]).replace(" ", "")


def _places(pages: _Sections) -> dict[str, set[int]]:
    """The places of each term. A word is read as terms only once, however often it is used."""
    of_word = defaultdict[bytes, list[int]](list)
    for page, sections in pages.items():
        for number, (_, heading, text) in enumerate(sections):
            place = page * _PLACES_IN_A_PAGE + number * 2 % _PLACES_IN_A_PAGE
            for word in words_in(text):
                of_word[word].append(place)
            for word in words_in(heading):
                of_word[word].append(place + 1)
    of_term = defaultdict[str, set[int]](set)
    for word, places in of_word.items():
        for term in _searched_terms(word):
            of_term[term].update(places)
    return of_term


@lru_cache(maxsize=1 << 15)
def _searched_terms(word: bytes) -> list[str]:
    return [term for term in terms_in(word.decode()) if len(term) > 1 or not term.isascii()]
