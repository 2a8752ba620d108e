"""The site's own words in other languages."""

import re
from pathlib import Path

from helpers import main_of
from playwright.sync_api import expect

from generator.publish.site.words import translations
from generator.publish.templating import TEMPLATES

NOTES = {"Inn": "---\ndate: 1926-03-14\n---\nWarm.", "Road": "[[Inn]]"}


def test_every_phrase_is_in_every_language_with_its_blanks():
    for english, others in translations().items():
        assert list(others) == ["de", "fr", "es", "it", "pt"], english
        assert {tuple(re.findall(r"\{\w+\}", text)) for text in others.values()} == {
            tuple(re.findall(r"\{\w+\}", english))
        }


def test_templates_hold_no_words_of_their_own():
    for file in set((TEMPLATES / "site").rglob("*.html")) - {TEMPLATES / "site/live.html"}:
        text = re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", file.read_text("utf-8"))
        assert not re.findall(r"[A-Za-z]+", re.sub(r"<[^<>]*>", "", text)), file


def test_the_site_follows_the_campaigns_language(tab, vault):
    vault(NOTES | {"gamerunner.toml": 'language = "de-AT"'})
    assert "Erwähnt in" in main_of("v/site/players/inn.html")
    assert "14. März 1926" in main_of("v/site/players/timeline.html")
    tab.goto(Path("v/site/players/index.html").resolve().as_uri())
    tab.get_by_role("combobox", name="Suche").fill("zeitleiste")
    expect(tab.get_by_role("status")).to_have_text("1 Seite")


def test_a_campaign_overrides_any_phrase_and_its_words_stay_text(tab, vault):
    words = '"Mentioned in" = "<i>Seen</i> in"\n"1 page" = "</script>{0} \\"one\\""\n"Not for all players" = \'"}\'\n"Serch" = "x"'
    said = vault(NOTES | {"gamerunner.toml": f'language = "fi"\n[words]\n{words}'}).stderr
    assert "did you mean 'Search'" in said
    tab.goto(Path("v/site/players/inn.html").resolve().as_uri())
    expect(tab.locator(".backlinks p")).to_have_text("<i>Seen</i> in")
    tab.get_by_role("combobox", name="Search").fill("road")
    expect(tab.get_by_role("status")).to_have_text('</script>{0} "one"')
