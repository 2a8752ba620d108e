"""Seeded randomness that is the same on every machine and Python version."""

import os
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from itertools import accumulate
from random import Random
from typing import TypeVar

from generator.words import fold

T = TypeVar("T")


def new_seed() -> str:
    """80 bits, since a short seed could be guessed from a public sheet, and the villain with it."""
    return "-".join(os.urandom(2).hex() for _ in range(5))


def nth_seed(seed: str, place: int) -> str:
    """For one of several rolls, counted from 0. The first is the same as a roll made alone."""
    return f"{seed}/{place + 1}" if place else seed


def face_number(name: str) -> int:
    """The number of the portrait that goes with a name. It is public, so it never comes from a seed."""
    return Stream("face", fold(name)).below(10**9)


class Stream:
    """The random numbers for one purpose, named by a seed and labels.

    Everything is built on `Random.random()`, the one sequence that Python promises to keep.
    """

    def __init__(self, seed: str, *labels: object) -> None:
        self._name = "\x1f".join(map(str, (seed, *labels)))

    @cached_property
    def random(self) -> Callable[[], float]:
        """Seeding is slow, and many streams are only forked or never drawn from."""
        return Random(int.from_bytes(sha256(self._name.encode(errors="surrogatepass")).digest())).random

    def fork(self, *labels: object) -> "Stream":
        """An independent stream, unaffected by how much of this one has been used."""
        return Stream(self._name, *labels)

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def die(self, sides: int) -> int:
        return int(self.random() * sides) + 1

    def coin(self) -> bool:
        """True for heads."""
        return self.random() < 0.5

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, weights: Iterable[int]) -> int:
        """An index, drawn in proportion to its weight."""
        totals = list(accumulate(weights))
        return bisect_right(totals, self.below(totals[-1]))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
