"""The site's own words, in the campaign's language."""

import re
import tomllib
from functools import cache
from pathlib import Path

from generator.campaign.settings import SETTINGS_FILE, Settings
from generator.dates import Calendar
from generator.problems import Problem, unknown


@cache
def translations() -> dict[str, dict[str, str]]:
    """Each English phrase, with its translation by language."""
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Words(dict[str, str]):
    """What the site says for each English phrase. A campaign's own `[words]` come first."""

    def __init__(self, settings: Settings) -> None:
        language = settings.language.partition("-")[0].lower()
        super().__init__({english: others.get(language, english) for english, others in translations().items()})
        self.problems: list[Problem] = [
            unknown("phrase of the site", english, self).in_field("words").at(SETTINGS_FILE).as_warning()
            for english in settings.words
            if english not in self
        ]
        self.update(settings.words)
        #: Whether every phrase is the English one.
        self.are_ours = all(english == said for english, said in self.items())
        self._calendar = settings.calendar

    def fill(self, english: str, **values: object) -> str:
        """A phrase with values in place of its `{names}`. Any other braces are only text."""
        return re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], name[0])), self[english])

    def date(self, text: str) -> str:
        """A numeric date in words, and any other as it was typed."""
        date, written = self._calendar.read(text), self._calendar.write(text)
        if not date or written == text or self._calendar.months != Calendar().months:
            return written
        month = self[self._calendar.months[date.month - 1]]
        return self.fill("{day} {month} {year}" if date.day else "{month} {year}", **date._asdict() | {"month": month})
