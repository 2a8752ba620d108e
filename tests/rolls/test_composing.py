"""Adventures composed from a GM's own notes."""

import re
from itertools import combinations
from pathlib import Path

import pytest

from generator.adventures.guarantees import broken_guarantees, reached
from generator.adventures.lineup import SHAPES
from generator.adventures.notes.reading import read_adventure
from generator.adventures.wording import sentences
from generator.campaign.folder import Campaign
from generator.rolls.adventure_checks import adventure_problems
from generator.rolls.adventures import roll_adventure
from generator.rolls.entries import Reading
from generator.text.notes import parse_note

MANUAL = Path(__file__).parents[2] / "docs/moves.md"
GOAL = "Keep the well pumping until the sale closes"
VILLAIN = f"""---
kind: villain
goal: {GOAL}
method: Falsified logs
weakness: Cannot bear to hear her old crew named
lair: "[[Control Room]]"
---
She needs the [[Pressure Log]].
"""
NOTES = {
    "gamerunner.toml": "magic = false\n",
    "Karin Voss.md": VILLAIN,
    "Crew/Dougie Rennie.md": "---\nkind: npc\nrole: driller\nwant: To go home\n---\nHe distrusts [[Karin Voss]].",
    "Crew/Amara Obi.md": "---\nkind: npc\nsecret: Takes the morphine\n---\nShe runs the [[Sick Bay]].",
    "Crew/Pim.md": "The radio operator. Pim wants to be taken seriously.",
    "Crew/Len Sayer.md": "---\nkind: npc\n---\nWorks for [[Karin Voss]].",
    "Crew/Tom Ferris.md": "---\nkind: npc\nstatus: dead\n---\n",
    "Control Room.md": "---\nkind: place\n---\nThree rows of screens.",
    "Helideck.md": "---\nkind: place\n---\nA green octagon. %%A hidden word.%%\n\n- The foam cannon works.",
    "Galley.md": "---\ntype: location\n---\nBolted-down tables. [[Pim]] eats here.",
    "Sick Bay.md": "Two beds and a locked cabinet.",
    "Pressure Log.md": "---\nkind: item\n---\n[[Dougie Rennie]] has it.",
}


@pytest.fixture(autouse=True)
def rig(write):
    for path, text in NOTES.items():
        write(path, text)


def body(rolled):
    return parse_note(rolled.path, rolled.files[rolled.path].encode()).body


def runs(text):
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + 5]) for at in range(len(words) - 4)}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_length_meets_the_guarantees_in_the_gms_words(run, shape):
    run("roll party --count 4 --seed p --save")
    campaign = Campaign(Path())
    names = [member["name"] for member in campaign.party]
    for seed, hours in enumerate([1, 2, 3, 3, 4, 5, 8] * 2):
        rolled = roll_adventure(campaign, str(seed), shape, hours)
        adventure, data, text = read_adventure(body(rolled)), rolled.data, "\n".join(rolled.files.values())
        assert adventure == rolled.adventure
        assert broken_guarantees(adventure, [[name] for name in names]) == []
        assert (data["scheme"], data["villain"], data["death"]) == (None, "Karin Voss", None)
        assert GOAL.lower() in data["truth"].lower()
        assert GOAL in data["plan"][-1]
        assert 3 <= len(data["plan"]) <= 5
        assert len(data["questions"]) <= 6
        assert "old crew named" in data["scenes"][-1]["text"]
        assert any("weakness" in test.attempt for test in adventure.first("finale").tests if test.wins)
        assert {person["name"] for person in data["cast"]} <= {Path(path).stem for path in NOTES}
        assert "Len Sayer" not in " ".join(hook["text"] for hook in data["hooks"])
        assert sum(prop["title"].lower() in str(data["clues"]).lower() for prop in data["props"]) >= 2
        assert not re.search(r"Ferris|hidden word|Look:|[\x01\x02]|\b[Tt]he the\b", text)
        assert not re.search(r"[{}]|\.\.| \.|\(\)", body(rolled))


def rolls(run_json, count=10, options=""):
    return run_json(f"roll adventure --seed a --count {count} --players 1 {options}")


def moves_on(name, data):
    return [move for move in data["plan"] if name in move.partition("Why:")[0]]


def test_each_move_is_against_something_that_the_notes_put_in_the_way(run_json, write):
    write("Home.md", "A rig. The buyer comes on Friday (or so).")
    for data in rolls(run_json):
        assert "The buyer comes on Friday." in data["truth"]
        assert moves_on("Pressure Log", data)
        assert "the buyer" in data["scenes"][-1]["text"]
    Path("Pressure Log.md").unlink()
    for data in rolls(run_json):
        assert "He distrusts Karin Voss" in moves_on("Rennie", data)[0]


@pytest.mark.parametrize(
    ("method", "shown"),
    [
        ("Falsified logs", "records|raffle|report"),
        ("Buys up debts, and never a threat", "debt|owe"),
        ("Dreams sent at night", "“Dreams sent at night”"),
        ("Geese, coached as witnesses", "“Geese, coached as witnesses”"),
    ],
)
def test_the_first_move_carries_out_the_method(run_json, write, method, shown):
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", method))
    for data in rolls(run_json):
        assert re.search(shown, data["plan"][0])
        assert not re.search(r"masked|knife|broken", " ".join(data["plan"]))


def test_a_place_and_a_trade_that_the_method_names_take_those_parts(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", "Oils the helideck at night, then bribes the inspector"))
    write("Crew/Ada.md", "---\nkind: npc\n---\nSafety inspector, fond of cards.")
    for data in rolls(run_json):
        assert "Helideck" in data["plan"][0]
        assert "“Oils the helideck at night”" in data["plan"][0]
        assert "“Bribes the inspector”" in moves_on("Ada", data)[0]


def test_nobody_serves_the_villain_unless_their_notes_give_a_hold(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", "Bribes"))
    write("Crew/Ada.md", "---\nkind: npc\nsecret: Owes [[Karin Voss]] a fortune\n---\n")
    write("Crew/Pim.md", "The radio operator, who never says a word. Pim wants a rest.")
    write("Crew/Bo.md", "---\nkind: npc\n---\nPosing as a cook. Hears everything.")
    found = rolls(run_json, 16)
    assert any(moves_on("Ada", data) for data in found)
    for data in found:
        assert all("Owes Karin Voss a fortune" in move for move in moves_on("Ada", data))
        assert not re.search(r"\b(?:Pim|Bo|Sayer)\b", str(data["plan"]))


def test_whoever_runs_the_errands_leaves_traces_and_knows_the_weakness():
    for seed in "abcdef":
        adventure = roll_adventure(Campaign(Path()), seed, players=1).adventure
        (told,) = [clue for clue in adventure.clues if "old crew named" in clue.text]
        assert len({clue.found_in for clue in adventure.clues if clue.points_to == told.found_in}) == 3
        assert adventure.scenes[-1].id not in {clue.points_to for clue in adventure.scenes[0].clues}


def test_a_stolen_proof_is_never_left_with_the_villain(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("She needs the [[Pressure Log]]", "She needs the [[Pressure Log]] gone"))
    thefts = [moves_on("Pressure Log", data)[0] for data in rolls(run_json)]
    made = [move for move in thefts if move.startswith("Done")]
    assert made
    assert all(re.search("has kept it|still has it|still whole", move) for move in made)


def test_a_method_that_is_a_plot_is_told_in_the_gms_words_to_the_end(run_json, write):
    method = "Salts the water and invents a plague"
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", method).replace(GOAL, "To summon the thing in the well"))
    for data in rolls(run_json, 6):
        assert "Voss salts the water and invents a plague." in data["truth"]
        assert method in data["plan"][0]
        assert "“Invents a plague”" in data["scenes"][-1]["text"]
        assert not re.search("rite|dose", data["plan"][0] + data["plan"][-1])


def test_nobody_is_asked_to_sign_unless_somebody_has_to_be_convinced(run_json, write):
    write("Karin Voss.md", VILLAIN.replace(GOAL, "To summon the thing in the well"))
    write("Crew/Ada.md", "---\nkind: npc\nsecret: Owes [[Karin Voss]] a fortune\n---\n")
    moves = [move for data in rolls(run_json, 12, "--around Ada") for move in moves_on("Ada", data)]
    assert moves
    assert not re.search(r"\bsigns a|signature|swear|false record", str(moves))


def test_somebody_who_wants_an_answer_is_a_danger_for_that_reason(run_json, write):
    write("Crew/Pim.md", "---\nkind: npc\nwant: To find out who killed Ferris\n---\n")
    for data in rolls(run_json, 4, "--around Pim"):
        assert "“To find out who killed Ferris”" in moves_on("Pim", data)[0].partition("Why:")[2]


@pytest.mark.parametrize("name", ["START HERE", "README campaign"])
def test_a_front_page_gives_the_deadline_and_is_nobody(run_json, write, name):
    write(
        f"{name}.md",
        "She sails on Sunday. The well blows in **18 hours**. His hour has come. He wants to stop [[Karin Voss]].",
    )
    for data in rolls(run_json, 6, "--shape campaign"):
        assert "18 hours" in data["truth"]
        assert name.split()[0] not in str(data)


def test_the_finale_is_where_the_deadline_falls(run_json, write):
    write(
        "The Shift Book.md",
        "A rig in a storm, with sixty on it. On Friday at 9am, the papers go out from [[Helideck]].",
    )
    for data in rolls(run_json, 4):
        assert re.match(r"\*Finale, .* at the Helideck\*", data["scenes"][-1]["text"])


def test_a_thing_that_the_weakness_hints_at_is_offered_in_the_finale(run_json, write):
    write("Roll of Honour.md", "---\nkind: item\n---\nA list of the crew who were lost.")
    assert all("A list of the crew who were lost" in data["scenes"][-1]["text"] for data in rolls(run_json, 3))


def test_a_world_of_animals_has_no_men_or_women(run_json, write):
    for name, kind in (("Amara Obi", "vole"), ("Pim", "toad"), ("Len Sayer", "stoat")):
        write(f"Crew/{name}.md", f"---\nkind: npc\n---\nAn elderly {kind}.")
    assert not re.findall(r"\b(?:wo)?m[ae]n\b", str(rolls(run_json, 6)))


def test_a_modern_world_gets_no_sealed_letters(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", "Spies"))
    assert not any("messages" in data["plan"][0] for data in rolls(run_json))
    write("Control Room.md", "---\nkind: place\n---\nA chair.")
    assert any("message" in data["plan"][0] for data in rolls(run_json))


def test_a_closed_world_gets_no_outsiders(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", "Money, thugs and lies"))
    outsiders = "old actor|the twin|dealer|mourner|collector|hard cases|fighters"
    assert re.search(outsiders, str([data["plan"] for data in rolls(run_json, 20)]))
    write("Home.md", "Sixty people live aboard.")
    assert not re.search(outsiders, str([data["plan"] for data in rolls(run_json, 20)]))


def test_crowds_are_found_where_people_gather_and_talk_where_it_can_be_heard(write):
    write("Drill Floor.md", "---\nkind: place\n---\nIt is too loud to talk. [[Dougie Rennie]] works here.")
    for seed in "abcdef":
        adventure = roll_adventure(Campaign(Path()), seed, players=1).adventure
        assert "Galley" in adventure.plan[0].text
        assert not re.search("scream|cries", str(adventure.plan))
        for scene in adventure.scenes:
            assert "Drill Floor" not in scene.where or "Drill Floor" in scene.aloud[0].text.partition("\n")[0]


def test_no_room_of_a_site_lies_behind_the_finale():
    for seed in range(12):
        scenes = roll_adventure(Campaign(Path()), str(seed), "site", 4, players=1).adventure.scenes
        ways = [(scene.id, way.to) for scene in scenes for way in scene.exits]
        assert reached(scenes[0].id, ways, [scenes[-1].id]) == {scene.id for scene in scenes[:-1]}


def test_the_rooms_of_a_site_hold_what_the_lairs_note_gives(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("Control Room", "Old Fort"))
    write("Old Fort.md", "---\nkind: place\n---\nA square keep.\n\n- A safe full of IOUs\n- A gun with no shot")
    for data in rolls(run_json, 3, "--shape site"):
        rooms = [scene["text"] for scene in data["scenes"][3:-1]]
        assert [sum(detail in room for room in rooms) for detail in ("full of IOUs", "no shot")] == [1, 1]


@pytest.mark.parametrize(
    ("goal", "ending"),
    [
        ("Get legal title to the well, then sell it", "the panel"),
        ("To summon the thing in the well", "rite|third|three parts"),
        ("To kill the owner", "peace"),
        ("To be loved", "preparation|last thing|last of it|everything ready"),
    ],
)
def test_the_last_move_is_of_the_goals_own_kind(run_json, write, goal, ending):
    write("Karin Voss.md", VILLAIN.replace(GOAL, goal))
    for data in rolls(run_json, 6):
        assert re.search(ending, data["plan"][-1])
        assert all(f"**{stage}:**" in data["scenes"][-1]["text"] for stage in ("First", "Next", "Last"))
        assert all("If you have no answer" in question for question in data["questions"])


@pytest.mark.parametrize(
    ("name", "text", "pronouns"),
    [
        ("Donna Lucrezia", "[[Alvise]]'s mother. Hears his boots.", "she"),
        ("Greta", "[[Alvise]]'s cook. Hears his boots.", ""),
        ("Jory", "A girl of fifteen.", "she"),
        ("Jory", "Friend of a girl.", ""),
        ("Nuto", "Wants to find his brother.", "he"),
    ],
)
def test_pronouns_are_not_taken_from_somebody_else(name, text, pronouns):
    assert Reading(parse_note(f"{name}.md", text.encode()), name).pronouns == pronouns


def test_a_bond_with_one_of_the_worlds_people_shapes_the_hook(run_json, write):
    write("Party/Ann.md", "---\nkind: character\nmotive: To rest\nbonds: ['[[Dougie Rennie]] trained her']\n---\n")
    for data in run_json("roll adventure --seed a --count 5"):
        (hook,) = data["hooks"]
        assert "“Dougie Rennie trained her”" in hook["text"]
        assert "Dougie Rennie" in hook["text"].split(".")[0]


def test_regions_and_scraps_of_a_vault_are_left_out(run_json, write):
    write("North Sea.md", "---\ntags: [place, region]\n---\nCold, and home to [[Karin Voss]].")
    write("Decks/Decks.md", "---\nkind: place\n---\nDescription of location")
    write("Galley.md", "---\nkind: place\n---\n[[Pim]]\n[[Helideck]]")
    write("Crew/Neptune.md", "---\ntags: [npc, deity]\n---\nHates [[Karin Voss]].")
    write("Pressure Log.md", "---\nkind: item\n---\nA notebook.")
    for data in run_json("roll adventure --seed a --count 6 --players 1"):
        assert not re.search("North Sea|Neptune|Description of|Pim Helideck", str(data))
        assert any("do not say who has the Pressure Log" in question for question in data["questions"])


def test_a_gms_jottings_are_never_read_aloud(write):
    for place in ("Helideck", "Galley", "Sick Bay"):
        write(f"{place}.md", "---\nkind: place\n---\nA body lies here. ~~A gun too.~~ moved it, see [[Control Room]].")
    rolled = roll_adventure(Campaign(Path()), "a", players=1)
    assert "body lies" not in str([scene.aloud for scene in rolled.adventure.scenes])
    assert "from your note:** A body lies here.\n" in body(rolled)
    assert "wants to keep the well pumping" in body(rolled)


def test_a_world_in_which_everyone_is_against_the_villain_still_gives_a_plan(write):
    for name in ("Amara Obi", "Pim"):
        write(f"Crew/{name}.md", "---\nkind: npc\n---\nHates [[Karin Voss]].")
    for seed in "abc":
        assert broken_guarantees(roll_adventure(Campaign(Path()), seed, players=1).adventure) == []


def test_the_relative_whom_the_weakness_speaks_of_is_never_used(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("Cannot bear to hear her old crew named", "Cannot lie to her mother"))
    write("Crew/Greta.md", "---\nkind: npc\n---\n[[Karin Voss]]'s mother.")
    for data in run_json("roll adventure --seed a --count 8 --players 1"):
        assert "Greta" not in str(data["plan"])
        assert "Greta" in data["scenes"][-1]["text"]


def test_a_long_motivation_is_not_taken_for_a_goal(run_json, write):
    write("Karin Voss.md", "---\nkind: villain\n---\n## Motivation\nShe resents the company. It left her to drown.")
    (data,) = run_json("roll adventure --seed a")
    assert "drives her: “She resents the company" in data["truth"]
    assert "about to do" in data["questions"][0]


def test_a_goal_that_names_a_place_is_reached_there(run_json, write):
    write(
        "Karin Voss.md", VILLAIN.replace(GOAL, "To wreck the helideck").replace("needs the [[Pressure Log]]", "waits")
    )
    for data in run_json("roll adventure --seed a --count 3"):
        assert "the Helideck" in data["plan"][-1]


def test_adventures_share_little_of_their_wording():
    campaign = Campaign(Path())
    texts = [runs(body(roll_adventure(campaign, str(seed)))) for seed in range(16)]
    shares = [len(a & b) / min(len(a), len(b)) for a, b in combinations(texts, 2)]
    assert sum(share < 0.35 for share in shares) >= 0.9 * len(shares)


def test_whatever_is_named_takes_part_and_needs_no_kind(run_json, write):
    write("Flare Boom.md", "A long arm over the sea.")
    write("The Buyer.md", "She has come early.\n\n## Goal\nTo buy the rig for nothing.\n\n**Weakness:** heights")
    for data in run_json('roll adventure --around buyer "Flare Boom" Pim --seed a --count 5'):
        assert data["villain"] == "The Buyer"
        assert "to buy the rig for nothing" in data["truth"]
        assert "Pim" in [person["name"] for person in data["cast"]]
        assert "Flare Boom" in [place["name"] for place in data["places"]]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("---\nmotivation: Peace\njob: cook\n---\n", {"want": "Peace", "role": "cook"}),
        ("**Role:** cook\n**Wants:** A café.", {"role": "cook", "want": "A café."}),
        ("Goal:: revenge\n\n- Flaw: pride", {"goal": "revenge", "weakness": "pride"}),
        ("### Goals\n- She wants to rule.\n- To rest.", {"goal": "to rule."}),
        ("| Role | cook |\n| --- | --- |\n| Secret | A thief |", {"role": "cook", "secret": "A thief"}),
        ("Ada wants to leave. Her weakness is that she is kind.", {"want": "to leave.", "weakness": "she is kind."}),
        ("She is ill and has told nobody.", {"secret": "She is ill and has told nobody."}),
        ("Her brother wants to leave.\n\n> [!secret]\n> She drinks.", {"secret": "She drinks."}),
    ],
)
def test_facts_are_found_however_they_are_typed(text, facts):
    assert Reading(parse_note("Ada.md", text.encode()), "Ada").facts == facts


@pytest.mark.parametrize(
    ("gone", "message"),
    [
        (["Karin Voss.md"], "there is no villain to compose an adventure from; add a note with `kind: villain`"),
        ([path for path in NOTES if path.startswith("Crew/") and "Obi" not in path], "add 1 note with `kind: npc`"),
        (["Helideck.md", "Galley.md", "Sick Bay.md"], "add 2 notes with `kind: place`"),
    ],
)
def test_with_too_little_it_says_what_to_add(run, gone, message):
    for path in gone:
        Path(path).unlink()
    assert message in run("roll adventure", 1).stderr


def test_what_the_villains_note_lacks_is_asked_for(run, run_json, write):
    write("Karin Voss.md", "---\nkind: villain\n---\nA manager.")
    assert "Karin Voss.md:1: an adventure needs to know what this villain wants" in run("roll adventure", 1).stderr
    write("Karin Voss.md", "---\nkind: villain\ngoal: To sell {the rig}\nlair: a moored barge\n---\n")
    (data,) = run_json("roll adventure --seed a")
    assert "to sell {the rig}" in data["truth"]
    assert "a moored barge" in data["truth"]
    default = re.fullmatch(r"What is Voss's weakness\? .*(“.*”)\.", data["questions"][0])[1]
    assert default in data["scenes"][-1]["text"]


def test_the_pitch_and_title_name_nothing_hidden(run_json, write):
    write("gamerunner.toml", 'publish = "opt-in"\n')
    for data in run_json("roll adventure --seed a --count 10"):
        assert not any(Path(path).stem in data["title"] + data["pitch"] for path in NOTES)


def test_it_is_saved_checked_printed_and_rerolled_with_the_gms_notes_untouched(run, run_json):
    run("roll adventure --seed a --out night.html")
    assert GOAL in Path("night.html").read_text("utf-8")
    run("roll adventure --seed a --save")
    (note,) = Campaign(Path()).notes("adventure")
    (after,) = run_json(f'reroll "{note.path}" villain')
    assert after["replaced"]["Karin Voss"] in after["truth"]
    assert "Voss" not in str({key: value for key, value in after.items() if key != "replaced"})
    assert adventure_problems(Campaign(Path())) == []
    assert all(Path(path).read_text("utf-8") == text for path, text in NOTES.items())
    assert run_json("roll adventure --seed b")[0]["villain"] == "Karin Voss"


def test_a_gm_can_add_a_move(run, run_json, write):
    move = re.search(r"(?s)```markdown\n(.*?)```", MANUAL.read_text("utf-8"))[1]
    write("Mine.md", move)
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", "Sabotage at sea"))
    assert any("on a buoy" in str(data["plan"]) for data in rolls(run_json, 12))
    write("Mine.md", move.replace("from {place}", "from {plaec}").replace(": person", ": persn").replace("Jot", "Read"))
    errors = run("roll adventure", 1).stderr
    assert "Mine.md:4: this move has no jot" in errors
    assert "Mine.md:5: unknown value for against: 'persn'; did you mean 'person'" in errors
    assert "Mine.md:10: unknown slot 'plaec'; did you mean 'place'" in errors


def test_a_gms_move_is_passed_over_if_the_notes_cannot_fill_it(run_json, write):
    move = re.search(r"(?s)```markdown\n(.*?)```", MANUAL.read_text("utf-8"))[1]
    write("Mine.md", move.replace("- Suits: sabotage, sea\n", "").replace("{mark} is pulling", "{site} is pulling"))
    assert not any("buoy" in str(data["plan"]) for data in rolls(run_json))


def test_a_gm_can_add_one_telling_to_a_hand_but_not_half_a_hand(run, write):
    write("Mine.md", "---\nkind: move\n---\n## Hand: whistler\n- Then: He sings.\n")
    run("roll adventure")
    write("Mine.md", "---\nkind: move\n---\n## Hand: hummer\n- Then: He sings.\n")
    assert "Mine.md:4: this hand has no mark" in run("roll adventure", 1).stderr


def test_hooks_draw_on_the_party_and_one_secret_bears_on_the_plot(run, run_json):
    run("roll party --count 4 --seed p --save")
    party = {member["name"]: member for member in Campaign(Path()).party}
    for how in ("", '--scheme "The Paper Fire"'):
        (data,) = run_json(f"roll adventure --seed a {how}")
        for hook in data["hooks"]:
            member = party[hook["character"]]
            assert any(own.lower().rstrip(".") in hook["text"].lower() for own in (member["motive"], *member["bonds"]))
            assert member["secret"] not in hook["text"]
        assert party[data["secret"]["character"]]["secret"] in data["secret"]["text"]
        assert "When: in " in data["secret"]["text"]


def test_no_two_hooks_of_a_party_are_told_alike(run_json, write):
    for number in range(6):
        write(f"Party/Hero {number}.md", "---\nkind: character\nmotive: To buy a farm\n---\n")
    write("Party/Ann.md", "---\nkind: character\nmotive: Revenge\n---\n")
    (data,) = run_json("roll adventure --seed a")
    told = [next(s for s in sentences(hook["text"]) if re.search("farm|revenge", s)) for hook in data["hooks"]]
    assert len(set(told)) == 7
    assert any(re.search("reward|money|short|spare the time", sentence) for sentence in told)


@pytest.mark.parametrize(
    "people", [("Dougie Rennie", "Amara Obi"), ("Amara Obi", "Pim"), ("Pim", "Len Sayer", "Amara Obi")]
)
def test_the_least_world_always_gives_an_adventure(write, people):
    for path in NOTES:
        if path == "Galley.md" or (path.startswith("Crew/") and Path(path).stem not in people):
            Path(path).unlink()
    write("Sick Bay.md", "---\nkind: place\n---\n")
    for seed in range(9):
        rolled = roll_adventure(Campaign(Path()), str(seed), SHAPES[seed % 3], (2, 3, 6)[seed // 3], players=1)
        assert broken_guarantees(rolled.adventure) == []
        assert len(rolled.adventure.props) == 2
