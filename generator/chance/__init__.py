"""Seeds, dice, cards and random tables."""
