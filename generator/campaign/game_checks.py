"""What `check` has to say about a campaign's games."""

from collections.abc import Iterator

from generator.campaign.folder import Campaign
from generator.campaign.games import tables_in
from generator.campaign.settings import SETTINGS_FILE, line_of_setting
from generator.campaign.tables import table_problems
from generator.people.rolling import roll_person
from generator.problems import Problem, Refusal
from generator.systems import ANY, game_folders, name_of_game
from generator.systems.contract import RANKS
from generator.text.notes import Note
from generator.words import listed

#: How many rows of a table of archetypes are tried.
_MOST_ARCHETYPES = 200


def game_problems(campaign: Campaign) -> list[Problem]:
    """The mistakes in each game note, with any that only a roll would meet, and a `system` that looks like a slip."""
    problems: list[Problem] = []
    for note in campaign.settings.games.notes:
        try:
            problems += _problems_in(note, campaign)
        except Refusal as refusal:
            problems += refusal.problems
    try:
        problems += filter(None, [system_warning(campaign)])
        problems += _misnamed_games(campaign)
    except Refusal as refusal:
        problems += refusal.problems
    return problems


def system_warning(campaign: Campaign) -> Problem | None:
    """Any name is allowed as `system`, but one that leaves a game unused is probably a slip."""
    games, system = campaign.settings.games, campaign.settings.system
    if system == ANY or games.name_for(system) != ANY:
        return None
    slip = games.slip_in(system)
    if not slip and games.notes:
        remedy = listed((f'system = "{name_of_game(note)}"' for note in games.notes), "or")
        slip = Problem("no game note is in use, so people have no rules", remedy=f"write {remedy}", code="unused-game")
    return slip and slip.at(SETTINGS_FILE, line_of_setting(campaign.root, "system")).as_warning()


def _misnamed_games(campaign: Campaign) -> Iterator[Problem]:
    for note, record in campaign.records:
        if record["system"] == ANY and (slip := campaign.settings.games.slip_in(note.text("system"))):
            yield note.placed(slip.in_field("system")).as_warning()


def _problems_in(note: Note, campaign: Campaign) -> Iterator[Problem]:
    name = name_of_game(note)
    if name in game_folders():
        yield note.problem("name", f"'{name}' is one of Gamerunner's own games", remedy="choose another name")
        return
    context = campaign.context(name)
    game = context.ruleset.game
    for table in tables_in(note):
        yield from table_problems(table, context.tables) if table.name.lower() in note.head.lower() else ()
    named = note.text("archetypes")
    archetypes = (context.tables.matches(f"{note.stem}#{named}") or context.tables.matches(named))[:1]
    pins = [{"archetype": row.cells[0]} for table in archetypes for row in table.rows[:_MOST_ARCHETYPES]]
    trials = [("character", pinned) for pinned in ({}, *pins)] + [("villain", {"rank": rank}) for rank in RANKS]
    for kind, pinned in trials:
        try:
            roll_person(game, context, kind, "check", pins=pinned)
        except Refusal as refusal:
            yield from refusal.at(note.path, 1).problems
