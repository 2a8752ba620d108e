"""The steps by which `convert` turns one text into HTML. None of them reads another note."""
