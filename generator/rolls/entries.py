"""Reading a GM's own note for what an adventure needs, whether it is in fields, under headings or in prose."""

import re
from collections.abc import Iterator

from generator.adventures.notes.outline import Outline
from generator.adventures.wording import ended, has_own_words, sentences
from generator.editions.audience import Audience
from generator.editions.cut import cut
from generator.text.blocks import Block
from generator.text.links import unlinked, wikilinks
from generator.text.notes import Note
from generator.text.plain import plain
from generator.text.sections import BLOCK_ID, heading_text
from generator.words import capital, fold

#: Each fact, and the words under which GMs state it.
_FACTS = {
    "goal": ("goal", "goals", "objective", "objectives", "agenda", "plan", "plans", "scheme", "aim", "ambition"),
    "want": ("want", "wants", "motivation", "motivations", "motive", "desire", "desires", "drive"),
    "method": ("method", "methods", "means", "tactics", "modus operandi"),
    "weakness": ("weakness", "weaknesses", "flaw", "flaws", "vulnerability"),
    "lair": ("lair", "base", "hideout", "headquarters"),
    "home": ("location", "home", "residence", "place"),
    "role": ("role", "occupation", "job", "profession", "trade", "position"),
    "secret": ("secret", "secrets"),
    "followers": ("followers", "minions", "henchmen"),
    "rank": ("rank",),
}
_FACT_OF = {word: fact for fact, words in _FACTS.items() for word in words}
_LABELLED = re.compile(r"\W*(\w+(?: \w+)?)[*_]*::?[*_]* *(\S.*)|\[!(\w+)[^\]]*\].*")
_IN_PROSE = {
    "want": r"(?:\b(?:wants|longs|hopes|seeks|plans|means|intends|aims|is trying|is determined) (?=to )|\bwants )(.+)",
    "goal": r"\b(?:goal|plan|aim) is:? (.+)",
    "method": r"\b(?:method is|methods are|works (?:by|through)):? (.+)",
    "weakness": r"\b(?:weakness|flaw) is(?: that)?:? (.+)",
    "secret": r"^(.*\b(?:has told (?:nobody|no one)|(?:nobody|no one) (?:else )?knows)\b.*)",
    "lair": r"(?i)\b(?:lair is|base is|(?:lives|works|rules|operates|hides|is based) (?:at|in|from|out of)):? (.+)",
}
#: What may stand before "wants" if the want is the subject's own.
_OWN_SUBJECT = re.compile(r"(\w+)(?: \w+ly| only| just| still| now)? $")
_ANY_SUBJECT = ("he", "she", "they", "it", "who", "and", "but")
_PRONOUNS = {"she": r"(?i)\b(?:she|her|herself)\b", "he": r"(?i)\b(?:he|him|his|himself)\b"}
_GENDERED = {
    "she": "mrs ms miss madam dame lady queen princess duchess countess doña donna suor sister matron mother aunt "
    "widow daughter wife niece girl woman grandmother nun priestess",
    "he": "mr sir lord king prince duke count don brother father uncle widower son husband nephew boy man "
    "grandfather monk",
}
_PRONOUN_OF = {noun: pronoun for pronoun, nouns in _GENDERED.items() for noun in nouns.split()}
_REMINDER = re.compile(r"^\(.*\)$|\bTODO\b|\bTBD\b|(?:^|[,;(] ?)[Ss]ee (?:also )?\[\[|\b[Rr]emind(?:er)? [A-Z:]|\?$")
_MOST_WORDS = 60
#: The most characters before "wants" that can be only a name.
_SUBJECT = 20
#: The opening words of a note say what somebody is, if there are fewer of them than this.
_OPENING = 5


class Reading:
    """What one note says. `sentences` are all of its prose, and `facts` what it states under a name."""

    def __init__(self, note: Note, name: str) -> None:
        self.note, self.name = note, name
        self.facts: dict[str, str] = {}
        self.sentences: list[str] = []
        for key in note.fields:
            value = note.fields[key]
            words = (
                str(value.get("name", "")) if isinstance(value, dict) else note.text(key) or "; ".join(note.texts(key))
            )
            if key in _FACT_OF and words:
                self._state(_FACT_OF[key], words)
        heading = ""
        for is_heading, text in _lines(note.body):
            labelled = _LABELLED.fullmatch(text)
            label = fold(labelled[1] or labelled[3]) if labelled else ""
            if is_heading or (labelled and labelled[3]):
                heading = label if labelled and labelled[3] else fold(plain(text)).rstrip(":")
            elif labelled and label in _FACT_OF:
                self._state(_FACT_OF[label], labelled[2])
            elif heading in _FACT_OF:
                self._state(_FACT_OF[heading], text)
                heading = ""
            else:
                self.sentences += _without_reminders(text)
        self.prose = list(self.sentences)
        for sentence in self.prose:
            self._find_in(sentence)
        self.sentences += [self.facts[fact] for fact in ("role", "home", "want", "secret") if fact in self.facts]

    def _state(self, fact: str, text: str) -> None:
        """ "She wants to leave" is kept as "to leave", which can follow words of ours."""
        text = " ".join(text.split())
        if fact in ("goal", "want") and (found := re.search(_IN_PROSE["want"], text)) and self._is_own(text, found):
            text = found[1]
        text = text.partition(";")[0] if fact == "role" else text
        self.facts.setdefault(fact, " ".join(text.split()[:_MOST_WORDS]))

    def _find_in(self, sentence: str) -> None:
        for fact, pattern in _IN_PROSE.items():
            found = re.search(
                pattern, sentence[:1].lower() + sentence[1:] if sentence.startswith("Wants") else sentence
            )
            if found and (fact != "want" or self._is_own(sentence, found)):
                # "And wants to keep it that way" makes no sense without the start of its sentence.
                leans_back = (
                    fact == "want" and found.start() > _SUBJECT and re.search(r"\b(?:it|that|this)\b", found[1])
                )
                self.facts.setdefault(fact, sentence if leans_back else found[1])

    def _is_own(self, text: str, found: re.Match[str]) -> bool:
        before = text[: found.start()]
        subject = _OWN_SUBJECT.search(before)
        return not before or bool(subject and (subject[1].lower() in _ANY_SUBJECT or subject[1] in self.name.split()))

    @property
    def pronouns(self) -> str:
        """Those that the note states, or else those that its own words plainly use."""
        if stated := self.note.text("pronouns").lower().partition("/")[0].strip():
            return stated
        gender = (self.note.text("gender") or self.note.text("sex")).lower()
        # In "[[Ann]]'s cook, who hates her boots", the pronoun may well be Ann's.
        text = " ".join([*self.facts.values(), *(() if "]]'s" in "".join(self.prose) else self.prose)])
        used = [pronoun for pronoun, pattern in _PRONOUNS.items() if re.search(pattern, text)]
        starts = [
            word.lower() for sentence in self.prose if (word := sentence.partition(" ")[0]) in ("He", "She", "They")
        ]
        guess = starts[0] if len(set(starts)) == 1 else self._pronoun_of_noun()
        guess = guess or (used[0] if len(used) == 1 and not starts else "")
        return {"female": "she", "woman": "she", "male": "he", "man": "he"}.get(gender, guess)

    def _pronoun_of_noun(self) -> str:
        """From a title in the name, or from the first words of the note, such as "A girl of fifteen"."""
        opening = re.split(r"[,.;]| (?:of|who|with|to|in|at|for) ", unlinked(" ".join(self.prose[:1])))[0].split()
        nouns = [*self.name.split()[:1], *(opening[-1:] if len(opening) < _OPENING else ())]
        return next(filter(None, (_PRONOUN_OF.get(noun.lower().rstrip(".")) for noun in nouns)), "")

    def public(self) -> tuple[list[str], list[str]]:
        """The sentences of its first paragraph, and its first list, with no secrets and no labelled facts."""
        note = Outline(cut(self.note.body, Audience())[0])
        blocks = [block for section in note.sections for block in section.blocks]
        paragraphs = (_cleaned(note.words(block)) for block in blocks if block.kind == "Paragraph")
        first = capital(next(filter(_describes, paragraphs), ""))
        items = note.items(*[block for block in blocks if block.kind == "List"][:1])
        details = [ended(text) for item in items if (text := _cleaned(item.text)) and not _LABELLED.fullmatch(text)]
        return _without_reminders(first), [text for text in details if 2 < len(unlinked(text).split()) < _MOST_WORDS]


def _without_reminders(text: str) -> list[str]:
    """Its sentences, but for those that the GM wrote as a reminder, a query or a pointer to another note."""
    # A jotting often has no capital, and so is run together with the sentence before it.
    pieces = (s.split(". ") if _REMINDER.search(s) else [s] for s in sentences(text))
    return [ended(piece) if len(run) > 1 else piece for run in pieces for piece in run if not _REMINDER.search(piece)]


def _describes(paragraph: str) -> bool:
    """Whether it is prose, and not links, a row of facts, or what a template left to be filled in."""
    is_prose = " " in plain(paragraph) and has_own_words(paragraph) and not _LABELLED.fullmatch(paragraph)
    return (
        is_prose
        and " | " not in paragraph
        and not re.match(r"(?i)\W*(?:description of|lorem ipsum|placeholder|todo|tb[ad])\b", paragraph)
    )


def _cleaned(text: str) -> str:
    """Without struck-out words, pictures, icons, block ids, tags and the marks of comments."""
    for embed in reversed([link for link in wikilinks(text) if link.embed]):
        text = text[: embed.start] + text[embed.end :]
    text = re.sub(
        r"~~.*?~~|!\[[^\]]*\]\([^)]*\)|%%|<[^<>]*>|(?<!\S)#[\w/-]+|`[^`]*`|\[\^\w+\]|:[A-Z]\w+:",
        "",
        BLOCK_ID.sub("", text),
    )
    return " ".join(text.split())


def _lines(body: str) -> Iterator[tuple[bool, str]]:
    """Each heading, paragraph and list item, and whether it is a heading. A label on a new line starts anew."""
    note = Outline(body)

    def within(block: Block) -> Iterator[tuple[bool, str]]:
        if block.kind == "Heading":
            yield True, heading_text(body, block)
        elif block.kind == "List":
            yield from ((False, _cleaned(item.text)) for item in note.items(block))
        elif block.kind == "Table":
            cells = [[note.words(cell) for cell in row.children] for row in block.children]
            yield from ((False, _cleaned(": ".join(row))) for row in cells if fold(plain(row[0])) in _FACT_OF)
        elif block.kind == "Paragraph":
            pieces = [""]
            for line in (line.lstrip("> ") for line in note.source(block).split("\n")):
                is_new = _LABELLED.fullmatch(line) or pieces[-1].startswith("[!")
                pieces[-1:] = [pieces[-1], line] if is_new else [f"{pieces[-1]} {line}".strip()]
            yield from ((False, _cleaned(piece)) for piece in pieces)
        else:
            for child in block.children:
                yield from within(child)

    for section in note.sections:
        yield True, section.title
        yield from (line for block in section.blocks for line in within(block) if line[1])
