import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import main_of, tree

from generator.cache import Memo
from generator.editions.queries.answers import Answerer
from generator.publish.html.body import words_of

PEOPLE = {
    "People/Odo.md": "---\nhome: '[[Brine]]'\njobs: [reeve]\nmotive: greed\n---\n`= this.home`, `VIEW[{jobs}][text]`\n\n%% jobs:: spy %%\n",
    "People/Ysolde.md": "home:: [[Brine]]\n",
    "People/Wraith.md": "---\naudience: gm\nhome: '[[Brine]]'\n---\n",
    "Other.md": "```dataview\nLIST WHERE home = this.file.link\n```\n",
}
LOCALS = "```dataview\nTABLE jobs, motive WHERE home = this.file.link\n```\n"


def test_the_gm_sees_marked_what_players_lack(read):
    found = read(PEOPLE | {"Brine.md": LOCALS})
    assert found.players["Brine.md"] == "| File | jobs |\n| --- | --- |\n| [[Odo]] | reeve |\n| [[Ysolde]] |  |\n"
    assert found.gm["Brine.md"].splitlines() == [
        "| File | jobs | «motive» |",
        "| --- | --- | --- |",
        "| [[Odo]] | reeve<br>«spy» | «greed» |",
        "| «[[Wraith]]» |  |  |",
        "| [[Ysolde]] |  |  |",
    ]
    assert [(p.code, p.path, p.line, "'motive'" in p.fault) for p in found.problems] == [
        ("withheld-field", "Brine.md", 1, True)
    ]


def test_counts_and_groups_leave_out_what_is_hidden(read):
    found = read(
        PEOPLE
        | {
            "Brine.md": "`= length(this.file.inlinks)` live here.\n\n```dataview\nLIST length(rows) GROUP BY file.folder\n```"
        }
    )
    assert found.players["Brine.md"] == "2 live here.\n\n- 2\n- People: 2\n"
    assert found.gm["Brine.md"].startswith("«3» live here.") and "People: «3»" in found.gm["Brine.md"]


def test_an_empty_result_takes_its_callout_and_heading_with_it(read):
    found = read(
        {
            "A.md": "Text.\n\n## Locals\n\n> [!note] Who\n> ```dataview\n> LIST FROM #nobody\n\n## More\n\n**Age:** `= this.age`\nEnd.\n"
        }
    )
    assert found.players["A.md"] == "Text.\n\n## More\n\nEnd.\n"
    assert "> «No results.»" in found.gm["A.md"]


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("> [!note]\n> ```dataview\n> LIST FROM #t\n> ```\n> After.\n", "> [!note]\n> \n> - [[B]]\n> \n> After.\n"),
        ("- Item\n  ~~~dataview\n  LIST FROM #t\n  ~~~\n", "- Item\n  \n  - [[B]]\n"),
        ("| a |\n| - |\n| `= [[B\\|bee]]` |\n", "| a |\n| - |\n| [[B|bee]] |\n"),
        ("```meta-bind\nVIEW[{B#n} * 2]\n```\n", "4\n"),
        ("`=SUM(A1:A3)` and `= floor(STR / 2)` and `==`\n\n````\n`= this.x`\n````\n", None),
    ],
)
def test_where_a_query_may_stand(read, text, filled):
    notes = {"A.md": text, "B.md": "---\ntags: [t]\nn: 2\n---\n`= this.n`"}
    assert read(notes).players["A.md"] == (filled or text)


def test_a_query_that_cannot_be_read_costs_only_itself(run, write):
    write(
        "v/A.md",
        "---\nage: 3\n---\n```dataview\nLIST\n```\n\n```dataview\nLIST\nWHERE canary(\n```\n\nAge `= this.age`, `= this.(`.\n\n[[Nowhere]]\n",
    )
    for name in "BCDEFG":
        write(f"v/{name}.md", "Text.")
    said = run("check v").output
    assert "A.md:10: warning: a query was left out: expected a value at the end" in said
    assert "A.md:13: warning: a query was left out" in said
    assert "A.md:15: warning: there is no note 'Nowhere'" in said
    run("build v --no-pdf")
    page = main_of("v/site/players/a.html")
    assert "Age 3" in page and ">G<" in page and "canary" not in page


def test_a_base_can_be_embedded_or_linked(read):
    base = "filters: file.inFolder('People')\nviews:\n  - {type: list, name: Names}\n  - {type: cards, name: Cards, order: [file.name, jobs]}\n  - {type: table, name: GM only}\n"
    found = read(
        PEOPLE
        | {
            "A.md": "See [[Cast.base]]: ![[Cast.base#Cards]]",
            "_views/Cast.base": base.replace("\n", "\r\n"),
            "Plots.base": base,
        }
    )
    cards = "> [!cards]\n> - **[[Odo]]**<br>jobs: reeve\n> - **[[Ysolde]]**\n"
    assert found.players["A.md"] == f"See [[Cast.base]]: \n\n{cards}"
    assert found.players["Cast.base.md"] == f"## Names\n\n- [[Odo]]\n- [[Ysolde]]\n\n## Cards\n\n{cards}"
    assert "Plots.base.md" not in found.gm and "## GM only {.secret}" in found.gm["_views/Cast.base.md"]


def test_a_fault_in_a_base_is_reported_in_that_file(read):
    found = read({"A.md": "![[Bad.base]]\n\n![[Gone.base]]", "Bad.base": "views:\n  - type: table\n  name: [x"})
    assert [(problem.path, problem.line) for problem in found.problems] == [("Bad.base", 2), ("A.md", 3)]
    assert found.players["A.md"] == ""


def test_a_handout_runs_its_queries_on_what_players_know(run, write):
    write("v/Odo.md", "Text.")
    write("v/Canary plots/Other canary.md", "---\nkind: prop\n---\nText.")
    write(
        "v/GM/Bill.md",
        "---\nkind: prop\nfee: 12 crowns\n---\nPay `= this.fee`.\n\n```dataview\nLIST file.folder\n```\n",
    )
    run("build v --no-pdf")
    printed = Path("v/site/print/props.html").read_text("utf-8")
    bill = words_of(printed[printed.index("Pay 12") :]).splitlines()
    assert bill[:3] == ["Pay 12 crowns.", "Bill: Handouts", "Odo"]


def test_only_the_queries_that_an_edit_affects_run_again(read, monkeypatch):
    memo, ran, answer = Memo(), [], Answerer._answer
    read(PEOPLE | {"Brine.md": LOCALS + "\n`= this.file.name`"}, memo)
    monkeypatch.setattr(
        Answerer, "_answer", lambda self, page, key: ran.append((page.path, key[0])) or answer(self, page, key)
    )
    read({"People/Ysolde.md": "home:: [[Brine]]\n\nMore prose.", "New.md": "Text."}, memo)
    assert ran == []
    read({"People/Ysolde.md": "home:: [[Brine]]\njobs:: smith"}, memo)
    assert ran == [("Brine.md", "dataview")] * 2


def test_a_build_after_each_edit_equals_a_clean_build(run, write, monkeypatch, tmp_path):
    more = "\n```dataview\nTASK\n```\n\n`= [[Odo]].home.file.inlinks` `= [[Newcomer]]`\n\n![[All.base]]\n"
    for path, text in (PEOPLE | {"Brine.md": LOCALS + more, "All.base": "filters: home == this"}).items():
        write(f"v/{path}", text)
    edits = [
        ("People/Ysolde.md", "home:: [[Other]]\n- [ ] Pay"),
        ("People/Newcomer.md", "home:: [[Brine]]"),
        ("People/Odo.md", "---\naudience: gm\n---\nhome:: [[Brine]]"),
        ("All.base", "filters: home != this"),
        ("gamerunner.toml", 'public_fields = ["home"]'),
        ("People/Wraith.md", "---\nhome: '[[Brine]]'\n---\n"),
    ]
    monkeypatch.setenv("GAMERUNNER_CACHE_DIR", str(tmp_path / "kept"))
    run("build v --no-pdf --out again")
    for number, (path, text) in enumerate(edits):
        write(f"v/{path}", text)
        monkeypatch.setenv("GAMERUNNER_CACHE_DIR", str(tmp_path / "kept"))
        run("build v --no-pdf --out again")
        monkeypatch.setenv("GAMERUNNER_CACHE_DIR", str(tmp_path / f"clean{number}"))
        shutil.rmtree("clean", ignore_errors=True)
        run("build v --no-pdf --out clean")
        for site in ("players", "gm"):
            assert tree(Path("again", site)) == tree(Path("clean", site)), path


def test_a_vault_without_queries_does_not_import_the_engine(write):
    write("v/A.md", "`code` and a:: b")
    script = "import sys, pathlib; from generator.api import *; build(Campaign(pathlib.Path('v')), pdf=False); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert [
        name for name in modules if name.startswith(("generator.queries", "generator.editions.queries.", "regex"))
    ] == []
