"""The GM's site marks as secret exactly what players lack. `X` is secret, and `P` is public."""

import re
import shutil
from pathlib import Path

from helpers import marked_and_unmarked
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

BLOCKS = [
    "P and %%X%% and ||X||.",
    "> [!gm]\n> X ![X](art.svg) `X`",
    "> [!gm|reveal=1]\n> P",
    "> [!gm|reveal=2]\n> X",
    "> [!gm|revealed_to=players@2]\n> P",
    "> [!gm|for=Vera]\n> X",
    "1. P\n2. **Secret:** X [[Hidden|X]]",
    "P[^p]\n\n> [!gm]\n> X[^x]\n\n[^p]: P\n\n[^x]: X",
    "| P | GM notes |\n|---|---|\n| P | X |",
    "| P | P |\n|---|---|\n| P | P |\n**Secret:** X\nX",
    "- P\n| P | GM notes |\n|---|---|\n| P | X |",
    "### P\nP\n\n### Secret: X\nX\n\n### P",
    '<div class="secret"><b>X</b></div>\n\n<p>P</p>',
    "![[Hidden]]",
    "![[Vera]]",
    "```statblock\nname: Ogre\nac: 12\nsecret: X\n```",
]
#: Front matter, and whether players get a note that has it.
FRONTS = {
    "kind: event\ndate: 1926-03-14": True,
    "kind: place\ntruth: X": True,
    "kind: npc\nreveal: 1\nlook: P\nwant: X": True,
    "kind: villain\nrevealed_to: {players: 2}\nlook: P\nweakness: X": True,
    "kind: event\ndate: 1926-03-15\naudience: gm": False,
    "kind: npc\nreveal: 2\nlook: P": False,
    "kind: place\naudience: [Vera]": False,
    "secret: ture": False,
}
VERA = "---\nkind: character\nsystem: ferpg\nname: Vera\noccupations: {Cop: 7}\nlook: P\nsecret: X\n---\n"

notes = st.lists(
    st.tuples(
        st.sampled_from(["", "World/", "World/Deep/"]),
        st.sampled_from(sorted(FRONTS)),
        st.lists(st.sampled_from(BLOCKS), max_size=4, unique=True),
    ),
    min_size=2,
    max_size=5,
)


def words_on(site):
    """Those that are marked somewhere, and those that are unmarked somewhere."""
    marked, unmarked = set(), set()
    for page in Path(site).rglob("*.html"):
        body = re.sub(r"(?s)<script.*?</script>|<svg.*?</svg>", "", page.read_text("utf-8").partition("<body")[2])
        is_secret = re.search(r'<main[^>]* class="[^"]*secret', body)
        found = marked_and_unmarked(("<body class=secret" if is_secret else "<body") + body)
        marked, unmarked = marked | found[0], unmarked | found[1]
    return ({word for word in words if re.fullmatch("[XP]w[0-9]+", word)} for words in (marked, unmarked))


@given(notes)
@settings(max_examples=20, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_the_gms_site_marks_exactly_what_players_lack(run, write, vault):
    shutil.rmtree("v", ignore_errors=True)
    count = iter(range(10_000))

    def numbered(text, is_public=True):
        return re.sub(r"\b[XP]\b", lambda letter: f"{letter[0] if is_public else 'X'}w{next(count)}", text)

    texts = {"Vera": numbered(VERA), "Hidden": numbered("---\naudience: gm\n---\nX")}
    for folder, front, blocks in vault:
        text = f"---\n{front}\n---\nP\n\n" + "\n\nP\n\n".join(blocks)
        texts[folder + numbered("P", FRONTS[front])] = numbered(text, FRONTS[front])
    write("v/gamerunner.toml", "session = 2")
    write("v/art.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")
    for name, text in texts.items():
        write(f"v/{name}.md", text)
    run("build v --no-pdf")
    public = set(re.findall(r"Pw[0-9]+", " ".join([*texts, *texts.values()])))
    assert set.union(*words_on("v/site/players")) == public
    marked, unmarked = words_on("v/site/gm")
    assert unmarked == public
    assert marked >= set(re.findall(r"(?<!!\[)Xw[0-9]+", " ".join([*texts, *texts.values()])))
