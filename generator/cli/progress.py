"""One line of progress on standard error, once a job has run long enough to need it."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from generator.progress import Progress

_BAR = 20


@contextmanager
def progress() -> Iterator[Progress]:
    live = sys.stderr.isatty()
    due = time.monotonic() + (0.5 if live else 5)

    def step(doing: str, done: int, total: int) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + (0.1 if live else 5)
            line = f"{doing}: {done:,} of {total:,}"
            click.echo(
                f"\r\x1b[K[{'#' * (_BAR * done // total):{_BAR}}] {line}" if live else line, err=True, nl=not live
            )

    try:
        yield step
    finally:
        if live:
            click.echo("\r\x1b[K", err=True, nl=False)
