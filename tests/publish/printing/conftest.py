"""Reading PDFs back."""

import io
import logging
import re
from itertools import count
from pathlib import Path

import pdfplumber
import pytest

from generator.publish.printing.pdf import weasy

MM = 72 / 25.4


class Proof:
    """A PDF, with the letters of each page in the order in which they were drawn."""

    def __init__(self, source):
        self.data = source if isinstance(source, bytes) else Path(source).read_bytes()
        self.pages = pdfplumber.open(io.BytesIO(self.data)).pages
        self.letters = [[letter for letter in page.chars if letter["text"].strip()] for page in self.pages]
        self.texts = [self.squeezed("".join(letter["text"] for letter in page)) for page in self.letters]

    @staticmethod
    def squeezed(text):
        """Without spaces, hyphens, capitals or the curl of quotes, all of which typesetting may change."""
        return re.sub(r"[\s‐-]", "", text).casefold().translate(str.maketrans("‘’“”", "''\"\""))

    def __contains__(self, text):
        return self.squeezed(text) in "".join(self.texts)

    def pages_with(self, text):
        return [number for number, page in enumerate(self.texts, 1) if self.squeezed(text) in page]

    def lacks(self, text):
        return [word for word in text.split() if word not in self]

    def check_legible(self, margin=10):
        for page, letters in zip(self.pages, self.letters, strict=True):
            assert letters or page.curves or page.images, f"page {page.page_number} is blank"
            for letter in letters:
                room = min(letter["x0"], letter["top"], page.width - letter["x1"], page.height - letter["bottom"])
                assert room >= margin * MM, (page.page_number, letter["text"], room / MM)
                assert letter["size"] >= 7.95 or not letter["upright"], (page.page_number, letter["text"])

    def check_cards(self, across=3, down=3):
        """Every letter is well inside one card of the grid."""
        self.check_legible(6)
        for page, letters in zip(self.pages, self.letters, strict=True):
            left, top = (page.width / MM - across * 63.5) / 2, (page.height / MM - down * 88.9) / 2
            for letter in letters:
                x, y = (letter["x0"] / MM - left) % 63.5, (letter["top"] / MM - top) % 88.9
                assert x > 3 and x + letter["width"] / MM < 60.5, (page.page_number, letter["text"], x)
                assert y > 3 and y + letter["height"] / MM < 86, (page.page_number, letter["text"], y)


@pytest.fixture
def proof():
    return Proof


@pytest.fixture
def without_pango(monkeypatch):
    monkeypatch.setattr(weasy, "has_pango", lambda: False)


@pytest.fixture(params=("weasyprint", "plutoprint"))
def engine(request):
    """Runs a test with each engine."""
    if request.param == "plutoprint":
        request.getfixturevalue("without_pango")
    return request.param


@pytest.fixture
def printed(run):
    """Runs a command that writes a PDF, and reads it back."""

    def printed(line):
        run(f"{line} --out out.pdf")
        return Proof("out.pdf")

    return printed


@pytest.fixture
def filler():
    """Words that are all different, so that the loss of any one is seen."""
    numbers = count(1000)
    return lambda length: " ".join(f"w{next(numbers)}x" for _ in range(length))


@pytest.fixture
def character(write):
    def character(name="Jack Spencer", more="", notes="", path="Jack.md", kind="character"):
        numbers = "system: ferpg\noccupations: {Detective: 7, Cop: 3, Criminal: 2}\ndefends_with: Cop"
        return write(path, f"---\nkind: {kind}\nname: {name}\n{numbers}\n{more}\n---\n{notes}\n")

    return character


@pytest.fixture(autouse=True)
def no_complaints(caplog, capfd):
    """The engines only log what they cannot do."""
    yield
    assert "WARNING" not in capfd.readouterr().err
    expected = re.compile("notdef|HarfBuzz")
    records = [r for r in caplog.get_records("call") if r.name == "weasyprint" and r.levelno >= logging.WARNING]
    assert not [record.getMessage() for record in records if not expected.search(record.getMessage())]
