"""Labels and fields inside a line: `He lies. **GM:** …`, `(GM: …)`, `[secret:: …]` and `[…]{.secret}`."""

import re
from collections.abc import Iterator

from generator.editions.labels import Verdict, is_named, is_only_a_label, is_secret_field, is_surely_a_label, judge
from generator.editions.markers.sections import as_read, has_secret_class
from generator.editions.markers.span import Span
from generator.editions.markers.tree import PREFIX, PUBLIC, Tree
from generator.text.links import LINK

#: Emoji and the like, which may stand before a label.
DECORATION = r"(?:[^\w\s*_~\[({【<=|`\"“'‘«!#\\-]+ *|:\w+: *)?"
#: A label in emphasis, in code or in an HTML element.
STYLED = (
    r"(?P<mark>\*{1,3}+|_{1,3}+|==|~~|`(?!`))(?P<emphasis>(?:[^\n]|\n(?![ \t>]*\n)){1,2000}?)(?P=mark)(?!\*)"
    r"|(?:<(?P<tag>b|strong|em|i|u|mark|span|font|code|kbd)\b[^<>]*>)(?P<html>.{1,500}?)</(?P=tag)>"
)
_REMARK = re.compile(
    rf"(?=(?<=[ >|]){DECORATION}(?:{STYLED})(?P<colon> ?:)?(?P<end>))"
    r"|(?P<bracket>[\[({])(?!!)(?P<key>[^\[\]():\n]{1,80}?)(?P<sign>::?| [-—–] )"
    rf"|(?:(?<=[.!?;|—–>-] )|(?<=[>|—])){DECORATION}(?P<bare>[^\W\d_][\w'’ ]{{1,30}}):(?![:/])"
)
_AFTER_A_PAUSE = re.compile(r"(?:[.!?|>\"”)] ?|\]: )\Z")
_WITH_CLASS = re.compile(rf"\[(?P<words>(?>(?:[^\[\]]|{LINK}|\[[^\[\]]*\])+))\]\{{(?P<attributes>[^{{}}]*)\}}")
_TAG = re.compile(r"<(/?)(?!br|hr|img)[a-z][^<>]*>")
_BRACKETS = {"[": r"[\[\]]", "(": "[()]", "{": "[{}]"}


def is_code_label(label: str, has_colon: bool) -> bool:
    """Code is mostly a name, so `Secret:` and `GM` are labels, but `secret` and `hidden: true` are not."""
    name = label.partition(": ")[0]
    stands_out = has_colon or name.startswith("[") or not (name.islower() or is_named(name, "everyday", "common"))
    return is_only_a_label(name) and stands_out


def secret_remarks(tree: Tree) -> Iterator[Span]:
    text, end = tree.text, 0
    for at, line in tree.suspects.items():
        for found in _WITH_CLASS.finditer(text, at, at + len(line)) if "]{" in line else ():
            if has_secret_class(found["attributes"]) and not tree.in_code(found.start()):
                yield Span(*found.span(), found.span("words"), "some words with a secret class")
        may_have_one = ":" in line or "(" in line or "[" in line
        for found in _REMARK.finditer(text, at, at + len(line)) if may_have_one else ():
            if found.start() >= end and (span := _span(tree, found)):
                end = span.end
                yield span
                yield from _block_after(tree, span)


def _span(tree: Tree, found: re.Match[str]) -> Span | None:
    text, start = tree.text, found.start()
    label = as_read(found["key"] or found["bare"] or found["emphasis"] or found["html"])
    # As in `*GM note: he lies.*`, whose marks say where it ends.
    head, _, rest = label.partition(": ")
    holds_its_secret = bool(found["mark"] and rest) and not head.islower() and is_surely_a_label(head)
    label = head if holds_its_secret else label
    if (
        not (holds_its_secret or _is_secret(found, label))
        or PUBLIC.match(text, max(found.end(), found.end("end")))
        or tree.in_code(start)
    ):
        return None
    block, is_field = tree.around(start)[-1], found["sign"] == "::"
    starts_the_line = not found["key"] and PREFIX.fullmatch(text, tree.line_start(start), start)
    is_link = found["key"] and not is_field and text[start - 1 : start] in ("[", "]")
    if block.kind == "Heading" or starts_the_line or is_link:
        return None
    end = block.end if block.kind == "TableCell" else tree.paragraph_end(start)
    end = start + len(text[start:end].rstrip())
    end = _closing_bracket(text, start, end) if found["key"] else _closing_tag(text, start, end)
    end = found.end("end") if holds_its_secret else end
    what = f"the {'field' if is_field else 'remark'} '{label.rstrip(':')[:60]}'"
    return Span(start, end, (start, end), what, "words", guess=True)


def _block_after(tree: Tree, remark: Span) -> Iterator[Span]:
    """The list or other block that a remark leads up to, as in `He is kind. **Secrets:**`."""
    if tree.text[remark.start : remark.end].rstrip("*_").endswith(":"):
        parent = [block for block in tree.around(remark.start) if block.kind in ("Root", "BlockQuote", "Item")][-1]
        yield from filter(None, [tree.next_block(parent, remark._replace(end=tree.whole_lines(remark.end)))])


def _is_secret(found: re.Match[str], label: str) -> bool:
    """The less a label stands out from its sentence, the more plainly it must say that it is one."""
    if found["sign"] == "::":
        return is_secret_field(label)
    if found["key"]:
        return (
            judge(label) >= Verdict.GM
            if found["sign"] == ":"
            else is_only_a_label(label) and judge(label) >= Verdict.GM
        )
    follows_a_pause = bool(_AFTER_A_PAUSE.search(found.string, max(0, found.start() - 3), found.start()))
    if found["bare"]:
        return is_surely_a_label(label) or (follows_a_pause and judge(label) == Verdict.GM)
    has_colon = bool(found["colon"]) or label.endswith(":")
    if found["mark"] == "`":
        return has_colon and not label.islower() and is_surely_a_label(label)
    return has_colon and judge(label) >= Verdict.GM and (follows_a_pause or not label.islower())


def _closing_bracket(text: str, start: int, end: int) -> int:
    """Just past the bracket that closes the one at `start`, or else `end`."""
    depth, opens = 0, text[start]
    for bracket in re.compile(_BRACKETS[opens]).finditer(text, start, end):
        if not (depth := depth + (1 if bracket[0] == opens else -1)):
            return bracket.end()
    return end


def _closing_tag(text: str, start: int, end: int) -> int:
    """Where the HTML element closes that holds `start`, or else `end`. One that holds only the label does not count."""
    depth, label_end = 0, text.find(":", start) + 1
    for tag in _TAG.finditer(text, start, end):
        depth += -1 if tag[1] else 1
        if depth < 0 and re.search(r"\w", _TAG.sub("", text[label_end : tag.start()])):
            return tag.start()
        depth = max(depth, 0)
    return end
