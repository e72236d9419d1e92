"""Par: what a club player would have done in the person's seat, knowing just what they knew.

One seat moves a match's result so little that wins alone need thousands of matches to tell a master
from a club player. So, as in duplicate bridge, the person is compared with others who held the same
cards. That allows for the role, the board and the opponents, whatever they are.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from statistics import fmean
from typing import NamedTuple

from moonhollow.analysis.decisions import Decision, decisions, tells_for, view_at
from moonhollow.analysis.options import chances_at
from moonhollow.analysis.playouts import Opening, play_out
from moonhollow.analysis.review import USUAL_SEATS
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.copilot.outlook import Outlook
from moonhollow.match.seating import seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.cast import Personality
from moonhollow.players.player import Turn
from moonhollow.players.skills import Level, Skills
from moonhollow.players.spec import BOT
from moonhollow.records.entries import Advised, Header, MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import AskKind, Choice
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat, Side
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.talk.claims import HOSTILE

TEMPERAMENTS = (
    Personality.DETECTIVE,
    Personality.HOTHEAD,
    Personality.VETERAN,
    Personality.CAPTAIN,
    Personality.GAMBLER,
    Personality.PEACEMAKER,
)
"""A player of each, at each level, is asked, so that no one style counts as right."""
CLEARLY_BETTER = 0.08
"""In chance of winning."""
CLEARLY_LIKELIER = 0.4
LIKELIER = 0.1
ALIKE = 0.02
"""All three in chance of being a wolf."""
REPLAYS = 6
"""Fewer on a large board, where each is dearer."""


class Topic(StrEnum):
    """A part of the game, in which rating points are won and lost."""

    READS = auto()
    SIDES = auto()
    VOTES = auto()
    POWERS = auto()
    COVER = auto()
    """All that a wolf does by day."""
    HUNT = auto()


class Point(StrEnum):
    """What is compared of a decision. A speech makes several."""

    SUSPECT = auto()
    CALL = auto()
    SIDE = auto()
    PREY = auto()
    PICK = auto()


_SPEECHES = (AskKind.CAMPAIGN, AskKind.SPEAK, AskKind.DEFEND, AskKind.LAST_WORDS, AskKind.WOLF_TALK)
_MATTERS_OF_STYLE = (AskKind.RUN, AskKind.WITHDRAW, AskKind.DIRECTION, AskKind.BID, AskKind.BIND)


class Score(NamedTuple):
    """Against the club players. One who did as well counts for neither."""

    ahead: int = 0
    behind: int = 0

    @property
    def lead(self) -> int:
        return self.ahead - self.behind


@dataclass(frozen=True, slots=True)
class Compared:
    decision: Decision
    point: Point
    mine: Choice
    other: Choice
    """The club players' choice that did most to decide the score."""
    score: Score
    motive: str
    """A master's, for the better of the two. Empty if none chose it."""

    @property
    def topic(self) -> Topic:
        kind, point = self.decision.kind, self.point
        if self.decision.role.side is Side.WOLVES:
            is_by_day = point not in (Point.PICK, Point.PREY) or kind in _BALLOTS
            return Topic.COVER if is_by_day else Topic.HUNT
        if point is Point.SIDE or kind in (AskKind.ELECT, AskKind.BADGE):
            return Topic.SIDES
        if point is not Point.PICK:
            return Topic.READS
        return Topic.VOTES if kind is AskKind.VOTE else Topic.POWERS


_BALLOTS = (AskKind.VOTE, AskKind.ELECT, AskKind.BADGE)


class Panel:
    """Players of each level in one seat of a match. They are shown that seat's view alone."""

    def __init__(self, header: Header, seat: Seat) -> None:
        self._seat, self._tracker = seat, Tracker(tells_for(header))
        self._bots = {}
        for level in Level:
            seating = seating_for(header, seat, prose=level is Level.MASTER)
            self._bots[level] = [
                Bot(replace(seating, skills=Skills(level=level), personality=each, luck=luck))
                for luck, each in enumerate(TEMPERAMENTS)
            ]

    def compare(self, record: MatchRecord, decision: Decision) -> Iterator[Compared]:
        ask, view = decision.ask, view_at(record, decision)
        if ask.kind in _MATTERS_OF_STYLE or (ask.takes_speech and ask.kind not in _SPEECHES):
            return
        tracker = self._tracker.follow(view.events)
        known, beliefs = Knowledge.of(view.events), (tracker.advised(), tracker.public())
        outlook = Outlook(self._seat, view.events, known, tracker.claims, *beliefs)
        lucks = [derive(len(view.events), f"par/{n}") for n in range(len(TEMPERAMENTS))]
        turns = [Turn(ask, view, luck) for luck in lucks]
        answers = {
            level: [bot.decide(turn) for bot, turn in zip(bots, turns, strict=True)]
            for level, bots in self._bots.items()
        }
        for point, mine in _points(decision.move, decision, outlook).items():
            chosen = {
                level: [_points(answer.move, decision, outlook)[point] for answer in given]
                for level, given in answers.items()
            }
            score, other = _scored(decision, point, mine, chosen, outlook)
            better = other if score.lead < 0 else mine
            masters = zip(answers[Level.MASTER], chosen[Level.MASTER], strict=True)
            motive = next((answer.motive for answer, choice in masters if choice == better), "")
            yield Compared(decision, point, mine, other, score, motive)


def compared_with_par(record: MatchRecord) -> list[Compared]:
    """The person's own choices, but for those made with the copilot's advice.

    Raises `InputError` as `decisions` does.
    """
    seat = record.header.user_seat
    assert seat
    panel = Panel(record.header, seat)
    advised = {entry.day for entry in record.entries if isinstance(entry, Advised)}
    own = (d for d in decisions(record) if d.seat == seat and d.was_chosen and d.day not in advised)
    return [each for decision in own for each in panel.compare(record, decision)]


def par_result(header: Header) -> float:
    """A club player's chance in the person's seat, from playing the same deal again."""
    seat, occupants = header.user_seat, list(header.occupants)
    assert seat
    occupants[seat - 1] = replace(occupants[seat - 1], player=f"{BOT}@{Level.CLUB}")
    table, deal = replace(header, occupants=tuple(occupants)), Opening(header.setup, ())
    replays = max(2, min(REPLAYS, round(REPLAYS * (USUAL_SEATS / len(occupants)) ** 2)))
    lucks = (derive(header.setup.seed, f"par/{number}") for number in range(replays))
    wins = sum(seat in play_out(table, deal, luck, {}) for luck in lucks)
    return (wins + 1) / (replays + 2)  # So few replays never prove a deal hopeless.


def _points(move: Move, decision: Decision, outlook: Outlook) -> dict[Point, Choice]:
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


def _scored(
    decision: Decision,
    point: Point,
    mine: Choice,
    chosen: Mapping[Level, Sequence[Choice]],
    outlook: Outlook,
) -> tuple[Score, Choice]:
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
    is_by_day = point is not Point.PICK or decision.kind in _BALLOTS
    if not (decision.role.is_good and is_by_day) or outlook.knowledge.lovers:
        return 0
    my_aim, their_aim = (_wolf(choice, outlook.belief, outlook) for choice in (mine, theirs))
    if decision.kind is AskKind.VOTE:  # To abstain is to miss.
        return my_aim * bool(mine) - their_aim * bool(theirs)
    if point is not Point.SUSPECT and None in (mine, theirs):  # It may be right to wait.
        return 0
    return my_aim - their_aim if point in (Point.SUSPECT, Point.CALL) else their_aim - my_aim
