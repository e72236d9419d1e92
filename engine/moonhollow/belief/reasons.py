"""Why a belief is what it is: how far each chance moves when one piece of evidence is left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from moonhollow.belief.evidence import Count, Fact, Sign
from moonhollow.belief.posterior import Belief
from moonhollow.belief.sign_weights import SignWeights
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words

LEAST_SHIFT = 0.005
MOST_REASONS = 8
_FAINT_REASONS = 3
_SETTLED = 0.1
_ROUNDING = 1e-7

Chances: TypeAlias = Mapping[Seat, float]


@dataclass(frozen=True, slots=True)
class Reason:
    """One piece of evidence, and what it does to one seat's chance."""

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
        is_unnamed = self.kind == "shot" and self.role is None
        return words(
            f"copilot.reason.{self.kind}{'_unnamed' * is_unnamed}",
            actor=self.actor,
            target=self.target,
            role=words(f"roles.{self.role}.name") if self.role else "",
            a_role=words(f"roles.{self.role}.a_name") if self.role else "",
        )


@dataclass(frozen=True, slots=True)
class BeliefInputs:
    """All that went into a belief."""

    sign_weights: SignWeights
    facts: Sequence[Fact]
    signs: Sequence[Sign]
    assumed: Sequence[Count]


def reasons_for(
    belief: Belief, evidence: BeliefInputs, seats: Sequence[Seat]
) -> dict[Seat, tuple[Reason, ...]]:
    """For each seat, the evidence that moves it most, the strongest first."""
    others: list[tuple[Fact | Sign, Chances]] = [*_without_facts(belief, evidence)]
    others += _without_signs(belief, evidence)
    return {
        seat: _strongest([(now - other[seat], cause) for cause, other in others], now)
        for seat, now in belief.wolf.items()
        if seat in seats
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


def _without_facts(belief: Belief, evidence: BeliefInputs) -> Iterator[tuple[Fact, Chances]]:
    possible = belief.possible
    facts = [fact for fact in evidence.facts if fact.condition not in possible.refused]
    causes = {_cause(fact): fact for fact in facts if fact.kind != "own_role"}
    for cause, fact in causes.items():
        kept = [other.condition for other in facts if _cause(other) != cause]
        wider = possible.deals.all.given([*evidence.assumed, *kept])
        if wider.pattern.deal_count > possible.pattern.deal_count:
            yield fact, Belief(wider, belief.field).wolf


def _cause(fact: Fact) -> tuple[str, Seat | None, int | None]:
    # Each proof that the game goes on implies much of the earlier ones, so they count as one.
    return fact.kind, fact.seat, None if fact.kind == "goes_on" else fact.moment


def _without_signs(belief: Belief, evidence: BeliefInputs) -> Iterator[tuple[Sign, Chances]]:
    for signs in _acts(evidence.signs):
        scores = evidence.sign_weights.added(belief.possible.deals.empty_field, signs)
        headline = next((sign for sign in signs if sign.kind == "claim"), signs[0])
        yield headline, belief.rescored(belief.field - scores).wolf


def _acts(signs: Sequence[Sign]) -> Iterable[list[Sign]]:
    """What one seat did to another at one moment. Each claim let stand is an act of its own."""
    acts: defaultdict[tuple[int, Seat, Seat, Role | None], list[Sign]] = defaultdict(list)
    for sign in signs:
        let_stand = sign.role if sign.kind == "no_counter" else None
        acts[sign.moment, sign.actor, sign.target, let_stand].append(sign)
    return acts.values()
