"""A play: in this situation, do this more (or less). All that the bots learn is made of them.

Most plays bear on a choice. A *read* bears on the belief instead: its situation is something that
another player does, and its target says who is then likelier to hold which role.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from pydantic import Field

from moonhollow.belief.priors import TERMS
from moonhollow.rules.seats import Side

MAX_WEIGHT = 3.0
"""In log-odds. It bounds each play, and all that bear on one choice, so characters still differ."""
MAX_BAIT = 1.0
"""For attacking oneself. It pays, but a pack that did it every night would be no fun."""
OWN_WAY = 0.2
"""The share of choices that a bot makes as if it knew no play, so that none becomes a ritual."""
MAX_CUES = 2

_Word = Annotated[str, Field(max_length=60)]


class Cue(StrEnum):
    """A fact about the moment, as the seat knows it. A situation is some of these at once."""

    FIRST_DAY = auto()
    LATER = auto()
    ENDGAME = auto()
    NO_SEER = auto()
    ONE_SEER = auto()
    DUEL = auto()
    SEERS_GONE = auto()
    WITCH_CLAIMED = auto()
    WITCH_HIDDEN = auto()
    CHECKED = auto()
    CLEARED = auto()
    ACCUSED = auto()
    TRUSTED = auto()
    SHERIFF = auto()
    CLAIMED_SEER = auto()
    HAS_POWER = auto()
    MATE_POSING = auto()
    MATE_ACCUSED = auto()
    MATE_LOST = auto()
    LAST_WOLF = auto()


class Target(StrEnum):
    """A kind of seat that an act may be aimed at."""

    ONESELF = auto()
    PACKMATE = auto()
    SEER = auto()
    POWER = auto()
    VILLAGER = auto()
    UNCLAIMED = auto()
    SHERIFF = auto()
    CANDIDATE = auto()
    CLEARED = auto()
    CHECKED = auto()
    ACCUSER = auto()
    BACKER = auto()
    OTHER_CAMP = auto()
    MOST_SUSPECTED = auto()
    MOST_TRUSTED = auto()
    UNHEARD = auto()


class Verb(StrEnum):
    EXILE = auto()
    ELECT = auto()
    PASS_BADGE = auto()
    CHECK = auto()
    PROTECT = auto()
    SAVE = auto()
    POISON = auto()
    SHOOT = auto()
    REVEAL = auto()
    CLAIM_VILLAGER = auto()
    ATTACK = auto()
    FRAME = auto()
    CLEAR = auto()
    CLAIM_SEER = auto()
    CLAIM_WITCH = auto()
    CLAIM_HUNTER = auto()
    CLAIM_GUARD = auto()
    GO_UNDERCOVER = auto()
    RALLY = auto()
    SELF_DESTRUCT = auto()
    DUEL = auto()
    SLEEP = auto()
    CHARM = auto()
    INSPECT = auto()
    READ = auto()


_SHARED = (Verb.EXILE, Verb.ELECT, Verb.PASS_BADGE, Verb.SHOOT, Verb.CLAIM_VILLAGER)
VERBS: Mapping[Side, frozenset[Verb]] = {
    Side.VILLAGE: frozenset(
        {*_SHARED, Verb.CHECK, Verb.PROTECT, Verb.SAVE, Verb.POISON, Verb.REVEAL}
        | {Verb.DUEL, Verb.SLEEP}
    ),
    Side.WOLVES: frozenset(
        {
            *(*_SHARED, Verb.ATTACK, Verb.FRAME, Verb.CLEAR, Verb.GO_UNDERCOVER, Verb.RALLY),
            *(Verb.CLAIM_SEER, Verb.CLAIM_WITCH, Verb.CLAIM_HUNTER, Verb.CLAIM_GUARD),
            *(Verb.SELF_DESTRUCT, Verb.CHARM, Verb.INSPECT),
        }
    ),
}
"""None is about temperament: running for sheriff, calling votes or following them, hunches,
grudges, or keeping one's word."""

AIMED = frozenset(
    {
        *(Verb.EXILE, Verb.ELECT, Verb.PASS_BADGE, Verb.CHECK, Verb.PROTECT, Verb.SAVE),
        *(Verb.POISON, Verb.SHOOT, Verb.ATTACK, Verb.FRAME, Verb.CLEAR),
        *(Verb.DUEL, Verb.SLEEP, Verb.CHARM, Verb.INSPECT),
    }
)
_ON_ONESELF = (Verb.ATTACK, Verb.PROTECT, Verb.SAVE)
_EXCLUSIVE = (
    {Cue.FIRST_DAY, Cue.LATER},
    {Cue.NO_SEER, Cue.ONE_SEER, Cue.DUEL, Cue.SEERS_GONE},
    {Cue.WITCH_CLAIMED, Cue.WITCH_HIDDEN},
)
FALSE_POWERS = frozenset({Verb.CLAIM_WITCH, Verb.CLAIM_HUNTER, Verb.CLAIM_GUARD})


_AT_A_SEAT = (
    *("suspect", "trust", "read", "urge", "suspect_again", "trust_again", "read_again"),
    *("vote", "revote", "elect", "checked_wolf", "checked_good", "passed_badge"),
)
_OF_A_CLAIM = ("seer_claim", "power_claim")
READABLE = tuple(
    f"{tell}:{term}"
    for tell, terms in TERMS.items()
    for term in terms
    if tell.partition(".")[0] in _AT_A_SEAT + _OF_A_CLAIM
    if term in ("wolf>any", "wolf>wolf") or (term == "any>wolf" and "." not in tell)
)
"""The weights that a read may add to. Mere manner, such as running or saying "villager", is left
out: it would harden into a password, and a person who did not know it be called a wolf."""


class Origin(StrEnum):
    """Where a play was found."""

    PERSON = auto()
    MODEL = auto()
    """In a model's play, or in a lesson that it wrote."""
    PEOPLE = auto()
    """In games that were imported."""
    REVIEW = auto()
    SEARCH = auto()


class Deed(NamedTuple):
    """An act: a verb, and the kind of seat that it is aimed at, if that matters."""

    verb: str
    target: str = ""


class Play(NamedTuple):
    """Its words are plain text, so that a play which today's bot does not know still loads."""

    verb: _Word
    target: _Word = ""
    situation: Annotated[tuple[_Word, ...], Field(max_length=MAX_CUES)] = ()
    weight: Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)] = 0

    @classmethod
    def read(cls, tell: str, weight: float) -> "Play":
        """From the name of a tell's weight, such as `vote.of_seer:wolf>any`."""
        sign, _, roles = tell.partition(":")
        return cls(Verb.READ.value, roles, (sign,), weight)

    @property
    def deed(self) -> Deed:
        return Deed(self.verb, self.target)

    @property
    def tell(self) -> str | None:
        """The weight that it adds to, if it is a read."""
        return f"{''.join(self.situation)}:{self.target}" if self.verb == Verb.READ else None

    @property
    def name(self) -> str:
        """The same for plays that differ only in weight."""
        return "-".join(filter(None, (self.verb, self.target, *sorted(self.situation))))

    def covers(self, other: "Play") -> bool:
        """Whether it already says all that the other does."""
        is_as_wide = self.deed == other.deed and {*self.situation} <= {*other.situation}
        return is_as_wide and self.weight * other.weight > 0

    def bounded(self, weight: float) -> "Play":
        most = MAX_BAIT if self.deed == (Verb.ATTACK, Target.ONESELF) else MAX_WEIGHT
        return self._replace(weight=round(max(-MAX_WEIGHT, min(most, weight)), 2))

    @property
    def is_known(self) -> bool:
        """Whether today's bot has all its words, and they make sense together."""
        if self.tell:
            return self.tell in READABLE and len(self.situation) == 1
        is_aimed_well = not self.target or (self.verb in AIMED and self.target in list(Target))
        is_aimed_well &= self.target != Target.ONESELF or self.verb in _ON_ONESELF
        is_possible = all(len(cues.intersection(self.situation)) < 2 for cues in _EXCLUSIVE)
        return (
            self.verb in list(Verb)
            and is_aimed_well
            and is_possible
            and {*self.situation} <= {*Cue}
        )

    def suits(self, side: Side) -> bool:
        """Whether this side may learn it, as a choice."""
        # A pack that claims nothing is strong, and dull to play with.
        is_dull = self.verb == Verb.CLAIM_SEER and self.weight < 0
        # Not to fake one kind of check is to fake the other, which says it better.
        is_roundabout = self.deed in ((Verb.FRAME, ""), (Verb.CLEAR, "")) and self.weight < 0
        words = {self.target, *self.situation}
        is_foreign = not words.isdisjoint(
            _ONLY_FOR[Side.WOLVES if side is Side.VILLAGE else Side.VILLAGE]
        )
        return (
            self.is_known
            and self.verb in VERBS[side]
            and not (is_dull or is_roundabout or is_foreign)
        )


_ONLY_FOR: Mapping[Side, tuple[str, ...]] = {
    Side.VILLAGE: (Cue.HAS_POWER,),
    Side.WOLVES: (Target.PACKMATE, Cue.MATE_POSING, Cue.MATE_ACCUSED, Cue.MATE_LOST, Cue.LAST_WOLF),
}


@dataclass(frozen=True, slots=True)
class Credit:
    """Where a play came from, as a replay tells it."""

    origin: Origin = Origin.SEARCH
    match: str | None = None
    """The latest match that showed it, by its name in the library."""
