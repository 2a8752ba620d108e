"""What several test files share."""

import html
import re
from html.parser import HTMLParser
from pathlib import Path

SETTINGS = ["mobhits", "gapnack", "sevenmarch", "mourning"]
JACK = """---
kind: character
system: ferpg
name: Jack Spencer
occupations: {Detective: 7, Cop: 3, Criminal: 2}
defends_with: Cop
gear: [Revolver, Overcoat]
---
Free notes.
"""


def tree(folder):
    """Every file under a folder."""
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def everything_in(folder):
    """The names and contents of all files but fonts, in lower case, to search for a leak."""
    files = {name: data for name, data in tree(folder).items() if not name.endswith(".ttf")}
    return "\n".join(name + html.unescape(data.decode(errors="ignore")) for name, data in files.items()).lower()


def main_of(page):
    return re.search(r"<main.*</main>", Path(page).read_text("utf-8"), re.DOTALL)[0]


class _Marks(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open, self.words = [], {True: set(), False: set()}

    def handle_starttag(self, tag, attributes):
        if tag not in ("br", "hr", "img", "input", "meta", "link", "source"):
            self.open.append("secret" in (dict(attributes).get("class") or "").split())

    def handle_startendtag(self, tag, attributes):
        pass

    def handle_endtag(self, tag):
        del self.open[-1:]

    def handle_data(self, data):
        self.words[any(self.open)].update(re.findall(r"\w+", data))


def marked_and_unmarked(markup):
    """The words of some HTML that are inside an element of the class `secret`, and those that are not."""
    marks = _Marks()
    marks.feed(markup)
    return marks.words[True], marks.words[False]
