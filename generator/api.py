"""Gamerunner from Python."""
