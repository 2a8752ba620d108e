"""HTML for sound, video, diagrams and what lies on other sites."""

import re
from base64 import b64encode
from html import escape, unescape
from urllib.parse import urlsplit

_SOUNDS = (".mp3", ".ogg", ".wav", ".m4a", ".flac", ".opus", ".3gp")
#: In pixels.
_WIDE_DIAGRAM = 480
_VIDEOS = (".mp4", ".webm", ".mov", ".mkv", ".ogv")


def attribute(attributes: str, name: str) -> str:
    """The value, still escaped, of one of an element's attributes."""
    found = re.search(rf' {name}="([^"]*)"', attributes)
    return found[1] if found else ""


def file_label(path: str) -> str:
    """A file's name, after a word for what it is."""
    name, ending = path.rpartition("/")[2].rpartition(".")[0], "." + path.rpartition(".")[2].lower()
    kind = "Sound" if ending in _SOUNDS else "Video" if ending in _VIDEOS else ending[1:].upper()
    return f"<b>{escape(kind)}</b> {escape(name)}"


def player(path: str, address: str) -> str:
    """Nothing, unless the file is a sound or a video."""
    tag = "audio" if path.lower().endswith(_SOUNDS) else "video" if path.lower().endswith(_VIDEOS) else ""
    return tag and f'<{tag} controls preload="metadata" src="{address}"></{tag}>'


def site_label(address: str, attributes: str) -> str:
    """The words for a link that stands in for a picture or frame from another site."""
    try:
        host = (urlsplit(address).hostname or "").removeprefix("www.")
    except ValueError:
        host = ""
    words = attribute(attributes, "alt")
    return f"{words} ({escape(host)})" if words else escape(host)


def diagram(svg: str, attributes: str) -> str:
    """As a picture, so that nothing in it can run or restyle the page."""
    words = escape(f"Diagram: {unescape(attribute(attributes, 'alt'))}")
    picture = f'<img src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" alt="{words}">'
    width = re.search(r' width="([0-9]+)', svg.partition(">")[0])
    tag = "figure" if width and int(width[1]) > _WIDE_DIAGRAM else "p"  # A booklet gives a figure both columns.
    return f'<{tag} class="diagram">{picture}</{tag}>'
