"""Telling weapons from other gear, for games that have no list of them."""

import re
from collections.abc import Iterable

from generator.words import capital, fold

_WEAPON = re.compile(
    r"(?i)\b(\w*knife|knives|dagger|sword\w*|sabre|razor|axe|hatchet|spear|bow|crossbow|cudgel|club(?! \w)|cosh"
    r"|truncheon|knuckleduster|loaded stick|poker(?! \w)|crowbar|jemmy|hammer|shovel|revolver|pistol|rifle|\w*gun)\b"
)


def is_weapon(item: str) -> bool:
    return bool(_WEAPON.search(item))


def armed_with(weapon: str, gear: Iterable[str]) -> list[str]:
    """The same gear, with this weapon in place of any other. "none" leaves no weapon."""
    rest = [item for item in gear if not is_weapon(item) and fold(item) != fold(weapon)]
    return rest if fold(weapon) == "none" else [capital(weapon), *rest]
