"""Jinja, sandboxed, because a campaign's own templates may have come with a download."""

import traceback
from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.cache import cache_read, cache_write, code_version, digest
from generator.problems import Problem, Refusal
from generator.text.notes import decode, read_bytes

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(import_module("generator.templates").__path__[0])


class Templates:
    """Ours, by their path under `templates/`, each of which a campaign's `templates/` folder may replace.

    An override can build on the original with `{% extends "default/site/page.html" %}`.
    """

    def __init__(self, overrides: Path | None = None) -> None:
        found = []
        if overrides and overrides.is_dir() and not overrides.is_symlink():
            for file in sorted([*overrides.rglob("*.html"), *overrides.rglob("*.css")]):
                name = file.relative_to(overrides).as_posix()
                if file.resolve() != overrides.resolve() / name:
                    raise Refusal(
                        Problem("links to other files are not followed", f"templates/{name}", remedy="copy it in")
                    )
                found.append((name, decode(read_bytes(file), f"templates/{name}")))
        self._own = tuple(found)
        #: Changes when an override does.
        self.version = digest(repr(self._own))

    def source(self, name: str) -> str:
        """A stylesheet or script as it is, or nothing if there is none of that name."""
        if name in dict(self._own):
            return dict(self._own)[name]
        return (TEMPLATES / name).read_text("utf-8") if (TEMPLATES / name).is_file() else ""

    def render(self, name: str, values: Mapping[str, Any]) -> str:
        try:
            return _environment(self._own).get_template(name).render(values)
        except Exception as error:
            places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
            for path, line in reversed(places):
                if path in (f"templates/{own}" for own, _ in self._own):
                    fault = f"this template fails ({error})"
                    remedy = "mend it, or remove it to use the built-in one"
                    raise Refusal(Problem(fault, path, line or 1, remedy=remedy)) from None
            raise


@lru_cache(maxsize=4)
def _environment(own: tuple[tuple[str, str], ...]) -> "Environment":
    import jinja2
    from jinja2.bccache import Bucket
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    class Compiled(jinja2.BytecodeCache):
        def load_bytecode(self, bucket: Bucket) -> None:
            if data := cache_read(f"template-{digest(code_version(), bucket.key)}"):
                bucket.bytecode_from_string(data)

        def dump_bytecode(self, bucket: Bucket) -> None:
            cache_write(f"template-{digest(code_version(), bucket.key)}", bucket.bytecode_to_string())

    sources = dict(own)
    ours = jinja2.FileSystemLoader(TEMPLATES)
    theirs = jinja2.FunctionLoader(lambda name: (sources[name], f"templates/{name}", None) if name in sources else None)
    # The sandbox checks every attribute, which our own templates need not pay for.
    sandboxed = any(name.endswith(".html") for name in sources)
    return (ImmutableSandboxedEnvironment if sandboxed else jinja2.Environment)(
        loader=jinja2.ChoiceLoader([theirs, ours, jinja2.PrefixLoader({"default": ours})]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=None if sandboxed else Compiled(),
    )
