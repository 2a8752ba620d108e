"""The end of an evening: closing the game session, seeing what players will newly get, and building."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from generator.campaign.folder import Campaign
from generator.chance.seeds import new_seed
from generator.problems import Refusal
from generator.publish.check import changes
from generator.publish.desk.table import Done, Form, Table
from generator.publish.site.cards import View, shortened
from generator.week.close import closing_edits, current_session, roll_upkeep

_MOST_CHANGES, _MOST_LINES = 60, 6


def view(table: Table, form: Form) -> View:
    """The upkeep is rolled from a seed that the form carries, so that what is saved is what was shown."""
    campaign, seed = table.campaign, form["seed"] or new_seed()
    upkeep = roll_upkeep(campaign, seed) if form["closing"] else ()
    return {
        "session": current_session(campaign),
        "seed": seed,
        "upkeep": [owed.told for owed in upkeep],
        "has_changes": any(owed.changes for owed in upkeep),
    }


def close(table: Table, form: Form) -> Done:
    campaign, session = table.campaign, current_session(table.campaign)
    if form.number("session") != session:
        raise Refusal(f"session {form['session']} is not the current one", remedy="look at the panel again")
    recap, files = closing_edits(campaign, roll_upkeep(campaign, form["seed"]) if form["upkeep"] else ())
    said = f"Session {session} is closed. Write its recap in {campaign.path_of(recap)}."
    return Done(said, files, form={"closing": "", "seed": ""})


def news(table: Table, form: Form) -> Done:
    return Done(told=partial(_news, table.campaign.root))


def _news(root: Path) -> str:
    found = changes(Campaign(root))
    lines = []
    for change in found[:_MOST_CHANGES]:
        shown = [] if change.is_new else change.lines[:_MOST_LINES] + ["…"] * (len(change.lines) > _MOST_LINES)
        lines += [
            f"{'New' if change.is_new else 'Changed'}: {change.title}",
            *(f"    {shortened(one, 200)}" for one in shown),
        ]
    more = [f"…and {len(found) - _MOST_CHANGES:,} more. `gamerunner changes` lists all."] * (len(found) > _MOST_CHANGES)
    return "\n".join(lines + more) or "Nothing that the last build did not show them."


def build(table: Table, form: Form) -> Done:
    return Done(told=partial(_build, table.campaign.root))


def _build(root: Path) -> str:
    """The command runs in a process of its own, so that the desk stays quick while PDFs are made."""
    command = [sys.executable, "-P", "-m", "generator", "build", str(root)]
    run = subprocess.run(
        command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if run.returncode:
        raise Refusal(*(run.stderr.strip().split("\n")[-_MOST_CHANGES:]))
    return f"{run.stdout}{run.stderr}".strip()
