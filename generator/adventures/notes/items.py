"""Reading the items of a scene: a person, a test, a fight, a clue, the exits. None is ever refused."""

import re
from collections.abc import Iterator

from generator.adventures.adventure import Actor, Clue, Exit, Fight, Foe, Test, scene_id
from generator.adventures.notes.outline import Item, bold_key
from generator.adventures.wording import sentences
from generator.text.links import WIKILINK, wikilinks

TRAITS = ("look", "voice", "manner", "tell", "weakness")
_LABEL = re.compile(r"(?<![*\w])[*_](\w+)(?::[*_]|[*_]:) *")
_MOMENT = re.compile(r" *\*\*Moment\*\* for (.*?)\.?$")
_ARROW = re.compile(r"(?:→|->) *(?=\[)")
_TO_HEADING = re.compile(r"\[[^\[\]]*\]\(#([^()]*)\)")
_ONLY = re.compile(r"(?i)\(only (?:\[\[)?([^\[\]|()]+)")
_FOE = re.compile(
    rf"(?:(?P<count>[0-9]{{1,3}}) × )?(?P<name>{WIKILINK.pattern}|[^()]+?)(?: \((?P<numbers>.*?)\))?"
    r"(?:(?P<more>, and )(?=[0-9]+ × )|\.(?: |$)|$)"
)
_PLAIN_NAME = re.compile(r"\S+?(?: \S+?){0,4}?(?=,| wants |\.?$)")
_ROLE_AND_WANT = re.compile(r"(?:, (.*?))??(?:,? wants (.*?))?\.?")


def labelled(text: str, *labels: str) -> dict[str, str]:
    """The text after each of these labels in italics, such as `*Fail:*`. What comes before them all is under ""."""
    found, label, start = dict[str, str](), "", 0
    for mark in _LABEL.finditer(text):
        if mark[1].lower() in labels and mark[1].lower() not in (*found, label):
            found[label] = text[start : mark.start()].strip()
            label, start = mark[1].lower(), mark.end()
    return found | {label: text[start:].strip()}


def read_actor(text: str, item: Item) -> Actor:
    """From "Name, role, wants something. What they do.", and then any labelled traits."""
    parts = labelled(text, "wants", *TRAITS)
    name, rest = _name(parts[""])
    first, *more = sentences(f"…{rest}")
    found = _ROLE_AND_WANT.fullmatch(first, 1) if name else None
    role, want = (found[1] or "", found[2] or "") if found else ("", "")
    told = " ".join(more) if found else rest.lstrip(" ,.:")
    traits = {trait: parts.get(trait, "") for trait in TRAITS}
    return Actor(name, role, parts.get("wants", want), told, **traits, line=item.line, last_line=item.last_line)


def _name(text: str) -> tuple[str, str]:
    """The link, the bold words or the few plain words that some text starts with, and the rest of it."""
    bold, rest = bold_key(text)
    if bold:
        return bold, " " * rest[:1].isalnum() + rest
    link, words = next(wikilinks(text), None), _PLAIN_NAME.match(text)
    end = link.end if link and not link.start else words.end() if words else 0
    return text[:end], text[end:]


def read_test(text: str, item: Item, wins: bool) -> Test:
    moment = _MOMENT.search(text)
    parts = labelled(text[: moment.start()] if moment else text, "roll", "fail")
    roll, cost = parts.get("roll", "").removesuffix("."), parts.get("fail", "")
    return Test(parts[""], roll, cost, moment[1] if moment else "", wins, line=item.line, last_line=item.last_line)


def read_fight(text: str, item: Item, threat: str) -> Fight:
    """Whatever follows the last foe joins the fight's own text."""
    parts = labelled(text, "foes", "odds")
    foes, rest = [], parts.get("foes", "")
    while foe := _FOE.match(rest):
        foes.append(Foe(foe["name"], foe["numbers"] or "", int(foe["count"] or 0)))
        rest = rest[foe.end() :]
        if not foe["more"]:
            break
    told = f"{parts['']} {rest}".strip()
    return Fight(told, threat, tuple(foes), parts.get("odds", ""), line=item.line, last_line=item.last_line)


def _links_to_scenes(text: str) -> list[tuple[int, int, str]]:
    """The start and end of each link to a heading, and the id of the scene that it names."""
    found = [(link.start, link.end, link.anchor) for link in wikilinks(text) if link.anchor]
    found += [(link.start(), link.end(), link[1].replace("%20", " ")) for link in _TO_HEADING.finditer(text)]
    return [(start, end, scene_id(title)) for start, end, title in sorted(found)]


def read_exits(text: str, item: Item) -> Iterator[Exit]:
    at = 0
    for start, end, scene in _links_to_scenes(text):
        way = text[at:start].lstrip(" ;,").rstrip()
        yield Exit(way[:1].lower() + way[1:], scene, line=item.line, last_line=item.last_line)
        at = end


def read_clue(item: Item, here: str) -> Clue | None:
    """A task with an arrow and then a link. A link to a note, in place of a heading, names a scene all the same."""
    arrow = next(reversed(list(_ARROW.finditer(item.text))), None) if item.box else None
    if not arrow:
        return None
    after = item.text[arrow.end() :]
    targets = [scene for start, _, scene in _links_to_scenes(after) if not start]
    targets += [scene_id(link.name) for link in wikilinks(after) if not link.start]
    if not targets:
        return None
    only = _ONLY.search(item.text)
    text, found = item.text[: arrow.start()].strip(), bool(item.box.strip())
    return Clue(
        text,
        found,
        here,
        targets[0],
        only[1].strip() if only else "",
        item.id,
        line=item.line,
        last_line=item.last_line,
    )
