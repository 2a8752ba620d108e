"""The secrets in a Mermaid diagram: comments, and the groups, boxes and lines whose labels sound secret."""

import re
from collections.abc import Iterator

from generator.editions.labels import Verdict, is_only_a_label, judge, may_hold_a_label, sounds_secret
from generator.editions.markers.sections import as_read

# In Mermaid, %% runs to the end of the line, and %%{…}%% is a setting. A click can name a note.
_ASIDE = re.compile(r"(?s:%%\{.*?\}%%)|(?P<aside>(?s:<!--.*?(?:-->|\Z))|%%.*|(?m:^[ \t]*click\s.*))")
#: A line, or the part of it up to a semicolon. Quoted words may run over several lines.
_STATEMENT = re.compile(r"""(?:"[^"]{0,2000}"|\[[^\[\]\n]*\]|[&#]\w+;|[^\n;])+""")
_TITLE = re.compile(r"\s*(?:pie )?title\b:?(.*)")
_GROUP = re.compile(r"\s*(?:subgraph|box|rect|loop|alt|opt|par|critical|break)\b(?P<label>.*)|(?P<name>.*)\{\s*")
_GROUP_END = re.compile(r"\s*(?:end|\})\s*")
_SECTION = re.compile(r"\s*section\b(.*)")
_WORDS = r"""(?>(?:"[^"]*"|[^"\[\](){}])*)"""
#: A box by its name, with the words in its shape and its class, if it has them.
_BOX = re.compile(
    rf"(?P<name>\w+(?:-\w+)*)(?:@?(?:[\[({{]+|>)(?P<words>{_WORDS}(?:\({_WORDS}\){_WORDS})*?)[\])}}]+(?![^\[(]*[\])]))?"
    r"(?::::(?P<kind>[\w-]+))?"
)
_ON_A_LINE = re.compile(
    r"(?<=[-=.>ox~]) ?\|([^|]*)\||(?<![-=.])(?:--|==|-\.)\s*+(?![->=.])([^\[\]>]+?)\s*(?:-->|---|==>|===|\.->?)"
)
_CLASS = re.compile(r"\s*class +([\w, -]+) +([\w-]+)\s*")
_ALIAS = re.compile(r"\s*(?:participant|actor) +(?P<name>\S+)(?: +as +(?P<words>.*))?")
_NOT_BOXES = {"subgraph", "end", "direction", "style", "class", "classDef", "linkStyle", "state", "participant"}
_NOT_BOXES |= {"actor", "note", "Note", "over", "left", "right", "of", "as", "TD", "TB", "BT", "LR", "RL"}


def drawn_source(code: str) -> str:
    """Mermaid's source without its comments, clicks and blank lines."""
    code = _ASIDE.sub(lambda found: "" if found["aside"] else found[0], code)
    return "".join(f"{line.rstrip()}\n" for line in code.split("\n") if line.strip())


def has_asides(code: str) -> bool:
    return any(found["aside"] for found in _ASIDE.finditer(code))


def public_diagram(code: str) -> str:
    """The source of what players may see, which is empty if the whole diagram is secret."""
    code = drawn_source(code)
    if not may_hold_a_label(code):
        return code
    statements = [*_STATEMENT.finditer(code)]
    texts = [statement[0] for statement in statements]
    if any((title := _TITLE.match(text)) and sounds_secret(title[1]) for text in texts):
        return ""
    kind = next((at for at, text in enumerate(texts) if re.fullmatch(r"\s*[a-zA-Z][\w-]*(?: +\w+)?\s*", text)), 0)
    first = kind + 1
    is_outline = texts[kind].split()[0] in ("mindmap", "kanban", "timeline", "gantt", "journey", "pie")
    kept = _public_outline(texts[first:]) if is_outline else _public_graph(texts[first:])
    if kept == texts[first:]:
        return code
    pieces, at = [], 0
    for statement, new in zip(statements[first:], kept, strict=True):
        pieces += [code[at : statement.start()], new]
        at = statement.end() + (not new and code.startswith(";", statement.end()))
    return drawn_source("".join(pieces) + code[at:]) if any(map(str.strip, kept)) else ""


def _is_secret(label: str | None) -> bool:
    """A box may be any person or place, so "Master" and "GM" are not enough."""
    words = as_read(re.sub(r"<br */?>|\\n", ": ", label or "")).strip("\"'` ")
    return judge(words) in (Verdict.MENTION, Verdict.PLAIN)


def _public_outline(lines: list[str]) -> list[str]:
    """For the diagrams that are lists. A secret entry takes along those under it, and a section all up to the next."""
    kept, in_secret_section, secret_depth = [], False, None
    for line in lines:
        depth = len(line) - len(line.lstrip())
        if section := _SECTION.match(line):
            in_secret_section = sounds_secret(section[1])
        if secret_depth is not None and depth <= secret_depth:
            secret_depth = None
        if secret_depth is None and _is_secret(line):
            secret_depth = depth
        kept.append("" if in_secret_section or secret_depth is not None else line)
    return kept


def _public_graph(statements: list[str]) -> list[str]:
    """For the diagrams of boxes and lines. A secret box takes along every line that touches it."""
    grouped = list(_in_secret_groups(statements))
    secret = {name for statement in statements for name in _secret_boxes(statement)}
    for statement in (statement for statement, is_secret in zip(statements, grouped, strict=True) if is_secret):
        # As Mermaid draws it, a group holds every box that it names. A sequence's messages move nobody.
        group = _GROUP.fullmatch(statement)
        boxes = [] if "->>" in statement else _boxes(statement)
        secret.update(box["name"] for box in (boxes[:1] if group else boxes))
    gone = [
        is_secret or any(box["name"] in secret for box in _boxes(statement)) or any(map(_is_secret, _labels(statement)))
        for statement, is_secret in zip(statements, grouped, strict=True)
    ]
    if not any(gone):
        return statements
    used = {box["name"] for one, is_gone in zip(statements, gone, strict=True) if not is_gone for box in _boxes(one)}
    return [
        _what_stays(statement, secret, used) if is_gone else "" if _may_tell(statement) else statement
        for statement, is_gone in zip(statements, gone, strict=True)
    ]


def _in_secret_groups(statements: list[str]) -> Iterator[bool]:
    """For each statement, whether it is in a group whose label sounds secret."""
    groups: list[bool] = []
    for statement in statements:
        if group := _GROUP.fullmatch(statement):
            label = group["label"] or re.sub(r"^\s*(?:state|namespace|class)\b", "", group["name"] or "")
            groups.append(sounds_secret(as_read(label.replace('"', ":"))))
        yield any(groups)
        if _GROUP_END.fullmatch(statement):
            del groups[-1:]


def _boxes(statement: str) -> list[re.Match[str]]:
    if _GROUP_END.fullmatch(statement) or statement.split()[:1] == ["classDef"]:
        return []
    if alias := _ALIAS.match(statement):
        statement = alias["name"]
    elif named := _CLASS.fullmatch(statement) or re.match(r"\s*style +(\S+)", statement):
        statement = named[1]
    boxes, statement = [], _ON_A_LINE.sub(" ", statement)
    at = 0
    while (box := _BOX.search(statement, at)) and ":" not in statement[at : box.start()]:
        boxes += [] if box["name"] in _NOT_BOXES else [box]
        at = box.end()
    return boxes


def _secret_boxes(statement: str) -> Iterator[str]:
    if named := _CLASS.fullmatch(statement):
        yield from (box["name"] for box in _boxes(statement) if sounds_secret(named[2]))
    elif (alias := _ALIAS.match(statement)) and _is_secret(alias["words"] or alias["name"]):
        yield alias["name"]
    elif not _GROUP.fullmatch(statement):
        for box in _boxes(statement):
            is_named = is_only_a_label(box["name"]) and _is_secret(box["name"])
            if is_named or _is_secret(box["words"]) or sounds_secret(box["kind"] or ""):
                yield box["name"]


def _labels(statement: str) -> Iterator[str]:
    """The words on a statement's lines, and those after its colon."""
    yield from (found[1] or found[2] or "" for found in _ON_A_LINE.finditer(statement))
    yield _BOX.sub(lambda box: box["name"] if box["words"] or box["kind"] else box[0], statement).partition(":")[2]


def _may_tell(statement: str) -> bool:
    """Whether it is a style that is only for secrets, or that goes by a line's number, which has now changed."""
    words = statement.split()
    return (words[:1] == ["linkStyle"] and "default" not in words) or (
        words[:1] == ["classDef"] and sounds_secret("".join(words[1:2]))
    )


def _what_stays(statement: str, secret: set[str], used: set[str]) -> str:
    """Of a statement that goes: the public boxes that it gave words or a class, if the rest of the diagram has them."""
    margin = statement[: len(statement) - len(statement.lstrip())]
    boxes = [box for box in _boxes(statement) if box["name"] in used - secret]
    if boxes and (named := _CLASS.fullmatch(statement)):
        return f"{margin}class {','.join(box['name'] for box in boxes)} {named[2]}"
    return "\n".join(margin + box[0] for box in boxes if box["words"])
