"""The ways in which a note's text can mark a secret. Each module finds one of them, as spans of the text."""
