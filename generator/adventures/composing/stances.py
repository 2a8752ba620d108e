"""How each person and thing stands to the villain, and to the villain's weakness, as far as the notes say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.composing.signs import CLEAR, weight, weightiest
from generator.adventures.composing.themes import themes
from generator.adventures.wording import around, has_own_words
from generator.text.links import unlinked

_SERVES = re.compile(
    r"(?i)\b(?:works? for|serves?|servant|loyal|devoted|lieutenant|hench\w+|right[- ]hand|obeys?|follower|minion"
    r"|employed by|in the pay|(?:reports|answers) to|enforcer|bodyguard|accomplice|agent of|spies for|in league"
    r"|joined (?:his|her|their)|to (?:aid|help|assist) (?:him|her)|(?:aided|assisted) by)\b"
)
_OF_THEIRS = re.compile(
    r"['’]s (?:\w+ )?(?:foreman|man|woman|second|deputy|assistant|aide|apprentice|hired|muscle|agent|spy|fixer|gun"
    r"|steward|butler|secretary|driver|captain|champion|valet|maid|clerk|lawyer|chief|head|housekeeper|protégée?)\b"
)
_OPPOSES = re.compile(
    r"(?i)\b(?:suspect|suspicious|[dm]istrust|hate|oppos|enem|rival|resent|investigat|hunt|despis|loath|revenge"
    r"|defeat|thwart|overthrow|expose|bring down|(?:not|n't|never) trust)"
)
_AT_ODDS = re.compile(r"(?i)\b(?:arrest|apolog|blame|accus|quarrel|feud|ex |fired|cheat|steal|stole|blackmail|fear)")
_HIRED = re.compile(
    r"(?i)\b(guards|thugs|soldiers|minions|cultists|acolytes|attendants|henchmen|mercenaries|gunmen|riders|raiders|bandits"
    r"|enforcers|troopers|goons|drones|robots|ghouls|skeletons|zombies|goblins|kobolds|hounds|wolves)\b"
)
#: As in "Keeps four porters" and "Two scaffolders do his lifting".
_KEPT = re.compile(
    r"(?i)(?:^|[.;] |\b(?:keeps|has|commands|employs|pays) )"
    r"(?:[0-9]+|two|three|four|five|six|eight|ten|twelve|a dozen) "
    r"(?!(?:daughters|sisters|brothers|letters|papers|doors|fingers|lovers|winters|summers|murders)\b)"
    r"(\w+[eo]rs|\w*men|ladies|lads|nephews|cousins)\b"
)
_NO_LONGER = re.compile(r"(?i)\b(?:used to|no longer|former\w*|once|refus\w+|never|pretends?)\b")
_RELATED = re.compile(
    r"(?i)\b(?:daughter|son|wife|husband|mother|father|sister|brother|niece|nephew|married|lover|dad|mum|mom)\b"
)
_LOVES = re.compile(r"(?i)\b(?:loves?|adores?|dotes|devoted|fond|soft spot|friend|(?:refuse|say no|harm|hurt)\b)")
_THEIR_PARENT = re.compile(r"(?i)\b(?:his|her|their) (?:father|mother|dad|mum|mom)\b")
_THEIR_CHILD = re.compile(r"(?i)^(?:his|her|their) (?:son|daughter)\b")
_NOTICES = re.compile(
    r"(?i)(?<!nobody )(?<!no one )\b(?:hears?|knows|notices?|noticed|logged|counted"
    r"|overhear[sd]|suspects|photographed|identify|investigates?|followed|wondered|witnessed|saw|has seen|gossips?)\b"
)
_WITNESSED = re.compile(
    r"(?i)(?<!nobody )(?<!no one )\b(?:(?:over)?heard|followed|noticed|logged|counted|suspects|photographed"
    r"|witnessed|saw|has seen|gossips?|(?:knows|hears|notices) every(?:one|body|thing))\b"
)
_OVERLOOKED = re.compile(
    r"(?i)\b(?:forg[eo]t\w*|overlook(?:ed|s)|unaware|underestimat\w+|(?:not|n['’]t) know|no idea|(?:not|n['’]t) told"
    r"|never (?:opened|read))\b"
)
_TOOK_PART = re.compile(
    r"(?i)^(?:s?he |they )?(?:\w+ly )?(?:(?:was|is being|has been) (?:paid|bribed|blackmailed)|takes? bribes"
    r"|forged|faked|falsified|invented|dug|is in the pay)\b"
)
_SERVICE = re.compile(r"\b(?:Owes|for|told|tells|helped|helps|owes|paid by|informs|sold \w+ to) (?:[A-Z]\w+ ){0,2}$")
_HOLD = re.compile(
    r" (?:made|makes|paid|pays|promised|holds|owns|blackmails|bribed|forced|is (?:paying|blackmailing))\b"
)
_STRIVES = re.compile(
    r"(?i)\b(?:find out|(?:know|learn|understand|discover) (?:wh|how)\w*|truth|justice|clear|prove|stop|save|protect"
    r"|reopened|investigated|answers|(?:brother|sister|son|daughter|wife|husband|father|mother|friend|teacher) back)\b"
)
_COUNT = re.compile(
    r"(?i)^(?:(?:an?|the|some|several|his|her|their|its|hundreds?|dozens?|of|[0-9]+|\w+teen|\w+ty|two|three|four|five|six"
    r"|seven|eight|nine|ten|eleven|twelve) )+"
)
_ESCORTS = re.compile(r"(?i)\b(?:everywhere with (?:him|her)|never leave (?:his|her) side)\b")
_NUMBERS = {
    word: number
    for number, name in enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine"], 2)
    for word in (name, str(number))
}
_IN_AUTHORITY = re.compile(
    r"(?i)\b(?:judge|magistrate|justice|governor|mayor|king|queen|emperor|empress|sheriff|marshal|chair(?:man|woman)?"
    r"|head of (?:the )?(?:council|village|town|colony|ship)|(?:installation|station|general) manager|speaker"
    r"|boss of|leader of|in charge|elder|chieftain)\b(?!['’])"
)
#: The least that somebody must score to be the one who knows the weakness.
_KNOWS_ENOUGH = 2
_SHORT_WORD = 5


@dataclass(eq=False)
class Stances:
    lore: Lore

    @cached_property
    def allies(self) -> list[Entry]:
        """Those who work for the villain."""
        villain = self.lore.villain

        def serves(sentence: str) -> bool:
            text = unlinked(sentence)
            is_theirs = any(_OF_THEIRS.match(after) for name in villain.names for _, after in around(text, name))
            # What follows ", who" is about the other person.
            return bool(is_theirs or _SERVES.search(text)) and not _NO_LONGER.search(text.partition(", who")[0])

        return [
            person
            for person in self.lore.people
            if person.fact("rank") in ("lieutenant", "minion")
            or person.is_in(villain.fact("followers"))
            or (" " in self.gang and self.gang.lower() in person.trade.lower())
            or any(map(serves, self.lore.between(person, villain)))
        ]

    @cached_property
    def gang(self) -> str:
        """A few words for those who would fight for the villain: "riders", from "Eleven riders, paid in promises"."""
        villain = self.lore.villain
        if not villain.fact("followers"):
            found = _HIRED.search(" ".join([villain.fact("method"), villain.text, self.lore.lair.text]))
            found = found or _KEPT.search(f"{villain.text} {unlinked(villain.fact('lair'))}")
            return found[1].lower() if found else ""
        listed = re.split(r"[,.(:]| (?:who|that|with|in|from) ", unlinked(villain.fact("followers")))[0]
        words = _COUNT.sub("", re.split(r"; | and ", listed)[-1].strip())
        return words if words.endswith(("s", "men")) and words.count(" ") < 3 else ""

    @cached_property
    def _of_gang(self) -> str:
        """The few words that come before the gang's name."""
        said = unlinked(f"{self.lore.villain.fact('followers')}. {self.lore.villain.text}").lower()
        return " ".join(next(around(said, self.gang.lower()), ("",))[0].split()[-3:]) if self.gang else ""

    @property
    def gang_size(self) -> int | None:
        """None, if the notes do not say or there are plenty."""
        return next((_NUMBERS[word] for word in self._of_gang.split()[-2:] if word in _NUMBERS), None)

    @property
    def gang_roams(self) -> bool:
        """Whether they can be met away from the villain, and talked to."""
        is_mute = {"mute", "silent", "mindless"} & set(self._of_gang.split())
        return self.has_followers and not is_mute and not _ESCORTS.search(self.lore.villain.text)

    @cached_property
    def has_followers(self) -> bool:
        return bool(self.lore.villain.fact("followers") or self.gang)

    @property
    def has_messengers(self) -> bool:
        """Whether the followers can run errands. Creatures and machines that are only mentioned cannot."""
        return self.gang_roams and bool(
            self.lore.villain.fact("followers") or self.gang.endswith(("ers", "ors", "men"))
        )

    @cached_property
    def arbiter(self) -> Entry | None:
        """Somebody in authority, who could put a stop to it if convinced."""
        free = [p for p in self.lore.people if p not in self.allies and self.lore.is_free(p)]
        honest = [p for p in free if not self.is_involved(p) and not any(map(self._is_a_service, p.remarks))]
        return next((p for p in honest if _IN_AUTHORITY.search(f"{''.join(p.names[:1])} {p.opening}")), None)

    def is_kin(self, person: Entry) -> bool:
        return bool(_RELATED.search(" ".join(self._links_to_villain(person))))

    def is_involved(self, person: Entry) -> bool:
        """Whether somebody's secret has to do with the villain, or with what the villain has done."""
        secret = person.fact("secret")
        return self.lore.villain.is_in(secret) or bool(_TOOK_PART.match(secret) or themes(secret) & self.lore.aim)

    def is_beholden(self, person: Entry) -> bool:
        """Whether somebody's secret is a service to the villain, or the villain's hold on them."""
        return self._is_a_service(person.fact("secret"))

    def _is_a_service(self, sentence: str) -> bool:
        sides = [side for name in self.lore.villain.names for side in around(unlinked(sentence), name)]
        return any(_SERVICE.search(before) or _HOLD.match(after) for before, after in sides)

    def is_overlooked(self, entry: Entry) -> bool:
        """Whether the notes have the villain unaware of somebody or something, and so unable to move against them."""
        said = entry.statements if entry.sort == "thing" else self.lore.between(entry, self.lore.villain)
        return any(map(_OVERLOOKED.search, said))

    def are_friends(self, one: Entry, other: Entry) -> bool:
        ties = self.lore.between(one, other)
        return bool(ties) and not any(_OPPOSES.search(tie) or _AT_ODDS.search(tie) for tie in ties)

    def is_meant_by(self, words: str, person: Entry) -> bool:
        """Whether words from the villain's note speak of somebody, by name or as kin, as "his mother" does."""
        links = self._links_to_villain(person)
        # "Her father" makes her the villain's child. As the first word of a name, it makes her the parent.
        is_told_so = self.lore.villain.says_of(person) or any(map(_THEIR_PARENT.search, map(unlinked, links)))
        kin = {*_RELATED.findall(" ".join([*links, *person.names[: len(links[:1])]]).lower())}
        kin |= {"daughter", "son"} if kin & {"father", "mother", "dad", "mum", "mom"} and is_told_so else set()
        kin |= {"father", "mother"} if any(map(_THEIR_CHILD.search, links[1:])) else set()
        return person.is_in(words) or not kin.isdisjoint(
            re.findall(r"\b(?:his|her|their|own) (?=(\w+))", words.lower())
        )

    @cached_property
    def dear(self) -> Entry | None:
        """The person whom the villain's weakness speaks of."""
        weakness = self.lore.villain.fact("weakness")
        return next((person for person in self.lore.people if self.is_meant_by(weakness, person)), None)

    def is_loved(self, person: Entry) -> bool:
        """Whether the weakness speaks of somebody for the villain's love of them, and not for fear."""
        return person is self.dear and (self.is_kin(person) or bool(_LOVES.search(self.lore.villain.fact("weakness"))))

    @cached_property
    def _weak_themes(self) -> set[str]:
        return themes(self.lore.villain.fact("weakness")) - themes(" ".join(self.lore.villain.names))

    @cached_property
    def key(self) -> Entry | None:
        """Whoever is best placed to know the weakness, if anybody is."""
        lore, weak, means = self.lore, self._weak_themes, self.means

        def score(person: Entry) -> int:
            # The only ally has errands to run, and cannot well be an informer on the same night.
            is_close = len(self.allies) > 1 if person in self.allies else self.reason(person)[0] in ("close", "bought")
            has_means = bool(means and (lore.keeper_of(means) is person or lore.between(means, person)))
            return 2 * len(weak & themes(person.trade)) + len(weak & person.themes) + 2 * is_close + 3 * has_means

        best = max(lore.people, key=score)
        return self.dear or (best if score(best) >= _KNOWS_ENOUGH else None)

    @cached_property
    def means(self) -> Entry | None:
        """A thing or place whose note shares a word with the weakness, as a bell does with "cannot hear a bell"."""
        shared = {entry: "".join(entry.themes & self._weak_themes) for entry in (*self.lore.things, *self.lore.places)}
        # A place's note is longer, and may have one short word in common by chance.
        found = [entry for entry, letters in shared.items() if len(letters) > _SHORT_WORD * (entry.sort == "place")]
        return max(found, key=lambda entry: (entry.sort == "thing", len(shared[entry])), default=None)

    def _links_to_villain(self, person: Entry) -> list[str]:
        """What their notes say of each other. A shared surname makes somebody's first sentence one of these."""
        villain = self.lore.villain
        surnames = {name.split()[-1] for name in (*person.names[:1], *villain.names[:1]) if " " in name}
        is_kin = len(surnames) == 1 and " " in "".join(person.names[:1]) and " " in "".join(villain.names[:1])
        links = [*filter(has_own_words, self.lore.between(person, villain)), *person.remarks[: int(is_kin)]]
        # In "Wants her son home. Knows that he is [[Vex]]", the want tells how they are related.
        return [*links, *(person.fact("want") for said in links if re.search(r"\bs?he is \[\[", said))]

    def reason(self, person: Entry) -> tuple[str, str]:
        """Why somebody matters to the villain, and the words of the notes that show it."""
        reason, words = next(((reason, words) for reason, words in self._reasons(person) if words), ("useful", ""))
        return reason, words if reason in ("decides", "wants", "concerned", "useful") else person.with_lead_in(words)

    def _reasons(self, person: Entry) -> Iterator[tuple[str, str]]:
        lore = self.lore
        links, secret, want = self._links_to_villain(person), person.fact("secret"), person.fact("want")
        yield "decides", person.opening if person is self.arbiter else ""
        yield from (("foe", sentence) for sentence in links if _OPPOSES.search(sentence))
        yield "bought", secret if _TOOK_PART.match(secret) or self.is_beholden(person) else ""
        yield from (("bought", said) for said in links if said in person.remarks and self._is_a_service(said))
        yield from (("knows", said) for said in links if said in person.remarks and _NOTICES.search(said))
        yield "close", weightiest(lore, links) or "".join(links[:1])
        # Any other secret may be one that the villain does not know, and so is no reason.
        yield "bought", secret if _NOTICES.search(secret) and themes(secret) & lore.aim else ""
        remarks = [said for said in person.remarks if said in person.statements]
        noticed = [said for said in remarks if _WITNESSED.search(said)]
        telling = [said for said in remarks if weight(lore, said) >= (1 if _NOTICES.search(said) else CLEAR)]
        # Somebody from the council, to which the method sends complaints, is a tool of the plan and no danger to it.
        is_a_tool = themes(f"{''.join(person.names[:1])} {person.trade}") & themes(lore.villain.fact("method"))
        yield "knows", "".join(noticed[:1]) if is_a_tool else weightiest(lore, telling) or "".join(noticed[:1])
        yield "wants", want if _STRIVES.search(want) or themes(want) & lore.aim else ""
        yield from (("concerned", said) for said in lore.situation.standing if person.is_in(said))
        yield "useful", person.fact("role")
