"""An adventure's note, laid out as a control panel: the truth first, then what is needed at the table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from generator.adventures.cast import Cast, Place, World, link
from generator.adventures.encounters import last_fight, roll_npc, skirmish
from generator.adventures.lineup import Lineup, moments, timetable
from generator.adventures.maps.floor_plan import Plan
from generator.adventures.scheme import Line, Part
from generator.chance.seeds import Stream
from generator.systems.contract import Record
from generator.words import capital, counted, fold, listed

_HOW_TO_RUN = {
    "investigation": "After the opening, the scenes can come in any order. Clues are never behind a test: "
    "whoever looks, finds. Tick each as you give it.",
    "site": "The characters need only one way in, and can go wherever the map allows. Clues are never behind a test: "
    "whoever looks, finds. Tick each as you give it.",
    "campaign": "Each time is for the scene at the heart of a game session; give the rest to its complication and to "
    "the characters' hooks. After the first, take the sessions in the order that the players follow the clues.",
}
_COUNTDOWN = "What happens if nobody acts. Tick a step when its time comes, or when the players stall."
_MIDDLE = (
    "From here the players lead. Start each game session with one of these troubles, play an optional scene when a "
    "clue leads to it, and end with a step of the countdown. Go to the finale when they force it or time runs out."
)


@dataclass
class Writer:
    """`party` is whom the fights are tuned to. `called` has a link to each of them, or nothing for stand-ins."""

    lineup: Lineup
    cast: Cast
    world: World
    hours: float
    seed: str
    party: Sequence[Record]
    called: Sequence[str]
    villain: Record
    plan: Plan | None

    def __post_init__(self) -> None:
        #: Everyone who has been introduced, by slot: as they would be saved, or as the campaign has them.
        self.records: dict[str, Record] = {"villain": self.cast.people["villain"].own or self.villain}
        self._minutes = timetable(self.lineup, self.hours)
        self._visits: list[Place] = []
        self._skirmishes: dict[str, tuple[str, str]] = {}

    @cached_property
    def titles(self) -> dict[str, str]:
        """By scene id, without the marks that would break a link to a heading."""
        filled = {scene.id: self.cast.fill(scene.text("title"), title=True) for scene in self.lineup.scenes}
        return {name: " ".join(re.sub(r"[#|^\[\]]", " ", title).split()) for name, title in filled.items()}

    @cached_property
    def numbers(self) -> dict[str, int]:
        """By scene id. A site is keyed from its first way in, so its opening has none."""
        return {scene.id: number for number, scene in enumerate(self.lineup.scenes, 0 if self.plan else 1)}

    def text(self, picture: str, players_map: str) -> str:
        """`picture` and `players_map` are names of files."""
        plot, fill = self.cast.scheme.plot, self.cast.fill
        twist = Stream(self.seed, "twist").pick(plot.all("twist"))
        before = [_section("The truth", fill(plot.text("truth"))), self._glance(), self._hooks()]
        after = [
            _section("Countdown", _COUNTDOWN, self._list("countdown", "- [ ] ")),
            _section("Twist", fill(twist.text)),
            self._picture(picture, players_map),
            *self._scenes(),
            _section("Rewards", self._list("reward")),
            _section("Aftermath", *(_outcome(fill(item.text)) for item in plot.all("aftermath"))),
        ]
        # Only now is it known whom the text mentions.
        return "\n\n".join(filter(None, [self._billing(), *before, self._cast(), *after])) + "\n"

    def _billing(self) -> str:
        hours = f"{self.hours:g} hour{'s' * (self.hours != 1)}"
        what = {
            "investigation": f"An investigation of about {hours}",
            "site": f"A site to raid or explore in about {hours}",
            "campaign": f"A campaign in game sessions of about {hours}",
        }[self.lineup.shape]
        whom = listed(self.called) if self.called else counted(len(self.party), "new character")
        return f"*{what}, for {whom}. Play starts on {self.cast.fill('{day} {year}')}.*"

    def _list(self, key: str, marker: str = "- ") -> str:
        return "\n".join(marker + self.cast.fill(item.text) for item in self.cast.scheme.plot.all(key))

    def _slot(self, name: str) -> str:
        return self.cast.fill(f"{{{name}}}", sentence=False)

    def _to(self, scene_id: str) -> str:
        return f"[[#{self.titles[scene_id]}]]"

    def _glance(self) -> str:
        rows = [("No.", "Scene", "Who" if self.plan else "Where and who", "Minutes"), ("--:", "---", "---", "--:")]
        for scene in self.lineup.scenes:
            where = [] if self.plan or not scene.text("place") else [scene.text("place")]
            names = self.cast.fill("; ".join(f"{{{n}}}" for n in [*where, *(who.head for who in scene.all("who"))]))
            notes = ["way in"] * (scene.kind == "entrance") + ["optional"] * (scene in self.lineup.optional)
            notes += ["finale"] * (scene.kind == "finale") + ["fight"] * bool(scene.all("fight"))
            title = self._to(scene.id) + (f" *({', '.join(notes)})*" if notes else "")
            rows.append((str(self.numbers[scene.id] or ""), title, names, str(self._minutes[scene])))
        table = "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows)
        return _section("At a glance", table, _HOW_TO_RUN[self.lineup.shape])

    def _hooks(self) -> str:
        hooks = Stream(self.seed, "hooks").shuffled(self.cast.scheme.plot.all("hook"))[: len(self.party)]
        texts = [self.cast.fill(hook.text) for hook in hooks]
        if not self.called:
            return _section("Hooks", "Give one to each character.", "\n".join(f"- {text}" for text in texts))
        texts += [
            f"{self.called[n % len(hooks)]} has asked for your help." for n in range(len(hooks), len(self.called))
        ]
        return _section(
            "Hooks", "\n".join(f"- **{who}:** {text}" for who, text in zip(self.called, texts, strict=True))
        )

    def _record(self, slot: str) -> Record:
        if slot not in self.records:
            own = self.cast.people[slot].own
            others = [record for name, record in self.records.items() if self.cast.people[name].own is None]
            self.records[slot] = roll_npc(self.cast, slot, self.world, self.seed, others) if own is None else own
        return self.records[slot]

    def _introduction(self, slot: str, name: str) -> str:
        role, wants = self.cast.role(slot), self.cast.fill(self.cast.scheme.slots[slot].wants, sentence=False)
        return f"{name}{f', {role},' if role else ''} wants {wants.rstrip('.')}."

    def _traits(self, slot: str, *keys: str) -> str:
        record = self._record(slot)
        keys = tuple("manner" if key == "voice" and not record.get(key) else key for key in keys)
        traits = [(key, record[key]) for key in keys if record.get(key) and isinstance(record[key], str)]
        return "".join(f" *{capital(key)}:* {_ended(text)}" for key, text in traits)

    def _cast(self) -> str:
        lines = {}
        for slot in self.cast.used:  # It grows if what somebody wants is somebody else.
            if slot in self.cast.people:
                introduction = self._introduction(slot, f"**{self._slot(slot)}**")
                lines[slot] = f"- {introduction}{self._traits(slot, 'look', 'voice')}"
        weakness = self.cast.fill(self.cast.scheme.plot.text("weakness")).rstrip(".")
        villain = f"{lines.pop('villain', '')}{self._traits('villain', 'tell')} *Weakness:* {weakness}."
        people = [villain, *(lines[slot] for slot in self.cast.people if slot in lines)]
        props = [link(note, title) for slot, (title, note) in self.cast.props.items() if slot in self.cast.used]
        return _section("Cast", "\n".join(people), f"**Props to hand over:** {listed(props)}.")

    def _picture(self, picture: str, players_map: str) -> str:
        if not self.plan:
            return _section("Where the clues lead", f"![[{picture}]]")
        slot = fold(self.lineup.scenes[-1].text("place"))
        place = self.cast.places[slot]
        about = f"**{self.cast.fill(f'{{{slot}}}')}.** {place.look}"
        handout = f"[[{players_map}]] is the players' copy, with no key and no secret door."
        return _section("The site", about, f"![[{picture}]]", handout)

    def _scenes(self) -> Iterator[str]:
        strengths = [self.world.game.strengths(member, self.world.context) for member in self.party]
        whose: dict[Line, list[int]] = {}
        for place, test in enumerate(moments(self.lineup, strengths)):
            whose.setdefault(test, []).append(place)
        middle = [*self.lineup.optional, self.lineup.scenes[-1]][0] if self.lineup.shape == "campaign" else None
        for scene in self.lineup.scenes:
            if scene is middle:
                yield _section("The open middle", _MIDDLE, self._list("thread"))
            yield self._scene(scene, whose)

    def _scene(self, scene: Part, whose: Mapping[Line, Sequence[int]]) -> str:
        fill = self.cast.fill
        look, details = self._setting(scene)
        aloud = "\n>\n".join(f"> {text}" for text in [*look, *(fill(item.text) for item in scene.all("read"))])
        bullets = [*(fill(thing.text) for thing in scene.all("thing")), *details]
        for who in scene.all("who"):
            introduction = self._introduction(who.head, self._slot(who.head))
            bullets.append(f"**Who:** {introduction} {fill(who.text)}{self._traits(who.head, 'voice')}")
        bullets += [f"**Obstacle:** {fill(item.text)}" for item in scene.all("obstacle")]
        bullets += [self._test(test, whose.get(test, ())) for test in scene.all("test")]
        bullets += [self._fight(scene, fight) for fight in scene.all("fight")]
        bullets += [self._test(win, whose.get(win, ())) for win in scene.all("win")]
        if self.plan:
            exits = [f"{way} {self._to(there)}" for way, there in self.plan.exits(scene.id)]
            bullets.append(f"**Exits:** {capital('; '.join(exits))}.")
        clues = [f"- [ ] {fill(clue.text)} → {self._to(clue.head)}" for clue in self.lineup.clues(scene)]
        session = scene.text("session") if self.lineup.shape == "campaign" else ""
        return _section(
            self.titles[scene.id],
            f"*{self._about(scene)}*",
            f"**This game session:** {fill(session)}" if session else "",
            f"> [!read]\n{aloud}",
            "\n".join(f"- {bullet}" for bullet in bullets),
            "\n".join(["**Clues**", *clues]) if clues else "",
        )

    def _about(self, scene: Part) -> str:
        part, number = self.lineup.part(scene), self.numbers[scene.id]
        if self.plan:
            labels = {"opening": "Opening, outside", "room": f"Room {number}"}
            label = labels.get(part, f"{capital(part)}, room {number}")
            label += ", a way in" * (scene.kind == "entrance")
        elif self.lineup.shape == "campaign" and part in ("opening", "scene"):
            label = f"{capital(part)}, game session {number}"
        else:
            label = f"Scene {number}" if part == "scene" else capital(part)
        where = f", at {self._slot(scene.text('place'))}" if scene.text("place") and not self.plan else ""
        return f"{label}, {self._minutes[scene]} minutes{where}"

    def _setting(self, scene: Part) -> tuple[list[str], list[str]]:
        """What the place itself lends: its look on a first visit, and one detail that the scene does not have."""
        place = self.cast.places.get(fold(scene.text("place")))
        if not place or self.plan:
            return [], []
        visits = self._visits.count(place)
        self._visits.append(place)
        own = {word for thing in scene.all("thing") for word in _key_words(thing.text)}
        details = Stream(self.seed, "details", place.name).shuffled(place.details)[visits:]
        look = [place.look] if place.look and not visits else []
        return look, [detail for detail in details if own.isdisjoint(_key_words(detail))][:1]

    def _test(self, test: Line, whose: Sequence[int]) -> str:
        """`whose` moment it is, as places in the party. A game may word a test to suit those who will take it."""
        takers = [self.party[place] for place in whose or range(len(self.party))] if self.called else []
        terms = self.world.game.test(test.approach, test.difficulty, self.world.context._replace(saved=lambda: takers))
        names = listed(self.called[place] for place in whose) if self.called else "whoever is best at this"
        moment = f" **Moment** for {names}." if whose else ""
        attempt, cost = self.cast.fill(test.text), self.cast.fill(test.cost)
        return f"**{capital(test.key)}:** {attempt} *Roll:* {terms}. *Fail:* {cost}{moment}"

    def _fight(self, scene: Part, fight: Line) -> str:
        if scene.kind == "finale" and fight is scene.all("fight")[0]:
            foes, odds = last_fight(self.villain, self._slot("villain"), self.world)
        else:
            if fight.head not in self._skirmishes:
                self._skirmishes[fight.head] = skirmish(self.villain, fight.head, self.party, self.world, self.seed)
            foes, odds = self._skirmishes[fight.head]
        lines = [f"**Fight ({fight.head}):** {self.cast.fill(fight.text)}", f"*Foes:* {foes}"]
        return "\n    - ".join(lines + [f"*Odds:* {odds}"] * bool(odds))


def _section(title: str, *blocks: str) -> str:
    body = "\n\n".join(filter(None, blocks))
    return f"## {title}\n{body}" if body else ""


def _ended(text: str) -> str:
    return text if text.rstrip("\"'’”").endswith((".", "?", "!")) else text + "."


def _outcome(text: str) -> str:
    return re.sub(r"^(If [^,*]{1,60},)", r"**\1**", text)


def _key_words(thing: str) -> set[str]:
    bold = re.match(r"\*\*(.+?)\*\*", thing)
    return {word.rstrip("s") for word in fold(bold[1]).split() if len(word) > 3} if bold else set()
