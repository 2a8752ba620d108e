"""The games. Each is a folder here whose `GAME` keeps the contract in `contract.py`, or a note with `kind: game`."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from generator.problems import Misuse, Problem, Refusal
from generator.systems.contract import Game
from generator.text.notes import Note, parse_note
from generator.words import fold

#: The game that needs no rules. It stands in where no game is named, or one that is not known.
ANY = "any"


@cache
def game_folders() -> dict[str, Path]:
    """The games that are written in Python, by name."""
    folders = (found.parent for root in __path__ for found in sorted(Path(root).glob("*/__init__.py")))
    return {folder.name: folder for folder in folders if folder.name != "written"}


@cache
def shipped_notes() -> dict[str, Path]:
    """The game notes that come with Gamerunner, by name."""
    folder = Path(import_module("generator.content").__path__[0]) / "games"
    return {file.stem: file for file in sorted(folder.glob("*.md"))}


def name_of_game(note: Note) -> str:
    return fold(note.text("name") or note.text("title") or note.stem)


class Games:
    """The games that one campaign can play. Each is imported or read only when it is asked for.

    `found` yields the campaign's game notes, and the problems of any that cannot be read. It is not started until
    a name is asked for that no Python game has.
    """

    def __init__(self, found: Iterable[Note | Problem] = ()) -> None:
        self._pending = found
        self._games: dict[str, Game] = {}

    @cached_property
    def _found(self) -> tuple[Note | Problem, ...]:
        return tuple(self._pending)

    @property
    def notes(self) -> list[Note]:
        """The campaign's own game notes."""
        return [found for found in self._found if isinstance(found, Note)]

    def __reduce__(self) -> tuple[Any, ...]:
        return Games, (self._found,)

    def __repr__(self) -> str:
        """Part of the key of every cached page, so it holds the rules and leaves out the notes' text."""
        return f"Games({[(found.path, found.head) if isinstance(found, Note) else found for found in self._found]})"

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*game_folders(), *shipped_notes(), *map(name_of_game, self.notes))))

    def name_for(self, typed: str) -> str:
        """The name of the game that a typed name stands for, which is `any` if it is not known."""
        name = fold(typed) or ANY
        if name in game_folders():
            return name
        if name in map(name_of_game, self.notes):
            return name
        if unreadable := [found for found in self._found if isinstance(found, Problem)]:
            raise Refusal(*unreadable)  # The game may be in one of these.
        return name if name in shipped_notes() else ANY

    def note_of(self, name: str) -> Note | None:
        """The note that a game is written in. The campaign's own comes before one that is shipped."""
        if (name := self.name_for(name)) in game_folders():
            return None
        own = [note for note in self.notes if name_of_game(note) == name]
        if len(own) > 1:
            raise Refusal(own[1].problem("name", f"{own[0].path} is the game '{name}' too", remedy="rename one"))
        return own[0] if own else _shipped_note(name)

    def named(self, name: str) -> Game:
        """A game, or a `Refusal` if its note has a mistake."""
        if name not in self._games:
            if note := self.note_of(name):
                self._games[name] = _written_game(self.name_for(name), note.path, note.head)
            else:
                self._games[name] = import_module(f"{__name__}.{self.name_for(name)}").GAME
        return self._games[name]

    def kinds_of(self, name: str) -> tuple[str, ...]:
        """The kinds of saved roll that a game has besides people. No game note is read, since those have none."""
        return self.named(name).kinds if fold(name) in game_folders() else ()

    def slip_in(self, typed: str) -> Problem | None:
        """What to say of a name that is one slip from a known one. `gurps` is another game, and no slip for `frps`."""
        name = fold(typed)
        if name in ("", self.name_for(name)):
            return None
        from difflib import get_close_matches

        near = get_close_matches(name, self.names, 1, 0.8) or [n for n in self.names if sorted(n) == sorted(name)]
        if not near:
            return None
        remedy = f"did you mean '{near[0]}'? For a game that Gamerunner does not know, write '{ANY}'"
        return Problem(f"unknown system '{typed}'", remedy=remedy, code="unknown-name")

    def chosen(self, typed: str) -> Game:
        """The game that an option names. A name that is nearly one of ours is refused as a slip."""
        if slip := self.slip_in(typed):
            raise Misuse(slip)
        return self.named(typed)


@cache
def _shipped_note(name: str) -> Note:
    return parse_note(shipped_notes()[name].name, shipped_notes()[name].read_bytes())


@lru_cache(maxsize=16)
def _written_game(name: str, path: str, front_matter: str) -> Game:
    """Kept by its text, since a worker process is sent a new copy of the settings with each batch of notes."""
    from generator.systems.written import game_from

    return game_from(name, parse_note(path, front_matter.encode()))
