"""FERpg as blocks: a character's sheet, a blank one, the GM's screen and the charts of odds."""

from collections.abc import Sequence

from generator.systems.contract import Context, Record, Rulings
from generator.systems.ferpg.character import condition, hit_points_left
from generator.systems.ferpg.rules import DAMAGE_ROWS, METHODS, TOP_SCORE, Rules, heads_needed, hit_point_chances
from generator.systems.sheet import Block, Chart, Facts, Grid, Listing, Score, Scores, Sheet, Track
from generator.systems.sides import followers_of, numbered
from generator.words import capital, counted, listed, percent

_SCORES = range(1, TOP_SCORE + 1)
_UNDEAD = "Keeps to a coffin or below ground by day; shots to the head can kill"


def heads(number: int) -> str:
    return counted(number, "head")


def to_pass(rules: Rules, score: int) -> str:
    if rules.coins:
        return heads(heads_needed(score))
    return f"{score} or less" if score > 1 else "a 1"


def to_hit(rules: Rules, defence: int) -> str:
    least = rules.to_hit(defence)
    return heads(least) if rules.coins else f"{least} or more" if least < 12 else "a 12"


def _money(amount: int, rulings: Rulings) -> str:
    return str(rulings["currency"]).replace("{}", f"{amount:,}")


def _how_to_test(rules: Rules) -> str:
    return "Flip four coins and count the heads" if rules.coins else "Roll a d12: this or less succeeds"


def _boxes(hit_points: int) -> tuple[str, ...]:
    return tuple(map(str, range(hit_points, 0, -1)))


def _wounds(title: str, record: Record, note: str) -> Track:
    return Track(title, _boxes(record["hit_points"]), record["hit_points"] - hit_points_left(record), note)


def blocks(record: Record, rulings: Rulings) -> tuple[Block, ...]:
    rules, left = Rules.of(rulings), hit_points_left(record)

    def score(label: str, value: int, note: str = "") -> Score:
        notes = (to_pass(rules, value) if rules.coins else "", note)
        return Score(label, str(value), percent(rules.chance(value)), "; ".join(filter(None, notes)))

    scores = [score(name, value) for name, value in record["occupations"].items()]
    if record["kind"] == "character":
        scores.append(score("Untrained", record["untrained"], "when no occupation fits"))
    defence = record["defence"]
    source = record["defends_with"] if record["occupations"].get(record["defends_with"]) == defence else ""
    hit = f"hit on {to_hit(rules, defence)} ({percent(rules.hit_chance(defence))})"
    combat = [Score("Defence", str(defence), note=f"as {source}; {hit}" if source else hit)]
    if rules.weapon_modifiers and record.get("weapon_modifier"):
        combat.append(Score("Weapon", f"{record['weapon_modifier']:+}", note="added to damage"))
    state = "" if left else capital(condition(record))
    found: list[Block] = [
        Scores("Occupations", tuple(scores), _how_to_test(rules)),
        Scores("In a fight", tuple(combat)),
        _wounds("Hit points", record, state),
    ]
    if record["kind"] == "character":
        purse = _money(record["money_left"], rulings)
        purse += f" left of {_money(record['money'], rulings)}" if record.get("spent") else ""
        found.append(Facts("Money", (("Money", purse),)))
    if record.get("undead"):
        sign = [("Sign", record["undead_sign"])] if "undead_sign" in record else []
        found.append(Facts("Undead", (("Undead", _UNDEAD), *sign)))
    lists = (key for key in ("black_magic", "corruption") if record.get(key))
    return (*found, *(Listing(capital(key.replace("_", " ")), tuple(record[key])) for key in lists))


def blank(rulings: Rulings) -> tuple[Block, ...]:
    labels = ("Main job", "Second job", "Third job")
    scores = [Score(label, "", note=f"roll {dice}") for label, dice in zip(labels, METHODS["standard"], strict=True)]
    scores.append(Score("Untrained", "", note="half your lowest score"))
    return (
        Scores("Occupations", tuple(scores), _how_to_test(Rules.of(rulings))),
        Scores("In a fight", (Score("Defence", "", note="your most agile occupation, or untrained"),)),
        Track("Hit points", _boxes(20), note="Add up your scores, and strike out the boxes above that"),
        Facts("Money", (("Money", "Main job × 100:"),)),
    )


def reminders(rulings: Rulings) -> tuple[tuple[str, str], ...]:
    rules = Rules.of(rulings)
    if rules.coins:
        test = "Flip four coins. A score of 9–11 needs one head, 6–8 two, 3–5 three, and 1–2 four."
        attack = f"Test {12 + rules.ties_hit} minus the target's defence."
        margins = ("No heads to spare", "one", "more")
    else:
        test = "Roll a d12, at or under the best occupation that fits."
        attack = f"Roll a d12 {'at or over' if rules.ties_hit else 'over'} the target's defence."
        margins = ("Over by 0–1" if rules.ties_hit else "Over by 1", "by 2–3", "by 4 or more")
    damage = "; ".join(f"{margin}: {dice}" for margin, dice in zip(margins, DAMAGE_ROWS, strict=True)) + "."
    damage += " Add your weapon." * rules.weapon_modifiers + " Two coins make a d4." * rules.coins
    return (
        ("Test", test),
        ("Attack", f"{attack} Each round a coin picks the side that starts: heads, the players."),
        ("Damage", damage),
        ("At 0", "You die, unless a doctor passes a test. There is one try."),
        ("Improve", f"After a session, test each occupation. Fail them all to raise one by 1, up to {TOP_SCORE}."),
    )


def _numbers(rules: Rules) -> Grid:
    rows = tuple(
        (
            str(score),
            percent(rules.chance(score)),
            to_hit(rules, score),
            percent(rules.hit_chance(score)),
            f"{float(rules.mean_damage(score)):.1f}",
        )
        for score in _SCORES
    )
    header = ("Score", "Passes", "As defence, hit on", "Is hit", "Damage an attack")
    return Grid("Scores in tests and fights", header, rows)


def screen(rulings: Rulings) -> tuple[Block, ...]:
    people = (
        ("Untrained", "Half the lowest score, rounded down, at least 1. It is also the defence of the unagile."),
        ("Hit points", "The sum of the scores, and 5 more if undead. All come back between adventures."),
        ("A passer-by", "A trade at 1d4+2 and a sideline at 1d4."),
        ("Easy or hard", "House rule: allow two tries, or ask for two passes."),
    )
    methods = tuple((capital(name), listed(map(str, dice))) for name, dice in METHODS.items())
    return (
        Facts("Play", reminders(rulings)),
        _numbers(Rules.of(rulings)),
        Facts("People", people),
        Facts("New characters", (*methods, ("Money", "The first score × 100."))),
    )


def trackers(party: Sequence[Record], context: Context) -> tuple[Sheet, ...]:
    """The GM rolls against the players' defences all night, so here they are on one page."""
    rules = Rules.of(context.rulings)
    tracks = []
    for member in party:
        scores = ", ".join(f"{name} {score}" for name, score in member["occupations"].items())
        note = f"Hit on {to_hit(rules, member['defence'])}. {scores}; untrained {member['untrained']}"
        tracks.append(_wounds(member["name"], member, note))
        band = followers_of(member, context.ruleset)
        for name, follower in zip(numbered([one["name"] for one in band]), band, strict=True):
            tracks.append(_wounds(name, follower, f"Hit on {to_hit(rules, follower['defence'])}"))
    title = "The party in a fight" if all(one["kind"] == "character" for one in party) else "Both sides in a fight"
    return (Sheet(title, "Defences and hit points", tuple(tracks), "tracker"),) if party else ()


def odds(rulings: Rulings) -> tuple[Block, ...]:
    rules = Rules.of(rulings)
    rows = []
    for method, dice in METHODS.items():
        chances = hit_point_chances(method)
        mean = sum(total * chance for total, chance in chances.items())
        rows.append((capital(method), ", ".join(map(str, dice)), f"{min(chances)}–{max(chances)}", f"{float(mean):g}"))
    return (
        Chart("Passing a test", tuple((f"Score {score}", float(rules.chance(score))) for score in _SCORES)),
        Chart("Hitting a foe", tuple((f"Defence {score}", float(rules.hit_chance(score))) for score in _SCORES)),
        Grid("Hit points of a new character", ("Method", "Scores", "Range", "Average"), tuple(rows)),
    )
