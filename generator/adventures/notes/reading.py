"""Reading an adventure from its note, whether it was rolled, edited or written by hand."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from generator.adventures.adventure import Adventure, Hook, Passage, Scene, Step, scene_id
from generator.adventures.notes.items import read_actor, read_clue, read_exits, read_fight, read_test
from generator.adventures.notes.outline import Item, Outline, Section, bold_key
from generator.text.blocks import Block
from generator.text.links import wikilinks
from generator.text.plain import plain
from generator.words import fold

_ABOUT = re.compile(r"(?i)([*_])((opening|scene|room|area|optional|finale)\b.*)\1\.?")
_TIME = re.compile(r"(?i)\b([0-9]{1,4}(?:\.[0-9])?) *(min|h(?:ou)?r)")
_WHERE = re.compile(r", ((?:at|in|on|under) .*)")
# The GM's edition marks its secrets with control characters.
_MARKS = re.compile("[\x0e\x0f]")


def read_adventure(text: str, first_line: int = 1) -> Adventure:
    """What is not in our form is passed over. `first_line` is where the text starts in its file."""
    note = Outline(_MARKS.sub("", text), first_line)
    scenes, others = [], []
    for section in note.sections[1:]:
        if scene := _scene(note, section):
            scenes.append(scene)
        else:
            others.append(section)

    def blocks(word: str, *kinds: str) -> list[Block]:
        """Those under the first heading that has this word."""
        found = next((section.blocks for section in others if re.search(rf"\b{word}", fold(section.title))), [])
        return [block for block in found if not kinds or block.kind in kinds]

    def passages(word: str) -> tuple[Passage, ...]:
        return tuple(_passage(item.text, item) for item in note.items(*blocks(word)))

    summary = [note.words(block) for block in note.sections[0].blocks[:1]]
    site = [note.words(block) for block in blocks("the site", "Paragraph")]
    pictures = [link.name for link in wikilinks(note.source(*blocks("clues lead") or blocks("the site"))) if link.embed]
    props = note.source(*blocks("cast", "Paragraph"))
    return Adventure(
        tuple(scenes),
        summary=summary[0][1:-1] if summary and re.fullmatch(r"\*[^*].*\*", summary[0]) else "",
        truth=_first_paragraph(note.source(*blocks("truth"))),
        plan=passages("the plan"),
        questions=passages("questions"),
        hooks=tuple(hook for block in blocks("hook") for hook in _hooks(note, block)),
        secret=next((hook for block in blocks("character's secret") for hook in _hooks(note, block)), None),
        cast=tuple(read_actor(item.text, item) for item in note.items(*blocks("cast"))),
        ties=passages("ties"),
        props=tuple(props[link.start : link.end] for link in wikilinks(props)),
        countdown=tuple(
            Step(item.text, bool(item.box.strip()), line=item.line, last_line=item.last_line)
            for item in note.items(*blocks("countdown"))
        ),
        twist=note.source(*blocks("twist")),
        picture=pictures[0] if pictures else "",
        site=site[0] if site and not site[0].startswith("!") else "",
        handout=next((link.name for link in wikilinks(" ".join(site[1:])) if not link.embed), ""),
        threads=passages("open middle"),
        rewards=passages("reward"),
        aftermath=note.source(*blocks("aftermath")),
    )


def _first_paragraph(text: str) -> str:
    return " ".join(text.partition("\n\n")[0].split())


def _passage(text: str, item: Item) -> Passage:
    return Passage(text, line=item.line, last_line=item.last_line)


def _scene(note: Outline, section: Section) -> Scene | None:
    """A section is a scene if it starts with a line such as *Opening, 20 minutes*."""
    blocks = [block for block in section.blocks if not note.source(block).startswith("<!--")]
    first, _, more = note.source(*blocks[:1]).partition("\n")
    about = _ABOUT.fullmatch(first.strip()) if blocks and blocks[0].kind == "Paragraph" else None
    if not about:
        return None
    here, session = scene_id(section.title), ""
    found: dict[str, list[Any]] = defaultdict(list)
    for block in blocks:
        line, last_line = note.lines(block)
        text = note.source(block)
        if block is blocks[0]:
            text, line = more, line + 1
        key, rest = bold_key(text)
        if block.kind == "List":
            for item in note.items(block):
                for name, element in _elements(item, here):
                    found[name].append(element)
        elif fold(key) == "this game session":
            session = rest
        elif text and (fold(key), rest) != ("clues", ""):
            aloud = _aloud(note, block)
            found["aloud" if aloud else "prose"].append(Passage(aloud or text, line=line, last_line=last_line))
            found["clues"] += filter(None, (read_clue(item, here) for item in note.items(block)))
    time, where = _TIME.search(about[2]), _WHERE.search(about[2])
    elements: dict[str, Any] = {name: tuple(values) for name, values in found.items()}
    return Scene(
        section.title,
        about[3].lower().replace("area", "room"),
        round(float(time[1]) * (1 if time[2].lower() == "min" else 60)) if time else 0,
        where[1] if where else "",
        session,
        **elements,
        text=note.source(*section.blocks),
        about=about[2],
        line=section.line,
        last_line=note.lines(*section.blocks)[1],
    )


def _aloud(note: Outline, block: Block) -> str:
    """The words of a `[!read]` callout, or of a quotation that is no callout."""
    if block.kind != "BlockQuote" or any(child.kind == "List" for child in block.children):
        return ""
    first, *rest = note.quoted(block)
    if first.startswith("[!"):
        return "\n".join(rest).strip() if first.lower().startswith("[!read") else ""
    return "\n".join([first, *rest]).strip()


def _elements(item: Item, here: str) -> Iterator[tuple[str, object]]:
    """What an item holds, each with the field of `Scene` that it belongs in."""
    key, text = bold_key(item.text)
    word, _, threat = fold(key).partition(" (")
    if clue := read_clue(item, here):
        yield "clues", clue
    elif word == "who":
        yield "people", read_actor(text, item)
    elif word == "obstacle":
        yield "obstacles", _passage(text, item)
    elif word in ("test", "win"):
        yield "tests", read_test(text, item, wins=word == "win")
    elif word in ("fight", "fights"):
        yield "fights", read_fight(text, item, threat.removesuffix(")"))
    elif word in ("exit", "exits") and (exits := list(read_exits(text, item))):
        yield from (("exits", way) for way in exits)
    else:
        yield "things", _passage(item.text, item)


def _hooks(note: Outline, block: Block) -> Iterator[Hook]:
    """From a list whose items may start with a name and a colon, or from a table of two columns."""
    for row in block.children[1:] if block.kind == "Table" else ():
        who, *cells = (note.words(cell).replace("\\|", "|") for cell in row.children)
        line = note.lines(row)[0]
        yield Hook(plain(who), " ".join(cells).strip(), line=line, last_line=line)
    for item in note.items(block):
        who, text = bold_key(item.text)
        link = next(wikilinks(text), None)
        if not who and link and not link.start and text[link.end : link.end + 1] == ":":
            who, text = link.words, text[link.end + 1 :].lstrip()
        yield Hook(plain(who), text, line=item.line, last_line=item.last_line)
