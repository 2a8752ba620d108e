"""What the GM's site adds for running a game, with or without `serve`. It is made from the GM's edition alone."""
