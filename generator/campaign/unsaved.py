"""The GM's edition of adventures that have only been rolled, so that they print as saved ones do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.campaign.adventures import RolledAdventure, save_adventure
from generator.campaign.audience import GM
from generator.campaign.edition import Edition, survey
from generator.campaign.folder import Campaign
from generator.campaign.pages import Page


@contextmanager
def unsaved_edition(campaign: Campaign, rolled: Sequence[RolledAdventure]) -> Iterator[tuple[Edition, list[Page]]]:
    """With the pages to print: each adventure, then its people and props. Its pictures last as long as the block."""
    with TemporaryDirectory() as folder:
        for adventure in rolled:
            save_adventure(Path(folder), adventure)
        scratch = Campaign(Path(folder), campaign.system)
        scratch.settings = campaign.settings
        edition = survey(scratch, [GM]).editions[0]
        edition.overrides = campaign.root / "templates"
        pages = [edition.pages.get(path) for adventure in rolled for path in adventure.files]
        yield edition, [page for page in pages if page and page.kind]
