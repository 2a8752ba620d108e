"""Notes as queries see them, and an index over them."""
