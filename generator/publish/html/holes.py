"""Closing the holes that are left where an embed turns out to have nothing to show."""

import re

from generator import limits

#: Stands in a page's HTML where there was nothing to show.
HOLE = "\x15"

_NOTHING = rf"(?>(?:\s|<br>)*){HOLE}(?>(?:\s|<br>|{HOLE})*)"
_TITLE = r'<(?P<title>p|summary) class="callout-title">(?>(?:(?!</(?P=title)>).)*)</(?P=title)>'
_EMPTIED = re.compile(
    rf"<(?P<tag>a|strong|em|mark|span|p|li|ul|ol|div|details|blockquote|center)\b[^<>]*>(?:{_TITLE})?{_NOTHING}</(?P=tag)>"
)
_LOOSE_BREAK = re.compile(rf"<br>\s*{HOLE}(?=\s*(?:<br>|</))|(?<=<p>){HOLE}<br>\s*")
_LAST_HEADING = re.compile(
    rf"<h(?P<level>[1-6])\b(?>(?:(?!</h[1-6]>).)*)</h[1-6]>{_NOTHING}(?=<h(?P<next>[1-6])|</div>|</details>|\Z)"
)


def closed(markup: str) -> str:
    """Removes each `HOLE`, and any paragraph, item, callout or section that holds nothing else."""
    for _ in range(limits.DEPTH if HOLE in markup else 0):
        before = markup
        markup = _LAST_HEADING.sub(_section, _EMPTIED.sub(HOLE, markup))
        if markup == before:
            break
    return _LOOSE_BREAK.sub("", markup).replace(HOLE, "") if HOLE in markup else markup


def _section(heading: re.Match[str]) -> str:
    has_subsections = heading["next"] and heading["next"] > heading["level"]
    return heading[0] if has_subsections else HOLE
