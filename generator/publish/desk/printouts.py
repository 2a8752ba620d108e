"""Pages for the browser to print, made when they are asked for."""

from generator.editions.survey import with_prop_faces
from generator.problems import Refusal
from generator.publish import printing
from generator.publish.desk.panels.rolling import complete, rolled_in
from generator.publish.desk.table import Form, Table
from generator.publish.printing import requests
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.site.cards import View
from generator.publish.tonight.views import PRINTOUTS
from generator.rolls.adventures import RolledAdventure
from generator.rolls.unsaved import unsaved_edition
from generator.week.in_play import without_shelved


def view(table: Table, form: Form) -> View:
    return {"printouts": [(name, title) for name, title in PRINTOUTS.items()]}


def printout(table: Table, form: Form) -> bytes:
    """One of the build's printouts, a roll that is not kept yet, or a note."""
    if form["printout"]:
        return _of_campaign(table, form["printout"]).html()
    if not form["rolled"]:
        return _of_note(table, form["note"]).html()
    rolled, campaign = rolled_in(table, form), table.campaign
    if isinstance(rolled, RolledAdventure):
        with unsaved_edition(campaign, [rolled]) as (edition, pages):
            return printing.booklet(edition, pages, rolled.title).html()
    records, name = [complete(table, rolled)], table.file("rolled.html")
    return printing.rolled_document(records, campaign.settings, name, root=campaign.root).html()


def _of_campaign(table: Table, name: str) -> printing.Document:
    gm = without_shelved(table.gm)
    faces = with_prop_faces(table.campaign, table.players, [page.path for page in gm.of_kind("prop")])
    documents = printing.campaign_documents(gm, table.players, faces, table.made.bodies)
    if name not in documents:
        raise Refusal("this campaign has nothing to print there yet", remedy="keep a party or an adventure first")
    return documents[name]


def _of_note(table: Table, path: str) -> printing.Document:
    """Props and characters are handed over, so they are printed as players get them. The rest is the GM's."""
    page, edition = table.page(path), table.gm
    if page.kind == "prop":
        edition = with_prop_faces(table.campaign, table.players, [path])
    elif page.kind == "character" and path in table.players.by_source:
        edition = table.players
    pages = [edition.by_source[path]]
    builder = DocumentBuilder(edition, table.made.bodies)
    return requests.from_notes(builder, requests.piece_for(pages), pages, requests.Choices())
