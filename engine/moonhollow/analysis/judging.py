"""Decisions judged by the value, on only what their seats knew."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from statistics import fmean

from moonhollow.analysis.decisions import Decision, decisions, interruptions, tells_for, view_at
from moonhollow.analysis.options import as_dealt, chances_at, is_worth_a_thought
from moonhollow.analysis.timeline import PlayedMove, Timeline, moves_in
from moonhollow.analysis.whys import Why, why
from moonhollow.belief.posterior import Tracker
from moonhollow.copilot.outlook import Outlook
from moonhollow.records.entries import MatchRecord
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.talk.claims import claimed_role

LEAST_GAP = 0.15
"""In chance of winning. Less may be the value's own error: see `benchmarks/studio.py`."""
FATEFUL = 0.2
"""How far two moves must part, as the cards lay, for a close call between them to be named."""
CLEAR_OF_LUCK = 4
"""How many times a gap must exceed what the draw of the worlds moves it by."""
MOST_NAMED = 3
_ON_THE_TABLE = 0.02
"""Between votes as near as this, the real choice was the seat that someone had called for."""
_LUCKS = (0, 3301, 6607)
_BEFORE_A_BALLOT = (AskKind.SPEAK, AskKind.DEFEND)


class Grade(StrEnum):
    """How a move stands beside the best of the others."""

    MISTAKE = auto()
    GOOD = auto()
    CLOSE = auto()


@dataclass(frozen=True, slots=True)
class Judged:
    """A decision beside the best other move that was worth a thought."""

    played: PlayedMove
    decision: Decision
    chance: float
    """That the seat's side wins, after the move that was made."""
    other: Move
    other_chance: float
    luck: float
    """How far the gap between the two moves differs from one draw of worlds to another."""
    why: Why | None = None
    """Why the better of the two was better, unless they are close."""
    as_dealt: tuple[float, float] | None = None
    """For a close call that much hung on: both chances, with the true cards and ballots."""

    @property
    def gap(self) -> float:
        return abs(self.other_chance - self.chance)

    @property
    def grade(self) -> Grade:
        if self.gap < max(LEAST_GAP, CLEAR_OF_LUCK * self.luck):
            return Grade.CLOSE
        return Grade.MISTAKE if self.other_chance > self.chance else Grade.GOOD

    @property
    def mattered(self) -> bool:
        return self.grade is not Grade.CLOSE or self.as_dealt is not None

    @property
    def weight(self) -> float:
        """What hung on it: the gap or, for a close call, what came of it."""
        return _apart(self.as_dealt) if self.as_dealt else self.gap

    @property
    def ranked(self) -> tuple[Move, Move]:
        """The better move, and the worse."""
        made = self.decision.move
        return (self.other, made) if self.other_chance > self.chance else (made, self.other)


def decisions_by_move(timeline: Timeline) -> dict[PlayedMove, Decision]:
    """With the acts out of turn. Raises `InputError` as `decisions` does."""
    record = timeline.record
    found = {(d.seat, d.ask.number): d for d in (*decisions(record), *interruptions(record))}
    keys = ((played, (played.seat, played.ask_number or 0)) for played in moves_in(timeline))
    return {played: found[key] for played, key in keys if key in found}


def judge(
    record: MatchRecord, moves: Mapping[PlayedMove, Decision], seat: Seat | None
) -> list[Judged]:
    """Those of the seat's own decisions, or of everyone's, that the value can tell apart."""
    tells = tells_for(record.header)
    trackers: defaultdict[Seat, Tracker] = defaultdict(lambda: Tracker(tells))
    found = []
    for played, decision in moves.items():
        if seat in (None, decision.seat) and _may_be_judged(record, decision):
            events = view_at(record, decision).events
            tracker, known = trackers[decision.seat].follow(events), Knowledge.of(events)
            beliefs = tracker.advised(), tracker.public()
            outlook = Outlook(decision.seat, events, known, tracker.claims, *beliefs)
            found.append(_judged(record, played, decision, outlook))
    return list(filter(None, found))


def that_mattered(judged: Iterable[Judged]) -> list[Judged]:
    """The worst mistakes, then the best moves, then fateful close calls, in the order of play."""
    # Wolves who name the same victim have made one decision.
    clear = {
        (d.event, d.move if d.kind is AskKind.ATTACK else d.seat): each
        for each in judged
        if each.mattered and (d := each.decision)
    }
    first = sorted(clear.values(), key=lambda each: (list(Grade).index(each.grade), -each.weight))
    return sorted(first[:MOST_NAMED], key=lambda each: each.decision.event)


def _apart(chances: tuple[float, float]) -> float:
    return abs(chances[0] - chances[1])


def _judged(
    record: MatchRecord, played: PlayedMove, decision: Decision, outlook: Outlook
) -> Judged | None:
    made, first = decision.move, chances_at(outlook, decision)
    others = [
        move for move in first if move != made and is_worth_a_thought(outlook, decision, move)
    ]
    if made not in first or not others:
        return None
    draws = [first, *(chances_at(replace(outlook, luck=luck), decision) for luck in _LUCKS[1:])]
    chances = {move: fmean(draw[move] for draw in draws) for move in first}
    called = outlook.claims.calls[decision.day].values() if decision.kind is AskKind.VOTE else ()
    other = max(others, key=lambda move: chances[move] + _ON_THE_TABLE * (move in called))
    gaps = [draw[other] - draw[made] for draw in draws]
    found = Judged(played, decision, chances[made], other, chances[other], max(gaps) - min(gaps))
    if found.grade is Grade.CLOSE:
        both = as_dealt(record, outlook, decision, other)
        return replace(found, as_dealt=both) if both and _apart(both) >= FATEFUL else found
    return replace(found, why=why(outlook, decision, *found.ranked))


def _may_be_judged(record: MatchRecord, decision: Decision) -> bool:
    """Only a few speeches may, and a belief for each of the rest would be wasted."""
    if not decision.was_chosen:
        return False
    if not decision.ask.takes_speech or decision.move is Act.SELF_DESTRUCT:
        return True
    may_claim = decision.role.has_power and decision.kind in _BEFORE_A_BALLOT
    return may_claim and not _claims_in_time(record, decision)


def _claims_in_time(record: MatchRecord, decision: Decision) -> bool:
    """Whether the seat's claim came only in a later speech, and still before the ballot."""
    board, claims = record.header.setup.board, []
    for event in record.events[decision.event :]:
        if isinstance(event, ev.BallotCounted | ev.NightFell):
            break
        if isinstance(event, ev.Spoke) and event.seat == decision.seat:
            claims.append((event.speech, claimed_role(board, event.speech.stances)))
    first = next((speech for speech, role in claims if role is decision.role), None)
    return first is not None and first != decision.move
