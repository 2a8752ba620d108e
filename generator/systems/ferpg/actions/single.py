"""Single rolls: a test, an attack, and a doctor's try at saving the dying."""

from collections.abc import Sequence

from generator.chance.seeds import Stream
from generator.problems import Misuse
from generator.systems.actions import Chance, Move, Outcome, Person, changes_to
from generator.systems.contract import Context
from generator.systems.ferpg.actions.wording import left_with, occupation_of, throws
from generator.systems.ferpg.character import best_of, condition, doctoring, hit_points_left, main_job
from generator.systems.ferpg.combat import fighter_of
from generator.systems.ferpg.rules import Rules, tries, untrained, wound
from generator.systems.ferpg.sheets import to_hit, to_pass
from generator.words import percent, ratio


def test(
    context: Context,
    who: Person | None = None,
    occupation: str | None = None,
    trades: Sequence[str] = (),
    score: int | None = None,
    unfit: bool = False,
    difficulty: str = "fair",
) -> Move:
    """Tests a score, or an occupation that someone has. Given `trades`, it tests their best of those, if any."""
    if (occupation or trades) and (unfit or not who):
        raise Misuse("--occupation picks a score from a note", remedy="name the note, and leave out --untrained")
    if bool(who) == bool(score):
        raise Misuse("a test needs either a note or a score", remedy="give one, as in --score 7")
    if who:
        fitting = [occupation_of(who.record, occupation)] if occupation else trades or [main_job(who.record)]
        name, number = best_of(who.record, () if unfit else fitting)
        tested = f"{who.name} ({name} {number})"
    else:
        assert score
        number = untrained([score]) if unfit else score
        tested = f"{'Untrained' if unfit else 'Score'} {number}"
    rules = Rules.of(context.rulings)
    needs = f"{tested} needs {to_pass(rules, number)}" + {"easy": " in two tries", "hard": " twice"}.get(difficulty, "")

    def roll(stream: Stream) -> Outcome:
        rolls = [rules.throw(stream) for _ in range(tries(difficulty))]
        success = rules.passes_at(difficulty, number, rolls)
        told = f"{needs} and {throws(rules, *rolls)}: {'success' if success else 'failure'}."
        return Outcome(told, {"success": success, "score": number, "rolls": rolls})

    return Move.of(Chance.of(needs, rules.chance_at(difficulty, number)), roll)


def attack(
    context: Context,
    by: Person | None = None,
    target: Person | None = None,
    defence: int | None = None,
    weapon: int | None = None,
) -> Move:
    """Attacks a target or a bare defence, and rolls the damage."""
    rules = Rules.of(context.rulings)
    if not (guard := defence or (target.record["defence"] if target else 0)):
        raise Misuse("an attack needs a target", remedy="name the target's note, or give a defence, as in --defence 8")
    if target and not hit_points_left(target.record):
        raise target.refusal(f"{target.name} is {condition(target.record)}, and out of the fight", "choose another")
    modifier = weapon if weapon is not None else fighter_of(by.record, rules).weapon if by else 0
    against = f"{target.name} (defence {guard})" if target else f"defence {guard}"
    needs = f"{by.name if by else 'An attack'} against {against} needs {to_hit(rules, guard)}"

    def roll(stream: Stream) -> Outcome:
        throw = rules.throw(stream)
        dice = rules.damage_dice(guard, throw, modifier)
        damage = wound(dice.roll(stream)) if dice else 0
        data = {"success": bool(dice), "defence": guard, "rolls": [throw], "damage": damage}
        told = f"{needs} and {throws(rules, throw)}: " + (f"a hit for {damage} ({dice})." if dice else "a miss.")
        if not target or not dice:
            return Outcome(told, data)
        left = max(0, hit_points_left(target.record) - damage)
        told += f" {left_with(target.name, left)}" + ("." if left else ", and dies unless a doctor passes a test.")
        changes = {"damage": target.record["hit_points"] - left, "fate": None}
        return Outcome(told, data | {"left": left}, changes_to((target, changes)))

    chance, mean = rules.hit_chance(guard), rules.mean_damage(guard, modifier)
    odds = f"{needs}: {percent(chance)} ({chance}), for {float(mean):.1f} damage an attack on average."
    return Move.of(Chance(odds, chance, data={"mean_damage": ratio(mean)}), roll)


def rescue(
    context: Context,
    patient: Person | None = None,
    doctor: Person | None = None,
    occupation: str | None = None,
    score: int | None = None,
) -> Move:
    """A doctor's one try at saving someone at 0 hit points. The odds can be asked for before they fall."""
    rules = Rules.of(context.rulings)
    who, number = _doctor(doctor, score, occupation)
    name = patient.name if patient else "the patient"
    needs = f"{who} needs {to_pass(rules, number)} to save {name}"

    def roll(stream: Stream) -> Outcome:
        if patient and (hit_points_left(patient.record) or "fate" in patient.record):
            rule = "a doctor has one try, at someone who has just dropped to 0"
            raise patient.refusal(f"{name} is not dying ({condition(patient.record)})", rule)
        throw = rules.throw(stream)
        saved = rules.passes(number, throw)
        end = "lives, at 0 hit points and out of the fight" if saved else "dies"
        data = {"success": saved, "score": number, "rolls": [throw]}
        changes = changes_to((patient, {"fate": "rescued" if saved else "dead"}))
        return Outcome(f"{needs} and {throws(rules, throw)}: {name} {end}.", data, changes)

    return Move.of(Chance.of(needs, rules.chance(number)), roll)


def _doctor(doctor: Person | None, score: int | None, occupation: str | None) -> tuple[str, int]:
    """Who tries the rescue, in words, and their score."""
    if score and not doctor and not occupation:
        return f"The doctor ({score})", score
    if score or not doctor:
        remedy = "give either their note, with --doctor, or their score, as in --score 6"
        raise Misuse("a rescue needs one doctor", remedy=remedy)
    record = doctor.record
    score = record["occupations"][occupation_of(record, occupation)] if occupation else doctoring(record)
    if not score:
        remedy = "if another occupation will do, name it with --occupation"
        raise doctor.refusal(f"only a doctor can save the dying, and {doctor.name} is none", remedy)
    if not hit_points_left(record):
        raise doctor.refusal(f"{doctor.name} is {condition(record)}, and cannot help", "find another doctor")
    return f"{doctor.name} ({score})", score
