"""`gamerunner serve`."""

import gc
from pathlib import Path

import click

from generator.cli.options import report_briefly, tell
from generator.cli.progress import progress
from generator.cli.site import folder_argument, open_campaign, session_option


@click.command("serve")
@folder_argument
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free one.")
@session_option
@click.option("--open", "opens", is_flag=True, help="Open the GM's site in your browser.")
def serve_command(folder: Path | None, port: int, session: int | None, opens: bool) -> None:
    """Run tonight's game from your browser, and preview both sites as you write.

    \b
    Example:
      gamerunner serve --open
    """
    from generator.publish.desk.running import serve

    def started(url: str) -> None:
        gc.freeze()
        click.echo(f"GM:      {url}gm/\nPlayers: {url}players/")
        tell("Press Ctrl-C to stop.")
        if opens:
            click.launch(f"{url}gm/")

    try:
        with progress() as step:
            serve(open_campaign(folder).root, port, session, step, started, report_briefly)
    except KeyboardInterrupt:
        tell("Stopped.")
