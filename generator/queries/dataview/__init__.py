"""The query language of the Dataview plug-in."""
