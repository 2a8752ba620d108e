"""Gathering the notes that an adventure is composed from: the villain's, and those nearest to it by their links."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from generator.adventures.adventure import linked_names
from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore, Situation
from generator.adventures.wording import as_phrase, has_name, sentences
from generator.adventures.world import Person, Place
from generator.chance.seeds import Stream
from generator.problems import Problem, Refusal
from generator.rolls.descriptions import describe, short_name
from generator.rolls.entries import Reading
from generator.rolls.situation import read_situation
from generator.rolls.sorting import OTHER, guessed_sort, is_brief, is_clock, is_overview, quick_sorts, wide_places
from generator.rolls.world import Stock, is_boss, name_of
from generator.text.links import unlinked
from generator.text.notes import stem_of
from generator.words import counted, fold

#: How many notes of each sort are read, however large the world.
_MOST = {"person": 8, "place": 8, "thing": 3, "": 12, "villain": 6}
_LEAST = {"person": 2, "place": 2}
#: With its own tables, a world is given new people until it has this many.
_FULL_CAST = 5
_VILLAIN_TABLES = {
    "role": "Villain roles",
    "goal": "Villain goals",
    "method": "Villain methods",
    "weakness": "Weaknesses",
}
_LISTED = re.compile(r"(?m)^ *(?:[-*|]|[0-9]+\.).*")
_HAS_DIED = re.compile(r"(.{0,40}?) ?\b(?i:is (?:now )?dead|died|was (?:killed|murdered|slain)|deceased)\b")
_LISTED_AS_DEAD = re.compile(r"(?i)\| *(?:dead|deceased)$")


class Gathering:
    """`around` holds the paths of the notes that the GM asked for."""

    def __init__(self, stock: Stock, around: Sequence[str], stream: Stream) -> None:
        self._stock, self._around, self._stream = stock, around, stream
        self._sources = {
            path: text for path, text in stock.sources.items() if path in around or not stock.is_sample(path)
        }
        self._sorts = quick_sorts(self._sources)
        self._stated = Counter(self._sorts.values())
        self._paths = {fold(stem_of(path)): path for path in self._sources}
        self._entries: dict[str, Entry | None] = {}
        self._folders: dict[str, str] = {}
        self._unreadable: list[Problem] = []
        self._readings: dict[Entry, Reading] = {}

    @property
    def is_empty(self) -> bool:
        """Whether the GM has written no villain, and hardly anybody else. Rolled people have a seed."""
        written = Counter(sort for path, sort in self._sorts.items() if "\nseed:" not in self._sources[path])
        return not written["villain"] and written["person"] < _LEAST["person"]

    @cached_property
    def villain(self) -> Entry | None:
        """One who was asked for, or else one of the world's own with a goal, for choice one who leads no adventure."""
        asked = list(filter(None, map(self._entry, self._around)))
        if found := [entry for entry in asked if entry.sort == "villain"] or [e for e in asked if e.fact("weakness")]:
            return min(found, key=lambda entry: not is_boss(self._readings[entry].note))
        paths = self._stream.fork("villain").shuffled(self._villain_paths)
        near = self._near(self._around) if self._around else []
        paths.sort(key=lambda path: (path not in near, fold(stem_of(path)) in self._stock.busy))
        entries = [entry for entry in map(self._entry, paths[: _MOST["villain"]]) if entry and entry.sort == "villain"]
        bosses = [entry for entry in entries if is_boss(self._readings[entry].note)]
        return min(bosses, key=lambda entry: not _goal(entry), default=None)

    @property
    def has_waiting_villain(self) -> bool:
        """Whether the world has a villain with a goal, who leads no adventure yet."""
        villain = self.villain
        return bool(villain and villain.member and _goal(villain) and fold(villain.member.note) not in self._stock.busy)

    @cached_property
    def _villain_paths(self) -> list[str]:
        def could_be(sort: str, text: str) -> bool:
            return (
                sort in ("", "person") and "oal" in text and bool(re.search(r"(?im)^\W*(?:weakness|method|lair)", text))
            )

        paths = [path for path, sort in self._sorts.items() if sort == "villain" or could_be(sort, self._sources[path])]
        return [path for path in paths if not re.search(r"(?m)^adventure:", self._sources[path])]

    def lore(self) -> Lore:
        """Refuses, saying what to add, if the world has too little."""
        villain = self.villain or self._new_villain() or self._asked_person()
        entries = self._nearest(villain)
        people, places, things = ([e for e in entries if e.sort == sort] for sort in ("person", "place", "thing"))
        people += [
            entry for entry in entries if entry.sort == "villain" and entry.fact("rank") in ("lieutenant", "minion")
        ]
        people += self._new_people(_FULL_CAST - len(people))
        lair = self._lair(villain, places) if villain else None
        places = [place for place in places if place is not lair]
        if problems := list(self._lacks(villain, people, places)):
            raise Refusal(*self._unreadable, *problems)
        assert villain
        assert lair
        # A long account of what drives somebody does not say what they are trying to do.
        is_aim = villain.fact("goal") or len(sentences(villain.fact("want"))) == 1
        villain.facts["goal" if is_aim else "drive"] = _goal(villain)
        if villain in self._readings:
            villain.facts = self._readings[villain].unlabelled | villain.facts
        things = [thing for thing in things if not thing.is_in(villain.fact("followers"))]
        is_sequel = bool(villain.member and fold(villain.member.note) in self._stock.busy)
        situation = Situation() if is_sequel else self._situation(villain)
        lore = Lore(villain, lair, people, places, things, situation, is_sequel)
        describe(lore, self._readings)
        return lore

    @cached_property
    def _front_page(self) -> str:
        """Its path. One with a name of its own is likely to be at the top, of no sort, and have most prose."""
        titled = self._paths.get(fold(self._stock.campaign.settings.title))
        paths = [path for path, text in self._sources.items() if path == titled or is_overview(path, text)]
        unsorted = [path for path, sort in self._sorts.items() if not sort and "/" not in path]
        unsorted = [path for path in unsorted if path not in self._around and path not in self._villain_paths]
        named = [path for path in unsorted if has_name(self._stock.campaign.settings.title, stem_of(path))]
        return max(paths or named or unsorted, key=lambda path: len(_LISTED.sub("", self._sources[path])), default="")

    def _situation(self, villain: Entry) -> Situation:
        """In a world of several villains, a front page is about the one whom it names, if any."""
        note = self._stock.note(self._front_page) if self._front_page else None
        situation = read_situation(note.body)._replace(note=note.stem) if note else Situation()
        is_theirs = villain.member and (self._stated["villain"] < 2 or villain.is_in(note.body if note else ""))
        situation = situation if is_theirs else Situation(situation.sentences)
        return situation._replace(clock=situation.clock or next(filter(None, self._clocks(villain)), []))

    def _clocks(self, villain: Entry) -> Iterator[Sequence[str]]:
        """One in the villain's note, and then those that have notes of their own and can only be this villain's."""
        own = self._readings[villain].note if villain in self._readings else None
        if own:
            yield read_situation(own.body).clock
        for note in filter(None, map(self._stock.note, filter(is_clock, self._sources))):
            if own and (self._stated["villain"] < 2 or villain.is_in(note.body) or f"[[{note.stem}" in own.body):
                yield read_situation(f"# Clock\n\n{note.body}").clock

    def _lacks(self, villain: Entry | None, people: list[Entry], places: list[Entry]) -> Iterator[Problem]:
        def lack(fault: str, remedy: str, path: str = "") -> Problem:
            return Problem(fault, path, 1 if path else 0, remedy=remedy, code="too-little")

        if not villain:
            remedy = "add a note with `kind: villain` and a `goal`, or name somebody with --around"
            yield lack("there is no villain to compose an adventure from", remedy)
        elif not _goal(villain):
            remedy = (
                "add a line such as `goal: To take over the mine`, and if you can a `method`, `weakness` and `lair`"
            )
            yield lack("an adventure needs to know what this villain wants", remedy, self._readings[villain].note.path)
        if len(people) < _LEAST["person"]:
            remedy = f"add {counted(_LEAST['person'] - len(people), 'note')} with `kind: npc`, a `role` and a `want`"
            yield lack("an adventure needs two living people besides the villain", remedy)
        if len(places) < _LEAST["place"]:
            remedy = (
                f"add {counted(_LEAST['place'] - len(places), 'note')} with `kind: place` and a line of description"
            )
            yield lack("an adventure needs two places besides the villain's lair", remedy)

    def _asked_person(self) -> Entry | None:
        """In a world with no villain, the first person who was asked for is the one."""
        return next((e for e in map(self._entry, self._around) if e and e.sort == "person"), None)

    def _new_villain(self) -> Entry | None:
        tables = self._stock.campaign.tables
        if not self._stock.has_own_tables("Names", *_VILLAIN_TABLES.values()):
            return None
        facts = {fact: tables.roll(table, self._stream.fork(fact)) for fact, table in _VILLAIN_TABLES.items()}
        return Entry("villain", None, facts | {"followers": tables.roll("Followers", self._stream.fork("followers"))})

    def _new_people(self, number: int) -> list[Entry]:
        """Nobody is invented from our own tables, which may belong to another kind of world."""
        if number < 1 or not self._stock.has_own_tables("Names", "Trades", "Wants", "Secrets"):
            return []
        tables = self._stock.campaign.tables
        roles, wants = (tables.several(table, self._stream.fork(table), number) for table in ("Trades", "Wants"))
        secrets = tables.several("Secrets", self._stream.fork("Secrets"), number)
        facts = zip(roles, wants, secrets, strict=False)
        return [Entry("person", None, {"role": role, "want": want, "secret": secret}) for role, want, secret in facts]

    def _near(self, paths: Sequence[str]) -> list[str]:
        """The notes that these link to, and then those that link to these."""
        names = [fold(name) for path in paths for name in linked_names(self._sources.get(path, ""))]
        marks = [f"[[{stem_of(path)}" for path in paths]
        back = [path for path, text in self._sources.items() if any(mark in text for mark in marks)]
        return [*(self._paths[name] for name in names if name in self._paths), *back]

    def _nearest(self, villain: Entry | None) -> list[Entry]:
        own = [self._readings[villain].note.path] if villain in self._readings and villain else []
        said = fold(" ".join(villain.facts.values())) if villain else ""
        named = [path for name, path in self._paths.items() if name.removeprefix("the ") in said and self._sorts[path]]
        first = [*named, *self._stream.fork("near").shuffled(dict.fromkeys(self._near([*self._around, *own])))]
        second = self._near([path for path in first if self._sorts[path] != OTHER][: _MOST["person"]])
        rest = self._stream.fork("rest").shuffled(path for path, sort in self._sorts.items() if sort and sort != OTHER)
        unsorted = [path for path, sort in self._sorts.items() if not sort and path != self._front_page]
        # A region or a city gives way to the places in it, and is itself used only if there are too few others.
        lair = fold(villain.fact("lair")) if villain else ""
        wide = {path for path in wide_places(self._sources, self._sorts) if fold(stem_of(path)) not in lair}
        folders = {stem_of(path) for path in (*self._around, *first, *second) if self._sorts.get(path) == "place"}
        rest.sort(key=lambda path: folders.isdisjoint(path.split("/")[-3:-1]))
        if self._stated["place"] - len(wide) > _LEAST["place"]:
            first, second, rest = ([path for path in paths if path not in wide] for paths in (first, second, rest))
        rest += self._stream.fork("unsorted").shuffled(unsorted)
        found: dict[Entry, None] = {}
        read: Counter[str] = Counter()
        seen = set(own)
        for distance, paths in enumerate((self._around, first, second, rest)):
            for path in paths:
                sort = self._sorts.get(path, "")
                if path not in seen and (not distance or read[sort] < _MOST.get(sort, 0)):
                    seen.add(path)
                    entry = self._entry(path)
                    read[sort] += bool(entry) or not sort
                    if entry and entry is not villain:
                        # Other villains have plans of their own, and take part only if they are asked for.
                        entry.sort = "person" if entry.sort == "villain" and not distance else entry.sort
                        entry.distance, found[entry] = distance, None
        return list(found)

    def _entry(self, path: str) -> Entry | None:
        if path not in self._entries:
            self._entries[path] = self._read(path)
        return self._entries[path]

    def _read(self, path: str) -> Entry | None:
        stock, asked_for, sort = self._stock, path in self._around, self._sorts.get(path, "")
        try:
            note = stock.campaign.note(path)
        except Refusal as refusal:
            if asked_for:
                raise
            self._unreadable += [problem._replace(code="too-little") for problem in refusal.problems]
            return None
        if sort == OTHER:
            return None
        reading = Reading(note, name := name_of(note))
        if not sort or (sort == "person" and not note.kind):
            guess = self._guess(reading)
            guess = self._like_its_neighbours(path) if guess == OTHER and not sort and is_brief(reading) else guess
            # A world with plenty of notes that say what they are has no need of guesses.
            is_needed = asked_for or guess == "villain" or self._stated[guess] < _MOST.get(guess, 0)
            sort = guess if is_needed and (not sort or guess == "villain") else sort or OTHER
        member: Person | Place | None = None
        if sort in ("place", "thing"):
            member = Place(name, note.stem, fold(note.text("type")), hidden=stock.is_hidden(note))
        elif sort != OTHER and (asked_for or stock.is_free(note)):
            # A villain who has died and still has a goal is not done with.
            is_gone = "goal" not in reading.facts and any(_says_is_dead(unlinked(s), name) for s in reading.prose)
            member = None if is_gone else stock.person(note)
            if asked_for and not member:
                remedy = "leave them out of --around, or mend their note"
                raise Refusal(Problem(f"{name} is dead or out of the story", path, 1, remedy=remedy, code="too-little"))
        if not member:
            return None
        names = [name, name.removeprefix("The ").removeprefix("the "), *note.texts("aliases", "alias")]
        if isinstance(member, Person):
            member = member._replace(pronouns=reading.pronouns, called=short_name(member, reading))
            names.append(member.called)
        names = [*dict.fromkeys(filter(None, names))]
        entry = Entry(sort, member, reading.facts, reading.sentences, names, reading.remarks, reading.account)
        self._readings[entry] = reading
        return entry

    def _guess(self, reading: Reading) -> str:
        path, link = reading.note.path, f"[[{reading.note.stem}"
        mentions = "" if self._sorts.get(path) else "\n".join(t for t in self._sources.values() if link in t)
        return guessed_sort(reading, mentions, path in self._around)

    def _like_its_neighbours(self, path: str) -> str:
        """The sort of the other notes in its folder, if at least two show theirs and they agree."""
        folder = path.rpartition("/")[0]
        if folder not in self._folders:
            paths = [other for other in self._sorts if folder and other.rpartition("/")[0] == folder][: _MOST[""]]
            notes = filter(None, map(self._stock.note, paths))
            sorts = [self._sorts[note.path] or self._guess(Reading(note, name_of(note))) for note in notes]
            shown = [sort.replace("villain", "person") for sort in sorts if sort != OTHER]
            self._folders[folder] = shown[0] if len(shown) > 1 and len(set(shown)) == 1 else OTHER
        return self._folders[folder]

    def _lair(self, villain: Entry, places: list[Entry]) -> Entry | None:
        """The place that the villain's note gives, which need have no note of its own, or else the likeliest."""
        said = villain.fact("lair") or villain.fact("home")
        if said:
            villain.facts["lair"] = said
            named = [p for p in places if p.is_in(said) or any(fold(name) in fold(said) for name in p.names)]
            words = re.sub(r"(?i)^(?:at|in|on|from) ", "", unlinked(said)).partition(",")[0]
            return named[0] if named else Entry("place", Place(as_phrase(words), ""))
        shuffled = self._stream.fork("lair").shuffled(places)
        # A place that the goal names is one that the villain has yet to get.
        shuffled.sort(key=lambda place: place.is_in(_goal(villain)))
        return min(shuffled, key=lambda place: (not villain.says_of(place), not place.says_of(villain)), default=None)


def _says_is_dead(sentence: str, name: str) -> bool:
    found = _HAS_DIED.match(sentence)
    return bool(found and found[1] in ("", "He", "She", "They", name, *name.split())) or bool(
        _LISTED_AS_DEAD.search(sentence)
    )


def _goal(villain: Entry) -> str:
    return villain.fact("goal") or villain.fact("want")
