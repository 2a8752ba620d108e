"""Markdown that only Obsidian reads."""

import pytest

from generator.text.blocks import outline, with_tables_ended
from generator.text.repairs import repaired


@pytest.mark.parametrize(
    "text",
    [
        "| a | b |\n|\t---\t|\t:-:\t|\n| 1 | 2 |",
        "|\n---|---|\n1 | 2 |",
        "> [!infobox]\n> ###### Facts\n>  |\n> ---|---|\n> 1 | 2 |",
        "> ###### Facts\n>  | |\n> ---|---|\n> 1 | 2 |",
        "| a |\n|---|---|\n| 1 | 2 |",
        "| a | [[b|c]] |\n|---|\n| 1 | 2 |",
        ">> ## Facts\n>>  |\n> ---|---|\n> 1 | 2 |",
        "> [!note]\n> a | b\n> -|-\n> 1 | 2",
        "- Item\n| a | b |\n|---|---|\n| 1 | 2 |",
        "> 1. Item\n>    - Inner\n> | a | b |\n> |---|---|\n> | 1 | 2 |",
        "> Said\n| a | b |\n|---|---|\n| 1 | 2 |",
    ],
)
def test_loose_tables_are_tables(text):
    mended = repaired(text)
    (row,) = (block for block in outline(mended).root.walk() if block.kind == "TableRow")
    assert [mended[cell.start : cell.end].strip() for cell in row.children] == ["1", "2"]
    assert mended.count("\n") == text.count("\n")
    assert repaired(mended) == mended


@pytest.mark.parametrize(
    "text",
    [
        "a | b\n--|--\n1 | 2",
        "| a | b |\n|-|-|\n| 1 | 2 | 3 |\n| - |",
        "```\n| a |\n|---|---|\n![[a]]^b\n```",
        "Title | more\n---",
        "See [[a|b]]\n|---|---|",
        "|---|",
    ],
)
def test_other_text_is_left_as_it_is(text):
    assert repaired(text) == text


def test_a_fence_in_a_callout_may_lack_its_margin():
    assert repaired(">```dataview\nLIST\n>FROM #a\n>```\n") == ">```dataview\n>LIST\n>FROM #a\n>```\n"
    assert repaired(">>```dataview\n>LIST\n>>```") == ">>```dataview\n>>LIST\n>>```"
    assert repaired(">>```dataview\nLIST\n>\nafter") == ">>```dataview\n>>LIST\n>\nafter"


def test_a_label_may_touch_an_embed():
    assert repaired("![[a.png]]^id\n") == "![[a.png]] ^id\n"


def test_a_fence_in_a_callout_may_close_without_the_space_that_it_opened_with():
    assert repaired("> ```frames\nframe: Map\n>```\n") == "> ```frames\n> frame: Map\n>```\n"


@pytest.mark.parametrize("margin", ["", "> "])
@pytest.mark.parametrize(
    ("below", "blocks"),
    [
        ("One\ntwo | three", [("Table", 2), ("Paragraph", 0)]),
        ("^id\nOne", [("Table", 3), ("Paragraph", 0)]),
        ("%%One%%\n|3|4|", [("Table", 4)]),
        ("One\n|c|\n|-|\n|5|\nTwo", [("Table", 2), ("Paragraph", 0)] * 2),
    ],
)
def test_text_straight_under_a_table_ends_it(margin, below, blocks):
    text = margin + f"|a|b|\n|-|-|\n|1|2|\n{below}".replace("\n", f"\n{margin}")
    for same in (text, with_tables_ended(text)):
        root = outline(same).root
        found = (root.children[0] if margin else root).children
        assert [(block.kind, len(block.children)) for block in found] == blocks
        assert all(same[block.start :].startswith(("|", "One", "Two")) for block in found)
