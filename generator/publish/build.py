"""`build`: read everything, cut it for each audience, then write."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from generator.campaign.audience import GM, Audience
from generator.campaign.edition import Edition
from generator.campaign.folder import Campaign
from generator.campaign.notes import stem_of
from generator.campaign.pages import Page
from generator.campaign.survey import Survey, keep_opt_in, survey, with_prop_faces
from generator.campaign.viewers import audience_named
from generator.problems import Misuse, Problem, Refusal, problems_of
from generator.progress import Progress, unseen
from generator.publish.output import IGNORE, Artifact, Output, output_folder, ready
from generator.publish.site.addresses import slug, unique
from generator.publish.site.site import Site
from generator.publish.templating import Templates
from generator.publish.weave import Bodies
from generator.workers import Memo

_RENAME = "rename it, or list the folder in public_folders"
_WHOLE = ("players/", "gm/", "print/", "for/", "preview/")


class Built(NamedTuple):
    """`sites` are the folders written under `out`, and `printed` the files in its `print` folder."""

    out: Path
    sites: dict[str, int]
    printed: list[str]
    withheld_notes: int
    withheld_passages: int
    problems: list[Problem]

    @property
    def failed(self) -> bool:
        return any(not problem.warning for problem in self.problems)


class Plan(NamedTuple):
    """A campaign's sites by folder, with the GM's last, before anything is rendered."""

    survey: Survey
    sites: dict[str, Site]
    bodies: Bodies

    def problems(self) -> list[Problem]:
        """Call this once the pages are made. The GM's edition knows the lines, so faults are taken from it."""
        *others, gm = self.sites.values()
        unread = {f"there is no note '{stem_of(r.path)}'".casefold() for r in self.survey.readings if not r.access}
        woven = [p for p in gm.weaver.problems if p.message.partition(";")[0].casefold() not in unread]
        problems = [*self.survey.problems, *woven]
        for site in others:
            for path, ref in site.weaver.missing:
                if (found := gm.edition.links.find(ref.name, path)) and path in gm.edition.pages:
                    if found.path not in gm.edition.pages:
                        message = f"players do not get {found.path}, as its name or folder sounds secret; " + _RENAME
                    elif ref.kind == "link":
                        message = f"players read the name of the hidden '{ref.name}'; hide the link if that matters"
                    else:
                        continue
                    problems.append(gm.weaver.warning(gm.edition.pages[path], message, ref.name))
        return sorted(set(problems), key=lambda problem: (problem.path, problem.line, problem.message))


def plan(campaign: Campaign, audiences: Mapping[str, Audience], memo: Memo) -> Plan:
    found = survey(campaign, [*audiences.values(), GM], memo)
    bodies = Bodies(memo)
    bodies.prepare((page.prose, page.kind) for edition in found.editions for page in edition.pages.values())
    templates = Templates(found.editions[0].overrides)
    sites = {
        folder: Site(edition, bodies, templates) for folder, edition in zip(audiences, found.editions, strict=False)
    }
    sites["gm"] = Site(found.editions[-1], bodies, templates, sites.get("players"))
    return Plan(found, sites, bodies)


def build(
    campaign: Campaign,
    out: Path | None = None,
    session: int | None = None,
    character: str | None = None,
    pdf: bool = True,
    progress: Progress = unseen,
) -> Built:
    """A note that cannot be read is withheld and reported; anything else that goes wrong is refused."""
    out = out or campaign.root / "site"
    current = campaign.settings.session
    audience = audience_named(campaign, character or "players", session)
    if audience.gm:
        raise Misuse("every build has the GM's edition, in gm/; leave out --for")
    with output_folder(out, campaign.root, "site") as output:
        characters: dict[str, str] = output.notes.setdefault("characters", {})
        scopes: tuple[str, ...]
        if session is not None and current is not None and session > current:
            audiences, scopes = {"preview": audience}, ("preview/",)
        elif character and audience.names:
            folder = character_folder(character)
            characters[folder] = character
            audiences, scopes = {folder: audience}, (f"{folder}/",)
        else:
            audiences, scopes = {"players": audience} | _earlier_characters(campaign, characters, session), _WHOLE
        try:
            return _write(campaign, output, audiences, scopes, pdf, progress)
        except (Refusal, OSError) as error:
            raise Refusal(*problems_of(error), out_of_date(out)) from None


def character_folder(name: str) -> str:
    return f"for/{slug(name) or unique(name, name)}"


def out_of_date(out: Path) -> Problem:
    return Problem("the build did not finish, so this folder is out of date; do not publish it", str(out))


def _earlier_characters(campaign: Campaign, characters: dict[str, str], session: int | None) -> dict[str, Audience]:
    """Editions built before with `--for` are kept up to date, or what turns secret would linger in them."""
    audiences = {}
    for folder, name in list(characters.items()):
        try:
            audience = audience_named(campaign, str(name), session)
        except Misuse:
            audience = GM
        if audience.names and folder.startswith("for/"):
            audiences[folder] = audience
        else:
            del characters[folder]
    return audiences


def _write(
    campaign: Campaign,
    output: Output,
    audiences: Mapping[str, Audience],
    scopes: tuple[str, ...],
    pdf: bool,
    progress: Progress,
) -> Built:
    memo = Memo(f"{campaign.root} {list(audiences)}", progress)
    made = plan(campaign, audiences, memo)
    keep_opt_in(campaign, output.notes, made.survey.opt_in)
    memo.finish()
    whole = "players" in audiences
    sites = {folder: site for folder, site in made.sites.items() if whole or folder != "gm"}
    files, problems = _printables(campaign, made, sites, pdf, progress)
    if not pdf:  # A printout is kept for as long as its HTML twin is unchanged.
        twins = {
            path.replace(".html", ".pdf"): "pdf" + twin.key for path, twin in files.items() if path.startswith("print/")
        }
        files |= {path: Artifact(key, bytes) for path, key in twins.items() if output.is_current(path, key)}
    files[".gitignore"] = IGNORE
    for folder, site in made.sites.items():
        artifacts = site.artifacts()  # The GM's pages are always woven, since that finds the broken links.
        files |= {f"{folder}/{address}": artifact for address, artifact in artifacts.items() if folder in sites}
    problems += output.replace(scopes, files, progress)
    notes, passages = made.survey.withheld(next(iter(audiences.values())))
    printed = [path for path in files if path.startswith("print/")]
    sizes = {folder: len(site.edition.pages) for folder, site in sites.items()}
    return Built(
        output.folder, sizes, printed, len(notes), len(passages), list(dict.fromkeys(made.problems() + problems))
    )


def _printables(
    campaign: Campaign, made: Plan, sites: Mapping[str, Site], pdf: bool, progress: Progress
) -> tuple[dict[str, Artifact], list[Problem]]:
    """The `print` folder, and each character's sheet for the sites. Without PDFs, the HTML stands in."""
    pages = made.sites["gm"].edition.pages.values()
    if not campaign.settings.system and not any(page.record or page.kind in ("prop", "adventure") for page in pages):
        return {}, []
    from generator.campaign.running import without_shelved
    from generator.publish import printing

    paper, documents = campaign.settings.paper, {}
    if "players" in sites:
        gm, players = without_shelved(sites["gm"].edition), sites["players"].edition
        faces = with_prop_faces(campaign, players, [page.path for page in gm.of_kind("prop")])
        for name, document in printing.campaign_documents(gm, players, faces, made.bodies, paper).items():
            documents[f"print/{name}"] = document
    files = {f"{name}.html": Artifact(document.key, document.html) for name, document in documents.items()}
    sheets = [
        (folder, site, page) for folder, site in sites.items() if folder != "gm" for page in _characters(site.edition)
    ]
    for folder, site, page in sheets:
        documents[f"{folder}/{site.sheet_address(page, '')}"] = printing.sheet_document(
            site.edition, page, made.bodies, paper
        )
    problems = [problem for document in documents.values() for problem in document.problems]
    ending = ".html"
    try:
        if pdf and documents:
            for name, printed in zip(documents, printing.pdfs(list(documents.values()), progress), strict=True):
                files[f"{name}.pdf"] = ready(printed.data)._replace(key="pdf" + documents[name].key)
                problems += printed.problems
            ending = ".pdf"
    except Refusal as refusal:
        problems += refusal.problems
    if ending == ".html":
        files |= {f"{name}.html": Artifact(document.key, document.html) for name, document in documents.items()}
    for folder, site, page in sheets:
        site.sheets[page.path] = site.sheet_address(page, ending)
        if folder == "players":
            sites["gm"].sheets[page.path] = f"../players/{site.sheets[page.path]}"
    return files, problems


def _characters(edition: Edition) -> Sequence[Page]:
    return [page for page in edition.of_kind("character") if page.record]
