"""The games' own commands."""
