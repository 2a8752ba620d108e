"""Closing a game session: the counter, the game's upkeep, and a place for the recap."""

from collections.abc import Sequence
from pathlib import Path

from generator.campaign.folder import Campaign
from generator.campaign.saved import note_text
from generator.campaign.settings import SETTINGS_FILE
from generator.chance.seeds import Stream
from generator.systems.contract import Upkeep
from generator.text.edits import edited_fields, edited_setting, write_all


def current_session(campaign: Campaign) -> int:
    return 1 if campaign.settings.session is None else campaign.settings.session


def roll_upkeep(campaign: Campaign, seed: str) -> Sequence[Upkeep]:
    """What the party is owed. Nothing is written."""
    if not campaign.party:
        return ()
    return campaign.game.upkeep(campaign.party, Stream(seed, "upkeep", current_session(campaign)), campaign.context())


def close_session(campaign: Campaign, upkeep: Sequence[Upkeep] = ()) -> Path:
    """Advance the counter and write the upkeep, all or nothing. Returns the note for the recap."""
    recap, files = closing_edits(campaign, upkeep)
    write_all(files)
    return recap


def closing_edits(campaign: Campaign, upkeep: Sequence[Upkeep] = ()) -> tuple[Path, dict[Path, bytes]]:
    """The note for the recap, and the new bytes of each file that closing changes. Nothing is written."""
    session, settings = current_session(campaign), campaign.root / SETTINGS_FILE
    notes = {
        record["name"]: campaign.root / note.path for note, record in campaign.records if record["kind"] == "character"
    }
    files = {notes[owed.name]: edited_fields(notes[owed.name], owed.changes) for owed in upkeep if owed.changes}
    written = [note.path for note in campaign.notes("recap", strict=False) if note.text("session") == str(session)]
    recap = campaign.root / (written[0] if written else f"Journal/Session {session}.md")
    if not recap.exists():
        prompt = "%% Write what happened. Then remove the draft line above, and it is in the players' journal. %%\n"
        files[recap] = note_text({"kind": "recap", "session": session, "draft": True}, prompt).encode()
    return recap, files | {settings: edited_setting(settings, {"session": session + 1})}
