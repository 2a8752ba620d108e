"""Any of a game's actions, such as a test or a spell: its form, its odds, and then its roll."""

from collections.abc import Sequence

from generator.chance.dice import roll_dice
from generator.chance.seeds import Stream, new_seed
from generator.problems import Misuse, Refusal
from generator.publish.desk.panels.fields import PREFIX, Fields, people
from generator.publish.desk.table import Done, Form, Table
from generator.publish.site.cards import View
from generator.systems.actions import Action, Move, for_everyone
from generator.systems.contract import PEOPLE, Check
from generator.systems.sides import SIDES
from generator.words import capital, percent

#: In place of one person, for a test that the whole party takes.
EVERYONE = "everyone"


def view(table: Table, form: Form) -> View:
    actions = _actions(table)
    shown: View = {"actions": actions, "action": None, "words": form["words"], "dice": form["dice"]}
    if not actions or form["action"] == "dice":
        return shown
    check = table.tonight.check(form["words"])
    action, form = _opened(table, form, actions, check)
    chances = {need.name: percent(need.chance) for need in check.needs}
    party = [(one.id, one.name, chances.get(one.name, "")) for one in table.party]
    shown |= {"action": action, "fields": Fields(table, form, action.parameters).views(), "party": party}
    shown |= {"everyone": EVERYONE if action.name == check.action and party[1:] else "", "odds": "", "hint": ""}
    try:
        move = _move(table, form, action)
        return shown | {"odds": "\n".join([*move.remarks, move.odds(None).told]), "random": move.random}
    except Refusal as refusal:
        return shown | {"hint": hint(refusal, action)}


def hint(refusal: Refusal, action: Action) -> str:
    """Why an action is not ready. Remedies speak of the terminal's options, so they are left out."""
    problem = refusal.problems[0]
    label = next((one.label for one in action.parameters if one.name == problem.field), "")
    if problem.code == "missing":
        return f"Fill in “{label}” to see the odds."
    return f"{label}: {problem.fault}." if label else f"{capital(problem.fault)}."


def _actions(table: Table) -> list[Action]:
    """Fights have a panel of their own."""
    return [action for action in table.campaign.game.actions() if SIDES[0] not in action.parameters]


def _opened(table: Table, form: Form, actions: Sequence[Action], check: Check) -> tuple[Action, Form]:
    """The action that is chosen. Its form starts with what a scene's test asks for, and with the likeliest person."""
    action = next((one for one in actions if one.name == (form["action"] or check.action)), actions[0])
    if form["opened"] == action.name:
        return action, form
    asked = check.form if action.name == check.action else {}
    start = {name: ", ".join(value) if isinstance(value, list) else str(value) for name, value in asked.items()}
    first = action.parameters[0]
    if first.kind == "person":
        chances = {need.name: need.chance for need in check.needs}
        offered = table.party if first.kinds == PEOPLE else people(table, first.kinds)[0][1]
        lists = [one.choices_of[1] for one in action.parameters if one.choices_of and one.choices_of[0] == first.name]
        able = [one for one in offered if one.record and all(choices(one.record) for choices in lists[:1])]
        start |= {first.name: max(able, key=lambda one: chances.get(one.name, 0)).id} if able else {}
    return action, Form({PREFIX + name: [value] for name, value in start.items()})


def _move(table: Table, form: Form, action: Action) -> Move:
    context, who = table.campaign.context(), PREFIX + action.parameters[0].name
    if form[who] != EVERYONE:
        return action.prepare(context, Fields(table, form, action.parameters).given())
    moves, left_out = [], []
    for member in table.party:
        try:
            moves.append(
                action.prepare(context, Fields(table, form.changed({who: member.id}), action.parameters).given())
            )
        except Refusal as refusal:
            left_out.append(f"{member.name} takes no part ({hint(refusal, action)}).")
    if not moves or action.name != table.tonight.check("").action:
        raise Misuse(left_out[0] if left_out else "only a test can be taken by everyone")
    return for_everyone(moves)._replace(remarks=left_out)


def act(table: Table, form: Form) -> Done:
    action = next((one for one in _actions(table) if one.name == form["action"]), None)
    if not action:
        raise Misuse("this game has no such action", remedy="reload the page")
    outcome = _move(table, form, action).roll(Stream(new_seed(), "action"))
    files = table.edits(outcome.changes)
    return Done(f"{action.title}: saved." if files else "", files, outcome.told)


def dice(table: Table, form: Form) -> Done:
    total, faces = roll_dice(form["dice"], new_seed(), 1)[0]
    return Done(told=f"{total}  ({form['dice']}: {', '.join(map(str, faces))})", form={"dice": form["dice"]})
