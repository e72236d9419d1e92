"""The move that the copilot recommends for each kind of ask."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from moonhollow.belief.posterior import Belief
from moonhollow.belief.priors import likeness_of
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, Ask, AskKind, Choice, choice_of
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.roles.spec import Ability, Effect, Power
from moonhollow.rules.seats import Seat
from moonhollow.talk.roles import (
    SAVING,
    cards_of,
    is_seer,
    picking_ability,
    power_asked,
    saving_act,
)
from moonhollow.text.catalogue import Words

_WORTH = {"seer": 3.0, "witch": 2.5, "guard": 2.0, "hunter": 1.2, "villager": 1.0, "werewolf": 0.0}
"""To the village, by `likeness_of` a role."""
_KILLING = {
    Effect.POISON: ("poison", "keep_poison"),
    Effect.ATTACK: ("kill", "keep_kill"),
    Effect.SHOOT: ("shoot", "hold_fire"),
}
"""The wordings for striking and for holding back."""
_SURE_ENOUGH_TO_KILL = 0.65
_LIKELY = 0.5
TOO_CLOSE = 0.002
"""Chances nearer to each other than this are a tie, in which no one seat is named."""


@dataclass(frozen=True, slots=True)
class Recommendation:
    """A move, with what its wording needs."""

    kind: AskKind
    choice: Choice
    why: str
    """Names the wording."""
    about: Seat | None = None
    chance: float = 0.0
    role: Role | None = None
    tied: tuple[Seat, ...] = ()
    """The seats that are as good as `about`, it included, if it does not stand alone."""
    also: "tuple[Recommendation, ...]" = ()
    """The other picks, where the move names several seats."""

    def among(self, seats: Sequence[Seat], score: Callable[[Seat], float]) -> "Recommendation":
        """With its ties among the seats that it was chosen from."""
        best = score(self.about) if self.about else 0.0
        tied = tuple(seat for seat in seats if abs(score(seat) - best) < TOO_CLOSE)
        return replace(self, tied=tied) if self.about and len(tied) > 1 else self

    def text(self, words: Words) -> str:
        text = words(
            f"copilot.{'tied' if self.tied else 'move'}.{self.why}",
            seats=words.listing(self.tied),
            seat=self.about,
            chance=percent(self.chance),
            role=words(f"roles.{self.role}.name") if self.role else "",
        )
        return words("phrases.gap").join([text, *(pick.text(words) for pick in self.also)])


def percent(chance: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


@dataclass(frozen=True, slots=True)
class Outlook:
    """All that a recommendation is made from."""

    seat: Seat
    knowledge: Knowledge
    belief: Belief
    table: Belief | None
    """An outsider's belief, which a wolf has and nobody else needs."""
    called: Role | None
    """The role that the referee woke last."""

    @property
    def is_wolf(self) -> bool:
        return self.table is not None

    @property
    def victim(self) -> Seat | None:
        return self.knowledge.victims.get(self.knowledge.day)


def recommend(outlook: Outlook, ask: Ask | None) -> Recommendation | None:
    """For the ask if it is a choice that beliefs bear on, or else for the coming vote."""
    knowledge = outlook.knowledge
    role = knowledge.roles.get(outlook.seat)
    if ask and role and (power := power_asked(role, ask.kind, outlook.called)):
        return _use_power(outlook, ask, power)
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
    roles = belief.possible.deals.roles
    return sum(_WORTH[likeness_of(role)] * belief.chance(seat, role) for role in roles)


def _likeliest_power(belief: Belief, seat: Seat) -> tuple[float, Role | None]:
    powers = (role for role in belief.possible.deals.roles if role.has_power)
    return max(((belief.chance(seat, role), role) for role in powers), default=(0.0, None))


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
        return belief.wolf[seat] - belief.chance(seat, *cards_of(outlook.knowledge.board).seers) / 2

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


def _attack(outlook: Outlook, ask: Ask, why: str = "attack") -> Recommendation:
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
        return Recommendation(ask.kind, seat, f"{why}_power", seat, chance, role).among(prey, gain)
    return Recommendation(ask.kind, seat, why, seat, table.wolf[seat]).among(prey, gain)


def _use_power(outlook: Outlook, ask: Ask, power: Power) -> Recommendation:
    """Save the pack's victim if that is open and worth it. Otherwise pick seats, one by one."""
    wolf, victim = outlook.belief.wolf, outlook.victim
    if (save := saving_act(power, ask)) and victim and (wolf[victim] < _LIKELY) != outlook.is_wolf:
        why = "heal_self" if victim == outlook.seat else "cover" if outlook.is_wolf else "heal"
        return Recommendation(ask.kind, save, why, victim, 1 - wolf[victim])
    ability = picking_ability(power)
    picks: list[Recommendation] = []
    while ability and ask.pickable and len(picks) < ask.picks:
        choose = (
            _protect
            if ability.effect in SAVING
            else _kill
            if ability.effect in _KILLING
            else _check
        )
        left = (seat for seat in ask.pickable if all(seat != pick.choice for pick in picks))
        picks.append(choose(outlook, replace(ask, options=(None, *left)), ability))
        if picks[-1].choice is None:
            return picks[-1]
    if len(picks) < 2:
        return picks[0] if picks else Recommendation(ask.kind, None, "unused")
    choice = choice_of([pick.about for pick in picks if pick.about])
    first, *others = (replace(pick, tied=()) for pick in picks)
    return replace(first, choice=choice, also=tuple(others))


def _check(outlook: Outlook, ask: Ask, _: Ability) -> Recommendation:
    wolf, seats = outlook.belief.wolf, _others(outlook, ask)
    seat = min(seats, key=lambda seat: abs(wolf[seat] - 0.5), default=None)
    if seat is None:
        return Recommendation(ask.kind, None, "pass")
    return Recommendation(ask.kind, seat, "check", seat, wolf[seat]).among(seats, wolf.__getitem__)


def _protect(outlook: Outlook, ask: Ask, ability: Ability) -> Recommendation:
    belief, knowledge = outlook.belief, outlook.knowledge
    if outlook.is_wolf:
        mate = next((seat for seat in ask.targets if belief.wolf[seat] == 1), None)
        return Recommendation(ask.kind, mate, "cover" if mate else "unused", mate)
    if (
        knowledge.day == 1
        and ability.undone_by
        and knowledge.board.roles_that_can(ability.undone_by)
    ):
        return Recommendation(ask.kind, None, "leave_to_witch")
    worth = partial(_worth, belief)
    seat = max(ask.targets, key=worth)
    if seat == outlook.seat:
        return Recommendation(ask.kind, seat, "protect_self", seat)
    chance, role = _likeliest_power(belief, seat)
    if chance >= _LIKELY:
        move = Recommendation(ask.kind, seat, "protect_power", seat, chance, role)
    else:
        move = Recommendation(ask.kind, seat, "protect", seat, 1 - belief.wolf[seat])
    return move.among(_others(outlook, ask), worth)


def _kill(outlook: Outlook, ask: Ask, ability: Ability) -> Recommendation:
    is_shot = ability.effect is Effect.SHOOT
    victim = None if is_shot else outlook.victim
    seats = [seat for seat in _others(outlook, ask) if seat != victim]
    if outlook.is_wolf:
        return _attack(outlook, replace(ask, options=tuple(seats)), "take" if is_shot else "attack")
    wolf = outlook.belief.wolf
    seat = max(seats, key=wolf.__getitem__, default=None)
    if seat is None:
        return Recommendation(ask.kind, None, "pass")
    strike, hold = _KILLING[ability.effect]
    is_last_chance = is_shot or victim == outlook.seat
    if wolf[seat] >= (_LIKELY if is_last_chance else _SURE_ENOUGH_TO_KILL):
        move = Recommendation(ask.kind, seat, strike, seat, wolf[seat])
    else:
        move = Recommendation(ask.kind, None, hold, seat, wolf[seat])
    return move.among(seats, wolf.__getitem__)


def _run(outlook: Outlook, ask: Ask) -> Recommendation:
    if not is_seer(outlook.knowledge.roles.get(outlook.seat)):
        return Recommendation(ask.kind, None, "stay_out")
    checked = any(isinstance(use, ev.Checked) for _, use in outlook.knowledge.secrets)
    return Recommendation(ask.kind, Act.RUN, "run_and_report" if checked else "run")


_CHOOSERS: Mapping[AskKind, Callable[[Outlook, Ask], Recommendation]] = {
    AskKind.VOTE: _vote,
    AskKind.ELECT: _leader,
    AskKind.BADGE: _leader,
    AskKind.ATTACK: _attack,
    AskKind.RUN: _run,
}
