"""Whatever secrets plug-ins' blocks hold, everything made for players is the same, byte for byte."""

import json
import random

import pytest
from helpers import everything_in, tree

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"/>'


def campaign(seed, with_secrets):
    """The same public notes for one seed, either with a choice of secrets in them or with none."""
    public, secrets = random.Random(seed), random.Random(-seed)

    def secret(*ways):
        return "".join(secrets.sample(ways, secrets.randint(1, len(ways)))) if with_secrets else ""

    def aside():
        return secret(" %%canary%%", " <!-- canary: [[Lair]] -->")

    def placed(block):
        margin = public.choice(["", "> ", "> > "])
        opening = {"": "", "> ": "> [!infobox]\n", "> > ": "> [!column]\n> > [!tip]- More\n"}[margin]
        return opening + "".join(f"{margin}{line}\n" for line in block.split("\n"))

    fields = secret(
        "gm_notes: canary\n",
        "Geheimnis: [canary]\n",
        "%% canary %%\n",
        "<!-- gm-only -->\nx: canary\n<!-- /gm-only -->\n",
    )
    entries = secret(
        "  - {name: Secret, desc: canary}\n",
        "  - {name: GM only, desc: '![[canary.svg]]'}\n",
        "  - {Name: Secret, Desc: canary}\n",
        "  - {name: GM only, description: canary}\n",
        "  - [Secret, canary]\n",
    )
    layout = public.choice(["stats: [1, 2, 3, 4, 5, 6]", "layout: Mine"])
    blocks = [
        f"```statblock\nname: Ogre\n{fields}{layout}\ntraits:\n{entries}  - name: Big\n    desc: Hits for 2d6{aside()}\n```",
        "```statblock\nmonster: Lich\n```",
        "```statblock\nmonster: Ogre\nname: Old ogre\n```",
        "```mermaid\ngraph TD\n" + secret("%% canary\n", 'click A "canary"\n') + "A --> B\n```",
        "```leaflet\nid: m\nimage: [[map.svg]]\nbounds: [[0,0],[9,9]]\nmarkerFolder: /\n"
        + secret(
            "marker: default,1,1,[[Lair]]\n", "marker: secret,2,2,,canary\n", "# canary\n", "markerFile: [[Lair]]\n"
        )
        + f"marker: default,3,3,Inn,beds{aside()}\n```",
        f"A bell^[of{aside()} brass] and $x^2${aside()}",
        f"###### Facts\n | |\n---|---|\nAge | 3{aside()} |\nHome | `$= dv.{secret('canary')}x` |",
        f"```dataviewjs\n{secret('canary')}\n```",
        "![[Lair]]\n\n![[Inn#Cellar]]",
        f"- [/] Pack{aside()}",
        "Size `= this.file.size`, lines `= this.file.tasks.line`",
    ]
    public.shuffle(blocks)
    markers = [{"loc": [4, 4], "link": "Inn"}]
    markers += [
        {"loc": [5, 5], "link": link, "description": "canary"} for link in secret("Lair ", "Inn#Cellar ").split()
    ]
    files = {
        "Home.md": "\n".join(map(placed, blocks)) + secret("\n```ad-secret\ncanary ![[canary.svg]]\n```\n"),
        "Inn.md": "---\nlocation: [6, 6]\n---\nWarm.\n" + secret("\n## Secret\n### Cellar\ncanary\n"),
        "map.svg": PICTURE,
        ".obsidian/plugins/obsidian-leaflet-plugin/data.json": json.dumps(
            {"mapMarkers": [{"id": "m", "markers": markers}]}
        ),
    }
    if with_secrets:
        files["Lair.md"] = "---\naudience: gm\nlocation: [7, 7]\n---\n```statblock\nname: Lich\nhp: canary\n```"
        files["A/Secrets/Ogre.md"] = "```statblock\nname: Ogre\nhp: canary\n```"
        files["canary.svg"] = PICTURE
    return files


@pytest.mark.parametrize("seed", range(1, 7))
def test_secrets_change_no_byte_for_players(run, write, seed):
    made = []
    for folder in ("plain", "secret"):
        for name, text in campaign(seed, folder == "secret").items():
            write(f"{folder}/v/{name}", text)
        run(f"build {folder}/v --no-pdf")
        run(f"export markdown {folder}/v --out {folder}/out/vault")
        run(f"export foundry {folder}/v --out {folder}/out/foundry")
        run(f"print {folder}/v/Home.md --for players --out {folder}/out/home.html")
        made.append(tree(f"{folder}/v/site/players") | tree(f"{folder}/out"))
    assert made[0].keys() == made[1].keys()
    for name in made[0]:
        assert made[0][name] == made[1][name], name
    assert all(word in everything_in("plain/v/site/players") for word in ("old ogre", "beds", "brass", "diagram: "))
    assert "canary" in everything_in("secret/v/site/gm")
