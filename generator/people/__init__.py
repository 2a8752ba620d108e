"""Rolling and describing people, in any game."""
