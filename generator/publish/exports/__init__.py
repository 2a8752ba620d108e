"""An edition in the form that another tool reads."""

from pathlib import Path
from typing import NamedTuple

from generator.cache import Memo
from generator.campaign.folder import Campaign
from generator.editions.opt_in import keep_opt_in
from generator.editions.survey import survey
from generator.editions.viewers import audience_named
from generator.problems import Misuse, Problem, unknown
from generator.progress import Progress, unseen
from generator.publish.exports.archive import write_zip
from generator.publish.exports.foundry import foundry_files
from generator.publish.exports.vault import vault_files
from generator.publish.output import output_folder

FORMATS = ("foundry", "markdown", "zip")


class Exported(NamedTuple):
    notes: int
    withheld: int
    problems: list[Problem]


def export(
    campaign: Campaign,
    form: str,
    out: Path,
    viewer: str = "players",
    session: int | None = None,
    progress: Progress = unseen,
) -> Exported:
    """`viewer` is players, gm or a character's name."""
    if form not in FORMATS:
        raise Misuse(unknown("export", form, FORMATS))
    audience = audience_named(campaign, viewer, session)
    if form == "zip":
        if audience.gm:
            raise Misuse("a zip is for putting online, so it never holds the GM's edition", remedy="leave out --for")
        built = write_zip(campaign, out, viewer if audience.names else None, session, progress)
        return Exported(next(iter(built.sites.values())), built.withheld_notes, built.problems)
    with output_folder(out, campaign.root, f"{form} export") as output:
        memo = Memo(progress=progress)
        # The GM's entries mark what the players lack, so their edition is read too.
        players = [audience_named(campaign, "players", session)] if audience.gm and form == "foundry" else []
        found = survey(campaign, [*players, audience], memo)
        keep_opt_in(campaign, output.notes, found.opt_in)
        edition = found.editions[-1]
        files, warnings = foundry_files(edition, found.editions[0], memo) if form == "foundry" else vault_files(edition)
        problems = found.problems + warnings + output.replace(("",), files, progress)
    return Exported(len(edition.pages), len(found.readings) - len(edition.pages), problems)
