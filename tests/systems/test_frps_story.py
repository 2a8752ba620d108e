"""FRPS mages whose hands a story has stated."""

import pytest

from generator.campaign.folder import Campaign
from generator.chance.seeds import Stream
from generator.people.rolling import roll_person
from generator.systems.contract import Demands, Draft


def mage_with(demands, seed="1"):
    campaign = Campaign.choose("sevenmarch")
    game, context = campaign.game, campaign.context()
    rolled = roll_person(game, context, "npc", seed)
    return rolled | game.fit(Draft(Stream(seed), rolled, context, game.methods[0], {}, ()), demands)


@pytest.mark.parametrize("seed", "123")
def test_a_mage_of_a_stated_degree_keeps_a_card_that_they_cannot_use(seed):
    pupil = mage_with(Demands(cards=("10H",), scores={"magical": "2"}), seed)
    assert (pupil["abilities"]["magical"], pupil["hand"][0], len(pupil["hand"])) == (2, "10H", 2)


def test_a_stated_degree_still_rises_to_hold_every_card():
    mage = mage_with(Demands(cards=("AH", "KH", "7H"), scores={"magical": "1"}))
    assert (mage["abilities"]["magical"], mage["hand"]) == (3, ["AH", "KH", "7H"])


def test_a_specialist_holds_more_cards_than_their_score():
    cards = ("KH", "QH", "7D", "4C", "9C")
    mage = mage_with(Demands(cards=cards, scores={"Hearts": "3"}))
    assert (mage["abilities"]["magical"], mage["specialist"], mage["hand"]) == (3, "hearts", list(cards))
