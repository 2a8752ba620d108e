"""What a text is about, as far as its words can tell. Two notes that share rare words are taken to be related."""

import re

from generator.text.links import unlinked
from generator.words import fold

_PLAIN = """
aboard about above after again against all almost alone along already also always among and another any anybody anyone
anything are around away back because been before behind being below beneath beside best better between big both bring
but came can cannot come could day did does doing done down during each either else end enough even ever every
everybody everyone everything far few find first five for four from full get give goes going gone good got great had
half has have her here hers herself him himself his hold home hour how hundred inside into its itself just keep kept
knew know last late least leave left less let like little live long look lot made make man many may men might more
most much must name near need never new next night nine nobody none nor not nothing now off often old once one only
other our out over own past people person place put rather really right said same saw say second see seem set seven
she should since six small some somebody someone something soon still stop such take tell ten than that the their them
then there these they thing think third this those though thousand three through time told too took turn twelve twenty
two under until upon use very want was way week well went were what whatever when where whether which while who
whoever whole whom whose why will with within without woman women work would year yet you your
"""
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ion|ed|es|e|(?<!s)s)$")
_DOUBLED = re.compile(r"(?<=([bdgmnpt]))\1$")
_LETTERS = 6


def _stem(word: str) -> str:
    return _DOUBLED.sub("", _ENDING.sub("", word))[:_LETTERS]


_PLAIN_STEMS = set(map(_stem, _PLAIN.split()))


def themes(text: str) -> set[str]:
    """The beginnings of its telling words, so that "wakes" and "waking" are one."""
    return set(map(_stem, re.findall(r"[^\W\d_]{3,}", fold(unlinked(text))))) - _PLAIN_STEMS
