"""Using every core."""

import gc
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    from multiprocessing import parent_process
    from threading import Thread

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.freeze()  # Or the collector would touch, and so copy, all that a forked worker shares with its parent.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()


def spread(
    function: Callable[..., T], jobs: Sequence[tuple[Any, ...]], per_worker: int = 1, afresh: bool = False
) -> Iterator[T]:
    """`function(*job)` for each job, in order. A process is started only for at least `per_worker` jobs.

    The function and its jobs are pickled, so that this works where processes are spawned.
    A caller that holds much memory asks for that with `afresh`, since forked workers end up copying it.
    """
    workers = min(cores(), len(jobs) // per_worker, 8)
    if workers < 2:
        yield from (function(*job) for job in jobs)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("spawn" if afresh else None), _start_worker)
    try:
        yield from pool.map(function, *zip(*jobs, strict=True), chunksize=max(1, per_worker // 2))
    finally:
        pool.shutdown(cancel_futures=True)
