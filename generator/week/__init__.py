"""Preparing a game session, revealing what the players learn, and closing it."""
