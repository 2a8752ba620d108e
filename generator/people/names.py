"""Names that fit together: a given name and a surname from the same people."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.problems import Problem, Refusal
from generator.words import fold

_GIVEN = {"she": ("women",), "he": ("men",)}


def name_words(names: Iterable[str]) -> set[str]:
    return {fold(word) for name in names for word in name.split()}


@lru_cache(maxsize=256)
def _split(cell: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in cell.split(",") if name.strip())


def roll_name(tables: Tables, stream: Stream, pronouns: str, taken: Collection[str] = (), surname: str = "") -> str:
    """A name that shares no word with the `taken` names, for as long as the table allows."""
    table = tables.find("Names")
    used = name_words(taken)
    if len(table.columns) == 1:
        return tables.roll("Names", stream, avoid=taken)
    peoples = table.entries("Women", "Men", "Surnames")
    kin = [people for people in peoples if surname in _split(people["surnames"])]
    for attempt in range(1000):
        people = kin[0] if kin and attempt < 50 else peoples[table.draw(stream)[0]]
        given = _split(people[stream.pick(_GIVEN.get(pronouns, ("women", "men")))])
        if not given:
            continue
        first, last = stream.pick(given), surname or stream.pick(_split(people["surnames"]) or ("",))
        name = f"{first} {last}".strip()
        # Once the table runs short, words may repeat, but never a whole name.
        if used.isdisjoint(name_words([first if surname else name])) or (attempt > 100 and name not in taken):
            return name
    raise Refusal(Problem("the table 'Names' has run out of names", table.path, table.line, remedy="add more"))


def pronouns_for(tables: Tables, name: str) -> str | None:
    """The pronouns that go with a given name, if the table of names knows it."""
    for people in tables.find("Names").entries():
        for pronouns, (column,) in _GIVEN.items():
            if name.partition(" ")[0] in _split(people.get(column, "")):
                return pronouns
    return None
