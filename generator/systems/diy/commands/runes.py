"""`gamerunner diy runes`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from generator.campaign.folder import Campaign
from generator.campaign.saved import save_record
from generator.chance.seeds import Stream, nth_seed
from generator.cli.games.play import NOTE, Saved, campaign_for, load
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
from generator.cli.results import Delivery, deliver, printable_options, save_folder
from generator.problems import Misuse, Problem, Refusal
from generator.systems import values
from generator.systems.contract import Record
from generator.systems.diy.runes import KIND, check_sentence, possible_readings, roll_lexicon, sentence_key, words_of
from generator.text.edits import edited_fields, write_all
from generator.words import capital, listed


def _saved_lexicon(campaign: Campaign, named: Path | None) -> Saved | None:
    """The one named, or the campaign's. Outside a campaign, it is where `--save` would have put it."""
    root = save_folder(campaign)
    if campaign.bundled and Campaign.around(root / "Runes.md").loose:
        root /= "Runes"
    if named or not root.is_dir():
        files = [named] if named else []
    else:
        files = [shown(root / note.path) for note in Campaign(root).notes(KIND)]
    if len(files) > 1:
        raise Refusal(
            f"there are several lexicons ({listed(map(str, files))})", remedy="keep one, or choose with --lexicon"
        )
    saved = load(files[0], "diy") if files else None
    if saved and saved.record["kind"] != KIND:
        raise Refusal(
            Problem("this is not a lexicon", str(saved.file), 1, remedy="make one with `gamerunner diy runes --save`")
        )
    return saved


def _new_lexicons(campaign: Campaign, seed: str | None, count: int) -> list[Record]:
    first = seed_or_new(seed)
    seeds = [nth_seed(first, place) for place in range(count)]
    return [roll_lexicon(Stream(each, KIND), campaign.tables) | {"seed": each} for each in seeds]


def _chosen(readings: Sequence[str], choose: int | None, reading: str | None) -> str | None:
    if choose is not None and not 1 <= choose <= len(readings):
        raise Misuse(
            f"there is no reading {choose}", remedy=f"choose from 1 to {len(readings)}, or write one with --reading"
        )
    if reading is not None and (choose or not reading.strip()):
        raise Misuse("--reading is your own words for what happens", remedy="give some, and leave out --choose")
    return readings[choose - 1] if choose else reading and values.text(reading)


def _cast(lexicon: Record, words: Sequence[str], given: dict[str, Any]) -> dict[str, Any]:
    """What a sentence may do, and what it does if that is settled."""
    try:
        check_sentence(lexicon, words)
    except Refusal as refusal:
        raise Misuse(*refusal.problems) from None
    sentence, readings = sentence_key(words), possible_readings(lexicon, words)
    held, chosen = lexicon.get("readings", {}).get(sentence), _chosen(readings, given["choose"], given["reading"])
    if held and chosen and chosen != held and not given["replace"]:
        raise Misuse(f"'{sentence}' already has a reading, which holds: {held}", remedy="add --replace to overrule it")
    return {
        "sentence": sentence,
        "readings": readings,
        "reading": chosen or held or None,
        "recorded": bool(held) and chosen in (None, held),
    }


def _show_cast(cast: dict[str, Any], form: str) -> None:
    sentence = capital(cast["sentence"])
    if cast["reading"]:
        told = f"{sentence} {'always means' if cast['recorded'] else 'would mean'}: {cast['reading']}"
    else:
        told = "\n".join([f"{sentence} may mean:", *(f"{n:>3}. {text}" for n, text in enumerate(cast["readings"], 1))])
    if form == "json":
        echo_json([cast | {"text": told}])
    else:
        click.echo(told)
    if not cast["recorded"]:
        tell("Add --save to make that hold." if cast["reading"] else "Settle it with --choose N --save.")


@click.command()
@click.argument("sentence", nargs=-1, metavar="[VERB ELEMENT TARGET]")
@click.option("--choose", type=int, metavar="N", help="The reading that comes true.")
@click.option("--reading", metavar="TEXT", help="A reading in your own words.")
@click.option("--replace", is_flag=True, help="Overrule a reading that was recorded.")
@click.option("--lexicon", type=NOTE, help="The lexicon's note.  [default: the campaign's]")
@options(setting_option, seed_option, count_option(1, "How many new lexicons to roll."), printable_options)
def runes(sentence: tuple[str, ...], lexicon: Path | None, seed: str | None, count: int, **given: Any) -> None:
    """For the GM alone: list the lexicon, or read a sentence and record what it does.

    A campaign with no lexicon gets a new one, which --save keeps.

    \b
    Examples:
      gamerunner diy runes --save
      gamerunner diy runes give fire other
      gamerunner diy runes give fire other --choose 2 --save
    """
    to = Delivery.of(count, given["form"], given["out"], given["paper"], given["save"])
    choosing = given["choose"] is not None or given["reading"] is not None
    if choosing and not sentence:
        raise Misuse("a reading belongs to a sentence", remedy="give one, as in give fire other")
    if sentence and to.out:
        raise Misuse("--out prints the whole lexicon", remedy="leave out the sentence")
    campaign = campaign_for("diy", [lexicon] if lexicon else [], given)
    saved = _saved_lexicon(campaign, lexicon)
    if count > 1 and (saved or sentence or to.save):
        raise Misuse("a campaign has one lexicon", remedy="leave out --count")
    if saved and to.save and not choosing:
        raise Misuse(f"{saved.file} is saved already", remedy="to record a reading, give a sentence and --choose N")
    if saved and seed is not None:
        tell(f"Using {saved.file}, so the seed has no effect.")
    lexicons = [saved.record] if saved else _new_lexicons(campaign, seed, count)
    if not saved and not to.save:
        tell("This lexicon is new; keep it with --save and the same seed.")
    if not sentence:
        deliver(lexicons, campaign, to)
        return
    apart = len(sentence) == 3 and not any("," in word for word in sentence)
    cast = _cast(lexicons[0], words_of((", " if apart else " ").join(sentence)), given)
    if to.save:
        changes = (
            {"readings": lexicons[0].get("readings", {}) | {cast["sentence"]: cast["reading"]}} if choosing else {}
        )
        if saved:
            write_all({saved.file: edited_fields(saved.file, changes)})
        tell(f"Saved {saved.file if saved else shown(save_record(save_folder(campaign), lexicons[0] | changes))}")
        cast["recorded"] = choosing
    _show_cast(cast, to.form)
