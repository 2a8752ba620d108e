"""`gamerunner kit`, `new` and `list`."""

from pathlib import Path

import click

from generator.campaign.folder import Campaign
from generator.campaign.worlds import NEUTRAL_WORLD, bundled_settings, enclosing_campaign
from generator.cli.options import (
    FOLDER,
    echo_json,
    format_option,
    options,
    paper_option,
    report_briefly,
    seed_option,
    seed_or_new,
    shown,
    world_options,
)
from generator.cli.progress import progress
from generator.cli.rolling.results import method_option, uneven_option, warn_of_system
from generator.systems import ANY, Games
from generator.words import listed

_PRINTOUTS = {
    "characters": "a sheet for each player",
    "props": "handouts, name tents and secret slips, to cut out",
    "cards": "people, villains and magic, to cut out",
    "gm": "the adventure and your screen; for your eyes only",
}


def _world(setting: str, system: str | None = None) -> Campaign:
    """An earlier kit is a folder with its setting's name. To copy that and not the setting, write `./mobhits`."""
    return Campaign.choose(bundled_settings().get(setting, setting), system)


def _kit_folder(world: Campaign) -> Path:
    """Named after the world. If that would be the world itself, or inside it, the kit goes beside it."""
    if Path(world.root.name).resolve().is_relative_to(world.root):
        return shown(world.root.with_name(f"{world.root.name}-kit"))
    return Path(world.root.name)


@click.command("kit")
@click.argument("setting", metavar="SETTING|DIR")
@click.option("--players", type=click.IntRange(1, 24), help="[default: the world's own characters, or else 5]")
@click.option("--hours", type=click.FloatRange(1, 12), default=3, show_default=True)
@click.option(
    "--shape", type=click.Choice(["investigation", "site", "campaign"]), default="investigation", show_default=True
)
@options(method_option, uneven_option, seed_option, paper_option)
@click.option("--out", type=FOLDER, help="The campaign folder to make.  [default: the setting's name]")
@click.option("--no-pdf", is_flag=True, help="Skip the PDFs; their HTML twins are still written.")
def kit_command(
    setting: str,
    players: int | None,
    hours: float,
    shape: str,
    method: str,
    uneven: bool,
    seed: str | None,
    paper: str | None,
    out: Path | None,
    no_pdf: bool,
) -> None:
    """Make a whole game night: a party, an adventure, printouts and a website.

    A folder of your own notes is copied as a setting is, and is not changed.

    \b
    Examples:
      gamerunner kit mobhits --players 5 --paper letter
      gamerunner kit my-world --out friday
    """
    from generator.api import kit

    world = _world(setting)
    warn_of_system(world)
    out = out or _kit_folder(world)
    with progress() as step:
        night, built = kit(
            world, out, seed_or_new(seed), players, hours, shape, paper, not no_pdf, step, method.lower(), uneven
        )
    report_briefly([*night.warnings, *built.problems])
    click.secho(night.title, bold=True)
    click.echo(f"For {listed(member['name'] for member in night.party)}.\n\nPrint:")
    width = len(str(shown(built.out))) + 23
    for name, purpose in _PRINTOUTS.items():
        if found := [path for path in (f"print/{name}.pdf", f"print/{name}.html") if path in built.printed]:
            click.echo(f"  {shown(built.out / found[0])!s:<{width}} {purpose}")
    click.echo("\nOpen:")
    for name, purpose in {"gm": "everything, secrets marked", "players": "safe to publish"}.items():
        click.echo(f"  {shown(built.out / name / 'index.html')!s:<{width}} {purpose}")
    click.echo(f"\nEdit the notes in {shown(out)}, then run `gamerunner build` there.")
    click.echo("To run the game from one screen, run `gamerunner serve --open` there.")
    if built.failed:
        raise SystemExit(1)


@click.command("new")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--setting", metavar="NAME|DIR", help="The setting to copy.")
@click.option("--system", metavar="SYSTEM", help="The game; see `gamerunner list`.  [default: any]")
@paper_option
def new_command(folder: Path, setting: str | None, system: str | None, paper: str | None) -> None:
    """Start a campaign from a setting, or an empty world.

    \b
    Examples:
      gamerunner new my-world
      gamerunner new my-world --system d20
      gamerunner new tuesdays --setting gapnack
    """
    from generator.rolls.new_campaign import claimed, copy_world

    world = _world(setting, system) if setting else Campaign(NEUTRAL_WORLD, Games().chosen(system or ANY).name)
    with claimed(folder):
        copy_world(world, folder, paper, system or "")
    warn_of_system(world, system or ANY)
    click.echo(
        "\n  gamerunner ".join([f"Made {folder}. In it, try:", "roll party --save", "roll adventure --save", "serve"])
    )


@click.command("list")
@options(world_options, format_option())
def list_command(setting: str | None, system: str | None, form: str | None) -> None:
    """List the settings, games, methods and tables.

    \b
    Example:
      gamerunner list --setting mourning
    """
    worlds = {name: Campaign(folder) for name, folder in bundled_settings().items()}
    is_one = setting or system or enclosing_campaign(Path.cwd())
    chosen = [Campaign.choose(setting, system)] if is_one else worlds.values()
    tables = {
        world.root.name: list(dict.fromkeys(table.name for table in world.tables.all or world.all_tables().all))
        for world in chosen
    }
    known = next(iter(chosen)).settings.games
    games = [known.named(name) for name in known.names]
    if form == "json":
        settings = {name: world.system for name, world in worlds.items()}
        echo_json({"settings": settings, "systems": {game.name: game.methods for game in games}, "tables": tables})
        return
    sections = {
        "Settings": [(name, f"{world.settings.tagline} ({world.system})") for name, world in worlds.items()],
        "Systems and their methods": [(game.name, f"{game.title}: {', '.join(game.methods)}") for game in games],
        "Tables": [(name, ", ".join(names) or "none") for name, names in tables.items()],
    }
    text = click.HelpFormatter(max_width=100)
    for title, rows in sections.items():
        with text.section(title):
            text.write_dl(rows)
    click.echo(text.getvalue(), nl=False)
