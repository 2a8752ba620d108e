import pytest

from generator.problems import Refusal
from generator.queries.meta_bind import run_view
from generator.queries.values import text_of


@pytest.mark.parametrize(
    ("view", "text"),
    [
        ("VIEW[{size}]", "900"),
        ("VIEW[round({size} / {Odo#stats.hp}, 1)][math:saved]", "128.6"),
        ("VIEW[{Odo#jobs[0]} of {founded}][text]", "reeve of 1402-03-15"),
        ("VIEW[{ruler}][link]", "[[People/Odo.md|Odo]]"),
        ("VIEW[{Odo#art}][image]", "![[map.png|map.png]]"),
        ("VIEW[!\\[\\[{Odo#art}\\]\\]][text(renderMarkdown)]", "![[map.png]]"),
        ("VIEW[!\\[\\[{art}\\]\\]][text(renderMarkdown)]", "-"),
        ("VIEW[{size}][math(hidden)]", "-"),
        ("VIEW[{memory^size}]", "-"),
    ],
)
def test_views(reader, view, text):
    assert text_of(run_view(view, reader).rows[0].cells[0]) == text


@pytest.mark.parametrize(
    "view", ["VIEW[{size}][chart]", "VIEW[{size}", "VIEW[size + 1]", "VIEW[number({size} km, miles)]"]
)
def test_faults(reader, view):
    with pytest.raises(Refusal):
        run_view(view, reader)
