"""Markdown that Obsidian reads and CommonMark does not, rewritten line for line so that both read it alike."""

import re
from bisect import bisect_left, bisect_right

from generator.text.blocks import closed_code, hide_bars, outline

_DELIMITER = re.compile(
    r"(?m)\n(?P<margin>[ \t>]*+)(?P<row>(?=[-:|])(?=.*\|)\|?(?>(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))+))[ \t]*$"
)
# A fence that opens and closes in a callout, though some of its lines lack the `>`.
_QUOTED_FENCE = re.compile(
    r"(?m)^(?P<margin>(?P<quotes>(?: ?>)+) ?)```+ ?[a-z].*\n(?>(?:(?![ >]*```).+\n){1,60})(?P=quotes) {0,2}```+ *$"
)
# A plug-in's block that is never closed runs on to the next blank line, heading or callout.
_UNCLOSED_FENCE = re.compile(
    r"(?m)^(?P<margin>(?: ?>)+ ?)```+ ?(?:dataview\w*|base|tasks|button|meta-bind[\w-]*|leaflet)[ \t]*"
    r"(?>(?:\n(?![ >]*(?:```|\[!|#+ |$)).+){1,60})"
)
# A table in a nested callout, whose later rows may have fewer `>` than its first.
_NESTED_TABLE = re.compile(
    r"(?m)^(?P<margin>(?>(?: ?>){2,32}) *+)(?:\|.*|.*\| *)(?>(?:\n(?>(?: ?>)+) *+(?!\[ ?!|#+ ).*\|.*)+)"
)
# Under a callout's first line, a rule or an empty item would make a heading of that line.
_UNDER_A_CALLOUT = re.compile(r"\[![^\n]*\n(?: ?>)+ *(?P<line>-+|=+)[ \t]*(?=\n|\Z)")
_ROW = r"[ \t>]*+(?![-*+] |[0-9]+[.)] |#+ )[^|\n]*+\|.*+"
_ROWS = re.compile(rf"{_ROW}(?:\n{_ROW})+")
_OPENING = re.compile(r"(?:[ \t>]|[-*+] |[0-9]{1,9}[.)] ){0,200}")
_COMMENT = re.compile(r"%%.*?%%|<!--.*?-->")
_LABEL_ON_EMBED = re.compile(r"(?m)(?<=\]\])(?=\^[A-Za-z0-9-]+[ \t]*$)")


def repaired(text: str) -> str:
    """Every line keeps its number, and code is left as it is."""
    if "```" in text and ">" in text:
        text = _UNCLOSED_FENCE.sub(_with_margins, _QUOTED_FENCE.sub(_with_margins, text))
    if ">>" in text or "> >" in text:
        text = _NESTED_TABLE.sub(_table_with_margins, text)
    changes = []
    if "|" in text and "-" in text:
        text = _lazy_tables_with_margins(text)
        changes = _tables(text)
    if "]]^" in text:
        changes += [(*label.span(), " ") for label in _LABEL_ON_EMBED.finditer(text)]
    if "[!" in text:
        lines = _UNDER_A_CALLOUT.finditer(text)
        changes += [(*under.span("line"), "***" if len(under["line"]) > 2 else "") for under in lines]
    if not changes:
        return text
    code, pieces, at = closed_code(text), [], 0
    for start, end, new in sorted(changes):
        place = bisect_left(code, (start, 0)) - 1
        if start >= at and not (place >= 0 and start < code[place][1]):
            pieces += [text[at:start], new]
            at = end
    return "".join(pieces) + text[at:]


def _with_margins(block: re.Match[str]) -> str:
    """Gives the first line's margin to each line that has fewer `>`."""
    fewer = block["margin"].count(">") - 1
    return re.sub(rf"(?m)^(?: ?>){{0,{fewer}}}+(?! *>)", block["margin"], block[0])


def _table_with_margins(table: re.Match[str]) -> str:
    is_table = any(_DELIMITER.fullmatch(f"\n{line}") for line in table[0].split("\n")[:2])
    return _with_margins(table) if is_table else table[0]


def _lazy_tables_with_margins(text: str) -> str:
    """Puts a table that is typed straight under an item or a quotation inside it. Else it would be only text."""
    pieces, at, blocks = [], 0, None
    for delimiter in _DELIMITER.finditer(text):
        start = text.rfind("\n", 0, delimiter.start()) + 1
        above = text[text.rfind("\n", 0, max(0, start - 1)) + 1 : start].strip(" \t\n>")
        if start < at or not above or above[0] == "#" or not (rows := _ROWS.match(text, start)):
            continue
        blocks = blocks or list(outline(text).root.walk())
        place = bisect_right(blocks, delimiter.end("margin"), key=lambda block: block.start) - 1
        holder = blocks[place]  # The last to start before the row of dashes.
        if holder.kind in ("Item", "Paragraph") and holder.start < start < holder.end:
            opening = _OPENING.match(text, text.rfind("\n", 0, holder.start) + 1)
            if margin := re.sub(r"[^>\t]", " ", opening[0] if opening else ""):
                pieces += [text[at:start], re.sub(r"(?m)^[ \t>]*", margin, rows[0])]
                at = rows.end()
    return "".join(pieces) + text[at:]


def _cells(row: str) -> int:
    row = hide_bars(_COMMENT.sub("", row)).strip().replace("\\|", "x")
    return max(1, row.count("|") + 1 - row.startswith("|") - row[1:].endswith("|"))


def _tables(text: str) -> list[tuple[int, int, str]]:
    """A table's first two rows must have as many cells as each other, and the second may hold no tabs."""
    changes, last_end = [], -2
    for delimiter in _DELIMITER.finditer(text):
        line_start = text.rfind("\n", 0, delimiter.start()) + 1
        line = text[line_start : delimiter.start()]
        header = line.lstrip(" \t>").rstrip()
        margin, row = line[: len(line) - len(line.lstrip(" \t>"))], delimiter["row"]
        # Within a table, a row of dashes is only a row.
        in_table = last_end >= 0 and not re.search(r"\n[^|\n]*\n", text[last_end : delimiter.start() + 1])
        last_end = delimiter.end()
        if in_table or "|" not in hide_bars(header) or re.match(r"#+ |[-*+] |[0-9]+[.)] |\[ ?!", header):
            continue
        previous = text[text.rfind("\n", 0, max(0, line_start - 1)) + 1 : line_start]
        interrupts = bool(previous.strip(" \t>\n")) and not header.startswith("|")
        wanted = max(_cells(header), _cells(row))
        if "\t" in row or interrupts or header == "|" or _cells(header) != _cells(row):
            rows = f"{_padded(header, wanted, ' ')}\n{delimiter['margin']}{_padded(row.expandtabs(1), wanted, '---')}"
            changes.append((line_start + len(margin), delimiter.end(), rows))
    return changes


def _padded(row: str, cells: int, filler: str) -> str:
    inside = re.sub(r"^\||(?<!\\)\|$", "", row.strip())
    return f"|{inside or ' '}|" + f"{filler}|" * (cells - _cells(row))
