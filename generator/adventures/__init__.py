"""From a scheme to an adventure and its note, and back. Nothing here touches a file."""
