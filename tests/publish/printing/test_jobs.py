import os
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pikepdf
import pytest
from PIL import Image

from generator.campaign.folder import Campaign
from generator.editions.audience import GM, Audience
from generator.editions.survey import survey, with_prop_faces
from generator.publish import printing
from generator.publish.printing.pdf import making, weasy
from generator.publish.printing.pieces.props import FORMS

NO_PANGO = "import cffi\ndef fail(*a): raise OSError('cannot load library')\ncffi.FFI.dlopen = fail"


def editions(folder):
    campaign = Campaign(Path(folder))
    gm, players = survey(campaign, [GM, Audience()]).editions
    return gm, players, with_prop_faces(campaign, players, [page.path for page in gm.of_kind("prop")])


def command(*arguments, before="", **environment):
    script = f"{before}\nfrom generator.cli import main; main()"
    line = [sys.executable, "-c", script, *arguments]
    return subprocess.run(line, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("setting", "paper", "engine"),
    [
        ("mobhits", "a4", "weasyprint"),
        ("gapnack", "letter", "plutoprint"),
        ("sevenmarch", "letter", "weasyprint"),
        ("mourning", "a4", "plutoprint"),
    ],
    indirect=["engine"],
)
def test_a_campaign_prints_tightly(engine, run, run_json, proof, monkeypatch, setting, paper):
    run(f"new game --setting {setting}")
    monkeypatch.chdir("game")
    party = run_json("roll party --count 5 --seed a --save")
    (villain,) = run_json("roll villain --seed a --save")
    run("roll adventure --seed a --save")
    gm, players, faces = editions(".")
    documents = pickle.loads(pickle.dumps(printing.campaign_documents(gm, players, faces, None, paper)))
    assert list(documents) == ["characters", "cards", "props", "gm"]
    assert not any(document.problems for document in documents.values())
    sheets, cards, props, book = (proof(printed.data) for printed in printing.pdfs(list(documents.values())))
    for record in party:
        assert record["secret"] in props and record["secret"] in book and record["secret"] not in sheets
    assert not cards.lacks(villain["weakness"]) and villain["weakness"] in book and villain["weakness"] not in props
    assert len(sheets.pages) == 5 and len(book.pages) <= 5 + 9 * len(gm.of_kind("adventure"))
    cards.check_cards()
    for page in gm.of_kind("adventure"):
        short_words = re.findall(r"(?<![^ ])[a-z]{4,6}(?= )", re.sub(r"\[\[.*?\]\]", "", page.text))
        assert not book.lacks(" ".join(short_words))  # A longer one may be hyphenated over a page.
    adventures = " ".join(f'"{page.path}"' for page in gm.of_kind("adventure"))
    run(f"print {adventures} --as run-sheet --for gm --paper letter --out run.pdf")
    assert len(proof("run.pdf").pages) == len(gm.of_kind("adventure"))


def test_runes_come_in_two_versions(run, printed, monkeypatch):
    run("new game --setting mourning")
    monkeypatch.chdir("game")
    Path("Runes.md").write_text(
        "---\nkind: runes\nsystem: diy\naudience: players\nrunes: {give: verb}\nmeanings: {give: [bestow]}\n---\n"
    )
    assert "Give" in (cards := printed("print Runes.md")) and "bestow" not in cards
    assert "bestow" in printed("print Runes.md --for gm")
    assert printing.campaign_documents(*editions("."))["cards"].parts[0].markup.count(">Give<") == 2


def test_a_plain_vault_has_nothing_to_print(write):
    write("Note.md", "Words.")
    assert printing.campaign_documents(*editions(".")) == {}


def test_secrets_do_not_change_the_characters(character, write):
    found = set()
    for secret in ("Owes money", "Ждёт 漢"):
        character(more=f"secret: {secret}", notes=f"Known. [[Plot]] %%{secret}%%\n\n> [!gm]\n> ![[{secret}]]")
        write("GM/Plot.md", secret)
        document = printing.campaign_documents(*editions("."))["characters"]
        found.add((document.key, document.html()))
    assert len(found) == 1


def test_handouts_and_dense_notes(write, proof):
    write("Wire.md", "---\nkind: prop\nform: telegram\n---\nCOME ALONE")
    write("Rumour.md", "The well is dry.")
    _, _, faces = editions(".")
    wire, rumour = faces.pages["Wire.md"], faces.pages["Rumour.md"]
    handed = printing.handouts(faces, [(wire, "For Vera only"), (wire, ""), (rumour, "For Ben only")])
    handed, dense = (proof(p.data) for p in printing.pdfs([handed, printing.notes_document(faces, [rumour], "Prep")]))
    assert [handed.pages_with(text) for text in ("For Vera only", "COME ALONE", "For Ben only")] == [[1], [1, 2], [3]]
    assert dense.pages_with("well is dry") == [1] == [page.page_number for page in dense.pages]


@pytest.mark.parametrize("before", ("", NO_PANGO), ids=("weasyprint", "plutoprint"))
def test_the_same_input_gives_the_same_bytes_anywhere(write, character, tmp_path, before):
    character(more="portrait: face.png", path="one/Jack.md", notes="[[Letter]] [away](../secret.md)")
    write("one/Letter.md", "---\nkind: prop\naudience: players\nform: letter\n---\nDear Jack")
    write("one/gamerunner.toml", 'title = "Same"')
    Image.new("RGB", (40, 50), "red").save("one/face.png")
    shutil.copytree("one", "two")
    for seed, folder in enumerate(("one", "two")):
        settings = {"GAMERUNNER_CACHE_DIR": str(tmp_path / f"cache{seed}"), "PYTHONHASHSEED": str(seed)}
        for ending in ("pdf", "html"):
            assert command("print", folder, "--out", f"{folder}.{ending}", before=before, **settings).returncode == 0
    assert Path("one.pdf").read_bytes() == Path("two.pdf").read_bytes()
    assert Path("one.html").read_bytes() == Path("two.html").read_bytes()


def test_a_pdf_does_not_depend_on_what_was_printed_before(character, write):
    character()
    for form in FORMS:
        write(f"{form}.md", f"---\nkind: prop\nform: {form}\n---\nSome *words*.")
    _, _, faces = editions(".")
    sheet = printing.sheet_document(faces, faces.pages["Jack.md"])
    first = weasy.lay_out(sheet, sheet.parts[0])
    printing.pdfs([printing.handouts(faces, [(page, "")]) for page in faces.of_kind("prop")] + [sheet])
    assert weasy.lay_out(sheet, sheet.parts[0]) == first


def test_nothing_outside_the_edition_gets_in(engine, run, write, tmp_path):
    write("GM/Plot.md", "The butler.")
    links = '<a rel="attachment" href="GM/Plot.md">one</a> [two](GM/Plot.md) [three](file:///etc/hosts)'
    write("Note.md", f"{links}\n\n![A view](https://example.invalid/a.png)\n\n<script>alert(1)</script>")
    assert "is shown as a link" in run("print Note.md --out a.pdf").stderr
    with pikepdf.open("a.pdf") as document:
        objects = b"".join(o.unparse(resolved=True) for o in document.objects if isinstance(o, pikepdf.Dictionary))
        assert not document.attachments
    assert b"example.invalid" in objects and b"file:" not in objects and tmp_path.name.encode() not in objects
    run("print Note.md --out a.html")
    html = Path("a.html").read_text("utf-8")
    assert "<script" not in html and "var(--" not in html
    assert set(re.findall(r"""(?:src="|url\(["'])(\w+)""", html)) == {"data"}


def test_a_campaign_can_restyle_print(printed, character, write):
    write("gamerunner.toml", "")
    write("templates/print/extra.css", ":root { --accent: #ff0000; }")
    character()
    largest = max(printed("print Jack.md").letters[0], key=lambda letter: letter["size"])
    assert tuple(largest["non_stroking_color"]) == (1, 0, 0)


def test_missing_pictures_and_glyphs_are_reported_with_their_note(engine, run, character, write):
    write("broken.png", b"not a picture")
    character(more="portrait: gone.png", notes="\U0010fffd ![[broken.png]]")
    for _ in ("laid out", "from the cache"):
        lines = run("print Jack.md --out a.pdf").stderr.splitlines()
        for clue in ("gone.png", "broken.png", "U+10FFFD"):
            assert any(line.startswith("Jack.md") and clue in line for line in lines)


def test_an_unchanged_pdf_is_not_laid_out_and_a_failure_keeps_the_old_one(run, character, monkeypatch):
    def interrupted(*job):
        raise KeyboardInterrupt

    character()
    run("print Jack.md --out a.pdf")
    monkeypatch.setattr(making, "_lay_out", interrupted)
    run("print Jack.md --out b.pdf")
    character("Somebody Else")
    run("print Jack.md --out a.pdf", status=1)
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_without_pango_only_a_form_is_refused(character):
    character()
    made = command("print", "Jack.md", "--out", "a.pdf", before=NO_PANGO)
    assert (made.returncode, made.stdout, made.stderr) == (0, "", "Wrote a.pdf\n")
    refused = command("print", "Jack.md", "--fillable", "--out", "b.pdf", before=NO_PANGO)
    assert (refused.returncode, refused.stdout) == (1, "") and "needs the Pango library" in refused.stderr
    assert Path("a.pdf").exists() and not Path("b.pdf").exists()


@pytest.mark.parametrize(
    ("line", "status", "remedy"),
    [
        ("Jack.md --out a.doc", 2, ".pdf, .html or .png"),
        ("--out a.pdf", 2, "name the notes"),
        ("Jack.md --as blank --out a.pdf", 2, "leave out NOTE"),
        ("Jack.md --as sheet --backs fold --out a.pdf", 2, "--as cards"),
        ("Jack.md --impose --out a.html", 2, ".pdf"),
        ("--as deck --system diy --out a.pdf", 2, "no deck"),
        ("Jack.md --as run-sheet --out a.pdf", 1, "kind: adventure"),
        ("Jack.md --pages 4 --out a.png", 2, ".pdf"),
        ("Jack.md --pages 0 --out a.pdf", 2, "1 to 64"),
        ("Jack.md --as poster --out a.pdf", 1, "needs a map"),
        ("--as screen --system any --out a.pdf", 2, "no rules screen"),
        ("Foe.md --out a.pdf", 1, "--for gm"),
        ("Gone.md --out a.pdf", 1, "check the path"),
    ],
)
def test_a_wrong_request_gets_a_remedy(run, character, line, status, remedy):
    character()
    character(path="Foe.md", kind="villain")
    assert remedy in run(f"print {line}", status=status).stderr
    assert not list(Path().glob("a.*"))
