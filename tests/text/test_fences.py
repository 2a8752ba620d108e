"""Finding fenced blocks."""

import pytest

from generator.text.fences import fences, rewritten


@pytest.mark.parametrize(
    "text",
    [
        "``` Map x\na:\n  é\n```",
        "> ~~~map\n> a:\n>   é\n> ~~~",
        "- ```map\n  a:\n    é\n  ```",
        ">>```map\n>>a:\n>>  é\n>>```",
    ],
)
def test_code_comes_without_its_margin(text):
    assert [(fence.name, fence.code) for fence in fences(text)] == [("map", "a:\n  é\n")]
    assert fences(rewritten(text, lambda fence: fence.holding("```\nb")))[0].code == "```\nb\n"


def test_a_fence_left_open_ends_with_its_callout():
    assert rewritten("> ```map\n> a\n\n> [!tip]", lambda fence: "x", "map") == "> x\n\n> [!tip]"
