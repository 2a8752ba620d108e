"""The secrets in Mermaid diagrams. A line that starts with `!` is one."""

import re

import pytest
from helpers import everything_in, main_of

from generator.editions.plug_ins.diagrams import public_diagram

DIAGRAMS = [
    "graph TD\n A[Inn] --> B[Mill]\n!subgraph Secret\n! C[Cult] --> D\n!end\n!B --> C\n!style D fill:red",
    'graph TD\nsubgraph Town\nA\n!subgraph s1 ["GM only"]\n!subgraph Deep\n!C\n!end\n!D\n!end\nB\nend\n!A --> s1',
    "graph TD\nA --> B\n!A --> C[The cult]\n!subgraph 🔒 Geheim\n!C\n!end",
    'flowchart LR\nA --> B\n!B --> S["Secret: he is (really) the king"]\n!S --- K((Crown))',
    "flowchart LR\nA --> B\n!B --> S[Lair (hidden)]\n!A --> T{Duke<br>GM note: lies}",
    "graph TD\nA -->|loves| B\n!A -->|secret: hates| B\n!A -. secretly .-> B\n!B -- GM only --> A\n!linkStyle 1 color:red",
    "graph TD\nA --> B\n!B --> C[Cult]:::secret\n!A --> D & E\n!class D,E gm\n!classDef secret fill:red",
    "sequenceDiagram\n!participant S as Spy (secret)\nA->>B: Hello\n!A->>S: Report\n!Note over A: GM note: he lies",
    "sequenceDiagram\nA->>B: Hello\n!opt GM only\n!A->>B: Poison\n!end\nloop Daily\nB->>A: Bye\nend",
    "stateDiagram-v2\nCalm --> War\n!state Secret {\n!Plot --> Coup\n!}\n!War --> Plot",
    "mindmap\n  root((Town))\n    Inn\n!    Secrets\n!      Cult\n!        Duke\n    Mill",
    "timeline\ntitle History\nsection Known\n1900 : Flood\n!section GM only\n!1901 : Pact\nsection Now\n1926 : Fire",
    '!pie title GM notes\n!"Cult" : 3',
    "!---\n!title: Secret\n!---\n!graph TD\n!A --> B",
    "graph TD;\nA[The Secret Garden] --> Master;B[Tower of Secrets] -->|keeper| GM\nsubgraph Hidden Valley\nC\nend",
]


@pytest.mark.parametrize("diagram", DIAGRAMS)
def test_players_get_the_diagram_as_if_its_secrets_had_not_been_typed(diagram):
    assert public_diagram(re.sub("(?m)^!", "", diagram)) == re.sub("(?m)^!.*\n", "", diagram + "\n")


def test_a_public_box_keeps_the_words_that_a_secret_line_gave_it():
    assert public_diagram("graph TD\nA[Duke] --> S[Secret: spy]; A --> B") == "graph TD\nA[Duke]; A --> B\n"


def test_the_gm_sees_the_whole_diagram_marked_and_then_the_players(run, write):
    write("v/Web.md", "```mermaid\ngraph TD\nInn --> Mill\nsubgraph Secret\nCanary\nend\n```\n")
    run("build v --no-pdf")
    assert "canary" not in everything_in("v/site/players")
    assert "Mill" in main_of("v/site/players/web.html")
    marked, rest = re.search(r'(?s)<div class="secret">(.*?)</div>(.*)', main_of("v/site/gm/web.html")).groups()
    assert ("Canary" in marked, "Canary" in rest, "Mill" in rest) == (True, False, True)
    assert "parts of a diagram" in run("check v").stdout
