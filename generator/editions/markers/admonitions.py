"""Other tools' callouts, rewritten as Obsidian's, line for line: `!!! x`, `::: x` and `ad-x` fences."""

import re
from functools import lru_cache

from generator import limits
from generator.editions.labels import sounds_secret
from generator.editions.markers.pairs import paired_secrets
from generator.text.blocks import too_deep, without_code

_MARGIN = r"(?P<margin>[ >]*)(?P<item>(?:[-*+]|[0-9]{1,3}[.)]) +)?"
_INDENTED = re.compile(_MARGIN + r"(?P<mark>!!!|\?\?\?\+?|===) *(?P<rest>\S.*)")
_FENCED = re.compile(
    _MARGIN + r"(?:(?P<fence>`{3,}|~{3,}) *(?i:ad-)(?P<type>[\w-]+)|(?P<colons>:{3,}|/{3,}) *(?=[\w{]))(?P<rest>[^`]*)"
)
_WORDS_AND_TITLE = re.compile(r"((?>(?:[\w|=,@-]+ ?)*)) *(?:[\"“'](.*)[\"”'])?")
_OPTION = re.compile(r"(?i)\s*(title|collapse|icon|color|metadata):(.*)")
_FOLDED = {"???": "-", "???+": "+", "open": "+", "none": ""}
_SIGNS = ("!!!", "???", '=== "', ":::", "///")
_AD_FENCE = re.compile(r"(?i)[`~] *ad-")
#: In the copy of the text that is searched, this stands for each character of a comment.
_COMMENT = "\x00"


@lru_cache(maxsize=4)
def with_callouts(text: str) -> str:
    """Rewrites one level of nesting at a time, since a fence is code until the one around it is rewritten."""
    for _ in range(limits.DEPTH):
        if not any(sign in text for sign in _SIGNS) and not (("`" in text or "~" in text) and _AD_FENCE.search(text)):
            return text
        text, before = _Rewriting(text).done(), text
        if text == before:
            return text
    raise too_deep()


class _Rewriting:
    """What a comment holds must not decide where a callout ends, so `_seen` has the lines with comments blanked."""

    def __init__(self, text: str) -> None:
        self._typed = text.split("\n")
        text = re.sub(r"(?m)^[ \t>]+", lambda margin: margin[0].replace("\t", "    "), text) if "\t" in text else text
        self._lines, self._before = text.split("\n"), text.split("\n")
        pieces, at = [], 0
        for span in paired_secrets(text):
            pieces += [text[at : span.start], re.sub(".", _COMMENT, text[span.start : span.end])]
            at = span.end
        self._seen = ("".join(pieces) + text[at:]).split("\n")
        self._outside_code = without_code("\n".join(self._seen)).split("\n")

    def done(self) -> str:
        number, fence = 0, ""
        while number < len(self._lines):
            line, last = self._seen[number].replace(_COMMENT, "").rstrip(), number
            mark = re.match(r"[ >]*(`{3,}|~{3,})", line)
            in_code = bool(line) and not self._outside_code[number].strip("·")
            if not fence and (marker := _FENCED.fullmatch(line)) and (marker["fence"] or not in_code):
                last = self._fenced(number, marker)
            elif not in_code and (marker := _INDENTED.fullmatch(line)):
                last = self._indented(number, marker)
            elif mark and "·" in self._outside_code[number] and not fence:
                fence = mark[1] if "`" not in line[mark.end() :] else ""
            elif mark and mark[1].startswith(fence) and line.endswith(mark[1]):
                fence = ""
            number = last + 1
        versions = zip(self._typed, self._before, self._lines, strict=True)
        return "\n".join(typed if after == before else after for typed, before, after in versions)

    def _open(self, number: int, marker: re.Match[str], callout: str) -> str:
        """Rewrites the marker's line, and returns the margin of the lines under it."""
        if marker["margin"].count(">") >= limits.DEPTH:
            raise too_deep()
        comments = "".join(a for a, b in zip(self._lines[number], self._seen[number], strict=True) if b == _COMMENT)
        self._lines[number] = f"{marker['margin']}{marker['item'] or ''}> {callout}".rstrip() + comments
        return str(marker["margin"]) + " " * len(marker["item"] or "")

    def _indented(self, number: int, marker: re.Match[str]) -> int:
        """MkDocs' form, whose content is indented. Returns its last line."""
        if not (callout := _indented_callout(marker["mark"], marker["rest"])):
            return number
        margin, last = self._open(number, marker, callout), number
        previous = number
        for later in range(number + 1, len(self._lines)):
            seen, rest = self._seen[later], self._lines[later].removeprefix(margin)
            if seen.replace(_COMMENT, "").rstrip() in ("", margin.rstrip()):
                previous += _COMMENT in seen and later == previous + 1
                if _COMMENT not in seen or not seen.startswith(margin + " "):
                    continue
            # As in a quotation, a line that runs on from the one above need not be indented.
            runs_on = later == previous + 1 and not _INDENTED.match(rest) and not rest.lstrip().startswith("#")
            if not (seen.startswith(margin + " ") or runs_on):
                break
            for between in range(last + 1, later):
                self._lines[between] = f"{margin}> {self._lines[between].removeprefix(margin.rstrip())}".rstrip()
            self._lines[later] = f"{margin}> {rest[:4].lstrip(' ')}{rest[4:]}"
            last = previous = later
        return last

    def _fenced(self, number: int, marker: re.Match[str]) -> int:
        """The forms that a line of backticks, colons or slashes closes. Returns the last line."""
        kind, title = (marker["type"], marker["rest"].strip()) if marker["fence"] else _type_and_title(marker["rest"])
        if not kind:
            return number
        last, is_closed = self._closing_line(number, marker)
        if not is_closed and not marker["fence"] and not sounds_secret(f"{kind}: {title}"):
            return number
        options, first = {"title": title}, number + 1
        while marker["fence"] and first < last and (option := _OPTION.fullmatch(self._lines[first].lstrip(" >"))):
            options[option[1].lower()] = option[2].strip()
            first += 1
        folded = _FOLDED.get(options["collapse"].lower(), "-") if "collapse" in options else ""
        margin = self._open(number, marker, f"[!{kind}]{folded} {options['title']}")
        for later in range(number + 1, last + 1):
            content = self._lines[later].removeprefix(margin) if later >= first else ""
            content = "" if content == margin.rstrip() else content
            self._lines[later] = f"{margin}> {content}" if content else f"{margin}>"
        if is_closed:
            self._lines[last] = margin.rstrip()
        return last

    def _closing_line(self, number: int, marker: re.Match[str]) -> tuple[int, bool]:
        """The last line of a fenced callout, and whether that line closes it.

        People nest fences of one length, so an inner one that has a name is taken to want a closing line of its own.
        If that leaves this one unclosed, it ends as a code block would.
        """
        fence = marker["fence"] or marker["colons"]
        quoted = marker["margin"].count(">")
        depth, first_close = 1, 0
        for later in range(number + 1, len(self._lines)):
            line = self._seen[later].replace(_COMMENT, "").strip()
            if quoted and not line.startswith(">") and _COMMENT not in self._seen[later]:
                return (first_close, True) if first_close else (later - 1, False)
            line = line.lstrip("> ") if quoted else line
            if line.startswith(fence if marker["fence"] else fence[:3]):
                closes = not line.strip(fence[0])
                first_close = first_close or later * closes
                if not (depth := depth + (-1 if closes else 1)):
                    return later, True
                if depth > limits.DEPTH:
                    raise too_deep()
        if first_close and not sounds_secret(self._seen[number]):
            return first_close, True
        return len(self._lines) - 1 - (self._lines[-1] == ""), False


def _type_and_title(rest: str) -> tuple[str, str]:
    """Reads `secret`, `note Title`, `tip[Title]`, `note | Title`, and Pandoc's `{.secret title="Title"}`."""
    if rest.startswith("{"):
        classes = (
            re.findall(r"(?:^|[\s{])\.([\w-]+)", rest) or re.findall(r"""^\{(?:class=["']?)?([\w-]+)""", rest) or [""]
        )
        title = re.search(r"""title=["']([^"']*)""", rest)
        kind = next(filter(sounds_secret, classes), classes[0])
        return kind.removeprefix("callout-"), title[1] if title else rest.rpartition("}")[2].strip(" :")
    found = re.match(r"([\w-]+(?:\|[\w|=,@-]+)?)(.*)", rest)
    return (found[1], found[2].strip(" |[]:\"'")) if found else ("", "")


def _indented_callout(mark: str, rest: str) -> str:
    """A secret is taken for one however it is typed. Anything else must be in form, as `??? who knows` is prose."""
    rest = re.sub("(?i)^ad-", "", rest)
    formed = _WORDS_AND_TITLE.fullmatch(rest)
    words = formed[1].split() if formed else re.findall(r"[\w|=,@-]+", rest)[:1]
    title = (formed[2] or "") if formed else rest.removeprefix("".join(words)).strip()
    kind = next((word for word in words if sounds_secret(word.partition("|")[0]) and mark != "==="), "")
    if kind and formed and formed[2] is None and kind == words[0] and not sounds_secret(rest.partition("|")[0]):
        title = " ".join(words[1:])
    elif not kind and (formed is None or formed[2] is None) and sounds_secret(label := rest.partition(" ")[2]):
        return f"[!{words[0] if words else 'note'}]{_FOLDED.get(mark, '')} {label}"
    in_form = formed and (formed[2] is not None or (mark != "===" and len(words) == 1) or "inline" in words)
    if not kind and not in_form:
        return ""
    return f"[!{kind or ''.join(words[:1]) or 'note'}]{_FOLDED.get(mark, '')} {title}"
