"""Lines that divide a note, such as `[GM ONLY]` … `[END GM ONLY]`, or `GM only below this line`."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from generator.editions.labels import Verdict, is_only_a_label, judge, vocabulary, words_of
from generator.editions.markers.sections import as_read
from generator.editions.markers.span import Span, slip
from generator.editions.markers.tree import PUBLIC, Tree

_LONGEST = 120
#: A label set into a rule, as in `--- GM ONLY ---`.
_RULED = re.compile(r"[\s*_>]*+[-=—─═]{3,}.*\w.*[-=—─═]{3}[\s*_]*")


class _Role(Enum):
    #: A label alone. It divides the note only if a later line closes it.
    LABEL = auto()
    OPENS = auto()
    CLOSES = auto()


def secret_divisions(tree: Tree) -> Iterator[Span]:
    """From a line that opens a secret to the one that closes it, or else to the end of the note."""
    opened: tuple[int, str, _Role] | None = None
    for start, line in tree.suspects.items():
        role = _role(line) if len(line) <= _LONGEST else None
        if not role or tree.in_code(start + len(line) // 2):
            continue
        if role != _Role.CLOSES and not (opened and opened[2] == _Role.OPENS):
            opened = start, line, role
        elif role == _Role.CLOSES and opened:
            yield _span(opened[0], tree.whole_lines(start + len(line)), opened[1])
            opened = None
    if opened and opened[2] == _Role.OPENS:
        span = _span(opened[0], len(tree.text), opened[1])
        remedy = "if that is too much, put a line END GM ONLY after the secret"
        yield span._replace(warning=slip(f"{span.what} is hidden, to the end of the note", remedy))


def _span(start: int, end: int, line: str) -> Span:
    label = re.sub(r"^\W+|\W+$", "", as_read(line))
    return Span(start, end, (start, end), f"the text after '{label[:60]}'", "lines", guess=True)


def _role(line: str) -> _Role | None:
    words = words_of(as_read(line))
    if not words or "|" in line or "[!" in line or PUBLIC.search(line):
        return None
    label = " ".join(word for word in words if word not in vocabulary("starts", "ends", "filler"))
    whole = f" {' '.join(words)} "
    is_onward = words[0] not in vocabulary("small") and any(f" {one} " in whole for one in vocabulary("onward"))
    if is_onward and _is_label(" ".join(word for word in words if word not in vocabulary("filler"))):
        return _Role.OPENS
    if not _is_label(label):
        return None
    edges = {words[0], words[-1]}
    if edges & vocabulary("ends") or re.match(r"[^\w/]*/\w", line):
        return _Role.CLOSES
    return _Role.OPENS if words[0] in vocabulary("starts") or _RULED.fullmatch(line) else _Role.LABEL


def _is_label(words: str) -> bool:
    return is_only_a_label(words) and judge(words) >= Verdict.GM
