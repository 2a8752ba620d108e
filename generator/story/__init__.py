"""People, and the adventures that happen to them."""
