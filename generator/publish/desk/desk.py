"""Answering the desk's requests: do what was asked, once, and draw the panel that is open."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from secrets import token_urlsafe
from typing import Any

from generator.problems import Misuse, Problem, Refusal, problems_of
from generator.publish.desk import printouts
from generator.publish.desk.history import History
from generator.publish.desk.panels import acting, closing, fights, notes, revealing, rolling
from generator.publish.desk.preview import Preview
from generator.publish.desk.showing import window_files
from generator.publish.desk.table import Done, Form, Table, ask
from generator.publish.output import Artifact
from generator.publish.site.cards import View, face
from generator.words import capital

_PANELS: dict[str, Callable[[Table, Form], View]] = {
    "note": notes.view,
    "party": notes.party_view,
    "act": acting.view,
    "fight": fights.view,
    "roll": rolling.view,
    "reveal": revealing.view,
    "session": closing.view,
    "printouts": printouts.view,
}
_COMMANDS: dict[str, Callable[[Table, Form], Done]] = {
    "tick": notes.tick,
    "wound": notes.wound,
    "hurt": notes.hurt,
    "reroll": notes.reroll,
    "recast": notes.recast,
    "act": acting.act,
    "dice": acting.dice,
    "odds": fights.odds,
    "play": fights.play,
    "roll": rolling.roll,
    "again": rolling.again,
    "keep": rolling.keep,
    "reveal": revealing.reveal,
    "close": closing.close,
    "news": closing.news,
    "build": closing.build,
}
_MOST_REMEMBERED = 200


class Desk:
    def __init__(self, preview: Preview) -> None:
        #: Only the GM's pages hold this, and no request is answered without it.
        self.token = token_urlsafe(24)
        self._preview, self._root = preview, preview.watched.root
        self._history = History(self._root)
        self._unkept: dict[str, Any] = {}
        self._replies: dict[str, Future[View]] = {}
        self._window: dict[str, Artifact] = {}
        self._shown = ""

    def table(self) -> Table:
        """Hold the preview's lock."""
        made = self._preview.latest()
        if not made or self._preview.faults:
            raise Refusal(*self._preview.faults)
        return Table(self._preview.watched.campaign, made, self._unkept)

    def window(self) -> dict[str, Artifact]:
        """The files of the players' window. Hold the preview's lock."""
        self._window = self._window or window_files(self.table())
        return self._window

    def last_change(self) -> View | None:
        last = self._history.last
        return {"number": last.number, "label": last.label} if last else None

    def answer(self, form: Form) -> View:
        """A command has an `id`. If that comes again, so does the first answer, and nothing more is done."""
        if not form["do"]:
            return self._safely(self._draw, form)
        with self._preview.lock:
            is_first = form["id"] not in self._replies
            reply = self._replies.setdefault(form["id"], Future())
            for oldest in list(self._replies)[:-_MOST_REMEMBERED]:
                del self._replies[oldest]
        if is_first:
            try:
                reply.set_result(self._safely(self._do, form))
            except BaseException as error:
                reply.set_exception(error)
        return reply.result()

    def _safely(self, work: Callable[[Form], View], form: Form) -> View:
        try:
            reply = work(form)
        except (Refusal, OSError) as error:
            problems = problems_of(error)
            reply = {"faults": [*map(self._told, problems)], "stuck": problems[0].code == "edited-since"}
        return reply | {"last": self.last_change()}

    def _told(self, problem: Problem) -> str:
        return str(problem).removeprefix(f"{self._root}{os.sep}") if problem.path else capital(str(problem))

    def _draw(self, form: Form) -> View:
        if form["panel"] not in _PANELS:
            raise Misuse("the desk has no such panel", remedy="reload the page")
        with self._preview.lock:
            table = self.table()
            draw = partial(face, table.campaign.settings.theme)
            values = {"form": form, "ask": ask, "shown": self._shown, "face": draw}
            values |= _PANELS[form["panel"]](table, form)
            return {"html": table.site.resolver.templates.render(f"desk/panels/{form['panel']}.html", values)}

    def _do(self, form: Form) -> View:
        if not form["id"]:
            raise Misuse("a command needs an id", remedy="reload the page")
        with self._preview.lock:
            self._preview.notice(self._preview.watched.stale())
            done = self._own(form) or self._command(form)
        told = done.told() if callable(done.told) else done.told
        return {"said": done.said, "told": told, "form": dict(done.form), "saved": bool(done.files)}

    def _command(self, form: Form) -> Done:
        if form["do"] not in _COMMANDS:
            raise Misuse("the desk has no such command", remedy="reload the page")
        done = _COMMANDS[form["do"]](self.table(), form)
        watched = self._preview.watched
        try:
            self._history.commit(done.said, done.files, lambda file: watched.known(self._path(file)), done.moved)
            watched.renamed |= done.moved
        finally:
            self._preview.notice(map(self._path, done.files))
        return done

    def _own(self, form: Form) -> Done | None:
        """The commands that concern the desk itself, and not the game."""
        match form["do"]:
            case "undo":
                change = self._history.undo(form.number("change"))
                self._preview.watched.renamed |= {new: old for old, new in change.moved.items()}
                self._preview.notice(map(self._path, change.after))
                return Done(f"Undone. {change.label}")
            case "skip":
                self._history.forget(form.number("change"))
                return Done("That change stays. Undo now takes back the one before it.")
            case "show":
                table, path = self.table(), form["handout"]
                self._window, self._shown = window_files(table, path), path
                self._preview.version.advance()
                return Done(f"Players see {table.page(path).title}." if path else "The players’ window is blank.")
        return None

    def _path(self, file: Path) -> str:
        return file.relative_to(self._root).as_posix()
