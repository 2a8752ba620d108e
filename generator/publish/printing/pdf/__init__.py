"""Turning a document's HTML into a PDF, with either of two engines, and a PDF into pictures."""
