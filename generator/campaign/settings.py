"""A campaign's `gamerunner.toml`."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from generator.dates import Calendar
from generator.files import ADDED_ENDINGS, added_ending
from generator.problems import Problem, Refusal, unknown
from generator.systems import ANY, Games, game_folders, values
from generator.systems.contract import Ruleset
from generator.text.notes import decode, read_bytes
from generator.words import fold

SETTINGS_FILE = "gamerunner.toml"
THEMES = ("neutral", "mobhits", "gapnack", "sevenmarch", "mourning")
PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class Settings:
    title: str = ""
    tagline: str = ""
    #: As it was typed, in lower case. `games.named` gives the game, whatever the name.
    system: str = ""
    theme: str = "neutral"
    paper: str = "a4"
    language: str = "en"
    url: str = ""
    session: int | None = None
    #: "all" or "opt-in". Unset, a vault is opt-in when any of its notes says `publish: true`.
    publish: str = ""
    public_fields: tuple[str, ...] = ()
    public_folders: tuple[str, ...] = ()
    private_folders: tuple[str, ...] = ()
    magic: bool = True
    calendar: Calendar = field(default_factory=Calendar)
    rulings: Mapping[str, Any] = field(default_factory=dict)
    #: The campaign's own words for the site's English ones.
    words: Mapping[str, str] = field(default_factory=dict)
    games: Games = field(default_factory=Games)

    def is_opt_in(self, notes_opt_in: Iterable[bool]) -> bool:
        return self.publish == "opt-in" or (not self.publish and any(notes_opt_in))

    def ruleset(self, system: str) -> Ruleset:
        game = self.games.named(system)
        rulings = {
            name: switch.read(self.rulings[name]) if name in self.rulings else switch.default
            for name, switch in game.switches.items()
        }
        return Ruleset(game, rulings)


def _matching(pattern: str, example: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if not re.fullmatch(pattern, values.text(value)):
            raise Refusal(f"'{value}' will not do", remedy=f'write it like "{example}"')
        return values.text(value)

    return read


def _words(value: Any) -> tuple[str, ...]:
    return tuple(values.texts(value))


_KEYS: dict[str, Callable[[Any], Any]] = {
    "title": values.text,
    "tagline": values.text,
    "system": lambda value: fold(values.text(value)),
    "theme": values.one_of("theme", *THEMES),
    "paper": values.one_of("paper", *PAPERS),
    "language": _matching(r"[A-Za-z]{2,3}(-[A-Za-z0-9]+)*", "en-GB"),
    "url": _matching(r"https?://[^\s\"<>?#]+", "https://example.org/campaign/"),
    "session": values.number(0, 9999),
    "publish": values.one_of("way to publish", "all", "opt-in"),
    "public_fields": _words,
    "public_folders": _words,
    "private_folders": _words,
    "magic": values.flag,
}
_CALENDAR: dict[str, Callable[[Any], Any]] = {
    "months": _words,
    "season": _words,
    "year": values.number(-999_999, 999_999),
}


def _text_of(file: Path) -> str:
    return decode(read_bytes(file), str(file)).replace("\r\n", "\n").replace("\r", "\n")


def line_of_setting(root: Path, key: str) -> int:
    """The line of the settings file on which a key stands, or else the first."""
    text = _text_of(root / SETTINGS_FILE) if (root / SETTINGS_FILE).is_file() else ""
    found = re.search(rf"(?m)^[ \t\[\"]*{re.escape(key)}\b", text)
    return text.count("\n", 0, found.start()) + 1 if found else 1


def read_settings(root: Path) -> Settings:
    """A mistake here stops everything: a misspelt key might have been meant to keep a secret."""
    file = root / SETTINGS_FILE
    if not file.is_file():
        if misnamed := [SETTINGS_FILE + end for end in ADDED_ENDINGS if (root / (SETTINGS_FILE + end)).is_file()]:
            raise Refusal(added_ending(misnamed[0]))
        return Settings(title=root.name)
    text = _text_of(file)
    try:
        stored = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        fault = f"this is not valid TOML ({str(error).partition(' (at')[0]})"
        remedy = 'write each line like title = "My World"'
        raise Refusal(
            Problem(fault, str(file), int(line[1]) if line else text.count("\n") + 1, remedy=remedy)
        ) from None
    problems = []

    def section(table: Any, name: str, readers: Mapping[str, Callable[[Any], Any]]) -> dict[str, Any]:
        result = {}
        for key, value in table.items() if isinstance(table, dict) else [(name, table)]:
            try:
                if key not in readers:
                    misplaced = Problem(f"'{key}' is under [{name}]", remedy="move it above the first [heading]")
                    raise Refusal(misplaced if key in _KEYS else unknown("setting", key, readers))
                if value != "":
                    result[key] = readers[key](value)
            except Refusal as refusal:
                line = line_of_setting(root, key)
                problems.append((refusal.in_field(key) if key in readers else refusal).at(str(file), line).problems[0])
        return result

    calendar, rulings, words = (stored.pop(name, {}) for name in ("calendar", "rulings", "words"))
    chosen: dict[str, Any] = {"title": root.name} | section(stored, "", _KEYS)
    # A game without switches may be played in a setting that was made for one with them, so all of theirs are allowed.
    with_switches = [name for name in game_folders() if rulings and name != ANY]
    systems = [name for name in with_switches if name == chosen.get("system")] or with_switches
    switches = {name: switch.read for system in systems for name, switch in Games().named(system).switches.items()}
    chosen["calendar"] = Calendar(**section(calendar, "calendar", _CALENDAR))
    section(rulings, "rulings", switches)
    translated = words.keys() - _KEYS.keys() if isinstance(words, dict) else ()
    chosen["words"] = section(words, "words", dict.fromkeys(translated, values.text))
    if problems:
        raise Refusal(*problems)
    return Settings(**chosen, rulings={key: value for key, value in rulings.items() if value != ""})
