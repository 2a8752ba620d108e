"""A note's own HTML: its secrets marked, its frames and players made into links, and the whole made safe."""

import re
from collections.abc import Callable
from html import escape, unescape

from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS

_TAGS = (
    "a abbr aside b blockquote br caption center cite code dd del details div dl dt em figcaption figure "
    "h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s section small span strong sub summary sup "
    "table tbody td tfoot th thead tr u ul"
)
_ATTRIBUTES = {
    "*": {"class", "id", "title", "lang", "dir"},
    "a": {"href", "aria-label"},
    "img": {"src", "alt", "width", "height", "data-block"},
    "span": {"data-maths"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "ol": {"start"},
    "details": {"open"},
}
_PIECES = re.compile(f"(<[^<>]*>|{SECRET_OPENS}|{SECRET_CLOSES})")
_PLAYER = re.compile(
    r"""(?i)<(?:iframe|audio|video|source|embed)\b[^<>]*?\ssrc=["']?([^"'<>]+?)(?:["'][^<>]*| \w+=[^<>]*)?>"""
)


def prepared(markup: str, secrets: int) -> tuple[str, int]:
    """One piece of raw HTML, which starts inside that many secrets; and how many it ends inside."""
    markup = _PLAYER.sub(_as_embed, markup)
    markup = re.sub(r"(?i)<table\b", '<div class="table"><table', markup)
    markup = re.sub(r"(?i)</table>", "</table></div>", markup)
    if not secrets and SECRET_OPENS not in markup:
        return markup, 0
    pieces = []
    for piece in _PIECES.split(markup):
        if piece in (SECRET_OPENS, SECRET_CLOSES):
            secrets = max(0, secrets + (1 if piece == SECRET_OPENS else -1))
        elif secrets and piece.strip() and (not piece.startswith("<") or piece[:4].lower() == "<img"):
            pieces.append(f'<span class="secret">{piece}</span>')
        else:
            pieces.append(piece)
    return "".join(pieces), secrets


def _as_embed(player: re.Match[str]) -> str:
    """A frame would load another site into the page, so it becomes a link."""
    title = re.search(r'(?i)\stitle="([^"]*)"', player[0])
    return f'<img src="{escape(unescape(player[1]))}" alt="{title[1] if title else ""}" data-block="">'


def made_safe(markup: str, link: Callable[[str, str], str]) -> str:
    """Keeps only harmless elements and attributes, and sends each address through `link`."""
    import nh3

    def address(tag: str, attribute: str, value: str) -> str:
        if attribute in ("href", "src") and not value.startswith(("ref:", "#fn")):
            return link("link" if tag == "a" else "embed", value.strip())
        return value

    return nh3.clean(
        re.sub(r"(?i)</?iframe\b[^<>]*>", "", markup),
        tags=set(_TAGS.split()),
        attributes=_ATTRIBUTES,
        attribute_filter=address,
        url_schemes={"ref", "http", "https", "mailto"},
        link_rel=None,
    )
