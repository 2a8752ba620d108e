"""A value as one line of Markdown.

A value may hold emphasis, code, and links to what the edition has. All else is escaped, so that it cannot end a
table or a secret, start a callout, or embed a note.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from urllib.parse import quote, unquote

from generator.dates import Calendar
from generator.editions.cut import cut_line
from generator.queries import limits
from generator.queries.records.facts import link_to
from generator.queries.records.vault import Reader
from generator.queries.values import Link, Record, joined, text_of
from generator.text.inline_fields import with_fields_shown

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]")
_PLAIN = re.compile(r"(?![0-9]+[.)](?: |$))[^\W_](?:[^\W_]|[ ,.'’()?;/+-])*")
_STYLING = "a|b|big|center|div|em|font|i|li|mark|ol|p|progress|s|small|span|strong|sub|sup|u|ul"
_TOKEN = re.compile(
    r"(?P<bang>!?)\[\[(?P<inside>[^\[\]\n]*+)\]\]"
    r"|(?P<picture>!?)\[(?P<label>[^\[\]\n]*+)\]\((?:<(?P<long>[^<>\n]*+)>|(?P<short>(?>(?:[^\s()]|\([^\s()]*+\))+)))\)"
    r"|(?i:<img\b[^<>]*?\bsrc=[\"']?(?P<source>[^\"'<>]++)[^<>]*+>)"
    r"|(?P<web>\bhttps?://[^\s<>\[\]|`\\]*[^\s<>\[\]|`\\.,;:!?)'\"*_])"
    r"|`(?P<code>[^`\n]++)`"
    r"|(?<![\w*])(?P<mark>\*{1,3}|_{1,2}|==|~~)(?P<marked>[^\s*_=~][^\n]{0,500}?)(?<![\s\\])(?P=mark)(?![\w*])"
    rf"|(?P<tag>(?i:</?(?:{_STYLING})(?:\s[^<>]*+)?>))"
    r"|(?P<line>(?<![ \t])[ \t]*+(?:\n|<br ?/?>)\s*+)"
    r"|\\(?P<escaped>[^\w\s])"
)
_SPECIAL = re.compile(
    r"[\\`*\[\]<>|{}~$#^]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|=(?==)|(?<==)=|%(?=%)|(?<=%)%|(?<=:):|!$"
    r"|^[-+=%:!]|(?<=[0-9])[.)](?= |$)"
)
#: The converter finds callouts, `{.secret}` and `^id` after escapes are gone, so an unseen character breaks them up.
_STILL_SPECIAL = re.compile(r"(?<=\\\[)(?= ?\\?!)|(?<=\\\{)(?=[:.# \\])|(?<=\\\^)(?=\w)")
_SAFE_IN_LINK = re.compile(r"(?:[^\[\]|#^<>%*`\\{}=\n]|%(?!%))*")


def escaped(text: str) -> str:
    return _STILL_SPECIAL.sub("\u2060", _SPECIAL.sub(r"\\\g<0>", text))


class Markup:
    """Writes the values of one query, for the page that it is on."""

    def __init__(self, reader: Reader, calendar: Calendar, gm: bool) -> None:
        self._reader, self._calendar, self._gm = reader, calendar, gm
        self.written = 0

    def pieces(self, value: Any) -> tuple[str, ...]:
        """One for each item of a list. What shows nothing gives none."""
        return tuple(filter(None, self._pieces(value)))

    def _pieces(self, value: Any) -> Iterator[str]:
        self._count(1)
        if isinstance(value, Record):
            yield from self._pieces(value.shown)
        elif isinstance(value, list):
            yield from (joined(self.pieces(item), ", ") for item in value)
        elif isinstance(value, dict):
            shown = ((key, joined(self.pieces(item), ", ")) for key, item in value.items())
            yield from (f"{self.text(key)}: {text}" for key, text in shown if text)
        elif isinstance(value, datetime) and self._calendar.months != Calendar().months:
            yield self.text(self._calendar.write(value.date().isoformat()))
        elif isinstance(value, Link):
            yield self._count_text(self._link(value))
        elif value is not None:
            yield self.text(text_of(value))

    def _count(self, characters: int) -> None:
        self.written += characters
        if self.written > limits.RESULTS:
            raise limits.PastLimit(limits.RESULTS, "characters in its results", "give it a LIMIT")

    def _count_text(self, text: str) -> str:
        self._count(len(text))
        return text

    def text(self, text: str) -> str:
        if _PLAIN.fullmatch(text):
            return self._count_text(text.strip())
        text = _CONTROLS.sub("", text)
        # A query can put a secret marker together from parts.
        text = text if self._gm else cut_line(text)
        return self._count_text(self._inline(with_fields_shown(text).strip(), 0).strip())

    def _inline(self, text: str, depth: int) -> str:
        pieces, at = [], 0
        for token in _TOKEN.finditer(text) if depth < 4 else ():
            pieces += [escaped(text[at : token.start()]), self._token(token, depth)]
            at = token.end()
        return "".join(pieces) + escaped(text[at:])

    def _token(self, token: re.Match[str], depth: int) -> str:
        if token["inside"] is not None:
            inside = token["inside"].strip()
            return self._link(link_to(inside, self._reader.find, bool(token["bang"]))) if inside else ""
        if address := token["long"] or token["short"] or token["source"] or token["web"]:
            return self._address(address, token["label"] or "", bool(token["picture"] or token["source"]))
        if code := token["code"]:
            if re.match(r" ?(?:\$?=|[A-Z]+\[)", code):
                return ""  # A query or a script inside a value is never run.
            return escaped(code) if re.search(r"[<>|\\]|%%", code) else token[0]
        if token["mark"]:
            inside = self._inline(token["marked"], depth + 1).strip()
            return inside and f"{token['mark']}{inside}{token['mark']}"
        return "<br>" if token["line"] else escaped(token["escaped"] or "")

    def _address(self, address: str, label: str, embed: bool) -> str:
        if re.match(r"(?i)https?://|mailto:", address):
            words = escaped(label if embed else label or address)
            return f"{'!' * embed}[{words}]({quote(address, safe='/:?=&#%@+,;~')})"
        if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:", address):
            return escaped(label)
        return self._link(link_to(unquote(address), self._reader.find, embed)._replace(display=label))

    def _link(self, link: Link) -> str:
        """A link to what the edition lacks is only its words, and a picture that it lacks is nothing."""
        find, path = self._reader.find, link.path
        part = _CONTROLS.sub("", link.part)
        words = " ".join(_CONTROLS.sub("", link.display or link.name + (f" > {part}" if part else "")).split())
        words = words if self._gm else cut_line(words)
        short = path.removesuffix(".md")
        name = next((name for name in (link.name, short, f"/{short}") if name and find(name) == path), None)
        if name is None:
            return "" if link.embed else escaped(words)
        embed = link.embed and not path.lower().endswith((".md", ".markdown"))
        words = words if link.display or not embed else name
        bang, anchor = "!" * embed, "#" * bool(part)
        if not _SAFE_IN_LINK.fullmatch(name + part.removeprefix("^") + words.replace(" > ", "")):
            return f"{bang}[{escaped(words)}]({quote(name)}{anchor}{quote(part)})"
        return f"{bang}[[{name}]]" if words == name and not part else f"{bang}[[{name}{anchor}{part}|{words}]]"
