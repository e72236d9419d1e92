"""Public claims that cannot all be true, or that a speaker's own acts belie."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from moonhollow.belief.speech_signs import REPORTERS
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.text.catalogue import Words

_CHECKS = (StanceKind.CHECKED_WOLF, StanceKind.CHECKED_GOOD)
_POTIONS = (StanceKind.SAVED, StanceKind.POISONED)


@dataclass(frozen=True, slots=True)
class Contradiction:
    kind: str
    """Names the wording."""
    seats: tuple[Seat, ...]
    """Those whose word is in doubt."""
    moments: tuple[int, ...]
    """The indices of the events that clash, in order."""
    target: Seat | None = None
    role: Role | None = None
    other_role: Role | None = None

    def text(self, words: Words) -> str:
        return words(
            f"copilot.contradiction.{self.kind}",
            seats=words.listing(self.seats),
            target=self.target,
            a_role=words(f"roles.{self.role}.a_name") if self.role else "",
            other=words(f"roles.{self.other_role}.a_name") if self.other_role else "",
        )


def contradictions(events: Sequence[ev.Event]) -> list[Contradiction]:
    """From the public events of any view, in the order they came to light."""
    began = events[0]
    if not isinstance(began, ev.MatchBegan):
        raise ValueError("a view opens with MatchBegan")
    record = _Record(began.board)
    for moment, event in enumerate(events):
        record.learn(moment, event)
    found = [*record.found, *record.crowded_roles(), *record.disproved()]
    return sorted(found, key=lambda contradiction: contradiction.moments[-1])


class _Record:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.found: list[Contradiction] = []
        self.nights = 0
        self.dead: set[Seat] = set()
        self.claims: dict[Seat, tuple[Role, int]] = {}
        self.shown: dict[Seat, tuple[Role, int]] = {}
        self.reports: defaultdict[tuple[Seat, StanceKind], dict[Seat, int]] = defaultdict(dict)
        """By speaker and kind: each seat reported on, with the moment."""
        self.dawn_is_due = False

    def learn(self, moment: int, event: ev.Event) -> None:
        match event:
            case ev.NightFell():
                self.nights, self.dawn_is_due = event.day, True
            case ev.Dawn():
                self.dead.update(event.dead)
                self.dawn_is_due = False
            case ev.Exiled():
                self.dead.add(event.seat)
            case ev.RoleShown():
                self.shown.setdefault(event.seat, (event.role, moment))
            case ev.Shot():
                self.shown.setdefault(event.seat, (Role.HUNTER, moment))
            case ev.SelfDestructed():
                self.shown.setdefault(event.seat, (Role.WEREWOLF, moment))
            case ev.BallotCounted(kind=AskKind.VOTE, round=1):
                self.found += self._votes_against_checks(moment, event)
            case ev.Spoke():
                stances = event.speech.stances
                for stance in sorted(stances, key=lambda s: s.kind is not StanceKind.CLAIM):
                    self.found += self._hear(moment, event.seat, stance)

    def _hear(self, moment: int, speaker: Seat, stance: Stance) -> Iterator[Contradiction]:
        if stance.kind is StanceKind.CLAIM and stance.role is not None:
            before, then = self.claims.get(speaker, (None, moment))
            if before is not stance.role:
                self.claims[speaker] = stance.role, moment
                if before is not None:
                    moments = (then, moment)
                    yield Contradiction(
                        "changed_claim", (speaker,), moments, None, before, stance.role
                    )
        elif stance.kind in REPORTERS and stance.seat is not None:
            reports = self.reports[speaker, stance.kind]
            if stance.seat not in reports:
                reports[stance.seat] = moment
                for kind, earlier, role in self._faults(speaker, stance.kind, stance.seat):
                    clash = tuple(sorted({*earlier, moment}))
                    yield Contradiction(kind, (speaker,), clash, stance.seat, role)

    def _faults(
        self, speaker: Seat, kind: StanceKind, target: Seat
    ) -> Iterator[tuple[str, list[int], Role | None]]:
        """What is wrong with a new report, each with the earlier moments that it clashes with."""
        claim, claimed_at = self.claims.get(speaker, (None, 0))
        if claim is not None and claim not in REPORTERS[kind]:
            yield "report_without_power", [claimed_at], claim
        same = self.reports[speaker, kind]
        if kind in _CHECKS:
            wolves, good = (self.reports[speaker, check] for check in _CHECKS)
            if target in wolves and target in good:
                yield "changed_check", [wolves[target], good[target]], None
            elif len(wolves | good) > self.nights:
                yield "too_many_checks", [*(wolves | good).values()], None
            elif same is wolves and len(wolves) > self.board.roles.count(Role.WEREWOLF):
                yield "too_many_wolves", [*wolves.values()], None
        elif kind in _POTIONS and claim is Role.WITCH and len(same) > 1:
            yield "potion_twice", [*same.values()], None
        if kind is StanceKind.POISONED and target not in self.dead and not self.dawn_is_due:
            yield "poisoned_lives", [], None

    def _votes_against_checks(
        self, moment: int, ballot: ev.BallotCounted
    ) -> Iterator[Contradiction]:
        for voter, target in ballot.votes:
            cleared = self.reports[voter, StanceKind.CHECKED_GOOD]
            if target is not None and target in cleared:
                yield Contradiction("voted_own_good", (voter,), (cleared[target], moment), target)

    def crowded_roles(self) -> Iterator[Contradiction]:
        """Among the claims that still stand."""
        for role in dict.fromkeys(self.board.roles):
            holders = {s: at for s, (shown, at) in self.shown.items() if shown is role}
            claimants = {
                seat: at
                for seat, (claim, at) in sorted(self.claims.items())
                if claim is role and seat not in self.shown
            }
            places = self.board.roles.count(role) - len(holders)
            if claimants and len(claimants) > places:
                moments = tuple(sorted((holders | claimants).values()))
                kind = "rival_claims" if places else "role_taken"
                yield Contradiction(kind, tuple(claimants), moments, None, role)

    def disproved(self) -> Iterator[Contradiction]:
        for seat, (role, shown_at) in self.shown.items():
            claim, claimed_at = self.claims.get(seat, (role, 0))
            if claim is not role:
                moments = tuple(sorted((claimed_at, shown_at)))
                yield Contradiction("claim_disproved", (seat,), moments, None, claim, role)
            wrong = StanceKind.CHECKED_GOOD if role is Role.WEREWOLF else StanceKind.CHECKED_WOLF
            for (speaker, kind), reports in self.reports.items():
                if kind is wrong and seat in reports:
                    moments = tuple(sorted((reports[seat], shown_at)))
                    yield Contradiction(f"{kind}_disproved", (speaker,), moments, seat, role)
