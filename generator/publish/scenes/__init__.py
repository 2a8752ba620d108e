"""An adventure's scenes, set out to be run at a glance. Print and the GM's site share this markup."""

from generator.publish.scenes.drawing import Section, adventure_html, adventure_sections

__all__ = ["Section", "adventure_html", "adventure_sections"]
