"""A process that loads WeasyPrint on a spare core while the documents are being put together, and then lays them out.

Loading it takes as long as laying out two or three pages.
"""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar

from generator.problems import Refusal
from generator.publish.printing.pdf import weasy
from generator.workers import can_fork, cores, spread

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")


class Standby:
    """It answers whether Pango can be loaded, and then does one list of jobs. Without a pipe, this process does."""

    def __init__(self, pipe: "Connection | None" = None) -> None:
        self._pipe = pipe
        self._has_pango: bool | None = None
        self.has_worked = False

    def has_pango(self) -> bool:
        if self._has_pango is None:
            self._has_pango = self._answer() if self._pipe else weasy.has_pango()
        return self._has_pango

    def run(self, function: Callable[..., T], jobs: Sequence[Any], afterwards: Callable[[], object]) -> Iterator[T]:
        """Like `spread`. If another process does the jobs, it then calls `afterwards`, which nothing waits for."""
        if not self._pipe or self._has_pango is None or self.has_worked:
            return spread(function, jobs)
        self._pipe.send((function, jobs, afterwards))
        return self._results(len(jobs))

    def _results(self, count: int) -> Iterator[Any]:
        yield from (self._answer() for _ in range(count))
        self.has_worked = True

    def _answer(self) -> Any:
        assert self._pipe
        try:
            answer = self._pipe.recv()
        except (EOFError, OSError):
            fault = "the process that makes PDFs was stopped, perhaps because memory ran out"
            raise Refusal(fault, remedy="close other programs, and try again", code="worker-stopped") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


_current: ContextVar[Standby | None] = ContextVar("standby", default=None)


def standby() -> Standby:
    return _current.get() or Standby()


@contextmanager
def standing_by(wanted: bool = True, language: str = "") -> Iterator[None]:
    """Goes around the making of some documents and of their PDFs. It does nothing where it would save no time.

    The sooner it starts, the more is loaded in time. That includes the hyphenation of the `language`.
    """
    if not wanted or _current.get() or "weasyprint" in sys.modules or not can_fork() or cores() < 2:
        yield
        return
    from multiprocessing import get_context

    context = get_context("fork")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, ours, language))
    process.start()
    theirs.close()
    waiting = Standby(ours)
    token = _current.set(waiting)
    try:
        yield
    finally:
        _current.reset(token)
        ours.close()
        if not waiting.has_worked:  # Or it ends by itself, and clears away its temporary files.
            process.kill()
            process.join()


def _serve(pipe: "Connection", other_end: "Connection", language: str) -> None:
    """Leaves Ctrl-C to the parent. With the other end closed here, it stops when it finds that the parent has."""
    from concurrent.futures import ThreadPoolExecutor

    other_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        pipe.send(weasy.has_pango())
        _load_while_idle(pipe, language)
        function, jobs, afterwards = pipe.recv()
        # A thread sends the results, so that the workers are kept busy while the parent is not listening.
        with ThreadPoolExecutor(1) as sender:
            sent = None
            try:
                for result in spread(function, jobs):
                    if sent and sent.done() and sent.exception():
                        return
                    sent = sender.submit(pipe.send, result)
            except Exception as error:
                sender.submit(pipe.send, error)
                return
        with suppress(Exception):  # It only saves time. Whatever is wrong is reported when the work is really wanted.
            afterwards()


def _load_while_idle(pipe: "Connection", language: str) -> None:
    """Loads what every worker would otherwise load for itself, until the jobs come."""
    import pyphen

    if not pipe.poll() and (known := pyphen.language_fallback(language)):
        pyphen.Pyphen(lang=known)
    for name in ("pypdfium2", "plutoprint"):
        if not pipe.poll() and find_spec(name):
            import_module(name)
