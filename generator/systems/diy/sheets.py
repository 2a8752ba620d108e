"""DIY RPG on paper: sheets, stat blocks, the GM's screen and tracker, and the charts."""

from collections.abc import Iterable, Sequence

from generator.chance.seeds import Stream
from generator.systems.contract import Context, Record, Rulings
from generator.systems.diy.people import condition, fighting_die, sides, weapon_of
from generator.systems.diy.rules import (
    COLOURS,
    LADDER,
    ORDINARY,
    STATS,
    STONES,
    TARGETS,
    Die,
    chance,
    stat_label,
    target_of,
)
from generator.systems.sheet import Block, Chart, Facts, Grid, Listing, Score, Scores, Sheet, Track
from generator.words import capital, counted, percent

_USES = {
    "physical_power": "Lift, strike, endure",
    "physical_finesse": "Creep, dodge, mend",
    "mental_power": "Persuade, resist, cast",
    "mental_finesse": "Notice, recall, deceive",
}
_PERSON, _THUG = Die(ORDINARY), Die(ORDINARY, 1)
_COMMON_TARGETS = (2.5, 3.5, 4.5, 5.5, 6.5, 7, 9)
_PROMPTS = 8


def _chances(title: str, dice: Iterable[Die], rulings: Rulings, note: str = "") -> Grid:
    rows = tuple((str(die), *(percent(chance(die, target, rulings)) for target in _COMMON_TARGETS)) for die in dice)
    return Grid(title, ("Target", *(f"{target:g}" for target in _COMMON_TARGETS)), rows, note)


def _traits(record: Record) -> tuple[Block, ...]:
    traits = [("Advantage", advantage) for advantage in record["advantages"]]
    if record["disadvantage"]:
        traits.append(("Disadvantage", record["disadvantage"]))
    return (Facts("For and against", tuple(traits)),) if traits else ()


def character_blocks(record: Record, rulings: Rulings) -> tuple[Block, ...]:
    """Never the stones, whoever the sheet is for: a GM's copy gets left on the table."""
    dice = {stat: Die(sides(record, stat)) for stat in STATS}
    scores = tuple(
        Score(stat_label(stat), str(die), percent(chance(die, _PERSON.average, rulings)), _USES[stat])
        for stat, die in dice.items()
    )
    return (
        Scores("Stats", scores, f"The chance is against an ordinary person, whose target is {_PERSON.average:g}."),
        *_traits(record),
        _chances("Your chances", sorted(set(dice.values())), rulings, "Each +1 is as good as a target one lower."),
    )


def foe_blocks(record: Record) -> tuple[Block, ...]:
    scores = [Score(stat_label(stat), f"{record['targets'][stat]:g}", note=record["stats"][stat]) for stat in STATS]
    arms = f"{fighting_die(record)}, {weapon_of(record) or 'unarmed'}"
    scores.append(Score("In a fight", f"{record['targets']['fight']:g}", note=arms))
    return (Scores("Targets", tuple(scores), "Only players roll. Several opponents add up."), *_traits(record))


def blank(rulings: Rulings) -> tuple[Block, ...]:
    how = "Start at d6 and take two steps up (d8, d10, d12). Lower one stat to d4 for a third step."
    return (
        Scores("Stats", tuple(Score(stat_label(stat), "", note=_USES[stat]) for stat in STATS), how),
        Facts("For and against", (("Advantage", ""), ("Advantage", ""), ("Disadvantage", ""))),
        _chances("Your chances", map(Die, LADDER), rulings),
    )


def reminders(rulings: Rulings) -> tuple[tuple[str, str], ...]:
    return (
        ("Conflict", f"Say what you do and what you want. Roll one die to beat the target; ties {rulings['ties']}."),
        ("Bonuses", "+1 for each item or advantage that helps, −1 for a disadvantage. Either can turn into the other."),
        ("Stones", "The GM keeps your black and white stones out of sight. You are never told how many are left."),
        ("Runes", "Cast with three: verb, element, target. A sentence does again what it did the first time."),
    )


def screen(rulings: Rulings) -> tuple[Block, ...]:
    conflict = (
        ("Ask", "What do you do, and what do you want from it? The aim tells you the price of failure."),
        ("Roll", f"The player's die and bonuses must beat the target; ties {rulings['ties']}. You never roll."),
        ("Bonuses", "Item or advantage +1, disadvantage −1. The situation can turn either into the other."),
        ("Target", "The opponent's average and bonuses. Several add up. Out of the die's range: no roll."),
        ("Obstacle", ", ".join(f"{name} {target:g}" for name, target in TARGETS.items()).capitalize() + "."),
        ("Brawl", "Pair off, strongest first; +1 for each companion on a foe. Half the rolls or more win it."),
    )
    hidden = (
        ("Stones", f"{STONES} black (hit points) and {STONES} white (sanity) each. Let them be heard, never seen."),
        ("Failure", f"Costs {counted(rulings['failure_cost'], 'stone')} unless you say otherwise."),
        (
            "Low sanity",
            f"At {rulings['low_sanity']} or less: a wrong name, a puzzling note, stones rattled for nothing.",
        ),
        ("Empty dish", "The character is out of the story."),
        ("Runes", "Verb, element, target. Choose a reading and write it down: it holds from then on."),
    )
    opponents = {"Alone": (0, 1), "Armed": (1, 1), "Two": (0, 2), "Two, armed": (1, 2)}
    targets = tuple(
        (name, *(f"{target_of([Die(size, bonus).average] * number):g}" for size in LADDER))
        for name, (bonus, number) in opponents.items()
    )
    return (
        Facts("Conflict", conflict),
        Grid("Targets", ("Opponent", *(f"d{size}" for size in LADDER)), targets),
        _chances("Chance to succeed", map(Die, LADDER), rulings, "Each +1 is as good as a target one lower."),
        Facts("Behind the screen", hidden),
    )


def odds(rulings: Rulings) -> tuple[Block, ...]:
    def chart(title: str, dice: Iterable[Die], *opponents: Die) -> Chart:
        target = target_of(die.average for die in opponents)
        return Chart(f"{title} ({target:g})", tuple((str(die), float(chance(die, target, rulings))) for die in dice))

    return (
        chart("Against an ordinary person", map(Die, LADDER), _PERSON),
        chart("Against two thugs with knives", (Die(size, 1) for size in LADDER), _THUG, _THUG),
        _chances("Chance to succeed", (Die(size, bonus) for size in LADDER for bonus in (0, 1)), rulings),
    )


def dish_track(title: str, stones: int) -> Track:
    return Track(title, tuple(str(left) for left in range(STONES, 0, -1)), STONES - stones)


def dishes(record: Record) -> list[Track]:
    return [dish_track(capital(dish.replace("_", " ")), record[dish]) for dish in COLOURS if dish in record]


def stones_sheet(record: Record, prompts: Sequence[str], rulings: Rulings) -> Sheet:
    """One character's dishes, with any prompts for their low sanity."""
    advice = [Listing("Try this", tuple(prompts))] if prompts else []
    return Sheet(record["name"], condition(record, rulings), (*dishes(record), *advice))


def trackers(people: Sequence[Record], context: Context) -> tuple[Sheet, ...]:
    """Only players' characters have stones, so foes are left out."""
    if not (party := [person for person in people if person["kind"] == "character"]):
        return ()
    blocks: list[Block] = [
        dish_track(f"{member['name']}: {dish.replace('_', ' ')}", member[dish]) for member in party for dish in COLOURS
    ]
    prompts = context.tables.several("Low sanity", Stream("prompts", *(member["name"] for member in party)), _PROMPTS)
    blocks.append(Listing(f"At {context.rulings['low_sanity']} sanity or less", tuple(prompts)))
    return (Sheet("Stones", "For the GM alone. Cross off each stone as it leaves the dish.", tuple(blocks), "tracker"),)
