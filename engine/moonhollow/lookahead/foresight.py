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
from moonhollow.rules.asks import Ask, Choice, seats_in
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
_ANOTHER_DAY = 0.2
"""A jester's chance, if today's ballot passes him over."""
_TELLING = (Effect.CHECK, Effect.INSPECT, Effect.BIND, Effect.DUEL)
"""Their worth is in what someone learns. `Foresight.duel` takes that into account."""
_NOTHING, _HEALED = Outcome({}), Outcome({}, frozenset({Effect.HEAL}))
_WOLF = GROUPS.index(Group.WOLVES)


@dataclass(frozen=True)
class Foresight:
    scene: Scene
    worlds: Worlds
    side: Side
    value: Value
    jester: Seat | None = None
    """The viewer, if its one way to win is its own exile."""

    @cached_property
    def exiles(self) -> Chances:
        """After each living seat's exile, or nobody's."""
        alive = self.scene.alive
        if self.jester:
            return {seat: 1.0 if seat == self.jester else _ANOTHER_DAY for seat in (*alive, None)}
        village = self._village(Time.DUSK, [*(Outcome({s: Fate.FALLING}) for s in alive), _NOTHING])
        if any(role.spec.survives_exile or role.spec.wins_by_exile for role in self.worlds.deck):
            seats = [seat - 1 for seat in alive]
            stays = self.worlds.where(lambda role: role.spec.survives_exile)[seats]
            wins = self.worlds.where(lambda role: role.spec.wins_by_exile)[seats]
            village[:-1] = np.select(
                [stays, wins], [village[-1], self._as_village(0)], village[:-1]
            )
        return self._expected([*alive, None], village)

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

    def duel(self, knight: Seat, role: Role, seat: Seat, said: Claims, unspoken: float) -> float:
        """Night falls if the seat is a wolf. If not, the table votes without the knight."""
        wolf = self.worlds.where(lambda role: role.is_wolf)[seat - 1]
        won, lost = (
            replace(
                self,
                scene=self.scene.after_duel(knight, role, seat, is_wolf=is_wolf),
                worlds=self.worlds.only(wolf == is_wolf),
            )
            for is_wolf in (True, False)
        )
        struck = won._village(Time.DUSK, [Outcome({seat: Fate.STRUCK})])
        return won._expected([seat], struck)[seat] + lost.today(
            Ballot(lost.scene, said, (), unspoken)
        )

    def revenges(self, wolf: Seat, seats: Sequence[Seat], fate: Fate, *dying: Seat) -> Chances:
        """If the wolf dies by day, with each of these seats or with none."""
        anyway = dict.fromkeys((*dying, wolf), Fate.STRUCK)
        outcomes = [*(Outcome({seat: fate, **anyway}) for seat in seats), Outcome(anyway)]
        return self._expected([*seats, None], self._village(Time.DUSK, outcomes))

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
        if ability and ability.effect in _TELLING:
            return {}
        if ability and ability.effect is Effect.SLEEP:
            return self._sleeps(ask.seat, ask.pickable)
        if ability and ability.effect is Effect.TAKE:
            return self.revenges(ask.seat, ask.pickable, Fate.FALLING)
        if ability and ability.effect is Effect.CHARM:
            return self.revenges(ask.seat, ask.pickable, Fate.STRUCK, *seats_in(victim))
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

    def _sleeps(self, me: Seat, seats: Sequence[Seat]) -> Chances:
        """A sleeper is safe from the attack, but dies with the dreamweaver or of a second night."""
        (fallen, quiet, healed), alive = self._night, self.scene.alive
        attacked, heals = self._guess(quiet - fallen, _OUTGUESSING), HEALS * self._may_heal
        struck = [Outcome({me: Fate.FALLING, seat: Fate.STRUCK}) for seat in seats]
        unsaved = heals * healed + (1 - heals) * fallen
        dragged = (1 - heals) * (self._village(Time.DAWN, struck) - fallen[alive.index(me)])
        places = [alive.index(seat) for seat in seats]
        after = (attacked * unsaved).sum(axis=0) + attacked[alive.index(me)] * dragged
        after += attacked[places] * (heals * healed + (1 - heals) * quiet - unsaved[places])
        if (sleeper := self.scene.sleeper) and sleeper in seats:
            both = [Outcome({victim: Fate.FALLING, sleeper: Fate.STRUCK}) for victim in alive]
            saved = Outcome({sleeper: Fate.STRUCK}, _HEALED.spends)
            killed = self._village(Time.DAWN, [*both, saved])
            unsaved = (attacked * killed[:-1]).sum(axis=0)
            after[seats.index(sleeper)] = heals * killed[-1] + (1 - heals) * unsaved
        return self._expected(seats, after)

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
        """By outcome and world. For a third side, what `_expected` will turn into its chance."""
        scene = self.scene
        if scene.bonds:
            outcomes = [outcome.with_followers(scene.bonds) for outcome in outcomes]
        village = self.value.chances(Inputs.of(scene, time, outcomes, self.worlds.traits))
        if not scene.lovers:
            return village
        one, other = self.worlds.where(lambda role: role.is_wolf)[[s - 1 for s in scene.lovers]]
        left = [{*scene.alive} - outcome.fates.keys() for outcome in outcomes]
        # The value knows two sides, so a third goes by its share of the living.
        own = np.array([(scene.lovers[0] in each) * (2 / max(2, len(each))) ** 2 for each in left])
        return np.where(one != other, self._as_village(own[:, None]), village)

    def _as_village(self, own: Floats | float) -> Floats | float:
        return own if self.side is Side.VILLAGE else 1 - own

    def _expected(self, moves: Sequence[Choice], village: Floats) -> Chances:
        chances = (village @ self.worlds.weights).clip(0, 1)
        own = chances if self.side is Side.VILLAGE else 1 - chances
        return dict(zip(moves, own.tolist(), strict=True))
