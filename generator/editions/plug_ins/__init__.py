"""What an audience may see of the blocks and data that belong to Obsidian's plug-ins."""

from generator.editions.paired_markers import Span
from generator.editions.plug_ins.scripts import scripts
from generator.editions.plug_ins.tidying import LEFT_OUT, tidy

__all__ = ["LEFT_OUT", "plug_ins", "tidy"]


def plug_ins(text: str) -> list[Span]:
    return [Span(start, end, (end, end), name, form="plug-in") for start, end, name in scripts(text)]
