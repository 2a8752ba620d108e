"""Composing an adventure from a GM's own notes, in a small world and a large one."""

from pathlib import Path

from benchmarks.measure import compare, ours, row

_VILLAIN = "---\nkind: villain\ngoal: To own the harbour\nweakness: Pride\nlair: '[[Note 1]]'\n---\nUses [[Note 0]]."


def measure() -> None:
    for size in (15, 1000):
        world = Path(f"world-{size}")
        world.mkdir()
        (world / "gamerunner.toml").write_text('system = "ferpg"\n', "utf-8")
        (world / "Villain.md").write_text(_VILLAIN, "utf-8")
        for number in range(size - 1):
            head = ("kind: npc\nrole: docker\nwant: To rest", "kind: place", "tags: lore")[number % 3]
            prose = " ".join(f"A few words about [[Note {(number * 7 + step) % (size - 1)}]]." for step in range(20))
            (world / f"Note {number}.md").write_text(f"---\n{head}\n---\n{prose}\n", "utf-8")
        adventure, character = compare(
            [ours(f"roll {kind} --setting {world}") for kind in ("adventure", "character")], 5
        )
        row(f"`roll adventure`, composed from {size:,} notes", adventure, "`roll character`", character, 4)
