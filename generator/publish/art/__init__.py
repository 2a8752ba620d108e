"""Themes, drawings and pictures."""
