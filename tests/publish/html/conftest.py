import re

import pytest
from helpers import main_of


@pytest.fixture
def built(run, write):
    """Builds a note and some other files, and gives the note's page for players and for the GM."""

    def built(text, files=None):
        for name, content in {"Note.md": text, **(files or {})}.items():
            write(f"v/{name}", content)
        run("build v --no-pdf")
        pages = (main_of(f"v/site/{edition}/note.html") for edition in ("players", "gm"))
        return tuple(re.sub(r"\n", "", page) for page in pages)

    return built


@pytest.fixture
def png():
    """A picture of 1,024 by 512 pixels."""
    import io

    from PIL import Image

    Image.new("RGB", (1024, 512), "teal").save(data := io.BytesIO(), "PNG")
    return data.getvalue()
