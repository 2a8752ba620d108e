"""What a person's portrait is drawn from. It is read from one edition's page, so the players' shows no secret."""

import re
from collections import Counter
from typing import Any, NamedTuple

from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.edition import PICTURES, Edition
from generator.editions.page_parts.fields import public_part
from generator.editions.pages import Page
from generator.people.statistics import is_statistic
from generator.systems.contract import PEOPLE

#: Where the games keep what a character does for a living, and whether they are an elf or a goblin.
_TRADES = ("occupations", "occupation", "archetype", "class", "concept", "trade")
_PEOPLES = ("ancestry", "race", "species", "kin")
_SEXES = ("pronouns", "gender", "sex")
#: Only this many characters at the start of a note's text are read.
_OPENING = 4000
#: A human who is younger than the first looks young, and one who has reached the second looks old.
_YOUNG, _OLD = 22, 60

_SECRET = re.compile(
    rf"{SECRET_OPENS}[^{SECRET_CLOSES}]*|^[ \t]*>[ >]*\[!secret.*(?:\n[ \t]*>.*)*"
    r"|^(#+) .*\{\.secret\}(?:\n(?!(?!\1#)#+ ).*)*",
    re.MULTILINE,
)
#: A line or an infobox's row that gives a fact, such as `**Age:** 47` or `| Gender | Female |`.
_FACT = re.compile(
    rf"(?im)^[ \t>|*_-]*(?::\w+: *)?({'|'.join((*_SEXES, *_PEOPLES))}|age)"
    r"[*_ ]*(?:::?|\||(?<=\*) )[*_ |]*([^|\n]{1,40})"
)
_PRONOUN = re.compile(r"(?i)(^[^\w\n]{0,20}|[.!?] +)?\b(?:(she|hers?|herself)|he|him|his|himself)\b", re.MULTILINE)
#: A sentence that says what someone is, such as "A young woman with a shaved head" or "Patch is an old man".
_DESCRIPTION = re.compile(
    r"(?m)(?:^[*_]*|[.!?] +|\A\W*(?:\S+ ){1,4}is |\b(?:She|He) is )[Aa]n? "
    r"((?:(?!(?:of|to|for|and|by|with|the|an?) )[\w'-]+,? ){0,4}"
    r"(?:(?:wo)?man|girl|boy|lady|lad|lass|child|widow|dwarf|elf|goblin|orc)\b(?!['’])"
    r"(?: of [0-9]+)?(?: with [^.;\[\n]{1,80})?)"
)
_EMBED = re.compile(r"!\[\[([^\[\]|#\n]+)|!\[[^\[\]\n]*\]\(<?([^()<>\n]+)")


class Likeness(NamedTuple):
    """`face` is a note's key of that name: a number that picks the features, and any words about them.

    Without a number there, the name picks the features. `told` is what the note says elsewhere, and counts for less.
    """

    name: str
    look: str = ""
    face: str = ""
    pronouns: str = ""
    trade: str = ""
    told: str = ""


def likeness_of(page: Page) -> Likeness:
    """A `face` that has words in it, as a rolled person's does, is not added to from the rest of an NPC's note."""
    record = page.record or {}

    def public(key: str) -> Any:
        return public_part(record.get(key) or page.fields.get(key, ""))

    def first_of(keys: tuple[str, ...]) -> str:
        """A long story typed under such a key is not a statistic, and players do not get it."""
        return next((_text(value) for key in keys if key in record and is_statistic(key, value := public(key))), "")

    likeness = Likeness(page.title, _text(public("look")), _text(public("face")))
    if not re.search("[a-zA-Z]", likeness.face):
        text = _unmarked(page)
        facts = {key.lower(): value for key, value in reversed(_FACT.findall(text))}
        facts |= {key: value for key in (*_SEXES, *_PEOPLES, "age") if (value := _text(public(key)))}
        stated = next((facts[key] for key in _SEXES if key in facts), "")
        likeness = likeness._replace(pronouns=stated, told=_told(facts, text))
    if page.kind != "character" or not record:
        return likeness
    look = ", ".join(filter(None, (likeness.look, first_of(_PEOPLES))))
    return likeness._replace(
        look=look, pronouns=_text(public("pronouns")) or likeness.pronouns, trade=first_of(_TRADES)
    )


def own_picture(edition: Edition, page: Page) -> str | None:
    """The path of the picture that someone's front matter names, or else of the first in their note if it shows them.

    It is taken to, if its name has a word of theirs, or if it is in an infobox or comes before any sentence.
    """
    if (path := edition.picture_of(page)) or page.fields.get("portrait") or page.fields.get("image"):
        return path
    text = _unmarked(page)
    for embed in _EMBED.finditer(text):
        name, before = (embed[1] or embed[2]).strip().replace("%20", " "), text[: embed.start()]
        is_named = any(word in name.lower() for word in re.findall(r"(?!the\b)\b\w{3,}", page.title.lower()))
        leads = "[!infobox" in before.rpartition("\n\n")[2].lower() or not re.search(r"\w[.!?](?!\w)|!\[", before)
        found = (is_named or leads) and edition.links.find(name, page.path, not embed[1])
        if found and found.path.lower().endswith(PICTURES):
            return found.path
    return None


def shown_by(edition: Edition, page: Page) -> str | None:
    """The path of the picture that stands for a note of any kind."""
    return own_picture(edition, page) if page.kind in PEOPLE else edition.picture_of(page)


def _unmarked(page: Page) -> str:
    """The start of a page's text, without what is marked as secret: a disguise is drawn, and not who wears it."""
    return _SECRET.sub("", page.text[: 5 * _OPENING])[:_OPENING]


def _told(facts: dict[str, str], text: str) -> str:
    """Words for someone's sex, people, age and looks."""
    described = found[1] if (found := _DESCRIPTION.search(text)) else ""
    people = next((facts[key].strip() for key in _PEOPLES if key in facts), "")
    age = facts.get("age", "").strip() or described
    if years := re.search(r"(?:^\D{0,8}|of )([0-9]{1,4})", age):  # Other peoples may live for centuries.
        is_human = not people or "human" in people.lower()
        age = ("young" if int(years[1]) < _YOUNG else "elderly" * (int(years[1]) >= _OLD)) * is_human
    return ", ".join(dict.fromkeys(filter(None, (described, _usual_pronoun(text), people, age))))


def _usual_pronoun(text: str) -> str:
    """It is empty unless one is clearly the commoner. One that starts a sentence is the likeliest to be theirs."""
    counts = Counter[str]()
    for found in _PRONOUN.finditer(text):
        counts["she" if found[2] else "he"] += 1 if found[1] is None else 4
    return next((one for one, other in (("she", "he"), ("he", "she")) if counts[one] > 2 * counts[other] + 1), "")


def _text(value: Any) -> str:
    """Of occupations with their scores, only the first, so that learning another changes nothing."""
    if isinstance(value, dict):
        return str(next(iter(value), ""))
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
