"""The copilot: one seat's belief with its reasons, and what to do about it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.belief.evidence import WOLVES, Count, holds
from moonhollow.belief.posterior import Tracker
from moonhollow.belief.reasons import BeliefInputs, Reason, reason_from, reasons_for
from moonhollow.belief.tells import Tells
from moonhollow.copilot.moves import Recommendation, percent, recommend
from moonhollow.copilot.outlook import Outlook
from moonhollow.rules.asks import Ask
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.text.catalogue import Words

TEAMS_SHOWN = 3
_CLEAR_LEAD = 1.001


class Suppose(StrEnum):
    """What an assumption says of its seat."""

    ROLE = auto()
    WOLF = auto()
    """Of any kind."""
    GOOD = auto()
    LYING = auto()
    """Not the role it claims. A seat that claims none has only a wolf's reason to lie."""


@dataclass(frozen=True, slots=True)
class Assumption:
    """A what-if that a player lays over a belief."""

    seat: Seat
    kind: Suppose
    role: Role | None = None

    def count(self, claim: Role | None) -> Count:
        """What it asks of a deal, given the role that the seat claims."""
        if self.kind is Suppose.LYING and claim:
            return holds(self.seat, claim, False)
        return holds(self.seat, self.role or WOLVES, self.kind is not Suppose.GOOD)

    def text(self, words: Words) -> str:
        a_role = words(f"roles.{self.role}.a_name") if self.role else ""
        return words(f"copilot.assume.{self.kind}", seat=self.seat, a_role=a_role)


@dataclass(frozen=True, slots=True)
class SeatAdvice:
    """The copilot's read of one view."""

    seat: Seat
    wolf: Mapping[Seat, float]
    """Each living seat's chance of being a wolf, the viewer's own included."""
    dead: Mapping[Seat, float]
    """The same for the dead."""
    table: Mapping[Seat, float] | None
    """For a wolf, who knows the answer: each living seat's chance in an outsider's eyes."""
    reasons: Mapping[Seat, tuple[Reason, ...]]
    """What moved `shown`, the strongest first."""
    teams: tuple[tuple[tuple[Seat, ...], float], ...]
    """The likeliest packs. For a wolf, these too are the outsider's."""
    move: Recommendation | None
    """None once the seat has nothing left to decide."""
    impossible: tuple[Assumption, ...]
    """Assumptions that cannot hold, given the facts and those before them. They were left out."""
    conflicts: tuple[Reason, ...]
    """Facts that contradict earlier ones and were left out. Only entered games can have any."""
    next_team: float = 0.0
    """The chance of the likeliest pack that is not in `teams`."""

    @property
    def leading_teams(self) -> tuple[tuple[tuple[Seat, ...], float], ...]:
        """Less those that are in `teams` only by the order of a tie."""
        return tuple(team for team in self.teams if team[1] > self.next_team * _CLEAR_LEAD)

    @property
    def shown(self) -> Mapping[Seat, float]:
        """The chances worth showing to this seat."""
        return self.wolf if self.table is None else self.table


def advise(
    view: View, tells: Tells, ask: Ask | None = None, assumptions: Sequence[Assumption] = ()
) -> SeatAdvice:
    """The pack's assumptions are laid over the outsider's belief, since it knows the truth."""
    knowledge = Knowledge.of(view.events)
    tracker = Tracker(tells).follow(view.events)
    role = knowledge.roles.get(view.seat)
    is_wolf = role is not None and role.spec.in_pack
    own = tracker.advised()
    facts = [*tracker.private.facts, *tracker.public_facts]
    conflicts = [reason_from(fact) for fact in facts if fact.condition in own.possible.refused]
    shown = tracker.public() if is_wolf else own
    assumed, impossible = [], []
    for assumption in assumptions:
        count = assumption.count(tracker.claims.standing.get(assumption.seat))
        if assumption.seat in knowledge.board.seats and shown.possible.allows(count):
            assumed.append(count)
            shown = shown.given([count])
        else:
            impossible.append(assumption)
    own, table = (own, shown) if is_wolf else (shown, None)
    evidence = BeliefInputs(
        tracker.sign_weights,
        tracker.public_facts if is_wolf else facts,
        tracker.public_signs if is_wolf else tracker.signs_by_others(),
        assumed,
    )
    outlook = Outlook(
        view.seat, view.events, knowledge, tracker.claims, own, table or tracker.public()
    )
    alive, teams = knowledge.alive, shown.teams(TEAMS_SHOWN + 1)
    return SeatAdvice(
        view.seat,
        wolf={seat: own.wolf[seat] for seat in alive},
        dead={seat: own.wolf[seat] for seat in sorted(knowledge.deaths)},
        table={seat: table.wolf[seat] for seat in alive} if table else None,
        reasons=reasons_for(shown, evidence, alive),
        teams=tuple(teams[:TEAMS_SHOWN]),
        move=recommend(outlook, ask),
        impossible=tuple(impossible),
        conflicts=tuple(dict.fromkeys(conflicts)),
        next_team=sum(chance for _, chance in teams[TEAMS_SHOWN:]),
    )


def advice_lines(advice: SeatAdvice, words: Words, reasons_each: int = 3) -> Iterator[str]:
    for conflict in advice.conflicts:
        yield words("copilot.show.conflict", fact=conflict.text(words))
    for assumption in advice.impossible:
        yield words("copilot.show.impossible", assumption=assumption.text(words))
    yield words("copilot.show.chances" if advice.table is None else "copilot.show.table")
    for seat, chance in sorted(advice.shown.items(), key=lambda entry: -entry[1]):
        if seat != advice.seat or advice.table is not None:
            yield f"  {words('game.seat.number', seat=seat)}  {percent(chance)}"
            for reason in advice.reasons[seat][:reasons_each]:
                yield f"    {reason.points:>3}  {reason.text(words)}"
    for seats, chance in advice.leading_teams:
        yield words("copilot.show.team", seats=words.listing(seats), chance=percent(chance))
    if advice.move:
        yield advice.move.text(words)
