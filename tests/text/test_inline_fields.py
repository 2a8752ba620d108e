import pytest

from generator.text.inline_fields import inline_fields, with_fields_shown


@pytest.mark.parametrize(
    ("text", "fields", "shown"),
    [
        ("Home town:: [[Brine]]", [("Home town", "[[Brine]]")], "**Home town:** [[Brine]]"),
        ("> - **Rank**:: 6", [("Rank", "6")], "> - **Rank:** 6"),
        ("**Rank::** *high*", [("Rank", "*high*")], "**Rank:** *high*"),
        (
            "He is [mood:: [[Sour]] (very)] at (age:: 61).",
            [("mood", "[[Sour]] (very)"), ("age", "61")],
            "He is **mood:** [[Sour]] (very) at 61.",
        ),
        ("std::vector", [("std", "vector")], None),
        ("`a:: b` [[Act::One]] [x](a::b)\n::: note\nWell, then:: no", [], None),
        ("> ```\n> a:: b", [], None),
    ],
)
def test_inline_fields(text, fields, shown):
    assert [field[:2] for field in inline_fields(text)] == fields
    assert with_fields_shown(text) == (shown or text)
