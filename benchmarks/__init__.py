"""Gamerunner beside its peers. Run with `make bench`; `docs/performance.md` gives the method."""
