"""The move that the copilot recommends for each kind of ask."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from moonhollow.belief.posterior import Belief
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, Ask, AskKind, Choice
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words

_WORTH = {Role.SEER: 3.0, Role.WITCH: 2.5, Role.GUARD: 2.0, Role.DOCTOR: 2.0, Role.HUNTER: 1.2}
"""To the village, where a villager is 1."""
_SURE_ENOUGH_TO_POISON = 0.65
_SURE_ENOUGH_TO_SHOOT = 0.5
_LIKELY = 0.5
TOO_CLOSE = 0.002
"""Chances nearer to each other than this are a tie, in which no one seat is named."""


@dataclass(frozen=True, slots=True)
class Recommendation:
    kind: AskKind
    choice: Choice
    why: str
    """Names the wording."""
    about: Seat | None = None
    chance: float = 0.0
    role: Role | None = None
    tied: tuple[Seat, ...] = ()
    """The seats that are as good as `about`, it included, if it does not stand alone."""

    def among(self, seats: Sequence[Seat], score: Callable[[Seat], float]) -> "Recommendation":
        """With its ties among the seats that it was chosen from."""
        best = score(self.about) if self.about else 0.0
        tied = tuple(seat for seat in seats if abs(score(seat) - best) < TOO_CLOSE)
        return replace(self, tied=tied) if self.about and len(tied) > 1 else self

    def text(self, words: Words) -> str:
        return words(
            f"copilot.{'tied' if self.tied else 'move'}.{self.why}",
            seats=words.listing(self.tied),
            seat=self.about,
            chance=percent(self.chance),
            role=words(f"roles.{self.role}.name") if self.role else "",
        )


def percent(chance: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


@dataclass(frozen=True, slots=True)
class Outlook:
    seat: Seat
    knowledge: Knowledge
    belief: Belief
    table: Belief | None
    """An outsider's belief, which a wolf has and nobody else needs."""


def recommend(outlook: Outlook, ask: Ask | None) -> Recommendation | None:
    """For the ask if it is a choice that beliefs bear on, or else for the coming vote."""
    knowledge = outlook.knowledge
    if ask is not None and ask.kind in _CHOOSERS:
        return _CHOOSERS[ask.kind](outlook, ask)
    if knowledge.result or outlook.seat in knowledge.deaths:
        return None
    if ask is not None and ask.kind is AskKind.WOLF_TALK:
        return _attack(outlook, Ask(outlook.seat, 0, AskKind.ATTACK, (None, *knowledge.alive)))
    return _vote(outlook, Ask(outlook.seat, 0, AskKind.VOTE, (None, *_on_ballot(knowledge))))


def _on_ballot(knowledge: Knowledge) -> Sequence[Seat]:
    for day, ballot in knowledge.ballots[-1:]:
        tied = [seat for seat in ballot.leaders if seat not in knowledge.deaths]
        if (day, ballot.kind, ballot.round) == (knowledge.day, AskKind.VOTE, 1) and len(tied) > 1:
            return tied
    return knowledge.alive


def _others(outlook: Outlook, ask: Ask) -> list[Seat]:
    return [seat for seat in ask.targets if seat != outlook.seat]


def _prey(outlook: Outlook, ask: Ask) -> list[Seat]:
    return [seat for seat in _others(outlook, ask) if outlook.belief.wolf[seat] < 1]


def _worth(belief: Belief, seat: Seat) -> float:
    powers = sum((worth - 1) * belief.chance(seat, role) for role, worth in _WORTH.items())
    return 1 - belief.wolf[seat] + powers


def _likeliest_power(belief: Belief, seat: Seat) -> tuple[float, Role]:
    return max((belief.chance(seat, role), role) for role in _WORTH)


def _vote(outlook: Outlook, ask: Ask) -> Recommendation:
    table = outlook.table
    seats = _prey(outlook, ask) if table else _others(outlook, ask)
    wolf = (table or outlook.belief).wolf
    seat = max(seats, key=wolf.__getitem__, default=None)
    if seat is None or not (table or wolf[seat]):
        return Recommendation(ask.kind, None, "abstain")
    move = Recommendation(ask.kind, seat, "frame" if table else "vote", seat, wolf[seat])
    return move.among(seats, wolf.__getitem__)


def _leader(outlook: Outlook, ask: Ask) -> Recommendation:
    """Whom to elect, or to leave the badge to."""
    belief, table, seats = outlook.belief, outlook.table, _others(outlook, ask)
    worth = partial(_worth, belief)

    def risk(seat: Seat) -> float:
        return belief.wolf[seat] - belief.chance(seat, Role.SEER) / 2

    if table and (pack := [seat for seat in seats if belief.wolf[seat] == 1]):
        seat = min(pack, key=table.wolf.__getitem__)
        move = Recommendation(ask.kind, seat, f"{ask.kind}_packmate", seat, table.wolf[seat])
        return move.among(pack, table.wolf.__getitem__)
    if table and ask.kind is AskKind.ELECT and seats:
        seat = min(seats, key=worth)
        return Recommendation(ask.kind, seat, "elect_harmless", seat).among(seats, worth)
    if not table and seats:
        seat = min(seats, key=risk)
        if belief.wolf[seat] < _LIKELY or (ask.kind is AskKind.ELECT and belief.wolf[seat] < 1):
            move = Recommendation(ask.kind, seat, ask.kind.value, seat, 1 - belief.wolf[seat])
            return move.among(seats, risk)
    return Recommendation(ask.kind, None, f"{ask.kind}_nobody")


def _attack(outlook: Outlook, ask: Ask) -> Recommendation:
    belief, table = outlook.belief, outlook.table or outlook.belief

    def gain(seat: Seat) -> float:
        # The table may exile a suspect by itself, so a bite is better spent on the trusted.
        return _worth(belief, seat) - table.wolf[seat]

    prey = _prey(outlook, ask)
    seat = max(prey, key=gain, default=None)
    if seat is None:
        return Recommendation(ask.kind, None, "pass")
    chance, role = _likeliest_power(belief, seat)
    if chance >= _LIKELY:
        return Recommendation(ask.kind, seat, "attack_power", seat, chance, role).among(prey, gain)
    return Recommendation(ask.kind, seat, "attack", seat, table.wolf[seat]).among(prey, gain)


def _check(outlook: Outlook, ask: Ask) -> Recommendation:
    wolf, seats = outlook.belief.wolf, _others(outlook, ask)
    seat = min(seats, key=lambda seat: abs(wolf[seat] - 0.5), default=None)
    if seat is None:
        return Recommendation(ask.kind, None, "pass")
    return Recommendation(ask.kind, seat, "check", seat, wolf[seat]).among(seats, wolf.__getitem__)


def _potion(outlook: Outlook, ask: Ask) -> Recommendation:
    wolf = outlook.belief.wolf
    victim = outlook.knowledge.victims.get(outlook.knowledge.day)
    if Act.HEAL in ask.options and victim is not None and wolf[victim] < _LIKELY:
        why = "heal_self" if victim == outlook.seat else "heal"
        return Recommendation(ask.kind, Act.HEAL, why, victim, 1 - wolf[victim])
    seats = [seat for seat in _others(outlook, ask) if seat != victim]
    seat = max(seats, key=wolf.__getitem__, default=None)
    if seat is None:
        return Recommendation(ask.kind, None, "keep_potions")
    if wolf[seat] >= (_LIKELY if victim == outlook.seat else _SURE_ENOUGH_TO_POISON):
        move = Recommendation(ask.kind, seat, "poison", seat, wolf[seat])
    else:
        move = Recommendation(ask.kind, None, "keep_poison", seat, wolf[seat])
    return move.among(seats, wolf.__getitem__)


def _protect(outlook: Outlook, ask: Ask) -> Recommendation:
    belief, knowledge = outlook.belief, outlook.knowledge
    if ask.kind is AskKind.GUARD and knowledge.day == 1 and Role.WITCH in knowledge.board.roles:
        return Recommendation(ask.kind, None, "leave_to_witch")
    worth = partial(_worth, belief)
    seat = max(ask.targets, key=worth, default=None)
    if seat is None:
        return Recommendation(ask.kind, None, "pass")
    if seat == outlook.seat:
        return Recommendation(ask.kind, seat, "protect_self", seat)
    chance, role = _likeliest_power(belief, seat)
    if chance >= _LIKELY:
        move = Recommendation(ask.kind, seat, "protect_power", seat, chance, role)
    else:
        move = Recommendation(ask.kind, seat, "protect", seat, 1 - belief.wolf[seat])
    return move.among(_others(outlook, ask), worth)


def _shoot(outlook: Outlook, ask: Ask) -> Recommendation:
    wolf, seats = outlook.belief.wolf, _others(outlook, ask)
    seat = max(seats, key=wolf.__getitem__, default=None)
    if seat is None:
        return Recommendation(ask.kind, None, "pass")
    if wolf[seat] >= _SURE_ENOUGH_TO_SHOOT:
        move = Recommendation(ask.kind, seat, "shoot", seat, wolf[seat])
    else:
        move = Recommendation(ask.kind, None, "hold_fire", seat, wolf[seat])
    return move.among(seats, wolf.__getitem__)


def _run(outlook: Outlook, ask: Ask) -> Recommendation:
    if outlook.knowledge.roles.get(outlook.seat) is not Role.SEER:
        return Recommendation(ask.kind, None, "stay_out")
    checked = any(isinstance(use, ev.Checked) for _, use in outlook.knowledge.secrets)
    return Recommendation(ask.kind, Act.RUN, "run_and_report" if checked else "run")


_CHOOSERS: Mapping[AskKind, Callable[[Outlook, Ask], Recommendation]] = {
    AskKind.VOTE: _vote,
    AskKind.ELECT: _leader,
    AskKind.BADGE: _leader,
    AskKind.ATTACK: _attack,
    AskKind.CHECK: _check,
    AskKind.POTION: _potion,
    AskKind.GUARD: _protect,
    AskKind.TREAT: _protect,
    AskKind.SHOOT: _shoot,
    AskKind.RUN: _run,
}
