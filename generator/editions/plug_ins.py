"""Finding the blocks that only an Obsidian plug-in could show."""

import re

from generator.editions.paired_markers import Span
from generator.text.blocks import outline

_PLUG_INS = (
    "dataview|dataviewjs|datacorejsx?|leaflet|zoommap|templater|tasks|query|statblock|encounter|button|meta-bind[\\w-]*"
    "|chart|base|calendarium|timeline|mermaid|excalidraw|compressed-json|folder-overview|ad-\\w+"
)
_PLUG_IN = re.compile(
    rf"(?:`{{3,}}|~{{3,}})[ \t]*({_PLUG_INS})\b|`(\$?= ?(?:this|dv|\[\[)|INPUT\[|VIEW\[)", re.IGNORECASE
)


def plug_ins(text: str) -> list[Span]:
    """Blocks that only a plug-in could show. Their source may name what they would have listed."""
    if ("`" not in text and "~~~" not in text) or not _PLUG_IN.search(text):
        return []
    found = [(start, end, _PLUG_IN.match(text, start)) for start, end in outline(text).code]
    return [
        Span(start, end, (end, end), (m[1] or "inline query").lower(), form="plug-in") for start, end, m in found if m
    ]
