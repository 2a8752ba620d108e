"""Changing anything secret changes no byte of what players get, whatever the queries ask."""

import os
from pathlib import Path
from random import Random

import pytest
from helpers import everything_in, tree

DATAVIEW = [
    "LIST",
    "LIST FROM #folk OR [[Town]] OR outgoing([[Odo]])",
    'LIST FROM !"People"',
    "TABLE file.path, file.folder, file.size, file.ctime, file.mtime, file.day, file.aliases, file.tags, file.etags",
    "TABLE file.inlinks, file.outlinks, file.frontmatter, file.lists.text, file.lists.line, length(row), kind, title, tags",
    "TABLE motive, gm-notes, stats, home, mood, secret, aliases, link(home).motive, [[Wraith]].home",
    'TABLE home AS "Home", age AS "GM notes" SORT motive DESC, file.mtime, file.size LIMIT 3',
    'LIST WHERE motive OR contains(file.frontmatter, "motive") OR mood = "grim"',
    "LIST WHERE !motive",
    "TABLE length(rows), rows.file.link GROUP BY home",
    "TABLE WITHOUT ID key, sum(rows.age) FLATTEN file.tags AS tag GROUP BY tag",
    "LIST hash(file.name, motive, file.size) SORT hash(file.path, length(file.inlinks))",
    "TASK GROUP BY section",
    "CALENDAR file.mday",
    "LIST WHERE floor(motive)",
    "LIST WHERE (",
]
INLINE = [
    "`= length(this.file.inlinks)`",
    "`= [[Odo]].motive` `= [[Odo]].stats` `= [[Wraith]].file.path` `= [[Boss]].file`",
    '`= embed(link("Wraith"))` `= "![[" + "Wraith]]"` `= embed(link("plan.png"))` `= meta(link("Wraith")).path`',
    "`= this.secret` `= this.gm-notes` `= this.file.frontmatter` `= [[Boss]].kind`",
    "`VIEW[{Odo#motive}][text]` `VIEW[{Wraith#home}][link]` `VIEW[{secret}]` `VIEW[{Odo#stats}][text]`",
    "![[All.base]]\n\n![[All.base#Cards]]\n\n[[All.base]] ![[Plots.base]] [[Plots.base]]",
    "```base\nfilters: motive.isEmpty() && !file.hasProperty('secret')\nviews: [{type: list, order: [file.name, file.backlinks]}]\n```",
]
BASE = """
formulas: {all: file.properties, luck: random()}
views:
  - {type: table, name: Table, order: [file.name, file.path, file.size, file.mtime, file.links, file.embeds, motive, age, formula.all, formula.luck], summaries: {age: Sum, motive: Filled}, groupBy: {property: file.folder}}
  - {type: cards, name: Cards, image: note.art, sort: [{property: motive}]}
"""


def campaign(random):
    """The same public campaign each time, with other secrets in it."""

    def word():
        return f"canary{random.randrange(1000)}"

    def maybe(*texts):
        return "".join(text for text in texts if random.random() < 0.6)

    def front():
        return maybe(
            f"motive: {word()}\n",
            f"secret: {word()}\n",
            f"GM notes: '[[Town]] {word()}'\n",
            f"aliases: [{word()}]\n",
            "art: plan.png\n",
        )

    def passages():
        return maybe(
            f"\n%% mood:: grim [[Town]] #folk {word()} %%\n",
            f"\n> [!gm]\n> home:: [[Odo]]\n> - [ ] {word()} ![[map.png]]\n> `= this.motive`\n",
            f"\nsecret:: {word()}\n",
            f"\n> [!gm]\n> ```dataview\n> LIST {word()}\n> ```\n> [[Other.base]]\n",
        )

    stats = f"stats: {{hp: 7{maybe(f', gm: {word()}')}}}"
    queries = "\n\n".join([*(f"## Part\n\n```dataview\n{query}\n```" for query in DATAVIEW), *INLINE])
    boss_folder = random.choice(["GM", "Secrets/Deep", f"_{word()}"])
    notes = {
        "gamerunner.toml": 'session = 3\npublic_fields = ["age", "secret"]',
        "Town.md": f"---\n{front()}age: 9\n---\nA town.\n{passages()}\n{queries}\n",
        "People/Odo.md": f"---\ntags: [Folk]\n{front()}age: 61\n{stats}\nhome: '[[Town]]{maybe(f' %%{word()}%%')}'\n---\n`= this.home` `= this.stats`\n{passages()}\n- [ ] Brew\n",
        "People/Ysolde.md": f"---\n{front()}age: 30\n---\nhome:: [[Town]]\n{passages()}",
        f"People/{word()}.md": "---\naudience: gm\nage: 5\ntags: [folk]\n---\nhome:: [[Town]]\n- [ ] Wait",
        f"{boss_folder}/Boss.md": f"---\nkind: {random.choice(['npc', 'villain'])}\nreveal: 1\n{front()}tags: [{word()}]\n---\nhome:: [[Town]]\n",
        "All.base": BASE,
        "Other.base": f"views: [{{name: {word()}}}]",
        "map.png": word(),
    }
    hidden = {
        "GM/Wraith.md": f"home:: [[Town]]\n{word()}",
        "GM/plan.png": word(),
        "GM/Plots.base": BASE,
        f"{word()}.png": word(),
    }
    return notes | {path: text for path, text in hidden.items() if random.random() < 0.6}


def published(run, write, seed):
    random = Random(seed)
    for path, text in campaign(random).items():
        os.utime(write(f"{seed}/v/{path}", text), (0, random.randrange(10**9)))
    run(f"build {seed}/v --no-pdf")
    for form in ("markdown", "foundry"):
        run(f"export {form} {seed}/v --for players --out {seed}/{form}")
    folders = [Path(f"{seed}/{name}") for name in ("v/site/players", "markdown", "foundry")]
    assert not any("canary" in everything_in(folder) for folder in folders)
    return [tree(folder) for folder in folders]


@pytest.mark.parametrize("seeds", [(0, 1, 2, 3), (4, 5, 6, 7)])
def test_no_query_gives_a_secret_away(run, write, seeds):
    first, *others = (published(run, write, seed) for seed in seeds)
    assert all(other == first for other in others)
    assert first[1]["Town.md"].count(b"[[Odo]]") > 10 and b"[[Boss]]" in first[1]["Town.md"]
    assert "canary" in everything_in(f"{seeds[0]}/v/site/gm")


@pytest.mark.parametrize("entry", ["{name: Secret, desc: canary}", "{Name: GM only, damage: 9}", "'Secret: canary'"])
def test_an_entry_that_sounds_secret_is_not_in_a_public_field(read, entry):
    def note(*entries):
        return f"---\nkind: character\nspells: [{', '.join(entries)}]\n---\n`= this.spells`"

    plain = read({"Vera.md": note("'Light: a glow'")}).players
    assert "Light: a glow" in plain["Vera.md"]
    assert read({"Vera.md": note("'Light: a glow'", entry)}).players == plain
