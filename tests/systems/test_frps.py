"""The rules of Basic FRPS, and what is rolled by them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from generator.campaign.folder import Campaign
from generator.chance.cards import JOKER, RANKS, pack, parse_card
from generator.chance.seeds import Stream
from generator.people.records import follower_of, public_record, read_record
from generator.people.rolling import roll_party, roll_person
from generator.systems.contract import APPROACHES, THREATS, Fight, Ruleset
from generator.systems.fights import simulate
from generator.systems.frps import GAME, rules
from generator.systems.frps.abilities import by_dice
from generator.systems.frps.combat import Battle, duel_odds, fighter_of
from generator.systems.frps.hands import Mage, Seat, deal, deal_round, joker_chance
from generator.systems.frps.spells import harm

DEFAULTS = {name: switch.default for name, switch in GAME.switches.items()}
CONTEXT = Campaign.choose("sevenmarch").context()._replace(ruleset=Ruleset(GAME, DEFAULTS), saved=tuple)


def person(fighting=2, magical=0, rulings=DEFAULTS, **more):
    abilities = {"fighting": fighting, "practical": 2, "people": 2, "magical": magical}
    return read_record(
        {"kind": "character", "system": "frps", "name": "A", "abilities": abilities} | more, Ruleset(GAME, rulings)
    )


def rolled(number, kind="character", method="", pins=None, **switches):
    context = CONTEXT._replace(ruleset=Ruleset(GAME, DEFAULTS | switches))
    return [roll_person(GAME, context, kind, str(seed), method, pins) for seed in range(number)]


def cards(text):
    return [JOKER if code == "Joker" else parse_card(code) for code in text.split()]


class InOrder:
    """A stream that always draws the top card."""

    def below(self, limit):
        return 0


@pytest.mark.parametrize(
    ("gap", "plain", "competing"),
    [(-4, "0", "35/216"), (4, "1", "103/108")]
    + [(gap, odds, odds) for gap, odds in enumerate(["7/27", "3/8", "1/2", "5/8", "20/27", "181/216", "49/54"], -3)],
)
def test_chance_by_gap(gap, plain, competing):
    assert rules.chance(rules.Test(4 + gap, 4)) == Fraction(plain)
    assert rules.chance(rules.Test(4 + gap, 4, True)) == Fraction(competing)


@pytest.mark.parametrize(
    ("mage", "ranks"), [(Mage(3), "A 2 3 7 J Q K"), (Mage(4), "A 2 3 4 7 10 J Q K"), (Mage(6), " ".join(RANKS))]
)
def test_usable_ranks(mage, ranks):
    assert [rank for rank in RANKS if mage.can_use(parse_card(rank + "H"))] == ranks.split()


def test_specialists_count_higher_in_their_own_suits():
    assert [Mage.of(2, kind).magic for kind in ("", "red", "hearts")] == [2, 3, 4]
    assert [Mage.of(2, "black").can_use(card) for card in cards("3C 3S 7H 4C")] == [True, True, False, False]
    assert person(magical=2, specialist="people")["resistance"] == 2


@pytest.mark.parametrize(("magic", "odds"), [(1, "1/27"), (3, "52/477"), (6, "101/477")])
def test_a_joker_in_the_first_deal(magic, odds):
    assert joker_chance(magic, pack()) == Fraction(odds)
    stream = Stream("jokers")
    seen = sum("Joker" in deal_round([Mage(magic)], 2, stream)[0].steps[0] for _ in range(3000))
    assert seen / 3000 == pytest.approx(Fraction(odds), abs=0.02)


def test_keeping_a_seven_draws_two_and_leaves_three_replacements():
    seat = Seat(Mage(3), hand=cards("7H"))
    deal([seat], cards("4C 5C 6C 8C 9C AC"), InOrder())
    assert (seat.steps[0], seat.spent, seat.hand) == ("Draws 4♣ 5♣.", 3, cards("7H 9C 5C"))


def test_a_joker_among_replacements_ends_them():
    seat = Seat(Mage(2))
    deal([seat], cards("AC 5C Joker Joker 2C 8C 9C KC"), InOrder())
    assert (seat.hand, seat.jokers) == (cards("8C 9C"), 2)


def test_discards_come_back_when_the_deck_runs_out():
    seat = Seat(Mage(1))
    deal([seat], cards("5C"), InOrder(), cards("KH"))
    assert seat.hand == cards("KH")


def test_one_joker_hits_all_who_exchange_and_a_swap_costs_a_replacement():
    seats = [Seat(Mage(1), "A", cards("7H")), Seat(Mage(1), "B")]
    deal(seats, cards("Joker 5C 6C"), InOrder())
    assert [seat.hand for seat in seats] == [cards("5C"), cards("6C")]
    seats = [Seat(Mage(1, "red"), "A"), Seat(Mage(1, "black"), "B")]
    deal(seats, cards("KS KH"), InOrder())
    assert [(seat.hand, seat.spent) for seat in seats] == [(cards("KH"), 1), (cards("KS"), 1)]


@pytest.mark.parametrize(("mages", "copies"), [(4, 1), (5, 2), (8, 2)])
def test_mages_share_one_deck_or_two(mages, copies):
    stream = Stream("shared")
    tables = [deal_round([Mage(9)] * mages, 2, stream) for _ in range(30)]
    held = [Counter(card for seat in seats for card in seat.hand) for seats in tables]
    assert {max(counts.values()) for counts in held} == {copies}
    assert all(counts.total() == 9 * mages and JOKER not in counts for counts in held)


@pytest.mark.parametrize(
    ("fighting", "switches", "health", "scores"),
    [
        (5, {}, rules.HEALTH, (5, 4)),
        (0, {}, rules.HEALTH, (0, 0)),
        (5, {"disabled_fight_on": True}, rules.HEALTH, (5, 4, 2)),
        (3, {"frail": True}, rules.HEALTH, (3, 2)),
        (2, {"frail": True}, ("healthy", "disabled", "dead"), (2,)),
        (2, {"frail": True, "disabled_fight_on": True}, ("healthy", "disabled", "dead"), (2, 1)),
    ],
)
def test_the_wound_track(fighting, switches, health, scores):
    fighter = fighter_of(person(fighting), DEFAULTS | switches)
    assert (fighter.health, fighter.fighting) == (health, scores)


@pytest.mark.parametrize(
    ("card", "target", "named", "changes"),
    [
        ("2C", {}, False, {"health": "wounded"}),
        ("2S", {"health": "disabled"}, False, {"health": "dead"}),
        ("2H", {}, False, {}),
        ("QS", {}, False, {"affliction": "poisoned"}),
        ("KS", {}, False, {}),
        ("QD", {"affliction": "poisoned"}, False, {"affliction": None}),
        ("QS", {}, True, {"health": "dead", "affliction": None}),
        ("QS", {"fighting": 5, "health": "wounded"}, True, {"health": "dead", "affliction": None}),
        ("QS", {"fighting": 3}, True, {"health": "disabled", "affliction": "coma"}),
        ("KS", {}, True, {"health": "disabled", "affliction": "coma"}),
        ("KS", {"fighting": 3}, True, {}),
        ("JS", {"health": "disabled", "affliction": "coma"}, True, {"health": "dead", "affliction": None}),
    ],
)
def test_what_spells_do(card, target, named, changes):
    assert harm(parse_card(card), person(**target), DEFAULTS | {"named_cards": named}) == changes


@pytest.mark.parametrize(("one", "other", "shoots"), [(3, 3, False), (5, 2, False), (1, 6, False), (4, 3, True)])
def test_duels_agree_with_an_independent_model(one, other, shoots):
    def turn(state, total):
        hits, by = list(state[:2]), state[2]
        if 2 in hits:
            return state
        now = [max(0, one - hits[0]), max(0, other - hits[1])]
        if total + now[1 - by] - now[by] <= 11:
            hits[1 - by] += 1
        elif not shoots:
            hits[by] += 1
        return (*hits, 1 - by)

    ends = icepool.Die([(0, 0, 0), (0, 0, 1)]).map(turn, 3 @ icepool.d6, star=False, repeat="inf")
    fighters = [fighter_of(person(score), DEFAULTS)._replace(shoots=shoots) for score in (one, other)]
    assert duel_odds(*fighters).chance == ends.map(lambda end: end[1] == 2, star=False).probability(True)


@pytest.mark.parametrize("more", [{}, {"shoots": True}, {"spells": tuple(cards("2S 3C")), "magic": 4}])
def test_played_duels_agree_with_their_odds(more):
    rulings = DEFAULTS | {"disabled_fight_on": True}
    one, other = fighter_of(person(3), rulings)._replace(**more), fighter_of(person(4), rulings)
    exact, played = duel_odds(one, other), simulate(Battle([one], [other]).play)
    assert float(played.chance) == pytest.approx(exact.chance, abs=0.015)
    assert played.rounds == exact.rounds


def test_the_random_method_is_three_fair_dice():
    stream, trials = Stream("dice"), 12_000
    plain = Counter(tuple(by_dice(stream, {}, False, False).values()) for _ in range(trials))
    assert set(plain) == {(*dice, 0) for dice in product(range(1, 7), repeat=3)}
    assert sum((seen - trials / 216) ** 2 / (trials / 216) for seen in plain.values()) < 285
    totals = Counter(sum(by_dice(stream, {}, True, False).values()) for _ in range(trials))
    assert all(totals[total] / trials == pytest.approx(ways / 216, abs=0.01) for total, ways in rules.TOTALS.items())


@pytest.mark.parametrize(("method", "points"), [("random", None), ("normal", 7), ("heroic", 10), ("great", 13)])
def test_rolled_characters_are_legal(method, points):
    characters = rolled(120, method=method, specialists=True)
    for stored in characters:
        record, scores = read_record(stored, Ruleset(GAME, DEFAULTS)), stored["abilities"]
        assert all(1 <= scores[name] <= 6 for name in rules.MUNDANE) and scores["magical"] <= 6
        assert points in (None, sum(scores.values()))
        assert len(stored.get("hand", ())) == record["magic"]
        assert {name: len(named) for name, named in stored["points"].items()} == {k: v for k, v in scores.items() if v}
        assert len(stored["gear"]) <= 9 and not GAME.warnings(record)
        assert all(record[key] == stored[key] for key in stored.keys() & record.keys())
        assert GAME.complete(record, DEFAULTS) == record
        assert "Hand" not in [block.title for block in GAME.blocks(public_record(record, GAME), DEFAULTS)]
        assert sorted(GAME.strengths(record, CONTEXT)) == sorted(APPROACHES)
    assert 20 < sum("hand" in stored for stored in characters) < 55


@pytest.mark.parametrize(
    ("switch", "key"),
    [("named_points", "points"), ("specialisations", "specialisation"), ("specialists", "specialist")],
)
def test_creation_options(switch, key):
    assert [any(key in stored for stored in rolled(60, **{switch: on})) for on in (True, False)] == [True, False]


@pytest.mark.parametrize("cap", [6, 7])
def test_the_cap(cap):
    assert max(max(stored["abilities"].values()) for stored in rolled(40, method="great", ability_cap=cap)) == cap


def test_the_cast_scales_with_rank_and_any_of_it_can_be_a_mage():
    for rank, points in (("minion", 6), ("lieutenant", 10), ("boss", 13)):
        assert {sum(v["abilities"].values()) for v in rolled(10, "villain", pins={"rank": rank, "role": "baker"})} == {
            points
        }
    assert {sum(npc["abilities"].values()) for npc in rolled(10, "npc", pins={"role": "baker"})} == {6}
    for kind in ("character", "npc", "villain"):
        assert all(stored["hand"] for stored in rolled(20, kind, pins={"mage": "true"}))
        assert {len(stored["hand"]) for stored in rolled(20, kind, pins={"abilities": {"magical": "3"}})} == {3}


def test_a_party_differs_and_a_ninth_mage_starts_another_deck():
    party = roll_party(GAME, CONTEXT, 9, "nine", pins={"abilities": {"magical": "6"}})
    assert len({member["archetype"] for member in party}) == 9
    four = roll_party(GAME, CONTEXT, 4, "four", pins={"abilities": {"magical": "6"}})
    assert len({card for member in four for card in member["hand"]}) == 24
    assert max(Counter(card for member in party[:8] for card in member["hand"]).values()) == 2
    assert [member.get("deck") for member in party] == [None] * 8 + ["party 2"]


@pytest.mark.parametrize(("size", "threat", "led"), list(product([3, 6], THREATS, [True, False])))
def test_tuning_reaches_the_threat(size, threat, led):
    party = [person(fighting) for fighting in (4, 3, 5, 2, 3, 4)[:size]]
    villain = read_record(rolled(1, "villain")[0], Ruleset(GAME, DEFAULTS)) | {"hand": []}
    fight = GAME.night(
        party,
        [Fight(threat, villain if led else None, follower_of(villain, Ruleset(GAME, DEFAULTS)))],
        DEFAULTS,
        Stream("t"),
    )[0]
    foes = [fight.villain] * led + [fight.follower] * fight.followers
    sides = [
        [fighter_of(read_record(record, Ruleset(GAME, DEFAULTS)), DEFAULTS) for record in side]
        for side in (party, foes)
    ]
    assert float(simulate(Battle(*sides).play).chance) == pytest.approx(THREATS[threat], abs=0.07)
    assert all(1 <= foe["abilities"]["fighting"] <= 6 and "resistance" not in foe for foe in foes)


def test_upkeep_mends_and_deals_from_one_deck():
    mages = [
        person(magical=6, name=name, hand=[card]) for name, card in zip("BCDE", ("2C", "3C", "4C", "5C"), strict=True)
    ]
    party = [person(health="disabled"), person(health="dead"), *mages]
    mended, *dealt = GAME.upkeep(party, Stream("week"), CONTEXT._replace(saved=lambda: party))
    assert mended.changes == {"health": "wounded"}
    assert len({card for owed in dealt for card in owed.changes["hand"]}) == 24


@pytest.mark.parametrize("raising", ["off", "jack", "eight and jack"])
def test_pages_follow_the_switches(raising):
    rulings = DEFAULTS | dict.fromkeys(("wards", "named_cards"), raising != "off") | {"raise_dead": raising}
    faces = GAME.deck(rulings).blocks[0].faces
    assert len(faces) == 54 and all(0 < len(face.text) <= 110 for face in faces)
    assert sum("raise the dead" in face.text for face in faces) == {"off": 0, "jack": 1}.get(raising, 2)
    for page in (GAME.screen, GAME.odds):
        assert ("Wards" in str(page(rulings))) == (raising != "off")
    assert "7♥" in str(GAME.trackers([person(magical=1, hand=["7H"])], CONTEXT))
