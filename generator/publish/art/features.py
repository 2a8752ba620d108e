"""Choosing what a portrait shows, from the words about a person and from chance."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from generator.campaign.tables import find_tables
from generator.campaign.worlds import bundled_settings
from generator.chance.faces import CHOICES, Style, number_in, style_of
from generator.chance.seeds import Stream
from generator.publish.art.likeness import Likeness
from generator.publish.art.shapes import drawings
from generator.words import fold

_WOMAN = (
    r"she|her|hers|woman|female|girl|mrs|ms|miss|madame?|lady|dame|mother|sister|aunt|auntie|granny|grandmother|widow"
    r"|queen|princess|duchess|countess|baroness|empress|priestess|abbess|sorceress|frau|señora|signora"
)
_MAN = (
    r"he|him|his|man|male|boy|mr|mister|sir|lord|father|brother|uncle|grandfather|king|prince|duke|count|baron"
    r"|emperor|abbot|friar|herr|señor|signor|monsieur|beard|bearded|moustache|mustache|goatee"
)
_OLD = r"old(?= (?:wo)?man|,)|(?<=, )old|elderly|aged|wrinkled|wizened|granny|grandmother|grandfather|grey-haired"
_YOUNG = r"young|youthful|boy|girl|child|lad|lass|teenage|apprentice"
_STOUT = r"stout|fat|plump|round|portly|burly|broad|heavyset|stocky|built like|jowls|dwarf|dwarves|orcs?|ogre"
_THIN = r"thin|gaunt|lean|slender|spare|skinny|wiry|elf|elves|goblins?"
_BEARDS = ("long_beard", "goatee", "beard", "curly_beard", "walrus", "moustache")
#: Orcs and goblins get no hair that belongs to one real people.
_MONSTERS_HAIR = "tousled ponytail plait queue wave"
_EARS = ("long_ear", "pointed_ear")


class Features(NamedTuple):
    """`sex` is woman, man or anyone. `age` and `weight` run from 0 to 1. The rest name pieces in `drawings/`."""

    stream: Stream
    style: Style
    sex: str
    age: float
    weight: float
    hair: str
    hat: str
    collar: str
    details: tuple[str, ...]


class _Words(NamedTuple):
    """What is said of a person. `seen` describes them, and `trade` holds their title and living."""

    seen: str
    trade: str
    #: The pieces that a trade may give this person.
    for_trade: frozenset[str]

    def say(self, words: str) -> bool:
        return bool(_pattern(words).search(self.seen))

    def named(self, file: str) -> list[str]:
        """The pieces that the description names, in its order."""
        return _pieces(file, "words", self.seen)

    def suited(self, file: str) -> list[str]:
        return [name for name in _pieces(file, "trades", self.trade) if name in self.for_trade]


def features_of(likeness: Likeness, theme: str) -> Features:
    """Each choice has a stream of its own, so a new hat in the look leaves the rest of the face as it was."""
    number = number_in(likeness.face, likeness.name)
    stream, style = Stream("portrait", number), style_of(number)
    name, look, face, pronouns, trade, told = (fold(text[:500]) for text in likeness)
    given_names, wardrobes = _given_names(theme), drawings("wardrobes")
    named_sex, people = next((given_names[word] for word in name.split()[:2] if word in given_names), ("", ""))
    # The last word of a name is a surname, as in Nora King, unless it stands alone or after "the".
    title = name if "the" in name.split() else name.rpartition(" ")[0] or name
    sex = next(filter(None, map(_sex, (pronouns, face, title, told, named_sex, look))), "anyone")
    unfit = [wardrobes[key] for key, wearer in (("womens", "woman"), ("mens", "man")) if sex != wearer]
    for_trade = frozenset(wardrobes[theme]["for_trades"].split()) - set(" ".join(unfit).split())
    described = "" if named_sex and title == name else title
    words = _Words(f"{face}, {look}, {described}, {people}, {told}", f"{face}, {title}, {trade}", for_trade)
    usual = wardrobes[theme][sex]

    def scale(label: str, low: str, high: str) -> float:
        chance = stream.fork(label).random()
        return 0.85 + chance * 0.15 if words.say(high) else chance * 0.15 if words.say(low) else chance**1.5

    age, weight = scale("age", _YOUNG, _OLD), scale("weight", _THIN, _STOUT)
    details = _details(stream, words, sex, age, wardrobes[theme]["beards"][style.trim])
    hairs, hats = usual["hair"].split(), usual["hats"].split()
    head = chosen(hairs + hats, style.head, CHOICES.head, stream.fork("head"))
    if {"tusks", "long_ear"} & set(details):
        hairs = _MONSTERS_HAIR.split()
    hair = next(iter(words.named("hair")), head if head in hairs else hairs[style.head % len(hairs)])
    if hair in ("bald", "receding") and words.say(_YOUNG) and not words.named("hair"):
        hair = "short"
    usual_collar = chosen(usual["collars"].split(), style.collar, CHOICES.collar, stream.fork("collar"))
    collar = next(iter(words.named("collars") + words.suited("collars")), usual_collar)
    hair, collar = (wardrobes["instead"][sex].get(piece, piece) for piece in (hair, collar))
    if style.head % 3 != 1:  # Most are off duty, or every thief would wear a hood.
        words = words._replace(trade=f"{face}, {title}")
    hat = _hat(words, head if head in hats else "none", hats, style)
    return Features(stream, style, sex, age, weight, hair, hat, collar, details)


def chosen(pieces: Sequence[str], choice: int, choices: int, stream: Stream) -> str:
    """One of the pieces that belong to a choice. They are dealt out in turn, so two choices never give the same."""
    return stream.pick(pieces[choice::choices])


def _hat(words: _Words, own: str, usual: list[str], style: Style) -> str:
    """`own` is the hat that goes with the style, which is worn unless the words say otherwise."""
    if named := words.named("hats"):
        return named[0]
    if words.say("hat|hatband"):
        usual = [hat for hat in usual if not {"covers", "ornament"} & drawings("hats")[hat].keys()]
        usual = [hat for hat in (*words.suited("hats"), own) if hat in usual][:1] or usual
        return usual[style.head % len(usual)]
    if words.say("bare-?headed|hatless|hair|horns|horned") or words.named("hair"):
        return "none"
    return next(iter(words.suited("hats")), own)


def _details(stream: Stream, words: _Words, sex: str, age: float, beards: str) -> tuple[str, ...]:
    named = words.named("details") + words.suited("details")
    details = [name for name in named if name not in _BEARDS]
    beard = next((name for name in _BEARDS if name in named), "none")
    if words.say("clean-shaven|beardless"):
        beard = "none"
    elif beard == "none" and sex == "man" and words.say("dwarf|dwarves|dwarven"):
        beard = "long_beard"
    elif beard == "none" and sex == "man" and not words.say(_YOUNG) and not {*_EARS, "tusks"} & set(details):
        beard = stream.fork("beard").pick(beards.split())
    if beard != "none":
        details[:0] = [beard] if beard in ("walrus", "moustache") else [beard, "moustache"]
    if "tusks" in details:
        details.append("pointed_ear")
    if "patch" not in details and stream.fork("spectacles").random() < 0.02 + age * 0.12:
        details.append("spectacles")
    if sex == "woman" and stream.fork("earring").coin() and not set(_EARS) & set(details):
        details.append("earring")
    return tuple(dict.fromkeys(details))


@cache
def _pattern(words: str) -> re.Pattern[str]:
    """Finds whole words, but not in "no beard" or "a wizard's hand"."""
    return re.compile(rf"\b(?=\w)(?<!\bno )(?<!without a )(?:{words})\b(?!['’]s)")


def _sex(text: str) -> str:
    found = _pattern(f"(?P<woman>{_WOMAN})|(?P<man>{_MAN})|(?P<anyone>^they|non-?binary)").search(text)
    return found.lastgroup or "" if found else ""


@cache
def _pieces_pattern(file: str, key: str) -> re.Pattern[str]:
    return _pattern("|".join(f"(?P<{name}>{piece[key]})" for name, piece in drawings(file).items() if key in piece))


def _pieces(file: str, key: str, text: str) -> list[str]:
    return [found.lastgroup or "" for found in _pieces_pattern(file, key).finditer(text)]


@cache
def _given_names(theme: str) -> dict[str, tuple[str, str]]:
    """Whether each given name in the bundled settings is a woman's or a man's, and in the theme's own, its people.

    A campaign's own table of names is not read, because players may not see it.
    """
    names: dict[str, tuple[str, str]] = {}
    for setting, folder in sorted(bundled_settings().items(), key=lambda entry: (entry[0] == theme, entry[0])):
        for file in sorted(folder.glob("Tables/*[Nn]ames*.md")):
            for table in find_tables(file.read_text("utf-8"), file.name):
                for people in table.entries() if "Women" in table.columns else ():
                    kin = fold(people.get("people", "")) if setting == theme else ""
                    for sex, column in (("woman", "women"), ("man", "men")):
                        names |= {fold(name): (sex, kin) for name in people[column].split(",")}
    return names
