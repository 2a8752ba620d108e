"""The local server that previews both sites."""
