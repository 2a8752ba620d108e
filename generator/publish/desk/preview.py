"""Both sites as the notes stand now. A page is made when the browser asks for it, and nothing is written."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from time import monotonic

from generator.editions.audience import GM
from generator.editions.resurvey import Edited, resurvey
from generator.editions.survey import survey
from generator.editions.viewers import audience_named
from generator.problems import Problem, Refusal, problems_of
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
        #: After an edit, the notes whose queries have run since. It is None while every note's results hold.
        self._answered: set[str] | None = None
        #: How often any page has changed, and when a file last did.
        self._revisions, self._noticed = 0, 0.0
        self._site_problems: list[Problem] = []
        #: How often the whole campaign has been read, as it is when notes come or go.
        self.plans = 0
        #: Why the campaign cannot be read as it stands.
        self.faults: list[Problem] = []

    def notice(self, paths: Iterable[str]) -> None:
        """Takes note of files that may have changed. The work is left until something is asked for."""
        with self.lock:
            if changes := self.watched.notice(paths):
                self._waiting = Changes(self._waiting.notes | changes.notes, self._waiting.other or changes.other)
                self._noticed = monotonic()
                self.version.advance()

    def latest(self) -> Plan | None:
        """While there are `faults`, this is the campaign as it could last be read."""
        if changes := self._waiting:
            self._waiting = Changes()
            self._update(lambda made: not changes.other and self._patch(made, changes.notes))
        return self._plan

    def problems(self) -> list[Problem]:
        """All that is known without making every page."""
        made = self.latest()
        return self.faults or ([*made.survey.problems, *self._site_problems] if made else [])

    def settle(self, quiet: float = 0) -> None:
        """Runs every query again, if a note has been edited and then nothing has changed for `quiet` seconds.

        Any note may be in the results of any query, so this takes longer as the campaign grows.
        """
        if self.latest() and self._answered is not None and monotonic() - self._noticed >= quiet:
            before = self._revisions
            self._update(self._answer_again)
            if self._revisions != before:
                self.version.advance()

    def answer(self, source: str) -> None:
        """Runs the queries of one note, if an edit may have changed their results."""
        if self.latest() and self._answered is not None and source not in self._answered:
            self._answered.add(source)
            self._update(lambda made: self._put_in(made, resurvey(made.survey, self.watched.campaign, [source])))

    def warm(self) -> None:
        """Does now what would make the first save or the first tap slow."""
        if (made := self.latest()) and not self.faults:
            with suppress(Refusal, OSError):
                made.sites["gm"].page("index.html")
                made.bodies.of(f"Run {self.version}")
                deque(self.watched.campaign.notes(strict=False), maxlen=0)

    def _update(self, quickly: Callable[[Plan], bool]) -> None:
        """Reads the whole campaign again, unless the sites that we have can be brought up to date `quickly`."""
        made = None if self.faults else self._plan
        self.faults = [Problem("the campaign could not be read", remedy="the terminal says why")]
        try:
            if not made or not quickly(made):
                self._replan()
            self.faults = []
        except (Refusal, OSError) as error:
            self.faults = list(problems_of(error))

    def _replan(self) -> None:
        campaign, is_first = self.watched.campaign, not self._plan
        made = plan(campaign, {"players": audience_named(campaign, "players", self._session)}, self._memo)
        made.link_sheets()
        made.sites["gm"].served = True
        self._plan, self._answered = made, None
        self._site_problems = list(made.sites["gm"].resolver.problems)
        self.plans += 1
        self._revisions += 1
        self._memo.finish(keep=is_first)
        self._memo.progress = unseen

    def _patch(self, made: Plan, paths: set[str]) -> bool:
        """Puts edited notes into the sites that we have, unless an edit changes more than what its page says."""
        campaign, pages = self.watched.campaign, made.sites["gm"].edition.pages
        if any(path not in pages or pages[path].kind in ("game", "table") for path in paths):
            return False
        self._answered = set(paths) if made.survey.results else None
        return self._put_in(made, resurvey(made.survey, campaign, paths))

    def _answer_again(self, made: Plan) -> bool:
        old, self._answered = made.survey.editions, None
        found = survey(self.watched.campaign, [old[0].audience, GM], self._memo)
        pairs = list(zip(old, found.editions, strict=True))
        if any(was.pages.keys() != now.pages.keys() or was.sources != now.sources for was, now in pairs):
            return False
        pages = [[page for path, page in now.pages.items() if page != was.pages[path]] for was, now in pairs]
        return self._put_in(made, Edited(found._replace(editions=old), pages))

    def _put_in(self, made: Plan, edited: Edited | None) -> bool:
        if not edited or (any(edited.pages) and not all(map(Site.replace, made.sites.values(), edited.pages))):
            return False
        self._plan = made._replace(survey=edited.survey)
        self._revisions += any(edited.pages)
        return True
