import pytest

BARROW = {
    "scores": "{STR: 3d6, DEX: 3d6, WIL: 3d6}",
    "derived": "{Slots: 6 + floor(STR / 3)}",
    "tracks": "{HP: 1d6}",
    "test": "d20 <= score",
    "approaches": "{force: STR, stealth: DEX, talk: WIL}",
}


@pytest.fixture
def game(write):
    """Makes the test's folder a campaign of Barrow, with some keys changed. None leaves one out."""

    def game(body="The rules.", **changes):
        lines = "".join(f"{key}: {value}\n" for key, value in (BARROW | changes).items() if value is not None)
        write("gamerunner.toml", 'system = "barrow"\n')
        return write("Barrow.md", f"---\nkind: game\nname: barrow\ntitle: Barrow\n{lines}---\n{body}\n")

    return game


@pytest.fixture
def vera(write):
    return write("Vera.md", "---\nkind: character\nscores: {STR: 12, DEX: 9, WIL: 15}\ntracks: {HP: 4}\n---\n")
