"""What is read from a GM's notes, however they are typed, in order to compose an adventure."""

from pathlib import Path

import pytest
from rig import GOAL, NOTES, VILLAIN

from generator.adventures.composing.entry import excerpt
from generator.adventures.composing.signs import sign_at
from generator.adventures.composing.stances import Stances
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
        ("## Her undoing\nA photograph.", {"weakness": "A photograph."}),
        ("blind. wants a pupil. hears a lot.", {"want": "a pupil."}),
        ("What he's after is the deed.\n\nThe way to beat him is cash.", {"goal": "the deed.", "weakness": "cash."}),
        ("- **MO:** loans\n- **Weak spot:** her name", {"method": "loans", "weakness": "her name"}),
        ("All she wants is to rest.", {"want": "to rest."}),
        ("**Who:** the cook\n\nShe never leaves the galley.", {"role": "the cook", "lair": "the galley."}),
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
        ("Pavo", "- signs for [[Orr]]\n- she controls his pay", ""),
        ("Gutterball", "Fought the Captain, and sends her a card.", ""),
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
        ("[[Pim]] looks after [[Pressure Log|it]].", None, "Pim"),
        ("[[Pim]] thinks he still has it.", None, None),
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


@pytest.mark.parametrize(
    "text",
    ["A rig.\n\n## Opening scene\nThe alarm goes.", "A rig.\n\n**Kick off:** the alarm goes."],
)
def test_the_first_scene_is_found_under_a_heading_or_a_label(text):
    situation = read_situation(text)
    assert (situation.standing, situation.start) == (["A rig."], ["The alarm goes."])


def test_what_a_gm_says_of_themselves_is_no_part_of_the_situation():
    assert read_situation("OK so the pitch: a rig. I have kept it short.\n\n(No ghosts. Really.)").standing == [
        "a rig."
    ]


@pytest.mark.parametrize(
    ("name", "text"), [("Ned", "An old diver. He coughs."), ("Justice Amory", "Honest and tired.")]
)
def test_somebody_with_no_kind_and_no_link_to_the_villain_takes_part(lore_with, name, text):
    lore, named = lore_with({f"{name}.md": text})
    assert named[name] in lore.people


def test_a_weakness_need_not_be_called_one(lore_with):
    lore, _ = lore_with({"Karin Voss.md": f"---\nkind: villain\ngoal: {GOAL}\n---\nTall. She is terrified of gulls."})
    assert lore.villain.fact("weakness") == "She is terrified of gulls."


@pytest.mark.parametrize(
    ("text", "gang"),
    [
        ("Two scaffolders do her lifting.", "scaffolders"),
        ("She keeps four porters.", "porters"),
        ("She has two daughters.", ""),
        ("It has taken her six summers.", ""),
    ],
)
def test_followers_are_found_in_prose(lore_with, text, gang):
    assert Stances(lore_with({"Karin Voss.md": VILLAIN + text})[0]).gang == gang


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Lowers crates at night for [[Karin Voss]].", "bought"),
        ("The marshal. Owes Voss three hundred.", "bought"),
        ("Was at school with [[Karin Voss]].", "close"),
        ("The magistrate. He saw a light.", "decides"),
        ("He saw a light on the derrick.", "knows"),
        ("**Secret:** Knows that the logs are false", "bought"),
        ("**Wants:** His brother back", "wants"),
        ("**Secret:** Knows the words of every hymn", "useful"),
    ],
)
def test_why_somebody_matters_to_the_villain(lore_with, text, reason):
    lore, named = lore_with({"Crew/Pim.md": text})
    assert Stances(lore).reason(named["Pim"])[0] == reason


def test_a_child_of_the_villain_is_known_by_what_she_calls_them(lore_with):
    villain = VILLAIN.replace("Cannot bear to hear her old crew named", "Would never risk her daughter")
    lore, named = lore_with({"Karin Voss.md": villain, "Crew/Pim.md": "Has not told [[Karin Voss|her mum]]."})
    assert Stances(lore).dear is named["Pim"]


def test_a_parent_of_the_villain_is_known_by_wanting_their_child(lore_with):
    villain = VILLAIN.replace("Cannot bear to hear her old crew named", "Cannot refuse her mother")
    mother = "**Wants:** her daughter home\n\nKnows that she is [[Karin Voss]]."
    lore, named = lore_with({"Karin Voss.md": villain, "Crew/Pim.md": mother})
    assert Stances(lore).dear is named["Pim"]


def test_a_thing_among_the_villains_belongings_is_theirs(lore_with):
    lore, named = lore_with({"Pressure Log.md": "---\nkind: item\n---\n- real one sewn into Voss's coat"})
    assert lore.is_the_villains(named["Pressure Log"])


@pytest.mark.parametrize(
    ("changes", "climax", "is_event"),
    [
        ({"Karin Voss.md": VILLAIN.replace(GOAL, "Burn the sick bay")}, "Sick Bay", False),
        ({"Helideck.md": "---\nkind: place\n---\nThe vote is here on Friday."}, "Helideck", True),
        ({"Helideck.md": "---\nkind: place\n---\nGood for the showdown."}, "Helideck", False),
        ({"Helideck.md": "---\nkind: place\n---\nThe post comes on Friday."}, None, False),
    ],
)
def test_where_it_comes_to_a_head(lore_with, changes, climax, is_event):
    lore, named = lore_with(changes)
    assert (lore.ending.climax, bool(lore.ending.occasion)) == (named.get(climax), is_event)


def test_what_the_gm_calls_the_clock_is_the_deadline(lore_with):
    lore, _ = lore_with({"Home.md": "A rig. The buyer is due on Friday.\n\nThe storm is my clock."})
    assert lore.ending.deadline == "The storm is my clock."


def test_the_sign_at_a_place_is_the_sentence_that_points_something_out(lore_with):
    lore, named = lore_with({"Galley.md": "---\nkind: place\n---\nTables. The alarm has been cut. Tea is free."})
    assert sign_at(lore, named["Galley"]) == "The alarm has been cut."


@pytest.mark.parametrize("path", ["clock.md", "Villains/What happens if they do nothing.md"])
def test_a_clock_may_have_a_note_of_its_own_and_steps_that_are_over(lore_with, path):
    lore, _ = lore_with({path: "- [x] Leak\n- Smell (done)\n- [ ] 3 Gas\n- [ ] 4 Fire", "Home.md": "A rig."})
    assert (lore.situation.clock, lore.situation.standing) == (["Gas.", "Fire."], ["A rig."])


def test_a_note_that_shows_no_sort_is_like_its_neighbours(lore_with):
    notes = {"Aloft/The Radio Room.md": "Hot.", "Aloft/The Flare Tower.md": "Hotter.", "Aloft/Monkey Board.md": "High."}
    lore, named = lore_with(notes)
    assert named["Monkey Board"] in lore.places


@pytest.mark.parametrize(
    ("changes", "name", "called"),
    [
        ({"Crew/two dogs.md": "She has two."}, "two dogs", "two dogs"),
        ({"Crew/Sir Giles Rennie.md": "He owns it."}, "Sir Giles Rennie", "Sir Giles"),
        ({"Crew/Captain Galley.md": "She flies."}, "Captain Galley", "Captain Galley"),
        ({"Crew/Healer Shen Wuji.md": "All trust Healer Shen."}, "Healer Shen Wuji", "Healer Shen"),
    ],
)
def test_a_short_name_can_be_taken_for_nothing_else(lore_with, changes, name, called):
    assert lore_with(changes)[1][name].member.last == called
