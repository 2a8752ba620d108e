"""What happened last time: each game session with its recap, and what players learned in it."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.editions.pages import Page
from generator.publish.site.addresses import in_order
from generator.publish.site.cards import Cards, View
from generator.publish.site.resolver import SiteResolver
from generator.systems.contract import PEOPLE

_GROUPS = {**dict.fromkeys(PEOPLE, "People"), "place": "Places", "map": "Places", "prop": "Handouts"}
_ORDER = ("People", "Places", "Handouts", "Discoveries")


class Session(NamedTuple):
    """`notes` were revealed whole. Each of `blocks` is a note, with the Markdown of a part that was revealed."""

    number: str
    recaps: list[Page]
    notes: list[Page]
    blocks: list[tuple[Page, str]]


class Sessions:
    """`pages` are the recaps and revealed notes that players get. The GM's site shows the same game sessions."""

    def __init__(self, resolver: SiteResolver, cards: Cards, pages: Sequence[Page]) -> None:
        self._resolver, self._cards, self._pages = resolver, cards, pages

    def all(self) -> list[View]:
        return [self._view(session, in_full=True) for session in self._latest_first()]

    def latest(self) -> list[View]:
        """For the front page: the last game session, and the one before if only that has its recap yet."""
        sessions = self._latest_first()[:2]
        wanted = sessions if sessions[1:] and not sessions[0].recaps and sessions[1].recaps else sessions[:1]
        return [self._view(session, in_full=False) for session in wanted]

    def _latest_first(self) -> list[Session]:
        sessions: dict[object, Session] = {}

        def session(number: object, page: Page) -> Session:
            """A recap with no number is a game session of its own."""
            return sessions.setdefault(str(number) or page.path, Session(str(number), [], [], []))

        for page in self._pages:
            self._resolver.read.add(page.path)
            known = self._resolver.secrecy.twin(page) or page
            if known.kind == "recap":
                session(known.field("session"), page).recaps.append(page)
            elif known.revealed_in is not None:
                session(known.revealed_in, page).notes.append(page)
            for number, text in known.revealed_blocks:
                if number != known.revealed_in:
                    session(number, page).blocks.append((page, text))
        return sorted(sessions.values(), key=self._order, reverse=True)

    def _order(self, session: Session) -> tuple[object, ...]:
        if session.number:
            return True, in_order(session.number)
        date = self._resolver.edition.settings.calendar.read(session.recaps[0].field("date"))
        return False, date or (), in_order(session.recaps[0].title)

    def _view(self, session: Session, in_full: bool) -> View:
        resolver, cards = self._resolver, self._cards
        groups: dict[str, list[Page]] = {name: [] for name in _ORDER}
        for page in session.notes:
            groups[_GROUPS.get(page.kind, "Discoveries")].append(page)

        def prefix(page: Page, part: object = "") -> str:
            return f"{resolver.addresses.of[page.path].removesuffix('.html')}{part}-"

        return {
            "name": resolver.words.fill("Session {n}", n=session.number) if session.number else "",
            "recaps": [
                cards.bare(page)
                | {"html": resolver.html(page, prefix(page)) if in_full else "", "summary": cards.summary(page, 700)}
                for page in session.recaps
            ],
            "groups": [cards.group(resolver.words[name], pages) for name, pages in groups.items() if pages],
            "blocks": [
                cards.bare(page) | {"html": resolver.html(page, prefix(page, f"-{session.number}-{place}"), text)}
                for place, (page, text) in enumerate(session.blocks)
            ],
        }
