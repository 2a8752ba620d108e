"""The site's script and Python give the same results with the same odds."""

import shutil
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROLLS = 600
TABLES = {
    "Purse": "- 1d2*10 dollars and 1d2-1d2 cents\n- {2dF} or {3d2kh2}",
    "Digits": "- {d22%}",
    "2d6 Reaction": "| Roll | Mood |\n|-|-|\n| 2-4 | sour |\n| 5-12 | sweet |",
    "Sky": "- {Weather}",
    "Bonds": "- {other} hid you",
    "Jobs": "| Job | Agile | Gear |\n|-|-|-|\n| Cook | no | {pan\\|pot} |\n| Thief | yes | |\n\n^jobs",
    "Crew": "- `dice: 1d2[[Home^jobs]]|Job`\n- {2 x Jobs.Job}\n- `dice: [[Home^jobs]]|xy`.\n- {Jobs}",
    "Names": "| People | Women | Men | Surnames |\n|-|-|-|-|\n| A | Ann, Amy | Al | Ash, Ames |\n| B | Bea | | |",
}
CLICK = """(button, times) => {
  let state = 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return Array.from({ length: times }, () => (button.click(), button.nextSibling.textContent));
}"""


def shares(results):
    return {result: count / len(results) for result, count in Counter(results).items()}


def test_the_site_rolls_as_python_does(run, run_json, write):
    tables = "\n\n".join(f"## {name}\n{rows}" for name, rows in TABLES.items())
    write("Home.md", f"---\nkind: table\n---\n{tables}\n\nThen roll d66.")
    write("gamerunner.toml", "")
    run("build --no-pdf")
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        tab.goto(Path("site/gm/index.html").resolve().as_uri())
        *on_site, d66 = [button.evaluate(CLICK, ROLLS) for button in tab.locator("p > button[data-roll]").all()]
    assert set(d66) == {tens + ones for tens in "123456" for ones in "123456"}
    for name, results in zip(TABLES, on_site, strict=True):
        expected = shares([result["text"] for result in run_json(f"roll table '{name}' --count 6000 --seed 1")])
        assert set(results) <= set(expected), name
        assert dict.fromkeys(expected, 0) | shares(results) == pytest.approx(expected, abs=0.07), name
