"""Reading and writing the Fantasy Statblocks plug-in's fences."""

import pytest

from generator.problems import Refusal
from generator.text.stat_blocks import read_stat_block, stat_blocks_in, write_stat_block

OGRE = 'Name: Ogre\nimage: [[Ogre, big.png]]\nhitDice: 7d10\nstats: [19, 8]\nactions:\n\t- name: Club\n\t  desc: "[[Bob\'s#A: b]]\\n```"\n'


def test_fields_are_text_as_typed_and_links_need_no_quotes():
    assert read_stat_block(OGRE) == {
        "Name": "Ogre",
        "image": "[[Ogre, big.png]]",
        "hitDice": "7d10",
        "stats": ["19", "8"],
        "actions": [{"name": "Club", "desc": "[[Bob's#A: b]]\n```"}],
    }


def test_what_is_written_reads_back():
    fields = read_stat_block(OGRE)
    assert read_stat_block(write_stat_block(fields)) == fields
    assert write_stat_block({"ac": "15"}) == "ac: 15\n"


@pytest.mark.parametrize("code", ["name: a: b", "just words", "a: [1"])
def test_other_code_is_refused(code):
    with pytest.raises(Refusal, match="stat block"):
        read_stat_block(code)


def test_a_text_gives_its_readable_blocks_with_lower_case_keys():
    text = "```statblock\na: b: c\n```\n> ```statblock\n> HP: 3\n> ```\nafter"
    ((start, end, fields),) = stat_blocks_in(text)
    assert (text[start:end], fields) == ("```statblock\n> HP: 3\n> ```", {"hp": "3"})
