"""Everything that goes on paper. A `Document` is quick to make; an engine is imported only to turn one into a PDF."""

from generator.publish.printing.document import Document
from generator.publish.printing.jobs import (
    booklet,
    campaign_documents,
    handouts,
    notes_document,
    print_rolled,
    sheet_document,
)
from generator.publish.printing.output import write
from generator.publish.printing.pdf.making import Printed, pdfs

__all__ = [
    "Document",
    "Printed",
    "booklet",
    "campaign_documents",
    "handouts",
    "notes_document",
    "pdfs",
    "print_rolled",
    "sheet_document",
    "write",
]
