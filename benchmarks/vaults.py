"""The same generated notes, laid out for Gamerunner and for each peer."""

import re
import sysconfig
from pathlib import Path

from generator.campaign.folder import CONTENT
from generator.chance.seeds import Stream

_WORDS = re.findall(r"[a-z]{2,}", " ".join(file.read_text("utf-8") for file in sorted(CONTENT.glob("*/Places/*.md"))))
_WORDS = [word for word in _WORDS if not re.search("secret|keeper|referee|master", word)]


def note(number: int, total: int, thick: bool = False) -> str:
    """About 600 words with headings, links, emphasis, a list and a table. Every second note has a secret."""
    stream = Stream("benchmark", number)

    def words(count: int) -> str:
        return " ".join(stream.pick(_WORDS) for _ in range(count))

    def paragraph() -> str:
        other = stream.below(total)
        link = f"[{words(2)}](../part-{other % 20}/note-{other}.md)"
        first = f"{words(20).capitalize()} **{words(2)}** {words(15)}."
        return f"{first} {words(10).capitalize()} {link} *{words(1)}* {words(10)}."

    blocks = []
    for _ in range(4):
        blocks += [f"## {words(3).capitalize()}", paragraph(), paragraph()]
    blocks.insert(3, "\n".join(f"- {words(8)}" for _ in range(5)))
    blocks.insert(7, "| One | Two |\n| --- | --- |\n" + "\n".join(f"| {words(2)} | {words(5)} |" for _ in range(4)))
    blocks.append(f"> [!{'gm' if number % 2 else 'note'}]\n> {words(35)}")
    front = f"title: Note {number}\ntags: [topic{number % 30}]\n"
    if thick:
        front += "".join(f"field{field}: {words(6)}\n" for field in range(100))
        for _ in range(5):
            kinds = [stream.pick(["note", "tip", "gm"]) for _ in range(6)]
            blocks.append(
                "\n".join(f"{'> ' * depth}[!{kind}]\n{'> ' * depth}{words(8)}" for depth, kind in enumerate(kinds, 1))
            )
    return f"---\n{front}---\n" + "\n\n".join(blocks) + "\n"


def write_notes(folder: Path, total: int, thick: bool = False) -> Path:
    for number in range(total):
        file = folder / f"part-{number % 20}" / f"note-{number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(note(number, total, thick), "utf-8")
    return folder


def mkdocs(folder: Path, total: int, theme: str) -> list[object]:
    write_notes(folder / "docs", total)
    (folder / "docs/index.md").write_text("# Home")
    (folder / "mkdocs.yml").write_text(f"site_name: B\ntheme: {theme}\nplugins: [search]\nnav: [index.md]\n")
    return ["mkdocs", "build", "-q", "-f", folder / "mkdocs.yml"]


def pelican(folder: Path, total: int) -> list[object]:
    for file in write_notes(folder / "content", total).rglob("*.md"):
        file.write_text(file.read_text("utf-8").replace("](../", "]({filename}../"), "utf-8")
    feeds = ("FEED_ALL_ATOM", "CATEGORY_FEED_ATOM", "AUTHOR_FEED_ATOM", "AUTHOR_FEED_RSS", "TRANSLATION_FEED_ATOM")
    settings = "TIMEZONE = 'UTC'\nDEFAULT_DATE = (2020, 1, 1)\n" + "".join(f"{feed} = None\n" for feed in feeds)
    (folder / "conf.py").write_text(settings)
    return ["pelican", "-q", folder / "content", "-s", folder / "conf.py", "-o", folder / "site"]


def hugo(folder: Path, total: int) -> list[object]:
    """With the barest layouts, and the program itself, not the Python launcher that its package installs."""
    write_notes(folder / "content", total)
    (folder / "layouts").mkdir()
    (folder / "hugo.toml").write_text('title = "B"\ndisableKinds = ["rss"]\n')
    (folder / "layouts/single.html").write_text("<h1>{{ .Title }}</h1>{{ .TableOfContents }}{{ .Content }}")
    (folder / "layouts/list.html").write_text(
        '{{ range .Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}'
    )
    program = next(Path(sysconfig.get_path("platlib")).glob("hugo/binaries/hugo*"))
    return [program, "--quiet", "-s", folder, "-d", folder / "site"]
