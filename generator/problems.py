"""What is wrong, where, and how to mend it."""

import errno
from collections.abc import Iterable
from typing import NamedTuple


class Problem(NamedTuple):
    """Reads `path:line: what is wrong; how to mend it`."""

    message: str
    path: str = ""
    line: int = 0
    warning: bool = False

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}: " if self.line else f"{self.path}: "
        return (place if self.path else "") + ("warning: " if self.warning else "") + self.message


class Refusal(Exception):
    """Something in the user's files or machine stops the job. Commands exit with status 1."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def at(self, path: str, line: int = 0) -> "Refusal":
        """The same refusal, placed in a file unless it already has a place."""
        return Refusal(*(p if p.path else p._replace(path=path, line=p.line or line) for p in self.problems))


class Misuse(Refusal):
    """The request itself is wrong. Commands exit with status 2."""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is not known, and offer the nearest ones that are."""
    from difflib import get_close_matches

    names = {candidate.casefold(): candidate for candidate in known}
    near = get_close_matches(name.casefold(), names, n=3) or [n for n in names if name.casefold() in n][:8]
    if near:
        remedy = "did you mean " + " or ".join(f"'{names[match]}'" for match in near) + "?"
    elif names:
        remedy = "choose from " + ", ".join(list(names.values())[:24]) + (", …" if len(names) > 24 else "")
    else:
        remedy = "there are none here"
    return f"unknown {what} '{name}'; {remedy}"


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    """Each of them once."""
    return sorted(set(problems), key=lambda problem: (problem.path, problem.line, problem.message))


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(not problem.warning for problem in problems)


def problems_of(error: Refusal | OSError) -> tuple[Problem, ...]:
    if isinstance(error, Refusal):
        return error.problems
    remedy = "free some space" if error.errno == errno.ENOSPC else "check the path and its permissions"
    return (Problem(f"{error.strerror or error}; {remedy}", str(error.filename or "")),)
