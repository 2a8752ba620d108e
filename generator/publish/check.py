"""`check` and `changes`: what a build would find and what it would show, without writing anything."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from generator.campaign.folder import Campaign
from generator.campaign.game_checks import game_problems
from generator.campaign.games import tables_in
from generator.campaign.tables import rival_tables, table_problems
from generator.editions.viewers import audience_named
from generator.problems import Problem, Refusal, in_file_order
from generator.progress import Progress, unseen
from generator.publish.build import character_folder
from generator.publish.output import Output
from generator.publish.plan import Plan, memo_for, plan
from generator.publish.site.search import read_index
from generator.rolls.adventure_checks import adventure_problems


class Checked(NamedTuple):
    """Each of `withheld` is a note or passage that players do not see, with the reason."""

    notes: int
    problems: list[Problem]
    withheld: list[Problem]


class Change(NamedTuple):
    """A page, picture or file that players have not seen, or else the new `lines` of a page that they have."""

    title: str
    is_new: bool
    lines: list[str]


def _players_plan(campaign: Campaign, session: int | None, progress: Progress, character: str | None = None) -> Plan:
    memo = memo_for(campaign.root, progress)
    made = plan(campaign, {"players": audience_named(campaign, character or "players", session)}, memo)
    memo.finish()
    return made


def check(campaign: Campaign, only: str = "", progress: Progress = unseen) -> Checked:
    """`only` is the path of one note or folder in the campaign."""
    games = game_problems(campaign)
    try:
        made = _players_plan(campaign, None, progress)
    except Refusal as refusal:
        raise Refusal(*in_file_order([*games, *refusal.problems])) from None
    for site in made.sites.values():
        site.artifacts(progress)
    problems = [*games, *made.problems(), *_clashes(campaign)]
    unreadable = {problem.path for problem in problems if not problem.warning}
    try:
        problems += rival_tables(campaign.tables)
        for note in campaign.notes("table", strict=False):
            problems += [problem for table in tables_in(note) for problem in table_problems(table, campaign.tables)]
        problems += [problem for problem in adventure_problems(campaign) if problem.path not in unreadable]
    except Refusal as refusal:
        problems += refusal.problems
    notes, passages = made.survey.withheld(made.sites["players"].edition.audience)

    def is_chosen(path: str) -> bool:
        return not only or f"{path}/".startswith(f"{only}/")

    def chosen(found: list[Problem]) -> list[Problem]:
        return in_file_order(problem for problem in found if is_chosen(problem.path))

    count = sum(is_chosen(reading.path) for reading in made.survey.readings)
    return Checked(count, chosen(problems), chosen(notes + passages))


def _clashes(campaign: Campaign) -> Iterator[Problem]:
    for system in {record["system"] for _, record in campaign.records}:
        saved = [(note, record) for note, record in campaign.records if record["system"] == system]
        for place, slip in campaign.settings.games.named(system).clashes([record for _, record in saved]):
            yield saved[place][0].placed(slip).as_warning()


def changes(
    campaign: Campaign,
    out: Path | None = None,
    session: int | None = None,
    character: str | None = None,
    progress: Progress = unseen,
) -> list[Change]:
    """What the next build would show players that the last one did not."""
    out = out or campaign.root / "site"
    site = _players_plan(campaign, session, progress, character).sites["players"]
    folder = character_folder(character) if character else "players"
    site.artifacts(progress)
    seen = {entry.address: entry for entry in read_index(out / folder)}
    found = []
    for entry in site.entries:
        old = seen.get(entry.address)
        lines = Counter([entry.title, *entry.text.split("\n")])
        lines -= Counter([old.title, *old.text.split("\n")] if old else [entry.title])
        if not old or lines:
            found.append(Change(entry.title, not old, [line for line in lines if line]))
    built, assets = Output(out, "site").files, site.assets()
    for address, path in site.resolver.used.items():
        if built.get(f"{folder}/{address}", [""])[:1] != [assets[address].key]:
            found.append(Change(path, True, []))
    return found
