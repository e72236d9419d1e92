"""Which of two choices in one position is the better, going by what the seat knew."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from statistics import fmean
from typing import NamedTuple

from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.options import chances_at
from moonhollow.belief.posterior import Belief
from moonhollow.copilot.outlook import Outlook
from moonhollow.players.skills import Level
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import AskKind, Choice
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.talk.claims import HOSTILE

CLEARLY_BETTER = 0.08
"""In chance of winning."""
CLEARLY_LIKELIER = 0.4
LIKELIER = 0.1
ALIKE = 0.02
"""All three in chance of being a wolf."""
BY_DAY = (AskKind.VOTE, AskKind.ELECT, AskKind.BADGE)
"""The picks that say what one makes of a seat, as a speech does."""


class Point(StrEnum):
    """What is compared of a decision. A speech makes several."""

    SUSPECT = auto()
    CALL = auto()
    SIDE = auto()
    PREY = auto()
    PICK = auto()


class Score(NamedTuple):
    """Against the club players. One who did as well counts for neither."""

    ahead: int = 0
    behind: int = 0

    @property
    def lead(self) -> int:
        return self.ahead - self.behind


def points_of(move: Move, decision: Decision, outlook: Outlook) -> dict[Point, Choice]:
    if not decision.ask.takes_speech:
        assert not isinstance(move, Speech)
        return {Point.PICK: move}
    stances = move.stances if isinstance(move, Speech) else ()

    def seats(*kinds: StanceKind) -> list[Seat | None]:
        return [stance.seat for stance in stances if stance.kind in kinds]

    if decision.kind is AskKind.WOLF_TALK:
        return {Point.PREY: [None, *seats(StanceKind.ATTACK)][-1]}
    backed = (s for s in stances if s.kind is StanceKind.TRUST or (s.role and s.role.has_power))
    return {
        Point.SUSPECT: [*seats(*HOSTILE), None][0],
        Point.CALL: [None, *seats(StanceKind.VOTE)][-1],
        Point.SIDE: next((s.seat for s in backed if s.seat in outlook.claims.seers), None),
    }


def scored(
    decision: Decision,
    point: Point,
    mine: Choice,
    chosen: Mapping[Level, Sequence[Choice]],
    outlook: Outlook,
) -> tuple[Score, Choice]:
    """Against each club player, and the choice of theirs that did most to decide it."""
    masters, clubs, novices = chosen[Level.MASTER], chosen[Level.CLUB], chosen[Level.NOVICE]
    rivals = [(place, theirs) for place, theirs in enumerate(clubs) if theirs != mine]
    chances = chances_at(outlook, decision) if rivals and point is Point.PICK else {}

    def lead_over(place: int, theirs: Choice) -> float:
        """By the value, or else by the belief, or else by whom masters and novices agree with."""
        if {mine, theirs} <= chances.keys():
            gap = chances[mine] - chances[theirs]
            if abs(gap) >= CLEARLY_BETTER:
                return gap
        aim = _aim(mine, theirs, point, decision, outlook)
        if abs(aim) >= CLEARLY_LIKELIER:
            return aim
        if _look_alike(mine, theirs, point, outlook):
            return 0
        # Those of the club player's own temperament and luck would be partial.
        pairs = [pair for n, pair in enumerate(zip(masters, novices, strict=True)) if n != place]
        lead = sum((m == mine) - (n == mine) - (m == theirs) + (n == theirs) for m, n in pairs)
        return 0 if lead * aim < 0 and abs(aim) >= LIKELIER else lead

    leads = [lead_over(*rival) for rival in rivals]
    score = Score(sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads))
    telling = [c for (_, c), lead in zip(rivals, leads, strict=True) if lead * score.lead > 0]
    return score, max(telling, key=telling.count, default=mine)


def _look_alike(mine: Choice, theirs: Choice, point: Point, outlook: Outlook) -> bool:
    """Whether nothing tells two seats apart, or one from the rest, so that a pick is a guess."""
    if point is Point.PICK and not (isinstance(mine, int) and isinstance(theirs, int)):
        return False
    beliefs = [outlook.table] if outlook.is_wolf else [outlook.table, outlook.belief]
    gaps = (_wolf(mine, each, outlook) - _wolf(theirs, each, outlook) for each in beliefs)
    return all(abs(gap) < ALIKE for gap in gaps)


def _wolf(choice: Choice, belief: Belief, outlook: Outlook) -> float:
    """To name nobody is as good as to name anybody."""
    others = (seat for seat in outlook.knowledge.alive if seat != outlook.seat)
    return fmean(belief.wolf[seat] for seat in ([choice] if isinstance(choice, int) else others))


def _aim(mine: Choice, theirs: Choice, point: Point, decision: Decision, outlook: Outlook) -> float:
    """How much better aimed a good player's choice of a seat is: at a wolf, or away from one."""
    is_by_day = point is not Point.PICK or decision.kind in BY_DAY
    if not (decision.role.is_good and is_by_day) or outlook.knowledge.lovers:
        return 0
    my_aim, their_aim = (_wolf(choice, outlook.belief, outlook) for choice in (mine, theirs))
    if decision.kind is AskKind.VOTE:  # To abstain is to miss.
        return my_aim * bool(mine) - their_aim * bool(theirs)
    if point is not Point.SUSPECT and None in (mine, theirs):  # It may be right to wait.
        return 0
    return my_aim - their_aim if point in (Point.SUSPECT, Point.CALL) else their_aim - my_aim
