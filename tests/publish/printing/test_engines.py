"""What must hold for both engines, and for the joining of parts."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pikepdf
import pytest

from generator.publish.printing.pdf import pluto, weasy
from generator.publish.printing.pdf.standby import Standby


def test_both_engines_put_the_same_words_on_the_same_pages(run, printed, monkeypatch, tmp_path):
    run("new game --setting gapnack")
    monkeypatch.chdir("game")
    run("roll party --count 2 --seed a --save")
    lines = ["print Characters", "print Characters --as cards", "print Characters --as tents", "print --as screen"]
    first = [printed(line) for line in lines]
    monkeypatch.setattr(weasy, "has_pango", lambda: False)
    monkeypatch.setenv("GAMERUNNER_CACHE_DIR", str(tmp_path / "empty"))
    for one, other in zip(first, map(printed, lines), strict=True):
        assert one.data != other.data
        assert [sorted(text) for text in one.texts] == [sorted(text) for text in other.texts]


@pytest.fixture
def chapters(write, filler):
    for name, link in (("One", "Three"), ("Two", "One"), ("Three", "Two")):
        write(f"Book/{name}.md", f"See [[{link}]] now.\n\n{filler(720)}")


def test_an_edit_lays_out_one_chapter_and_gives_what_a_fresh_run_would(
    engine, chapters, printed, filler, monkeypatch, tmp_path
):
    before = printed("print Book")
    with open("Book/One.md", "a") as note:
        note.write(f"\n\n{filler(1500)}")
    laid, spread = [], Standby.run
    monkeypatch.setattr(
        Standby, "run", lambda own, work, some, then: laid.extend(some) or spread(own, work, some, then)
    )
    edited = printed("print Book")
    assert [job.part.heading for job in laid] == ["One"] and len(edited.pages) > len(before.pages)
    (three,) = edited.pages_with("See Two")
    assert f"p.{three}" in edited.texts[2]
    monkeypatch.setenv("GAMERUNNER_CACHE_DIR", str(tmp_path / "empty"))
    assert printed("print Book").data == edited.data


def test_a_book_of_several_parts_keeps_its_tags_and_links(chapters, printed):
    with pikepdf.open(io.BytesIO(printed("print Book").data)) as pdf:
        tags = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        for page in pdf.pages:
            assert {tag.Pg.objgen for tag in tags[int(page.StructParents)]} == {page.obj.objgen}
            for link in page.get("/Annots", []):
                assert "/A" not in link and link.Dest[0].Type == "/Page" and int(link.StructParent) in tags


def test_plutoprint_reads_no_file_and_asks_no_server(without_pango, printed, write, capfd, monkeypatch):
    import plutoprint

    write("gamerunner.toml", "")
    drawing = write(
        "secret.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><text y="50">Butler</text></svg>'
    )
    write("templates/print/extra.css", f'.cover {{ background: url("{drawing.as_uri()}") }}')
    write("Note.md", "Words.")
    asked, make = [], plutoprint.ResourceData
    monkeypatch.setattr(plutoprint, "ResourceData", lambda data: asked.append(data) or make(data))
    assert "Butler" not in printed("print Note.md")
    assert "secret.svg" in capfd.readouterr().err and not any(b"Butler" in data for data in asked)


def test_figures_and_ligatures_can_be_searched_for(without_pango, printed, write):
    write("Key.md", "---\nkind: item\n---\nFifty officers, 1926.")
    assert "Fifty officers, 1926" in printed("print Key.md")


@pytest.mark.parametrize("rule", ("@page{size:0 0}", "@page book {\nmargin: 0; size: 1mm 297mm }", "@page{size:9e9in}"))
def test_an_impossible_page_is_refused(run, write, character, rule):
    write("gamerunner.toml", "")
    write("templates/print/extra.css", f"/* Mine */\n{rule}")
    character()
    said = run("print Jack.md --out a.pdf", status=1).stderr
    assert said.startswith(f"templates/print/extra.css:{2 + rule.count(chr(10))}: a page cannot") and "--paper" in said


def test_an_engine_that_fails_gives_a_message(without_pango, run, character, monkeypatch):
    character()
    monkeypatch.setattr(pluto, "_written", lambda book: 1 / 0)
    assert "could not be laid out" in run("print Jack.md --out a.pdf", status=1).stderr
    assert not Path("a.pdf").exists()


def test_a_mac_looks_for_homebrews_pango(monkeypatch):
    weasy.has_pango()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/mine")
    weasy._weasyprint.__wrapped__()
    assert os.environ["DYLD_FALLBACK_LIBRARY_PATH"].split(os.pathsep)[:2] == ["/mine", "/opt/homebrew/lib"]


def test_a_fresh_command_prints_through_its_standby_and_gives_the_same_bytes(run, write, tmp_path):
    write("Book/A.md", "One. " * 800)
    write("Book/B.md", "Two.")
    (tmp_path / "temp").mkdir()
    places = {"GAMERUNNER_CACHE_DIR": str(tmp_path / "other"), "TMPDIR": str(tmp_path / "temp")}
    command = [sys.executable, "-c", "from generator.cli import main; main()", "print", "Book", "--out", "a.pdf"]
    subprocess.run(command, env=os.environ | places, check=True, capture_output=True)
    run("print Book --out b.pdf")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert not list((tmp_path / "temp").iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize(("work", "said"), [("int", "ValueError"), ("lambda _: os._exit(1)", "was stopped")])
def test_what_goes_wrong_in_the_standby_reaches_the_command(work, said):
    script = f"""import os
from generator.publish.printing.pdf import standby as module
module.cores = lambda: 2
def work(text): return ({work})(text)
with module.standing_by():
    assert module.standby().has_pango()
    list(module.standby().run(work, [("x",)], print))"""
    assert said in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr


def test_the_cards_that_build_makes_have_tags(run, write):
    write("gamerunner.toml", "")
    write("Zed.md", "---\nkind: npc\nrole: cook\n---\n")
    run("build")
    with pikepdf.open("site/print/cards.pdf") as pdf:
        assert "/StructTreeRoot" in pdf.Root
