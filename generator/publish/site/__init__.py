"""An edition as a website."""
