"""A record as a sheet: the game's own blocks, with gear and story around them."""

from collections.abc import Mapping
from typing import Any

from generator.people.records import follower_of
from generator.systems import ANY, Games
from generator.systems.contract import PEOPLE, Record, Ruleset
from generator.systems.sheet import Block, Facts, Listing, Scores, Sheet, Track
from generator.words import capital

_STORY = ("look", "manner", "voice", "motive", "want", "goal", "method", "weakness", "tell", "lair", "secret")
_PRONOUNS = {"she": "she/her", "he": "he/him", "they": "they/them"}


def sheet_of(record: Record, ruleset: Ruleset) -> Sheet:
    """Shows all that the record holds, so give it a `public_record` for players."""
    game, rulings = ruleset
    name, kind = record.get("name", ""), record["kind"]
    if kind not in PEOPLE:
        return Sheet(name, game.title, game.blocks(record, rulings), kind)
    story = [(capital(key), record[key]) for key in _STORY if key in record]
    if "followers" in record:
        story.append(("Followers", followers_line(record, ruleset)))
    if "odds" in record:
        story.append(("Odds", record["odds"]))
    if record.get("glimpsed"):  # Their own game would need fields that players do not have.
        game = Games().named(ANY)
    blocks: list[Block] = list(game.blocks(record, rulings))
    if record.get("gear"):
        blocks.append(Listing("Gear", tuple(record["gear"])))
    if story:
        blocks.append(Facts("Story", tuple(story)))
    if record.get("bonds"):
        blocks.append(Listing("Bonds", tuple(record["bonds"])))
    pronouns = record.get("pronouns", "")
    about = (
        capital(record.get("role") or game.calling(record)),
        record.get("rank"),
        _PRONOUNS.get(pronouns, pronouns),
    )
    reminders = game.reminders(rulings) if kind == "character" else ()
    return Sheet(name, " · ".join(filter(None, about)), tuple(blocks), kind, reminders)


def item_blocks(fields: Mapping[str, Any]) -> tuple[Block, ...]:
    """An item's typed fields, in any game. Its `type` is left for the heading."""
    from generator.systems.any.layout import blocks_of

    return blocks_of({key: value for key, value in fields.items() if key not in ("type", "portrait")}, "")


def numbers_line(record: Record, ruleset: Ruleset) -> str:
    """The numbers needed to run someone, on one line."""
    parts = []
    for block in ruleset.game.blocks(record, ruleset.rulings):
        if isinstance(block, Scores):
            parts.append(", ".join(f"{score.label} {score.value}" for score in block.scores))
        elif isinstance(block, Track) and all(box.isdigit() or not box for box in block.boxes):
            parts.append(f"{len(block.boxes)} {block.title if block.title.isupper() else block.title.lower()}")
    return "; ".join(parts)


def followers_line(villain: Record, ruleset: Ruleset) -> str:
    followers = villain["followers"]
    if isinstance(followers, str):
        return followers
    if not followers["count"]:
        return "None at hand"
    follower = follower_of(villain, ruleset)
    numbers = f" ({numbers_line(follower, ruleset)})" if follower else ""
    return f"{followers['count']} × {followers['name']}{numbers}"
