"""Telling players a note, a clue or a secret block, and taking it back."""

import re
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from generator.editions.audience import Audience, Condition
from generator.editions.markers.callouts import MARKER
from generator.editions.pages import Page
from generator.editions.viewers import audience_named
from generator.problems import Refusal
from generator.publish.desk.table import Done, Form, Table, ask
from generator.publish.site.cards import View, shortened
from generator.publish.tonight.fighters import adventure_in
from generator.publish.tonight.tasks import Keys, tasks_in
from generator.text.notes import Note
from generator.text.plain import plain
from generator.week.clues import NamedClue, named_clues, note_telling
from generator.week.reveal import reveal_edits
from generator.week.telling import Block
from generator.words import fold

_MOST_FOUND = 12


class Secret(NamedTuple):
    """A clue or a secret block. Its `key` comes from its words, so an edit can never make it stand for another."""

    key: str
    words: str
    target: NamedClue | Block
    condition: Condition


def view(table: Table, form: Form) -> View:
    """One clue or block if one is named. Otherwise what is searched for, or the open note and tonight's cast."""
    if form["secret"]:
        page = table.page(form["note"])
        waits = page.path not in table.players.by_source and isinstance(_secret(table, form).target, Block)
        return {"one": _of_secret(table, page, _secret(table, form)), "waits": waits, "title": page.title}
    wanted = fold(form["search"])
    here = [table.page(form["here"])] if form["here"] in table.gm.pages and not wanted else []
    found = [page for page in table.gm.pages.values() if wanted in fold(page.title)][:_MOST_FOUND] if wanted else []
    notes = {
        page.path: page for page in (found if wanted else [*here, *table.cast]) if page.kind != "adventure" or wanted
    }
    return {
        "one": None,
        "notes": [of_note(table, page) for page in notes.values() if table.readings[page.path].access],
        "secrets": [secret for page in here for secret in secrets_in(table, page)],
    }


def of_note(table: Table, page: Page) -> View:
    access = table.readings[page.path].access
    knowing = {name: bool(access and access.allows(viewer)) for name, viewer in _viewers(table).items()}
    is_open = knowing[""] and not (access and access.condition)
    return _row(page.title, knowing, note=page.path) | {"open": is_open, "path": page.path}


def secrets_in(table: Table, page: Page) -> list[View]:
    return [_of_secret(table, page, secret) for secret in secrets_of(table, page)]


def _of_secret(table: Table, page: Page, secret: Secret) -> View:
    knowing = {name: viewer.meets(secret.condition) for name, viewer in _viewers(table).items()}
    return _row(secret.words, knowing, note=page.path, secret=secret.key)


def _row(words: str, knowing: dict[str, bool], **subject: str) -> View:
    """With a button for everyone and for each character. What everyone knows cannot be taken from just one."""
    buttons = [
        {"name": name or "Everyone", "knows": knows, "fixed": bool(name and knowing[""])}
        | {"ask": ask(**({"secret": ""} | subject), do="reveal", to=name, back="1" * knows)}
        for name, knows in knowing.items()
    ]
    known_to = "Everyone" if knowing[""] else ", ".join(name for name, knows in knowing.items() if knows)
    return {"words": words, "buttons": buttons, "known_to": known_to, "open": False, "id": ask(**subject)}


def _viewers(table: Table) -> dict[str, Audience]:
    """All the players, under no name, and then each character."""
    if not table.viewers:
        table.viewers[""] = Audience.during(table.campaign.settings.session)
        for page in table.gm.of_kind("character"):
            with suppress(Refusal):
                table.viewers[page.title] = audience_named(table.campaign, page.title)
    return table.viewers


def secrets_of(table: Table, page: Page) -> list[Secret]:
    """A note's clues, each with the key of its tick box, and then its secret callouts."""
    reading = table.readings.get(page.path)
    if not reading or not reading.access or not (reading.passages or page.kind == "adventure"):
        return []
    note, keys = table.campaign.note(page.path), Keys()
    secrets, lines = _clues(table, note) if page.kind == "adventure" else [], note.body.split("\n")
    for passage in reading.passages:
        first, *rest = lines[passage.line - note.body_line :] or [""]
        if (marker := MARKER.search(first)) and re.fullmatch(r"[\s>*+-]*>\s*", first[: marker.start()]):
            words = _callout_words(first[marker.end() :], rest, first[: marker.start()].count(">"))
            secrets.append(Secret(f"block-{keys.of(words)}", words, Block(note, passage.line), passage.condition))
    return secrets


def _callout_words(title: str, following: list[str], depth: int) -> str:
    """All that revealing a callout may show. `depth` is the number of quotation marks before its marker."""
    inside = takewhile(lambda line: line.strip() and (">" not in line or line.count(">") >= depth), following)
    return plain(" ".join(line.lstrip(" >+-") for line in (title, *inside))).strip()


def _clues(table: Table, note: Note) -> list[Secret]:
    clues = list(named_clues(note, adventure_in(note.body, note.body_line)))
    keys, told = {task.line: task.key for task in tasks_in(note)}, list(table.campaign.notes("clue", strict=False))

    def condition(clue: NamedClue) -> Condition:
        telling = note_telling(clue, told, clues) if told else None
        access = table.readings[telling.path].access if telling else None
        return (access and access.condition) or Condition()

    return [Secret(keys[one.clue.line], one.words, one, condition(one)) for one in clues if one.clue.line in keys]


def _secret(table: Table, form: Form) -> Secret:
    page = table.page(form["note"])
    if secret := next((secret for secret in secrets_of(table, page) if secret.key == form["secret"]), None):
        return secret
    raise Refusal("those words have been edited, or have gone", remedy="choose them again").at(page.path)


def reveal(table: Table, form: Form) -> Done:
    target = _secret(table, form).target if form["secret"] else table.campaign.note(table.page(form["note"]).path)
    said, files = reveal_edits(table.campaign, [target], form["to"] or None, bool(form["back"]))
    return Done(shortened(said[0], 200), files)
