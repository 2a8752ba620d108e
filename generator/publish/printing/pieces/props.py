"""Notes as the objects that the characters find."""

from collections.abc import Iterable

from generator.editions.pages import Page
from generator.problems import unknown
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.fonts import width
from generator.publish.printing.markup import words_in

#: Each form, and the faces that it is set in, whatever the theme.
FORMS = {
    "newspaper": ("Abril Fatface", "DM Serif Display"),
    "letter": ("Caveat",),
    "telegram": ("IBM Plex Mono", "Marcellus"),
    "ledger": ("Caveat",),
    "wanted": ("Abril Fatface",),
    "casefile": ("IBM Plex Mono",),
    "proclamation": ("Marcellus",),
    "picture": (),
}
_SMALL = ("newspaper", "telegram")


def props(builder: DocumentBuilder, pages: Iterable[Page]) -> list[Part]:
    """Those that can share a page come first."""
    return [prop(builder, page) for page in sorted(pages, key=lambda page: page.field("form") not in _SMALL)]


def prop(builder: DocumentBuilder, page: Page, label: str = "", alone: bool = False) -> Part:
    """Unless it is to be `alone`, a cutting or a telegram shares its page with others."""
    form = page.field("form").lower().replace(" ", "") or ("picture" if page.fields.get("image") else "letter")
    if form not in FORMS:
        problem = unknown("form", form, FORMS)
        builder.warn(page, f"printed as a letter: {problem.fault}", remedy=problem.remedy)
        form = "letter"
    builder.families |= dict.fromkeys(FORMS[form])

    def size(text: str, room: float, largest: float) -> float:
        """In points: for one line of that many millimetres if it is not too small, or else for two."""
        one_line = room / width(f"{text} ".upper() if form == "newspaper" else f"{text} ", FORMS[form][0], 1)
        return round(max(18, min(largest, one_line if one_line > 0.65 * largest else 1.6 * one_line)), 1)

    body = builder.prose(page)
    fields = {key: page.field(key) for key in ("from", "to", "at", "date", "headline", "reward")}
    markup = builder.render(
        f"props/{form}",
        form=form,
        title=page.title,
        place=builder.anchors.get(page.path, ""),
        label=label,
        alone=alone,
        field=fields,
        body=body,
        words=len(words_in(body).split()),
        picture=builder.picture_of(page),
        emblem=builder.emblem(fields["from"]),
        size=size,
    )
    return Part(markup)
