"""Both sites as the notes stand now. A page is made when the browser asks for it, and nothing is written."""

import threading
from collections.abc import Iterable
from pathlib import Path
from secrets import token_hex

from generator.editions.audience import GM
from generator.editions.resurvey import Edited, has_queries, resurvey
from generator.editions.survey import survey
from generator.editions.viewers import audience_named
from generator.problems import Problem, Refusal, in_file_order, problems_of
from generator.progress import Progress, unseen
from generator.publish.desk.watched import Changes, Watched
from generator.publish.plan import Plan, memo_for, plan
from generator.publish.site.site import Site


class Version:
    """Changes whenever an open page may be out of date, and is never the same in two runs."""

    def __init__(self) -> None:
        self.run, self._count, self._changed = token_hex(4), 0, threading.Condition()

    def __str__(self) -> str:
        return f"{self.run}-{self._count}"

    def advance(self) -> None:
        with self._changed:
            self._count += 1
            self._changed.notify_all()

    def after(self, known: str, seconds: float) -> str:
        """Waits that long for a version other than the one that is known."""
        with self._changed:
            self._changed.wait_for(lambda: str(self) != known, seconds)
            return str(self)


class Preview:
    """Hold `lock` while using anything that this gives."""

    def __init__(self, root: Path, session: int | None, progress: Progress) -> None:
        self.watched, self.version, self.lock = Watched(root), Version(), threading.RLock()
        self._session, self._memo = session, memo_for(root, progress)
        self._waiting = Changes(other=True)
        self._plan: Plan | None = None
        self._has_queries = False
        self._site_problems: list[Problem] = []
        #: Why the campaign cannot be read as it stands.
        self.faults: list[Problem] = []

    def notice(self, paths: Iterable[str]) -> None:
        """Takes note of files that may have changed. The work is left until something is asked for."""
        with self.lock:
            if changes := self.watched.notice(paths):
                self._waiting = Changes(self._waiting.notes | changes.notes, self._waiting.other or changes.other)
                self.version.advance()

    def latest(self) -> Plan | None:
        """While there are `faults`, this is the campaign as it could last be read."""
        if changes := self._waiting:
            self._waiting, had_faults = Changes(), bool(self.faults)
            self.faults = [Problem("the campaign could not be read", remedy="the terminal says why")]
            try:
                if changes.other or had_faults or not self._patch(changes.notes):
                    self._replan()
                self.faults = []
            except (Refusal, OSError) as error:
                self.faults = list(problems_of(error))
        return self._plan

    def problems(self) -> list[Problem]:
        """All that is known without making every page."""
        made = self.latest()
        return self.faults or in_file_order([*made.survey.problems, *self._site_problems] if made else ())

    def _replan(self) -> None:
        campaign, is_first = self.watched.campaign, not self._plan
        made = plan(campaign, {"players": audience_named(campaign, "players", self._session)}, self._memo)
        made.link_sheets()
        made.sites["gm"].served = True
        self._plan, self._has_queries = made, has_queries(made.survey)
        self._site_problems = list(made.sites["gm"].resolver.problems)
        self._memo.finish(keep=is_first)
        self._memo.progress = unseen

    def _patch(self, paths: set[str]) -> bool:
        """Puts edited notes into the sites that we have, unless an edit changes more than what its page says."""
        made, campaign = self._plan, self.watched.campaign
        if not made or any(page.path in paths for page in made.sites["gm"].edition.of_kind("game", "table")):
            return False
        edited = self._survey_again(made) if self._has_queries else resurvey(made.survey, campaign, paths)
        if not edited or not all(map(Site.replace, made.sites.values(), edited.pages)):
            return False
        self._plan = made._replace(survey=edited.survey)
        return True

    def _survey_again(self, made: Plan) -> Edited | None:
        """Any note may be in the results of a query, so every page is compared."""
        old = made.survey.editions
        found = survey(self.watched.campaign, [old[0].audience, GM], self._memo)
        pairs = list(zip(old, found.editions, strict=True))
        if any(was.pages.keys() != now.pages.keys() or was.sources != now.sources for was, now in pairs):
            return None
        pages = [[page for path, page in now.pages.items() if page != was.pages[path]] for was, now in pairs]
        return Edited(found._replace(editions=old), pages)
