"""What a role can declare about itself.

A role does nothing here: it says what it is and which effects it may bring about. `night` and
`deaths` put its asks, and `effects` settles what comes of the answers. All other code asks a role
for a property, such as `role.is_wolf` or `role.can(Effect.SHOOT)`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from itertools import combinations
from typing import NamedTuple, TypeAlias

from moonhollow.rules.asks import Act, AskKind, Barred, Choice
from moonhollow.rules.refusals import Rule
from moonhollow.rules.seats import Seat, Side

PACK_WAKES = 30
"""The pack's place in the night's order. The other roles wake from 5 to 60."""


class Group(Enum):
    """What a role counts as when the referee looks for a winner."""

    WOLVES = auto()
    POWERS = auto()
    VILLAGERS = auto()
    OUTSIDERS = auto()
    """In neither group for 屠边, though among the rest when heads are counted."""


class Effect(StrEnum):
    ATTACK = auto()
    """Kills, unless the target is protected or healed."""
    PROTECT = auto()
    HEAL = auto()
    """Saves the pack's victim, whom the holder is told of for as long as it is unspent."""
    POISON = auto()
    """Kills, whatever else happens that night."""
    CHECK = auto()
    """Tells the holder whether the target checks as a wolf."""
    SHOOT = auto()
    """Kills at once, in front of the table."""
    SLEEP = auto()
    """Keeps off attack and poison. Kills on a second night running, or if the holder dies."""
    CHARM = auto()
    """The target dies with the holder, until the next night. A duel breaks it."""
    BIND = auto()
    """Makes lovers, who learn of each other and die together."""
    INSPECT = auto()
    """Tells the holder the target's role."""
    EXAMINE = auto()
    """Tells the holder whether the day's exile was a wolf."""
    TAKE = auto()
    """Kills together with the holder, in front of the table."""
    DUEL = auto()
    """Kills a wolf and ends the day, or else kills the holder."""


SPOKEN_AS: Mapping[Effect, Effect] = {Effect.SLEEP: Effect.PROTECT, Effect.EXAMINE: Effect.CHECK}
"""The table reports these in the words of a commoner power, so their holders count as able to."""


class Cause(Enum):
    """What a player died of. The table is not told."""

    ATTACK = auto()
    POISON = auto()
    EXILE = auto()
    VILLAGE_SHOT = auto()
    WOLF_SHOT = auto()
    SELF_DESTRUCT = auto()
    DUEL = auto()
    DREAM = auto()
    BOND = auto()
    """With a lover, a charmer or a dreamweaver."""


class Use(NamedTuple):
    """One effect that a seat brought about."""

    night: int
    effect: Effect
    target: Seat


class Situation(NamedTuple):
    """What a seat knows when it is asked to use its power."""

    seat: Seat
    night: int
    alive: Sequence[Seat]
    uses: Sequence[Use] = ()
    """Its own, so far."""
    victim: Seat | None = None
    """Whom the pack has attacked tonight."""
    may_heal_self: bool = False

    def has_used(self, effect: Effect) -> bool:
        return any(use.effect is effect for use in self.uses)

    @property
    def last_targets(self) -> list[Seat]:
        """Of the night before."""
        return [use.target for use in self.uses if use.night == self.night - 1]


Limit: TypeAlias = Callable[[Situation], Mapping[Choice, Rule]]
"""The choices that are forbidden just now, each with the rule that the referee cites."""


def not_oneself(now: Situation) -> Mapping[Choice, Rule]:
    return {now.seat: Rule.NOT_YOURSELF}


def not_twice_running(rule: Rule) -> Limit:
    return lambda now: dict.fromkeys(now.last_targets, rule)


@dataclass(frozen=True, slots=True)
class Ability:
    effect: Effect
    act: Act | None = None
    """How it is chosen, if it is aimed at the pack's victim. Otherwise the holder picks seats."""
    picks: int = 1
    limits: tuple[Limit, ...] = ()
    once: bool = False
    """Whether it can be used only once a match."""
    when_spent: Rule = Rule.POWER_USED
    undone_by: Effect | None = None
    """If that effect meets this one on a seat, nothing saves the seat from the attack."""

    @property
    def aims_at_victim(self) -> bool:
        return self.act is not None

    def is_spent(self, now: Situation) -> bool:
        return self.once and now.has_used(self.effect)


@dataclass(frozen=True, slots=True)
class Power:
    """One question to the holder, who may pass or use one of the abilities.

    At most one of them picks seats, since a seat in the answer must mean one thing.
    """

    ask: AskKind
    abilities: tuple[Ability, ...]
    may_pass: bool = field(default=True, kw_only=True)

    def ability_for(self, choice: Choice) -> Ability:
        act = choice if isinstance(choice, Act) else None
        return next(ability for ability in self.abilities if ability.act is act)

    def choices(self, now: Situation) -> tuple[tuple[Choice, ...], Barred]:
        """What the holder may choose, and what is barred."""
        barred: dict[Choice, Rule] = {}
        acts: list[Choice] = []
        seats: list[Choice] = []
        for ability in self.abilities:
            offered: Sequence[Choice] = (ability.act,) if ability.act else now.alive
            # A spent ability cites only that, so that the reason tells nothing of the night.
            if ability.is_spent(now):
                barred.update(dict.fromkeys(offered, ability.when_spent))
                continue
            for limit in ability.limits:
                barred.update(limit(now))
            if ability.act is None:
                free = [seat for seat in now.alive if seat not in barred]
                seats += free if ability.picks == 1 else combinations(free, ability.picks)
            elif ability.act not in barred:
                acts.append(ability.act)
        if self.may_pass or not seats:
            return (None, *acts, *seats), tuple(barred.items())
        # The first is taken for one who gives no answer, so it is not last night's again.
        first = min(seats, key=lambda seat: seat in now.last_targets)
        others = (seat for seat in seats if seat != first)
        return (first, *acts, *others), (*barred.items(), (None, Rule.MUST_CHOOSE))


@dataclass(frozen=True, slots=True)
class NightPower(Power):
    wakes: int
    """Its place in the night's order, before or after `PACK_WAKES`."""
    first_night_only: bool = False

    def __post_init__(self) -> None:
        if any(ability.effect is Effect.SHOOT for ability in self.abilities):
            raise ValueError("a shot is public: to kill at night, use POISON or ATTACK")


@dataclass(frozen=True, slots=True)
class DyingPower(Power):
    causes: frozenset[Cause]
    """The deaths that set it off."""

    def __post_init__(self) -> None:
        if any(ability.effect is not Effect.SHOOT for ability in self.abilities):
            raise ValueError("a dying power is used in public, and only SHOOT is announced")


@dataclass(frozen=True, slots=True)
class DayPower(Power):
    act: Act
    """The act out of turn that sets it off."""


class Insight(NamedTuple):
    """What a role is told each night, with no question put to it."""

    effect: Effect
    wakes: int


@dataclass(frozen=True, slots=True, kw_only=True)
class RoleSpec:
    side: Side
    """Whose win it shares, unless it wins by exile or is of the lovers' side."""
    group: Group
    in_pack: bool = False
    """Whether it knows the pack, talks with it at night, and votes on its attack."""
    inherits_attack: bool = False
    """Whether it attacks in the pack's place, once the pack is out."""
    can_be_attacked: bool = True
    checks_as_wolf: bool = False
    survives_exile: bool = False
    """It shows its card and stays, with no further part in any ballot."""
    wins_by_exile: bool = False
    """That is its one way to win, and it ends the match."""
    is_unique: bool = False
    """Whether a deck may hold only one."""
    interrupts: tuple[Act, ...] = ()
    """What it may do out of turn by day."""
    night: NightPower | None = None
    insight: Insight | None = None
    day: DayPower | None = None
    dying: DyingPower | None = None

    @property
    def powers(self) -> tuple[Power, ...]:
        return tuple(power for power in (self.night, self.day, self.dying) if power)

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return tuple(ability for power in self.powers for ability in power.abilities)

    @property
    def effects(self) -> frozenset[Effect]:
        own = [ability.effect for ability in self.abilities]
        own += [self.insight.effect] if self.insight else []
        own += [Effect.ATTACK] * (self.in_pack or self.inherits_attack)
        return frozenset([*own, *(SPOKEN_AS[effect] for effect in own if effect in SPOKEN_AS)])

    @property
    def wakes(self) -> int | None:
        """Its own place in the night's order, apart from the pack's."""
        waking = self.night or self.insight
        return waking.wakes if waking else None
