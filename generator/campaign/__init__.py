"""Notes on disk, and the edition: what one audience may see of them."""
