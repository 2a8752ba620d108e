"""The things that `gamerunner roll` can roll, each imported only when it is asked for."""
