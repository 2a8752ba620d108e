"""The next game session's note, written from where the campaign stands."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from generator.adventures.adventure import Adventure, Scene
from generator.adventures.notes.outline import Outline
from generator.adventures.notes.reading import read_adventure
from generator.adventures.wording import sentences
from generator.cache import digest
from generator.campaign.folder import Campaign
from generator.campaign.saved import note_text
from generator.chance.seeds import Stream, new_seed
from generator.files import write_whole
from generator.people.fields import roll_follower
from generator.people.names import roll_name
from generator.people.records import follower_of
from generator.people.sheets import numbers_line
from generator.rolls.world import is_dead
from generator.systems.contract import Draft, Fight, Record
from generator.text.blocks import outline
from generator.text.notes import Note
from generator.text.plain import plain
from generator.week.close import current_session
from generator.week.clues import NamedClue, named_clues
from generator.week.in_play import in_play
from generator.words import capital, fold

#: The run sheet ends where this heading starts.
OVERFLOW = "## The other clues"
#: As many words as fit on two pages.
_WORDS = 1450
_MOST_DRAWN, _MOST_THREADS = 60, 8
_THREADS = re.compile(r"(?i)thread|loose end|unresolved|open question|next (?:time|session)|to ?do|leads")


class InPlay(NamedTuple):
    """An adventure that is being played, and its note."""

    note: Note
    adventure: Adventure

    def open_scenes(self) -> list[Scene]:
        """Where the players can go next: scenes that a found clue points to, and where none has been found."""
        known = {clue.points_to for clue in self.adventure.clues if clue.found}
        fresh = [scene for scene in self.adventure.scenes if not any(clue.found for clue in scene.clues)]
        return [scene for scene in fresh if scene.id in known or (scene.part == "opening" and not known)]


def write_prep(campaign: Campaign, seed: str | None = None) -> tuple[Path, bool]:
    """The note's path, and whether it was written. One that the GM has edited is left as it is."""
    session = current_session(campaign)
    earlier = next((note for note in campaign.notes("prep") if note.text("session") == str(session)), None)
    file = campaign.root / (earlier.path if earlier else f"Sessions/Session {session} prep.md")
    if file.exists() and not (earlier and _is_unedited(earlier, file, session)):
        return file, False
    seed = seed or (earlier.text("seed") if earlier else new_seed())
    file.parent.mkdir(exist_ok=True)
    write_whole(file, _text(session, seed, _body(campaign, session, Stream(seed, "prep", session))))
    return file, True


def _text(session: int, seed: str, body: str) -> bytes:
    return note_text({"kind": "prep", "session": session, "seed": seed, "rolled": digest(body)[:8]}, body).encode()


def _is_unedited(note: Note, file: Path, session: int) -> bool:
    """An edit to the body shows too, since the front matter holds the body's checksum."""
    return file.read_bytes() == _text(session, note.text("seed"), note.body)


def _adventures_in_play(campaign: Campaign) -> list[InPlay]:
    notes = campaign.notes("adventure", strict=False)
    every = {note.path: InPlay(note, read_adventure(note.body, note.body_line)) for note in notes}
    return [every[path] for path in in_play({path: (one.note.fields, one.adventure) for path, one in every.items()})]


def _body(campaign: Campaign, session: int, stream: Stream) -> str:
    playing, tables = _adventures_in_play(campaign), campaign.tables
    taken = [record.get("name", "") for _, record in campaign.records]
    for number in range(8):
        taken.append(roll_name(tables, stream.fork("name", number), ("she", "he")[number % 2], taken))
    clues = _clues(playing)
    used = "\n".join(note.body for note in _earlier(campaign, "prep", session))

    def fresh(table: str, number: int) -> list[str]:
        """Results that no earlier prep has offered, for as long as there are any."""
        drawn = tables.several(table, stream.fork(table.lower()), number if not used else _MOST_DRAWN)
        return sorted(drawn, key=lambda result: result in used)[:number]

    sections = {
        "Characters": list(_characters(campaign, playing, used)),
        "Open threads": _threads(campaign, session),
        "Ways to open": [
            *_openings(playing),
            *fresh("Openings", 2 if playing else 3),
        ],
        "Countdowns": list(_countdowns(playing)),
        "Clues not yet found": [],
        "People and places in play": list(_in_play(campaign, playing))[:10],
        "A fight, if you need one": list(_fight(campaign, playing, stream.fork("fight"))),
        "Spare names": [", ".join(taken[-8:])],
        "Rumours": fresh("Rumours", 4),
    }
    room = _WORDS - sum(len(line.split()) + 4 for lines in sections.values() for line in lines)
    while clues and (room := room - len(clues[0].split()) - 4) > 0:
        sections["Clues not yet found"].append(clues.pop(0))
    sections[OVERFLOW.removeprefix("## ")] = clues
    return "\n".join(
        f"## {title}\n" + "".join(f"- {line}\n" for line in lines) for title, lines in sections.items() if lines
    )


def _link(note: Note, part: str = "") -> str:
    return f"[[{note.stem}#{part}|{part}]]" if part else f"[[{note.stem}]]"


def _earlier(campaign: Campaign, kind: str, session: int) -> list[Note]:
    """The notes of a kind from before this game session, the latest last."""
    numbered = [note for note in campaign.notes(kind, strict=False) if note.text("session").isdecimal()]
    return sorted((n for n in numbered if int(n.text("session")) < session), key=lambda n: int(n.text("session")))


def _threads(campaign: Campaign, session: int) -> list[str]:
    """What the last recap leaves open: its unticked tasks, its list of threads or loose ends, and its questions."""
    found: list[str] = []
    for recap in _earlier(campaign, "recap", session)[-1:]:
        is_list = False
        for block in outline(recap.body).root.children:
            text = " ".join(recap.body[block.start : block.end].split())
            if block.kind == "List":
                items = Outline(recap.body).items(block)
                found += [i.text for i in items if i.box == " " or (not i.box and (is_list or i.text.endswith("?")))]
            elif block.kind == "Heading" or text.rstrip("*_").endswith(":"):
                is_list = bool(_THREADS.search(text))
            elif block.kind == "Paragraph" and not text.startswith("%%"):
                is_labelled = _THREADS.search(text.partition(":")[0][:30]) and ":" in text[:32]
                found += [text] if is_list or is_labelled else [s for s in sentences(text) if s.endswith("?")]
    return found[:_MOST_THREADS]


def _characters(campaign: Campaign, playing: Sequence[InPlay], used: str) -> Iterator[str]:
    """Each with a hook that is not among those `used` in earlier preps: the adventure's, their motive or a bond."""
    hooks = {fold(hook.character): hook.text for one in reversed(playing) for hook in one.adventure.hooks}
    for note, record in campaign.records:
        if record["kind"] == "character" and record["system"] == campaign.system:
            condition = campaign.game.condition(record, campaign.context().rulings)
            own = hooks.get(fold(record["name"])) or hooks.get(fold(note.stem))
            offers = filter(None, (own, record.get("motive"), *record.get("bonds", ())))
            hook = next((offer for offer in offers if f"). {offer}\n" not in used), "")
            about = "; ".join(filter(None, (campaign.game.calling(record), condition)))
            yield f"**{_link(note)}** ({about}). {hook}".strip()


def _openings(playing: Sequence[InPlay]) -> list[str]:
    found = []
    for one in playing:
        for scene in one.open_scenes():
            last = " ".join(scene.aloud[-1].text.rpartition("\n\n")[2].split()) if scene.aloud else ""
            found.append(f"**{_link(one.note, scene.title)}.** {last}".strip())
    return found[:2]


def _countdowns(playing: Sequence[InPlay]) -> Iterator[str]:
    for note, adventure in playing[:4]:
        if steps := adventure.countdown:
            coming = next((step for step in steps if not step.done), None)
            done = f"{sum(step.done for step in steps)} of {len(steps)}"
            yield f"**{_link(note)}** ({done}). " + (f"Next: {coming.text}" if coming else "Time has run out.")


def _clues(playing: Sequence[InPlay]) -> list[str]:
    """Those in the scenes that the players can reach come first."""
    waiting: list[tuple[bool, NamedClue]] = []
    for one in playing:
        near = {scene.id for scene in one.open_scenes()}
        waiting += [(named.clue.found_in not in near, named) for named in named_clues(*one) if not named.clue.found]
    return [f"**`{named.name}`** {named.clue.text}" for _, named in sorted(waiting, key=lambda entry: entry[0])]


def _in_play(campaign: Campaign, playing: Sequence[InPlay]) -> Iterator[str]:
    scenes = [scene for one in playing for scene in (*one.open_scenes(), *one.adventure.scenes)]
    notes = {fold(note.stem): note for note in campaign.notes("villain", "npc", "place", strict=False)}
    named = [fold(name) for scene in scenes for name in scene.names]
    loose = [
        name
        for name, note in notes.items()
        if not note.text("adventure") and (note.kind != "place" or note.text("reveal"))
    ]
    chosen = [notes[name] for name in dict.fromkeys(named + loose) if name in notes]
    for note in sorted(chosen, key=lambda note: (note.kind != "villain", is_dead(note, campaign))):
        if note.kind == "place":
            facts = [plain(note.body.strip().partition("\n")[0].partition(". ")[0])]
        elif is_dead(note, campaign):
            facts = [note.text("fate") or "Dead", note.text("role")]
        else:
            facts = [
                note.text("role"),
                note.text("want") or note.text("goal"),
                note.text("voice") or note.text("tell"),
            ]
        yield f"**{_link(note)}.** " + " ".join(f"{capital(fact).rstrip('.')}." for fact in facts if fact)


def _fight(campaign: Campaign, playing: Sequence[InPlay], stream: Stream) -> Iterator[str]:
    party = campaign.living_party
    if not party or not (night := campaign.game.night):
        return
    context, titles = campaign.context(), {fold(one.note.text("title") or one.note.stem) for one in playing}
    villains = [
        record
        for note, record in campaign.records
        if (record["kind"], record["system"]) == ("villain", campaign.system)
        and fold(note.text("adventure")) in ("", *titles)
        and not is_dead(note, campaign)
    ]
    follower = next(filter(None, (follower_of(villain, context.ruleset) for villain in villains)), None)
    leader: Record = {"system": campaign.system}
    if not follower:
        draft = Draft(stream, leader, context, campaign.game.methods[0], {})
        rolled = roll_follower(draft, context.tables.roll("Followers", stream))
        follower = follower_of(leader | {"followers": rolled}, context.ruleset)
    if follower:
        (fight,) = night(party, [Fight("moderate", None, follower)], context.rulings, stream)
        tuned = follower_of(leader | {"followers": {"name": follower["name"]} | fight.follower}, context.ruleset)
        numbers = numbers_line(tuned or follower, context.ruleset)
        yield f"**{fight.followers} × {follower['name']}** ({numbers}). {fight.odds}"
