"""The files of one group of pages. Its terms are kept between builds, so that only edited pages are read again."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from operator import sub
from zlib import crc32

from generator.cache import cache_read, cache_write
from generator.publish.site.search.entries import Section, Source, script, sections_of
from generator.publish.site.search.terms import bucket_of, terms_in, words_in

#: A place is `page * 32 + section % 16 * 2`, and one more in a heading. Pages are counted within their group.
_PLACES_IN_A_PAGE = 32
#: The places of each term.
Places = dict[str, list[int]]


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
        self._versions, self._buckets, self._kept_as = versions, buckets, kept_as
        kept = cache_read(kept_as, "\n".join(versions))
        earlier: tuple[Mapping[str, str], Places] = pickle.loads(kept) if kept else ({}, {})
        earlier_versions, self._earlier_places = earlier
        self._edited = {
            page: source(address)
            for page, (address, version) in enumerate(versions.items())
            if earlier_versions.get(address) != version
        }
        self._sections: dict[str, list[Section]] = {}

    def text(self, name: str, sources: Sequence[Source]) -> bytes:
        pages = {
            source.address: {"about": source.about, "picture": source.picture, "sections": self._sections_of(source)}
            for source in sources
        }
        return script(name, pages)

    def terms(self, name: str, bucket: int) -> bytes:
        """Each term's places are given as steps from one to the next, which are small numbers."""
        terms = self._by_bucket[bucket]
        steps = {term: [*map(sub, terms[term], [0, *terms[term]])] for term in sorted(terms)}
        return script(
            name, {"stamp": stamp_of([*self._versions]), "terms": " ".join(steps), "steps": [*steps.values()]}
        )

    def _sections_of(self, source: Source) -> list[Section]:
        if source.address not in self._sections:
            self._sections[source.address] = sections_of(source)
        return self._sections[source.address]

    @cached_property
    def _by_bucket(self) -> list[Places]:
        places = self._places()
        cache_write(self._kept_as, pickle.dumps((self._versions, places)), "\n".join(self._versions))
        buckets: list[Places] = [{} for _ in range(self._buckets)]
        for term in places:
            if len(term) > 1 or not term.isascii():
                buckets[bucket_of(term, self._buckets)][term] = places[term]
        return buckets

    def _places(self) -> Places:
        edited = self._edited
        places: Places = {
            term: others
            for term, earlier in self._earlier_places.items()
            if (others := [place for place in earlier if place // _PLACES_IN_A_PAGE not in edited])
        }
        return places | {term: sorted({*new, *places.get(term, ())}) for term, new in self._new_places().items()}

    def _new_places(self) -> Places:
        """Those in the edited pages. A word is read as terms only once, however often it is used."""
        of_word = defaultdict[bytes, list[int]](list)
        for page, source in self._edited.items():
            for number, section in enumerate(self._sections_of(source)):
                place = page * _PLACES_IN_A_PAGE + number * 2 % _PLACES_IN_A_PAGE
                for word in words_in(section.text):
                    of_word[word].append(place)
                for word in words_in(section.heading):
                    of_word[word].append(place + 1)
        of_term = defaultdict[str, list[int]](list)
        for word, places in of_word.items():
            for term in terms_in(word.decode()):
                of_term[term] += places
        return of_term
