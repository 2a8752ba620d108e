"""Expressions and queries over plain records. Nothing here reads a file or runs a user's code."""
