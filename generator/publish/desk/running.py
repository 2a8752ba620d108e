"""Running the server, and watching the campaign's folder for it."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

from generator.problems import Problem, in_file_order
from generator.progress import Progress
from generator.publish.desk.preview import Preview
from generator.publish.desk.server import Server

#: What is read of Obsidian's settings. It saves others all the time.
_OBSIDIAN = (".obsidian/appearance.json", ".obsidian/templates.json", ".obsidian/snippets/")
#: The seconds without a save after which the queries of pages that are not open are run again.
_QUIET = 2


def serve(
    root: Path,
    port: int,
    session: int | None,
    progress: Progress,
    started: Callable[[str], None],
    report: Callable[[list[Problem]], None],
) -> None:
    """Runs until it is interrupted. Each problem is reported when it first appears."""
    from watchfiles import watch

    preview, known, watching = Preview(root, session, progress), set[Problem](), False
    with Server(preview, port) as server:
        preview.warm()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            for saved in watch(root, watch_filter=None, step=5, rust_timeout=200, yield_on_timeout=True):
                paths = {Path(os.path.relpath(file, root)).as_posix() for _, file in saved}
                with preview.lock:
                    # The first time, in case of a save before the watch began.
                    preview.notice(filter(_matters, paths) if watching else [*preview.watched.stale(), "."])
                    preview.settle(_QUIET)
                    problems = preview.problems() if paths or not watching else None
                if problems is not None:
                    report(in_file_order(set(problems) - known))
                    known = set(problems)
                if not watching:
                    watching = True
                    started(f"http://127.0.0.1:{server.server_port}/")
        finally:
            server.shutdown()


def _matters(path: str) -> bool:
    parts = path.split("/")
    return path.startswith(_OBSIDIAN) or (parts[0] != "site" and not any(part.startswith(".") for part in parts))
