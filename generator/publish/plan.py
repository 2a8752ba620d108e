"""A campaign read into sites, with nothing yet rendered. `build`, `check` and `serve` all start here."""

from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from generator.cache import Memo
from generator.campaign.folder import Campaign
from generator.editions.audience import GM, Audience
from generator.editions.pages import Page
from generator.editions.survey import Survey, survey
from generator.problems import Problem, in_file_order
from generator.progress import Progress
from generator.publish.html.bodies import Bodies
from generator.publish.site.addresses import sheet_address
from generator.publish.site.site import Site
from generator.publish.templating import Templates


class Plan(NamedTuple):
    """A campaign's sites by folder, with the GM's last, before anything is rendered."""

    survey: Survey
    sites: dict[str, Site]
    bodies: Bodies

    def problems(self) -> list[Problem]:
        """Call this once the pages are made. The GM's edition knows the lines, so faults are taken from it."""
        *others, gm = self.sites.values()
        problems = [*self.survey.problems, *gm.resolver.problems]
        for site in others:
            for path, ref in site.resolver.missing:
                page = gm.edition.pages.get(site.edition.pages[path].source) if path in site.edition.pages else None
                found = gm.edition.links.find(ref.name, page.path, ref.relative) if page else None
                if page and found and found.path not in gm.edition.pages:
                    fault = f"players do not get {found.path}, as its name or folder is secret"
                    remedy = "rename or move it, or list the folder in public_folders"
                    problems.append(gm.resolver.warning(page, fault, ref.name, remedy, "hidden-file"))
                elif page and found and ref.kind == "link":
                    fault, remedy = f"players read the name of the hidden '{ref.name}'", "hide the link if that matters"
                    problems.append(gm.resolver.warning(page, fault, ref.name, remedy, "hidden-name"))
        return in_file_order(problems)

    def with_sheets(self) -> list[tuple[str, Page]]:
        """Each character who has a printable sheet, with the folder of the site that holds it."""
        sites = {folder: site for folder, site in self.sites.items() if not site.edition.audience.gm}
        return [(at, page) for at, site in sites.items() for page in site.edition.of_kind("character") if page.record]

    def link_sheets(self, pdfs: Container[str] = ()) -> None:
        """Call this before the pages are made. The GM's site links to the players' sheets.

        A sheet is HTML unless `pdfs` holds its path.
        """
        for folder, page in self.with_sheets():
            ending = ".pdf" if f"{folder}/{sheet_address(page, '.pdf')}" in pdfs else ".html"
            address = self.sites[folder].sheets[page.path] = sheet_address(page, ending)
            if folder == "players":
                self.sites["gm"].sheets[page.source] = f"../players/{address}"


def plan(campaign: Campaign, audiences: Mapping[str, Audience], memo: Memo) -> Plan:
    found = survey(campaign, [*audiences.values(), GM], memo)
    bodies = Bodies(memo, found.alike_texts())
    # A note's versions are converted one after another, as they share some of the work.
    pages = sorted(
        (page for edition in found.editions for page in edition.pages.values()), key=lambda page: page.source
    )
    bodies.prepare((page.prose, page.kind) for page in pages)
    templates = Templates(found.editions[0].overrides)
    sites = {
        folder: Site(edition, bodies, templates) for folder, edition in zip(audiences, found.editions, strict=False)
    }
    sites["gm"] = Site(found.editions[-1], bodies, templates, sites.get("players"))
    return Plan(found, sites, bodies)


def memo_for(root: Path, progress: Progress, folders: Iterable[str] = ("players",)) -> Memo:
    """Every command that reads a campaign for the same sites shares one."""
    return Memo(f"{root} {list(folders)}", progress)
