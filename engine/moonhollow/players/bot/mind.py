"""All that one decision is made from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeAlias, TypeVar

from moonhollow.belief.evidence import CHECKED_AS_WOLVES, GOOD, Count, Sign, holds
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.lookahead.ballot import Ballot
from moonhollow.lookahead.foresight import Foresight
from moonhollow.lookahead.scene import Scene
from moonhollow.lookahead.worlds import Worlds
from moonhollow.players.bot.attention import Attention
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.habit_watch import HabitWatch
from moonhollow.players.bot.judgement import Judgement, Option
from moonhollow.players.bot.memory import Memory
from moonhollow.players.bot.occasion import Occasion
from moonhollow.players.bot.temper import TEMPERS
from moonhollow.players.player import Seating, Turn
from moonhollow.rules.asks import AskKind, Choice
from moonhollow.rules.boards import Role
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat, Side
from moonhollow.rules.speech import Stance
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import Cards

T = TypeVar("T")

WORLDS = 40
PART = 1.2
"""In log-odds: how far a wolf's part in the pack's plan bends its face, for or against a mate."""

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

    judgement: Judgement
    cards: Cards
    memory: Memory
    tracker: Tracker
    attention: Attention
    habit_watches: Mapping[Seat, HabitWatch]
    hunches: Mapping[Seat, float]
    """A like or dislike of each seat, which lasts all match."""


class Mind:
    """One bot at one turn: what it knows, what it believes, and its luck."""

    def __init__(self, turn: Turn, seating: Seating, state: BotState) -> None:
        self.judgement, self.cards, memory, tracker, self.attention, watches, self.hunches = state
        self.ask = turn.ask
        self.me = turn.ask.seat
        self.role = memory.roles[self.me]
        self.is_wolf = self.role.is_wolf
        self.pretends = not self.role.is_good
        """Whether it speaks from a face that is not its own, as a minion and a jester do too."""
        self.day = memory.day
        self.board = memory.board
        self.temper = TEMPERS[seating.personality]
        self.memory = memory
        self.claims = tracker.follow(turn.view.events).claims
        found = memory.wolves if self.is_wolf else ()
        self.pack = memory.pack or (tuple(sorted({self.me, *found})) if self.pretends else ())
        """Whom it knows to be with it. One who is not of the pack begins with itself alone."""
        self.lovers = memory.lovers
        """It harms neither, whether it is one of them or bound them."""
        has_eloped = self.is_wolf and not {*self.lovers} <= {*self.pack}
        self.is_for_wolves = self.role.side is Side.WOLVES and not has_eloped
        self.claim = self.claims.standing.get(self.me)
        self.others = [s for s in self.board.seats if s != self.me and s not in memory.deaths]
        """The living, as far as the table knows."""
        self.habit_watches = watches
        for watch in watches.values():
            watch.follow(turn.view.events)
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

    def choose(
        self, decision: Decision, options: Sequence[Option[T]], rng: Random | None = None
    ) -> T:
        if len(options) == 1:
            return options[0].choice
        return self.judgement.choose(decision, options, self.occasion, (rng or self.rng).random())

    def whether(self, decision: Decision, **features: float) -> bool:
        """To do the thing that has these features."""
        return self.choose(decision, [Option(False, {}), Option(True, features)])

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
        if not self.pretends:
            return self.belief
        role, checks = self._part or (self.claim, self.claims.checks[self.me])
        story = [holds(self.me, role or GOOD)]
        face = self.public.given(story + as_counts(checks) + self._framers())
        mate, backs = self.memory.parts_taken.get(self.me, (None, False))
        if mate and mate in self.claims.seers:
            face = face.swayed({mate: -PART if backs else PART})
        return self._as_noticed(face)

    @property
    def signs(self) -> list[Sign]:
        return self._tracker.public_signs

    @cached_property
    def occasion(self) -> Occasion:
        return Occasion(self.me, self.memory, self.claims, lambda: self.public.wolf)

    @cached_property
    def scene(self) -> Scene:
        return Scene.of(self.memory, self.claims, self.public.wolf)

    @cached_property
    def foresight(self) -> Foresight:
        """What each move would do for my side. The pack draws the same worlds, and so agrees."""
        luck = self.pack_luck if self.is_wolf else self.seating.luck
        worlds, value = Worlds.of(self.belief, WORLDS, luck), self.judgement.schooling.value
        jester = self.me if self.role.spec.wins_by_exile else None
        return Foresight(self.scene, worlds, self.role.side, value, jester)

    @property
    def pack_luck(self) -> int:
        """The same for the whole pack, all day."""
        return derive(self.day, f"pack/{self.pack}/{self.memory.victims}")

    @cached_property
    def face_foresight(self) -> Foresight:
        """What the player that I present as would foresee."""
        if not self.pretends:
            return self.foresight
        worlds = Worlds.of(self.face, WORLDS, self.seating.luck)
        return Foresight(self.scene, worlds, Side.VILLAGE, self.judgement.schooling.value)

    @cached_property
    def unspoken(self) -> float:
        """The share of today's speeches that will follow mine."""
        if self.ask.kind is AskKind.SPEAK:
            return (len(self.memory.yet_to_speak) - 1) / max(1, len(self.others))
        return float(self.ask.kind not in (AskKind.REMARK, AskKind.DEFEND, AskKind.VOTE))

    @cached_property
    def ballot(self) -> Ballot:
        return Ballot(self.scene, self.claims, self.memory.tied, self.unspoken)

    @cached_property
    def danger(self) -> float:
        """My chance of being exiled today, as things stand."""
        return self.ballot.exiles().get(self.me, 0)

    def pose_as(self, role: Role | None, checks: Mapping[Seat, bool]) -> None:
        """From now on my face is that of this role, or any good one, having made these checks."""
        self._part = role, checks
        vars(self).pop("face", None)
        vars(self).pop("face_foresight", None)

    def _as_noticed(self, belief: Belief) -> Belief:
        return self.attention.colour(belief, self._tracker)

    def _warily(self, belief: Belief) -> Belief:
        for watch in self.habit_watches.values():
            belief = watch.colour(belief)
        return belief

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
