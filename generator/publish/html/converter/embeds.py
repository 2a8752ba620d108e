"""The size and place of an embedded picture, from its label: `![[a.png|A view|300x200|right]]`."""

import re

_SIZE = re.compile(r"([0-9]{1,4})(?:x([0-9]{1,4}))?(?:px)?")
_PLACES = {"left": "left", "right": "right", "center": "center", "centre": "center", "ctr": "center"}
#: The ITS theme's widths.
_WIDTHS = {"wmicro": 70, "wtiny": 100, "wsmall": 200, "ws-med": 300, "wm-sm": 400, "wmed": 500, "wm-tl": 600}
#: Its other words for how a picture looks, which do not describe the picture.
_LOOKS = re.compile(
    r"cover|banner|circle|portrait|profile|clear|sban|locl|locr|lp|rp|[hw]full|p\+[a-z]+|relative"
    r"|h(?:micro|tiny|small|s-med|m-sm|med|m-tl|tall)|wtall"
)


def picture_attributes(label: str, anchor: str = "") -> dict[str, str]:
    """Any part of the label that is not a setting describes the picture. Some themes read a place after `#`."""
    attributes, description = dict[str, str](), []
    for part in filter(None, map(str.strip, label.split("|"))):
        words = part.lower().split()
        if not all(_SIZE.fullmatch(w) or w in _PLACES or w in _WIDTHS or _LOOKS.fullmatch(w) for w in words):
            description.append(part)
            continue
        for word in words:
            if size := _SIZE.fullmatch(word):
                attributes |= {"width": size[1]} | ({"height": size[2]} if size[2] else {})
            elif word in _WIDTHS:
                attributes["width"] = str(_WIDTHS[word])
            elif word in _PLACES:
                attributes["class"] = f"picture-{_PLACES[word]}"
    if anchor in _PLACES or anchor == "token":
        attributes.setdefault("class", f"picture-{_PLACES.get(anchor, anchor)}")
    return {"alt": " ".join(description)} | attributes
