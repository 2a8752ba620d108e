"""A campaign folder: its settings, notes, saved rolls and tables."""
