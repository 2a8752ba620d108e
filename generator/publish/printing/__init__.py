"""Everything that goes on paper. A `Document` is quick to make; WeasyPrint is imported only to turn one into a PDF."""

from generator.publish.printing.document import Document
from generator.publish.printing.jobs import (
    booklet,
    campaign_documents,
    handouts,
    notes_document,
    print_rolled,
    sheet_document,
)
from generator.publish.printing.pdf import Printed, pdfs, write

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
