"""What the rules make certain: to the whole table, and to one seat alone.

Every fact is worked out from what the board's roles declare.
"""

from collections.abc import Mapping
from functools import cache, lru_cache

from moonhollow.belief.evidence import (
    CHECKED_AS_WOLVES,
    WOLVES,
    Count,
    Fact,
    Sign,
    at_least,
    holds,
    roles_where,
)
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board, Role, WolvesWin
from moonhollow.rules.proofs import PROVING, cards_shown, deaths_in
from moonhollow.rules.roles.spec import PACK_WAKES, Ability, Effect, not_oneself
from moonhollow.rules.seats import Seat
from moonhollow.rules.victory import SLAUGHTERS
from moonhollow.talk.roles import SAVING, cards_of

_PACK = roles_where(lambda role: role.spec.in_pack)
_SAVERS = roles_where(lambda role: role.effects.intersection(SAVING))
_PROOF_OF_PLAY = frozenset(
    {
        ev.NightFell,
        ev.FloorOpened,
        ev.Spoke,
        ev.BidsShown,
        ev.BallotCounted,
        ev.BadgePassed,
    }
)
"""These follow a death only if it did not end the match."""
_WORDINGS: Mapping[type, str] = {
    ev.Shot: "shot",
    ev.SelfDestructed: "self_destructed",
    ev.Duelled: "duelled",
    ev.Followed: "was_followed",
    ev.Exiled: "not_pardoned",
}
"""For what an event proves, short of showing a card."""
_LINGERING = (Effect.SLEEP, Effect.CHARM)
"""These kill in the night through anything that would save from the attack."""


class PublicFacts:
    """The facts in a match's public events."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.facts: list[Fact] = []
        self.alive = frozenset(board.seats)
        self._latest_death: int | None = None
        self._shooter: Seat | None = None
        self._exiled: Seat | None = None
        self._kills_since: list[tuple[frozenset[Seat], int]] = []
        """For each night: who was alive, and how many deaths since then were not the pack's."""

    def learn(self, moment: int, event: ev.Public) -> None:
        if self._latest_death is not None and self._proves_play(event):
            counts = [*_undecided(self.board, self.alive)]
            if self._exiled and (jesters := cards_of(self.board).jesters):
                counts.append(holds(self._exiled, frozenset(jesters), False))
            self.facts += [Fact(self._latest_death, "goes_on", count) for count in counts]
            self._latest_death = self._exiled = None
        if type(event) in PROVING:
            self._see_proof(moment, event)
        elif type(event) is ev.NightFell:
            self._kills_since.append((self.alive, 0))
        elif type(event) is ev.MatchEnded:
            for seat, role in enumerate(event.roles, 1):
                self._show(moment, "shown", seat, (role,))

    def _proves_play(self, event: ev.Public) -> bool:
        if type(event) is not ev.Shot:
            return type(event) in _PROOF_OF_PLAY
        # Shots that one seat fires together land together.
        return event.seat != self._shooter and not self.board.rules.hunter_shoots_first

    def _see_proof(self, moment: int, event: ev.Public) -> None:
        for seat, roles in cards_shown(event, self.board).items():
            self._show(moment, _WORDINGS.get(type(event), "shown"), seat, roles)
        match event:
            case ev.Dawn(dead=dead) if dead:
                self._count_kills(moment, len(dead) - 1)
            case ev.Shot():
                self._shooter = event.seat
            case ev.Exiled():
                self._exiled = event.seat
        if dead_now := deaths_in(event):
            self.alive, self._latest_death = self.alive.difference(dead_now), moment

    def _show(self, moment: int, kind: str, seat: Seat, roles: tuple[Role, ...]) -> None:
        self.facts.append(Fact(moment, kind, holds(seat, frozenset(roles)), seat, _sole(roles)))

    def _count_kills(self, moment: int, kills: int) -> None:
        """The pack kills one at most, so any more were killed by living roles of their own."""
        if not kills or _has_lovers(self.board):
            return
        killers = _night_killers(self.board)
        if all(len(ways) == 1 == ways[0].picks and ways[0].once for ways in killers.values()):
            self._kills_since = needed = [(alive, n + kills) for alive, n in self._kills_since]
        else:
            needed = [(self.alive, 1)]
        for alive, least in needed:
            count = at_least(least, killers, alive)
            self.facts.append(Fact(moment, "killer_lived", count))


def _sole(roles: tuple[Role, ...]) -> Role | None:
    return roles[0] if len(roles) == 1 else None


@cache
def _has_lovers(board: Board) -> bool:
    """If so, anyone may have died of grief, and a side that has won may have to play on."""
    return bool(board.roles_that_can(Effect.BIND))


@cache
def _night_killers(board: Board) -> dict[Role, list[Ability]]:
    """The roles that can kill at night apart from the pack's attack, with their ways of it."""
    deadly = (Effect.ATTACK, Effect.POISON, *_LINGERING)
    ways = {role: [a for a in role.spec.abilities if a.effect in deadly] for role in board.roles}
    return {role: abilities for role, abilities in ways.items() if abilities}


def _spoilers(board: Board, saving: Effect) -> set[Role]:
    """The roles, one of which must have acted if a seat died though it was protected or healed."""
    spoilers = {r for effect in (Effect.POISON, *_LINGERING) for r in board.roles_that_can(effect)}
    for role in board.roles:
        for undone_by in (ability.undone_by for ability in role.spec.abilities):
            if undone_by:
                spoilers.update((role,) if undone_by is saving else board.roles_that_can(undone_by))
    return spoilers


@lru_cache(1024)
def _undecided(board: Board, alive: frozenset[Seat]) -> tuple[Count, ...]:
    if _has_lovers(board):
        return (at_least(1, WOLVES, alive),)
    packs = (n for n in range(len(alive)) if not board.wolves_prevail(n, len(alive) - n))
    counts = [Count(alive, WOLVES, 1, max(packs, default=0))]
    if board.rules.wolves_win is WolvesWin.SLAUGHTER:
        groups = ({role for role in board.roles if role.spec.group is each} for each in SLAUGHTERS)
        counts += [at_least(1, group, alive) for group in groups if group]
    return tuple(counts)


class PrivateEvidence:
    """The facts and signs that one seat alone has. Its signs bear on whether a seat is a wolf."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.seat: Seat | None = None
        self.facts: list[Fact] = []
        self.signs: list[Sign] = []
        self._role: Role | None = None
        self.begin_night(frozenset())

    def begin_night(self, alive: frozenset[Seat]) -> None:
        self._awake = alive
        self._attack: tuple[Seat | None] | None = None
        """The pack's victim, if this seat was told."""
        self._used: dict[Seat, Effect] = {}

    def learn(self, moment: int, event: ev.Private) -> None:
        match event:
            case ev.PackVoted():
                self._attack = (event.target,)
                if self._role and self._role.spec.inherits_attack:
                    self.facts.append(Fact(moment, "pack_is_out", Count(self._awake, _PACK, 0, 0)))
            case ev.Inspected(target=seat, role=role):
                self.facts.append(Fact(moment, "inspected", holds(seat, role), seat, role))
            case ev.RoleDealt(seat=seat, role=role):
                self.seat, self._role = seat, role
                self.facts.append(Fact(moment, "own_role", holds(seat, role), seat, role))
            case ev.PackMet():
                roles = dict(zip(event.pack, event.roles, strict=False))
                self.facts += [
                    Fact(moment, "pack", holds(s, roles.get(s, _PACK)), s) for s in event.pack
                ]
            case ev.Checked(target=seat, is_wolf=is_wolf):
                way = "examined" if type(event) is ev.Examined else "found"
                kind = f"{way}_{'wolf' if is_wolf else 'good'}"
                self.facts.append(Fact(moment, kind, holds(seat, CHECKED_AS_WOLVES, is_wolf), seat))
            case ev.VictimShown() if self._wakes_after_pack:
                self._attack = (event.victim,)
                self._note(moment, "seen_attacked", event.victim)
            case ev.Lulled():
                self._used[event.target] = Effect.SLEEP
            case ev.Healed() | ev.Poisoned() | ev.Protected() | ev.Charmed():
                self._used[event.target] = event.effect

    def see_dawn(self, moment: int, dead: tuple[Seat, ...]) -> None:
        """Set the night's deaths against what this seat did and saw."""
        for seat, effect in self._used.items():
            if effect in SAVING and seat in dead and not _has_lovers(self.board):
                kind = "ward_died" if effect is Effect.PROTECT else "cure_failed"
                self._someone_acted(moment, kind, _spoilers(self.board, effect), seat, self._awake)
            elif effect in (Effect.PROTECT, Effect.SLEEP) and not dead:
                self._note(moment, "ward_on_quiet_night", seat)
        if self._attack is None:
            return
        [victim] = self._attack
        if victim is not None and victim not in dead and self._used.get(victim) not in SAVING:
            self._someone_acted(moment, "victim_lived", set(_SAVERS), victim, self._awake)
        killers = _night_killers(self.board)
        abilities = [ability for ways in killers.values() for ability in ways]
        spare_themselves = all(not_oneself in ability.limits for ability in abilities)
        for seat in () if _has_lovers(self.board) else dead:
            if seat != victim and self._used.get(seat) not in (Effect.POISON, *_LINGERING):
                suspects = self._awake - {seat} if spare_themselves else self._awake
                self._someone_acted(moment, "killed_apart", set(killers), seat, suspects)

    @property
    def _wakes_after_pack(self) -> bool:
        power = self._role.spec.night if self._role else None
        return power is None or power.wakes >= PACK_WAKES

    def _someone_acted(
        self, moment: int, kind: str, roles: set[Role], target: Seat, seats: frozenset[Seat]
    ) -> None:
        """One of these seats holds one of these roles, apart from the viewer."""
        # An attack of one's own leaves no event, so a seat that has one cannot rule itself out.
        abilities = self._role.spec.abilities if self._role else ()
        is_ruled_out = all(ability.effect is not Effect.ATTACK for ability in abilities)
        least = 1 + (is_ruled_out and self._role in roles and self.seat in seats)
        self.facts.append(Fact(moment, kind, at_least(least, roles, seats), target))

    def _note(self, moment: int, tell: str, target: Seat | None) -> None:
        if self.seat is not None and target is not None and target != self.seat:
            self.signs.append(Sign(moment, tell, (tell,), self.seat, target))
