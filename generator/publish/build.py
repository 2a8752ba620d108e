"""`build`: read everything, cut it for each audience, then write."""

from collections import Counter
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from generator.campaign.folder import Campaign
from generator.editions.audience import GM, Audience
from generator.editions.opt_in import keep_opt_in
from generator.editions.survey import GUESS, with_prop_faces
from generator.editions.viewers import audience_named
from generator.problems import Misuse, Problem, Refusal, has_errors, in_file_order, problems_of
from generator.progress import Progress, unseen
from generator.publish.output import IGNORE, Artifact, Output, output_folder
from generator.publish.plan import Plan, memo_for, plan
from generator.publish.site.addresses import sheet_address, slug, unique

_WHOLE = ("players/", "gm/", "print/", "for/")


class Built(NamedTuple):
    """`sites` are the folders written under `out`, and `printed` the files in its `print` folder."""

    out: Path
    sites: dict[str, int]
    printed: list[str]
    withheld_notes: int
    withheld_passages: int
    problems: list[Problem]
    #: Those of the withheld notes and passages that are hidden only because a label sounds secret.
    guesses: list[Problem]
    #: How many notes the players get from each top folder. Those at the top itself are under "".
    public_folders: dict[str, int]
    #: Players get only the notes that say `publish: true`.
    opt_in: bool = False

    @property
    def failed(self) -> bool:
        return has_errors(self.problems)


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
        raise Misuse("every build has the GM's edition, in gm/", remedy="leave out --for")
    with output_folder(out, campaign.root, "site") as output:
        characters: dict[str, str] = output.notes.setdefault("characters", {})
        scopes: tuple[str, ...]
        folder = character_folder(character) if character and audience.names else "players"
        if session is not None and (current is None or session >= current):
            folder = "preview"
        elif character and audience.names:
            characters[folder] = character
        if folder == "preview" or (folder != "players" and "players/index.html" not in output.files):
            audiences, scopes = {folder: audience}, (f"{folder}/",)
        else:
            # What has turned secret must leave every edition, whichever one was asked for.
            audiences = {folder: audience, "players": audience.everyone} | _earlier_characters(
                campaign, characters, session
            )
            scopes = _WHOLE if character else (*_WHOLE, "preview/")
        try:
            with _standby(campaign, pdf):
                return _write(campaign, output, audiences, scopes, pdf, progress)
        except (Refusal, OSError) as error:
            raise Refusal(*problems_of(error), out_of_date(out)) from None


def _standby(campaign: Campaign, pdf: bool) -> AbstractContextManager[None]:
    """A campaign with a game always has PDFs, so their engine is loaded while its notes are read."""
    if not pdf or not campaign.settings.system:
        return nullcontext()
    from generator.publish.printing import standing_by

    return standing_by(language=campaign.settings.language)


def character_folder(name: str) -> str:
    return f"for/{slug(name) or unique(name, name)}"


def out_of_date(out: Path) -> Problem:
    return Problem("the build did not finish, so this folder is out of date", str(out), remedy="do not publish it")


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
    memo = memo_for(campaign.root, progress, audiences)
    made = plan(campaign, audiences, memo)
    keep_opt_in(campaign, output.notes, made.survey.opt_in)
    memo.finish()
    whole = "players" in audiences
    sites = {folder: site for folder, site in made.sites.items() if whole or not site.edition.audience.gm}
    files, problems = _printables(campaign, made, output, pdf, progress)
    files[".gitignore"] = IGNORE
    for folder, site in made.sites.items():
        artifacts = site.artifacts(progress)  # The GM's pages are always resolved, since that finds the broken links.
        files |= {f"{folder}/{address}": artifact for address, artifact in artifacts.items() if folder in sites}
    problems += output.replace(scopes, files, progress)
    notes, passages = made.survey.withheld(next(iter(audiences.values())))
    notes = [note for note in notes if note.code not in ("template", "drawing")]  # The GM's site lacks those too.
    printed = [path for path in files if path.startswith("print/")]
    sizes = {folder: len(site.edition.pages) for folder, site in sites.items()}
    problems = list(dict.fromkeys(made.problems() + problems))
    guesses = in_file_order(item for item in notes + passages if item.code == GUESS)
    seen = made.sites[next(iter(audiences))].edition.pages.values()
    folders = Counter(page.source.partition("/")[0] if "/" in page.source else "" for page in seen)
    public, opt_in = dict(sorted(folders.items())), made.survey.opt_in
    return Built(output.folder, sizes, printed, len(notes), len(passages), problems, guesses, public, opt_in)


def _printables(
    campaign: Campaign, made: Plan, output: Output, pdf: bool, progress: Progress
) -> tuple[dict[str, Artifact], list[Problem]]:
    """The `print` folder, and each character's sheet for the sites. Without PDFs, the HTML stands in."""
    pages = made.sites["gm"].edition.pages.values()
    if not campaign.settings.system and not any(page.record or page.kind in ("prop", "adventure") for page in pages):
        return {}, []
    from generator.publish import printing
    from generator.publish.printouts import html_files, pdf_files, pdf_key
    from generator.week.in_play import without_shelved

    with printing.standing_by(pdf):
        sites, documents = made.sites, {}
        if "players" in sites:
            gm, players = without_shelved(sites["gm"].edition), sites["players"].edition
            faces = with_prop_faces(campaign, players, [page.path for page in gm.of_kind("prop")])
            for name, document in printing.campaign_documents(gm, players, faces, made.bodies).items():
                documents[f"print/{name}"] = document
        files = html_files(documents)
        for folder, page in made.with_sheets():
            documents[f"{folder}/{sheet_address(page)}"] = printing.sheet_document(
                sites[folder].edition, page, made.bodies
            )
        problems = [problem for document in documents.values() for problem in document.problems]
        if pdf:
            printed, faults = pdf_files(documents, progress)
        else:  # A PDF is kept for as long as its HTML twin is unchanged.
            keys = {f"{name}.pdf": pdf_key(document.key) for name, document in documents.items()}
            printed, faults = (
                {path: Artifact(key, bytes) for path, key in keys.items() if output.is_current(path, key)},
                [],
            )
    made.link_sheets(printed)
    sites["gm"].printouts = [path.removeprefix("print/") for path in (*files, *printed) if path.startswith("print/")]
    unprinted = {name: document for name, document in documents.items() if f"{name}.pdf" not in printed}
    return files | html_files(unprinted) | printed, problems + faults
