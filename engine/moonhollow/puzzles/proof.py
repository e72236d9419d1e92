"""The prover: it finds the wolves as a person would, and keeps the steps that the answer needs.

It always takes the plainest move left. First comes whatever one clue settles, given what is known.
Then comes counting: one group may hold all the wolves that a larger one has room for, and groups
that share no seat may between them hold a whole side. Last comes a short case: suppose one seat's
side, and follow it to a contradiction. No case holds another, so a position that would need that
has no proof here, and is no puzzle.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import product

from moonhollow.puzzles.clues import Clue, Finding, packs_allowed
from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat

MOST_GROUPS = 3
LONGEST_CASE = 6
"""In steps, with the supposition and the contradiction."""


class Move(StrEnum):
    DEDUCE = auto()
    SUPPOSE = auto()
    REFUTE = auto()
    """What it cites cannot all be so. It ends a case, and finds the opposite of the supposition."""


@dataclass(frozen=True, slots=True)
class Step:
    move: Move
    finding: Finding
    clues: tuple[Clue, ...] = ()
    """All of one kind. A deduction or a refutation that has none is a count."""
    known: tuple[Finding, ...] = ()
    """What it uses of earlier steps."""
    is_supposed: bool = False
    """Whether its finding holds only within the case that is open."""

    @property
    def entries(self) -> frozenset[int]:
        """The position's events that it cites."""
        return frozenset(entry for clue in self.clues for entry in clue.entries)


def prove(board: Board, clues: Sequence[Clue]) -> tuple[Step, ...] | None:
    """None if the clues leave several packs, or if no proof of this kind finds the one."""
    packs = packs_allowed(board, clues)
    if (pack := next(packs, None)) is None or next(packs, None):
        return None
    state = _State(board, clues)
    while len(state.sides[True]) < board.wolf_count:
        if not (inference := state.plainest() or state.best_case(pack)):
            return None
        state.learn(inference)
    return _written_out({seat: why for seat, why in state.reasons.items() if seat in pack})


@dataclass(eq=False, slots=True)
class _Inference:
    finding: Finding | None
    """None is a contradiction."""
    clue: Clue | None = None
    uses: "dict[Seat, _Inference]" = field(default_factory=dict)
    groups: "Sequence[_Inference]" = ()
    move: Move = Move.DEDUCE
    ancestry: "frozenset[_Inference]" = frozenset()
    is_supposed: bool = False

    def __post_init__(self) -> None:
        parents = self.parents
        self.ancestry = frozenset(parents).union(*(parent.ancestry for parent in parents))
        follows_a_guess = self.move is Move.DEDUCE and any(each.is_supposed for each in parents)
        self.is_supposed = self.move is Move.SUPPOSE or follows_a_guess

    @property
    def parents(self) -> "list[_Inference]":
        return [*self.uses.values(), *self.groups]


def _effort(inference: _Inference) -> tuple[bool, int]:
    """A contradiction is taken at once, and otherwise whatever rests on the fewest steps."""
    return inference.finding is not None, len(inference.ancestry)


class _State:
    """The seats that are settled, and why."""

    def __init__(self, board: Board, clues: Sequence[Clue]) -> None:
        self._board, self._clues = board, clues
        self.reasons: dict[Seat, _Inference] = {}
        self.sides: dict[bool, frozenset[Seat]] = {True: frozenset(), False: frozenset()}
        """By whether they are wolves."""

    def learn(self, inference: _Inference) -> None:
        if finding := inference.finding:
            self.sides[finding.are_wolves] |= finding.seats
            self.reasons |= dict.fromkeys(sorted(finding.seats), inference)
            self._clues = [clue for clue in self._clues if not self._is_spent(clue)]

    def plainest(self) -> _Inference | None:
        direct = [*filter(None, map(self._apply, self._clues)), *self._counts(0)]
        options = direct or [*self._nested(), *self._counts(MOST_GROUPS)]
        return min(options, key=_effort, default=None)

    def best_case(self, pack: frozenset[Seat]) -> _Inference | None:
        """The one that unlocks the most, so that no later case makes it needless.

        Only what is false can lead to a contradiction, so `pack` saves trying the rest.
        """
        unsettled = (seat for seat in self._board.seats if seat not in self.reasons)
        cases = filter(None, (self._refute(seat, seat not in pack) for seat in unsettled))
        return max(cases, key=lambda c: (self._unlocks(c), -self._case_length(c)), default=None)

    def _unlocks(self, inference: _Inference) -> int:
        """How many seats are settled once it is followed up."""
        return len(self._following(inference)[0].reasons)

    def _following(self, inference: _Inference) -> "tuple[_State, _Inference | None]":
        """A copy that has gone on from there until it was stuck, or met this contradiction."""
        state = _State(self._board, self._clues)
        state.reasons, state.sides = dict(self.reasons), dict(self.sides)
        last: _Inference | None = inference
        while last and last.finding:
            state.learn(last)
            last = state.plainest()
        return state, last

    def _refute(self, seat: Seat, is_wolf: bool) -> _Inference | None:
        _, last = self._following(_Inference(Finding.all_of([seat], is_wolf), move=Move.SUPPOSE))
        if last is None or self._case_length(last) > LONGEST_CASE:
            return None
        return replace(last, finding=Finding.all_of([seat], not is_wolf), move=Move.REFUTE)

    def _case_length(self, last: _Inference) -> int:
        settled = set(self.reasons.values())
        return 1 + len(last.ancestry.difference(settled, *(each.ancestry for each in settled)))

    def _is_spent(self, clue: Clue) -> bool:
        finding, provided = clue.finding, clue.provided
        if provided and provided.seats <= self.sides[not provided.are_wolves]:
            return True
        return len(finding.seats & self.sides[finding.are_wolves]) >= finding.least

    def _apply(self, clue: Clue) -> _Inference | None:
        (seats, least, side), provided = clue.finding, clue.provided
        against = seats & self.sides[not side]
        spare = len(seats) - least - len(against)
        if spare > 0:
            return None
        if spare < 0:
            against = self._best_known(against, len(seats) - least + 1)
        if provided and not provided.seats <= self.sides[provided.are_wolves]:
            opposite = provided._replace(are_wolves=not provided.are_wolves)
            return _Inference(opposite, clue, self._why(against)) if spare < 0 else None
        uses = self._why(against | provided.seats if provided else against)
        rest = Finding.all_of(seats.difference(self.reasons), side)
        return _Inference(None if spare < 0 else rest, clue, uses)

    def _counts(self, most_groups: int) -> Iterator[_Inference]:
        """Where one side's known seats, with some groups, account for all of that side."""
        wolves, seats = self._board.wolf_count, self._board.seats
        for side, total in ((True, wolves), (False, len(seats) - wolves)):
            missing = total - len(self.sides[side])
            groups = self._groups(side) if most_groups else []
            for chosen in _adding_up(groups, missing, most_groups):
                findings = [finding for finding, _ in chosen]
                rest = set(seats).difference(self.reasons, *(each.seats for each in findings))
                is_too_many = sum(finding.least for finding in findings) > missing
                if rest or is_too_many:
                    stated = [self._stated(*group) for group in chosen]
                    others = None if is_too_many else Finding.all_of(rest, not side)
                    yield _Inference(others, None, self._why(self.sides[side]), stated)

    def _nested(self) -> Iterator[_Inference]:
        """Where a group within a clue's seats takes up all the exceptions that the clue allows."""
        groups = {side: self._groups(side) for side in (True, False)}
        for side in groups:
            for (outer, clue), (inner, source) in product(groups[side], groups[not side]):
                if inner.seats < outer.seats and inner.least == len(outer.seats) - outer.least:
                    uses = self._why(clue.finding.seats & self.sides[not side])
                    rest = Finding.all_of(outer.seats - inner.seats, side)
                    yield _Inference(rest, clue, uses, [self._stated(inner, source)])

    def _stated(self, group: Finding, clue: Clue) -> _Inference:
        return _Inference(group, clue, self._why(clue.finding.seats - group.seats))

    def _groups(self, side: bool) -> list[tuple[Finding, Clue]]:
        """What each clue still asks of the seats that are not settled."""
        groups: dict[Finding, Clue] = {}
        for clue in self._clues:
            seats, least, are_wolves = clue.finding
            if are_wolves == side and not clue.provided:
                wanted = least - len(seats & self.sides[side])
                groups.setdefault(Finding(seats.difference(self.reasons), wanted, side), clue)
        return list(groups.items())

    def _best_known(self, seats: frozenset[Seat], count: int) -> frozenset[Seat]:
        by_effort = sorted(seats, key=lambda seat: (_effort(self.reasons[seat]), seat))
        return frozenset(by_effort[:count])

    def _why(self, seats: Iterable[Seat]) -> dict[Seat, _Inference]:
        return {seat: self.reasons[seat] for seat in sorted(seats)}


def _adding_up(
    groups: Sequence[tuple[Finding, Clue]], wanted: int, most: int
) -> Iterator[list[tuple[Finding, Clue]]]:
    """Each choice of groups that share no seat, and between them promise as many as are wanted."""
    if wanted <= 0:
        yield []
    elif most * max((finding.least for finding, _ in groups), default=0) >= wanted:
        for place, (finding, clue) in enumerate(groups):
            apart = [
                each for each in groups[place + 1 :] if finding.seats.isdisjoint(each[0].seats)
            ]
            for rest in _adding_up(apart, wanted - finding.least, most - 1):
                yield [(finding, clue), *rest]


def _written_out(wolves: dict[Seat, _Inference]) -> tuple[Step, ...]:
    """Each step just before it is first needed, and finding no more than is needed of it."""
    order: dict[_Inference, None] = {}
    for inference in wolves.values():
        _place(inference, order)
    used = {*wolves.items(), *(pair for inference in order for pair in inference.uses.items())}
    steps: list[Step] = []
    for inference in order:
        _add(steps, _as_step(inference, {seat for seat, why in used if why is inference}))
    return tuple(steps)


def _place(inference: _Inference, order: dict[_Inference, None]) -> None:
    if inference in order:
        return
    if inference.move is Move.REFUTE:
        _place_grounds(inference, order)
    for parent in inference.parents:
        _place(parent, order)
    order[inference] = None


def _place_grounds(inference: _Inference, order: dict[_Inference, None]) -> None:
    """What a case borrows from outside goes before it, so that nothing interrupts the case."""
    for parent in inference.parents:
        (_place_grounds if parent.is_supposed else _place)(parent, order)


def _as_step(inference: _Inference, needed: set[Seat]) -> Step:
    known = [group.finding for group in inference.groups if group.finding]
    for side in (False, True):
        uses = inference.uses.items()
        if seats := [s for s, why in uses if why.finding and why.finding.are_wolves == side]:
            known.insert(0, Finding.all_of(seats, side))
    assert inference.finding  # A contradiction is kept only as the end of its case.
    finding = Finding.all_of(needed, inference.finding.are_wolves) if needed else inference.finding
    clues = (inference.clue,) if inference.clue else ()
    return Step(inference.move, finding, clues, tuple(known), inference.is_supposed)


def _add(steps: list[Step], step: Step) -> None:
    """As part of an earlier step, if that draws the same kind of conclusion on the same grounds."""
    for place in reversed(range(len(steps))):
        earlier = steps[place]
        if step.is_supposed and not earlier.is_supposed:
            break
        if earlier == step:
            return
        if _likeness(step) and _likeness(step) == _likeness(earlier):
            both = Finding.all_of(
                earlier.finding.seats | step.finding.seats, step.finding.are_wolves
            )
            steps[place] = replace(earlier, finding=both, clues=(*earlier.clues, *step.clues))
            return
    steps.append(step)


def _likeness(step: Step) -> object:
    if not (step.move is Move.DEDUCE and step.clues and step.finding.is_certain):
        return None
    return step.clues[0].kind, step.known, step.finding.are_wolves, step.is_supposed
