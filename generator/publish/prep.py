"""What `prep` prints: the run sheet, and the handouts that are new this game session."""

from pathlib import Path
from typing import NamedTuple

from generator.campaign.folder import Campaign
from generator.editions.audience import EVERYONE, GM, Condition
from generator.editions.survey import survey
from generator.editions.viewers import audience_named
from generator.problems import Problem, Refusal
from generator.progress import Progress, unseen
from generator.publish import printing
from generator.publish.html.bodies import Bodies
from generator.publish.output import IGNORE, output_folder
from generator.publish.plan import memo_for
from generator.publish.printouts import html_files, pdf_files
from generator.week.close import current_session
from generator.week.prep import OVERFLOW, write_prep

_NOT_HANDOUTS = ("recap", "character", "clue")


class Prepared(NamedTuple):
    """`written` is false when the GM had edited the note, which was then printed as it stands."""

    note: Path
    written: bool
    printed: list[Path]
    problems: list[Problem]


def prep(
    campaign: Campaign, seed: str | None = None, pdf: bool = True, out: Path | None = None, progress: Progress = unseen
) -> Prepared:
    """Write the note for the current game session, and print into `prep/` in the build's folder."""
    with output_folder(out or campaign.root / "site", campaign.root, "site") as output:
        note, written = write_prep(campaign, seed)
        with printing.standing_by(pdf):
            documents, problems = _documents(Campaign(campaign.root), campaign.path_of(note), progress)
            printed, faults = pdf_files(documents, progress) if pdf else ({}, [])
        files = printed or html_files(documents)
        output.replace(("prep/",), files | {".gitignore": IGNORE})
    return Prepared(note, written, [output.folder / path for path in files], problems + faults)


def _due_to(condition: Condition, session: int) -> list[str]:
    """Who gets a handout in this game session, by its plan or by `reveal`. An empty name is everyone."""
    planned = condition.names or ("",) if condition.session == session else ()
    told = ["" if one.name == EVERYONE else one.name for one in condition.told if one.session == session]
    return [""] if "" in (*planned, *told) else list(dict.fromkeys((*planned, *told)))


def _documents(campaign: Campaign, path: str, progress: Progress) -> tuple[dict[str, printing.Document], list[Problem]]:
    session, bodies = current_session(campaign), Bodies()
    memo = memo_for(campaign.root, progress, ["prep"])
    found = survey(campaign, [audience_named(campaign, "players", session), GM], memo)
    players, gm = found.editions
    if errors := [problem for problem in found.problems if problem.path == path and not problem.warning]:
        raise Refusal(*errors)
    sheet = gm.pages[path]._replace(text=gm.pages[path].text.partition(OVERFLOW)[0])
    title = f"{campaign.settings.title}: session {session}"
    documents = {"prep/run-sheet": printing.notes_document(gm, [sheet], title, bodies)}
    due = [
        (reading.path, name)
        for reading in found.readings
        if (condition := reading.access and reading.access.condition)
        and reading.path in gm.pages
        and gm.pages[reading.path].kind not in _NOT_HANDOUTS
        for name in _due_to(condition, session)
    ]
    labels = {name: f"For {name} only" for _, name in due if name}
    readers = {"": players}
    if labels:
        private = survey(campaign, [audience_named(campaign, name, session) for name in labels])
        readers |= zip(labels.values(), private.editions, strict=True)
    labelled = [(path, labels.get(name, "")) for path, name in due]
    handouts = [(page, label) for path, label in labelled if (page := readers[label].by_source.get(path))]
    if handouts:
        documents["prep/handouts"] = printing.handouts(players, handouts, bodies, readers=readers)
    errors = [problem for problem in found.problems if not problem.warning]
    return documents, errors + [problem for document in documents.values() for problem in document.problems]
