"""A real browser, and sites that several tests read."""

import pytest
from click.testing import CliRunner
from helpers import JACK

from generator.cli import gamerunner

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 400"><circle cx="200" cy="200" r="90"/></svg>'
FILLER = "\n\n".join(["Rain falls on the roofs, and nobody goes out."] * 60)
TOWN = {
    "gamerunner.toml": 'title = "Test"\nsystem = "ferpg"\nsession = 3',
    "Home.md": "Welcome to [[Łódź]], the [[Long Read#Cellars|cellars]] and [[Plot|a plot]].\n\n![[plan.svg]]",
    "01 World/Łódź.md": "---\nkind: place\ndate: 1926-03-14\n---\nA café by the river. %%unseen%%\n\n## GM notes\nsmugglers",
    "01 World/Deep/Deeper/Well.md": "A wash-house stands by it, near l'auberge and the boat yard. 東京の地図",
    "02 Lore/Long Read.md": f"## Roofs\n{FILLER}\n\n## Cellars\nDamp.\n\n{FILLER}\n\n> [!tip]- Folded\n> A silver key.\n\n## End\n{FILLER}",
    "02 Lore/Keys.md": "## Iron\nA key.\n\n## Other\nSome silver.",
    "Lanterns/The Lantern.md": "Bright.",
    "Lanterns/Zeal.md": "## Lantern makers\nThey work late.",
    **{f"Lanterns/A{number}.md": "One lantern hangs here." for number in range(106)},
    "Plot.md": "---\naudience: gm\naliases: [Grand Design]\n---\nunseen",
    "Schemes/Easy Terms.md": "---\nkind: scheme\n---\nA moneylender.\n\n## Cast\nThe moneylender.",
    "Years Owed.md": "---\nkind: adventure\nscheme: Easy Terms\n---\nA moneylender.",
    "Map.md": "---\nkind: map\nimage: plan.svg\n---\n- [[Łódź]] @ 25, 50\n- [[Keys]] @ 70, 50\n- [[Well]] @ 71, 51\n- [[Plot]] @ 90, 20",
    "Jack.md": JACK,
    "plan.svg": PICTURE,
}


@pytest.fixture(params=[390, 1180], ids=["phone", "desktop"])
def tab(request, open_tab):
    return open_tab(request.param)


@pytest.fixture
def phone(open_tab):
    return open_tab(390)


def _built(folder, *commands):
    for command in commands:
        result = CliRunner().invoke(gamerunner, command, env={"GAMERUNNER_CACHE_DIR": str(folder.parent / "cache")})
        assert result.exit_code == 0, result.output
    return folder / "site"


@pytest.fixture(scope="session")
def town(tmp_path_factory):
    """The address on disk of the sites built from `TOWN`."""
    folder = tmp_path_factory.mktemp("town") / "v"
    for name, text in TOWN.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return _built(folder, ["build", str(folder), "--no-pdf"]).as_uri()


@pytest.fixture(scope="session")
def mobhits(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mobhits") / "v"
    return _built(folder, ["new", str(folder), "--setting", "mobhits"], ["build", str(folder), "--no-pdf"]).as_uri()


@pytest.fixture
def vault(run, write):
    """Writes notes by name, or any file by its path, and builds them into `v/site`."""

    def vault(files, options=""):
        for name, text in files.items():
            write(
                f"v/{name}" + ("" if name.endswith((".toml", ".svg", ".html", ".css")) else ".md"),
                text or PICTURE * name.endswith(".svg"),
            )
        return run(f"build v --no-pdf {options}")

    return vault
