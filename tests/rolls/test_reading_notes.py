"""What is read from a GM's notes, however they are typed, in order to compose an adventure."""

from pathlib import Path

import pytest
from rig import NOTES

from generator.adventures.composing.entry import excerpt
from generator.campaign.folder import Campaign
from generator.chance.seeds import Stream
from generator.rolls.entries import Reading
from generator.rolls.lore import Gathering
from generator.rolls.situation import read_situation
from generator.rolls.world import Stock
from generator.text.notes import parse_note


def reading(text, name="Ada"):
    return Reading(parse_note(f"{name}.md", text.encode()), name)


@pytest.fixture
def lore_with(write):
    def gather(changes):
        for path, text in (NOTES | changes).items():
            write(path, text)
        lore = Gathering(Stock(Campaign(Path())), [], Stream("a")).lore()
        return lore, {entry.names[0]: entry for entry in (*lore.people, *lore.places, *lore.things)}

    return gather


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("---\nmotivation: Peace\njob: cook\n---\n", {"want": "Peace", "role": "cook"}),
        ("**Role:** cook\n**Wants:** A café.", {"role": "cook", "want": "A café."}),
        ("Goal:: revenge\n\n- Flaw: pride", {"goal": "revenge", "weakness": "pride"}),
        ("### Goals\n- She wants to rule.\n- To rest.", {"goal": "to rule."}),
        ("## How to stop her\nRing the bell.", {"weakness": "Ring the bell."}),
        ("| Role | cook |\n| --- | --- |\n| Secret | A thief |", {"role": "cook", "secret": "A thief"}),
        ("Ada wants to leave. Her weakness is that she is kind.", {"want": "to leave.", "weakness": "she is kind."}),
        ("She longs to marry, and sends flowers daily.", {"want": "to marry"}),
        ("Her plan is to rule. She does it by stealing.", {"goal": "to rule.", "method": "stealing."}),
        ("She is ill and has told nobody.", {"secret": "She is ill and has told nobody."}),
        ("She hasn't told anyone that she drinks.", {"secret": "She hasn't told anyone that she drinks."}),
        ("Her brother wants to leave.\n\n> [!secret]\n> She drinks.", {"secret": "She drinks."}),
    ],
)
def test_facts_are_found_however_they_are_typed(text, facts):
    assert reading(text).facts == facts


@pytest.mark.parametrize(
    ("name", "text", "pronouns"),
    [
        ("Donna Lucrezia", "[[Alvise]]'s mother. Hears his boots.", "she"),
        ("Greta", "[[Alvise]]'s cook. Hears his boots.", ""),
        ("Jory", "A girl of fifteen.", "she"),
        ("Jory", "Friend of a girl.", ""),
        ("Nuto", "Wants to find his brother.", "he"),
        ("Rudd", "They love her. She is blind.", "she"),
        ("Shoveller", "Wants his wife back, and fears that she left.", "he"),
        ("Hadda", "---\nsecret: She signed it\n---\nHer husband is dead, and she still takes his lunch.", "she"),
    ],
)
def test_pronouns_are_not_taken_from_somebody_else(name, text, pronouns):
    assert reading(text, name).pronouns == pronouns


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("**Wants:** A rest.\n\nHums.", "Hums."),
        ("**Wants:** His voice.\n**Secret:** Pawned it.", "Wants: His voice. Secret: Pawned it."),
        ("She wants her son home.\n\nHis coat came back.", "She wants her son home. His coat came back."),
        ("Hums. " * 100 + "\n\n**Secret:** A thief", "Hums. " * 90 + "Secret: A thief."),
    ],
)
def test_a_note_is_quoted_in_its_own_order_with_nothing_that_a_sentence_leans_on_left_out(text, quoted):
    read = reading(text)
    assert excerpt(read.account, read.facts.get("secret", "")) == quoted


@pytest.mark.parametrize(
    "text",
    [
        "## Clock\n1. Gas.\n2. Fire.\n3. Sea.",
        "A rig.\n\n**If nobody acts:**\n- Gas\n- Fire\n- Sea",
        "## History\n- Built\n- Sold\n- Sunk\n\n## Timeline\n| Event |\n| --- |\n| Gas |\n| Fire |\n| Sea |",
    ],
)
def test_a_clock_is_found_however_it_is_laid_out(text):
    assert read_situation(text).clock == ["Gas.", "Fire.", "Sea."]


def test_a_front_page_in_prose_is_sorted_into_what_is_and_what_will_be():
    situation = read_situation(
        "A rig. The players are inspectors. Each has a badge.\n\n"
        "The link failed after they landed. On Friday the buyer will come. If they do nothing, it blows."
    )
    assert situation.standing == ["A rig."]
    assert situation.start == ["The players are inspectors.", "Each has a badge."]
    assert (situation.omens, situation.doom) == (["On Friday the buyer will come."], "If they do nothing, it blows.")


@pytest.mark.parametrize(
    ("text", "place", "keeper"),
    [
        ("Grants the [[Helideck]] to the crew. It props up a table in the [[Galley]].", "Galley", None),
        ("Wrapped in a sock in [[Pim]]'s bunk.", None, "Pim"),
        ("Kept by [[Pim]], out of spite.", None, "Pim"),
        ("[[Pim]] is looking for it.", None, None),
    ],
)
def test_a_thing_is_where_its_note_puts_it(lore_with, text, place, keeper):
    lore, named = lore_with({"Pressure Log.md": f"---\nkind: item\n---\n{text}"})
    log = named["Pressure Log"]
    assert (lore.place_of(log), lore.keeper_of(log)) == (named.get(place), named.get(keeper))


def test_nobody_is_put_in_the_lair_because_something_of_theirs_is(lore_with):
    lore, named = lore_with({"Control Room.md": "---\nkind: place\n---\n[[Len Sayer]]'s bell hangs here."})
    assert lore.place_of(named["Len Sayer"]) is None


def test_a_tag_in_the_text_says_what_a_note_is_and_a_title_is_no_part_of_a_short_name(lore_with):
    lore, named = lore_with({"Harbourmaster Ines Rudd.md": "#npc\n\nTall.", "Mud Pit.md": "#location\n\nDeep."})
    assert named["Mud Pit"] in lore.places
    assert named["Harbourmaster Ines Rudd"].member.last == "Rudd"
