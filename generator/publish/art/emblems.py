"""Emblems and ornaments, drawn as SVG in the colour of the text around them."""

from collections.abc import Callable, Iterable
from math import cos, hypot, radians, sin

from markupsafe import Markup

from generator.chance.seeds import Stream


def _ring(x: float, y: float, radius: float) -> str:
    arc = f"A{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:.1f} {y:.1f}{arc} {x + radius:.1f} {y:.1f}{arc} {x - radius:.1f} {y:.1f}Z"


def _point(degrees: float, radius: float, x: float = 50, y: float = 50) -> tuple[float, float]:
    """Clockwise from the top."""
    return x + radius * sin(radians(degrees)), y - radius * cos(radians(degrees))


def _through(points: Iterable[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def _star(points: int, outer: float, inner: float, x: float = 50, y: float = 50) -> str:
    return _through(_point(180 * n / points, inner if n % 2 else outer, x, y) for n in range(2 * points)) + "Z"


def _leaf(start: tuple[float, float], degrees: float, length: float) -> str:
    places = (start, _point(degrees - 28, length * 0.6, *start), _point(degrees, length, *start))
    base, left, tip, right = (f"{x:.1f} {y:.1f}" for x, y in (*places, _point(degrees + 28, length * 0.6, *start)))
    return f"M{base}Q{left} {tip}Q{right} {base}Z"


#: Each fills a box of 100 by 100.
_CHARGES = {
    "anchor": "M46 26H54V34H70V41H54V82Q74 79 80 63L71 61L90 48L94 71L87 67Q78 90 50 99Q22 90 13 67L6 71L10 48L29 61"
    "L20 63Q26 79 46 82V41H30V34H46Z" + _ring(50, 14, 12) + _ring(50, 14, 6),
    "bell": "M45 4H55V13Q76 18 76 48Q76 68 92 76V83H8V76Q24 68 24 48Q24 18 45 13ZM39 87H61Q59 98 50 98Q41 98 39 87Z",
    "candle": "M50 0Q68 24 50 32Q32 24 50 0ZM39 37H61V80H39ZM16 84H84Q80 98 62 98H38Q20 98 16 84Z",
    "crown": "M14 72L4 28L30 50L50 18L70 50L96 28L86 72ZM14 77H86V88H14Z" + _ring(50, 10, 6) + _ring(50, 56, 6),
    "eye": "M0 50Q50 -4 100 50Q50 104 0 50Z" + _ring(50, 50, 20) + _ring(50, 50, 11),
    "fish": "M0 50Q22 22 44 28L58 14L62 33Q72 38 78 45L99 28Q92 50 99 72L78 55Q68 66 56 69L52 82L42 72Q20 76 0 50Z"
    + _ring(20, 46, 4),
    "hourglass": "M18 2H82V10H18ZM18 90H82V98H18ZM25 13H75Q75 38 55 50Q75 62 75 87H25Q25 62 45 50Q25 38 25 13Z"
    "M32 19Q33 27 36 31H64Q67 27 68 19ZM50 54Q35 64 33 77L50 68L67 77Q65 64 50 54Z",
    "key": "M45 44H55V68H74V76H65V83H74V91H55V99H45Z" + _ring(50, 23, 22) + _ring(50, 23, 12),
    "moon": "M80 10A47 47 0 1 0 80 90A42 42 0 0 1 80 10Z",
    "mushroom": "M4 56Q8 8 50 8Q92 8 96 56ZM38 61H62Q62 78 69 94H31Q38 78 38 61Z"
    + _ring(28, 40, 7)
    + _ring(52, 25, 7)
    + _ring(72, 42, 8),
    "star": _star(8, 50, 21) + _ring(50, 50, 8),
    "sword": "M50 0L58 14V66H76V74H55V88H45V74H24V66H42V14ZM49 18V62H51V18Z" + _ring(50, 94, 6),
    "tower": "M20 6H33V17H43V6H57V17H67V6H80V30L71 38L76 96H60V76Q50 58 40 76V96H24L29 38L20 30ZM46 36V52H54V36Z",
    "urn": "M50 0L56 8L54 13L68 22H32L46 13L44 8ZM20 26H80V32H76Q82 62 56 76V84L70 91V98H30V91L44 84V76Q18 62 24 32H20Z"
    "M29 40V44H71V40Z",
}


def _solid(path: str, opacity: float = 1) -> str:
    faint = f' fill-opacity="{opacity:g}"' if opacity < 1 else ""
    return f'<path d="{path}" fill="currentColor" fill-rule="evenodd"{faint}/>'


def _line(path: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="currentColor" stroke-width="{width:g}" stroke-linejoin="round"/>'


def _charge(stream: Stream, names: str, size: float, y: float = 50) -> str:
    place = f"translate({50 - size / 2:g} {y - size / 2:g}) scale({size / 100:g})"
    return f'<g transform="{place}">{_solid(_CHARGES[stream.pick(names.split())])}</g>'


def _seal(stream: Stream) -> str:
    points = stream.pick((12, 16, 20, 24))
    dots = "".join(_ring(*_point(360 * n / points, 37.5), 1.2) for n in range(points))
    return (
        _solid(_star(points, 49, 44.5) + _ring(50, 50, 42) + dots)
        + _solid(_ring(50, 50, 33), 0.1)
        + _line(_ring(50, 50, 33), 1)
        + _charge(stream, "anchor bell crown eye hourglass key moon star sword tower", 44)
    )


def _skyline(stream: Stream) -> str:
    """Stepped towers, or a charge, against a sunburst, in a frame with cut corners."""
    rays = stream.pick((9, 11, 13))

    def edge(degrees: float) -> tuple[float, float]:
        x, y = _point(degrees, 1, 0, 0)
        reach = min(40 / max(abs(x), 0.01), 68 / max(-y, 0.01), 97 / (abs(x) - y))
        return 50 + x * reach, 78 + y * reach

    step = 170 / (2 * rays - 1)
    burst = "".join(
        _through([(50, 78), edge(2 * n * step - 85), edge((2 * n + 1) * step - 85)]) + "Z" for n in range(rays)
    )
    towers = ""
    for x, width, least in ((14, 11, 64), (26.5, 13, 48), (41, 18, 30), (60.5, 13, 48), (75, 11, 64)):
        top, inset = least + stream.below(12), width / 5
        spire = 9 if width > 15 or stream.coin() else 0
        crown = f"h{inset:g}v-5h{inset:g}l{inset / 2:g} {-spire}l{inset / 2:g} {spire}h{inset:g}v5h{inset:g}"
        towers += f"M{x:g} 82V{top}{crown}V82Z"
        towers += "".join(f"M{x + inset * n - 0.5:g} {top + 4}h1V79h-1Z" for n in (1.5, 2.5, 3.5))
    return (
        _line("M17 2H83L98 17V83L83 98H17L2 83V17Z", 2.4)
        + _line("M19 6.5H81L93.5 19V81L81 93.5H19L6.5 81V19Z", 0.7)
        + _solid(burst, 0.22)
        + _solid("M16 84H84L82 86H18ZM24 88H76L75 89.5H25Z")
        + (_charge(stream, "anchor bell candle eye hourglass key star", 58, 51) if stream.below(4) else _solid(towers))
    )


def _shield(stream: Stream) -> str:
    outline = "M11 6Q50 14 89 6V48Q89 80 50 97Q11 80 11 48Z"
    fields = (
        "M50 10Q70 10 89 6V48Q89 80 50 97Z",
        "M11 6L79 76Q68 89 50 97Q11 80 11 48Z",
        "M11 6Q30 10 50 10V50H11ZM50 50H89Q88 80 50 97Z",
        "M16 68L50 34L84 68Q74 86 50 97Q26 86 16 68Z",
    )
    count = stream.pick((3, 4, 5))
    studs = "".join(_ring(24 + 52 * n / (count - 1), 19, 2.6) for n in range(count))
    return (
        _solid(stream.pick(fields), 0.2)
        + _line(outline, 3.6)
        + _solid(studs)
        + _charge(stream, "anchor bell candle crown eye fish hourglass key moon mushroom star sword tower", 48, 53)
    )


def _rosette(stream: Stream) -> str:
    """Engine turning, as on the back of a card."""
    lobes, strands = stream.pick((7, 9, 12, 14)), 4
    waves = ""
    for strand in range(strands):
        turns = [360 * (n + 2 * strand / strands) / (2 * lobes) for n in range(2 * lobes + 1)]
        waves += _through([_point(turns[0], 45)])
        for n, turn in enumerate(turns[1:]):
            start, end = (45, 29) if n % 2 == 0 else (29, 45)
            pull = 65 / lobes
            curve = (
                _point(turns[n] + pull, hypot(start, start * radians(pull))),
                _point(turn - pull, hypot(end, end * radians(pull))),
                _point(turn, end),
            )
            waves += "C" + " ".join(f"{x:.1f} {y:.1f}" for x, y in curve)
    return (
        _line(waves, 0.45)
        + _line(_ring(50, 50, 48) + _ring(50, 50, 26.5), 1.4)
        + _charge(stream, "bell crown eye hourglass key moon star sword tower", 35)
    )


def _wreath(stream: Stream) -> str:
    count, leaves = stream.pick((9, 10, 12)), ""
    for side in (-1, 1):
        for n in range(count):
            turn = side * (172 - 148 * n / (count - 1))
            leaves += "".join(_leaf(_point(turn, 40), turn - side * (90 + lean), 12) for lean in (-30, 42))
    return (
        _line(_through(_point(turn, 40) for turn in range(24, 337, 8)), 0.8)
        + _solid(leaves)
        + _line(_ring(50, 50, 28), 0.6)
        + _charge(stream, "anchor bell candle eye hourglass key moon urn", 38)
    )


_EMBLEMS: dict[str, Callable[[Stream], str]] = {
    "neutral": _seal,
    "mobhits": _skyline,
    "gapnack": _shield,
    "sevenmarch": _rosette,
    "mourning": _wreath,
}


def _svg(kind: str, width: int, height: int, shapes: str) -> Markup:
    size = f'viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    return Markup(f'<svg xmlns="http://www.w3.org/2000/svg" class="{kind}" {size} aria-hidden="true">{shapes}</svg>')


def emblem(name: str, theme: str) -> Markup:
    """A square badge that is always the same for one name."""
    return _svg("emblem", 100, 100, _EMBLEMS[theme](Stream("emblem", name)))


def ornament(theme: str) -> Markup:
    """A divider, 240 by 16: a centrepiece, and a wing that is mirrored."""
    if theme == "mobhits":
        centre = _solid(_star(2, 8, 8, 120, 8) + _star(2, 5, 5, 120, 8) + _star(2, 2.5, 2.5, 120, 8))
        wing = _line("M132 8H240M130 4.5H190M130 11.5H190M127 1.2H156M127 14.8H156", 1)
    elif theme == "gapnack":
        centre = _solid(_star(5, 8.4, 4, 120, 8.8))
        wing = _line("M134 8" + "q4 -6 8 0q4 6 8 0" * 6, 1.8) + _solid(_ring(236, 8, 2))
    elif theme == "sevenmarch":
        centre = _solid(_star(4, 8, 2.6, 120, 8)) + _line(_ring(120, 8, 5.5), 0.5)
        braid = "".join("M131 8" + f"q5 {lean} 10 0q5 {-lean} 10 0" * 3 for lean in (-8, -4, 4, 8))
        wing = _line(braid + "M191 8H232", 0.5) + _solid(_star(2, 2.4, 4, 235, 8))
    elif theme == "mourning":
        centre = _solid(_ring(120, 8, 2.6)) + _line(_ring(120, 8, 4.6), 0.6)
        leaves = "".join(_leaf((127 + 8 * n, 8), 90 + lean, 12 - n) for n in range(5) for lean in (-36, 36))
        wing = _solid(leaves) + _solid("M126 7.6H172L176 7L240 8L176 9L172 8.4H126Z")
    else:
        centre = _solid(_star(2, 5, 5, 120, 8))
        wing = _solid(_ring(132, 8, 1.6) + "M139 7.2L240 8L139 8.8Z")
    return _svg("ornament", 240, 16, f'{centre}{wing}<g transform="translate(240 0) scale(-1 1)">{wing}</g>')
