"""One side's chance of winning after each move, averaged over the worlds of a belief."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from moonhollow.belief.placements import Floats
from moonhollow.lookahead.ballot import Ballot
from moonhollow.lookahead.counting import GROUPS
from moonhollow.lookahead.scene import Fate, Scene, Time
from moonhollow.lookahead.value import POWERS, Inputs, Outcome, Value
from moonhollow.lookahead.worlds import Worlds
from moonhollow.rules.asks import Ask, Choice
from moonhollow.rules.boards import Role
from moonhollow.rules.roles.spec import Effect, Group, Power
from moonhollow.rules.seats import Seat, Side
from moonhollow.talk.claims import Claims
from moonhollow.talk.roles import SAVING, picking_ability, saving_act

Chances: TypeAlias = dict[Choice, float]

HEALS = 0.8
"""The chance that a witch who can save the victim does."""
COUNTERS = 0.85
"""The chance that a living power role contests a false claim to it."""
_GUESSING, _OUTGUESSING = 0.06, 0.25
"""In chance of winning: how far the other side's pick at night may stray from its best. A pack
that may meet a guard strays much further, since it expects him at the obvious door."""
_LIKELY_VICTIMS = 3
_NOTHING, _HEALED = Outcome({}), Outcome({}, frozenset({Effect.HEAL}))
_WOLF = GROUPS.index(Group.WOLVES)


@dataclass(frozen=True)
class Foresight:
    scene: Scene
    worlds: Worlds
    side: Side
    value: Value

    @cached_property
    def exiles(self) -> Chances:
        """After each living seat's exile, or nobody's."""
        outcomes = [*(Outcome({seat: Fate.FALLING}) for seat in self.scene.alive), _NOTHING]
        return self._expected([*self.scene.alive, None], self._village(Time.DUSK, outcomes))

    def today(self, ballot: Ballot) -> float:
        """If the ballot goes as it looks set to."""
        return sum(chance * self.exiles[seat] for seat, chance in ballot.exiles().items())

    def votes(
        self, ballot: Ballot, bloc: Collection[Seat], followers: float = 0
    ) -> dict[Seat, float]:
        """If these voters all pick each target, and bring so many others with them."""
        after = ballot.exiles_if(bloc, followers) @ [self.exiles[s] for s in ballot.targets]
        return dict(zip(ballot.targets, after.tolist(), strict=True))

    def claim(
        self,
        seat: Seat,
        role: Role,
        holder: tuple[Seat, float] | None,
        said: Claims,
        tied: Sequence[Seat],
        unspoken: float,
    ) -> float:
        """If the seat claims the role. `holder` may contest it, and has a chance of being able."""

        def today(rival: Seat | None) -> float:
            scene = self.scene.with_claim(seat, role, rival)
            return replace(self, scene=scene).today(Ballot(scene, said, tied, unspoken))

        countered = holder[1] * COUNTERS if holder else 0
        return (1 - countered) * today(None) + (countered * today(holder[0]) if holder else 0)

    @cached_property
    def attacks(self) -> Chances:
        """For the pack, which must reckon with the antidote and with a guard."""
        fallen, quiet, healed = self._night
        guarded = self._is_alive(Effect.PROTECT) * self._guess(quiet - fallen)
        heals = HEALS * self._may_heal
        after = guarded * quiet + (1 - guarded) * (heals * healed + (1 - heals) * fallen)
        return self._expected([*self.scene.alive, None], np.vstack([after, quiet]))

    def uses(self, power: Power, ask: Ask, victim: Seat | None, time: Time) -> Chances:
        """For a role's own power, one seat at a time. Empty for one that only informs.

        `victim` is the pack's tonight, if known, and `time` is when a dying power would land.
        """
        ability = picking_ability(power)
        if ability and ability.effect in SAVING:
            return self._wards(ask.pickable, clashes=ability.undone_by is Effect.HEAL)
        if ability and ability.effect is Effect.CHECK:
            return {}
        spends = frozenset({ability.effect} if ability else ())
        moves: dict[Choice, Outcome] = {s: Outcome({s: Fate.STRUCK}, spends) for s in ask.pickable}
        moves[None] = _NOTHING
        if Effect.SHOOT in spends:
            return self._expected([*moves], self._village(time, [*moves.values()]))
        victims = {victim: 1.0} if victim else self._likely_victims()
        chances = dict.fromkeys(moves, 0.0)
        for seat, likelihood in victims.items():
            outcomes = [Outcome({seat: Fate.FALLING, **o.fates}, o.spends) for o in moves.values()]
            for move, chance in self._expected(
                [*moves], self._village(Time.DAWN, outcomes)
            ).items():
                chances[move] += likelihood * chance
        if save := saving_act(power, ask):
            chances |= self._expected([save], self._village(Time.DAWN, [_HEALED]))
        return chances

    def heads(self) -> tuple[tuple[int, int, int], float]:
        """The likeliest count of living wolves, with the chance of it, and the others' means."""
        counts, weights = self._living[:, :, :3].sum(axis=1), self.worlds.weights
        chances = np.bincount(counts[:, _WOLF].astype(int), weights)
        wolves = int(chances.argmax())
        _, villagers, powers = counts[counts[:, _WOLF] == wolves].mean(axis=0).round().tolist()
        return (wolves, int(villagers), int(powers)), float(chances[wolves])

    def chance_alive(self, effect: Effect) -> float:
        """That a power role with this effect is."""
        return float(self._is_alive(effect) @ self.worlds.weights)

    def _wards(self, seats: Sequence[Seat], *, clashes: bool) -> Chances:
        fallen, quiet, healed = self._night
        attacked, heals = self._guess(quiet - fallen, _OUTGUESSING), HEALS * self._may_heal
        unguarded = heals * healed + (1 - heals) * fallen
        guarded = heals * (fallen if clashes else healed) + (1 - heals) * quiet
        idle = (attacked * unguarded).sum(axis=0)
        after = np.vstack([idle + attacked * (guarded - unguarded), idle])
        chances = self._expected([*self.scene.alive, None], after)
        return {seat: chances[seat] for seat in (*seats, None)}

    def _likely_victims(self) -> dict[Seat, float]:
        fallen, quiet, _ = self._night
        chances = (self._guess(quiet - fallen) @ self.worlds.weights).clip(1e-6).tolist()
        likeliest = sorted(zip(chances, self.scene.alive, strict=True))[-_LIKELY_VICTIMS:]
        return {seat: chance / sum(each for each, _ in likeliest) for chance, seat in likeliest}

    @cached_property
    def _night(self) -> tuple[Floats, Floats, Floats]:
        """By world: if each living seat falls to the pack, if none does, and if it is healed."""
        falls = [Outcome({seat: Fate.FALLING}) for seat in self.scene.alive]
        chances = self._village(Time.DAWN, [*falls, _NOTHING, _HEALED])
        return chances[:-2], chances[-2], chances[-1]

    def _guess(self, losses: Floats, straying: float = _GUESSING) -> Floats:
        """By living seat and world: where the other side will be tonight, from what is at stake.

        It cannot see the deal either, so it goes by each seat's loss over all worlds.
        """
        is_good = 1 - self._living[:, :, _WOLF].T
        weights = np.abs(self.worlds.weights) * is_good
        at_stake = (losses * weights).sum(axis=1) / (weights.sum(axis=1) + 1e-9)
        odds = np.exp(at_stake / straying)[:, None] * is_good
        chances: Floats = odds / (odds.sum(axis=0) + 1e-9)
        return chances

    @property
    def _may_heal(self) -> Floats:
        return self._is_alive(Effect.POISON) * (Effect.HEAL in self.scene.potions)

    def _is_alive(self, effect: Effect) -> Floats:
        found: Floats = self._living[:, :, len(GROUPS) + POWERS.index(effect)].max(axis=1)
        return found

    @cached_property
    def _living(self) -> Floats:
        return self.worlds.traits.take([seat - 1 for seat in self.scene.alive], 1)

    def _village(self, time: Time, outcomes: Sequence[Outcome]) -> Floats:
        return self.value.chances(Inputs.of(self.scene, time, outcomes, self.worlds.traits))

    def _expected(self, moves: Sequence[Choice], village: Floats) -> Chances:
        chances = (village @ self.worlds.weights).clip(0, 1)
        own = chances if self.side is Side.VILLAGE else 1 - chances
        return dict(zip(moves, own.tolist(), strict=True))
