"""Showing, printing and saving what was rolled."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from generator import limits
from generator.campaign.folder import Campaign
from generator.campaign.saved import save_record
from generator.campaign.worlds import enclosing_campaign
from generator.cli.options import echo_json, format_option, options, paper_option, report, shown, tell
from generator.cli.terminal import show
from generator.people.records import read_record
from generator.people.sheets import sheet_of
from generator.problems import Misuse
from generator.systems import ANY
from generator.systems.contract import Record

_FILES = ("html", "pdf", "png")
method_option = click.option(
    "--method", default="", metavar="M", help="A way to create characters; see `gamerunner list`."
)
uneven_option = click.option("--uneven", is_flag=True, help="Keep the dice as they fall, however unfair the party.")
printable_options = options(
    format_option(*_FILES),
    click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="The PDF, PNG or HTML file to write."),
    paper_option,
    click.option("--save", is_flag=True, help="Keep it as an editable note in the campaign."),
)


class Delivery(NamedTuple):
    """Where a result goes. `out` is set just when the form is that of a file."""

    form: str
    out: Path | None
    paper: str | None
    save: bool

    @classmethod
    def of(cls, count: int, form: str | None, out: Path | None, paper: str | None, save: bool) -> "Delivery":
        """Checked before anything is rolled."""
        ending = out.suffix.lower().lstrip(".") if out else ""
        form = form or (ending if out else "text")
        if out and (form not in _FILES or ending != form):
            raise Misuse(
                "--out writes PDF, PNG or HTML", remedy="end its name with .pdf, .png or .html, to match any --format"
            )
        if form in _FILES and not out:
            raise Misuse(f"--format {form} writes a file", remedy=f"name it with --out, as in --out tonight.{form}")
        if form in ("pdf", "png") and count > limits.PDF_COUNT:
            raise Misuse(
                f"that is past the limit of {limits.PDF_COUNT:,} for a {form.upper()}", remedy="use a smaller --count"
            )
        return cls(form, out, paper, save)


def warn_of_system(campaign: Campaign, asked: str | None = None) -> None:
    """Tells the GM why people have no numbers, unless they chose `any`. `asked` is what `--system` says."""
    named = asked or campaign.settings.system
    if campaign.system != ANY or named.lower() == ANY:
        return
    from generator.campaign.game_checks import system_warning

    if warning := not asked and system_warning(campaign):
        report([warning])
    elif named:
        tell(f"Gamerunner does not know the rules of '{named}', so people get only the numbers that you type.")
    else:
        tell("No game is set, so no numbers are rolled. `gamerunner list` shows the games and settings.")


def save_folder(campaign: Campaign) -> Path:
    """The campaign's folder; never the installed copy of a bundled setting."""
    return (enclosing_campaign(Path.cwd()) or Path.cwd()) if campaign.bundled else campaign.root


def deliver(stored: Sequence[Record], campaign: Campaign, delivery: Delivery) -> None:
    """Show, print and save records of one game."""
    ruleset = campaign.settings.ruleset(stored[0]["system"])
    records = [record | read_record(record, ruleset) for record in stored]
    if delivery.out:
        from generator.cli.printing import deliver_document
        from generator.publish.printing import rolled_document

        document = rolled_document(records, campaign.settings, delivery.out, delivery.paper, campaign.root)
        deliver_document(document, delivery.out)
        secrets = [f"{record['name']}: {record['secret']}" for record in records if record.get("secret")]
        if secrets and len(records) <= 24:
            tell("\n  ".join(["Secrets, which are not on the sheets:", *secrets]))
    if delivery.save:
        for record in stored:
            tell(f"Saved {shown(save_record(save_folder(campaign), record))}")
    if delivery.form == "json":
        echo_json(records)
    elif delivery.form == "text":
        show(sheet_of(record, ruleset) for record in records)
