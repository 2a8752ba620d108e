"""Jinja templates, styles and scripts, installed as `generator.templates`."""
