"""What the FRPS commands share: people from notes or numbers, and a test told in a line."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import click

from generator.campaign.folder import Campaign, enclosing_campaign
from generator.chance.seeds import Stream
from generator.cli.games.play import Outcome, Play, Read, load
from generator.cli.options import options
from generator.problems import Misuse, Problem, Refusal
from generator.systems.contract import PEOPLE, Record, Rulings
from generator.systems.frps.hands import Mage
from generator.systems.frps.records import card_fault, read_cards, read_magic, read_specialist
from generator.systems.frps.recovery import wards_left
from generator.systems.frps.rules import Test, can_act, chance
from generator.systems.frps.sheets import condition
from generator.systems.frps.spells import best_warder, warded
from generator.systems.values import number

SCORE = Read("n", number(0, 12, "no ability or rating is below 0, and few pass 7"))
MAGIC = Read("n", read_magic)
CARDS = Read("cards", read_cards)
specialist_option = click.option(
    "--specialist", type=Read("suits", read_specialist), help="With --magic: red, black, or one suit."
)
magic_options = options(click.option("--magic", type=MAGIC, help="Magical, in place of a note."), specialist_option)


class Person(NamedTuple):
    """Someone from a note, or from plain numbers if there is no `file`."""

    record: Record
    file: Path | None = None

    @property
    def name(self) -> str:
        return str(self.record["name"])

    def refusal(self, key: str, message: str) -> Refusal:
        if not self.file:
            return Misuse(message)
        campaign = Campaign.around(self.file)
        return Refusal(Problem(message, str(self.file), campaign.note_in(self.file).lines.get(key, 1)))

    def check_cards(self, cards: Iterable[str], fault: Callable[[str, list[str], Mage], str] = card_fault) -> None:
        mage = Mage(self.record["magic"], self.record.get("specialist", ""))
        for card in cards:
            if why := fault(card, self.record.get("hand", []), mage):
                raise self.refusal("hand", why)

    def spending(self, cards: Iterable[str]) -> Record:
        hand = list(self.record["hand"])
        for card in cards:
            hand.remove(card)
        return {"hand": hand} | wards_left(self.record, hand)


def stand_in(name: str, magical: int = 0, specialist: str | None = None, **more: Any) -> Person:
    """An average person, for plain numbers."""
    magic = Mage.of(magical, specialist or "").magic
    if magic > 9:
        raise Misuse("a specialist's own Magical is at most 7", remedy="lower --magic")
    abilities = {"fighting": 2, "practical": 2, "people": 2, "magical": magical}
    record = {"kind": "npc", "name": name, "abilities": abilities, "health": "healthy", "resistance": magical}
    return Person(record | {"magic": magic, "mage": magic > 0, "specialist": specialist or ""} | more)


def changes_to(*changed: tuple[Person | None, Record]) -> dict[Path, Record]:
    """What to write to each note. One note may be both caster and target."""
    files: dict[Path, Path] = {}
    result: dict[Path, Record] = {}
    for person, changes in changed:
        if person and person.file:
            loose = person.record["kind"] == "hand" and "hand" in changes
            file = files.setdefault(person.file.resolve(), person.file)
            result.setdefault(file, {}).update({"cards": changes["hand"], "deal": None} if loose else changes)
    return result


class FrpsPlay(Play):
    system = "frps"

    def require(self, switch: str, rule: str, value: str = "true") -> None:
        if self.rulings[switch] in (False, "off"):
            remedy = f"add {switch} = {value} under [rulings] in gamerunner.toml, or use --rule {switch}={value}"
            raise Refusal(f"{rule} is an optional rule, and is off here", remedy=remedy)

    def person(self, file: Path, hands_too: bool = False) -> Person:
        record = self.record(file)
        if record["kind"] in PEOPLE:
            return Person(record, file)
        if not hands_too:
            raise Person(record, file).refusal("kind", "this is a hand of cards; name a character's note")
        specialist, hand = record.get("specialist", ""), [card["card"] for card in record["cards"]]
        magical = max(1, record["magic"] - Mage.of(1, specialist).magic + 1)
        return stand_in(record["name"], magical, specialist, kind="hand", hand=hand)._replace(file=file)

    def able(self, person: Person) -> Person:
        if not can_act(person.record, self.rulings):
            state = condition(person.record | {"hand": None}, self.rulings)
            raise person.refusal("health", f"{person.name} is {state}, and cannot act; see `gamerunner frps heal`")
        return person

    def mage(self, file: Path | None, magic: int | None, specialist: str | None, hand: Sequence[str]) -> Person:
        """From a note, or from --magic, in which case the mage is taken to hold `hand`."""
        if (file is None) == (magic is None) or (file and specialist):
            raise Misuse("name a mage's note, or else give numbers, as in --magic 3")
        if not file:
            return stand_in("The mage", magic or 0, specialist, hand=list(hand))
        person = self.person(file, hands_too=True)
        if not person.record["mage"]:
            raise person.refusal("abilities", f"{person.name} is no mage (that takes Magical 1 or more); name a mage")
        return person

    def test(self, opening: str, test: Test, then: Callable[[bool], Outcome] | None = None) -> None:
        """Roll a test, or give its odds. `then` says what comes of success or failure."""

        def resolve(stream: Stream) -> Outcome:
            success, dice = test.roll(stream)
            more = then(success) if then else Outcome("", {})
            data = {"success": success, "ability": test.ability, "rating": test.rating, "rolls": dice}
            told = f"{opening} {rolled(test, dice)}: {'success' if success else 'failure'}. {more.told}"
            return Outcome(told.rstrip(), data | more.data, more.changes)

        self.settle(resolve, f"{opening} {rolled(test, ())}", chance(test))


def rolled(test: Test, dice: Sequence[int]) -> str:
    if test.automatic:
        return f"{test.ability} against {test.rating} needs no roll"
    throw = f", and rolls {sum(dice)} ({'+'.join(map(str, dice))})" if dice else ""
    return f"{test.ability} against {test.rating} needs {test.needs} or less{throw}"


def neighbours(people: Iterable[Person]) -> list[Record]:
    """Everyone saved in these people's campaigns or, outside a campaign, beside them."""
    found: list[Record] = []
    folders = {person.file.resolve().parent for person in people if person.file}
    homes = {enclosing_campaign(folder) or folder: bool(enclosing_campaign(folder)) for folder in sorted(folders)}
    for home, whole in homes.items():
        if whole:
            found += Campaign(home).context("frps").saved()
            continue
        for file in sorted(home.glob("*.md")):
            with suppress(Refusal):
                found.append(load(file, "frps").record)
    return found


def behind_wards(own: int, name: str, suit: str, mages: Iterable[Record], rulings: Rulings) -> tuple[int, str]:
    """Someone's rating against a suit, and a sentence about any ward that has raised it."""
    warder = best_warder(name, suit, mages) if rulings["wards"] else None
    if not warder or warded(own, warder["magic"]) == own:
        return own, ""
    return warded(own, warder["magic"]), f"{warder['name']} holds a ward for {name}. "
