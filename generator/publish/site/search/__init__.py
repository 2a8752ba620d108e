"""The search index. It is made of scripts, since a page opened from disk may not fetch anything else."""

from generator.publish.site.search.entries import Entry, read_index

__all__ = ["Entry", "read_index"]
