"""Large vaults, and the commands other than `build`."""

from pathlib import Path

from benchmarks import vaults
from benchmarks.measure import compare, ours, removing, row
from benchmarks.site import cold


def measure() -> None:
    for name, total in (("small", 1000), ("large", 10_000)):
        vaults.write_notes(Path(name), total)
        Path(name, "Boss.md").write_text("---\nkind: npc\n---\n")
    small, large = compare([cold("small"), cold("large")], 3)
    row("Cold build, 10,000 notes", large, "our 1,000", small, 11)
    for name, built, size in (("small", small, "1,000"), ("large", large, "10,000")):
        hide = lambda name=name: Path(name, "Boss.md").write_text("---\nkind: npc\n---\n")  # noqa: E731
        jobs = {
            "`prep --no-pdf`": (ours(f"prep {name} --no-pdf", removing("cache")), 1),
            "`reveal`": (ours(f"reveal Boss --setting {name}", hide), 1),
            "`export markdown`": (ours(f"export markdown {name} --out exported", removing("exported")), 1),
            "`export foundry`": (ours(f"export foundry {name} --out exported", removing("exported")), 1),
            "`check`": (ours(f"check {name}", removing("cache")), None),
            "`changes`": (ours(f"changes {name}", removing("cache")), None),
            "`close`": (ours(f"close {name} --no-upkeep"), None),
        }
        results = compare([job for job, _ in jobs.values()], 3 if name == "small" else 1)
        for (work, (_, goal)), result in zip(jobs.items(), results, strict=True):
            row(f"{work}, {size} notes", result, "our cold build", built, goal)
