"""Reading a GM's own note for what an adventure needs, whether it is in fields, under headings or in prose."""

import re
from collections.abc import Iterator

from generator.adventures.notes.outline import Outline
from generator.adventures.wording import ended, has_own_words
from generator.editions.audience import Audience
from generator.editions.cut import cut
from generator.rolls.passages import LABELLED, cleaned, passages, without_reminders
from generator.rolls.pronouns import pronouns_in
from generator.text.links import unlinked
from generator.text.notes import Note
from generator.text.plain import plain
from generator.words import capital, fold

#: Each fact, and the words under which GMs state it.
_FACTS = {
    "goal": "goal, goals, objective, objectives, agenda, plan, plans, scheme, aim, ambition, endgame, end goal",
    "want": "want, wants, motivation, motivations, motive, desire, desires, drive",
    "method": "method, methods, means, tactics, modus operandi, mo, how, approach, strategy, playbook",
    "weakness": "weakness, weaknesses, flaw, flaws, fatal flaw, vulnerability, undoing, downfall, weak spot, "
    "weak point, achilles heel, soft spot, blind spot",
    "lair": "lair, base, hideout, headquarters, hq, stronghold",
    "home": "location, home, residence, place, hangout, haunt, where, found at",
    "role": "role, occupation, job, profession, trade, position, who",
    "secret": "secret, secrets",
    "followers": "followers, minions, henchmen, gang, servants, troops, forces, lackeys, underlings, muscle, goons",
    "rank": "rank",
}
_FACT_OF = {word: fact for fact, words in _FACTS.items() for word in words.split(", ")}
#: Headings that ask the question which a fact answers.
_ASKED = {
    "want": r"what \w+ (?:wants?|is after|are after)",
    "method": r"how (?:s?he|they|it) .*",
    "weakness": r"how to (?:beat|defeat|stop|kill) \w+",
    "lair": r"where (?:to find \w+|\w+ (?:lives?|hides?))",
    "secret": r"what \w+ (?:hides?|is hiding)",
}
_IN_PROSE = {
    "want": r"(?:\b(?:wants|longs|hopes|seeks|plans|means|would like|intends|aims|is trying"
    r"|is determined) (?=to )|\bwants (?:is )?)(.+)",
    "goal": r"\b(?:(?:goal|plan|aim|ambition|purpose|is after|are after|['’](?:s|re) after) is:?"
    r"|is (?:plotting|scheming|out)(?= to )) (.+)",
    "method": r"(?:\b(?:method is|methods are|works (?:by|through)|do(?:es)? (?:it|this|so) (?:by|through|with)):?"
    r"|^To (?:do (?:it|this|so)|th(?:at|is) end),?) (.+)",
    "weakness": r"(?:\b(?:way to (?:beat|stop|defeat) \w+|weakness|flaw|weak (?:spot|point)|undoing) is(?: that)?:? "
    r"|^(?=.*\bcan (?:only )?be (?:undone|beaten|defeated|stopped|killed|destroyed|banished)\b))(.+)",
    "secret": r"^(?:(?:His|Her|Their|The) secret is(?: that)?:? |(?=.*\b(?:[Ss]ecretly|has told no(?:body| one)"
    r"|has(?: not|n't) told"
    r"|no(?:body| one) (?:else )?knows)\b))(.+)",
    "lair": r"(?i)\b(?:lair is|base is|(?:lives|works|rules|operates|hides|is based|holds court|be found"
    r"|spends \w+ \w+) (?:at|in|on|from|out of)|(?:seldom|rarely|never) (?:away from|leaves)):? (.+)",
}
#: Words that give a villain's weakness away, where the note never calls it one.
_FAILINGS = (
    re.compile(
        r"(?i)\b(?:(?:is|['’]s) (?:\w+ly )?(?:terrified|afraid|frightened|superstitious)|s?he (?:fears|dreads)"
        r"|horror of|never been able|soft spot)\b"
    ),
    re.compile(r"(?i)\bs?he (?:can(?:not|['’]t)|can never|is unable to) (?!be )"),
)
#: A long sentence about what somebody keeps doing.
_HABIT = re.compile(
    r"(?:He|She) (?!is |has |was |wants |needs |knows |thinks |believes |wears |looks )[a-z]+s(?: \S+){10}"
)
#: What may stand before "wants" if the want is the subject's own.
_OWN_SUBJECT = re.compile(r"(\w+)(?: \w+ly| only| just| still| now)? $")
_ANY_SUBJECT = ("he", "she", "they", "it", "who", "and", "but")
#: What a want in prose may run on into, as in "to marry, and sends flowers daily".
_RUNS_ON = re.compile(r", (?:and|but) (?:s?he |they|it\b|\w+[^s]s |is |has |will )| but ")
_LABELS = {"want": "Wants", "secret": "Secret"}
_MOST_WORDS = 60
#: The most characters before "wants" that can be only a name.
_SUBJECT = 20


class Reading:
    """What one note says. `sentences` are all of its prose, and `facts` what it states under a name."""

    def __init__(self, note: Note, name: str) -> None:
        self.note, self.name = note, name
        self.facts: dict[str, str] = {}
        #: Its prose, wants and secrets, in the order in which they were typed.
        self.account: list[str] = []
        for key in note.fields:
            value = note.fields[key]
            words = (
                str(value.get("name", "")) if isinstance(value, dict) else note.text(key) or "; ".join(note.texts(key))
            )
            if key in _FACT_OF and words:
                self._state(_FACT_OF[key], words)
        #: Its sentences that are not just one of its facts.
        self.remarks: list[str] = []
        heading, paragraphs = "", list[list[str]]()
        for kind, text in passages(note.body):
            labelled = LABELLED.fullmatch(text)
            label = fold(labelled[1] or labelled[3]) if labelled else ""
            if kind == "heading" or (labelled and labelled[3]):
                heading = _fact_under(label if labelled and labelled[3] else fold(plain(text)).rstrip(":?"))
            elif labelled and label in _FACT_OF:
                self._state(_FACT_OF[label], labelled[2])
            elif heading and kind != "row":
                self._state(heading, text)
                heading = ""
            elif kind != "row":
                paragraphs.append(without_reminders(text))
                self.account += [ended(capital(sentence)) for sentence in paragraphs[-1] if _is_prose(text)]
        self.prose = [sentence for paragraph in paragraphs for sentence in paragraph]
        for paragraph in paragraphs:
            self._find_in(paragraph)
        self.sentences = self.prose + [self.facts[f] for f in ("role", "home", "want", "secret") if f in self.facts]

    def _state(self, fact: str, text: str) -> None:
        """ "She wants to leave" is kept as "to leave", which can follow words of ours."""
        text = " ".join(text.split())
        if fact in ("goal", "want") and (found := re.search(_IN_PROSE["want"], text)) and self._is_own(text, found):
            text = found[1]
        text = " ".join((text.partition(";")[0] if fact == "role" else text).split()[:_MOST_WORDS])
        if fact not in self.facts:
            self.facts[fact] = text
            self.account += [f"{_LABELS[fact]}: {ended(text)}"] if fact in _LABELS else []

    def _find_in(self, paragraph: list[str]) -> None:
        """What follows a weakness that starts a paragraph explains it, and what follows a goal tells the method."""
        found = [dict(self._facts_in(sentence)) for sentence in paragraph]
        if "weakness" in dict(*found[:1]) and not any(found[1:]):
            found = [found[0] | {"weakness": " ".join([found[0]["weakness"], *paragraph[1:3]])}]
        for at, facts in enumerate(found):
            if at and "goal" in found[at - 1] and not facts and not any("method" in other for other in found):
                facts = {"method": paragraph[at]}
            new = {fact: words for fact, words in facts.items() if fact not in self.facts}
            self.facts |= new
            self.remarks += [paragraph[at]] * (not new.keys() - {"lair"})

    def _facts_in(self, sentence: str) -> Iterator[tuple[str, str]]:
        for fact, pattern in _IN_PROSE.items():
            found = re.search(
                pattern, sentence[:1].lower() + sentence[1:] if sentence.startswith("Wants") else sentence
            )
            if found and (fact != "want" or self._is_own(sentence, found)):
                # "And wants to keep it that way" makes no sense without the start of its sentence.
                leans_back = (
                    fact == "want" and found.start() > _SUBJECT and re.search(r"\b(?:it|that|this)\b", found[1])
                )
                yield fact, sentence if leans_back else _RUNS_ON.split(found[1])[0] if fact == "want" else found[1]

    def _is_own(self, text: str, found: re.Match[str]) -> bool:
        before = text[: found.start()]
        subject = _OWN_SUBJECT.search(before)
        return not before or bool(subject and (subject[1].lower() in _ANY_SUBJECT or subject[1] in self.name.split()))

    @property
    def unlabelled(self) -> dict[str, str]:
        """The sentences that are likeliest to be a villain's weakness and method, where the note calls none so."""
        weakness = next((said for words in _FAILINGS for said in self.remarks if words.search(said)), "")
        habits = [s for s in self.remarks if _HABIT.match(s) and s != weakness and not re.search(_IN_PROSE["lair"], s)]
        found = {"weakness": weakness, "method": max(habits, key=len, default="")}
        return {fact: words for fact, words in found.items() if words}

    @property
    def pronouns(self) -> str:
        return pronouns_in(self.note, self.name, self.prose, list(self.facts.values()))

    def public(self) -> tuple[list[str], list[str]]:
        """The sentences of its first paragraph, and its first list, with no secrets and no labelled facts."""
        note = Outline(cut(self.note.body, Audience())[0])
        blocks = [block for section in note.sections for block in section.blocks]
        paragraphs = (cleaned(note.words(block)) for block in blocks if block.kind == "Paragraph")
        first = capital(next(filter(_describes, paragraphs), ""))
        items = note.items(*[block for block in blocks if block.kind == "List"][:1])
        details = [ended(text) for item in items if (text := cleaned(item.text)) and not LABELLED.fullmatch(text)]
        return without_reminders(first), [text for text in details if 2 < len(unlinked(text).split()) < _MOST_WORDS]


def _fact_under(heading: str) -> str:
    named = _FACT_OF.get(re.sub(r"^(?:his|her|their|its) ", "", heading))
    return named or next((fact for fact, words in _ASKED.items() if re.fullmatch(words, heading)), "")


def _describes(paragraph: str) -> bool:
    return _is_prose(paragraph) and " " in plain(paragraph) and not LABELLED.fullmatch(paragraph)


def _is_prose(paragraph: str) -> bool:
    """Whether it is more than links, a row of facts, or what a template left to be filled in."""
    is_blank = re.match(r"(?i)\W*(?:description of|lorem ipsum|placeholder|todo|tb[ad])\b", paragraph)
    return has_own_words(paragraph) and " | " not in paragraph and not is_blank
