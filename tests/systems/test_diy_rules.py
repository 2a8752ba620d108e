"""DIY RPG's rule, creation, sheets and tuning."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from generator.campaign.folder import Campaign
from generator.chance.seeds import Stream
from generator.people.records import follower_of, public_record, read_record
from generator.people.rolling import roll_party, roll_person
from generator.systems.contract import APPROACHES, DIFFICULTIES, THREATS, Attempt, Draft, Fight, Ruleset
from generator.systems.diy import GAME
from generator.systems.diy.creation import builds
from generator.systems.diy.fights import chance_to_win, pair_off
from generator.systems.diy.people import fighting_die
from generator.systems.diy.rules import STATS, Die, chance, foregone, target_of
from generator.systems.sheet import Track

RULINGS = {name: switch.default for name, switch in GAME.switches.items()}
THUG = Die(6, 1)
RANKED = [("minion", 24), ("lieutenant", 28), ("boss", 32)]
TABLES = """---
kind: table
---
## Archetypes
| Archetype | Best | Good at | Gear |
| --- | --- | --- | --- |
| Porter | physical power | force | rope, cudgel |
| Thief | physical finesse | stealth, craft | a, b, c, d, e, f, g, h, i, j |
| Curate | mental power | lore, talk | prayer book |
| Clerk | mental finesse | notice | pen |

## Advantages
- Calm
- Quick
- Rich

## Disadvantages
- Vain
- Deaf

## Keepsakes
- a locket
"""
BEST = dict(zip(("Porter", "Thief", "Curate", "Clerk"), STATS, strict=True))


@pytest.fixture
def context(write, tmp_path):
    write("gamerunner.toml", 'system = "diy"')
    write("Tables.md", TABLES)
    return Campaign(tmp_path).context()


def person(kind="character", **fields):
    return read_record({"kind": kind, "system": "diy", "name": "Vera"} | fields, Ruleset(GAME, RULINGS))


def dice_of(record):
    return tuple(int(record["stats"][stat][1:]) for stat in STATS)


def test_opponents_count_as_their_averages_and_add_up():
    assert (target_of([THUG.average]), target_of([THUG.average] * 2)) == (4.5, 9)


@pytest.mark.parametrize(
    ("die", "target", "expected"),
    [(Die(6), 4.5, "1/3"), (Die(8, 1), 4.5, "5/8"), (Die(8), 9, 0), (Die(10, 1), 9, "1/5")],
)
def test_chances(die, target, expected):
    assert chance(die, target, RULINGS) == Fraction(expected)


def test_no_roll_out_of_range():
    assert [foregone(Die(8, bonus), 9, RULINGS) for bonus in (0, 1, 2, 8, 9)] == [False, False, None, None, True]
    assert foregone(Die(8, 1), 9, RULINGS | {"ties": "succeed"}) is None


def test_the_fifty_builds_are_those_that_the_steps_reach():
    reached = set()
    for lowered in (None, 0, 1, 2, 3):
        for raised in product([at for at in range(4) if at != lowered], repeat=2 if lowered is None else 3):
            reached.add(tuple(4 if at == lowered else 6 + 2 * raised.count(at) for at in range(4)))
    assert set(builds()) == reached
    assert len(reached) == 50


def test_builds_are_equally_likely_and_suit_the_archetype(context):
    seen, stream = Counter(), Stream("builds")
    for _ in range(5000):
        record = {"kind": "character"}
        for field in GAME.fields[:2]:
            record[field.name] = field.roll(Draft(stream, record, context, "standard", {}))
        seen[dice_of(record)] += 1
        assert record["stats"][BEST[record["archetype"]]] == f"d{max(dice_of(record))}"
    assert seen.keys() == set(builds())
    assert sum((times - 100) ** 2 / 100 for times in seen.values()) < 85  # Chi-squared, 49 degrees, p = 0.001.


@pytest.mark.parametrize("seed", "abcde")
def test_a_party_is_legal_and_varied(context, seed):
    party = roll_party(GAME, context, 4, seed)
    assert {member["archetype"] for member in party} == BEST.keys()
    for member in party:
        record = read_record(member, Ruleset(GAME, RULINGS))
        assert (len(set(record["advantages"])), record["hit_points"], record["sanity"]) == (2, 10, 10)
        assert record["gear"][-1] == "A locket"
        assert len(record["gear"]) <= 9
        assert GAME.complete(record, RULINGS) == record
        assert not GAME.warnings(record)
        assert all(
            field.read(member[field.name]) == member[field.name] for field in GAME.fields if field.name in member
        )


def test_a_known_seed(context):
    rolled = roll_person(GAME, context, "character", "known")
    assert (rolled["archetype"], dice_of(rolled), rolled["advantages"], rolled["disadvantage"]) == (
        "Curate",
        (6, 6, 8, 8),
        ["Quick", "Calm"],
        "Deaf",
    )


def test_foes_scale_with_rank_and_show_targets(context):
    for kind, pins, total in [("npc", {}, 24), *(("villain", {"rank": r}, t) for r, t in RANKED)]:
        foe = read_record(
            roll_person(GAME, context, kind, "foe", pins=pins | {"role": "night porter"}), Ruleset(GAME, RULINGS)
        )
        assert sum(dice_of(foe)) == total
        assert dice_of(foe)[0] == max(dice_of(foe))
        assert foe["weapon"] == "Cudgel"
        shown = [float(score.value) for score in GAME.blocks(foe, RULINGS)[0].scores]
        assert shown == [*((sides + 1) / 2 for sides in dice_of(foe)), dice_of(foe)[0] / 2 + 1.5]


def test_pins(context, run_json):
    for rolled in run_json("roll character --set stats.mental_power=d12 --set advantages=Lucky --count 3 --seed 1"):
        assert sorted(dice_of(rolled)) == [4, 6, 6, 12]
        assert (rolled["advantages"][0], len(rolled["advantages"])) == ("Lucky", 2)
    assert run_json("roll character --set stats.mental_power=d12")[0]["archetype"] == "Curate"
    assert dice_of(run_json("roll character --set archetype=Porter --set stats.physical_power=d4")[0])[0] == 4
    assert dice_of(run_json("roll npc --set stats.physical_power=d12")[0]) == (12, 6, 6, 6)


@pytest.mark.parametrize(
    ("pins", "rule"),
    [
        ("stats.mental_power=d12 --set stats.physical_power=d8", "two steps up"),
        ("stats.mental_power=d4 --set stats.physical_power=d4", "lowering one stat"),
        ("stats.mental_power=d7", "a stat is one die"),
        ("stats.mental_pwer=d8", "did you mean 'mental_power'"),
        ("stats=d8", "stats with dice"),
        ("advantages=A,B,C", "two different advantages"),
        ("sanity=11", "ten stones"),
    ],
)
def test_an_impossible_pin_names_the_rule(context, run, pins, rule):
    assert rule in run(f"roll character --set {pins}", 2).stderr


def test_a_faulty_archetype_is_placed(context, run, write):
    write("Tables.md", TABLES.replace("| mental power", "| piety"))
    assert "Tables.md:9: unknown stat 'piety'" in run("roll character", 1).stderr


def test_reroll_follows_the_archetype_and_keeps_the_stones(context, run, run_json):
    run("roll character --set name=Vera --set sanity=3 --seed 1 --save")
    for _ in range(4):
        [record] = run_json("reroll Characters/Vera.md archetype")
        assert record["stats"][BEST[record["archetype"]]] == f"d{max(dice_of(record))}"
        assert ("Cudgel" in record["gear"]) == (record["archetype"] == "Porter")
    [again] = run_json("reroll Characters/Vera.md stats advantages disadvantage")
    assert all(again[key] != record[key] for key in ("stats", "advantages", "disadvantage"))
    assert again["sanity"] == 3


def test_no_sheet_depends_on_the_stones():
    hurt = person(hit_points="3", sanity="2")
    assert (
        GAME.blocks(hurt, RULINGS) == GAME.blocks(person(), RULINGS) == GAME.blocks(public_record(hurt, GAME), RULINGS)
    )
    assert not {"hit_points", "sanity"} & public_record(hurt, GAME).keys()
    assert not any(isinstance(block, Track) for block in (*GAME.blocks(hurt, RULINGS), *GAME.blank(RULINGS)))


def test_the_tracker_has_the_stones(context):
    [sheet] = GAME.trackers([person(hit_points="3", sanity="2")], context)
    assert [(track.title, track.marked) for track in sheet.blocks[:2]] == [("Vera: hit points", 7), ("Vera: sanity", 8)]
    assert sheet.blocks[2].items


def test_play_allows_what_creation_does_not():
    [warning] = GAME.warnings(person(stats=dict.fromkeys(STATS, "D12")))
    assert warning.message.startswith("stats: these are 12 steps")


@pytest.mark.parametrize("page", [GAME.screen, GAME.odds, GAME.reminders, GAME.blank])
def test_pages_follow_the_ties_switch(page):
    assert page(RULINGS) != page(RULINGS | {"ties": "succeed"})


def test_strengths_and_tests(context):
    curate = person(archetype="curate", stats={"mental power": "d8", "mental finesse": "d8"})
    assert GAME.strengths(curate, context)[:2] == ["lore", "talk"]
    assert sorted(GAME.strengths(person(), context)) == sorted(APPROACHES)
    assert GAME.check(Attempt("force", "hard"), [], context).text == "Physical power against 5.5"
    assert len({GAME.check(Attempt(*asked), [], context).text for asked in product(APPROACHES, DIFFICULTIES)}) == 12


def test_pairing_off():
    assert [(p.character, p.target) for p in pair_off([Die(6), Die(10)], [3.5, 6.5, 4.5])] == [(1, 10), (0, 4.5)]
    ganged = pair_off([Die(6), Die(10), Die(8)], [3.5, 6.5])
    assert [(p.die, p.target) for p in ganged] == [(Die(10, 1), 6.5), (Die(8), 3.5), (Die(6, 1), 6.5)]


@pytest.mark.parametrize("size", range(1, 6))
def test_the_chance_to_win_agrees_with_every_outcome(size):
    chances = [Fraction(1, 3), Fraction(5, 8), Fraction(0), Fraction(1), Fraction(7, 10)][:size]
    wins = [rolls for rolls in product((0, 1), repeat=size) if 2 * sum(rolls) >= size]
    total = sum(prod(c if hit else 1 - c for c, hit in zip(chances, rolls, strict=True)) for rolls in wins)
    assert chance_to_win(chances) == total


@pytest.mark.parametrize(("size", "threat", "led"), list(product((1, 2, 3, 5, 12), THREATS, (True, False))))
def test_tuning_reports_the_chance_that_it_reaches(context, size, threat, led):
    party = [read_record(member, Ruleset(GAME, RULINGS)) for member in roll_party(GAME, context, size, "party")]
    villain = read_record(roll_person(GAME, context, "villain", "boss"), Ruleset(GAME, RULINGS))
    tuned = GAME.night(
        party,
        [Fight(threat, villain if led else None, follower_of(villain, Ruleset(GAME, RULINGS)))],
        RULINGS,
        Stream("t"),
    )[0]
    foes = [tuned.villain] * led + [tuned.follower] * tuned.followers
    assert not any({"targets", "sanity"} & foe.keys() for foe in foes)
    targets = [read_record(foe, Ruleset(GAME, RULINGS))["targets"]["fight"] for foe in foes]
    pairings = pair_off([fighting_die(member) for member in party], targets)
    assert tuned.chance == float(chance_to_win([chance(p.die, p.target, RULINGS) for p in pairings]))
    missed = abs(tuned.chance - THREATS[threat]) > 0.055
    assert missed == ("come nearer" in tuned.odds)
    assert size < 3 or not missed
