"""The things that are printed, each made from notes: sheets, cards, props, books and the GM's pages."""
