"""Finding the note that a command names: by its path, by a name, or by enough of a name to be unique."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from unicodedata import combining, normalize

from generator.campaign.folder import Campaign
from generator.campaign.worlds import enclosing_campaign
from generator.files import missing
from generator.problems import Misuse, Refusal, nearest
from generator.text.notes import Note
from generator.words import fold, listed

_MOST_LISTED = 6
#: Ways in which typed text can fit a name, the closest first.
_FITS: tuple[Callable[[str, str], bool], ...] = (
    lambda typed, name: typed == name,
    lambda typed, name: f" {typed} " in f" {name} ",
    lambda typed, name: f" {typed}" in f" {name}",
    lambda typed, name: typed in name,
)


def find_note(typed: str | Path, kinds: Sequence[str] = (), root: Path | None = None) -> Path:
    """The file that `typed` stands for, as it is best typed from here.

    A path that exists is returned as it is, even a folder's. Anything else is looked for among the notes of those
    `kinds`, or among all notes, in the campaign at `root`, which is by default the one that we are in.
    """
    return find_notes([typed], kinds, root)[0]


def find_notes(typed: Iterable[str | Path], kinds: Sequence[str] = (), root: Path | None = None) -> list[Path]:
    """The same for several, with the campaign searched only once, and not at all if each is a path."""
    here = Path.cwd().resolve()
    campaign = cache(lambda: Campaign(root or enclosing_campaign(here) or here))

    def find(name: str) -> Path:
        path = Path(name)
        if path.is_file() or (name and path.is_dir() and not kinds):
            return path
        file = campaign().root / path
        if not file.is_file():
            if not name.lower().endswith((".md", ".markdown")):
                file = campaign().root / note_called(name, campaign(), kinds)
            elif len(named := [one for one in campaign().listing.notes if f"/{one}".endswith(f"/{name}")]) == 1:
                file = campaign().root / named[0]
            else:
                raise missing(path)
        return file.relative_to(here) if file.is_relative_to(here) else file

    return [find(str(one)) for one in typed]


def note_called(typed: str, campaign: Campaign, kinds: Sequence[str] = ()) -> str:
    """The path, from the campaign's root, of the one note that has this name, title, alias or file name."""
    wanted = _plain(typed.removeprefix("[[").removesuffix("]]"))
    if not kinds:  # A file's own name is found without reading every note.
        paths = campaign.listing.notes
        if len(exact := [path for path in paths if wanted in map(_plain, _file_names(path))]) == 1:
            return exact[0]
    names = {note.path: _names_of(note) for note in campaign.notes(*kinds, strict=False)}
    for fits in _FITS if wanted else ():
        found = [path for path, own in names.items() if any(fits(wanted, _plain(name)) for name in own[:-1])]
        found = found or [path for path, own in names.items() if wanted == _plain(own[-1])]
        if len(found) == 1:
            return found[0]
        if found:
            more = [f"{len(found) - _MOST_LISTED} more"] if len(found) > _MOST_LISTED else []
            fault = f"'{typed}' could be {listed([*found[:_MOST_LISTED], *more], 'or')}"
            raise Misuse(fault, remedy="give more of the name, or the path", code="ambiguous-name")
    raise _not_found(typed, (name for own in names.values() for name in own[:-1]))


def _file_names(path: str) -> tuple[str, str]:
    """A file's name and its path, each without the ending."""
    whole = path.rpartition(".")[0]
    return whole.rpartition("/")[2], whole


def _names_of(note: Note) -> list[str]:
    """Everything that a note is called. The last is its path, which counts only when it is typed in full."""
    return [*filter(None, (note.text("name"), note.text("title"))), *note.texts("aliases"), *_file_names(note.path)]


def _plain(name: str) -> str:
    """A name without the differences that a keyboard makes: case, accents, curly quotes and slashes."""
    letters = "".join(letter for letter in normalize("NFD", name) if not combining(letter))
    return fold(letters.replace("’", "'").replace("\\", "/"))


def _not_found(typed: str, names: Iterable[str]) -> Refusal:
    if len(Path(typed).parts) > 1:
        return missing(Path(typed))
    near = listed((f"'{name}'" for name in nearest(typed, names)), "or")
    remedy = f"did you mean {near}?" if near else "check the name or the path"
    return Refusal("there is no such note", remedy=remedy, code="missing-note").at(typed)
