"""What a fight says of its foes' weapons and cards."""

from generator.campaign.folder import Campaign
from generator.rolls.adventures import roll_adventure


def fights(setting, scheme):
    text = "".join(roll_adventure(Campaign.choose(setting), "a", scheme=scheme).files.values())
    return [line for line in text.splitlines() if line.startswith("- **Fight")]


def test_the_finale_names_a_weapon_that_its_own_text_leaves_out():
    _, finale = fights("gapnack", "Whom It May Concern")
    assert finale.endswith(" Each professional mourner has a wreath.")
    assert finale.count("mop") == 1


def test_the_finale_names_the_cards_that_the_villain_can_play():
    first, finale = fights("sevenmarch", "Empty at Cockcrow")
    assert "can play" not in first
    assert "can play the three of clubs" in finale


def test_a_fight_with_one_follower_says_that_the_others_hang_back():
    rolled = [roll_adventure(Campaign.choose("mobhits"), str(seed), players=3) for seed in range(3)]
    told = [fight for one in rolled for scene in one.adventure.scenes for fight in scene.fights]
    alone = [fight for fight in told if sum(foe.count for foe in fight.foes) == 1]
    assert alone
    assert [fight for fight in told if "and the others hang back" in fight.text] == alone
