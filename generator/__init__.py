"""Gamerunner. The supported Python interface is `generator.api`."""
