"""How a document looks: its theme's colours, its paper, and the style sheets that follow from them."""

import re
from collections.abc import Iterable
from functools import cached_property
from html import escape

from generator.problems import Problem, Refusal
from generator.publish.printing import drawing
from generator.publish.printing.document import Styles
from generator.publish.templating import Templates

#: The short and the long side, in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
#: Between them, these have the letters and signs that a theme's own fonts may lack.
FALLBACK_FONTS = ("Spectral", "Alegreya Sans")
#: The shortest and the longest side of a page that a campaign's own style sheet may ask for, in millimetres.
PAGE_SIDES = (50, 2000)

_INK_SAVING = {"ink": "#000", "accent": "#000", "accent-2": "#444", "tint": "#fff", "solid": "#fff", "on-solid": "#000"}
_MILLIMETRES = {"mm": 1, "cm": 10, "q": 0.25, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6, "em": 4, "rem": 4}
_PAGE_SIZE = re.compile(r"(?i)@page\b[^{}]*\{(?:[^{}]*;)?\s*size\s*:([^;{}]*)")
_LENGTH = re.compile(r"(?i)(?<![\w.])(-?[0-9]*\.?[0-9]+(?:e-?[0-9]+)?)([a-z]*)")


class Look:
    """`width` and `height` are those of a page, in millimetres. A `folded` booklet has two pages to a sheet."""

    def __init__(self, templates: Templates, theme: str, paper: str, save_ink: bool, folded: bool) -> None:
        self.templates, self.theme, self.save_ink = templates, theme, save_ink
        short, long = PAPERS[paper]
        self.imposed_on = (long, short) if folded else None
        self.width, self.height = (long / 2, short) if folded else (short, long)

    @cached_property
    def colours(self) -> dict[str, str]:
        """The theme's custom properties. They are filled in here, since WeasyPrint is slow over `var()`."""
        name = f"themes/{self.theme}.css"
        css = Templates().source(name) + self.templates.source(name) + self.templates.source("print/extra.css")
        found = {name: value.strip() for name, value in re.findall(r"--([\w-]+)\s*:([^;{}]+)", css)}
        for role in ("display", "body", "label"):
            first = found[role].partition(",")[0]
            found[role] = ", ".join([first, *(f'"{family}"' for family in FALLBACK_FONTS), "serif"])
        found |= {"paper": "#fff", "solid": found["accent"], "on-solid": "#fff"}
        return found | _INK_SAVING if self.save_ink else found

    def coloured(self, svg: str, colour: str) -> str:
        """The address of a drawing, with one of the theme's colours in place of `currentColor`."""
        return drawing.data_url(str(svg).replace("currentColor", escape(self.colours[colour])).encode())

    def styles(self, names: Iterable[str]) -> Styles:
        """The named style sheets, followed by the theme's own and the campaign's."""
        names = ["themes/blocks", *names, f"print/looks/{self.theme}"]
        names += ["print/ink"] * self.save_ink + ["print/folded"] * bool(self.imposed_on) + ["print/extra"]
        engines = (self._css([f"print/engines/{name}"]) for name in ("weasyprint", "plutoprint", "browser"))
        return Styles(self._css(names), *engines)

    def _css(self, names: Iterable[str]) -> str:
        sheets = []
        for name in names:
            css = self.templates.source(f"{name}.css")
            sheets.append(re.sub(r"var\(--([\w-]+)\)", lambda use: self._variables.get(use[1], use[0]), css))
            if "size" in css and css != Templates().source(f"{name}.css"):
                _check_page_sizes(sheets[-1], f"templates/{name}.css")
        return "".join(sheets)

    def _border(self, width: float, height: float) -> str:
        return drawing.border(self.theme, width, height, self.colours, self.save_ink)

    @cached_property
    def _variables(self) -> dict[str, str]:
        w, h = self.width, self.height
        frame = f'<g transform="translate(10 10)">{self._border(w - 20, h - 20)}</g>'
        card = f'<g transform="translate(2.5 2.5) scale(.5)">{self._border(117, 167.8)}</g>'
        ledger_lines = "".join(f"M0 {y}H160" for y in range(9, 270, 9))
        pictures = {
            "page-frame": drawing.picture(w, h, frame),
            "page-ruled": drawing.picture(w, h, frame + drawing.ruled(18, w - 18, 20, h - 20)),
            "card-frame": drawing.picture(63.5, 88.9, card),
            "creases": drawing.picture(160, 222, drawing.stroke("M0 73L160 73.6M0 148.5L160 148", "#ddd", 0.25)),
            "feint": drawing.picture(160, 270, drawing.stroke(ledger_lines, "#8fb0cf", 0.15)),
            "lattice": drawing.picture(51, 75, drawing.lattice(self.colours["accent"], 51, 75, 3)),
        }
        sizes = {"width": f"{w:g}mm", "height": f"{h:g}mm"}
        # The height between the margins of a sheet and of a framed page, less a little for rounding.
        sizes |= {"sheet-height": f"{h - 32.5:g}mm", "framed-height": f"{h - 40.5:g}mm"}
        return self.colours | sizes | {name: f'url("{url}")' for name, url in pictures.items()}


def _check_page_sizes(css: str, path: str) -> None:
    """Refuses a page that is too small to hold anything, on which an engine would fail or never finish."""
    least, most = PAGE_SIDES
    for size in _PAGE_SIZE.finditer(css):
        sides = [float(n) * _MILLIMETRES.get(unit.lower(), 25.4 / 96) for n, unit in _LENGTH.findall(size[1])]
        if not all(least <= side <= most for side in sides):
            fault = f"a page cannot have the size '{size[1].strip()}'"
            remedy = f"give each side {least} to {most:,} mm, or remove the rule and use --paper"
            raise Refusal(Problem(fault, path, css.count("\n", 0, size.end()) + 1, remedy=remedy, code="page-size"))
