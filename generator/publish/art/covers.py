"""A drawn scene for the cover of a book."""

from markupsafe import Markup

from generator.publish.art.emblems import emblem


def cover_scene(title: str, theme: str, about: str = "") -> Markup:
    """A square SVG that is always the same for one title."""
    return emblem(title, theme)
