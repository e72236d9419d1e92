"""All that one decision is made from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeAlias

from moonhollow.belief.evidence import CHECKED_AS_WOLVES, WOLVES, Count, holds
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.players.bot.attention import Attention
from moonhollow.players.bot.habit_watch import HabitWatch
from moonhollow.players.bot.memory import Memory
from moonhollow.players.bot.tactics import Tactics
from moonhollow.players.player import Seating, Turn
from moonhollow.rules.asks import Choice
from moonhollow.rules.boards import Role
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import Cards

Wording: TypeAlias = Line | Callable[[], Line]
"""A function if it is costly to work out, to be called only if someone will read it."""


def worded(wording: Wording) -> Line:
    return wording() if callable(wording) else wording


class Pick(NamedTuple):
    """A bot's choice, with its motive."""

    choice: Choice
    motive: Wording | None = None


class Utterance(NamedTuple):
    """A bot's speech before it has words."""

    stances: tuple[Stance, ...]
    motive: Wording
    lines: Sequence[Wording]


class BotState(NamedTuple):
    """What a bot carries from one turn to the next."""

    tactics: Tactics
    cards: Cards
    memory: Memory
    tracker: Tracker
    attention: Attention
    habit_watch: HabitWatch | None
    hunches: Mapping[Seat, float]
    """A like or dislike of each seat, which lasts all match."""


class Mind:
    """One bot at one turn: what it knows, what it believes, and its luck."""

    def __init__(self, turn: Turn, seating: Seating, state: BotState) -> None:
        tactics, self.cards, memory, tracker, self.attention, habit_watch, self.hunches = state
        self.ask = turn.ask
        self.me = turn.ask.seat
        self.role = memory.roles[self.me]
        self.is_wolf = self.role.is_wolf
        self.day = memory.day
        self.board = memory.board
        self.tactics = tactics
        self.memory = memory
        self.claims = tracker.follow(turn.view.events).claims
        self.pack = memory.pack or ((self.me,) if self.is_wolf else ())
        """The wolves that it knows from the deal. One outside the pack knows only itself."""
        self.claim = self.claims.standing.get(self.me)
        self.others = [s for s in self.board.seats if s != self.me and s not in memory.deaths]
        """The living, as far as the table knows."""
        self.habit_watch = habit_watch
        if habit_watch:
            habit_watch.follow(turn.view.events)
        self._turn = turn
        self.seating = seating
        self._tracker = tracker
        self._part: tuple[Role | None, Mapping[Seat, bool]] | None = None

    @cached_property
    def rng(self) -> Random:
        # Not the turn's own generator, which a second look at the same turn would find used.
        return Random(self._turn.luck)

    def dares(self, chance: float) -> bool:
        return self.rng.random() < chance

    def leaning(self, name: str) -> float:
        """From 0 to 1, and the same for this name all match long."""
        return leaning(self.seating.luck, name)

    def best(self, seats: Iterable[Seat], worth: Callable[[Seat], float]) -> Seat:
        """Ties go by lot, so that no seat number is favoured."""
        return max(seats, key=lambda seat: worth(seat) + self.rng.random() * 1e-3)

    @cached_property
    def belief(self) -> Belief:
        """What I really think."""
        if self.is_wolf:
            return self._warily(self._tracker.belief())
        return self._as_noticed(self._warily(self._tracker.belief().given(self._framers())))

    @cached_property
    def public(self) -> Belief:
        """What an onlooker thinks."""
        return self._warily(self._tracker.public())

    @cached_property
    def face(self) -> Belief:
        """What I speak and vote from. A wolf thinks as the player it pretends to be."""
        if not self.is_wolf:
            return self.belief
        role, checks = self._part or (self.claim, self.claims.checks[self.me])
        story = [holds(self.me, role) if role else holds(self.me, WOLVES, False)]
        return self._as_noticed(self.public.given(story + as_counts(checks) + self._framers()))

    def pose_as(self, role: Role | None, checks: Mapping[Seat, bool]) -> None:
        """From now on my face is that of this role, or any good one, having made these checks."""
        self._part = role, checks
        vars(self).pop("face", None)

    def _as_noticed(self, belief: Belief) -> Belief:
        return self.attention.colour(belief, self._tracker)

    def _warily(self, belief: Belief) -> Belief:
        return self.habit_watch.colour(belief) if self.habit_watch else belief

    def _framers(self) -> list[Count]:
        """To a good player, whoever reports a wolf check on them is not what they claim."""
        return [
            holds(seat, claim, False)
            for seat, claim in self.claims.standing.items()
            if self.claims.checks[seat].get(self.me)
        ]


def as_counts(checks: Mapping[Seat, bool]) -> list[Count]:
    return [holds(seat, CHECKED_AS_WOLVES, is_wolf) for seat, is_wolf in checks.items()]


def leaning(luck: int, name: str) -> float:
    return derive(luck, name) / 2**64
