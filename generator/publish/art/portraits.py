"""A drawn portrait for any person."""

from markupsafe import Markup

from generator.publish.art.emblems import emblem
from generator.publish.art.likeness import Likeness


def portrait(likeness: Likeness, theme: str) -> Markup:
    """A round picture in a square SVG."""
    return emblem(likeness.name, theme)
