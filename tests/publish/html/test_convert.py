"""What one note becomes by itself, where Obsidian has more than CommonMark."""

import re

import pytest

from generator.editions.cut import mark
from generator.publish.html.body import Ref
from generator.publish.html.convert import convert
from generator.publish.templating import Templates


def html(text):
    return convert(mark(text)[0]).html.replace("\n", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bell^[a *note* on [[Bob]]]", '<li id="fn-1">a <em>note</em> on <a href="ref:0">Bob</a>'),
        ("`&amp;` &amp;lt; [[a|b&nbsp;&lt;]]", '<code>&amp;amp;</code> &amp;lt; <a href="ref:0">b\xa0&lt;</a>'),
        ("`a^[b]`", "<code>a^[b]</code>"),
        ("$5 and $10, **$5**-$10", "<p>$5 and $10, <strong>$5</strong>-$10</p>"),
        ("`$a$`\n\n    $a<b$", "<code>$a$</code></p><pre><code>$a&lt;b$</code>"),
        ("$a*b*c$", "<i>a</i>*<i>b</i>*<i>c</i></span>"),
        ("> $$\n> \\frac{a+1}{2}\n> - x^2\n> $$", "(<i>a</i> + 1)/2 − <i>x</i><sup>2</sup></span>"),
        ("$\\frac{a$", "$\\frac{a$"),
        ("![[a.png|300|center]]", '<img alt="" class="picture-center" src="ref:0" width="300">'),
        ("![[a.png|A view|100x145]]", '<img alt="A view" height="145" src="ref:0" width="100">'),
        (
            "![right](a.png) ![[a.png|cover wsmall]]",
            'class="picture-right" src="ref:0"> <img alt="" src="ref:1" width="200">',
        ),
        ("[![[a b.png|9]]](https://example.org)", '<a href="ref:0"><img alt="" src="ref:1" width="9"></a>'),
        ("[[Bob]](the mayor) and [[Al]](ok)", '<a href="ref:0">Bob</a>(the mayor) and <a href="ref:1">Al</a>(ok)'),
        ("- [/] a\n- [-] b\n- [?] c", '"task begun">a</li><li class="task dropped">b</li><li class="task done">c'),
        ("**AC—**16", "<strong>AC—</strong>16"),
        ("%%## Plans%%\n\n%%- one%%", '>Plans</span></p><ul><li><span class="secret">one'),
        ("**[[Bo]] **a **b", '<strong><a href="ref:0">Bo</a> </strong>a <span>**b</span>'),
        ("|`dice: 1d4`|a|\n|-|-|\n|1-4|b|", '<img src="ref:1"><div class="table">'),
        ('a&#24;7&#24; [b](%187%18)\n```statblock\nname: "\\x187\\x18"\n```', '<p>a7 <a href="ref:0">b</a>'),
        ("~one~ ~~two~~", "~one~ <del>two</del>"),
        ("(see https://example.org/Red_(Dragons)).", ">https://example.org/Red_(Dragons)</a>)."),
        ("2d6*10 gp and 3d6*10 sp", '">2d6*10</a> gp and <a href="ref:1">3d6*10</a> sp'),
        ("a **** b :FasCrown: King at 10:30:", "<p>a  b King at 10:30:</p>"),
        ("<table><tr><td>a</td></tr></table>", '<div class="table"><table>'),
        ("| | |\n|-|-|\n|a|b|", "<table><tbody>"),
        ("|Facts||\n|-|-|\n|a|b|", '<th colspan="2">Facts</th></tr>'),
        ("> [!error]", '<div class="callout callout-danger"><p class="callout-title">Error</p>'),
        ("> [!attention] Mind", "callout-warning"),
        ("> [!info|no-t]\n> a", '<div class="callout callout-info"><p>a</p>'),
        ("> [!infobox|left]+\n> # Bo", '<div class="callout callout-infobox on-left"><h1'),
        (
            "> [!column|flex 3]\n>> [!tip]\n>> a",
            '<div class="callout callout-columns"><div class="callout callout-tip">',
        ),
        ("> [!statblock] Ogre\n> +6 to hit", '"creature"><p class="creature-name">Ogre</p><p><a href="ref:0">+6</a>'),
    ],
)
def test_obsidians_syntax(text, expected):
    assert expected in html(text)


@pytest.mark.parametrize("text", ["> [!infobox]", ">", "#", "**\x15**", "> [!column]\n>> [!infobox]"])
def test_nothing_is_drawn_around_nothing(text):
    assert convert(text).html == ""


def test_each_standard_callout_has_a_colour_and_an_icon():
    kinds = "abstract info todo tip success question warning failure danger bug example quote"
    shared, screen, paper = map(Templates().source, ("html/notes.css", "site/prose.css", "html/paper.css"))
    for kind in kinds.split():
        assert re.search(rf"\.callout-{kind}\b.*border-left-color", shared)
        assert f".callout-{kind} {{ --icon" in screen
        assert f".callout-{kind} > .callout-title::before" in paper


def test_maths_is_mathml_in_which_text_stays_text():
    (maths,) = convert(r"$\text{<script>}\href{javascript:a}{b}^2$").refs
    assert maths.name.startswith('<math display="inline">')
    assert "<msup>" in maths.name
    assert not re.search("<script|href", maths.name)


def test_a_frame_is_a_reference_to_its_address():
    body = convert('<iframe width="5" src="https://example.org/a?b=1&amp;c" title="Song" allowfullscreen></iframe>')
    assert body.refs == (Ref("url", "https://example.org/a?b=1&c"),)
    assert "iframe" not in body.html


def test_a_diagram_is_drawn_without_its_comments():
    body = convert('```mermaid\ngraph TD\n%% canary\nA[Duke] -->|hates| B %% canary\nclick A "canary"\n```')
    assert body.refs[0].name.startswith("<svg")
    assert "Duke" in body.refs[0].name
    assert "canary" not in repr(body)


@pytest.mark.parametrize("code", ["nonsense", "graph TD\n" + "a --> b\n" * 3000], ids=["unreadable", "long"])
def test_a_diagram_that_cannot_be_drawn_costs_only_itself(code):
    body = convert(f"```mermaid\n{code}\n```\nafter")
    assert [flaw.problem.code for flaw in body.flaws] == ["diagram"]
    assert "after" in body.html


def test_a_diagram_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr("generator.publish.html.converter.diagrams.MOST_SECONDS", 0)
    assert "seconds to draw" in convert("```mermaid\ngraph TD\nslow --> slower\n```").flaws[0].problem.fault


@pytest.mark.parametrize(
    ("item", "pin"),
    [
        ("Ferry @ 40, 40", (None, "Ferry", 40, 40, False, "")),
        ("[[Inn]] @ 70, 20 — cheap *beds*", (Ref("link", "Inn"), "Inn", 70, 20, False, "cheap beds")),
        ("Ferry @ 1, 2: to the [[Inn]]", (None, "Ferry", 1, 2, False, "to the Inn")),
        ("%%Lair @ 1, 2%%", (None, "Lair", 1, 2, True, "")),
        ("a\n\n## Secret\n- Lair @ 1, 2", (None, "Lair", 1, 2, True, "")),
    ],
)
def test_pins(item, pin):
    body = convert(mark(f"- {item}")[0], "map")
    assert body.pins == (pin,)
    assert "@" not in body.html


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("%%![[a.png]]%%", '<img alt="" class="secret"'),
        ("%%\n```\ncode\n```\n%%", '<pre class="secret">'),
        ("%%\n\n<div>a <img src='a.png'></div>\n\n%%", '<span class="secret">a </span><span class="secret"><img'),
        ("a %%b[^1]%%\n\n[^1]: c", '<li class="secret" id="fn-1">'),
        ("> [!gm]\n> b^[c]", '<li class="secret" id="fn-1">'),
        ("a[^1]\n\n## Secret\nb[^1]\n\n# End\n[^1]: c", '<li id="fn-1">'),
        ("a[^1]\n\n[^1]: c\n\n## Secret\nb", '</section><div class="footnotes">'),
        ("%%\n```statblock\nname: Ogre\nhp: 3\n```\n%%", '<div class="creature secret">'),
    ],
)
def test_whatever_lies_in_a_secret_is_marked(text, marked):
    assert marked in html(text)
