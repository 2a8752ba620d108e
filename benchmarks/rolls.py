"""Rolling, beside the start-up of Python and Click."""

import shlex
from pathlib import Path

from benchmarks.measure import Job, compare, ours, removing, row, run


def measure() -> None:
    run(ours("kit mobhits --seed b --out night --no-pdf"))
    run(ours("roll villain --setting night --count 6 --seed b --set rank=minion --save"))
    party, foes = (sorted(Path("night", folder).glob("*.md")) for folder in ("Characters", "Villains"))
    sides = [shlex.join(map(str, party)), " ".join(f"--against {shlex.quote(str(foe))}" for foe in foes)]
    click, character = compare([Job([["python", "-c", "import click"]]), ours("roll character --setting mobhits")], 15)
    row("`roll character`", character, "`import click`", click, 3)
    lines = {
        "`roll adventure`, fights tuned": ("roll adventure --setting night", 4),
        "Odds of a duel": (f"ferpg fight {shlex.quote(str(party[0]))} --against {shlex.quote(str(foes[0]))} --odds", 4),
        "Odds of five against six": (f"ferpg fight {sides[0]} {sides[1]} --odds", 4),
        "One round, five against six": (f"ferpg round {sides[0]} {sides[1]}", None),
        "`roll villain --against` five": (f"roll villain --against {sides[0]}", None),
        "`roll party`": ("roll party --system frps", None),
        "`roll npc`": ("roll npc --system diy", None),
        "`roll hand`": ("roll hand --magic 3 --magic 5", None),
        "`roll table`": ("roll table Rumours --setting gapnack", None),
        "`frps test --odds`": ("frps test --ability 3 --rating 4 --odds", None),
        "`diy conflict`": ("diy conflict --die d8 --against d6+1", None),
        "`reroll`": (f"reroll {shlex.quote(str(party[0]))} look", None),
        "`ferpg test`": (f"ferpg test {shlex.quote(str(party[0]))}", None),
        "`hurt`": (f"hurt {shlex.quote(str(party[0]))} 2", None),
        "`heal`": (f"heal {shlex.quote(str(party[0]))} 2", None),
        "`roll map`": ("roll map --out map.svg", None),
        "`list`": ("list", None),
        "`roll character --count 1000`": ("roll character --setting mobhits --count 1000", None),
    }
    jobs = [ours(line) for line, _ in lines.values()] + [ours("new fresh --setting mourning", removing("fresh"))]
    *results, character = compare([*jobs, ours("roll character --setting mobhits")], 3)
    for (work, (_, goal)), result in zip((lines | {"`new`": ("", None)}).items(), results, strict=True):
        row(work, result, "`roll character`", character, goal)
    crowd = run(ours("roll character --setting mobhits --count 10000"))
    row("`roll character --count 10000`", crowd, "`roll character`", character)
    d20 = Job([["python", "-c", "import d20\nfor _ in range(100000): print(d20.roll('2d4+2'))"]])
    dice, peer = compare([ours("roll dice 2d4+2 --count 100000"), d20], 1)
    row("`roll dice 2d4+2 --count 100000`", dice, "`d20`", peer, 0.3)
