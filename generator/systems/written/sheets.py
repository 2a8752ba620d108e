"""A game note as blocks: a person's sheet, a blank one, the GM's screen and the end of the rules page."""

import re
from contextlib import suppress

from generator.problems import Refusal
from generator.systems.any.layout import MOST_BOXES, blocks_of, own_fields
from generator.systems.contract import DIFFICULTIES, Record
from generator.systems.sheet import Block, Facts, Grid, Score, Scores, Track
from generator.systems.written.records import scores_now
from generator.systems.written.resolution import NO_NUMBERS, Band, Numbers, Span
from generator.systems.written.rules import Difficulty, Rules, whole
from generator.words import capital, listed, percent

_SIGNS = {"<=": "≤", ">=": "≥", "*": "×", "!=": "≠"}
_PHRASES = (
    (r"(?i)modifier ?\( ?([^()]+?) ?\)", r"\1 modifier"),
    (r"(?i)^([0-9]+d[0-9]+)kh?([0-9]+)$", r"the best \2 of \1"),
    (r"(^|\+ )floor\(((?:[^()]|\([^()]*\))+)\)$", r"\1\2, rounded down"),
)
_IN_WORDS = {"<=": "equal to or under", "<": "under", ">=": "equal to or over", ">": "over"}
_EDGES = {1: "roll twice and keep the better", -1: "roll twice and keep the worse"}
_MOST_ROWS, _BLANK_BOXES = 20, 20


def as_written(text: str) -> str:
    """A formula as a book would give it: "the best 3 of 4d6", "11 + DEX modifier"."""
    for pattern, words in _PHRASES:
        text = re.sub(pattern, words, text)
    return re.sub("|".join(map(re.escape, _SIGNS)), lambda sign: _SIGNS[sign[0]], text)


def how_to_test(rules: Rules) -> str:
    """The test in words, if it has a common form."""
    text = rules.test.formula.text
    if common := re.fullmatch(r"(?i)([^<>=]+?) ?(<=?|>=?) ?(score|target)", text):
        goal = "your score" if common[3].lower() == "score" else "the target"
        return f"Roll {as_written(common[1])}, {_IN_WORDS[common[2]]} {goal}"
    return f"Roll {as_written(text)}"


def how_hard(difficulty: Difficulty) -> str:
    return _EDGES.get(difficulty.edge, "") if difficulty.target is None else f"target {difficulty.target}"


def _scores_note(rules: Rules) -> str:
    target = rules.targets.get("fair")
    return how_to_test(rules) + ("" if target is None else f". The chances are for a fair target of {target}")


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _shown(rules: Rules, score: int) -> str:
    return _signed(score) if rules.signed else str(score)


def _score(rules: Rules, name: str, score: int, full: int, numbers: Numbers) -> Score:
    """The number that the player rolls with is the large one, which in some games is the modifier."""
    fair, odds, notes = rules.difficulty("fair"), "", []
    value = _shown(rules, score)
    with suppress(Refusal):  # A typed score may be one that the game's formulas cannot take.
        modifier = _signed(rules.modifier_of(score))
        if rules.modifier and not rules.test.uses("modifier"):
            notes.append(f"modifier {modifier}")
        elif rules.modifier:
            value, notes = modifier, [f"score {value}"]
        odds = percent(rules.chance(numbers, score, fair))
        if rules.test.bands and not rules.test.formula.comparison:
            best, chance = rules.test.band_chances(rules.for_test(numbers, score, fair)).popitem()
            notes.append(f"{best} {percent(chance)}")
    return Score(name, value, odds, "; ".join([*notes, *([f"was {_shown(rules, full)}"] if score != full else [])]))


def _derived(rules: Rules, name: str, value: int) -> str:
    """With a sign, if it is a modifier."""
    is_modifier = name in rules.derived and rules.derived[name].text.lower().startswith("modifier")
    return _signed(value) if is_modifier else str(value)


def blocks(rules: Rules, record: Record) -> tuple[Block, ...]:
    """The scores with their chances, and then everything else as any game would show it."""
    record = {"scores": {}, "derived": {}} | record  # Players lack either one if all that it holds is secret.
    now = scores_now(record)
    numbers = rules.numbers(now, record["derived"])
    scores = tuple(_score(rules, name, score, record["scores"][name], numbers) for name, score in now.items())
    rest = {key: value for key, value in own_fields(record).items() if key != "scores"}
    rest["derived"] = {name: _derived(rules, name, value) for name, value in record["derived"].items()}
    if isinstance(rest.get("traits"), dict):
        rest = rest.pop("traits") | rest
    if not scores:
        return blocks_of(rest)
    return (Scores("Scores", scores, _scores_note(rules)), *blocks_of(rest, main_title="In play"))


def _how_made(rules: Rules, name: str) -> str:
    dice = rules.scores[name]
    return as_written(dice.text) if dice and rules.methods[0] == "rolled" else ""


def _assign(rules: Rules) -> str:
    return f"{listed(_shown(rules, number) for number in rules.array)}, in any order"


def _blank_track(rules: Rules, name: str) -> Track:
    """With room for the most that a new character can have, and to grow."""
    formula, most = rules.tracks[name], _BLANK_BOXES
    with suppress(Refusal):
        scores = dict.fromkeys(rules.scores, max(rules.usual_scores))
        most = max(map(whole, formula.odds(rules.numbers(scores, rules.derived_from(scores, {})))))
    fixed = not formula.names and not formula.has_dice
    most = most if fixed else max(most, _BLANK_BOXES)
    note = "" if fixed else f"{as_written(formula.text)}; strike out the boxes above that"
    return Track(name, tuple(map(str, range(min(most, MOST_BOXES), 0, -1))), note=note)


def blank(rules: Rules) -> tuple[Block, ...]:
    scores = tuple(Score(name, "", note=_how_made(rules, name)) for name in rules.scores)
    derived = tuple(Score(name, "", note=as_written(formula.text)) for name, formula in rules.derived.items())
    assign = f"{'Or assign' if len(rules.methods) > 1 else 'Assign'} {_assign(rules)}" if rules.array else ""
    traits = ["Archetype"] * bool(rules.archetypes) + list(rules.traits)
    return (
        Scores("Scores", scores, assign),
        *([Scores("In play", derived)] if derived else []),
        *(_blank_track(rules, name) for name in rules.tracks),
        *([Facts("Traits", tuple((name, "") for name in traits), columns=True)] if traits else []),
    )


def _band_in_words(band: Band) -> str:
    return f"{capital(band.name)}: {band.when if isinstance(band.when, Span) else as_written(band.when.text)}."


def reminders(rules: Rules) -> tuple[tuple[str, str], ...]:
    test = rules.test
    naturals = [(test.always, "succeeds"), (test.never, "fails")]
    sentences = [f"{how_to_test(rules)}.", *(f"{span} always {does}." for span, does in naturals if span != NO_NUMBERS)]
    found = {capital(rules.called): " ".join(sentences)}
    if test.bands:
        found["Results"] = " ".join(map(_band_in_words, test.bands))
    if rules.targets:
        found["Targets"] = capital(", ".join(f"{name} {target}" for name, target in rules.targets.items())) + "."
    else:
        found["Difficulty"] = f"If it is easy, {_EDGES[1]}. If it is hard, keep the worse."
    return tuple((found | {capital(label): text for label, text in rules.reminders.items()}).items())


def _chances(rules: Rules) -> Grid:
    usual, fair = list(rules.usual_scores), rules.difficulty("fair")
    levels = [rules.difficulty(name) for name in rules.targets or DIFFICULTIES]
    rows = []
    for score in usual[:: -(-len(usual) // _MOST_ROWS)]:
        with suppress(Refusal):
            modifier = [_signed(rules.modifier_of(score))] if rules.modifier else []
            chances = [rules.chance(rules.typical, score, level) for level in levels]
            chances += rules.test.band_chances(rules.for_test(rules.typical, score, fair)).values()
            rows.append((_shown(rules, score), *modifier, *map(percent, chances)))
    headings = [capital(level.name) + ("" if level.target is None else f" ({level.target})") for level in levels]
    bands = [capital(band.name) for band in rules.test.bands]
    note = f"The last {len(bands)} columns are the results of a fair {rules.called}." if len(bands) > 1 else ""
    return Grid(
        "Chances of success", ("Score", *["Modifier"] * bool(rules.modifier), *headings, *bands), tuple(rows), note
    )


def _creation(rules: Rules) -> Facts:
    by_dice: dict[str, list[str]] = {}
    for name in rules.scores:
        by_dice.setdefault(_how_made(rules, name), []).append(name)
    ways = [f"Roll {dice} for {listed(names)}." for dice, names in by_dice.items() if dice]
    if rules.array:
        ways.append(f"Or assign {_assign(rules)}." if ways else f"Give {listed(rules.scores)} {_assign(rules)}.")
    formulas = ({"Modifier": rules.modifier} if rules.modifier else {}) | {**rules.derived, **rules.tracks}
    facts = [(name, as_written(formula.text)) for name, formula in formulas.items()]
    return Facts("New characters", (("Scores", " ".join(ways)), *facts))


def summary(rules: Rules) -> tuple[Block, ...]:
    """What the front matter says, for the rules page."""
    return (Facts("Play", reminders(rules)), _creation(rules), _chances(rules))


def screen(rules: Rules) -> tuple[Block, ...]:
    uses = {score: [name for name, its in rules.approaches.items() if its == score] for score in rules.scores}
    which = tuple((score, capital(listed(names))) for score, names in uses.items() if names)
    return (*summary(rules), *([Facts("Which score to roll", which)] if which else []))
