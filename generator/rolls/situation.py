"""Reading a world's front page for how things stand, how play begins, and what happens if nobody acts."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from generator.adventures.composing.lore import Situation
from generator.adventures.wording import ended, first_of, has_own_words, sentences
from generator.rolls.passages import LABELLED, Passage, passages, without_reminders
from generator.text.plain import plain
from generator.words import capital

_CLOCK = re.compile(
    r"(?i)\b(?:clock|countdown|time ?(?:line|table)|schedule|programme|escalat\w+|omens|portents|doom|what happens"
    r"|if (?:no ?(?:body|one)|nothing|they do|the \w+ do|left|unchecked|unopposed)|nights|days|the week|hours"
    r"|tides|bells|stages|phases)\b"
)
_PAST = re.compile(r"(?i)\b(?:history|so far|past|background|backstory|previous\w*|recap|before|ago|happened)\b")
_ORDINAL = "first|second|third|fourth|fifth|sixth|seventh|last|final"
_SPAN = "day|night|hour|week|dawn|morning|evening|watch"
_TIMED = re.compile(
    r"(?i)\W*(?:(?:on|by|at) )?(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|T ?[-−–]"
    r"|[0-9]{1,2}(?:[.:][0-9]{2}| ?[ap]m)"
    rf"|(?:{_SPAN}) (?:[0-9]|one|two|three|four|five|six|seven)|(?:the )?(?:{_ORDINAL})(?:,| (?:{_SPAN})| there)"
    r"|(?:tonight|tomorrow|dawn|noon|dusk|midnight|morning|afternoon|evening)[*_]*[.:,])"
)
_OMEN = re.compile(rf"(?:On|By) (?:[A-Z]\w+day|the (?:{_ORDINAL}) (?:{_SPAN})).* will ")
_DOOM = re.compile(
    r"(?i)^(?:if (?:no ?(?:body|one) \w+|nothing is done|(?:the \w+|they|you) (?:do(?:es)? nothing|fails?))"
    r"|(?:if )?left (?:alone|unchecked)|unless (?:stopped|some))"
)
_LABEL = re.compile(r"[*_]*\w+(?: \w+){0,4}[*_]*:[*_]*")
_OPENS = "opening(?: scene)?|hook|(?:strong )?start|kick[ -]?off|first scene|cold open"
_OPENING = re.compile(rf"(?i)(?:the )?(?:{_OPENS}|how it (?:starts|begins))\b")
_LABELLED_OPENING = re.compile(rf"(?i)\W*(?:{_OPENS})[*_]*:[*_]* *(.+)")
#: Labels of lines that tell how things stand.
_TROUBLE = re.compile(r"(?i)\W*(?:the )?(?:problem|trouble|situation|premise|pitch|set-?up|crisis|mystery|deadline)\b")
_OPEN_ON = re.compile(r"(?i)(?:^|[.;] )(?:open|start|begin) (?:with|on|at|as|in)\b")
_START = re.compile(
    r"(?i)(?:^|[.;] )(?:you are|(?:the )?(?:players?|PCs|party|characters"
    r"|investigators|heroes|adventurers|posse|crew(?= are))(?: characters)? "
    r"(?!should|may|can|will|must|need|who|might))"
)
_TO_THE_GM = re.compile(r"(?i)^\W*(?:never|always|ask|let|tell|keep|track|play|run|use|give|do not|don't|have the)\b")
#: What GMs say of themselves, and the words with which they start a pitch.
_ASIDE = re.compile(r"(?:I|I['’](?:m|ve|ll)|My|Remind) ")
_PITCHED = re.compile(r"(?i)^(?:\w+,? ){0,3}(?:pitch|premise|idea|set-?up): ")
_NUMBERED = re.compile(r"^([0-9]) (?![ap]m)")
_OVER = re.compile(r"(?i)\((?:done|happened)\b")
_LEAST_STEPS, _MOST_STEPS = 3, 8
#: The most words to quote for how things stand, for how play begins, and for one step of the clock.
_STANDING, _BEGINNING, _STEP = 60, 50, 50


class _Section(NamedTuple):
    heading: str
    passages: list[Passage]


def read_situation(body: str) -> Situation:
    sections = _sections(body)
    steps = _steps(sections)
    told = [(section, without_reminders(text)) for section in sections for text in _prose(section, steps)]
    paragraphs = [paragraph for _, paragraph in told]
    omens = [s for paragraph in paragraphs for s in paragraph if _OMEN.match(s)] if not steps else []
    doom = _from_first(_DOOM, paragraphs) if not steps else []
    start = _from_first(_START, paragraphs)
    opening = [s for s in _opening(sections, told) if s not in start]
    # What follows the sentence that brings in the characters may lean on it, and is often advice on running the game.
    first = [s for section, said in told if section is sections[0] for s in said]
    first = [_PITCHED.sub("", s) for s in first if s not in (*omens, *doom, *opening) and not _ASIDE.match(s)]
    standing = list(takewhile(lambda s: s not in start, first)) or [s for s in first if s not in start]
    said = [text for section in sections for kind, text in section.passages if not _is_step(text, steps)]
    return Situation(
        sentences=[sentence for text in said for sentence in sentences(text)],
        standing=first_of(standing, _STANDING),
        start=[s for run in (start, opening) for s in first_of(run, _BEGINNING) if s not in (*omens, *doom)],
        clock=[ended(" ".join(first_of(sentences(step), _STEP))) for step in steps],
        omens=omens[:_MOST_STEPS],
        doom=" ".join(first_of(doom, _STEP)),
    )


def _sections(body: str) -> list[_Section]:
    """A label by itself, such as "Clock:", is as good as a heading."""
    sections: list[_Section] = []
    for passage in passages(body):
        if passage.kind == "heading" or _LABEL.fullmatch(passage.text):
            sections.append(_Section(plain(passage.text), []))
        else:
            sections[-1].passages.append(passage)
    return [section for section in sections if section.passages]


def _opening(sections: Sequence[_Section], told: Sequence[tuple[_Section, list[str]]]) -> list[str]:
    """The first scene, under a heading or a label of its own, or in a paragraph that starts "Open on"."""
    labelled = (_LABELLED_OPENING.match(text) for section in sections for _, text in section.passages)
    found = [without_reminders(capital(match[1])) for match in labelled if match]
    found += [said for section, said in told if _OPENING.match(section.heading)]
    return next(iter(found), None) or _from_first(_OPEN_ON, [said for _, said in told])


def _from_first(pattern: re.Pattern[str], paragraphs: Sequence[Sequence[str]]) -> list[str]:
    """The first sentence that has a pattern, and the rest of its paragraph."""
    found = (list(dropwhile(lambda s: not pattern.search(plain(s)), paragraph)) for paragraph in paragraphs)
    return next(filter(None, found), [])


def _prose(section: _Section, steps: Sequence[str]) -> list[str]:
    """What a section says of the world, without steps of the clock and remarks such as "Tone: grim"."""
    texts = [text for kind, text in section.passages if kind != "row" and has_own_words(text)]
    texts = [text for text in texts if not _is_step(text, steps)]
    return [text for text in texts if _TROUBLE.match(text) or not (LABELLED.fullmatch(text) or _TO_THE_GM.match(text))]


def _is_step(text: str, steps: Sequence[str]) -> bool:
    return any(step.endswith(text) for step in steps)


def _steps(sections: Sequence[_Section]) -> list[str]:
    """Passages or sections that each start with a time, or else the list under a heading such as "Clock"."""
    ahead = [section for section in sections if not _PAST.search(section.heading)]
    timed = [[text for kind, text in section.passages if kind != "ticked" and _TIMED.match(text)] for section in ahead]
    headed = [f"**{heading}.** {found[0].text}" for heading, found in ahead if _TIMED.match(heading)]
    listed = [
        [text for kind, text in found if kind == "item"] or [text for kind, text in found if kind == "row"][1:]
        for heading, found in ahead
        if _CLOCK.search(heading)
    ]
    steps = next((steps for steps in (*listed, headed, *timed) if len(steps) >= _LEAST_STEPS), [])
    steps = [step for step in steps if not _OVER.search(step)]
    numbered = [_NUMBERED.match(step) for step in steps]
    if all(numbered) and len({int(found[1]) - at for at, found in enumerate(numbered) if found}) == 1:
        steps = [_NUMBERED.sub("", step) for step in steps]
    return steps if len(steps) <= _MOST_STEPS else [*steps[: _MOST_STEPS - 1], steps[-1]]
