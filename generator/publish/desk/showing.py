"""The players' window: one handout, made from what players may see of it, and nothing else."""

from collections.abc import Sequence

from generator.editions.access import Access
from generator.editions.edition import Edition
from generator.editions.pages import Page, players_page
from generator.editions.survey import with_prop_faces
from generator.problems import Refusal
from generator.publish.art.likeness import likeness_of, shown_by
from generator.publish.art.portraits import portrait
from generator.publish.desk.table import Table
from generator.publish.html.body import PlacedPin, Ref
from generator.publish.output import Artifact, ready
from generator.publish.site.addresses import Addresses
from generator.publish.site.assets import campaign_file, prop_assets, theme_assets
from generator.publish.site.props import prop_html, prop_styles
from generator.publish.site.resolver import SiteResolver
from generator.publish.site.secrecy import Secrecy
from generator.publish.tonight.fighters import is_person
from generator.systems.contract import PEOPLE


class _Alone(SiteResolver):
    """Nothing leads away from the page."""

    def link(self, target: Page, anchor: str, label: str) -> str:
        return label

    def tag(self, name: str, label: str) -> str:
        return label

    def roll(self, page: Page, ref: Ref, label: str) -> str:
        return label

    def table_button(self, page: Page, number: int) -> str:
        return ""

    def map(self, page: Page, path: str, pins: Sequence[PlacedPin]) -> str:
        return super().map(page, path, [pin._replace(target=None) for pin in pins])


def window_files(table: Table, path: str = "") -> dict[str, Artifact]:
    """The window's page and all that it loads, by address. Without the `path` of a note, the window is blank."""
    edition, page = _for_players(table, table.page(path)) if path else (table.players, None)
    templates = table.made.sites["players"].resolver.templates
    resolver = _Alone(edition, table.made.bodies, Addresses([page] if page else []), templates, Secrecy())
    values = {"settings": edition.settings, "shown": _view(resolver, page) if page else None}
    files = {"index.html": ready(templates.render("desk/window.html", values))}
    files |= {address: campaign_file(edition.files[used], used) for address, used in resolver.used.items()}
    files |= prop_assets(resolver.families, prop_styles(templates)) if resolver.families else {}
    return files | theme_assets(edition, templates, resolver.words)


def _for_players(table: Table, page: Page) -> tuple[Edition, Page]:
    """A prop's face, a note that players have, or else only the name and portrait of someone whom they meet."""
    players = with_prop_faces(table.campaign, table.players, [page.path]) if page.kind == "prop" else table.players
    if page.path in players.by_source:
        return players, players.by_source[page.path]
    if not is_person(page):
        raise Refusal("players do not get this note", remedy="reveal it first, or make it a prop").at(page.path)
    note, readers = table.campaign.note(page.path), table.made.survey.readers
    face = players_page(note, page.record, players.audience, readers, Access())._replace(text="")
    picture = table.gm.picture_of(face)
    return players.only([face], {picture: picture} if picture else {}), face


def _view(resolver: SiteResolver, page: Page) -> dict[str, str]:
    path, is_someone = shown_by(resolver.edition, page), page.kind in PEOPLE
    picture, html = resolver.file(path) if path else "", "" if is_someone else resolver.html(page)
    is_map = page.kind == "map" and path
    return {
        "title": page.title,
        "prop": prop_html(resolver, page, html, picture) if page.kind == "prop" else "",
        "map": resolver.map(page, path, resolver.pins(page)) if path and is_map else "",
        "picture": "" if is_map else picture,
        "face": str(portrait(likeness_of(page), resolver.edition.settings.theme)) if is_someone and not path else "",
        "sheet": "" if is_someone else resolver.sheet_html(page),
        "html": html,
    }
