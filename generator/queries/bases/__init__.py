"""The bases of Obsidian: views of notes that are defined in YAML."""
