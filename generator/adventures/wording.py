"""Small pieces of English for the text of adventures."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise

from generator.text.links import wikilinks
from generator.words import capital, fold

#: Words that often start a goal or a want, and are no part of the name that may follow them.
_COMMON_STARTS = ("To", "The", "Keep", "Get", "Find", "Kill", "Stop", "Take", "Make", "See", "Save", "Marry", "Rule")
#: Verbs that often start a goal or a motive, and are seldom nouns there.
_STARTS_WITH_VERB = re.compile(
    r"(?i)(?:acquire|avenge|awaken|become|break|bring|build|burn|buy|capture|clear|conquer|deliver|destroy|discover|earn"
    r"|be|collapse|drain|empty|flood|force|give|have|hear|hold|know|meet|replace|return|sink|stay|wipe"
    r"|escape|expose|find|finish|free|gain|get|go|keep|kill|learn|leave|live|make|marry|obtain|open|overthrow|own|pay"
    r"|prevent|protect|prove|put|raise|reach|recover|regain|repay|rescue|restore|retire|ring|ruin|rule|save|see|seize|sell"
    r"|steal|stop|summon|survive|take|turn|uncover|unite|wake|win) (?!of )"
)
_NOT_IN_A_WORD = re.compile(r"[^\w'-]+")
_GAP = re.compile(r"""(?:(?<=[.!?])|(?<=[.!?]["”'’*)]))\s+""")
#: Unless a text has no capitals at all, a sentence starts with one.
_SENTENCE_GAP = re.compile(rf"{_GAP.pattern}(?=[^a-z])")
_ABBREVIATION = re.compile(r"\b(?:Mrs?|Ms|Dr|St|Mt|Sgt|Capt|Lt|Col|Prof|Rev|Fr|No|vs|e\.g|i\.e|[A-Z])\.\Z")
_SENTENCE_ENDS = re.compile(r"""(?:(?:^|\n)[->\s]*(?:\[.\] )?|[.!?]["”*]* |\| |:\*+ |[,:] (?=["“]))["“*(\[]*\Z""")


def sentences(text: str) -> list[str]:
    """Some Markdown, split into sentences. A full stop within a link, or after "Dr", ends none."""
    links = list(wikilinks(text)) if "[[" in text else []
    found, start = [], 0
    for gap in (_GAP if text.islower() else _SENTENCE_GAP).finditer(text):
        at = gap.start()
        if not _ABBREVIATION.search(text, max(0, at - 6), at) and not any(k.start < at < k.end for k in links):
            found.append(text[start:at])
            start = gap.end()
    return [sentence for sentence in (*found, text[start:].strip()) if sentence]


def first_of(said: Sequence[str], most: int) -> list[str]:
    """As many sentences as fit in that many words, and always one."""
    lengths = accumulate(len(sentence.split()) for sentence in said)
    return list(said[: max(1, sum(length <= most for length in lengths))])


def has_own_words(text: str) -> bool:
    """Whether some Markdown says anything besides its links."""
    return bool(re.search(r"\w", re.sub(r"\[\[.*?\]\]", "", text)))


def has_any(text: str, words: str) -> bool:
    """Whether a word of the text starts with one of these, which have commas between them."""
    spaced = " " + _NOT_IN_A_WORD.sub(" ", fold(text).replace("’", "'"))
    return any(f" {start.strip()}" in spaced for start in fold(words).split(",") if start.strip())


def has_name(text: str, name: str) -> bool:
    """Whether a name is in the text, and not just as part of a longer word."""
    return any(not before[-1:].isalnum() and not after[:1].isalnum() for before, after in around(text, name))


def around(text: str, words: str) -> Iterator[tuple[str, str]]:
    """The text before and after each place where these words stand, back to the last and on to the next."""
    return pairwise(text.split(words))


def starts_sentence(text: str, at: int) -> bool:
    start = text.rfind("\n", 0, at) + 1
    return bool(_SENTENCE_ENDS.search(text[start:at], max(0, at - start - 16)))


def ended(text: str) -> str:
    """The text with a full stop, unless it has one or is empty."""
    return text if not text or text.rstrip("\"'’”*)").endswith((".", "?", "!", "…")) else text + "."


def link(note: str, shown: str) -> str:
    return f"[[{shown}]]" if fold(note) == fold(shown) else f"[[{note}|{shown}]]"


def as_phrase(text: str, names: Container[str] = ()) -> str:
    """A GM's sentence, to stand within one of ours: without its full stop, or its capital unless it starts a name."""
    text = " ".join(text.split())
    if len(sentences(text)) == 1:
        text = text.rstrip(".")
    first, second = [*re.findall(r"[\w'’-]+", re.sub(r"['’]s\b", "", text[:60])), "", ""][:2]
    is_name = first in names or first == "I" or not first[1:].islower()
    is_name = is_name or (second[:1].isupper() and second not in names and first not in _COMMON_STARTS)
    return text if is_name and first != "A" else text[:1].lower() + text[1:]


def as_wish(phrase: str) -> str:
    """Puts "to" before a phrase that starts with a verb, such as "sell the mine", so that it can follow "wants"."""
    return f"to {phrase[0].lower()}{phrase[1:]}" if _STARTS_WITH_VERB.match(phrase) else phrase


def capitalised(text: str) -> str:
    """Gives a capital to the first word, even within a link."""
    first = next(wikilinks(text), None)
    if not first or first.start or not first.name:
        return capital(text)
    return link(first.name, capital(first.words)) + text[first.end :]
