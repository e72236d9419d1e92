"""The moments at which an evening may begin. Each goes by the person's own view, and no more."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeAlias

from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import tells_for
from moonhollow.players.player import Turn
from moonhollow.rules.asks import AskKind
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.talk.claims import Claims

READABLE = 0.75


class Situation:
    """A question to the person's seat, with all that the seat knows."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.me, self.kind = turn, turn.ask.seat, turn.ask.kind

    @cached_property
    def known(self) -> Knowledge:
        return Knowledge.of(self.turn.view.events)

    @cached_property
    def said(self) -> Claims:
        return Claims(self.turn.view.events)

    @cached_property
    def can_be_read(self) -> bool:
        """Whether sound reasoning points to a living wolf, so that it is no mere guess."""
        wolf = Belief.of(self.turn.view, tells_for(self.turn.view)).wolf
        return any(wolf[seat] >= READABLE for seat in self.known.alive)

    @property
    def living_seers(self) -> list[Seat]:
        """The others who claim to be one."""
        return [s for s in self.said.seers if s != self.me and s not in self.known.deaths]

    @property
    def is_my_speech(self) -> bool:
        """And the stand-in has told no story that the person would have to keep up."""
        return self.kind is AskKind.SPEAK and not self.said.claims_power(self.me)


Moment: TypeAlias = Callable[[Situation], bool]


def last_three(now: Situation) -> bool:
    return now.is_my_speech and len(now.known.alive) == 3


def rival_has_claimed(now: Situation) -> bool:
    return now.kind is AskKind.CAMPAIGN and len(now.living_seers) == 1


def two_seers(now: Situation) -> bool:
    """Neither has called the person a wolf, which would give the liar away."""
    if not (now.is_my_speech and len(seers := now.living_seers) == 2):
        return False
    return not any(now.said.checks[seer].get(now.me) for seer in seers) and now.can_be_read


def badge_has_spoken(now: Situation) -> bool:
    return now.is_my_speech and any(
        now.said.night_deaths[seat] == now.known.day and told.seat != now.me
        for seat, told in now.said.told_by_badge.items()
    )


def shot_to_fire(now: Situation) -> bool:
    """After some talk, and with enough of the match left to watch."""
    if now.kind is not AskKind.SHOOT:
        return False
    return bool(now.said.calls[1]) and len(now.known.alive) >= 5 and now.can_be_read


def packmate_poses(now: Situation) -> bool:
    seers = now.living_seers if now.is_my_speech else []
    return len(seers) == 2 and sum(seer in now.known.pack for seer in seers) == 1


def framed(now: Situation) -> bool:
    return now.is_my_speech and any(now.said.checks[s].get(now.me) for s in now.living_seers)


def last_of_the_pack(now: Situation) -> bool:
    if not now.is_my_speech:
        return False
    alive = now.known.alive
    return len(alive) <= 5 and [seat for seat in alive if seat in now.known.pack] == [now.me]
