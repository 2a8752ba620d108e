"""Past these, Gamerunner refuses at once and names the limit."""

NOTE_BYTES = 2 * 1024 * 1024
PARAGRAPH_BYTES = 64 * 1024
NOTES = 50_000
DEPTH = 32
DICE = 1_000
EXPANSIONS = 10_000
COUNT = 100_000
PDF_COUNT = 2_000
