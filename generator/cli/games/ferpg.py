"""`gamerunner ferpg`."""

import click

from generator.cli.games.play import Read, Request, party_option, playing, switch_option, who_argument
from generator.cli.games.sides import Sides, pairs, round_options, side_options
from generator.cli.options import options
from generator.problems import Misuse
from generator.systems.actions import for_everyone
from generator.systems.contract import DIFFICULTIES
from generator.systems.ferpg.actions import between, fight, single, spells
from generator.systems.ferpg.character import read_modifier, read_score

_SCORE, _MODIFIER = Read("n", read_score), Read("n", read_modifier)
_coins_option = switch_option("--coins/--dice", "coins", "Flip four coins in place of the d12.")
_combat_options = options(
    _coins_option,
    switch_option("--ties-hit/--ties-miss", "ties_hit", "Whether an attack hits on a tie."),
    switch_option("--weapons/--no-weapons", "weapon_modifiers", "Add weapons' modifiers to damage."),
)


@click.group("ferpg")
def group() -> None:
    """Play FERpg: tests, fights, spells and improvement, with their odds.

    \b
    Example:
      gamerunner ferpg test --score 7
    """


@group.command()
@who_argument
@party_option
@click.option("--score", type=_SCORE, help="The score, in place of a note.")
@click.option("--occupation", "--as", metavar="NAME", help="Which of the note's to test.  [default: the main job]")
@click.option("--untrained", "unfit", is_flag=True, help="No occupation fits: halve the lowest score, or --score.")
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    default="fair",
    help="House rule: easy allows two tries, and hard needs two passes.",
)
@_coins_option
@playing("ferpg")
def test(
    request: Request,
    who: str | None,
    whole_party: bool,
    score: int | None,
    occupation: str | None,
    unfit: bool,
    difficulty: str,
) -> None:
    """Roll a d12 at or under a score.

    With --party, --occupation may list several, and anyone who has none of them is untrained.

    \b
    Examples:
      gamerunner ferpg test --score 7 --odds
      gamerunner ferpg test Jack --occupation Cop
      gamerunner ferpg test --party --occupation Spy,Criminal
    """
    play = request.play(who)
    if not whole_party:
        play.run(single.test(play.context, play.person(who), occupation, (), score, unfit, difficulty))
        return
    trades, party = occupation.split(",") if occupation else [], play.whole_party(who)
    play.run(for_everyone([single.test(play.context, one, None, trades, score, unfit, difficulty) for one in party]))


@group.command()
@who_argument
@click.option("--defence", "--defense", type=_SCORE, help="The number to beat.  [default: the target's]")
@click.option("--weapon", type=_MODIFIER, help="A modifier to the damage.")
@click.option("--by", metavar="WHO", help="The attacker, for their name and weapon.")
@_combat_options
@playing("ferpg", save=True)
def attack(request: Request, who: str | None, defence: int | None, weapon: int | None, by: str | None) -> None:
    """Attack WHO, or a bare defence, and roll the damage.

    \b
    Examples:
      gamerunner ferpg attack --defence 8 --odds
      gamerunner ferpg attack Jack --weapon 2 --save
    """
    if request.save and not who:
        raise Misuse("--save writes the wound to the target", remedy="name the target's note")
    play = request.play(who, by)
    play.run(single.attack(play.context, play.person(by), play.person(who), defence, weapon))


@group.command("fight", cls=Sides)
@side_options
@click.option("--target", "marked", multiple=True, metavar="NAME", help="The other side attacks this one first.")
@_combat_options
@playing("ferpg", save=True)
def fight_command(
    request: Request, party: tuple[str, ...], against: tuple[str, ...], followers: bool, marked: tuple[str, ...]
) -> None:
    """Fight to the finish. The odds are those of the first side, which is the party unless you name one.

    In place of a note, write HIT_POINTS/DEFENCE, as in 12/3. 3x7/5+1 is three alike, with +1 weapons.

    \b
    Examples:
      gamerunner ferpg fight 12/3 --against 7/5 --odds
      gamerunner ferpg fight --against Don --followers --save
    """
    play, ours, theirs = request.fight(party, against, fight.NUMBERS.fullmatch)
    play.run(fight.fight(play.context, ours, theirs, followers, marked))


@group.command("round", cls=Sides)
@options(side_options, round_options, _combat_options)
@playing("ferpg", save=True)
def round_command(
    request: Request,
    party: tuple[str, ...],
    against: tuple[str, ...],
    followers: bool,
    attacks: tuple[str, ...],
    yields: tuple[str, ...],
) -> None:
    """Fight one round. With --save, everyone's wounds are kept for the next, the followers' too.

    \b
    Example:
      gamerunner ferpg round --against Don --followers --attack "Jack=Mobster 2" --save
    """
    orders = pairs(attacks, "--attack Jack=Don")
    play, ours, theirs = request.fight(party, against, fight.NUMBERS.fullmatch)
    play.run(fight.one_round(play.context, ours, theirs, followers, orders, yields))


@group.command()
@who_argument
@click.option("--doctor", "--by", metavar="WHO", help="The doctor.")
@click.option("--occupation", "--as", metavar="NAME", help="An occupation of theirs that is as good as Doctor.")
@click.option("--score", type=_SCORE, help="The doctor's score, in place of a note.")
@_coins_option
@playing("ferpg", save=True)
def rescue(request: Request, who: str | None, doctor: str | None, occupation: str | None, score: int | None) -> None:
    """A doctor's one try at saving WHO, who is at 0 hit points.

    \b
    Examples:
      gamerunner ferpg rescue --score 8
      gamerunner ferpg rescue Jack --doctor Rubence --save
    """
    if request.save and not who:
        raise Misuse("--save writes the patient's fate", remedy="name the patient's note")
    play = request.play(who, doctor)
    play.run(single.rescue(play.context, play.person(who), play.person(doctor), occupation, score))


@group.command()
@who_argument
@click.option("--score", type=_SCORE, help="The score to test for black magic, in place of the caster's.")
@click.option("--player", is_flag=True, help="With no note: the caster is a player character.")
@switch_option("--players-black-magic/--villains-only", "players_black_magic", "Who may use black magic.")
@_coins_option
@playing("ferpg", save=True)
def spell(request: Request, who: str | None, score: int | None, player: bool) -> None:
    """Cast a spell: a misfire or black magic, as the world's tables have it. WHO is the caster.

    \b
    Examples:
      gamerunner ferpg spell --setting gapnack
      gamerunner ferpg spell --setting mobhits --score 7
    """
    play = request.play(who)
    play.run(spells.spell(play.context, play.person(who), score, player))


@group.command()
@who_argument
@click.option("--score", "scores", type=_SCORE, multiple=True, help="Each score, in place of a note.")
@click.option("--occupation", "--raise", metavar="NAME", help="Where the point goes.  [default: the first below 11]")
@_coins_option
@playing("ferpg", save=True)
def improve(request: Request, who: str | None, scores: tuple[int, ...], occupation: str | None) -> None:
    """After a game session, roll over every score to raise one of them.

    \b
    Examples:
      gamerunner ferpg improve --score 7 --score 3 --score 2 --odds
      gamerunner ferpg improve Jack --occupation Cop --save
    """
    play = request.play(who)
    play.run(between.improve(play.context, play.person(who), occupation, scores))


@group.command()
@click.argument("people", nargs=-1, metavar="[WHO]...")
@playing("ferpg", save=True)
def rest(request: Request, people: tuple[str, ...]) -> None:
    """Heal fully, as everyone does between adventures. With no names, the party rests.

    \b
    Example:
      gamerunner ferpg rest --save
    """
    play = request.play(*people)
    play.run(between.rest(play.context, play.people(people) or play.party()))
