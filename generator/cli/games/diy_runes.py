"""`gamerunner diy runes`."""

from collections.abc import Sequence
from pathlib import Path

import click

from generator.campaign.folder import Campaign
from generator.campaign.saved import save_record
from generator.chance.seeds import Stream, nth_seed
from generator.cli.games.notes import load, save_changes
from generator.cli.games.play import Request
from generator.cli.options import (
    count_option,
    echo_json,
    options,
    seed_option,
    seed_or_new,
    setting_option,
    shown,
    tell,
)
from generator.cli.rolling.results import Delivery, deliver, printable_options, save_folder
from generator.problems import Misuse, Refusal
from generator.systems.actions import Outcome, Person
from generator.systems.contract import Complete, Record
from generator.systems.diy.actions.runes import cast, check_lexicon
from generator.systems.diy.runes import KIND, roll_lexicon
from generator.words import listed


def _saved_lexicon(campaign: Campaign) -> Person | None:
    """The campaign's lexicon. Outside a campaign, it is where `--save` would have put it."""
    root = save_folder(campaign)
    if campaign.bundled and Campaign.around(root / "Runes.md").loose:
        root /= campaign.game.folders[KIND]
    files = [shown(root / note.path) for note in Campaign(root).notes(KIND)] if root.is_dir() else []
    if len(files) > 1:
        remedy = "keep one, or choose with --lexicon"
        raise Refusal(f"there are several lexicons ({listed(map(str, files))})", remedy=remedy)
    return load(files[0], "diy") if files else None


def _new_lexicons(campaign: Campaign, seed: str | None, count: int) -> list[Record]:
    first = seed_or_new(seed)
    seeds = [nth_seed(first, place) for place in range(count)]
    return [roll_lexicon(Stream(each, KIND), campaign.tables) | {"seed": each} for each in seeds]


def _sentence(words: Sequence[str]) -> str:
    """Three arguments are three runes, even if one of them is several words."""
    return (", " if len(words) == 3 and not any("," in word for word in words) else " ").join(words)


def _show(outcome: Outcome, form: str) -> None:
    if form == "json":
        echo_json([{**outcome.data, "text": outcome.told}])
    else:
        click.echo(outcome.told)
    if not outcome.data["recorded"]:
        tell("Add --save to make that hold." if outcome.data["reading"] else "Settle it with --choose N --save.")


@click.command()
@click.argument("words", nargs=-1, metavar="[VERB ELEMENT TARGET]")
@click.option("--choose", type=int, metavar="N", help="The reading that comes true.")
@click.option("--reading", metavar="TEXT", help="A reading in your own words.")
@click.option("--replace", is_flag=True, help="Overrule a reading that was recorded.")
@click.option("--lexicon", metavar="NOTE", help="The lexicon's note.  [default: the campaign's]")
@options(setting_option, seed_option, count_option(1, "How many new lexicons to roll."), printable_options)
def runes(
    words: tuple[str, ...],
    choose: int | None,
    reading: str | None,
    replace: bool,
    lexicon: str | None,
    setting: str | None,
    seed: str | None,
    count: int,
    form: str | None,
    out: Path | None,
    paper: str | None,
    save: bool,
) -> None:
    """For the GM alone: list the lexicon, or read a sentence and record what it does.

    A campaign with no lexicon gets a new one, which --save keeps.

    \b
    Examples:
      gamerunner diy runes --save
      gamerunner diy runes give fire other
      gamerunner diy runes give fire other --choose 2 --save
    """
    to, choosing = Delivery.of(count, form, out, paper, save), choose is not None or reading is not None
    if choosing and not words:
        raise Misuse("a reading belongs to a sentence", remedy="give one, as in give fire other")
    if words and to.out:
        raise Misuse("--out prints the whole lexicon", remedy="leave out the sentence")
    play = Request("diy", setting).play(lexicon)
    saved = check_lexicon(play.person(lexicon)) if lexicon else _saved_lexicon(play.campaign)
    if count > 1 and (saved or words or save):
        raise Misuse("a campaign has one lexicon", remedy="leave out --count")
    if saved and save and not choosing:
        raise Misuse(f"{saved.note} is saved already", remedy="to record a reading, give a sentence and --choose N")
    if saved and seed is not None:
        tell(f"Using {saved.note}, so the seed has no effect.")
    lexicons = [saved.record] if saved else _new_lexicons(play.campaign, seed, count)
    if not saved and not save:
        tell("This lexicon is new; keep it with --save and the same seed.")
    if not words:
        deliver(lexicons, play.campaign, to)
        return

    def read(record: Record) -> Outcome:
        used = Person(Complete(record), saved.note if saved else record["name"])
        return cast(play.context, used, _sentence(words), choose, reading, replace).roll(Stream(""))

    outcome = read(lexicons[0])
    if save:
        (changes,) = outcome.changes.values()
        if saved:
            save_changes(outcome.changes)
        else:
            tell(f"Saved {shown(save_record(save_folder(play.campaign), lexicons[0] | changes))}")
        outcome = read(lexicons[0] | changes)
    _show(outcome, to.form)
