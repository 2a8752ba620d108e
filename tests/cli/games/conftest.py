from pathlib import Path

import pytest

from generator.cli.games.notes import load

_NUMBERS = {
    "ferpg": "occupations: {Cop: 7, Spy: 3}",
    "frps": "abilities: {fighting: 3, practical: 2, people: 2}",
    "diy": "stats: {physical_power: d8}",
}


@pytest.fixture
def table(write):
    """Makes the test's folder a campaign of one game: Vera Pike, Odo, and the Duke with three thugs."""

    def table(system, rulings=""):
        numbers = _NUMBERS[system]
        write("gamerunner.toml", f'system = "{system}"\n[rulings]\n{rulings}\n')
        for name in ("Vera Pike", "Odo"):
            write(f"Characters/{name}.md", f"---\nkind: character\n{numbers}\n---\nMy words.\n")
        write(
            "Villains/Duke.md", f"---\nkind: villain\n{numbers}\nfollowers: {{name: thug, count: 3, {numbers}}}\n---\n"
        )

    return table


@pytest.fixture
def record():
    """The complete record in the note that has this file name."""
    return lambda name: load(next(Path().rglob(f"{name}.md"))).record
