"""Each way of marking a secret in a note's text. `X` is secret, and `P` is public."""

import re
from pathlib import Path

import pytest
from helpers import marked_and_unmarked
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.editions.audience import PLAYERS, Audience, name_key
from generator.editions.cut import cut, mark
from generator.publish.html.convert import convert

CASES = [
    # Lead-ins
    "1. **Secret:** X\n2. P",
    "- [ ] **GM note:** X\n- [x] P",
    "__Secret:__ X\n\nP",
    "*GM note:* X",
    "**GM note** X",
    "**GM Note: **X",
    "- **[GM only]** X\n  - X\n- P",
    "**GM note (if they ask about the cellar):** X",
    "**GM note if they ever ask about the cellar** X",
    "**GM:** X",
    "[GM] X",
    "GM note: X\n\nP",
    "🔒 ***Geheim***: X",
    "<b>GM note:</b> X",
    "*GM note: X, and more\nthan one line of X.*\n\nP",
    "P. **Secret:** X\n\nP",
    "P (GM: X (X)) P [Secret: X] P",
    "> P\n>\n> **Secret:** X\n>\n> P",
    "**Race:** P\n**Job:** P\n\n**GM:** X",
    "**Appearance:** P is tall and thin.\n\n**Personality:** P is gruff.\n\n**GM:** X",
    "**Vera:** P!\n\n**GM:** X",
    "**Vera:** P!\n**Jack:** P?\n\n**GM note:** X",
    "%%\n**Vera:** X.\n**Jack:** X.\n%%\n\n**GM:** X",
    # A label alone
    "**Secrets:**\n- X\n- X\n\nP",
    "**GM Notes:**\n\nX\n\nP",
    "**GM Notes**\n\nX as follows:\n\n1. X\n\nP",
    "**Secrets:**\n\n| X |\n|---|\n| X |\n\nP",
    "**Secrets:**\n\n```\nX\n```\n\nP",
    "**Secrets:**\n\n## P\nP",
    "- **GM notes:**\n- X\n- P",
    "> [!gm]\n- X\n\nP",
    "> [!note] GM notes\n\nX\n\nP",
    "> [!gm] X\n\nP",
    "%% gm-only %%\nX\n%% /gm-only %%\n\nP",
    "P\n\n%% GM start %%\nX\n\n## X\n%% end %%\n\nP",
    "P\n\n<!-- secret -->\nX\n\n# X",
    "P [spoiler]X\n\nX[/spoiler] P",
    # Headings and callouts
    *(
        f"## {label}\nX\n### X\nX\n## P"
        for label in ("🔒 Secret", "Spoilers!", "3. Secret", "Secret: X", "Segreti", "<u>GM</u>")
    ),
    "## Secrets\n%%\n## X\n%%\nX\n\n## P",
    "## GM Notes\nX\n---\nX\n\n## P",
    "Secrets\n=======\nX\n\nP\n=======",
    "> [!secret-note]\n> X\n\nP",
    "> [!note] For the Keeper\n> X",
    "> [!note|for=Vera]\n> X",
    "> [!gm]\n> X %%X\nX%% X\n> - X\n\nP",
    # Other syntax
    '<h3 class="secret">X</h3>\n\nP',
    "<div hidden>X</div>\n\nP",
    'P <span style="display:none">X</span> P',
    "<p style='color: red; VISIBILITY : hidden'>X</p><p>P</p>",
    '<style>.a > .b, #c { display: none }</style>\n\n<p class="b">X</p><p id=c>X</p><p class="a">P</p>',
    '<table><tr><td>P</td></tr><tr class="gm-only"><td>X</td></tr></table>',
    "::: secret\nX\n:::\n\nP",
    ":::: note\nP\n\n::: {.gm}\nX\n:::\n\nP\n::::",
    ":::warning[GM only]\nX\n:::\nP",
    "!!! ad-secret\n    X\n\nP",
    "!!! note GM notes\n    X\n\nP",
    "!!! gm\n    X\n%%\nX\n%%\n    X\n\nP",
    "```ad-secret\nX\n```\n\nP",
    "```ad-note\ntitle: GM notes\ncollapse: closed\nX\n```\nP",
    "````ad-note\nP %%X%%\n```ad-gm\nX\n```\nP\n````",
    "```ad-gm\nX\n```js\nX\n```\nX\n```\n\nP",
    "> [!note]\n> P\n> ~~~ad-spoiler\n> X\n> ~~~\n> P",
    "P ||X|| P >!X!< P",
    "P\n\n>! X\n\nP",
    "| P | P |\n|---|---|\n| P | ||X|| |",
    "P\nsecret:: X\nP:: P\n\nP [gm_notes:: X [[X]]] (Hidden:: X) P",
    "| P | Secret | P |\n|---|:-:|---|\n| P | X | [[a\\|P]] |",
    "P | GM notes\n---|---\nP | X",
    "| | |\n|---|---|\n| P | P |\n| **Secret** | X |",
    "secretLair:: X\n\nP [P %%X%%](b.md)",
    "X\n{: .secret}\n\nP",
    "P\n\n> [!gm]\n> X[^1]\n\n[^1]: X",
    "**_GM note:_** X\n\n~~Secret:~~ X\n\nP<br>**Secret:** X",
    "GM NOTES\nX\n\nP\n\n- Secrets\n- P",
    "P[^1]\n\n[^1]: P. **GM note:** X",
    '::: {class="secret"}\nX\n:::\n\nP',
    "```spoiler-block\nX\n```\n\nP",
    "<table><tr><th>P</th><th>Secret</th></tr><tr><td>P</td><td>X</td></tr></table>",
    # Labels as people type them
    *(
        f"## {label}\nX\n## P"
        for label in ("S E C R E T", "G M N O T E S", "S.E.C.R.E.T.", "Se\u200bcret", "![[a.png]] Secret", "Secret ^a1")
    ),
    "## What the party doesn't know\nX\n## P\n\n**True identity:** X\n\n## Major spoilers\nX",
    *(f"{label} X\n\nP" for label in ("`Secret:`", "`GM`", "`Secret`:", "<kbd>GM</kbd>", "(GM only)", "【GM】")),
    *(f"{label}X\n\nP" for label in ("GM note - ", "Secret -> ", "SECRET! ", "DM NOTE:", "Secret：", "GM NOTE ")),
    *(f"P{label} X\n\nP" for label in (". `Secret:`", ", **Secret:**", " — GM note:", ". Secret:", "<br>Secret:")),
    "(GM note: X) P {GM: X} P (secret - X) P [X]{.secret} P",
    "- X (GM only)\n  - X\n- P\n- X **[secret]**\n\nX (DM note)\n\nP",
    "- Secrets\n  - X\n- P\n\nSecrets\n- X\n\nP",
    "**GM note:** X\n- X\n\nP",
    "**Name:** P\n**Secret:** X\nX\n**Proof:** X",
    "**GM:** X\n**Why:** X",
    "**Secret:** X\n**Motive:** X",
    "> **GM Note**\n>\n> X\n>\n> X\n\nP\n\n> [!note]\n> GM only\n> X\n>\n> X",
    '> [!note] <span style="color:red">Secret</span>\n> X',
    "| P | P | P |\n|---|---|---|\n| Secret | X | X |\n| P | P | Secret: X |",
    "<ul><li><b>Secret:</b> X</li><li>P</li></ul>\n\n<p><strong>GM note:</strong> X</p><p>P</p>",
    '<div id="secret">X</div><div data-gm-only>X</div><fieldset><legend>GM only</legend>X</fieldset>\n\nP',
    "<dl><dt>Secret</dt><dd>X</dd><dt>P</dt><dd>P</dd></dl>",
    "<table><tr><th>Secret</th><td>X</td></tr><tr><th>P</th><td>P</td></tr></table>",
    "P. *GM note: X.* P **Secret: X** P. 🔒 Secret: X",
    "Hidden: X\n\nGM note - X: X\n\nP",
    "(GM note on the cellar): X\n\n**Secret** lair:: X\nX\n\nP. **Secrets:**\n- X\n\nP",
    "**Secret**:: X\nP:: P\n\n- P - **GM notes:**\n  - X\n- P",
    # Lines that divide a note
    "## Begin GM section\nX\n## X\nX\n## End GM section\n\nP",
    "P\n\n[GM ONLY]\nX\n\n## X\nX\n[END GM ONLY]\n\nP",
    "**BEGIN SECRET**\n\nX\n\nX\n\n**END SECRET**\n\nP",
    "P\n\n--- GM ONLY ---\n\nX\n\nX",
    "P\n\n*Everything below is for the GM only.*\n\nX\n\n# X",
    "P\n\n## Players stop reading here\nX\n## X",
    # Nothing here is secret
    "`secret` is P, and `hidden: true` is P.\n\n`secret: true` is P",
    "- P (hidden)\n- P (DM)\n- Hidden - P\n\nGM decides P, and she told her **secret**: P",
    "GM - P is there.\nVera - P!\nJack - P?\n\n(GM) P is there.\n(Vera) P!\n(Jack) P?",
    "GM: P is there.\nVera: P!\nJack: P?",
    "`Hidden` is P\n\n## Hidden Corner\nP",
    "## Magical Secrets\nP\n\n## Recap (no spoilers)\nP\n\n***Keeper of Secrets.*** P",
    "**GM:** P\n**Vera:** P!\n**Jack (whispering):** P?",
    "**Novice:** P takes a free action.\n\n**Adept:** P takes two of them.\n\n**Master:** P takes them all.",
    "*Ask your GM before you choose P.*\n\n**The GM decides how P ends.**",
    "Radio log:\n[10:32]: P\n[Vera]: P!",
    "[10:32]: P\n[Vera]: P!",
    "|P||P|\n|-|-|-|\n|P||P||",
    "<b>!P!</b> and P || P\n\n>![[a.png]]\n>P",
    "## Secrets {.public}\nP\n\n**Secret:** {.public} P\n\n> [!tip] GM tips {.public}\n> P",
    "`%% P %%` and `||P||`\n\n```\n::: secret\nP\n```ad-gm\n```",
    '<div class="overflow-hidden" aria-hidden="true" style="opacity:0.5">P</div>',
]


def numbered(text):
    """Each X and P made into a word of its own."""
    count = iter(range(10_000))
    return re.sub(r"\b[XP]\b", lambda letter: f"{letter[0]}w{next(count)}", text)


def words(letter, text):
    return set(re.findall(rf"\b{letter}w[0-9]+", text))


def holds(text):
    """Players get every public word and no other, and the GM's page marks exactly the rest."""
    public = cut(text, PLAYERS).text
    assert words("[XP]", public) == words("P", text), public
    assert words("P", convert(public).html) == words("P", text), public
    gm = mark(text)[0]
    marked, unmarked = (words("[XP]", " ".join(found)) for found in marked_and_unmarked(convert(gm).html))
    assert (marked, unmarked) == (words("X", text), words("P", text)), gm
    assert gm.count("\n") == text.count("\n")


@pytest.mark.parametrize("text", CASES)
def test_a_marker(text):
    holds(numbered(text))


LABELS = [
    "Secret",
    "GM note",
    "DM only",
    "Spoilers",
    "Keeper's notes",
    "Geheimnis",
    "Notes du MJ",
    "Segreti",
    "Секреты",
    "Tylko dla MG",
]
ORDINARY = ["The Secret Garden", "Tower of Secrets", "Master Vernam", "History", "Hidden Valley", "Тайны замка"]
DECORATIONS = ["{}", "🔒 {}", "{}!", "({})", "3 {}", "{} ⚠️"]
SYNTAXES = [
    "**{label}:** {w}",
    "*{label}*: {w}\n{w}",
    "__{label}:__ {w}",
    "[{label}] {w}",
    "1. **{label}:** {w}\n   - {w}",
    "- [ ] **{label}:** {w}",
    "**{label}:**\n- {w}\n- {w}",
    "> [!note] {label}\n> {w}\n>\n> - {w}",
    '!!! note "{label}"\n    {w}',
    "::: tip {label}\n{w}\n:::",
    "```ad-info\ntitle: {label}\n{w}\n```",
    "<details><summary>{label}</summary>\n\n{w}\n\n</details>",
    "| P | {label} |\n|---|---|\n| P | {w} |",
    "#### {label}\n{w}\n\n- {w}\n\n#### P",
]
NESTINGS = [
    lambda text: "> P\n>\n" + re.sub("(?m)^", "> ", text),
    lambda text: "> [!info] P\n> P\n>\n" + re.sub("(?m)^", "> ", text),
    lambda text: "* P\n\n" + re.sub("(?m)^", "  ", text),
    lambda text: "!!! tip\n    P\n\n" + re.sub("(?m)^", "    ", text),
]


@st.composite
def labelled(draw):
    is_secret = draw(st.booleans())
    label = draw(st.sampled_from(DECORATIONS)).format(draw(st.sampled_from(LABELS if is_secret else ORDINARY)))
    label = draw(st.sampled_from([str, str.upper, str.lower]))(label)
    text = draw(st.sampled_from(SYNTAXES)).format(label=label, w="X" if is_secret else "P") + "\n\nP"
    for nest in draw(st.lists(st.sampled_from(NESTINGS), max_size=2)):
        text = nest(text)
    return text


@given(st.lists(labelled(), min_size=1, max_size=3))
@settings(max_examples=600)
def test_any_label_in_any_syntax_at_any_depth(blocks):
    holds(numbered("\n\nP\n\n".join(blocks)))


@pytest.mark.parametrize(
    "terms", ["for=Zoe", "for=[[Zoë Kohl]]", "for=[[People/Zoë Kohl|Zo]]", "for=Jack and Zoë", "for: ZOE, Jack"]
)
def test_a_block_reaches_its_character_whatever_its_title(terms):
    text, zoe = f"> [!gm|{terms}] Secret\n> hers\n", Audience(names=frozenset(map(name_key, ["Zoë", "Zoë Kohl"])))
    assert cut(text, zoe).text == "> [!only-you] Secret\n> hers\n"
    assert cut(text, PLAYERS).text == ""


def test_a_revealed_block_is_no_longer_marked_and_knows_its_game_session():
    text, later = "Inn.\n\n> [!gm|reveal=2]\n> cellar\n", Audience.during(3)
    assert cut(text, Audience.during(2)) == ("Inn.\n", ())
    assert cut(text, later).revealed == ((2, "> [!revealed]\n> cellar\n"),)
    assert mark(text, later)[0] == "Inn.\n\n> [!revealed]\n> cellar\n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a\n\n> [!gm]\n- b", "is empty"),
        ("a\n\n<!-- secret -->\nb", "no closing partner"),
        ("a\n\n||b", "never closed"),
        ("a\n\nGM only below this line\n\nb", "to the end of the note"),
    ],
)
def test_a_marker_that_hides_more_than_it_holds_is_reported(run, write, text, said):
    write("v/Note.md", text)
    assert re.search(f"Note.md:[34]: warning: .*{said}", run("build v --strict", 1).stderr)


def test_the_campaigns_own_style_sheets_hide_too(run, write):
    write("v/.obsidian/appearance.json", '{"enabledCssSnippets": ["mine"]}')
    write("v/.obsidian/snippets/mine.css", ".redacted { display: none } .view p { display: none }")
    write("v/Note.md", '<p class="redacted">canary</p><p>shown</p>')
    run("export markdown v --out out")
    assert Path("out/Note.md").read_text() == "<p>shown</p>\n"


@pytest.mark.parametrize(
    "above",
    ["| a | b |\n|---|---|\n| 1 | 2 |", "a | b | c\n-|-|-\n1 | 2 | 3", "- a\n%% b %%", "> a\n<!-- b -->", "<div>"],
)
@pytest.mark.parametrize(
    "table",
    [
        "| Name | Secret |\n|---|---|\n| shown | canary |",
        "| | |\n|---|---|\n| shown | 1 |\n| Secret | canary |",
        "| Name | GM notes |\n|---|---|\n| shown | canary |\n|---|---|\n| shown | canary |",
        "| Secret |\n|---|\n| canary |\n\nshown",
    ],
)
def test_a_table_keeps_its_secrets_whatever_is_straight_above_it(above, table):
    public = cut(f"{above}\n{table}\n", PLAYERS).text
    assert "shown" in public
    assert "canary" not in public


def test_a_column_or_item_leaves_no_trace():
    assert cut("| a | Secret | b |\n|---|---|---|\n| 1 | x | 2 |", PLAYERS).text == "| a | b |\n|---|---|\n| 1 | 2 |\n"
    assert cut("- a\n- **GM:** x\n- b ||x||, c", PLAYERS).text == "- a\n- b, c\n"


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("1. **Secret:** x\n2. a\n3. b", "1. a\n2. b"),
        ("Steps:\n1. %%x%%\n2. a", "Steps:\n1. a"),
        ("%%\n1. x\n2. y\n%%\n3. a", "1. a"),
        ("1. a\n\n2. GM: x\n\n3. b\n   1. GM: y\n   2. c\n4. GM: z\n5. d", "1. a\n\n2. b\n   1. c\n3. d"),
        ("> 1) GM: x\n> 2) a", "> 1) a"),
        ("1. a\n\nText\n\n1. GM: x\n2. b", "1. a\n\nText\n\n1. b"),
        ("1. a\n1. GM: x\n1. b", "1. a\n1. b"),
        ("1. a\n2. GM: x\n2. b\n\nText\n\n7. c", "1. a\n2. b\n\nText\n\n7. c"),
    ],
)
def test_a_numbered_list_has_no_gap_where_a_secret_was(text, public):
    assert cut(text, PLAYERS).text == public + "\n"
