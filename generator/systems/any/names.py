"""The names that GMs give to the fields of a character, in the games that most of them play."""

import re
from functools import lru_cache

from generator.words import capital, fold


def _names(text: str) -> frozenset[str]:
    return frozenset(name.strip() for name in text.split(","))


#: Fields that every game's people have. The sheet shows them itself, so no game lays them out.
PERSONAL = _names(
    "name, pronouns, rank, role, gear, look, manner, motive, secret, bonds, want, voice, goal, method, weakness, tell,"
    "lair, followers, odds, portrait, face, player"
)
#: Fields that are about the note, and not about whoever it describes.
BOOKKEEPING = _names(
    "kind, system, title, seed, rolled, rerolls, creation, glimpsed, adventure, audience, reveal, revealed, session,"
    "tags, tag, aliases, alias, image, banner, cover, icon, token, color, colour, cssclass, cssclasses, css class,"
    "publish, published, dg publish, dg home, dg permalink, dg pinned, permalink, slug, url, draft, private, hidden,"
    "visibility, password, date, created, modified, updated, date created, date modified, id, uid, uuid, order, sort,"
    "nav order, sidebar position, version, layout, columns, template, file class, fileclass, statblock, bestiary,"
    "obsidianuimode, obsidianeditingmode, banner x, banner y, follower wounds, displaylink,"
    "levelordinal"
)
ABILITIES = _names(
    "str, dex, con, int, wis, cha, wil, pow, app, siz, edu, agi, strength, dexterity, constitution, intelligence,"
    "wisdom, charisma, willpower, will, power, appearance, education, agility, presence, toughness, intellect,"
    "might, wits, smarts, spirit, vigor, vigour, empathy, edge, heart, iron, shadow, cool, hard, hot, sharp, weird,"
    "charm, tough"
)
#: The order of a bare list of six scores, as stat blocks give them.
SIX_SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
#: Fields that hold all of the main scores.
ABILITY_GROUPS = _names("scores, stats, abilities, ability scores, attributes, characteristics, approaches")
#: What harm comes off, if nothing else is named.
HEALTH = _names("hp, hit points, hitpoints, hit protection, health, life, vitality, endurance, lp, pv, tp")
TRACKS = HEALTH | _names(
    "san, sanity, mp, magic points, mana, stamina, fate points, ki, ki points, sorcery points, spell points, charges,"
    "uses, grit"
)
#: Written like 3/4, but not as a part of a whole.
RATIOS = _names(
    "cr, challenge, challenge rating, range, weight, damage, speed, level, cost, price, rof, save, birthday"
)
GEAR = _names("equipment, inventory, items, possessions, belongings, ausrüstung, équipement, equipo, equipamento")
PLAYER = ("played by", "playedby", "player name", "playername", "spieler", "joueur", "jugador", "giocatore")
#: What someone is, in the order in which it is said: "Level 5 high elf wizard".
PEOPLES = ("race", "ancestry", "species", "kin", "lineage")
CALLINGS = ("class", "archetype", "playbook", "occupation", "profession", "career", "job", "calling", "concept")
#: Numbers that describe someone, and are never rolled.
DESCRIPTIVE = _names(
    "age, height, weight, xp, experience, gold, gp, sp, cp, silver, coins, money, cash, credits, wealth, assets,"
    "spending level, cost, price, value, born, year"
)
#: Ordinary statistics that are a few words long.
SHORT_TEXTS = (
    frozenset((*PEOPLES, *CALLINGS))
    | DESCRIPTIVE
    | _names(
        "level, subclass, subrace, heritage, background, alignment, size, gender, sex, deity, residence, birthplace,"
        "rarity, attunement, school, ac, armor, armour, armor class, armour class, defence, defense, speed, move, "
        "movement, initiative, hit dice, hit die, damage, damage type, damage bonus, db, build, range, reach, bulk,"
        "slots, spellcasting ability, inspiration, deprived, fatigue, klasse, classe, clase, klasa, volk, raza, beruf"
    )
)
#: Ordinary statistics of any length and shape.
COLLECTIONS = (
    GEAR
    | ABILITY_GROUPS
    | _names(
        "gear, skills, skillsaves, saves, saving throws, proficiencies, tools, languages, senses, resistances,"
        "immunities, vulnerabilities, damage resistances, damage immunities, damage vulnerabilities,"
        "condition immunities, conditions, weapons, attacks, actions, bonus actions, reactions, spells, cantrips,"
        "spellbook, spells known, spells prepared, prepared spells, spell slots, spellcasting, feats, features,"
        "class features, traits, talents, moves, stunts, aspects, edges, hindrances, advantages, disadvantages,"
        "personality traits, ideals, flaws, properties, currency, good at, tracks, derived, lost, fertigkeiten,"
        "waffen, zauber, compétences, armes, sorts, habilidades, armas, conjuros, perícias, abilità, incantesimi"
    )
)
_CAPITALS = _names(
    "str, dex, con, int, wis, cha, wil, pow, app, siz, edu, agi, san, ac, xp, ep, mov, thac0, bab, npc, gp"
)
_LABELS = {"skillsaves": "Skills", "hitpoints": "Hit points"}


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A field's name as it is compared: `hit_points`, `Hit-Points` and `hit points` are the same."""
    return fold(re.sub(r"[_-]", " ", name))


def label_of(name: str) -> str:
    """A field's name as a sheet shows it: `spell_save_dc` is "Spell save DC"."""
    if name != name.lower():
        return name.replace("_", " ")
    words = _LABELS.get(name, name).replace("_", " ").split()
    return capital(" ".join(word.upper() if _is_abbreviation(word) else word for word in words))


def _is_abbreviation(word: str) -> bool:
    return word in _CAPITALS or bool(re.fullmatch("[b-df-hj-np-tv-xz]{2,3}", word))
