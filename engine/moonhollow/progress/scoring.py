"""Which of two choices in one position is the better.

Agreement with the bots says much about a bot, and little about a person with a style of their own.
So a good player's reads are settled by the cards, and the bots are asked only between choices that
they would make themselves.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from statistics import fmean
from typing import NamedTuple, TypeAlias

from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.options import chances_at
from moonhollow.belief.posterior import Belief
from moonhollow.copilot.outlook import Outlook
from moonhollow.players.skills import Level
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import AskKind, Choice
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.talk.claims import HOSTILE

CLEARLY_BETTER = 0.08
"""In chance of winning."""
CLEARLY_LIKELIER = 0.4
LIKELIER = 0.1
ALIKE = 0.02
"""All three in chance of being a wolf."""
BACKING = (AskKind.ELECT, AskKind.BADGE)
_STRIKING = (AskKind.POTION, AskKind.SHOOT, AskKind.DUEL)

Option: TypeAlias = Choice | Role


class Point(StrEnum):
    """What is compared of a decision. A speech makes several."""

    SUSPECT = auto()
    CALL = auto()
    SIDE = auto()
    CLAIM = auto()
    PREY = auto()
    PICK = auto()


class Score(NamedTuple):
    """Against the club players. One who did as well counts for neither."""

    ahead: int = 0
    behind: int = 0

    @property
    def lead(self) -> int:
        return self.ahead - self.behind


def points_of(move: Move, decision: Decision, outlook: Outlook) -> dict[Point, Option]:
    if not decision.ask.takes_speech:
        assert not isinstance(move, Speech)
        return {Point.PICK: move}
    stances = move.stances if isinstance(move, Speech) else ()

    def seats(*kinds: StanceKind) -> list[Seat | None]:
        return [stance.seat for stance in stances if stance.kind in kinds]

    if decision.kind is AskKind.WOLF_TALK:
        return {Point.PREY: [None, *seats(StanceKind.ATTACK)][-1]}
    backed = (s for s in stances if s.kind is StanceKind.TRUST or (s.role and s.role.has_power))
    claims = (stance.role for stance in stances if stance.kind is StanceKind.CLAIM)
    return {
        Point.SUSPECT: [*seats(*HOSTILE), None][0],
        Point.CALL: [None, *seats(StanceKind.VOTE)][-1],
        Point.SIDE: next((s.seat for s in backed if s.seat in outlook.claims.seers), None),
        # To say it again is no new choice.
        Point.CLAIM: next(
            (r for r in claims if r != outlook.claims.roles.get(decision.seat)), None
        ),
    }


@dataclass(frozen=True)
class Contest:
    """The person against each club player, over one point of one decision."""

    decision: Decision
    point: Point
    mine: Option
    chosen: Mapping[Level, Sequence[Option]]
    """By level, what each temperament chose."""
    outlook: Outlook
    deal: Sequence[Role] | None
    """None while the match goes on."""

    def scored(self) -> tuple[Score, Option]:
        """With the choice of theirs that did most to decide it."""
        rivals = [(n, c) for n, c in enumerate(self.chosen[Level.CLUB]) if c != self.mine]
        leads = [self._lead_over(*rival) for rival in rivals]
        score = Score(sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads))
        telling = [c for (_, c), lead in zip(rivals, leads, strict=True) if lead * score.lead > 0]
        return score, max(telling, key=telling.count, default=self.mine)

    @property
    def sense(self) -> int:
        """1 where a good player hopes that the seat is a wolf, -1 that it is not, and else 0."""
        kind, point = self.decision.kind, self.point
        if not self.decision.role.is_good or point is Point.CLAIM:
            return 0
        if point is Point.SIDE or kind in BACKING:
            return -1
        return int(point is not Point.PICK or kind in (AskKind.VOTE, *_STRIKING))

    def _lead_over(self, place: int, theirs: Option) -> float:
        on_the_odds = self._on_the_odds(place, theirs)
        if self.deal is None or not self.sense:
            return on_the_odds
        my_hit, their_hit = (self._hit(choice, self.deal) for choice in (self.mine, theirs))
        if self._look_alike(theirs) or my_hit == their_hit != 0:
            return 0
        is_against_the_odds = on_the_odds * (my_hit - their_hit) < 0
        if my_hit and their_hit:  # One was right and one wrong. Luck earns half the games.
            return 0 if is_against_the_odds and place % 2 else my_hit
        return 0 if is_against_the_odds else on_the_odds

    def _hit(self, choice: Option, deal: Sequence[Role]) -> int:
        """1 if it was right about its seat, -1 if wrong, and 0 if it named none."""
        if not isinstance(choice, int):
            return 0
        return self.sense if deal[choice - 1].is_wolf else -self.sense

    def _on_the_odds(self, place: int, theirs: Option) -> float:
        """By the value, or else by the belief, or else by whom masters and novices agree with."""
        mine, chances = self.mine, self._chances
        if {mine, theirs} <= chances.keys():
            gap = chances[mine] - chances[theirs]
            if abs(gap) >= CLEARLY_BETTER:
                return gap
        if abs(aim := self._aim(theirs)) >= CLEARLY_LIKELIER:
            return aim
        # Those of the club player's own temperament and luck would be partial.
        masters, novices = (
            [choice for n, choice in enumerate(self.chosen[level]) if n != place]
            for level in (Level.MASTER, Level.NOVICE)
        )
        if self._look_alike(theirs) or not {mine, theirs} <= {*masters, *novices}:
            return 0
        lead = (
            masters.count(mine)
            - novices.count(mine)
            - masters.count(theirs)
            + novices.count(theirs)
        )
        return 0 if lead * aim < 0 and abs(aim) >= LIKELIER else lead

    @cached_property
    def _chances(self) -> dict[object, float]:
        """Of winning, after each move."""
        return (
            dict(chances_at(self.outlook, self.decision).items())
            if self.point is Point.PICK
            else {}
        )

    def _aim(self, theirs: Option) -> float:
        """How much likelier the person's seat is than theirs to be what a good player hopes."""
        kind, outlook = self.decision.kind, self.outlook
        if kind in _STRIKING or outlook.knowledge.lovers:
            return 0
        my_wolf, their_wolf = (self._wolf(each, outlook.belief) for each in (self.mine, theirs))
        if kind is AskKind.VOTE:  # To abstain is to miss.
            return self.sense * (my_wolf * bool(self.mine) - their_wolf * bool(theirs))
        may_wait = self.point is not Point.SUSPECT and None in (self.mine, theirs)
        return 0 if may_wait else self.sense * (my_wolf - their_wolf)

    def _look_alike(self, theirs: Option) -> bool:
        """Whether nothing tells two seats apart, or one from the rest, so that it is a guess."""
        outlook, are_seats = self.outlook, isinstance(self.mine, int) and isinstance(theirs, int)
        if self.point in (Point.PICK, Point.CLAIM) and not are_seats:
            return False
        beliefs = [outlook.table] if outlook.is_wolf else [outlook.table, outlook.belief]
        return all(abs(self._wolf(self.mine, b) - self._wolf(theirs, b)) < ALIKE for b in beliefs)

    def _wolf(self, choice: Option, belief: Belief) -> float:
        """To name nobody is as good as to name anybody."""
        others = [seat for seat in self.outlook.knowledge.alive if seat != self.outlook.seat]
        return fmean(
            belief.wolf[seat] for seat in ([choice] if isinstance(choice, int) else others)
        )
