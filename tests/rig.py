"""A small world to compose adventures from."""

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


def body(rolled):
    return parse_note(rolled.path, rolled.files[rolled.path].encode()).body


def rolls(run_json, count=10, options=""):
    return run_json(f"roll adventure --seed a --count {count} --players 1 {options}")


def moves_on(name, data):
    return [move for move in data["plan"] if name in move.partition("Why:")[0]]


def scenes_with(words, data):
    return [scene["text"] for scene in data["scenes"] if words in scene["text"]]
