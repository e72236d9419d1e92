"""Why a belief is what it is: how far each chance moves when one piece of evidence is left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from moonhollow.belief.deals import Count, Floats
from moonhollow.belief.evidence import Fact, Sign
from moonhollow.belief.possible import Possible
from moonhollow.belief.posterior import DOUBT, Belief
from moonhollow.belief.scales import Scales
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words

LEAST_SHIFT = 0.005
MOST_REASONS = 8
_FAINT_REASONS = 3
_SETTLED = 0.1
_ROUNDING = 1e-7
_MOST_UNDONE = 12
"""In log-odds. Undoing more would magnify the rounding errors in the joint chances."""


@dataclass(frozen=True, slots=True)
class Reason:
    shift: float
    """What it adds to the seat's chance of being a wolf."""
    moment: int
    """The index of its event in the view."""
    kind: str
    actor: Seat | None = None
    target: Seat | None = None
    role: Role | None = None

    @property
    def points(self) -> str:
        """The shift in percentage points, as it is shown."""
        if abs(self.shift) <= LEAST_SHIFT:
            return "+<1" if self.shift > 0 else "-<1"
        return f"{self.shift * 100:+.0f}"

    def text(self, words: Words) -> str:
        return words(
            f"copilot.reason.{self.kind}",
            actor=self.actor,
            target=self.target,
            role=words(f"roles.{self.role}.name") if self.role else "",
            a_role=words(f"roles.{self.role}.a_name") if self.role else "",
        )


@dataclass(frozen=True, slots=True)
class Case:
    """A belief with all that went into it."""

    belief: Belief
    scales: Scales
    facts: Sequence[Fact]
    signs: Sequence[Sign]
    private_signs: Sequence[Sign] = ()
    assumed: Sequence[Count] = ()


def reasons_for(case: Case, seats: Sequence[Seat]) -> dict[Seat, tuple[Reason, ...]]:
    """For each seat, the evidence that moves it most, the strongest first."""
    sharp = case.belief.sharp()
    shifts: list[tuple[Fact | Sign, Floats]] = [*_fact_shifts(case)]
    shifts += [*_sign_shifts(case, sharp), *_private_shifts(case, sharp)]
    return {
        seat: _strongest([(float(s[seat - 1]), c) for c, s in shifts], case.belief.wolf[seat])
        for seat in seats
    }


def _strongest(moved: Sequence[tuple[float, Fact | Sign]], chance: float) -> tuple[Reason, ...]:
    """In an overwhelming case no one piece moves the chance much, yet it must have reasons."""
    ranked = sorted(moved, key=lambda entry: -round(abs(entry[0]), 9))
    clear = [entry for entry in ranked[:MOST_REASONS] if abs(entry[0]) >= LEAST_SHIFT]
    verdict = (chance > 1 - _SETTLED) - (chance < _SETTLED)
    faint = [entry for entry in ranked if entry[0] * verdict >= _ROUNDING][:_FAINT_REASONS]
    return tuple(reason_from(cause, shift) for shift, cause in clear or faint)


def reason_from(cause: Fact | Sign, shift: float = 0.0) -> Reason:
    if isinstance(cause, Fact):
        return Reason(shift, cause.moment, cause.kind, None, cause.seat, cause.role)
    return Reason(shift, cause.moment, cause.kind, cause.actor, cause.target, cause.role)


def _fact_shifts(case: Case) -> Iterator[tuple[Fact, Floats]]:
    belief = case.belief
    facts = [fact for fact in case.facts if fact.condition not in belief.possible.refused]
    now = np.array([*belief.wolf.values()])
    remaining = np.count_nonzero(belief.possible.mask)
    assumed = Possible(belief.possible.deals).given(case.assumed)
    causes = {_cause(fact): fact for fact in facts if fact.kind != "own_role"}
    for cause, fact in causes.items():
        wider = assumed.given(other.condition for other in facts if _cause(other) != cause)
        if np.count_nonzero(wider.mask) > remaining:
            yield fact, now - [*Belief(wider, belief.odds, belief.lean).wolf.values()]


def _cause(fact: Fact) -> tuple[str, Seat | None, int | None]:
    # Each proof that the game goes on implies much of the earlier ones, so they count as one.
    return fact.kind, fact.seat, None if fact.kind == "goes_on" else fact.moment


def _sign_shifts(case: Case, sharp: Floats) -> Iterator[tuple[Sign, Floats]]:
    """Leaving a sign out reweights deals by two seats' roles, so their joint chances suffice."""
    deals = case.belief.possible.deals
    # Every deal is in as many of these as there are wolves.
    joint = deals.moments_by_wolf(sharp)
    joint = joint.reshape(len(deals.seats), -1, deals.traits, len(deals.seats), deals.traits)
    wolves = deals.wolves[0].sum()
    now = joint[:, 0, 0, 0, 0]
    by_role = np.eye(deals.traits)
    by_role[:, 0] = 1
    by_trait = np.linalg.inv(by_role)

    for signs in _acts(case.signs):
        actor, target = signs[0].actor, signs[0].target
        table = sum(case.scales.table(sign.tells, sign.role) * sign.strength for sign in signs)
        scores = (by_role @ table @ by_role.T).clip(-_MOST_UNDONE, _MOST_UNDONE)
        undo = by_trait @ np.exp(-scores) @ by_trait.T
        without = (joint[:, actor - 1, :, target - 1] * undo).sum(axis=(1, 2))
        headline = next((sign for sign in signs if sign.kind == "claim"), signs[0])
        yield headline, (1 - DOUBT) * (now - without * wolves / without.sum())


def _acts(signs: Sequence[Sign]) -> Iterable[list[Sign]]:
    """What one seat did to another at one moment. Each claim let stand is an act of its own."""
    acts: defaultdict[tuple[int, Seat, Seat, Role | None], list[Sign]] = defaultdict(list)
    for sign in signs:
        let_stand = sign.role if sign.kind == "no_counter" else None
        acts[sign.moment, sign.actor, sign.target, let_stand].append(sign)
    return acts.values()


def _private_shifts(case: Case, sharp: Floats) -> Iterator[tuple[Sign, Floats]]:
    wolves = case.belief.possible.deals.wolves
    rows = sharp.sum(axis=1)
    now = rows @ wolves
    for sign in case.private_signs:
        without = rows * np.exp(-case.scales.on_wolf(sign) * wolves[:, sign.target - 1])
        yield sign, (1 - DOUBT) * (now - without @ wolves / without.sum())
