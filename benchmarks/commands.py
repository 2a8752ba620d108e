"""The commands other than `build` that read a whole campaign, each with an empty cache."""

from pathlib import Path

from benchmarks import vaults
from benchmarks.measure import ours, removing, row, run
from benchmarks.site import cold

_LINES = {
    "`check`": ("check campaign", None),
    "`changes`": ("changes campaign", None),
    "`export zip`": ("export zip campaign --out exported.zip", None),
    "`export markdown`": ("export markdown campaign --out exported", 1),
    "`export foundry`": ("export foundry campaign --out exported", 1),
    "`init`": ("init campaign --yes", None),
    "`prep --no-pdf`": ("prep campaign --no-pdf", 1),
    "`reveal`": ("reveal Boss --setting campaign", 1),
    "`close`": ("close campaign --no-upkeep", None),
}


def measure() -> None:
    vaults.write_notes(Path("campaign"), 1000)
    Path("campaign/Boss.md").write_text("---\nkind: npc\n---\n", "utf-8")
    run(cold("campaign"))
    built = run(cold("campaign"))
    for work, (line, goal) in _LINES.items():
        row(f"{work}, 1,000 notes", run(ours(line, removing("cache", "exported"))), "our cold build", built, goal)
