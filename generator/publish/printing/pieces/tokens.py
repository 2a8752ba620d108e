"""Round tokens for a battle map or a virtual table."""

from collections.abc import Sequence

from generator.editions.pages import Page
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part


def tokens(builder: DocumentBuilder, pages: Sequence[Page]) -> list[Part]:
    """A sheet of them to cut out, or for a screen one to a page. A note's own picture wins over the drawn portrait."""
    found = []
    for page in pages:
        builder.include(page)
        found.append({"name": page.title, "url": builder.face(page)})
    if builder.as_pictures:
        return [Part(builder.render("tokens/one", token=token), "token") for token in found]
    return [Part(builder.render("tokens/sheet", tokens=found))]
