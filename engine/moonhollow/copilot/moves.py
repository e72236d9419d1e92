"""The move that the copilot recommends for each kind of ask."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from moonhollow.belief.posterior import Belief
from moonhollow.copilot.outlook import Outlook
from moonhollow.lookahead.foresight import Chances
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, Ask, AskKind, Choice, choice_of
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.roles.spec import Effect, Power
from moonhollow.rules.seats import Seat
from moonhollow.talk.roles import (
    SAVING,
    cards_of,
    is_seer,
    picking_ability,
    saving_act,
)
from moonhollow.text.catalogue import Words

_KILLING = {
    Effect.POISON: ("poison", "keep_poison"),
    Effect.ATTACK: ("kill", "keep_kill"),
    Effect.SHOOT: ("shoot", "hold_fire"),
    Effect.TAKE: ("shoot", "hold_fire"),
}
"""The wordings for striking and for holding back."""
_CLEAR_GAIN = 0.01
"""In chance of winning. Less is within the value's own error, so the plain move stands."""
_BOLD = 0.05
"""What it takes for a power that ends the talk."""
_ON_MERIT = 0.3
"""A vote that decides nothing still tells the table something, so its exile's value counts too."""
_NEAR = 0.1
"""How far behind the likeliest wolf a seat may be, and again for each of two calls on it."""
_LOST = 0.85
_LEAST_DOUBT = 0.4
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
    other: Seat | None = None
    """The likeliest wolf, if the vote is for another."""
    calls: int = 0
    """How many others have called for this vote."""
    wins: tuple[tuple[Choice, float], ...] = ()
    """The seat's chance of winning after each answer that can be foreseen."""

    def text(self, words: Words) -> str:
        text = words(
            f"copilot.{'tied' if self.tied else 'move'}.{self.why}",
            seats=words.listing(self.tied),
            seat=self.about,
            chance=percent(self.chance),
            other=self.other,
            calls=self.calls,
            role=words(f"roles.{self.role}.name") if self.role else "",
        )
        return words("phrases.gap").join([text, *(pick.text(words) for pick in self.also)])


def percent(chance: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def recommend(outlook: Outlook, ask: Ask | None) -> Recommendation | None:
    """For the ask if it is a choice that beliefs bear on, or else for the coming vote."""
    knowledge, choose = outlook.knowledge, _CHOOSERS.get(ask.kind) if ask else None
    if ask and (power := outlook.power_for(ask)):
        choose = partial(_use_power, power)
    if not (ask and choose):
        if knowledge.result or outlook.seat in knowledge.deaths:
            return None
        if act := _out_of_turn(outlook):
            return act
        is_night = ask is not None and ask.kind is AskKind.WOLF_TALK
        if is_night and not knowledge.board.rules.allows_attack(knowledge.day):
            return None
        kind, seats = (AskKind.ATTACK, ()) if is_night else (AskKind.VOTE, knowledge.tied)
        ask, choose = (
            Ask(outlook.seat, 0, kind, (None, *(seats or knowledge.voters))),
            _CHOOSERS[kind],
        )
    chances = outlook.chances(ask)
    return replace(choose(outlook, ask, chances), wins=tuple(chances.items()))


def _out_of_turn(outlook: Outlook) -> Recommendation | None:
    """A duel, or a self-destruct that takes a life, where it is clearly better than the vote."""
    known, role, wolf = outlook.knowledge, outlook.role, outlook.belief.wolf
    if not (role and role.spec.day) or known.phase is not Phase.TALK:
        return None
    act = role.spec.day.act
    if act not in known.board.interrupts_of(role) or outlook.seat in known.has_duelled:
        return None
    suspects = [s for s in known.alive if wolf[s] > _LEAST_DOUBT and s not in known.lovers]
    chances = outlook.duels(suspects) if act is Act.DUEL else outlook.blasts
    seat = max(chances, key=chances.__getitem__)
    if not isinstance(seat, int) or chances[seat] < outlook.foresight.today(outlook.ballot) + _BOLD:
        return None
    why = "duel" if act is Act.DUEL else "blast"
    return Recommendation(AskKind.SPEAK, act, why, seat, wolf[seat])


def _others(outlook: Outlook, ask: Ask) -> list[Seat]:
    """Less a lover, unless the move is a favour."""
    spared = () if ask.kind in (AskKind.ELECT, AskKind.BADGE) else outlook.knowledge.lovers
    return [seat for seat in ask.targets if seat != outlook.seat and seat not in spared]


def _prey(outlook: Outlook, ask: Ask) -> list[Seat]:
    return [seat for seat in _others(outlook, ask) if outlook.belief.wolf[seat] < 1]


def _best(outlook: Outlook, seats: Sequence[Seat], worth: Callable[[Seat], float]) -> list[Seat]:
    """The best seat with its equals, whose worths differ only by the worlds that were drawn."""
    belief, best = outlook.belief, max(seats, key=worth)

    def marks(seat: Seat) -> list[float]:
        roles = (belief.chance(seat, role) for role in belief.possible.deals.roles)
        return [outlook.table.wolf[seat], outlook.calls[seat], *roles]

    pairs = ((seat, zip(marks(seat), marks(best), strict=True)) for seat in seats)
    return [seat for seat, both in pairs if all(abs(a - b) < TOO_CLOSE for a, b in both)]


def _at(ask: Ask, seats: Sequence[Seat], why: str, chance: float, **more: Any) -> Recommendation:
    """The first of these equal seats."""
    tied = tuple(seats) if len(seats) > 1 else ()
    return Recommendation(ask.kind, seats[0], why, seats[0], chance, tied=tied, **more)


def _likeliest_power(belief: Belief, seat: Seat) -> tuple[float, Role | None]:
    powers = (role for role in belief.possible.deals.roles if role.has_power)
    return max(((belief.chance(seat, role), role) for role in powers), default=(0.0, None))


def _as_seer(outlook: Outlook, seat: Seat) -> float:
    """At night the seer is the plain pick, whose worth to the table the value knows least well."""
    seers = cards_of(outlook.knowledge.board).seers
    return 3 * _CLEAR_GAIN * outlook.belief.chance(seat, *seers) * (1 - outlook.table.wolf[seat])


def _vote(outlook: Outlook, ask: Ask, chances: Chances) -> Recommendation:
    if (seats := _others(outlook, ask)) and (why := _own_aim(outlook)):
        return _vote_for_own_aim(outlook, ask, seats, chances, why)
    if outlook.is_wolf:
        return _wolf_vote(outlook, ask, chances)
    wolf, merits = outlook.belief.wolf, outlook.foresight.exiles
    seats = [seat for seat in _others(outlook, ask) if wolf[seat]]
    if not seats:
        return Recommendation(ask.kind, None, "abstain")
    likeliest = max(seats, key=wolf.__getitem__)
    jesters = cards_of(outlook.knowledge.board).jesters
    near = wolf[likeliest] - _NEAR - outlook.belief.chance(likeliest, *jesters)
    seats = [s for s in seats if wolf[s] > near - _NEAR * min(2, outlook.calls[s])]
    worths = {seat: chances.get(seat, 0) + _ON_MERIT * merits.get(seat, 0) for seat in seats}
    worths[likeliest] += 3 * _CLEAR_GAIN
    best = _best(outlook, seats, worths.__getitem__)
    seat = best[0]
    if wolf[seat] > wolf[likeliest] - TOO_CLOSE:
        return _at(ask, best, "vote", wolf[seat])
    why = "vote_called" if outlook.calls[seat] > outlook.calls[likeliest] else "vote_safer"
    return _at(ask, best[:1], why, wolf[seat], other=likeliest, calls=outlook.calls[seat])


def _own_aim(outlook: Outlook) -> str | None:
    """The wording for a seat that plays for neither the village nor a pack that it knows."""
    role, lovers = outlook.role, outlook.knowledge.lovers
    if role and not (role.is_good or role.is_wolf):
        return "bait" if role.spec.wins_by_exile else "serve"
    wolves = sorted(outlook.belief.wolf[seat] for seat in lovers)
    return "elope" if wolves == [0, 1] else None


def _vote_for_own_aim(
    outlook: Outlook, ask: Ask, seats: Sequence[Seat], chances: Chances, why: str
) -> Recommendation:
    wolf, table = outlook.belief.wolf, outlook.table.wolf
    if why == "bait":
        return _at(ask, [min(seats, key=table.__getitem__)], why, 0)
    # Between equals, a minion spares a likely wolf, and lovers go with the table.
    leaning = {seat: -wolf[seat] if why == "serve" else table[seat] for seat in seats}
    seat = max(seats, key=lambda s: chances.get(s, 0) + _CLEAR_GAIN * leaning[s])
    return _at(ask, [seat], why, 1 - wolf[seat] if why == "serve" else table[seat])


def _wolf_vote(outlook: Outlook, ask: Ask, chances: Chances) -> Recommendation:
    """A vote that nobody else casts exiles nobody, and stands out."""
    table, calls, prey = outlook.table.wolf, outlook.calls, _prey(outlook, ask)
    called, exiles = [seat for seat in prey if calls[seat]], outlook.ballot.exiles()
    best = (
        _best(outlook, called or prey, lambda s: chances.get(s, 0) + table[s] / 20) if prey else []
    )
    for mate in (seat for seat in _others(outlook, ask) if seat not in prey and calls[seat]):
        gain = max((chances.get(seat, 0) for seat in called), default=0) - chances.get(mate, 0)
        if exiles.get(mate, 0) > _LOST and gain < _CLEAR_GAIN * 4:
            return _at(ask, [mate], "give_up", table[mate], calls=calls[mate])
    if not best:
        return Recommendation(ask.kind, None, "abstain")
    if called:
        return _at(ask, best[:1], "join", table[best[0]], calls=calls[best[0]])
    return _at(ask, _best(outlook, prey, table.__getitem__), "frame", max(table[s] for s in prey))


def _leader(outlook: Outlook, ask: Ask, _: Chances) -> Recommendation:
    """Whom to elect, or to leave the badge to."""
    belief, table, seats = outlook.belief, outlook.table.wolf, _others(outlook, ask)
    cards = cards_of(outlook.knowledge.board)
    if outlook.is_wolf and (pack := [seat for seat in seats if belief.wolf[seat] == 1]):
        best = _best(outlook, pack, lambda seat: -table[seat])
        return _at(ask, best, f"{ask.kind}_packmate", table[best[0]])
    if outlook.is_wolf and ask.kind is AskKind.ELECT and seats:
        best = _best(outlook, seats, lambda seat: belief.chance(seat, *cards.plain))
        return _at(ask, best, "elect_harmless", 0)
    if seats and not outlook.is_wolf:
        best = _best(outlook, seats, lambda s: belief.chance(s, *cards.seers) / 2 - belief.wolf[s])
        if (wolf := belief.wolf[best[0]]) < (1 if ask.kind is AskKind.ELECT else _LIKELY):
            return _at(ask, best, ask.kind.value, 1 - wolf)
    return Recommendation(ask.kind, None, f"{ask.kind}_nobody")


def _attack(outlook: Outlook, ask: Ask, chances: Chances, why: str = "attack") -> Recommendation:
    if not (prey := _prey(outlook, ask)):
        return Recommendation(ask.kind, None, "pass")
    best = _best(outlook, prey, lambda seat: chances.get(seat, 0) + _as_seer(outlook, seat))
    chance, role = _likeliest_power(outlook.belief, best[0])
    if chance >= _LIKELY:
        return _at(ask, best, f"{why}_power", chance, role=role)
    return _at(ask, best, why, outlook.table.wolf[best[0]])


def _use_power(power: Power, outlook: Outlook, ask: Ask, chances: Chances) -> Recommendation:
    """Save the pack's victim if that is open and best. Otherwise pick seats, one by one."""
    wolf, victim, save = outlook.belief.wolf, outlook.victim, saving_act(power, ask)
    if save and victim and chances[save] > max(chances.values()) - _benefit_of_custom(outlook):
        why = "heal_self" if victim == outlook.seat else "cover" if outlook.is_wolf else "heal"
        return Recommendation(ask.kind, save, why, victim, 1 - wolf[victim])
    ability = picking_ability(power)
    if ability and ask.pickable and ability.effect in _WHOLE_CHOOSERS:
        return _WHOLE_CHOOSERS[ability.effect](outlook, ask, chances)
    picks: list[Recommendation] = []
    while ability and ask.pickable and len(picks) < ask.picks:
        left = (seat for seat in ask.pickable if all(seat != pick.choice for pick in picks))
        rest = replace(ask, options=(None, *left))
        if ability.effect in SAVING:
            picks.append(_protect(outlook, rest, chances))
        elif ability.effect in _KILLING:
            picks.append(_kill(outlook, rest, chances, ability.effect))
        else:
            picks.append(_check(outlook, rest))
        if picks[-1].choice is None:
            return picks[-1]
    if len(picks) < 2:
        return picks[0] if picks else Recommendation(ask.kind, None, "unused")
    choice = choice_of([pick.about for pick in picks if pick.about])
    first, *others = (replace(pick, tied=()) for pick in picks)
    return replace(first, choice=choice, also=tuple(others))


def _sleep(outlook: Outlook, ask: Ask, chances: Chances) -> Recommendation:
    wolf, last = outlook.belief.wolf, outlook.foresight.scene.sleeper
    seats = [s for s in ask.targets if s != last or wolf[s] > _LIKELY] or ask.targets
    seat = max(seats, key=chances.__getitem__)
    if seat == last or wolf[seat] > _LIKELY:
        return _at(ask, [seat], "sleep_again" if seat == last else "sleep_suspect", wolf[seat])
    return _at(ask, [seat], "sleep", 1 - wolf[seat])


def _charm(outlook: Outlook, ask: Ask, chances: Chances) -> Recommendation:
    seats = tuple(seat for seat in ask.targets if seat != outlook.victim)
    return _attack(outlook, replace(ask, options=seats), chances, "charm")


def _inspect(outlook: Outlook, ask: Ask, _: Chances) -> Recommendation:
    belief = outlook.belief

    def doubt(seat: Seat) -> float:
        return -max(belief.chance(seat, role) for role in belief.possible.deals.roles)

    return _at(ask, _best(outlook, ask.targets, doubt), "inspect", 0)


def _bind(outlook: Outlook, ask: Ask, _: Chances) -> Recommendation:
    seat = next(seat for seat in ask.pickable if seat != outlook.seat)
    both = choice_of([outlook.seat, seat])
    return Recommendation(ask.kind, both, "bind", seat, outlook.belief.wolf[seat])


def _duel(outlook: Outlook, ask: Ask, chances: Chances) -> Recommendation:
    wolf, seats = outlook.belief.wolf, _others(outlook, ask) or ask.targets
    near = max(wolf[seat] for seat in seats) - _NEAR
    seat = max((seat for seat in seats if wolf[seat] > near), key=chances.__getitem__)
    return _at(ask, [seat], "duel", wolf[seat])


def _benefit_of_custom(outlook: Outlook) -> float:
    """People expect a save on the first night, and read much into a death then. Bots do not."""
    return _CLEAR_GAIN * (8 if outlook.knowledge.day == 1 and not outlook.is_wolf else 1)


def _check(outlook: Outlook, ask: Ask) -> Recommendation:
    wolf, seats = outlook.belief.wolf, _others(outlook, ask)
    if not seats:
        return Recommendation(ask.kind, None, "pass")
    best = _best(outlook, seats, lambda seat: -abs(wolf[seat] - 0.5))
    return _at(ask, best, "check", wolf[best[0]])


def _protect(outlook: Outlook, ask: Ask, chances: Chances) -> Recommendation:
    belief = outlook.belief
    if outlook.is_wolf:
        mate = next((seat for seat in ask.targets if belief.wolf[seat] == 1), None)
        return Recommendation(ask.kind, mate, "cover" if mate else "unused", mate)
    best = _best(outlook, ask.targets, lambda seat: chances[seat] + _as_seer(outlook, seat))
    if outlook.knowledge.day == 1 and chances[None] > chances[best[0]]:
        return Recommendation(ask.kind, None, "leave_to_witch")
    if best[0] == outlook.seat:
        return _at(ask, best[:1], "protect_self", 0)
    chance, role = _likeliest_power(belief, best[0])
    if chance >= _LIKELY:
        return _at(ask, best, "protect_power", chance, role=role)
    return _at(ask, best, "protect", 1 - belief.wolf[best[0]])


def _kill(outlook: Outlook, ask: Ask, chances: Chances, effect: Effect) -> Recommendation:
    is_shot = effect in (Effect.SHOOT, Effect.TAKE)
    seats = [seat for seat in _others(outlook, ask) if is_shot or seat != outlook.victim]
    if outlook.is_wolf:
        ask = replace(ask, options=tuple(seats))
        return _attack(outlook, ask, chances, "take" if is_shot else "attack")
    if not seats:
        return Recommendation(ask.kind, None, "pass")
    wolf, (strike, hold) = outlook.belief.wolf, _KILLING[effect]
    likeliest = _best(outlook, seats, wolf.__getitem__)
    best = _best(outlook, seats, lambda seat: chances[seat] + _CLEAR_GAIN * (seat in likeliest))
    if chances[best[0]] < chances[None] + _CLEAR_GAIN or wolf[best[0]] < _LEAST_DOUBT:
        return replace(_at(ask, likeliest, hold, wolf[likeliest[0]]), choice=None)
    return _at(ask, best, strike, wolf[best[0]])


def _run(outlook: Outlook, ask: Ask, _: Chances) -> Recommendation:
    if not is_seer(outlook.knowledge.roles.get(outlook.seat)):
        return Recommendation(ask.kind, None, "stay_out")
    checked = any(isinstance(use, ev.Checked) for _, use in outlook.knowledge.secrets)
    return Recommendation(ask.kind, Act.RUN, "run_and_report" if checked else "run")


_CHOOSERS: Mapping[AskKind, Callable[[Outlook, Ask, Chances], Recommendation]] = {
    AskKind.VOTE: _vote,
    AskKind.ELECT: _leader,
    AskKind.BADGE: _leader,
    AskKind.ATTACK: _attack,
    AskKind.RUN: _run,
}
_WHOLE_CHOOSERS: Mapping[Effect, Callable[[Outlook, Ask, Chances], Recommendation]] = {
    Effect.SLEEP: _sleep,
    Effect.CHARM: _charm,
    Effect.INSPECT: _inspect,
    Effect.BIND: _bind,
    Effect.DUEL: _duel,
}
