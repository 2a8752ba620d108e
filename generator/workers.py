"""Running jobs on every core."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from generator.problems import Refusal

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
#: A forked worker copies the memory that it touches, so a new one takes over after about this many jobs.
_JOBS_IN_A_SHIFT = 750


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """Forking is safe only on Linux, and only while no other thread could be holding a lock."""
    threading = sys.modules.get("threading")
    return sys.platform == "linux" and (not threading or threading.active_count() == 1)


def _work(pipe: "Connection", function: Callable[..., Any], inherited: Sequence[tuple[Any, ...]]) -> None:
    """Answers each batch of jobs with its results or its error. Leaves Ctrl-C to the parent, and never outlives it.

    A batch is a list of jobs, or a slice of those that a forked worker has `inherited`.
    """
    from multiprocessing import parent_process
    from threading import Thread
    from traceback import format_exc

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.freeze()  # Or the collector would touch, and so copy, all that a forked worker shares with its parent.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()
    with suppress(EOFError, OSError):
        while batch := pipe.recv():
            try:
                pipe.send([function(*job) for job in (inherited[batch] if isinstance(batch, slice) else batch)])
            except Exception as error:
                error.add_note(format_exc())
                pipe.send(error)


def spread(
    function: Callable[..., T], jobs: Sequence[tuple[Any, ...]], per_worker: int = 1, afresh: bool = False
) -> Iterator[T]:
    """`function(*job)` for each job, in order. A process is started only for at least `per_worker` jobs.

    The function and its jobs must be able to be pickled, since on most systems processes are spawned.
    A caller that holds much memory asks for that with `afresh`, since forked workers end up copying it.
    """
    workers = min(cores(), len(jobs) // per_worker, 8)
    if workers < 2:
        yield from (function(*job) for job in jobs)
        return
    forks = can_fork() and not afresh
    shifts = -(-len(jobs) // (workers * _JOBS_IN_A_SHIFT)) if forks else 1
    for shift in range(shifts):
        some = jobs[len(jobs) * shift // shifts : len(jobs) * (shift + 1) // shifts]
        yield from _by_workers(function, some, workers, max(1, per_worker // 2), forks)


def _by_workers(
    function: Callable[..., T], jobs: Sequence[tuple[Any, ...]], workers: int, size: int, forks: bool
) -> Iterator[T]:
    """Starts some workers, and hands them `size` jobs at a time."""
    from multiprocessing import get_context

    # Each worker has a pipe of its own. The standard pools share one, and can wait for ever if a writer is killed.
    context: Any = get_context("fork" if forks else "spawn")
    processes, pipes = [], []
    slices = [slice(start, start + size) for start in range(0, len(jobs), size)]
    try:
        for _ in range(workers):
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs, function, jobs if forks else ()), daemon=True)
            process.start()
            theirs.close()
            processes.append(process)
            pipes.append(ours)
        for answer in _answers(pipes, slices if forks else [jobs[part] for part in slices]):
            if isinstance(answer, Exception):
                raise answer
            yield from answer
        for pipe in pipes:  # A worker that is told to stop clears away its temporary files.
            with suppress(OSError):
                pipe.send([])
        for process in processes:
            process.join(5)
    finally:
        for process, pipe in zip(processes, pipes, strict=True):
            process.kill()
            process.join()
            pipe.close()


def spread_if_forking(function: Callable[..., T], jobs: Sequence[tuple[Any, ...]], per_worker: int) -> Iterator[T]:
    """Like `spread`, for work that reads too much to be pickled. Where workers cannot be forked, it uses one core.

    Only the results come back. Whatever else the function changes may be lost.
    """
    return spread(function, jobs, per_worker) if can_fork() else (function(*job) for job in jobs)


def _answers(idle: Sequence["Connection"], batches: Sequence[Any]) -> Iterator[Any]:
    """Keeps every worker busy, and gives their answers in the order of the batches."""
    from multiprocessing.connection import wait

    unsent = iter(enumerate(batches))
    busy: dict[Any, int] = {}
    answers: dict[int, Any] = {}

    def hand_out(pipes: Sequence[Any]) -> None:
        for pipe, (number, batch) in zip(pipes, unsent, strict=False):
            pipe.send(batch)
            busy[pipe] = number

    try:
        hand_out(idle)
        for number in range(len(batches)):
            while number not in answers:
                finished: list[Any] = wait(list(busy))
                for pipe in finished:
                    answers[busy.pop(pipe)] = pipe.recv()
                hand_out(finished)
            yield answers.pop(number)
    except (EOFError, OSError):
        fault = "one of Gamerunner's processes was stopped, perhaps because memory ran out"
        raise Refusal(fault, remedy="close other programs, and try again", code="worker-stopped") from None
