"""The GM's edition of adventures that have only been rolled, so that they print as saved ones do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.adventures.adventure import linked_names
from generator.campaign.folder import Campaign
from generator.editions.audience import GM
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.editions.survey import survey
from generator.files import file_stem
from generator.rolls.adventures import RolledAdventure, borrowed_text, save_adventure
from generator.rolls.world import Stock, name_of
from generator.text.edits import write_all
from generator.text.notes import stem_of
from generator.words import fold


@contextmanager
def unsaved_edition(campaign: Campaign, rolled: Sequence[RolledAdventure]) -> Iterator[tuple[Edition, list[Page]]]:
    """With the pages to print: each adventure, then its people and props. Its pictures last as long as the block."""
    with TemporaryDirectory() as folder:
        paths = [path for adventure in rolled for path in _set_out(adventure, campaign, Path(folder))]
        scratch = Campaign(Path(folder), campaign.system)
        scratch.settings = campaign.settings
        edition = survey(scratch, [GM]).editions[0]
        edition.overrides = campaign.root / "templates"
        pages = map(edition.pages.get, dict.fromkeys(paths))
        yield edition, [page for page in pages if page and page.kind]


def _set_out(adventure: RolledAdventure, campaign: Campaign, folder: Path) -> list[str]:
    """Saves an adventure with all that it links to, and returns the paths that may be printed."""
    save_adventure(folder, adventure)
    cast = {member["name"] for member in adventure.data["cast"]}
    stems = set(linked_names(adventure.files[adventure.path]))
    own = [note for note in Stock(campaign).notes_called(stems) if name_of(note) in cast]
    files = {note.path: borrowed_text(replace(note, fields=note.fields | {"portrait": None})) for note in own}
    present = {fold(stem_of(path)) for path in adventure.files | adventure.places | files}
    # The rest, such as the party, are only named. An empty note keeps their links from being reported as broken.
    named = [name for name in linked_names(adventure.files[adventure.path]) if not name.endswith(".svg")]
    files |= {f"{file_stem(name)}.md": "" for name in named if fold(name) not in present}
    write_all({folder / path: text.encode() for path, text in files.items()})
    return [*adventure.files, *files]
