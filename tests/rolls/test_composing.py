"""Adventures composed from a GM's own notes."""

import re
from itertools import combinations
from pathlib import Path

import pytest
from rig import GOAL, NOTES, VILLAIN, body, moves_on, rolls, scenes_with

from generator.adventures.guarantees import broken_guarantees, reached
from generator.adventures.lineup import SHAPES
from generator.adventures.notes.reading import read_adventure
from generator.adventures.wording import sentences
from generator.campaign.folder import Campaign
from generator.rolls.adventure_checks import adventure_problems
from generator.rolls.adventures import roll_adventure


@pytest.fixture(autouse=True)
def rig(write):
    for path, text in NOTES.items():
        write(path, text)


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
        assert sum(test.wins for test in adventure.first("finale").tests) == 2
        assert {person["name"] for person in data["cast"]} <= {Path(path).stem for path in NOTES}
        assert "Len Sayer" not in " ".join(hook["text"] for hook in data["hooks"])
        assert sum(prop["title"].lower() in str(data["clues"]).lower() for prop in data["props"]) >= 2
        assert not re.search(r"Ferris|Look:|[\x01\x02]|\b[Tt]he the\b", text)
        assert not re.search(r"[{}]|\.\.| \.|\(\)", body(rolled))


def test_three_scenes_lead_to_the_weakness_and_the_opening_does_not_lead_to_the_finale():
    for seed in "abcdef":
        adventure = roll_adventure(Campaign(Path()), seed, players=1).adventure
        (told,) = [clue for clue in adventure.clues if "old crew named" in clue.text]
        assert len({clue.found_in for clue in adventure.clues if clue.points_to == told.found_in}) == 3
        assert adventure.scenes[-1].id not in {clue.points_to for clue in adventure.scenes[0].clues}


def test_a_short_plan_tells_every_move_and_has_clues_from_two_scenes():
    for seed in range(40):
        adventure = roll_adventure(Campaign(Path()), str(seed), hours=1, players=1).adventure
        assert broken_guarantees(adventure) == []
        assert GOAL in adventure.plan[-1].text


def test_each_move_is_against_something_that_the_notes_put_in_the_way(run_json):
    for data in rolls(run_json):
        assert "“Falsified logs”" in data["plan"][0]
        assert "She needs the Pressure Log" in moves_on("Pressure Log", data)[0]
    Path("Pressure Log.md").unlink()
    for data in rolls(run_json):
        assert "He distrusts Karin Voss" in moves_on("Rennie", data)[0]


@pytest.mark.parametrize(
    ("method", "shown", "never"),
    [
        ("Falsified logs", "on record|a record|vouch|bear witness", "debt|dosed|mind"),
        ("Buys up debts, and never a threat", "debt|owe", "roughly handled|seize"),
    ],
)
def test_the_method_decides_which_moves_are_made(run_json, write, method, shown, never):
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", method))
    later = " ".join(move for data in rolls(run_json, 20) for move in data["plan"][1:])
    assert re.search(shown, later)
    assert not re.search(rf"\b(?:{never})\b", later)


def test_a_place_and_a_trade_that_the_method_names_take_those_parts(run_json, write):
    write("Karin Voss.md", VILLAIN.replace("Falsified logs", "Oils the helideck at night, then bribes the inspector"))
    write("Crew/Ada.md", "---\nkind: npc\n---\nSafety inspector, fond of cards.")
    for data in rolls(run_json):
        assert "Voss oils the helideck at night, then bribes the inspector." in data["truth"]
        assert "Helideck" in data["plan"][0]
        assert "“Bribes the inspector”" in " ".join(moves_on("Ada", data))


@pytest.mark.parametrize(
    "note",
    [
        "The radio operator, who never says a word.",
        "**Wants:** His voice back.",
        "Locked in the paint store.",
        "A goose.",
        "One knock for yes, two for no.",
        "He has told nobody that he is hiding in the mud room.",
    ],
)
def test_somebody_who_cannot_be_talked_to_is_given_no_words_and_no_part_in_a_move(run_json, write, note):
    write("Crew/Pim.md", note)
    found = rolls(run_json, 6, "--around Pim --hours 5")
    assert all(scenes_with("**Who:** Pim", data) for data in found)
    assert not re.search(r"says Pim|Pim says", str(found))
    assert not any(moves_on("Pim", data) for data in found)


@pytest.mark.parametrize("system", ["ferpg", "any"])
def test_no_more_followers_fight_than_the_notes_give(run_json, write, system):
    write("Karin Voss.md", VILLAIN + "Two scaffolders do her lifting.")
    told = str(rolls(run_json, 4, f"--system {system} --players 6"))
    counts = re.findall(r"(\d+) × scaffolder", told)
    assert "the others hang" not in told
    assert max(map(int, counts)) == 2


def test_a_place_where_nobody_can_talk_is_played_from_its_edge(run_json, write):
    write("Control Room.md", "---\nkind: place\n---\nPumps. Too loud for speech.")
    assert all("“Too loud for speech”" in data["scenes"][-1]["text"] for data in rolls(run_json, 2))


def test_nobody_is_met_where_nothing_can_be_asked_and_no_plan_ends_there(run_json, write):
    write("Karin Voss.md", VILLAIN.replace(GOAL, "Burn the helideck"))
    write("Helideck.md", "---\nkind: place\n---\nToo loud for speech.")
    write("Galley.md", "---\nkind: place\n---\n[[Pim]] eats here. Visitors are told nothing.")
    write("Mess Room.md", "---\nkind: place\n---\nBusy.")
    for data in rolls(run_json, 6):
        assert not scenes_with("at the Helideck*", data)
        assert not scenes_with("at the Galley*", data)
        assert "starts the work" not in data["scenes"][-1]["text"]


def test_what_somebody_will_not_do_governs_their_scene(run_json, write):
    write("Crew/Pim.md", "He won't talk shop without tea.")
    assert all(scenes_with("“He won't talk shop without tea”", data) for data in rolls(run_json, 3, "--around Pim"))


def test_the_notes_own_evidence_and_last_resort_are_used(run_json, write):
    write("Karin Voss.md", VILLAIN + "If cornered, she fires the flare.")
    write("Crew/Pim.md", "He saw a light on the derrick.")
    for data in rolls(run_json, 3):
        assert scenes_with("Pim (“He saw a light on the derrick”)", data)
        assert "“If cornered, she fires the flare”" in data["scenes"][-1]["text"]


def test_a_villain_who_is_broke_pays_nobody(run_json, write):
    villain = VILLAIN.replace("Falsified logs", "Bribes")
    found = []
    for remark in ("", "She is flat broke."):
        write("Karin Voss.md", villain + remark)
        moves = [move.partition("Why:")[0] for data in rolls(run_json, 20) for move in data["plan"][1:-1]]
        found.append(any(re.search("payment|gift", move) for move in moves))
    assert found == [True, False]


def test_a_villains_secret_is_part_of_the_truth_and_no_prop(run_json, write):
    write("Karin Voss.md", VILLAIN + "\n> [!secret]\n> The well is dry.")
    for data in rolls(run_json, 3):
        assert "The well is dry." in data["truth"]
        assert "is dry" not in str([data["props"], data["hooks"]])


def test_nobody_else_is_met_where_somebody_is_marooned(run_json, write):
    write("Crew/Tom Ferris.md", "---\nkind: npc\n---\nMarooned on the [[Helideck]].")
    write("Helideck.md", "---\nkind: place\n---\nA bare octagon.")
    write("Galley.md", "---\nkind: place\n---\nThe alarm has been cut.")
    write("Sick Bay.md", "---\nkind: place\n---\nTwo beds.")
    met = [text for data in rolls(run_json, 10, "--hours 5") for text in scenes_with("minutes, at the Helideck*", data)]
    assert met
    assert not re.search(r"\*\*Who:\*\* (?!Tom Ferris)", " ".join(met))


def test_no_move_is_made_against_a_child(run_json, write):
    write("Crew/Pim.md", "The cook's boy, aged nine. Hears everything.")
    assert not any(moves_on("Pim", data) for data in rolls(run_json))


def test_only_a_friend_is_used_against_somebody(run_json, write):
    Path("Pressure Log.md").unlink()
    for tie, is_used in (("Owes [[Amara Obi]] his life.", True), ("Blames [[Amara Obi]] for it.", False)):
        write("Crew/Dougie Rennie.md", f"---\nkind: npc\n---\nHe distrusts [[Karin Voss]]. {tie}")
        write("Crew/Ada.md", "---\nkind: npc\n---\nKnew the old crew.")
        moves = [move.partition("Why:")[0] for data in rolls(run_json, 40) for move in data["plan"]]
        assert any("Obi" in move and "Rennie" in move for move in moves) == is_used


@pytest.mark.parametrize(
    ("change", "agent", "foes"),
    [
        ({}, "Sayer", "Karin Voss."),
        ({"Crew/Len Sayer.md": "A welder."}, "go-between", "Karin Voss."),
        ({"Crew/Len Sayer.md": "A welder.", "Home.md": "There are five people left."}, "Voss", "Karin Voss."),
        (
            {"Crew/Len Sayer.md": "A welder.", "Karin Voss.md": VILLAIN + "\n**Followers:** Six roughnecks"},
            "ne of the roughnecks",
            "× roughneck",
        ),
    ],
)
def test_the_villain_has_only_the_helpers_that_the_notes_allow(run_json, write, change, agent, foes):
    for path, text in change.items():
        write(path, text)
    for data in rolls(run_json, 4):
        assert agent in data["plan"][-2].partition("Why:")[0]
        assert foes in data["scenes"][-1]["text"].partition("*Foes:*")[2].partition("\n")[0]
        assert "follower" not in str(data["scenes"])


@pytest.mark.parametrize("system", ["ferpg", "frps", "diy"])
def test_a_villain_who_has_nobody_fights_alone_and_is_still_tuned(run_json, write, system):
    write("gamerunner.toml", f'system = "{system}"\n')
    for data in run_json("roll adventure --seed a --count 3"):
        assert "×" not in data["scenes"][-1]["text"].partition("*Foes:*")[2].partition("\n")[0]
        assert data["death"] <= 0.15


def test_notes_that_rule_out_fighting_get_no_fight_and_no_harsh_move(run_json, write):
    write("Home.md", "Sixty people live aboard. Nobody gets hurt in this game.")
    for data in rolls(run_json):
        assert "**Fight" not in str(data["scenes"])
        assert "“Nobody gets hurt in this game”" in data["scenes"][-1]["text"]
        assert not re.search(r"suffer|unsigned warning|lashes out", str(data["plan"]))


def test_the_gms_own_clock_is_the_countdown(run_json, write):
    write("Home.md", "A rig.\n\nClock:\n- Mon: the flare goes out\n- Tue: gas\n- Wed: the buyer lands")
    for data in rolls(run_json, 3):
        first, ours, second, last = data["countdown"]
        assert (first, second) == ("Mon: the flare goes out.", "Tue: gas.")
        assert ours.endswith(data["plan"][-2].removeprefix("Still to come. ").partition(" Why:")[0][-20:])
        assert last.startswith("Wed: the buyer lands.")
        assert "“Wed: the buyer lands”" in data["scenes"][-1]["text"]


def test_play_opens_where_and_as_the_front_page_says(run_json, write):
    write("Home.md", "A rig of sixty crew.\n\nStart at [[Helideck]]. It is raining.")
    write("Crew/Ada.md", "---\nkind: npc\n---\nHates [[Karin Voss]].")
    for data in rolls(run_json, 3, "--around Ada"):
        assert re.match(r"\*Opening, .* at Helideck\*", data["scenes"][0]["text"])
        assert "Start at Helideck. It is raining." in data["scenes"][0]["text"]


def test_the_finale_is_at_an_event_that_the_goal_names(run_json, write):
    villain = VILLAIN.replace(GOAL, "To be a hero at the drill").replace(
        "Falsified logs", "Has emptied the foam cannon"
    )
    write("Karin Voss.md", villain)
    assert all("at the Helideck*" in data["scenes"][-1]["text"] for data in rolls(run_json, 3))


def test_no_month_is_made_up_for_a_world_that_gives_only_its_year(write):
    write("gamerunner.toml", "[calendar]\nyear = 1984\n")
    assert "Play starts" not in body(roll_adventure(Campaign(Path()), "a"))
    write("gamerunner.toml", '[calendar]\nyear = 1984\nseason = ["January"]\n')
    assert "January 1984" in body(roll_adventure(Campaign(Path()), "a"))


def test_every_note_of_a_small_world_is_used_or_pointed_to():
    for seed in "abcdef":
        text = body(roll_adventure(Campaign(Path()), seed, hours=2, players=1))
        assert all(f"[[{Path(path).stem}" in text for path in NOTES if path.endswith(".md") and "Ferris" not in path)


def test_a_handout_quotes_no_note(run_json, write):
    write("Helideck.md", "---\nkind: place\n---\nAn octagon. Someone has lately hidden a %%body%% here.")
    for data in rolls(run_json):
        assert scenes_with("lately hidden a body", data)
        assert not re.search("hidden a|morphine|pumping|Falsified|Voss", str([data["props"], data["pitch"]]))


def test_the_players_map_of_a_site_names_no_hidden_place(write):
    write("Galley.md", "---\nkind: place\nsecret: true\n---\n[[Pim]] eats here.")
    for seed in "abc":
        files = roll_adventure(Campaign(Path()), seed, "site", 4, players=1).files
        gms, players = (text for path, text in files.items() if path.endswith(".svg"))
        assert ("Galley" in gms, "Galley" in players, "Helideck" in players) == (True, False, True)


def test_a_place_that_is_rerolled_takes_its_words_with_it(run, run_json, write):
    run("roll adventure --seed a --save")
    write("Flare Boom.md", "---\nkind: place\n---\nA long arm.\n\nIt is hot.")
    (note,) = Campaign(Path()).notes("adventure")
    assert "The foam cannon works" in note.body
    (after,) = run_json(f'reroll "{note.path}" Helideck')
    assert scenes_with("from your note:** A long arm. It is hot.", after)
    assert "foam cannon" not in str(after)


def test_a_dead_villain_who_still_has_a_goal_leads(run_json, write):
    write("Karin Voss.md", VILLAIN + "She died in 1988.")
    assert rolls(run_json, 1)[0]["villain"] == "Karin Voss"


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
        assert re.match(r"\*Finale, .* at Helideck\*", data["scenes"][-1]["text"])


def test_a_thing_that_the_weakness_hints_at_is_offered_in_the_finale(run_json, write):
    write("Roll of Honour.md", "---\nkind: item\n---\nA list of the crew who were lost.")
    for data in rolls(run_json, 3):
        assert scenes_with("A list of the crew who were lost", data)
        assert "Roll of Honour" in data["scenes"][-1]["text"]


def test_a_world_of_animals_has_no_men_or_women(run_json, write):
    for name, kind in (("Amara Obi", "vole"), ("Pim", "toad"), ("Len Sayer", "stoat")):
        write(f"Crew/{name}.md", f"---\nkind: npc\n---\nAn elderly {kind}.")
    assert not re.findall(r"\b(?:wo)?m[ae]n\b", str(rolls(run_json, 6)))


def test_no_room_of_a_site_lies_behind_the_finale():
    for seed in range(12):
        scenes = roll_adventure(Campaign(Path()), str(seed), "site", 4, players=1).adventure.scenes
        ways = [(scene.id, way.to) for scene in scenes for way in scene.exits]
        assert reached(scenes[0].id, ways, [scenes[-1].id]) == {scene.id for scene in scenes[:-1]}


def test_a_bond_with_one_of_the_worlds_people_shapes_the_hook(run_json, write):
    write("Party/Ann.md", "---\nkind: character\nmotive: To rest\nbonds: ['[[Dougie Rennie]] trained her']\n---\n")
    for data in run_json("roll adventure --seed a --count 5"):
        (hook,) = data["hooks"]
        assert "“Dougie Rennie trained her”" in hook["text"]


def test_regions_and_scraps_of_a_vault_are_left_out(run_json, write):
    write("North Sea.md", "---\ntags: [place, region]\n---\nCold, and home to [[Karin Voss]].")
    write("Decks/Decks.md", "---\nkind: place\n---\nDescription of location")
    write("Galley.md", "---\nkind: place\n---\n[[Pim]]\n[[Helideck]]")
    write("Crew/Neptune.md", "---\ntags: [npc, deity]\n---\nHates [[Karin Voss]].")
    write("Pressure Log.md", "---\nkind: item\n---\nA notebook.")
    for data in run_json("roll adventure --seed a --count 6 --players 1"):
        assert not re.search("North Sea|Neptune|Description of|Pim Helideck", str(data))
        assert any("do not say where the Pressure Log is" in question for question in data["questions"])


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
