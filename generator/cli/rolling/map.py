"""`gamerunner roll map`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from generator.cli.options import options, paper_option, seed_option, seed_or_new, tell
from generator.problems import Misuse

if TYPE_CHECKING:
    from generator.editions.audience import Audience

#: The fewest and the most rooms. With more, their numbers would be too small to read on one page.
ROOMS = (3, 40)


def _audience(context: click.Context, option: click.Parameter, name: str) -> "Audience":
    from generator.editions.audience import EVERYONE, GM, PLAYERS

    return PLAYERS if name == EVERYONE else GM


@click.command("map", short_help="Roll a floor plan.")
@click.option("--rooms", type=click.IntRange(*ROOMS), default=8, metavar="N", help="From 3 to 40.  [default: 8]")
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The .svg, .png or .pdf to write."
)
@click.option("--title", metavar="TEXT", help="The name of the place, which also picks its style and furniture.")
@click.option(
    "--style",
    type=click.Choice(("building", "cave", "dungeon"), case_sensitive=False),
    help="[default: what suits the title, or dungeon]",
)
@click.option(
    "--for",
    "audience",
    type=click.Choice(("gm", "players"), case_sensitive=False),
    default="gm",
    callback=_audience,
    help="The players' copy has no numbers and no secret door.  [default: gm]",
)
@options(seed_option, paper_option)
def roll_map(
    rooms: int,
    out: Path,
    title: str | None,
    style: str | None,
    audience: "Audience",
    seed: str | None,
    paper: str | None,
) -> None:
    """Roll a floor plan with numbered rooms, two ways in, loops and a secret door.

    \b
    Examples:
      gamerunner roll map --rooms 12 --style cave --out cave.png
      gamerunner roll map --title "The Old Mill" --seed mill --for players --out mill.pdf
    """
    from generator.adventures.maps.floor_drawing import floor_drawing
    from generator.adventures.maps.floor_plan import random_plan
    from generator.chance.seeds import Stream

    if out.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise Misuse("a map is written as SVG, PNG or PDF", remedy="end --out with .svg, .png or .pdf")
    plan = random_plan(rooms, Stream(seed_or_new(seed), "map"))
    key = {room: (int(room), "") for room in plan.plots} if audience.gm else None
    style = style or ("" if title else "dungeon")
    title = " ".join("".join(letter if letter.isprintable() else " " for letter in title or f"The {style}").split())
    svg = floor_drawing(plan, title, key, style=style)
    if out.suffix.lower() == ".svg":
        from generator.files import write_whole

        out.parent.mkdir(parents=True, exist_ok=True)
        write_whole(out, svg.encode())
        tell(f"Wrote {out}")
    else:
        from generator.campaign.folder import Campaign
        from generator.campaign.settings import Settings
        from generator.campaign.worlds import enclosing_campaign
        from generator.cli.printing import deliver_document
        from generator.publish.printing import drawing_document

        here = enclosing_campaign(Path.cwd())
        deliver_document(drawing_document(svg, title, Campaign(here).settings if here else Settings(), out, paper), out)
