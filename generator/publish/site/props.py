"""Props as they look on paper, by way of the templates and styles that print them."""

import re
from html import escape
from types import SimpleNamespace

from markupsafe import Markup

from generator.editions.pages import Page
from generator.publish.site.resolver import SiteResolver
from generator.publish.templating import Templates

_SELECTORS = re.compile(r"([^{}]+)(\{[^{}]*\})")
_LENGTH = re.compile(r"(?<![\w.-])(-?[0-9]*\.?[0-9]+)(mm|pt)\b")


def prop_html(resolver: SiteResolver, page: Page, body: str, picture: str) -> str:
    """`body` is the note's text as HTML, and `picture` the address of its image, if it has one."""
    from generator.publish.art import emblems
    from generator.publish.printing.drawing import data_url
    from generator.publish.printing.fonts import width
    from generator.publish.printing.pieces.props import FORMS

    form = page.field("form").lower().replace(" ", "") or ("picture" if page.fields.get("image") else "letter")
    form = form if form in FORMS else "letter"

    def size(text: str, room: float, largest: float) -> float:
        one_line = room / width(f"{text} ".upper() if form == "newspaper" else f"{text} ", FORMS[form][0], 1)
        return round(max(18, min(largest, one_line if one_line > 0.65 * largest else 1.6 * one_line)), 1)

    theme = resolver.edition.settings.theme
    fields = {key: page.field(key) for key in ("from", "to", "at", "date", "headline", "reward")}
    values = {"form": form, "title": page.title, "place": "", "label": "", "alone": False, "field": fields}
    values |= {"body": Markup(body), "words": len(body.split()), "size": size}
    values |= {"picture": SimpleNamespace(url=escape(resolver.root + picture)) if picture else None}
    values |= {"emblem": data_url(str(emblems.emblem(fields["from"], theme)).encode())}
    values |= {"ornament": data_url(str(emblems.ornament(theme)).encode())}
    markup = resolver.templates.render(f"print/props/{form}.html", values)
    resolver.families |= dict.fromkeys(("Spectral", *FORMS[form]))
    return re.sub(r'(?<= style=")[^"<>]*(?="[^<>]*>)', lambda style: _fitted(style[0]), markup)


def prop_styles(templates: Templates) -> str:
    """The styles of printed props, made to apply only inside `.paper` and to fit its width."""

    def scoped(found: re.Match[str]) -> str:
        return ", ".join(f".paper {one.strip()}" for one in found[1].split(",")) + f" {_fitted(found[2])}\n"

    printed = re.sub(r"(?s)/\*.*?\*/", "", templates.source("print/props.css"))
    return templates.source("site/styles/paper.css") + _SELECTORS.sub(scoped, printed)


def _fitted(css: str) -> str:
    """Lengths that shrink with the paper. Small type shrinks least, so that it can be read on a phone."""

    def length(found: re.Match[str]) -> str:
        number = float(found[1])
        if found[2] == "mm":
            return f"calc({number:g} * var(--mm))"
        return f"max({min(number, 6 + 0.48 * number):.3g}pt, {number * 0.3528:.3g} * var(--mm))"

    return _LENGTH.sub(length, css)
