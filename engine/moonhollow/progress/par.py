"""Par: what a club player would have done in the person's seat, knowing just what they knew.

One seat moves a match's result so little that wins alone need thousands of matches to tell a master
from a club player. So, as in duplicate bridge, the person is compared with others who held the same
cards. That allows for the role, the board and the opponents.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from math import inf

from moonhollow.analysis.decisions import Decision, decisions, tells_for, view_at
from moonhollow.analysis.playouts import Opening, play_out
from moonhollow.analysis.review import USUAL_SEATS
from moonhollow.belief.posterior import Tracker
from moonhollow.copilot.outlook import Outlook
from moonhollow.match.seating import seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.cast import Personality
from moonhollow.players.player import Turn
from moonhollow.players.skills import Level, Skills
from moonhollow.players.spec import BOT
from moonhollow.progress.scoring import BACKING, Contest, Option, Point, Score, points_of
from moonhollow.records.entries import Advised, Header, MatchRecord
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat, Side

TEMPERAMENTS = (
    Personality.DETECTIVE,
    Personality.HOTHEAD,
    Personality.VETERAN,
    Personality.CAPTAIN,
    Personality.GAMBLER,
    Personality.PEACEMAKER,
)
"""A player of each, at each level, is asked, so that no one style counts as right."""
REPLAYS = 6
"""Fewer on a large board, where each is dearer."""


class Topic(StrEnum):
    """A part of the game, in which rating points are won and lost."""

    READS = auto()
    SIDES = auto()
    CLAIMS = auto()
    VOTES = auto()
    POWERS = auto()
    COVER = auto()
    """All that a wolf does by day."""
    HUNT = auto()


_SPEECHES = (AskKind.CAMPAIGN, AskKind.SPEAK, AskKind.DEFEND, AskKind.LAST_WORDS, AskKind.WOLF_TALK)
_MATTERS_OF_STYLE = (AskKind.RUN, AskKind.WITHDRAW, AskKind.DIRECTION, AskKind.BID, AskKind.BIND)


@dataclass(frozen=True, slots=True)
class Compared:
    decision: Decision
    point: Point
    mine: Option
    other: Option
    """The club players' choice that did most to decide the score."""
    score: Score
    motive: str
    """A master's, for the better of the two. Empty if none chose it."""
    wolf: float | None
    """For a good player's read: the chance that their seat was a wolf, on what they knew."""

    @property
    def topic(self) -> Topic:
        kind, point = self.decision.kind, self.point
        if self.decision.role.side is Side.WOLVES:
            is_by_day = point not in (Point.PICK, Point.PREY) or kind in (AskKind.VOTE, *BACKING)
            return Topic.COVER if is_by_day else Topic.HUNT
        if point is Point.SIDE or kind in BACKING:
            return Topic.SIDES
        if point is not Point.PICK:
            return Topic.CLAIMS if point is Point.CLAIM else Topic.READS
        return Topic.VOTES if kind is AskKind.VOTE else Topic.POWERS


class Panel:
    """Players of each level in one seat of a match. They are shown that seat's view alone."""

    def __init__(self, header: Header, seat: Seat, *, with_hindsight: bool) -> None:
        """With hindsight, the cards help to settle who chose better."""
        self._deal = header.setup.roles if with_hindsight else None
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
        is_a_speech = ask.kind in _SPEECHES and not isinstance(decision.move, Act)
        if ask.kind in _MATTERS_OF_STYLE or (ask.takes_speech and not is_a_speech):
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
        for point, mine in points_of(decision.move, decision, outlook).items():
            chosen = {
                level: [points_of(answer.move, decision, outlook)[point] for answer in given]
                for level, given in answers.items()
            }
            contest = Contest(decision, point, mine, chosen, outlook, self._deal)
            score, other = contest.scored()
            better = other if score.lead < 0 else mine
            masters = zip(answers[Level.MASTER], chosen[Level.MASTER], strict=True)
            motive = next((answer.motive for answer, choice in masters if choice == better), "")
            wolf = outlook.belief.wolf[mine] if contest.sense and isinstance(mine, int) else None
            yield Compared(decision, point, mine, other, score, motive, wolf)


def compared_with_par(record: MatchRecord) -> list[Compared]:
    """The person's own choices, but for those made with the copilot's advice.

    Raises `InputError` as `decisions` does.
    """
    seat = record.header.user_seat
    assert seat
    panel = Panel(record.header, seat, with_hindsight=True)
    advised = {entry.day: entry.event for entry in record.entries if isinstance(entry, Advised)}
    own = (d for d in decisions(record) if d.seat == seat and d.was_chosen)
    own = (d for d in own if d.event < advised.get(d.day, inf))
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
