"""Markdown into HTML, for the site, print and exports alike."""
