"""`roll adventure` and `reroll`, in a small world of the test's own."""

import re
from pathlib import Path

import pytest

from generator.campaign.folder import Campaign
from generator.editions.audience import Audience
from generator.editions.survey import survey
from generator.problems import Refusal
from generator.rolls.adventure_checks import adventure_problems
from generator.rolls.adventures import roll_adventure, save_adventure


def scene(heading, place, approaches, *items):
    tests = [f"Test: {approach}, fair | Try. | It costs." for approach in approaches.split()]
    name = heading.split()[-1].title()
    lines = [f"Title: The {name}", f"Place: {place}", "Read: Rain.", "Thing: **A stove** is hot.", "Obstacle: A dog."]
    return f"\n## {heading}\n" + "".join(f"- {line}\n" for line in [*lines, *tests, *items])


SCHEME = """---
kind: scheme
---
## Cast
| Slot | Is | Role | Wants |
| --- | --- | --- | --- |
| villain | villain | shipping agent | to sail |
| clerk | man | tally clerk | to keep {clerk.his} pension |
| sister | woman, kin clerk | laundress | to have {clerk.first} home |
| witness | anyone | passer-by | to be believed |
| extra | person | understudy | to be mentioned |
| gang | followers | docker | |
| depot | place, bonded store | | |
| token | thing | {oak tally\\|iron seal} | |

## Plot
- Title: The {clerk.first} Affair
- Truth: {villain} robs {depot}. {depot} hides a {token}. {witness.he} saw {villain.last} wrong {sister}.
- Pitch: {clerk} has vanished from {depot}.
- Goal: To sail
- Method: Forgery
- Weakness: Pride
- Hook: You stood bail for {clerk}.
- Countdown: {day+1}, dawn. The barge leaves.
- Twist: {witness} lied.
- Reward: Ten pounds.

## Prop: bill
- Title: Mooring bill
- Form: letter
- From: {villain}
- At: {depot}

> Paid, {villain.last}.

## Prop: wire
- Title: Wire
- Form: telegram

> {villain} SAILS STOP
""" + "".join(
    [
        scene(
            "Opening: stairs", "depot", "force stealth", *["Clue: office | The {bill}.", "Clue: loft | The {wire}."] * 2
        ),
        scene("Core: office", "depot", "talk notice", "Who: clerk | Hides.", "Clue: loft | Dust.", "Clue: quay | Tar."),
        scene("Core: loft", "depot", "lore", "Clue: office | Ink.", "Clue: quay | Rope.", "Clue: quay | Salt."),
        scene("Finale: quay", "depot", "craft", "Fight: fair | They rush.", "Win: talk, hard | Plead. | No."),
    ]
)
NAMES = """---
kind: table
---
## Names
| People | Women | Men | Surnames |
| --- | --- | --- | --- |
| All | Ada, Bea, Cora, Dot, Eve, Fay | Abe, Bram, Cal, Dov, Eli, Finn | Nash, O'Hare, Pym, Quill, Roe, Shaw, Tull |
"""


@pytest.fixture(autouse=True)
def harbour(write):
    write("gamerunner.toml", 'system = "diy"\n')
    write("Theft.md", SCHEME)
    write("Names.md", NAMES)
    for name, word in (("The Long Shed", "tarred"), ("Pike & Sons", "whitewashed")):
        body = f"A {word} barn. %%A hidden word.%%\n\n- **A hoist** is {word}.\n"
        write(f"{name}.md", f"---\nkind: place\ntype: bonded store\n---\n{body}")


def files():
    return {path.as_posix(): path.read_text(encoding="utf-8") for path in Path().rglob("*.*") if path.is_file()}


def saved():
    (note,) = Campaign(Path()).notes("adventure")
    return note


def errors():
    return [str(problem) for problem in adventure_problems(Campaign(Path())) if not problem.warning]


def test_json_has_the_fixed_keys_and_a_seed_repeats(run_json):
    first, second = run_json("roll adventure --seed a --count 2")
    assert [first] == run_json("roll adventure --seed a") != [second]
    assert (first["start"], first["finale"]) == ("the-stairs", "the-quay")
    assert {"id", "title", "text", "optional"} <= first["scenes"][0].keys()
    assert first["clues"][0] == {"text": "The mooring bill.", "found_in": "the-stairs", "points_to": "the-office"}
    assert [person["slot"] for person in first["cast"]] == ["villain", "clerk", "sister", "witness"]


def test_slots_agree_with_the_words_around_them(run_json):
    for data in run_json("roll adventure --seed grammar --count 8"):
        assert re.search(
            r"robs (the Long Shed\. The Long|Pike & Sons\. Pike).* hides an (oak|iron) \w+\. S?[Hh]e saw", data["truth"]
        )
        clerk, sister = (person["name"].split() for person in data["cast"][1:3])
        assert clerk[1] == sister[1]
        assert clerk[0] in NAMES.split("|")[-3]
        assert sister[0] in NAMES.split("|")[-4]


def test_text_is_for_reading(run):
    text = run("roll adventure --seed a --players 2").stdout
    assert "for 2 new characters" in text
    assert "Prop: Mooring bill" in text
    assert not re.search(r"\[\[|\*\*|hidden word", text)


def test_a_booklet_holds_the_scenes_and_props_and_saves_nothing(run):
    run("roll party --count 2 --seed p --save")
    run("roll villain --seed v --set gear=[Harpoon] --save")
    before = files()
    assert "warning" not in run("roll adventure --seed a --out job.html").stderr
    after = files()
    html = after.pop("job.html")
    assert all(words in html for words in ("The Quay", "SAILS STOP", "Harpoon"))
    assert after == before


def test_players_get_only_the_pitch_and_no_two_notes_share_a_name(run):
    run("roll adventure --seed a --count 2 --save")
    campaign = Campaign(Path())
    pages = survey(campaign, [Audience()]).editions[0].pages
    assert [path.partition("/")[0] for path in pages if "/" in path] == ["Journal"] * 2
    assert len({Path(path).stem for path in campaign.listing.notes}) == len(campaign.listing.notes)
    assert errors() == []


def test_saving_never_overwrites():
    rolled = roll_adventure(Campaign(Path()), "a")
    save_adventure(Path(), rolled).write_text("Mine")
    before = files()
    with pytest.raises(Refusal, match="there already"):
        save_adventure(Path(), rolled)
    assert files() == before


def test_the_campaigns_own_people_are_cast_and_never_rewritten(run, run_json, write):
    run('roll villain --seed v --set name="Zed Ulm" --save')
    run('roll character --seed c --set name="Vera Kohl" --save')
    write("Yan Voss.md", "---\nkind: npc\n---\nA neighbour.")
    before = files()
    (data,) = run_json("roll adventure --seed a --save")
    assert "Voss saw Ulm wrong" in data["truth"]
    assert data["hooks"][0]["character"] == "Vera Kohl"
    assert run_json("roll adventure --seed b")[0]["villain"] != "Zed Ulm"
    (after,) = run_json(f'reroll "{saved().path}" villain Voss')
    assert not re.search("Ulm|Voss", saved().body)
    assert before.items() <= files().items()
    new = {record["name"]: record for _, record in Campaign(Path()).records}
    assert new[after["replaced"]["Zed Ulm"]]["odds"] in saved().body
    assert new[after["replaced"]["Yan Voss"]]["want"] == "To be believed"


@pytest.mark.parametrize(("pronouns", "cast"), [("he", True), ("she", False)])
def test_someone_of_the_right_trade_gets_a_part_only_if_of_its_sex(run_json, write, pronouns, cast):
    write("Yan Voss.md", f"---\nkind: npc\nrole: Tally clerk\npronouns: {pronouns}\n---\n")
    clerk, sister = (person["name"] for person in run_json("roll adventure --seed a")[0]["cast"][1:3])
    assert (clerk == "Yan Voss") == sister.endswith("Voss") == cast


@pytest.mark.parametrize("seed", "abcd")
def test_rerolling_the_villain_changes_every_mention_and_keeps_edits(run, run_json, seed):
    old = run_json(f"roll adventure --seed {seed} --save")[0]["villain"]
    file = Path(saved().path)
    note = file.with_name(f"{old}.md")
    file.write_bytes(
        file.read_bytes().replace(b"\n", b"\r\n") + f"\r\nMy idea: {old.split()[1]}'s parrot talks.\r\n".encode()
    )
    note.write_text(re.sub(r"look: .*", "look: Mine  # keep", note.read_text()) + "My notes.\n")
    numbers = re.findall(r"(?m)^(?:stats|followers|odds|pronouns):.*", note.read_text())
    new = run_json(f'reroll "{file}" villain')[0]["replaced"][old]
    for path, text in files().items():
        assert path == "Names.md" or not re.search(rf"(?i)\b({'|'.join(old.split())})\b", path + " " + text)
    assert file.read_bytes().endswith(f"My idea: {new.split()[1]}'s parrot talks.\r\n".encode())
    text = file.with_name(f"{new}.md").read_text()
    assert all(kept in text for kept in [*numbers, "look: Mine  # keep", "My notes."])
    assert new.upper() in file.with_name("Wire.md").read_text()
    assert errors() == []


def test_kin_keep_their_surname_and_a_title_follows_its_name(run, run_json):
    old = run_json("roll adventure --seed a --save")[0]["cast"][1]["name"]
    first, last = run_json(f'reroll "{saved().path}" "{old}"')[0]["replaced"][old].split()
    assert last == old.split()[1]
    assert saved().path == f"Adventures/The {first} Affair/The {first} Affair.md"
    assert [folder.name for folder in Path("Adventures").iterdir()] == [f"The {first} Affair"]
    assert f"{first} {last} has vanished" in files()[f"Journal/The {first} Affair pitch.md"]
    assert Path(saved().path).with_name(re.search(r"!\[\[(.*)\]\]", saved().body)[1]).exists()


def test_rerolling_a_place_there_and_back(run):
    run("roll adventure --seed a --save")
    before = files()
    run(f'reroll "{saved().path}" depot')
    assert ("tarred" in saved().body) != ("tarred" in before[saved().path])
    assert re.search(r"robs \[\[(the Long Shed\]\]\. \[\[The|Pike & Sons\]\]\. \[\[Pike)", saved().body)
    run(f'reroll "{saved().path}" depot')
    assert files() == before


def test_a_reroll_that_cannot_be_done_changes_nothing(run):
    run("roll adventure --seed a --save")
    Path("Pike & Sons.md" if "Long Shed" in saved().body else "The Long Shed.md").unlink()
    before = files()
    assert "no other place" in run(f'reroll "{saved().path}" villain depot', 1).stderr
    assert "did you mean 'villain'" in run(f'reroll "{saved().path}" vilain', 2).stderr
    assert files() == before


def test_a_site_saved_outside_any_campaign_can_be_rerolled(run, run_json):
    for file in files():
        Path(file).unlink()
    (data,) = run_json("roll adventure --setting gapnack --shape site --seed a --save")
    (after,) = run_json(f'reroll "{saved().path}" --all')
    assert after["replaced"].keys() >= {member["name"] for member in data["cast"]}
    text = "".join(text for path, text in files().items() if not path.startswith("Places"))
    assert not any(old in text for old in after["replaced"])
    assert errors() == []


def test_a_world_with_no_schemes_borrows_the_neutral_ones(run):
    for file in ("Theft.md", "Names.md"):
        Path(file).unlink()
    run("roll adventure --seed a --save")
    assert set(saved().fields["cast"].values()) <= {Path(path).stem for path in files()}


@pytest.mark.parametrize(
    ("old", "new", "where", "message"),
    [
        ("{witness} lied", "{witnes} lied", "lied", "unknown slot 'witnes'; did you mean 'witness'"),
        ("{clerk.first} Affair", "{clerk.frist} Affair", "Affair", "unknown part of {clerk}: 'frist'"),
        ("- Clue: quay | Salt.\n", "", "## Finale", "too few clues point to 'quay' (2 clues from 2 scenes)"),
        ("Clue: quay | Tar", "Clue: key | Tar", "Tar.", "unknown scene 'key'"),
        ("- Reward: Ten", "\n1. Rewards: Ten", "Rewards", "unknown item 'rewards'; did you mean 'Reward'"),
        ("| clerk | man |", "| clerk | man, mage 9 |", "mage 9", "'mage 9' is not possible"),
        ("lore, fair | Try. | It costs.", "lore, fair | Try.", "lore, fair", "this item is not understood"),
        ("Test: lore", "Test: talk", "## Opening", "nothing tests lore"),
        ("The {wire}.", "Mud.", "## Opening", "clues hand over fewer than 2 props"),
        ("Ten pounds", "{Ten pounds", "Ten pounds", "a { is never closed"),
        ("kin clerk", "kin extra", "kin extra", "unknown detail 'kin extra'"),
        ("## Plot", "## Plan", "---", "this scheme has 0 `## Plot` sections"),
    ],
)
def test_a_bad_scheme_is_reported_with_its_line(run, write, old, new, where, message):
    text = SCHEME.replace(old, new)
    write("Theft.md", text)
    before, expected = files(), f"Theft.md:{text[: text.index(where)].count(chr(10)) + 1}: {message}"
    assert expected in run("roll adventure --seed a --save", 1).stderr
    assert any(error.startswith(expected) for error in errors())
    assert files() == before


@pytest.mark.parametrize(
    "wrong", ["--hours 0", "--hours nan", "--shape maze", "--scheme Fraud", "--format pdf", "Names.md"]
)
def test_wrong_usage(run, wrong):
    assert not run(f"roll adventure {wrong}", 2).stdout


def test_a_scheme_without_its_places_cannot_be_rolled_but_is_no_error(run, write):
    write("Theft.md", SCHEME.replace("place, bonded store", "place, palace"))
    assert "Theft.md:13: there is no place of type 'palace'" in run("roll adventure --scheme Theft", 1).stderr
    assert errors() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- Twist:", "\n1. Twist:"),
        ("- Twist:", "* **Twist:**"),
        ("- Twist: {witness} lied.", "- Twist: {witness}\n  lied."),
        ("## Plot\n", "Plot\n----\n"),
        ("- Reward:", "\n<!--\n- Twist: An old idea.\n-->\n\n- Reward:"),
    ],
)
def test_a_scheme_is_read_as_markdown_shows_it(run_json, write, old, new):
    clean = run_json("roll adventure --seed a --count 3")
    write("Theft.md", SCHEME.replace(old, new))
    assert run_json("roll adventure --seed a --count 3") == clean


def test_public_text_names_no_hidden_note(run_json, write):
    Path("Pike & Sons.md").unlink()
    write("The Long Shed.md", "---\nkind: place\ntype: bonded store\naudience: gm\n---\nA barn.")
    write("Yan Voss.md", "---\nkind: npc\nrole: tally clerk\npronouns: he\n---\n")
    (data,) = run_json("roll adventure --seed a --save")
    assert "Long Shed" in data["truth"]
    assert (data["title"], data["pitch"]) == (
        "The Tally Clerk Affair",
        "A tally clerk has vanished from a bonded store.",
    )


def test_a_name_that_is_also_a_word_changes_only_where_it_is_the_person(run, write):
    write("Will Black.md", "---\nkind: npc\nrole: tally clerk\npronouns: he\n---\n")
    run("roll adventure --seed a --save")
    mine = (
        "\nWill the party follow? Black clouds hang over the Black Sea. They ask Will. Will's dog knows Will Black.\n"
    )
    Path(saved().path).write_text(Path(saved().path).read_text("utf-8") + mine, "utf-8")
    result = run(f'reroll "{saved().path}" "Will Black"')
    first = result.stdout.split()[4]
    kept = "Will the party follow? Black clouds hang over the Black Sea."
    assert saved().body.endswith(f"{kept} They ask {first}. {first}'s dog knows {first} Black.\n")
    line = Path(saved().path).read_text("utf-8").count("\n")
    assert f"{saved().path}:{line}: warning: 'Will' was left" in result.stderr


def test_a_reroll_lists_the_mentions_outside_the_adventure(run, run_json, write):
    old = run_json("roll adventure --seed a --save")[0]["villain"]
    write("Diary.md", f"Monday.\n\nWe met [[{old}]].\n")
    assert f"Diary.md:3: warning: '{old}' was left" in run(f'reroll "{saved().path}" villain').stderr


def test_each_adventure_starts_after_the_last_one_ends(run):
    Path("Names.md").unlink()
    for seed in "abcd":
        before = {note.path: note for note in Campaign(Path()).notes("adventure")}
        run(f"roll adventure --seed {seed} --save")
        (new,) = [note for note in Campaign(Path()).notes("adventure") if note.path not in before]
        read = Campaign(Path()).settings.calendar.read
        assert all(read(new.text("starts")) > read(old.text("ends")) for old in before.values())
        assert f"Play starts on {new.text('starts').removesuffix(' 100')}" in new.body


def test_a_survivor_may_come_back_but_the_dead_do_not(run_json, write):
    write("Old Job.md", "---\nkind: adventure\nfinished: true\n---\n")
    write("Yan Voss.md", "---\nkind: npc\nadventure: Old Job\n---\n")
    write("Zed Ulm.md", "---\nkind: npc\nadventure: Old Job\nhealth: dead\n---\n")
    write("Una Kay.md", "---\nkind: npc\nadventure: Next Job\n---\n")
    witnesses = [data["cast"][3]["name"] for data in run_json("roll adventure --seed a --count 8")]
    assert 0 < witnesses.count("Yan Voss") < 8
    assert not {"Zed Ulm", "Una Kay"} & set(witnesses)


def test_the_chance_of_a_death_is_low_unless_more_is_asked_for(run_json):
    line = "roll adventure --setting mobhits --seed a"
    assert run_json(line)[0]["death"] <= 0.15 < run_json(f"{line} --threat deadly")[0]["death"]


def test_a_world_without_magic_gets_no_scheme_that_has_it(run, run_json, write):
    write("gamerunner.toml", 'system = "frps"\nmagic = false\n')
    write("Curse.md", SCHEME.replace("| villain | villain |", "| villain | villain, mage |"))
    assert {data["scheme"] for data in run_json("roll adventure --seed a --count 6")} == {"Theft"}
