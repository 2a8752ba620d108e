"""What an audience may see of the blocks and data that belong to Obsidian's plug-ins."""
