"""Adventures as notes: writing one, and reading one back."""
