"""The manual's commands and programs run, each page's from an empty folder."""

import glob
import re
import shlex
from pathlib import Path

import click
import pytest

from generator.cli import gamerunner

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def steps(page):
    """In order: each note that a page says to write, as its path and text, and each command with the output shown."""
    found = re.findall(
        r"(?ms)^`([^`\n]+\.md)`:\n\n```markdown\n(.*?)^```|^```console\n(.*?)^```", page.read_text("utf-8")
    )
    for name, note, console in found:
        yield from [(name, note, "", "")] if name else ()
        yield from (("", "", *step) for step in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", console))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.stem)
def test_commands(page, run, monkeypatch):
    """Each line of output that a page shows must be printed, in that order. An ellipsis stands for any text."""
    for name, note, line, shown in steps(page):
        if name:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(note, "utf-8")
            continue
        program, *words = shlex.split(line, comments=True)
        if program == "cd":
            monkeypatch.chdir(words[0])
            continue
        assert program == "gamerunner"
        result = run(shlex.join(found for word in words for found in sorted(glob.glob(word)) or [word]))
        printed = iter(" ".join(row.split()) for row in result.output.splitlines())
        for row in filter(str.strip, shown.splitlines()):
            wanted = ".*".join(map(re.escape, " ".join(row.split()).split("…")))
            assert any(re.fullmatch(wanted, one) for one in printed), f"{line}: {row}\n{result.output}"


@pytest.mark.parametrize("program", blocks(ROOT / "docs/python.md", "python"), ids=lambda text: str(len(text)))
def test_programs(program):
    assert "assert" in program
    exec(program, {"__name__": "__main__"})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def commands(command=gamerunner, line=""):
    yield line
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{line} {name}")


@pytest.mark.parametrize("line", list(commands()))
def test_every_help_has_an_example(run, line):
    assert f"gamerunner{line} " in run(f"{line} --help").stdout.partition("Example")[2].replace("\n", " \n")
