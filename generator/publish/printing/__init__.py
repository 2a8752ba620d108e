"""Everything that goes on paper. A `Document` is quick to make; an engine is imported only to turn one into a PDF."""

from generator.publish.printing.document import Document
from generator.publish.printing.jobs import (
    booklet,
    campaign_documents,
    drawing_document,
    handouts,
    notes_document,
    rolled_document,
    sheet_document,
)
from generator.publish.printing.output import write_files
from generator.publish.printing.pdf.making import Printed, pdfs
from generator.publish.printing.pdf.standby import standing_by
from generator.publish.printing.pieces.props import prop_fragment

__all__ = [
    "Document",
    "Printed",
    "booklet",
    "campaign_documents",
    "drawing_document",
    "handouts",
    "notes_document",
    "pdfs",
    "prop_fragment",
    "rolled_document",
    "sheet_document",
    "standing_by",
    "write_files",
]
