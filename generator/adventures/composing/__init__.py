"""Composing an adventure from the notes of a world: a chain of moves, told as a scheme whose parts are all cast."""
