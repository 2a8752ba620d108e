"""Past these, an expression or a query is refused at once."""

from generator.problems import Problem, Refusal

#: Characters in one query, base or formula.
SOURCE = 50_000
#: Levels of brackets, calls and operators.
DEPTH = 100
#: Formulas of a base that each use the next.
FORMULAS = 20
#: Units of work for one query. Reading a name or applying an operator is one.
STEPS = 1_000_000
ROWS = 50_000
#: Characters in one value.
TEXT = 100_000
#: Characters in the results on one page.
RESULTS = 2_000_000
PATTERN = 1_000
#: Copies that the counts in a regular expression, such as `{3}`, ask for between them.
PATTERN_REPEATS = 10_000
PATTERN_SECONDS = 0.5
#: Queries on one page that may go past a limit. Those after them are not run.
RUNAWAYS = 3
#: Queries in one edition that may be too slow. With more, nothing is built.
SLOW_QUERIES = 12
#: The codes of a query that is past a limit, and of one that took long to get there.
PAST, SLOW = "query-limit", "slow-query"
TOO_MANY_RUNAWAYS = Problem(f"{RUNAWAYS} queries above it are past a limit", remedy="make those simpler", code=PAST)


class PastLimit(Refusal):
    """Stops a whole query, where another fault would cost only one row."""

    def __init__(self, limit: float, what: str, remedy: str = "make it simpler", code: str = PAST) -> None:
        super().__init__(f"it is past the limit of {limit:,} {what}", remedy=remedy, code=code)
