"""Plain SVG, which browsers, Obsidian and the PDF engine all draw alike."""

from collections.abc import Iterable
from html import escape

INK, PAPER, GREY = "#1c1a17", "#ffffff", "#8a857c"
#: Every picture is this wide, so that type of `SMALL` is 8 pt in one column of a page.
WIDTH, SMALL = 600, 20
_LETTER = 0.56  # The mean width of a letter in ems, in the widest serif that is likely to stand in.
#: The fonts of a drawing that is looked at by itself. A book puts its own before them.
LETTERING = "Georgia, Times New Roman, Liberation Serif, serif"


def tag(name: str, inside: str = "", /, **attributes: str | float) -> str:
    """`stroke_width=2` is written `stroke-width="2"`. What is `inside` must be SVG already."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else format(round(value, 1), "g")}"'
        for key, value in attributes.items()
    )
    return f"<{name}{pairs}>{inside}</{name}>" if inside else f"<{name}{pairs}/>"


def label(
    text: str, x: float, y: float, size: float = SMALL, anchor: str = "middle", room: float = WIDTH, **style: str
) -> str:
    """One line of text, set smaller if that is the only way to fit it in the `room` there is."""
    size = min(size, room / (_LETTER * max(1, len(text))))
    return tag("text", escape(text, quote=False), x=x, y=y, font_size=size, text_anchor=anchor, **{"fill": INK} | style)


def path(*lines: Iterable[tuple[float, float]], closed: bool = False, **style: str | float) -> str:
    steps = ("M" + " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in line) + "Z" * closed for line in lines)
    return tag("path", d="".join(steps), **{"fill": "none", "stroke": INK} | style)


def picture(title: str, height: float, shapes: Iterable[str]) -> str:
    ground = tag("rect", width=WIDTH, height=height, fill=PAPER)
    inside = "\n".join(["", tag("title", escape(title, quote=False)), ground, *shapes, ""])
    box = f"0 0 {WIDTH} {round(height)}"
    size = {"width": WIDTH, "height": round(height)}
    return (
        tag("svg", inside, xmlns="http://www.w3.org/2000/svg", viewBox=box, role="img", font_family=LETTERING, **size)
        + "\n"
    )
