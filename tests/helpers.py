"""What several test files share."""

import html
import re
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
