"""Prints the table in `docs/performance.md`. Name sections to run only those: `make bench ARGS="rolls site"`.

A section is a module in this folder that has a function `measure`.
"""

import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

from benchmarks.measure import ENVIRONMENT


def main() -> None:
    names = sys.argv[1:] or sorted(file.stem for file in Path(__file__).parent.glob("[a-z]*.py"))
    modules = [import_module(f"benchmarks.{name}") for name in names]
    print("| Work | Ours | Peer | Theirs | Ratio | Goal |\n| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        ENVIRONMENT["GAMERUNNER_CACHE_DIR"] = str(Path("cache").resolve())
        for module in modules:
            if hasattr(module, "measure"):
                started = time.monotonic()
                module.measure()
                print(f"{module.__name__} took {time.monotonic() - started:.0f} s", file=sys.stderr)
        os.chdir(Path.home())


if __name__ == "__main__":
    main()
