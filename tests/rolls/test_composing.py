"""Adventures composed from a GM's own notes."""

import re
from itertools import combinations
from pathlib import Path

import pytest

from generator.adventures.guarantees import broken_guarantees
from generator.adventures.lineup import SHAPES
from generator.adventures.notes.reading import read_adventure
from generator.adventures.wording import sentences
from generator.campaign.folder import Campaign
from generator.rolls.adventure_checks import adventure_problems
from generator.rolls.adventures import roll_adventure
from generator.rolls.entries import Reading
from generator.text.notes import parse_note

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
        assert GOAL in data["truth"]
        assert 3 <= len(data["plan"]) <= 5
        assert 1 <= len(data["questions"]) <= 6
        assert any("old crew named" in test.attempt for test in adventure.first("finale").tests if test.wins)
        assert {person["name"] for person in data["cast"]} <= {Path(path).stem for path in NOTES}
        assert "Len Sayer" not in " ".join(hook["text"] for hook in data["hooks"])
        assert sum(prop["title"].lower() in str(data["clues"]).lower() for prop in data["props"]) >= 2
        assert not re.search(r"Ferris|hidden word|Look:|[\x01\x02]|\b[Tt]he the\b", text)
        assert not re.search(r"[{}]|\.\.| \.|\(\)", body(rolled))


def test_the_plan_follows_what_the_notes_say(run_json, write):
    write("Home.md", "A rig. The buyer comes on Friday.")
    write("Crew/Len Sayer.md", "---\nkind: npc\nrole: Voss's foreman\n---\n")
    for data in run_json("roll adventure --seed a --count 6"):
        assert "The buyer comes on Friday" in data["truth"]
        assert "She needs the Pressure Log" in data["truth"]
        assert "Pressure Log" in data["plan"][-1]
        assert "go-between" not in str(data["plan"])
    Path("Pressure Log.md").unlink()
    for data in run_json("roll adventure --seed a --count 6"):
        assert "He distrusts Karin Voss" in data["truth"]
        assert "Rennie" in data["plan"][-1]


def plans(run_json, count=10):
    return [" ".join(data["plan"]) for data in run_json(f"roll adventure --seed a --count {count} --players 1")]


def test_the_method_decides_the_moves_and_is_quoted(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", "Hired thugs, arson, and never a bribe"))
    for plan in plans(run_json):
        assert "“Hired thugs”" in plan or "“Arson”" in plan
        assert not re.search(r"\b(?:paid|doctored)\b", plan)
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", "Dreams sent at night"))
    for data in run_json("roll adventure --seed a --count 10 --players 1"):
        assert "“Dreams sent at night”" in " ".join(data["plan"])
        assert "Voss's method" in " ".join(data["questions"])
        assert not re.search(r"masked|\bfire\b", " ".join(data["plan"]).lower())


def test_nobody_acts_against_their_notes(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", "Bribes"))
    write("Crew/Pim.md", "The radio operator, half blind. Pim wants a rest. He can't be bought.")
    write("Crew/Ada.md", "---\nkind: npc\n---\nShe will hear nothing against [[Karin Voss]].")
    for data in run_json("roll adventure --seed a --count 12 --players 1"):
        for move in data["plan"]:
            assert not ("Pim" in move and re.search("paid|payment|money|promised", move))
        if "Ada" in data["plan"][0]:
            assert re.search("thinks well of|never doubted", data["plan"][0])
        for scene in data["scenes"]:
            host = re.search(r"\*\*Who:\*\* (Pim|Ada)", scene["text"])
            assert not host or host[1] in data["plan"][0] or scene["optional"]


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
        write(f"{place}.md", "---\nkind: place\n---\nA body lies here. ~~A gun too.~~ Moved it, see [[Control Room]].")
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
    assert "what drives her: “She resents the company" in data["truth"]
    assert "about to do" in data["questions"][0]


def test_a_goal_that_names_a_place_ends_there(run_json, write):
    write(
        "Karin Voss.md", VILLAIN.replace(GOAL, "To wreck the helideck").replace("needs the [[Pressure Log]]", "waits")
    )
    for data in run_json("roll adventure --seed a --count 3"):
        assert re.match(r"\*Finale, .* at the Helideck\*", data["scenes"][-1]["text"])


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
        assert "To buy the rig for nothing" in data["truth"]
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
    assert "To sell {the rig}" in data["truth"]
    assert "a moored barge" in data["truth"]
    assert "Voss" in data["questions"][1]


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
    move = """---
kind: move
---
## Move: strand
- Needs: habits of mark
- Gives: removal of mark
- Suits: falsified
- Aim: strand {mark} on a buoy
- Title: The Buoy
- Step: {mark} is put off at {place}.
- Soon: Fog.
- Ready: **A boat** is ready.
- Stop: craft, fair | Hole the boat. | You get wet.
- Sign: a boat has been seen at {place}
"""
    write("Mine.md", move)
    Path("Pressure Log.md").unlink()
    assert any("on a buoy" in data["truth"] for data in run_json("roll adventure --seed a --count 12"))
    write(
        "Mine.md", move.replace("{place}.", "{plaec}.").replace("habits of", "habit of").replace("- Soon: Fog.\n", "")
    )
    errors = run("roll adventure", 1).stderr
    assert "Mine.md:4: this move has no soon" in errors
    assert "Mine.md:5: unknown gain 'habit'; did you mean 'habits'" in errors
    assert "Mine.md:10: unknown slot 'plaec'; did you mean 'place'" in errors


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
