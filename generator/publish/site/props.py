"""Props as they look on paper, by way of the templates and styles that print them."""

import re

from markupsafe import Markup

from generator.editions.pages import Page
from generator.publish.site.resolver import SiteResolver
from generator.publish.templating import Templates

_SELECTORS = re.compile(r"([^{}]+)(\{[^{}]*\})")
_LENGTH = re.compile(r"(?<![\w.-])(-?[0-9]*\.?[0-9]+)(mm|pt)\b")


def prop_html(resolver: SiteResolver, page: Page, body: str, picture: str) -> str:
    """`body` is the note's text as HTML, and `picture` the address of its image, if it has one."""
    from generator.publish.printing import prop_fragment

    markup, families = prop_fragment(resolver.edition, page, Markup(body), picture and resolver.root + picture)
    resolver.families |= dict.fromkeys(families)
    return re.sub(r'(?<= style=")[^"<>]*(?="[^<>]*>)', lambda style: _fitted(style[0]), str(markup))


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
