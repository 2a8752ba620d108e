from datetime import datetime

import pytest

from generator.queries.records.facts import own_inline, read_facts, written_links
from generator.queries.records.vault import Entry, Reader, Sources, Vault
from generator.text.notes import parse_note

NOTES = {
    "Places/Brine.md": "---\ntags: [Place/Town]\nsize: 900\nfounded: 1402-03-15\nruler: '[[Odo]]'\n---\nNear [[Saltmarsh]]. ![[map.png]]\n",
    "Places/Saltmarsh.md": "---\ntags: [Place]\nsize: 40\nruler: [[Ysolde]]\n---\n",
    "People/Odo.md": "---\ntags: [Person]\nHome Town: '[[Brine]]'\nage: 61\njobs: [reeve, brewer]\nart: map.png\nstats: {hp: 7}\n---\nMood:: sour\n",
    "People/Ysolde.md": "---\ntags: [Person]\nHome Town: '[[Brine|the town]]'\nage: 30\njobs: [brewer]\n---\nShe is [mood:: glad].\n",
    "People/émile.md": "---\ntags: [Person]\nHome Town: '[[Saltmarsh]]'\n---\n",
    "Log/2024-05-01.md": "# Jobs\n- [ ] Find [[Odo]] 📅 2024-06-01\n  - [x] Ask around\n  - a rumour\n- [x] Pay [cost:: 5] #debt ^pay\n",
}


def _vault(texts, files=("map.png",)):
    notes = {path: parse_note(path, text.encode()) for path, text in texts.items()}
    paths = [*notes, *files]

    def find(name, folder=""):
        return next((p for p in paths if f"/{p}".endswith((f"/{name}", f"/{name}.md"))), None)

    entries = {}
    for path, note in notes.items():
        facts = read_facts(path, note.fields, own_inline(note.body), note.texts("tags"), find)
        entries[path] = Entry(facts, repr(facts), f"text {note.body}")
    return Vault(
        entries,
        Sources(
            find,
            lambda path: notes[path].body,
            lambda path: written_links(notes[path].body),
            lambda path: None,
            datetime(2024, 5, 15),
        ),
    )


@pytest.fixture
def vault_of():
    return _vault


@pytest.fixture
def reader():
    """Reads a small vault from the note on Brine."""
    return Reader(_vault(NOTES), "Places/Brine.md")
