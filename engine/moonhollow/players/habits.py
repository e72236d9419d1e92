"""A person's habits as bots are told them, and the conduct that habits are made of."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.rules.proofs import deaths_in
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.claims import FRIENDLY, HOSTILE, claimed_role
from moonhollow.talk.roles import cards_of, is_seer
from moonhollow.text.catalogue import Words

STREAK = 3
"""The bots' sentences say "three"."""
NOTHING = "nothing"
WOLF, GOOD = "wolf", "good"

_CHECKS = {StanceKind.CHECKED_WOLF: WOLF, StanceKind.CHECKED_GOOD: GOOD}


class Trait(StrEnum):
    """Each takes one of its `WAYS` in a match, or never comes up."""

    FIRST_NIGHT = auto()
    """Whether the pack attacked the seat. Only the witch is told, until she says so."""
    VICTIM = auto()
    """What the first night's victim really is, if it is another seat."""
    RACE = auto()
    WITHDRAWAL = auto()
    CLAIM = auto()
    """Up to the end of the first speech of the day's talk."""
    LATE_CLAIM = auto()
    """Of a power role, after opening with none."""
    CHECK = auto()
    OPENING = auto()
    CALL = auto()
    BALLOT = auto()
    FRIEND = auto()
    """What the first seat spoken for really is. Only the end of the match tells."""
    FOE = auto()
    SEER = auto()
    """What the first seat taken for the seer really is."""
    VOTED_ON = auto()


WAYS: Mapping[Trait, tuple[str, ...]] = {
    Trait.FIRST_NIGHT: ("attacked", NOTHING),
    Trait.VICTIM: (WOLF, GOOD),
    Trait.RACE: ("ran", NOTHING),
    Trait.WITHDRAWAL: ("withdrew", NOTHING),
    Trait.CLAIM: (*Role, NOTHING),
    Trait.LATE_CLAIM: (*(role for role in Role if role.has_power), NOTHING),
    Trait.CHECK: (WOLF, GOOD),
    Trait.OPENING: ("accused", "vouched", "both", NOTHING),
    Trait.CALL: ("called", NOTHING),
    Trait.BALLOT: ("with_most", "apart", NOTHING),
    Trait.FRIEND: (WOLF, GOOD),
    Trait.FOE: (WOLF, GOOD),
    Trait.SEER: (WOLF, GOOD),
    Trait.VOTED_ON: (WOLF, GOOD),
}
_SIDES_TAKEN = (Trait.FRIEND, Trait.FOE, Trait.VOTED_ON)
"""A claimed seer's follow from the claim, and would only blur the habits of other matches."""


def habit_name(trait: Trait, way: str, role: Role) -> str:
    return f"{trait}.{way}:{role}"


def describe_way(trait: Trait, way: str, words: Words) -> str:
    """In the past tense, with no subject: "ran for sheriff"."""
    if way in list(Role):
        return words(f"habits.did.{trait}.role", role=words(f"roles.{way}.a_name"))
    return words(f"habits.did.{trait}.{way}")


@dataclass(frozen=True, slots=True)
class Habits:
    """What the table has learned of the person. For every role, so it betrays no deal."""

    seat: Seat
    weights: Mapping[str, float] = field(default_factory=dict)
    """By `habit_name`: the log of how much likelier the person is than others to go that way."""
    streaks: tuple[str, ...] = ()
    """The habits shown in each of the person's last `STREAK` matches in the role."""


class TraitShown(NamedTuple):
    """A trait's way or, where that hangs on whether another seat is a wolf, that seat."""

    trait: Trait
    way: str | Seat


class Conduct:
    """What one seat has shown of each trait, in the events that one viewer has seen."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.shown: dict[Trait, str | Seat] = {}
        self._board = DEFAULT_BOARD
        self._is_running = False
        self._is_dead = False
        self._was_first_night_quiet: bool | None = None
        """If so, the witch's one save was made in it."""

    def learn(self, event: ev.Event) -> None:
        for trait, way in self._read(event):
            if not (trait in _SIDES_TAKEN and self.shown.get(Trait.CLAIM) in self._seers):
                self.shown.setdefault(trait, way)

    @property
    def _seers(self) -> Sequence[Role]:
        return cards_of(self._board).seers

    def _read(self, event: ev.Event) -> Iterator[TraitShown]:
        match event:
            case ev.MatchBegan():
                self._board = event.board
            case ev.Spoke() if event.seat == self.seat:
                yield from self._hear(event)
            case ev.Spoke() if self._was_first_night_quiet:
                saves = (each for each in event.speech.stances if each.kind is StanceKind.SAVED)
                yield from (shown for save in saves for shown in self._victim(save.seat))
            case ev.VictimShown():
                yield from self._victim(event.victim)
            case ev.CandidatesStood() if not self._is_dead:
                self._is_running = self.seat in event.candidates
                yield TraitShown(Trait.RACE, "ran" if self._is_running else NOTHING)
            case ev.CandidatesWithdrew() if self._is_running:
                yield TraitShown(
                    Trait.WITHDRAWAL, "withdrew" if self.seat in event.seats else NOTHING
                )
            case ev.BallotCounted(kind=AskKind.VOTE) if self.seat in dict(event.votes):
                target = dict(event.votes)[self.seat]
                way = "with_most" if target in event.leaders else "apart"
                yield TraitShown(Trait.BALLOT, NOTHING if target is None else way)
                if target and target != self.seat:
                    yield TraitShown(Trait.VOTED_ON, target)
            case ev.Dawn(dead=dead):
                self._is_dead |= self.seat in dead
                if self._was_first_night_quiet is None:
                    self._was_first_night_quiet = not dead
            case ev.SelfDestructed() | ev.Shot() | ev.Taken() | ev.Duelled() | ev.Followed():
                self._is_dead |= self.seat in deaths_in(event)
            case ev.MatchEnded() if self._opened_plainly:
                yield TraitShown(Trait.LATE_CLAIM, NOTHING)

    def _victim(self, seat: Seat | None) -> Iterator[TraitShown]:
        if Trait.FIRST_NIGHT not in self.shown:
            yield TraitShown(Trait.FIRST_NIGHT, "attacked" if seat == self.seat else NOTHING)
            if seat and seat != self.seat:
                yield TraitShown(Trait.VICTIM, seat)

    @property
    def _opened_plainly(self) -> bool:
        claim = self.shown.get(Trait.CLAIM)
        return claim == NOTHING or claim in cards_of(self._board).plain

    def _hear(self, spoke: ev.Spoke) -> Iterator[TraitShown]:
        stances = [stance for stance in spoke.speech.stances if stance.seat != self.seat]
        claim = claimed_role(self._board, stances)
        if claim and claim.has_power and self._opened_plainly:
            yield TraitShown(Trait.LATE_CLAIM, claim)
        if claim or spoke.kind is AskKind.SPEAK:
            yield TraitShown(Trait.CLAIM, claim or NOTHING)
        yield from (TraitShown(Trait.CHECK, _CHECKS[s.kind]) for s in stances if s.kind in _CHECKS)
        friends = [s.seat for s in stances if s.seat and s.kind in FRIENDLY]
        foes = [s.seat for s in stances if s.seat and s.kind in HOSTILE]
        yield from (TraitShown(Trait.FRIEND, seat) for seat in friends)
        yield from (TraitShown(Trait.FOE, seat) for seat in foes)
        seers = (s.seat for s in stances if s.kind is StanceKind.READ and is_seer(s.role))
        yield from (TraitShown(Trait.SEER, seat) for seat in seers if seat)
        if spoke.kind is AskKind.SPEAK:
            calls = any(stance.kind is StanceKind.VOTE for stance in stances)
            yield TraitShown(Trait.CALL, "called" if calls else NOTHING)
            one_sided = "accused" if foes else "vouched" if friends else NOTHING
            yield TraitShown(Trait.OPENING, "both" if friends and foes else one_sided)
