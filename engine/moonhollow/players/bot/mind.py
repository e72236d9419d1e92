"""All that one decision is made from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeAlias

from moonhollow.belief.assumptions import Assumption
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.players.bot.memory import Memory
from moonhollow.players.bot.tactics import Tactics
from moonhollow.players.bot.wariness import Wariness
from moonhollow.players.player import Turn
from moonhollow.rules.asks import Choice
from moonhollow.rules.boards import Role
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance
from moonhollow.talk.phrasing import Line, Phraser

Wording: TypeAlias = Line | Callable[[], Line]
"""A function if it is costly to work out, to be called only if someone will read it."""


def worded(wording: Wording) -> Line:
    return wording() if callable(wording) else wording


class Decision(NamedTuple):
    choice: Choice
    motive: Wording


class Utterance(NamedTuple):
    stances: tuple[Stance, ...]
    motive: Wording
    script: Callable[[Phraser], Sequence[Line]]
    """Called only if someone will read it. It draws on the phraser's luck, never the mind's."""


class Recollection(NamedTuple):
    """What a bot carries from one turn to the next."""

    tactics: Tactics
    memory: Memory
    tracker: Tracker
    wariness: Wariness | None
    hunches: Mapping[Seat, float]
    """A like or dislike of each seat, which lasts all match."""


class Mind:
    def __init__(self, turn: Turn, luck: int, recollection: Recollection) -> None:
        tactics, memory, tracker, wariness, self.hunches = recollection
        self.ask = turn.ask
        self.me = turn.ask.seat
        self.role = memory.roles[self.me]
        self.is_wolf = self.role is Role.WEREWOLF
        self.day = memory.day
        self.board = memory.board
        self.tactics = tactics
        self.memory = memory
        self.claim = memory.claims.get(self.me)
        self.wariness = wariness
        if wariness:
            wariness.follow(turn.view.events)
        self._turn = turn
        self._luck = luck
        self._tracker = tracker
        self._part: tuple[Role | None, Mapping[Seat, bool]] | None = None

    @cached_property
    def others(self) -> list[Seat]:
        """The living, as far as the table knows."""
        return [seat for seat in self.memory.alive if seat != self.me]

    @cached_property
    def rng(self) -> Random:
        # Not the turn's own generator, which a second look at the same turn would find used.
        return Random(self._turn.luck)

    def dares(self, chance: float) -> bool:
        return self.rng.random() < chance

    def leaning(self, name: str) -> float:
        """From 0 to 1, and the same for this name all match long."""
        return leaning(self._luck, name)

    def best(self, seats: Iterable[Seat], worth: Callable[[Seat], float]) -> Seat:
        """Ties go by lot, so that no seat number is favoured."""
        return max(seats, key=lambda seat: worth(seat) + self.rng.random() * 1e-3)

    @cached_property
    def belief(self) -> Belief:
        """What I really think."""
        return self._warily(self._following().belief([] if self.is_wolf else self._framers()))

    @cached_property
    def public(self) -> Belief:
        """What an onlooker thinks."""
        return self._warily(self._following().public())

    @cached_property
    def face(self) -> Belief:
        """What I speak and vote from. A wolf thinks as the player it pretends to be."""
        if not self.is_wolf:
            return self.belief
        role, checks = self._part or (self.claim, self.memory.checks[self.me])
        story = [Assumption.holds(self.me, role) if role else Assumption.good(self.me)]
        story += [Assumption.wolf(s) if wolf else Assumption.good(s) for s, wolf in checks.items()]
        return self._warily(self._following().public(story + self._framers()))

    def pose_as(self, role: Role | None, checks: Mapping[Seat, bool]) -> None:
        """From now on my face is that of this role, or any good one, having made these checks."""
        self._part = role, checks
        vars(self).pop("face", None)

    def impossible(self, story: Sequence[Assumption]) -> tuple[Assumption, ...]:
        """The parts of a story that an onlooker could not take for granted."""
        return self._following().impossible(story)

    def _warily(self, belief: Belief) -> Belief:
        return self.wariness.colour(belief) if self.wariness else belief

    def _framers(self) -> list[Assumption]:
        """To a good player, whoever reports a wolf check on them is no seer."""
        checks = self.memory.checks
        return [Assumption.lying(seat) for seat in checks if checks[seat].get(self.me)]

    def _following(self) -> Tracker:
        return self._tracker.follow(self._turn.view.events)


def leaning(luck: int, name: str) -> float:
    return derive(luck, name) / 2**64
