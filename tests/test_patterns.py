"""Regular expressions must match alike in every Python that we support."""

import re
from pathlib import Path

import generator

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[0-9]*,[0-9]*\}+)\+(?!,)")


def test_no_group_is_repeated_possessively():
    """Before 3.11.5, as on Debian 12, `(?:ab?c)*+` matches all of `aca`. Write `(?>(?:ab?c)*)`."""
    sources = Path(generator.__file__).parent.rglob("*.py")
    lines = ((file.name, line) for file in sources for line in file.read_text("utf-8").split("\n"))
    assert [found for found in lines if POSSESSIVE_GROUP.search(found[1])] == []
