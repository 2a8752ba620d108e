"""Games that are written as a note, beside the start-up of Python and Click."""

from benchmarks.measure import Job, compare, ours, row, run


def measure() -> None:
    run(ours("new written --system percentile"))
    lines = {
        "`roll character`, in a game that is a note": ("roll character --setting written", 4),
        "`roll character`, in any game": ("roll character --system any", 4),
        "`test --odds`": ("test --setting written --score 60 --odds", None),
    }
    click, *results = compare(
        [Job([["python", "-c", "import click"]]), *(ours(line) for line, _ in lines.values())], 15
    )
    for (work, (_, goal)), result in zip(lines.items(), results, strict=True):
        row(work, result, "`import click`", click, goal)
    written, ferpg = compare(
        [ours(f"roll character --setting {world} --count 1000") for world in ("written", "mobhits")], 3
    )
    row("1,000 characters, in a game that is a note", written, "FERpg", ferpg, None)
