"""`gamerunner roll adventure`, and `reroll` for an adventure."""

from collections.abc import Sequence
from pathlib import Path

import click

from generator.adventures.lineup import SHAPES
from generator.adventures.notes.reading import read_adventure
from generator.campaign.folder import Campaign
from generator.campaign.names import find_notes
from generator.chance.seeds import nth_seed
from generator.cli.note_text import show_note
from generator.cli.options import (
    count_option,
    echo_json,
    options,
    report,
    seed_option,
    seed_or_new,
    shown,
    tell,
    world_options,
)
from generator.cli.progress import progress
from generator.cli.rolling.people import world_and_party
from generator.cli.rolling.results import Delivery, printable_options, save_folder
from generator.problems import Misuse
from generator.rolls.adventures import (
    LEAST_HOURS,
    MOST_HOURS,
    RolledAdventure,
    as_data,
    roll_adventure,
    save_adventure,
)
from generator.rolls.world import name_of, note_names
from generator.systems.contract import THREATS
from generator.text.notes import parse_note, stem_of
from generator.words import capital


class _TakesLists(click.Command):
    """Lets `--around` and `--against` each take every word up to the next option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        option = ""
        for arg in args:
            if arg.startswith("-"):
                option = arg.partition("=")[0]
            elif option in ("--around", "--against") and spread[-1] != option:
                spread.append(option)
            spread.append(arg)
        return super().parse_args(ctx, spread)


@click.command(cls=_TakesLists)
@options(world_options)
@click.option("--shape", type=click.Choice(SHAPES, case_sensitive=False), default=SHAPES[0], show_default=True)
@click.option(
    "--hours",
    type=click.FloatRange(LEAST_HOURS, MOST_HOURS),
    default=3,
    show_default=True,
    metavar="N",
    help="How long it should take to play.",
)
@click.option("--scheme", default="", metavar="NAME", help="The scheme to use, in place of a random one.")
@click.option("--around", multiple=True, metavar="NOTE...", help="Compose it from these notes of your own.")
@click.option("--players", type=click.IntRange(1, 100), metavar="N", help="If no party is saved.  [default: 4]")
@click.option("--against", multiple=True, metavar="FILE...", help="The party.  [default: the campaign's]")
@click.option("--threat", type=click.Choice(list(THREATS), case_sensitive=False), help="How dangerous the finale is.")
@options(seed_option, count_option(), printable_options)
def adventure(
    setting: str | None,
    system: str | None,
    shape: str,
    hours: float,
    scheme: str,
    around: tuple[str, ...],
    threat: str | None,
    players: int | None,
    against: tuple[str, ...],
    seed: str | None,
    count: int,
    form: str | None,
    out: Path | None,
    paper: str | None,
    save: bool,
) -> None:
    """Roll an adventure to run tonight: scenes, clues, props, and fights tuned to the party.

    \b
    Examples:
      gamerunner roll adventure --setting mourning --hours 2
      gamerunner roll adventure --setting gapnack --shape site --out raid.pdf
      gamerunner roll adventure --around "Karin Voss" Helideck --save
    """
    to = Delivery.of(count, form, out, paper, save)
    campaign, party = world_and_party(setting, system, find_notes(against, ["character"]))
    if players and (members := len(party or campaign.living_party)) not in (0, players):
        raise Misuse(f"the party has {members} members", remedy="leave out --players, or choose some with --against")
    seed, folder = seed_or_new(seed), save_folder(campaign)
    taken = note_names(Campaign(folder)) if to.save and campaign.bundled else set()
    rolled = []
    with progress() as step:
        for place in range(count):
            step("Rolling", place, count)
            own_seed = nth_seed(seed, place)
            rolled.append(
                roll_adventure(
                    campaign, own_seed, shape, hours, party or None, scheme, players or 4, taken, around, threat or ""
                )
            )
            if to.save or to.out:
                taken.update(map(stem_of, rolled[-1].files))
    report(dict.fromkeys(warning for one in rolled for warning in one.warnings))
    if to.out:
        _print(rolled, campaign, to.out, to.paper)
    for one in rolled if to.save else ():
        tell(f"Saved {shown(save_adventure(folder, one))}")
    if to.form == "json":
        echo_json([one.data for one in rolled])
    elif to.form == "text":
        for one in rolled:
            _show(one)


def _show(rolled: RolledAdventure) -> None:
    show_note(rolled.title, parse_note(rolled.path, rolled.files[rolled.path].encode()).body)
    for prop in rolled.data["props"]:
        heads = [f"**{capital(key)}:** {prop[key]}" for key in ("headline", "from", "to", "at", "date") if key in prop]
        if prop["text"]:
            show_note(f"Prop: {prop['title']}", "\n".join([*heads, "", prop["text"]]))


def _print(rolled: Sequence[RolledAdventure], campaign: Campaign, out: Path, paper: str | None) -> None:
    from generator.cli.printing import deliver_document
    from generator.publish.printing import booklet
    from generator.rolls.unsaved import unsaved_edition

    with unsaved_edition(campaign, rolled) as (edition, pages):
        title = rolled[0].title if len(rolled) == 1 else "Adventures"
        deliver_document(booklet(edition, pages, title, paper=paper), out)


def reroll_adventure(file: Path, names: Sequence[str], seed: str | None, form: str | None) -> None:
    from generator.rolls.recast import recast

    done = recast(file, names, seed)
    report(done.left)
    if done.file != file.resolve():
        tell(f"The title has changed with it, so the adventure is now {shown(done.file)}")
    if form == "json":
        note = parse_note(done.file.name, done.file.read_bytes())
        echo_json([{"title": name_of(note), "replaced": done.names} | as_data(read_adventure(note.body))])
    else:
        click.echo("\n".join(f"{old} is now {new}" for old, new in done.names.items()))
