"""Notes as the objects that the characters find."""

from generator.campaign.pages import Page
from generator.problems import unknown
from generator.publish.printing.flow import words_in
from generator.publish.printing.fonts import width
from generator.publish.printing.press import Press

#: Each form, and the faces that it is set in, whatever the theme.
FORMS = {
    "newspaper": ("Abril Fatface", "DM Serif Display"),
    "letter": ("Caveat",),
    "telegram": ("IBM Plex Mono", "Marcellus"),
    "ledger": ("Caveat",),
    "wanted": ("Abril Fatface",),
    "casefile": ("IBM Plex Mono",),
    "proclamation": ("Marcellus",),
}


def prop(press: Press, page: Page, label: str = "", alone: bool = False) -> str:
    """Unless it is to be `alone`, a cutting or a telegram shares its page with others."""
    form = page.field("form").lower().replace(" ", "") or "letter"
    if form not in FORMS:
        press.warn(page, f"printed as a letter: {unknown('form', form, FORMS)}")
        form = "letter"
    press.families |= dict.fromkeys(FORMS[form])
    body = press.prose(page)
    fields = {key: page.field(key) for key in ("from", "to", "at", "date", "headline", "reward")}
    return press.render(
        f"props/{form}",
        form=form,
        title=page.title,
        place=press.places.get(page.path, ""),
        label=label,
        alone=alone,
        field=fields,
        body=body,
        words=len(words_in(body).split()),
        picture=press.picture_of(page),
        emblem=press.emblem(fields["from"]),
        size=lambda text, room, largest: round(max(20, min(largest, room / width(text + " ", FORMS[form][0], 1))), 1),
    )
