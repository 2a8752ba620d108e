"""What is left out leaves no hole. In these texts, ∅ is the mark of something left out."""

import pytest

from generator.editions.plug_ins.scripts import left_out
from generator.editions.plug_ins.tidying import LEFT_OUT, tidy


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a **∅** b", "a b"),
        ('# Bo *"∅"*\na', "# Bo\na"),
        ("a (∅, ∅).", "a."),
        ("**a** ∅ **b**", "**a** **b**"),
        ("a\n**Race:** ∅\nb", "a\nb"),
        ("- a\n- **Race**: ∅\n- b", "- a\n- b"),
        ("- Race: ∅\n  - b", "- Race:\n  - b"),
        ("**Bob** ∅", "**Bob**"),
        ("He left. Then he said: ∅", "He left. Then he said:"),
        ("|a|b|\n|-|-|\n|Race|∅|\n|Age|3|\n|Home||", "|a|b|\n|-|-|\n|Age|3|\n|Home||"),
        ("|a|b|c|\n|-|-|-|\n|Race|∅|3|", "|a|b|c|\n|-|-|-|\n|Race||3|"),
        ("a\n\n## B\n### C\n\n∅\n\n---\n## D\n## E\ne", "a\n\n## D\n## E\ne"),
        ("# Title\n∅", "# Title"),
        ("> [!infobox]\n> # **∅**\n> ![[∅]]\n> ###### Bio\n> | | |\n> |-|-|\n> **Age** | ∅ |\n\na", "a"),
        ("> [!infobox]\n> **Age** ∅\n> **Home** Ulm", "> [!infobox]\n> **Home** Ulm"),
        ("> [!column]\n>> [!a] A\n>> ∅\n>\n>> [!b] B\n>> b", "> [!column]\n>\n>> [!b] B\n>> b"),
        ("> [!column]\n>> [!a] A\n>> ∅\n>\n>^box\n\na", "a"),
        ("> [!tip] Only a title\n\n∅", "> [!tip] Only a title"),
    ],
)
def test_what_is_emptied_goes(text, expected):
    assert tidy(text.replace("∅", LEFT_OUT)) == expected + "\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\n```dataviewjs\nx\n```\nb", "a\n\nb"),
        ("> [!a]\n> ```dataviewjs\n> x\n\n> [!b]\n> b", "> [!b]\n> b"),
        ("- a\n- ```button\n  x\n  ```\n- b", "- a\n- b"),
        ("a `INPUT[text:x]` `BUTTON[y]` `$= dv.z` b", "a b"),
        ("```js\nx\n```\n`$5` `=`", "```js\nx\n```\n`$5` `=`"),
    ],
)
def test_scripts_and_controls_are_left_out(text, expected):
    assert tidy(left_out(text)).rstrip("\n") == expected
