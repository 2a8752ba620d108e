"""The same generated notes, laid out for Gamerunner and for each peer."""

import re
import shutil
import sysconfig
from pathlib import Path

from PIL import Image

from generator.campaign.worlds import CONTENT
from generator.chance.seeds import Stream

_WORDS = re.findall(r"[a-z]{2,}", " ".join(file.read_text("utf-8") for file in sorted(CONTENT.glob("*/Places/*.md"))))
_WORDS = [word for word in _WORDS if not re.search("secret|keeper|referee|master", word)]


_PICTURES = 20


def path_of(number: int) -> str:
    """One note in five is four folders deep."""
    deeper = f"area-{number % 7}/site-{number % 3}/rooms/" if number % 5 == 4 else ""
    return f"part-{number % 20}/{deeper}note-{number}.md"


class _Writer:
    """The parts of one note."""

    def __init__(self, number: int, total: int) -> None:
        self._stream, self._total = Stream("benchmark", number), total
        self.top = "../" * path_of(number).count("/")

    def words(self, count: int) -> str:
        return " ".join(self._stream.pick(_WORDS) for _ in range(count))

    def paragraph(self) -> str:
        link = f"[{self.words(2)}]({self.top}{path_of(self._stream.below(self._total))})"
        first = f"{self.words(20).capitalize()} **{self.words(2)}** {self.words(15)}."
        return f"{first} {self.words(10).capitalize()} {link} *{self.words(1)}* {self.words(10)}."

    def table(self) -> str:
        rows = (f"| {face} | {self.words(4)}{', 2d6 of them' * (face == 3)} |" for face in range(1, 7))
        return "| d6 | Result |\n| --- | --- |\n" + "\n".join(rows)

    def stat_block(self) -> str:
        actions = "".join(f"  - name: {self.words(1)}\n    desc: {self.words(10)} 1d8+2\n" for _ in range(3))
        numbers = "ac: 13\nhp: 22\nspeed: 30 ft.\nstats: [15, 12, 14, 8, 10, 9]\n"
        return f"```statblock\nname: {self.words(2)}\n{numbers}actions:\n{actions}```"


def prose(number: int, total: int) -> list[str]:
    """About 600 words, in blocks: headings, links, emphasis, a list, a dice table and a callout, often a secret one."""
    writer, blocks = _Writer(number, total), []
    for _ in range(4):
        blocks += [f"## {writer.words(3).capitalize()}", writer.paragraph(), writer.paragraph()]
    blocks.insert(3, "\n".join(f"- {writer.words(8)}" for _ in range(5)))
    blocks.insert(7, writer.table())
    return [*blocks, f"> [!{'gm' if number % 2 else 'note'}]\n> {writer.words(35)}"]


def note(number: int, total: int) -> str:
    """Prose under 15 fields. Some notes have an infobox, a stat block, a query, a picture or a broken link too."""
    writer, blocks = _Writer(number + total, total), prose(number, total)
    if number % 5 == 0:
        rows = "".join(f"\n> | Field {field} | `= this.field{field}` |" for field in range(3))
        blocks.insert(0, f"> [!infobox]\n> | | |\n> | --- | --- |{rows}")
    if number % 10 == 1:
        blocks.insert(-1, writer.stat_block())
    if number % 20 == 2:
        blocks.insert(-1, f"```dataview\nLIST FROM #topic{number % 30} SORT file.name LIMIT 10\n```")
    if number % 10 == 3:
        blocks.insert(1, f"![{writer.words(2)}]({writer.top}pictures/picture-{number // 10 % _PICTURES}.jpg)")
    if number % 4 == 0:
        blocks.insert(2, f"See [[Not written {number}]].")
    fields = "".join(f"field{field}: {writer.words(3)}\n" for field in range(13))
    return f"---\ntitle: Note {number}\ntags: [topic{number % 30}]\n{fields}---\n" + "\n\n".join(blocks) + "\n"


def write_picture(file: Path, number: int, size: tuple[int, int] = (800, 600)) -> None:
    """Something with as much detail as a photograph."""
    file.parent.mkdir(parents=True, exist_ok=True)
    detail = Image.effect_mandelbrot(size, (-0.75 + number / 5000, 0.1, -0.73, 0.12), 60)
    Image.merge("RGB", (detail, Image.linear_gradient("L").resize(size), detail.rotate(180))).save(file, quality=88)


def write_notes(folder: Path, total: int) -> Path:
    for number in range(total):
        file = folder / path_of(number)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(note(number, total), "utf-8")
    for number in range(_PICTURES):
        write_picture(folder / f"pictures/picture-{number}.jpg", number)
    return folder


def mkdocs(folder: Path, notes: Path, theme: str) -> list[object]:
    shutil.copytree(notes, folder / "docs")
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


def quartz(folder: Path, notes: Path, checkout: str) -> list[object]:
    """Quartz is not a package, so `checkout` is a folder in which it has been installed."""
    shutil.copytree(notes, folder / "content")
    return [
        "npm",
        "--prefix",
        checkout,
        "run",
        "quartz",
        "--",
        "build",
        "-d",
        folder / "content",
        "-o",
        folder / "site",
    ]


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
