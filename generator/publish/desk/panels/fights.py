"""A fight, a round at a time. The form holds who is in it and their orders, and the notes hold their wounds."""

from typing import Any

from generator.chance.seeds import Stream, new_seed
from generator.editions.pages import Page
from generator.problems import Misuse, Refusal
from generator.publish.desk.panels.acting import hint
from generator.publish.desk.panels.fields import Fields, label_of, people
from generator.publish.desk.table import Done, Form, Table, ask
from generator.publish.site.cards import View
from generator.publish.tonight.fighters import Fighter, adventure_of
from generator.systems.actions import Action, Move, Parameter
from generator.systems.sides import MOST_A_SIDE, ROUND, SIDES, numbered
from generator.text.plain import plain

_ATTACKS = ROUND[0]
#: A fighter's order is this, or the id of their target.
_YIELDS = "yields"


def view(table: Table, form: Form) -> View:
    offered = [(name, [(one.id, one.name) for one in group]) for name, group in people(table)]
    if not form.all("against") and not form["join"] and not form["scene"]:
        return {
            "sides": [],
            "offered": offered,
            "fights": [one for page in table.playing for one in _fights(table, page)],
        }
    fight = _Fight(table, form)
    shown: View = {"offered": offered, "round": form.number("round") if form["round"] else 1, "fields": []}
    shown |= {"can_play": False, "hint": "", "yields": _YIELDS}
    if fight.action:
        try:
            fight.muster(fight.action)
            shown |= {"can_play": True, "fields": fight.fields(fight.action).views()}
            shown["can_finish"] = fight.action_called("fight") is not None
        except Refusal as refusal:
            shown["hint"] = hint(refusal, fight.action)
    return shown | {"sides": [("party", "The party", fight.rows(0)), ("against", "Foes", fight.rows(1))]}


def _fights(table: Table, page: Page) -> list[View]:
    return [
        {"title": plain(scene.title), "ask": ask(panel="fight", note=page.path, scene=scene.id, place=place)}
        | {"foes": ", ".join(f"{foe.count} × " * bool(foe.count) + plain(foe.name) for foe in fight.foes)}
        for scene in adventure_of(page).scenes
        for place, fight in enumerate(scene.fights)
        if fight.foes
    ]


class _Fight:
    def __init__(self, table: Table, form: Form) -> None:
        self._table, self._form = table, form
        self.action = self.action_called("round")
        party = [*map(table.fighter, form.all("party"))] if form["round"] else list(table.party)
        sides = {"party": party, "against": [*map(table.fighter, form.all("against")), *self._scenes_foes()]}
        for joined, name in (("party", form["ally"]), ("against", form["join"])):
            sides[joined] += self._with_followers(table.fighter(name)) if name else []
        self._sides: list[list[Fighter]] = []
        seen = {form["leave"]}
        for side in sides.values():
            self._sides.append(list({one.id: one for one in side if one.id not in seen}.values()))
            seen.update(one.id for one in side)
        if any(len(side) > MOST_A_SIDE for side in self._sides):
            raise Misuse(f"that is past the limit of {MOST_A_SIDE} to a side", remedy="split the battle")
        everyone = [one for side in self._sides for one in side]
        self._names = dict(zip((one.id for one in everyone), numbered([one.name for one in everyone]), strict=True))
        #: The ids of those on each side who can fight. It is known once they are mustered.
        self._able: list[list[str]] = [[], []]

    def action_called(self, name: str) -> Action | None:
        return next((action for action in self._table.campaign.game.actions() if action.name == name), None)

    def _scenes_foes(self) -> list[Fighter]:
        if not self._form["scene"]:
            return []
        page, place = self._table.page(self._form["note"]), self._form.number("place")
        for scene in adventure_of(page).scenes:
            if scene.id == self._form["scene"] and place < len(scene.fights):
                return [one for group in self._table.fighters.foes(page, scene, scene.fights[place]) for one in group]
        raise Refusal("that fight has been edited, or has gone", remedy="choose it again").at(page.path)

    def _with_followers(self, fighter: Fighter) -> list[Fighter]:
        return [fighter] if fighter.number else self._table.fighters.in_note(self._table.page(fighter.note))

    def _people(self) -> dict[str, Any]:
        sides = [
            [self._table.person(one, self._names[one.id]) for one in side if not self._yields(one)]
            for side in self._sides
        ]
        if not all(sides):
            raise Misuse("nobody is left on one side, so the fight is over")
        return {parameter.name: side for parameter, side in zip(SIDES, sides, strict=False)}

    def muster(self, action: Action) -> Move:
        """The fight without any orders."""
        move = action.prepare(self._table.campaign.context(), self._people())
        self._able = [[person.note for person in side] for side in move.fighters]
        return move

    def fields(self, action: Action) -> Fields:
        """What this game asks for besides the fighters and their orders."""
        own = [one for one in action.parameters if one not in (*SIDES, *ROUND) and one.kind != "cards"]
        return Fields(self._table, self._form, own, [self._names[name] for side in self._able for name in side])

    def move(self, action: Action) -> Move:
        assert self.action
        self.muster(self.action)
        given = self._people() | self.fields(action).given()
        able = [(side, one) for side in (0, 1) for one in self._sides[side] if one.id in self._able[side]]
        if _ATTACKS in action.parameters:
            targets = {one.id: self._target(side, one) for side, one in able}
            given[_ATTACKS.name] = {self._names[who]: self._names[whom] for who, whom in targets.items() if whom}
        if casting := _casting(action):
            given[casting.name] = {self._names[one.id]: card for _, one in able if (card := self._card(one))}
        return action.prepare(self._table.campaign.context(), given)

    def _yields(self, fighter: Fighter) -> bool:
        return self._form[f"order {fighter.id}"] == _YIELDS

    def _target(self, side: int, fighter: Fighter) -> str:
        """An order to attack someone who has since fallen is dropped."""
        target = self._form[f"order {fighter.id}"]
        return target if target in self._able[1 - side] else ""

    def _cards(self, fighter: Fighter) -> list[str]:
        casting = _casting(self.action) if self.action else None
        return list(casting.choices_of[1](fighter.record)) if casting and casting.choices_of and fighter.record else []

    def _card(self, fighter: Fighter) -> str:
        card = self._form[f"casts {fighter.id}"]
        return card if card in self._cards(fighter) else ""

    def rows(self, side: int) -> list[View]:
        return [
            self._table.tonight.wounds(one)
            | {"name": self._names[one.id], "able": one.id in self._able[side]}
            | {"yielded": self._yields(one), "target": self._target(side, one)}
            | {"targets": [(name, self._names[name]) for name in self._able[1 - side]], "card": self._card(one)}
            | {"cards": [(card, label_of(card)) for card in self._cards(one)]}
            for one in self._sides[side]
        ]


def _casting(action: Action) -> Parameter | None:
    return next((parameter for parameter in action.parameters if parameter.kind == "cards"), None)


def _move(table: Table, form: Form, name: str) -> Move:
    fight = _Fight(table, form)
    if not fight.action or not (action := fight.action_called(name)):
        raise Misuse(f"{table.campaign.game.title} has no rules for a fight", remedy="mark the wounds yourself")
    return fight.move(action)


def odds(table: Table, form: Form) -> Done:
    move = _move(table, form, "round")
    return Done(told=lambda: move.odds("desk").told)


def play(table: Table, form: Form) -> Done:
    """One round or, with `whole`, all that are left."""
    outcome = _move(table, form, "fight" if form["whole"] else "round").roll(Stream(new_seed(), "action"))
    number, files = form.number("round"), table.edits(outcome.changes)
    said = "The rest of the fight" if form["whole"] else f"Round {number}"
    spent = {name: "" for name in form.fields if name.startswith("casts ")}
    return Done(
        f"{said}: saved." if files else "", files, f"{said}:\n{outcome.told}", spent | {"round": str(number + 1)}
    )
