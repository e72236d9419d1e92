"""A seat's view, indexed by the questions that a bot asks of it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind

FRIENDLY = (StanceKind.TRUST, StanceKind.CHECKED_GOOD)
HOSTILE = (StanceKind.SUSPECT, StanceKind.VOTE, StanceKind.CHECKED_WOLF)
_CHECKS = frozenset({StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF})
_DEEDS = frozenset({StanceKind.SAVED, StanceKind.POISONED, StanceKind.PROTECTED})
_IDLE = frozenset({ev.Decided, ev.RoleCalled})


class Heard(NamedTuple):
    day: int
    spoke: ev.Spoke


class Memory(Knowledge):
    """The state of play, and who has said what. Every table is by speaker."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.read: Sequence[ev.Event] = ()
        self.speeches: list[Heard] = []
        self.heard: set[Seat] = set()
        self.claims: dict[Seat, Role] = {}
        """In the order in which they were made."""
        self.seers: list[Seat] = []
        """Those who claim that role, in the same order."""
        self._rivals: dict[Seat, list[Seat]] = {}
        self.changed_claim: set[Seat] = set()
        """Those who gave up a power role. Passing for a villager first is ordinary play."""
        self.checks: defaultdict[Seat, dict[Seat, bool]] = defaultdict(dict)
        """Reported checks: whether each target was called a wolf."""
        self.deeds: defaultdict[Seat, list[tuple[StanceKind, Seat]]] = defaultdict(list)
        """Reported saves, poisonings and protections."""
        self.likes: defaultdict[Seat, dict[Seat, bool]] = defaultdict(dict)
        """Whether the latest word on each seat was for it or against it."""
        self.sides: defaultdict[Seat, list[Seat]] = defaultdict(list)
        """The seats taken for the seer, in order."""
        self.backed: dict[Seat, Seat] = {}
        """The seer last supported, by word or for the badge."""
        self.calls: defaultdict[int, dict[Seat, Seat]] = defaultdict(dict)
        """By day, the exile that each speaker called for last."""
        self.suspects: defaultdict[int, dict[Seat, Seat]] = defaultdict(dict)
        """By day, the seat that each speaker accused first."""
        self.withdrawn: tuple[Seat, ...] = ()
        self.pack: tuple[Seat, ...] = ()
        self.pack_talk: defaultdict[int, list[ev.WolfSpoke]] = defaultdict(list)
        """By night."""

    def catch_up(self, events: Sequence[ev.Event]) -> bool:
        """Learn what is new. False, with nothing learned, if these do not extend the last."""
        known = len(self.read)
        if events[:known] != self.read and known:
            return False
        for event in events[known:]:
            if type(event) not in _IDLE:
                self.learn(event)
        self.read = events
        return True

    def learn(self, event: ev.Event) -> None:
        if type(event) is ev.Spoke:
            self._hear(event)
        elif type(event) is ev.WolfSpoke:
            self.pack_talk[self.day].append(event)
            return
        elif type(event) is ev.PackMet:
            self.pack = event.pack
        elif type(event) is ev.CandidatesWithdrew:
            self.withdrawn = event.seats
        elif type(event) is ev.BallotCounted and event.kind is AskKind.ELECT:
            self.backed |= {voter: s for voter, s in event.votes if s and s in self.seers}
        super().learn(event)

    def claimants(self, role: Role) -> list[Seat]:
        return [seat for seat, claimed in self.claims.items() if claimed is role]

    def rivals(self, seat: Seat) -> list[Seat]:
        """The others who claim this seat's power role, if there are too many to be true."""
        return self._rivals.get(seat, [])

    def ballots_of(self, kind: AskKind) -> list[tuple[int, dict[Seat, Seat | None]]]:
        """The first round of each ballot, with its day."""
        return [(day, dict(b.votes)) for day, b in self.ballots if b.kind is kind and b.round == 1]

    def since_last_spoke(self, seat: Seat) -> list[Heard]:
        speakers = [heard.spoke.seat for heard in reversed(self.speeches)]
        count = speakers.index(seat) if seat in speakers else len(speakers)
        return self.speeches[len(speakers) - count :]

    def said_nothing(self, heard: Heard) -> bool:
        """Whether a speech took no position. The very first has nothing to take one on."""
        is_empty = heard.spoke.kind is AskKind.SPEAK and not heard.spoke.speech.stances
        return is_empty and heard is not self.speeches[0]

    def is_shown(self, seat: Seat) -> bool:
        return self.board.rules.reveal_roles and seat in self.deaths

    def was_alive(self, seat: Seat, night: int) -> bool:
        return seat not in self.deaths or self.deaths[seat].day >= night

    def _hear(self, spoke: ev.Spoke) -> None:
        self.speeches.append(Heard(self.day, spoke))
        speaker = spoke.seat
        self.heard.add(speaker)
        for stance in spoke.speech.stances:
            kind, target = stance.kind, stance.seat
            if target is None:
                if stance.role is not None:
                    self._hear_claim(speaker, stance.role)
            elif kind in _DEEDS:
                self.deeds[speaker].append((kind, target))
            elif target != speaker:
                self._hear_opinion(speaker, kind, target, stance.role)

    def _hear_claim(self, speaker: Seat, role: Role) -> None:
        was = self.claims.get(speaker)
        if was is role:
            return
        self.claims.pop(speaker, None)
        self.claims[speaker] = role
        self._rivals.pop(speaker, None)
        if was is not None and was.has_power:
            self.changed_claim.add(speaker)
            self._count_claimants(was)
        if role.has_power:
            self._count_claimants(role)

    def _count_claimants(self, role: Role) -> None:
        seats = self.claimants(role)
        is_crowded = len(seats) > self.board.roles.count(role)
        for seat in seats:
            self._rivals[seat] = [s for s in seats if s != seat] if is_crowded else []
        if role is Role.SEER:
            self.seers = seats

    def _hear_opinion(
        self, speaker: Seat, kind: StanceKind, target: Seat, role: Role | None
    ) -> None:
        if kind in HOSTILE:
            self.likes[speaker][target] = False
        elif kind in FRIENDLY:
            self.likes[speaker][target] = True
        if kind is StanceKind.SUSPECT:
            self.suspects[self.day].setdefault(speaker, target)
        elif kind is StanceKind.VOTE:
            self.calls[self.day][speaker] = target
        elif kind in _CHECKS:
            self.checks[speaker][target] = kind in HOSTILE
            # To report a check is to claim the role, whether or not the word was said.
            if Role.SEER in self.board.roles:
                self._hear_claim(speaker, Role.SEER)
        elif role is not None and kind is StanceKind.READ:
            self.likes[speaker][target] = role is not Role.WEREWOLF
            if role is Role.SEER:
                self.sides[speaker].append(target)
                self.backed[speaker] = target
