"""What is wrong, where, and how to mend it."""

import errno
from collections.abc import Iterable
from typing import NamedTuple


class Problem(NamedTuple):
    """Reads `path:line: field: what is wrong; how to mend it`.

    Programs tell problems apart by `code` and `field`, never by their words.
    """

    fault: str
    path: str = ""
    line: int = 0
    warning: bool = False
    remedy: str = ""
    #: The kind of problem, such as `missing-note`. A build sums up its warnings by this.
    code: str = "invalid"
    #: The key, in front matter or in the settings, that is at fault.
    field: str = ""

    @property
    def message(self) -> str:
        return (f"{self.field}: " if self.field else "") + self.fault + (f"; {self.remedy}" if self.remedy else "")

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}: " if self.line else f"{self.path}: "
        return (place if self.path else "") + ("warning: " if self.warning else "") + self.message

    def at(self, path: str, line: int = 0) -> "Problem":
        """The same problem, placed in a file unless it already has a place."""
        return self if self.path else self._replace(path=path, line=self.line or line)

    def in_field(self, field: str) -> "Problem":
        """The same problem, as one with `field`. A field that it named before is taken for a part of that one."""
        if self.field in ("", field):
            return self._replace(field=field)
        return self._replace(field=field, fault=f"{self.field}: {self.fault}")

    def as_warning(self) -> "Problem":
        return self._replace(warning=True)


class Refusal(Exception):
    """Something in the user's files or machine stops the job. Commands exit with status 1.

    A problem that has no place may be given as its fault alone, with the rest as keywords.
    """

    def __init__(self, *problems: Problem | str, remedy: str = "", code: str = "invalid", field: str = "") -> None:
        self.problems = tuple(
            Problem(p, remedy=remedy, code=code, field=field) if isinstance(p, str) else p for p in problems
        )
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def at(self, path: str, line: int = 0) -> "Refusal":
        """The same refusal, placed in a file unless it already has a place."""
        return Refusal(*(problem.at(path, line) for problem in self.problems))

    def in_field(self, field: str) -> "Refusal":
        return Refusal(*(problem if problem.path else problem.in_field(field) for problem in self.problems))


class Misuse(Refusal):
    """The request itself is wrong. Commands exit with status 2."""


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """The known names that a mistyped one is most like."""
    from difflib import get_close_matches

    names = {candidate.casefold(): candidate for candidate in known}
    near = get_close_matches(name.casefold(), names, n=3) or [n for n in names if name.casefold() in n][:8]
    return [names[match] for match in near]


def unknown(what: str, name: str, known: Iterable[str]) -> Problem:
    """Says that a name is not known, and offers the nearest ones that are."""
    names = list({candidate.casefold(): candidate for candidate in known}.values())
    if near := nearest(name, names):
        remedy = "did you mean " + " or ".join(f"'{match}'" for match in near) + "?"
    elif names:
        remedy = "choose from " + ", ".join(names[:24]) + (", …" if len(names) > 24 else "")
    else:
        remedy = "there are none here"
    return Problem(f"unknown {what} '{name}'", remedy=remedy, code="unknown-name")


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    """Sorts problems by path and line, and drops repeats."""
    return sorted(set(problems), key=lambda problem: (problem.path, problem.line, problem.message))


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(not problem.warning for problem in problems)


def problems_of(error: Refusal | OSError) -> tuple[Problem, ...]:
    if isinstance(error, Refusal):
        return error.problems
    remedies = {
        errno.ENOSPC: "free some space",
        errno.EACCES: "close it if another program has it open, or check its permissions",
    }
    remedy = remedies.get(error.errno or 0, "check the path and its permissions")
    return (Problem(str(error.strerror or error), str(error.filename or ""), remedy=remedy, code="file"),)
