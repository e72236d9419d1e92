"""The maxims that bear on ballots and on powers."""

from collections.abc import Iterator

from moonhollow.analysis.heuristics import Dilemma, Maxim
from moonhollow.analysis.situation import SeatPosition
from moonhollow.rules.asks import Act
from moonhollow.rules.boards import WolvesWin
from moonhollow.rules.roles.spec import Effect
from moonhollow.talk.reports import is_seer

LIKELY = 0.5
LOST = 0.7
CLEAR_GAP = 0.2
"""Between two seats' chances of being a wolf."""


def vote(s: SeatPosition) -> Iterator[Dilemma]:
    if not s.targets:
        return
    if s.role.is_wolf:
        yield from _wolf_vote(s)
        return
    likeliest, wagon = max(s.targets, key=s.suspicion), max(s.targets, key=s.calls.__getitem__)
    gap = s.suspicion(likeliest) - s.suspicion(s.move)
    if gap >= CLEAR_GAP:
        claim = s.claims.standing.get(s.move) if isinstance(s.move, int) else None
        is_lone = claim and claim.has_power and s.claims.claimants(claim) == [s.move]
        yield s.broke(Maxim.SPARE_LONE_CLAIM if is_lone else Maxim.VOTE_LIKELIEST, likeliest, gap)
    elif s.move != wagon and s.calls[wagon] >= 2 and s.suspicion(wagon) >= LIKELY:
        yield s.broke(Maxim.VOTE_TOGETHER, wagon, 0.3)
    elif s.calls[wagon] and s.suspicion(s.move) - s.suspicion(wagon) >= CLEAR_GAP:
        yield s.heeded(Maxim.VOTE_LIKELIEST, wagon, 0.4)


def _wolf_vote(s: SeatPosition) -> Iterator[Dilemma]:
    pack, calls = s.memory.pack or (s.me,), s.calls.__getitem__
    prey = max((seat for seat in s.targets if seat not in pack), key=calls, default=None)
    wagon = max(s.targets, key=calls)
    if prey is None or not calls(wagon):
        return
    if wagon in pack and s.public.wolf[wagon] >= LOST and calls(wagon) > calls(prey) + len(pack):
        yield from s.either(Maxim.DROP_LOST_MATE, wagon, prey, 0.3)
    elif calls(prey) and s.move != prey:
        yield s.broke(Maxim.JOIN_THE_WAGON, prey, 0.3)


def trust(s: SeatPosition) -> Iterator[Dilemma]:
    """A vote for sheriff, or the badge's heir."""
    if s.role.is_wolf or not s.targets:
        return
    maxim = Maxim.BADGE_TO_TRUSTED if s.me in s.memory.deaths else Maxim.ELECT_TRUSTED
    best = min(s.targets, key=s.suspicion)
    gap = (LIKELY if s.move is None else s.suspicion(s.move)) - s.suspicion(best)
    if gap >= CLEAR_GAP:
        yield s.broke(maxim, best, gap / 2)


def run(s: SeatPosition) -> Iterator[Dilemma]:
    if is_seer(s.role):
        yield from s.either(Maxim.SEER_RUNS, Act.RUN, None, 0.4)


def _check(s: SeatPosition) -> Iterator[Dilemma]:
    def doubt(chance: float) -> float:
        return min(chance, 1 - chance)

    best = max(s.targets, key=lambda seat: doubt(s.suspicion(seat)), default=None)
    gap = doubt(s.suspicion(best)) - doubt(s.suspicion(s.move))
    if gap >= CLEAR_GAP:
        yield s.broke(Maxim.CHECK_DOUBTFUL, best, gap)


def use_power(s: SeatPosition) -> Iterator[Dilemma]:
    """The maxims are for the village's powers, and for those that pick one seat."""
    victim = s.memory.victims.get(s.memory.day)
    if s.role.is_wolf or s.ask.picks > 1:
        return
    if Act.HEAL in s.ask.options and s.suspicion(victim) < LIKELY:
        maxim = Maxim.SAVE_FIRST_NIGHT if s.memory.day == 1 else Maxim.SAVE_TRUSTED
        yield from s.either(maxim, Act.HEAL, None, 0.6)
    elif s.effect is Effect.CHECK:
        yield from _check(s)
    elif s.effect is Effect.PROTECT:
        yield from _protect(s)
    elif s.effect is Effect.SHOOT:
        yield from _strike(s, s.targets, Maxim.SHOOT_LIKELY, Maxim.HOLD_FIRE)
    elif s.effect in (Effect.POISON, Effect.ATTACK) and s.move is not Act.HEAL:
        targets = [seat for seat in s.targets if seat != victim]
        yield from _strike(s, targets, Maxim.POISON_LIKELY, Maxim.HOLD_POISON)


def _strike(s: SeatPosition, targets: list[int], strike: Maxim, hold: Maxim) -> Iterator[Dilemma]:
    if not targets:
        return
    likeliest = max(targets, key=s.suspicion)
    chance = s.suspicion(likeliest)
    if chance < LIKELY:
        yield from s.either(hold, None, likeliest, 0.8)
    elif chance - s.suspicion(s.move) >= CLEAR_GAP:
        yield s.broke(strike, likeliest, 1)
    else:
        yield s.heeded(strike, None, 1)


def _protect(s: SeatPosition) -> Iterator[Dilemma]:
    for seat in s.targets:
        if seat in s.claims.seers and s.belief.chance(seat, *s.cards.seers) > LIKELY:
            other = next((other for other in (s.me, None) if other in s.ask.options), None)
            yield from s.either(Maxim.PROTECT_SEER, seat, other, 0.5)


def attack(s: SeatPosition) -> Iterator[Dilemma]:
    prey = [seat for seat in s.targets if seat not in s.memory.pack]
    if not prey:
        return
    if not isinstance(s.move, int) or s.move not in prey:
        yield s.broke(Maxim.SPARE_THE_PACK, min(prey, key=s.public.wolf.__getitem__), 0.7)
        return
    plain = {seat: s.belief.chance(seat, *s.cards.plain) for seat in prey}
    seer = max(prey, key=lambda seat: s.belief.chance(seat, *s.cards.seers))
    villagers, powers = sum(plain.values()), len(prey) - sum(plain.values())
    can_finish = s.memory.board.rules.wolves_win is WolvesWin.SLAUGHTER and s.memory.day > 1
    if can_finish and min(villagers, powers) < 1.5 and abs(villagers - powers) > 0.5:
        scarce = plain if villagers < powers else {seat: 1 - plain[seat] for seat in prey}
        best, worst = max(prey, key=scarce.__getitem__), min(prey, key=scarce.__getitem__)
        if scarce[best] - scarce[s.move] >= CLEAR_GAP:
            yield s.broke(Maxim.FINISH_A_GROUP, best, 0.9)
        elif scarce[s.move] - scarce[worst] >= CLEAR_GAP:
            yield s.heeded(Maxim.FINISH_A_GROUP, worst, 0.9)
    elif s.belief.chance(seer, *s.cards.seers) > LIKELY and s.public.wolf[seer] < LIKELY:
        yield from s.either(Maxim.HUNT_SEER, seer, max(prey, key=plain.__getitem__), 0.5)
