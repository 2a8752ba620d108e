"""Writing an adventure's note from its template. `read_adventure` gives the same value back."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined, Template
from jinja2.bccache import Bucket

from generator.adventures.adventure import Adventure
from generator.adventures.notes.items import TRAITS
from generator.adventures.wording import capitalised, ended, link
from generator.cache import cache_read, cache_write
from generator.words import listed


def write_adventure(adventure: Adventure, shape: str, notes: Mapping[str, str] = {}) -> str:
    """The note's body. `notes` gives the file of each character whose file has another name."""
    titles = {scene.id: scene.title for scene in adventure.scenes}
    text = _template().render(
        adventure=adventure,
        shape=shape,
        numbers=adventure.numbers,
        traits=TRAITS,
        to_scene=lambda scene: f"[[#{titles[scene]}]]",
        to_character=lambda name: link(notes.get(name) or name, name),
    )
    return text.strip() + "\n"


class _Compiled(BytecodeCache):
    """Compiling takes longer than the rest of the writing. Jinja itself notices when the template has changed."""

    def load_bytecode(self, bucket: Bucket) -> None:
        if data := cache_read(f"note-template-{bucket.key}"):
            bucket.bytecode_from_string(data)

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache_write(f"note-template-{bucket.key}", bucket.bytecode_to_string())


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(import_module("generator.templates").__path__[0]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=_Compiled(),
    )
    environment.filters |= {"capital": capitalised, "ended": ended, "listed": listed}
    return environment.get_template("notes/adventure.md")
