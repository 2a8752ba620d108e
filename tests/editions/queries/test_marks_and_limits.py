"""What the GM is shown of what players lose, and what queries that run away may cost."""

from pathlib import Path

import pytest

from generator.cache import Memo
from generator.editions.named_notes import chosen_pages
from generator.editions.queries.answers import Answerer
from generator.problems import Refusal
from generator.queries import limits

SPY = {"GM/Spy.md": "#spy"}
SPIES = "```dataview\nLIST FROM #spy\n```\n"


def test_a_heading_that_players_lose_is_marked_and_its_namesake_is_not(read):
    found = read(SPY | {"Town.md": f"Hi.\n\n## People\nOdo.\n\n## People\n{SPIES}"})
    assert found.players["Town.md"] == "Hi.\n\n## People\nOdo.\n"
    assert found.gm["Town.md"].startswith("Hi.\n\n## People\nOdo.\n\n## People {.secret}\n")


def test_a_callout_that_players_lose_has_its_title_marked(read):
    inside = "".join(f"> {line}\n" for line in SPIES.splitlines())
    found = read(SPY | {"Town.md": f"Hi.\n\n> [!tip]- Lurkers\n{inside}\n> [!info]\n{inside}"})
    assert found.players["Town.md"] == "Hi.\n"
    assert "> [!tip]- « Lurkers »\n" in found.gm["Town.md"]
    assert "> [!info] « Info »\n" in found.gm["Town.md"]


def test_the_gms_printout_marks_results_that_players_lack(write):
    for path, text in (SPY | {"Town.md": SPIES, "gamerunner.toml": ""}).items():
        write(f"v/{path}", text)
    _, (page,), _ = chosen_pages([Path("v/Town.md")], "gm")
    assert page.text.strip() == "- \x0e[[Spy]]\x0f"


def test_players_do_not_get_a_view_that_sounds_secret(read):
    views = "views:\n- {name: GM only, order: [file.path]}\n- {name: All, order: [file.name]}\n"
    found = read({"Cast.base": views, "Town.md": "![[Cast.base]]\n\n![[Cast.base#GM only]]\n"})
    assert found.players["Town.md"].count("[[Town]]") == 1
    assert "Town.md" not in found.players["Town.md"]
    assert "«Town.md»" in found.gm["Town.md"]


def test_after_three_runaways_a_notes_queries_wait_until_those_are_mended(read):
    memo, last = Memo(), "`= this.file.name`"
    runaways = [f'`= padleft("a", {n}000000)`' for n in (1, 2, 3)]
    found = read({"Town.md": " ".join([*runaways, last]), "Inn.md": last}, memo)
    assert [problem.code for problem in found.problems] == ["query-limit"] * 4
    assert (found.players["Town.md"], found.players["Inn.md"].strip()) == ("", "Inn")
    assert read({"Town.md": " ".join([*runaways[1:], last])}, memo).players["Town.md"].strip() == "Town"


def test_many_slow_queries_stop_the_build_before_all_have_run(read, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 3)
    notes = {f"N{number:02}.md": "`= this.a + 1 + 2 + 3 + 4`" for number in range(30)}
    few = read(dict(list(notes.items())[: limits.SLOW_QUERIES]))
    assert [problem.code for problem in few.problems] == [limits.SLOW] * limits.SLOW_QUERIES
    asked, real = [], Answerer._answer
    monkeypatch.setattr(Answerer, "_answer", lambda *given: asked.append(given) or real(*given))
    with pytest.raises(Refusal, match=r"N00\.md.*more than 12 queries take too long"):
        read(notes)
    assert len(asked) == limits.SLOW_QUERIES + 1


def test_a_base_is_read_as_a_note_is_however_it_was_saved(read):
    base = "formulas:\r\n\xa0 twice:\xa02 * 21\r\nviews:\r\n- order: [formula.twice]\r\n"
    assert "| 42 |" in read({"Cast.base": base, "Town.md": "![[Cast.base]]"}).players["Town.md"]


def test_a_heading_over_only_a_script_is_marked(read):
    found = read({"Town.md": "Hi.\n\n## People\n```dataviewjs\ndv.list([])\n```\n"})
    assert found.players["Town.md"] == "Hi.\n"
    assert "## People {.secret}\n" in found.gm["Town.md"]


def test_an_edit_reaches_every_query_that_shares_a_notes_tasks(read):
    memo, tasks = Memo(), "```dataview\nTASK\n```\n"
    read({"A.md": tasks, "B.md": tasks, "Jobs.md": "- [ ] Row"}, memo)
    players = read({"Jobs.md": "- [ ] Sail"}, memo).players
    assert players["A.md"] == players["B.md"] == "- [ ] Sail\n"
