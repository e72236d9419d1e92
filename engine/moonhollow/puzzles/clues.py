"""What a position says of who the wolves are, as clues that the prover can combine.

Every clue has one shape: at least so many of these seats are wolves, or are good. Two who claim to
be the seer hold at least one wolf, and a voter and their target at least one good player.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import combinations
from typing import NamedTuple

from moonhollow.puzzles.premises import Premise
from moonhollow.records import table_records as recorded
from moonhollow.records.position_events import (
    GivenStance,
    PositionEvent,
    PositionNight,
    PositionReveal,
    PositionSpeech,
)
from moonhollow.records.positions import Position
from moonhollow.rules.boards import Board, Role, WolvesWin
from moonhollow.rules.roles.spec import Effect, Group
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.rules.victory import SLAUGHTERS
from moonhollow.talk.roles import is_seer


class Finding(NamedTuple):
    """At least `least` of these seats are wolves, or else are good."""

    seats: frozenset[Seat]
    least: int
    are_wolves: bool

    @classmethod
    def all_of(cls, seats: Iterable[Seat], are_wolves: bool) -> "Finding":
        members = frozenset(seats)
        return cls(members, len(members), are_wolves)

    @property
    def is_certain(self) -> bool:
        """Whether it settles each of its seats."""
        return self.least == len(self.seats)

    def holds(self, pack: AbstractSet[Seat]) -> bool:
        return len(self.seats & pack if self.are_wolves else self.seats - pack) >= self.least


class ClueKind(StrEnum):
    """A named deduction, with the premise that it rests on. Its words are under `clue`."""

    OWN_CARD = "own_card", Premise.HONESTY
    OWN_CHECK = "own_check", Premise.HONESTY
    OWN_VICTIM = "own_victim", Premise.ANTIDOTE
    OWN_POISON = "own_poison", Premise.TWO_DEATHS
    CARD = "card", Premise.SEEN
    SHOT = "shot", Premise.SEEN
    DUEL = "duel", Premise.SEEN
    SELF_DESTRUCT = "self_destruct", Premise.SEEN
    LONE_DEATH = "lone_death", Premise.LONE_DEATH
    TWO_DEATHS = "two_deaths", Premise.TWO_DEATHS
    CHANGED_CLAIM = "changed_claim", Premise.HONESTY
    CARD_TAKEN = "card_taken", Premise.HONESTY
    RIVALS = "rivals", Premise.HONESTY
    CROWD = "crowd", Premise.HONESTY
    """Too many claim a role of which some cards are known to lie elsewhere."""
    ACCUSED = "accused", Premise.HONESTY
    CLEARED = "cleared", Premise.HONESTY
    SAVED = "saved", Premise.ANTIDOTE
    POISONED = "poisoned", Premise.TWO_DEATHS
    SEER_SPOKE = "seer_spoke", Premise.SEER_SPOKE
    ONE_POSER = "one_poser", Premise.ONE_POSER
    LOYAL_REPORT = "loyal_report", Premise.LOYAL_REPORTS
    VOTE = "vote", Premise.LOYAL_VOTES
    CALL = "call", Premise.LOYAL_CALLS
    BLOC = "bloc", Premise.BLOC
    WOLF_ALIVE = "wolf_alive", Premise.GOES_ON
    NO_PARITY = "no_parity", Premise.GOES_ON
    VILLAGER_ALIVE = "villager_alive", Premise.GOES_ON
    POWER_ALIVE = "power_alive", Premise.GOES_ON

    premise: Premise

    def __new__(cls, name: str, premise: Premise = Premise.HONESTY) -> "ClueKind":
        kind = str.__new__(cls, name)
        kind._value_, kind.premise = name, premise
        return kind


@dataclass(frozen=True, slots=True)
class Clue:
    kind: ClueKind
    finding: Finding
    entries: tuple[int, ...] = ()
    """The position's events that it is read from."""
    provided: Finding | None = None
    """What one seat must be for the finding to hold, as a speaker must be good to be believed."""
    cites_cards: bool = False
    """Whether some of those entries show a card, which takes a premise of its own."""
    # The rest are for its wording.
    seat: Seat | None = None
    others: tuple[Seat, ...] = ()
    role: Role | None = None
    day: int = 0

    @property
    def premises(self) -> tuple[Premise, ...]:
        return (self.kind.premise, Premise.SEEN) if self.cites_cards else (self.kind.premise,)

    def holds(self, pack: AbstractSet[Seat]) -> bool:
        return self.finding.holds(pack) or bool(self.provided and not self.provided.holds(pack))


def clues_in(position: Position) -> list[Clue]:
    """Under every premise, true or not. The plainest come first."""
    reader = _Reader(position)
    clues = [clue for each in enumerate(position.events) for clue in reader.read(*each)]
    clues += [reader.own_card, *reader.claims(), *reader.posers(), *reader.game_goes_on()]
    order = {kind: place for place, kind in enumerate(ClueKind)}
    return sorted(clues, key=lambda clue: order[clue.kind])


def packs_allowed(board: Board, clues: Sequence[Clue]) -> Iterator[frozenset[Seat]]:
    """By the clues alone, which is quick. `solver` is the one that goes by the position."""
    certain = [c.finding for c in clues if c.finding.is_certain and not c.provided]
    good = {seat for finding in certain if not finding.are_wolves for seat in finding.seats}
    suspects = [seat for seat in board.seats if seat not in good]
    for pack in map(frozenset, combinations(suspects, board.wolf_count)):
        if all(clue.holds(pack) for clue in clues):
            yield pack


def _good(*seats: Seat) -> Finding:
    return Finding.all_of(seats, False)


def _one_of(*seats: Seat, is_wolf: bool) -> Finding:
    return Finding(frozenset(seats), 1, is_wolf)


class _Reader:
    """Gives each entry's own clues as it reads, and afterwards those that take several."""

    def __init__(self, position: Position) -> None:
        self._board, self._entries, me = position.played_board(), position.events, position.seat
        self.own_card = Clue(ClueKind.OWN_CARD, _good(me), seat=me, role=position.role)
        self._cards = {me: self.own_card}
        self._claims: dict[Role, dict[Seat, int]] = defaultdict(dict)
        """By role and claimant, the entry."""
        self._deaths: dict[Seat, int] = {}
        self._exiled: Seat | None = None

    def read(self, index: int, entry: PositionEvent) -> Iterator[Clue]:
        self._deaths |= dict.fromkeys(_dead_by(entry), index)
        match entry:
            case PositionNight():
                yield from self._night(index, entry)
            case recorded.RecordedDawn(dead=[_] | [_, _] as dead):
                kind = ClueKind.LONE_DEATH if len(dead) == 1 else ClueKind.TWO_DEATHS
                yield Clue(kind, _one_of(*dead, is_wolf=False), (index,), day=entry.day)
            case PositionSpeech():
                for stance in entry.stances or ():
                    yield from self._stance(index, entry.seat, stance)
            case recorded.RecordedBallot():
                yield from self._ballot(index, entry)
            case PositionReveal():
                yield self._card(ClueKind.CARD, index, entry.seat, entry.role)
            case recorded.RecordedShot() if not self._board.hides_shooter:
                [shooter] = self._board.roles_that_can(Effect.SHOOT)
                yield self._card(ClueKind.SHOT, index, entry.seat, shooter)
            case recorded.RecordedSelfDestruct():
                yield Clue(ClueKind.SELF_DESTRUCT, _one_of(entry.seat, is_wolf=True), (index,))
            case recorded.RecordedDuel():
                [knight] = self._board.roles_that_can(Effect.DUEL)
                yield self._card(ClueKind.CARD, index, entry.seat, knight)
                shown = _one_of(entry.target, is_wolf=entry.is_wolf)
                yield Clue(ClueKind.DUEL, shown, (index,), seat=entry.seat)

    def claims(self) -> Iterator[Clue]:
        """Of those who claim a role, no more are good than there are cards of it left."""
        for role, claims in self._claims.items():
            cards = {seat: card for seat, card in self._cards.items() if card.role is role}
            rivals = {seat: entry for seat, entry in claims.items() if seat not in cards}
            left = self._board.roles.count(role) - len(cards)
            if len(rivals) > left:
                shown = [entry for card in cards.values() for entry in card.entries]
                beside_cards = ClueKind.CROWD if left else ClueKind.CARD_TAKEN
                yield Clue(
                    beside_cards if cards else ClueKind.RIVALS,
                    Finding(frozenset(rivals), len(rivals) - left, True),
                    (*rivals.values(), *shown),
                    cites_cards=bool(shown),
                    others=tuple(sorted(cards)),
                    role=role,
                )
            if is_seer(role) and self._board.roles.count(role) == 1:
                seer = _one_of(*claims, is_wolf=False)
                yield Clue(ClueKind.SEER_SPOKE, seer, tuple(claims.values()), role=role)
        for seat in self._board.seats:
            said = tuple(claims[seat] for claims in self._claims.values() if seat in claims)
            if len(said) > 1:
                yield Clue(ClueKind.CHANGED_CLAIM, _one_of(seat, is_wolf=True), said)

    def posers(self) -> Iterator[Clue]:
        if len(claims := self._claims_to(Group.POWERS)) > 1:
            honest = Finding(frozenset(claims), len(claims) - 1, False)
            yield Clue(ClueKind.ONE_POSER, honest, tuple(claims.values()))

    def game_goes_on(self) -> Iterator[Clue]:
        living = frozenset(self._board.seats).difference(self._deaths)
        deaths = tuple(self._deaths.values())
        yield Clue(ClueKind.WOLF_ALIVE, Finding(living, 1, True), deaths)
        if self._board.rules.wolves_win is WolvesWin.PARITY:
            yield Clue(ClueKind.NO_PARITY, Finding(living, len(living) // 2 + 1, False), deaths)
        if self._board.rules.wolves_win is WolvesWin.SLAUGHTER:
            for group in SLAUGHTERS:
                yield from self._group_alive(group)

    def _group_alive(self, group: Group) -> Iterator[Clue]:
        """If as many of the dead as the group has cards were what they said, it would be over."""
        cards = {s: c for s, c in self._cards.items() if c.role and c.role.spec.group is group}
        claims = self._claims_to(group)
        dead = frozenset([*claims, *cards]).intersection(self._deaths)
        if 0 < (size := sum(role.spec.group is group for role in self._board.roles)) <= len(dead):
            said = [claims[seat] for seat in dead if seat not in cards]
            shown = [entry for seat in dead if seat in cards for entry in cards[seat].entries]
            kind = ClueKind.POWER_ALIVE if group is Group.POWERS else ClueKind.VILLAGER_ALIVE
            entries = (*said, *shown, *(self._deaths[seat] for seat in dead))
            liars = Finding(dead, len(dead) - size + 1, True)
            yield Clue(kind, liars, entries, cites_cards=bool(shown))

    def _claims_to(self, group: Group) -> dict[Seat, int]:
        by_role = (claims for role, claims in self._claims.items() if role.spec.group is group)
        return {seat: entry for claims in by_role for seat, entry in claims.items()}

    def _card(self, kind: ClueKind, index: int, seat: Seat, role: Role) -> Clue:
        clue = Clue(kind, _one_of(seat, is_wolf=role.is_wolf), (index,), seat=seat, role=role)
        self._cards.setdefault(seat, clue)
        return clue

    def _night(self, index: int, night: PositionNight) -> Iterator[Clue]:
        if isinstance(night.is_wolf, bool) and (checked := night.check or self._exiled):
            result = _one_of(checked, is_wolf=night.is_wolf)
            yield Clue(ClueKind.OWN_CHECK, result, (index,), day=night.day)
        if night.kill:
            yield Clue(ClueKind.OWN_VICTIM, _good(night.kill), (index,), day=night.day)
        if night.poison:
            for dawn, victim in self._died_beside(night.poison):
                poisoned = (night.poison,)
                yield Clue(ClueKind.OWN_POISON, _good(victim), (index, dawn), others=poisoned)

    def _stance(self, index: int, speaker: Seat, stance: GivenStance) -> Iterator[Clue]:
        named = (stance.seat,) if stance.seat else ()

        def report(kind: ClueKind, finding: Finding, *more: int, trusted: bool = False) -> Clue:
            provided = _good(speaker) if trusted else None
            return Clue(kind, finding, (index, *more), provided, seat=speaker, others=named)

        match stance.kind, stance.role, stance.seat:
            case StanceKind.CLAIM, Role() as role, _:
                self._claims[role].setdefault(speaker, index)
            case StanceKind.CHECKED_WOLF, _, int(target) if target != speaker:
                yield report(ClueKind.ACCUSED, _one_of(speaker, target, is_wolf=True))
                yield report(ClueKind.LOYAL_REPORT, _one_of(speaker, target, is_wolf=False))
            case StanceKind.CHECKED_GOOD, _, int(target) if target != speaker:
                yield report(ClueKind.CLEARED, _good(target), trusted=True)
            case StanceKind.SAVED, _, int(target) if target != speaker:
                yield report(ClueKind.SAVED, _good(target), trusted=True)
            case StanceKind.VOTE, _, int(target) if target != speaker:
                yield report(ClueKind.CALL, _one_of(speaker, target, is_wolf=False))
            case StanceKind.POISONED, _, int(target):
                for dawn, victim in self._died_beside(target):
                    yield report(ClueKind.POISONED, _good(victim), dawn, trusted=True)

    def _died_beside(self, seat: Seat) -> Iterator[tuple[int, Seat]]:
        """The dawn at which it was one of two dead, with the other."""
        for index, entry in enumerate(self._entries):
            match entry:
                case recorded.RecordedDawn(dead=[one, other]) if seat in (one, other):
                    yield index, other if seat == one else one

    def _ballot(self, index: int, ballot: recorded.RecordedBallot) -> Iterator[Clue]:
        self._exiled = ballot.exiled
        if ballot.exiled and ballot.pardoned:
            [idiot] = self._board.roles_where(lambda role: role.spec.survives_exile)
            yield self._card(ClueKind.CARD, index, ballot.exiled, idiot)
        votes = {voter: target for voter, target in ballot.votes.items() if target}
        for voter, target in votes.items():
            vote = partial(Clue, entries=(index,), seat=voter, others=(target,), day=ballot.day)
            if voter != target:
                yield vote(ClueKind.VOTE, _one_of(voter, target, is_wolf=False))
            if apart := [seat for seat in votes if votes[seat] != target]:
                yield vote(ClueKind.BLOC, _good(*apart), provided=_one_of(voter, is_wolf=True))


def _dead_by(entry: PositionEvent) -> list[Seat]:
    match entry:
        case recorded.RecordedDawn():
            return entry.dead
        case recorded.RecordedBallot(exiled=int(seat), pardoned=False):
            return [seat]
        case recorded.RecordedShot(target=int(seat)) | recorded.RecordedFollower(seat=seat):
            return [seat]
        case recorded.RecordedSelfDestruct():
            return [entry.seat, *filter(None, [entry.target])]
        case recorded.RecordedDuel():
            return [entry.target if entry.is_wolf else entry.seat]
    return []
