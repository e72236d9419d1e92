"""The decisions of a match, found by running its answers through the rules again."""

from dataclasses import dataclass
from typing import TypeAlias

from moonhollow.belief.tells import Tells, tells_at
from moonhollow.records.entries import Answered, Header, Interrupted, MatchRecord, Source
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer, Move
from moonhollow.rules.asks import HAND_KINDS, Ask, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Event, NightFell
from moonhollow.rules.game import Game
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View, seen_from

Step: TypeAlias = Answered | Interrupted


@dataclass(frozen=True, slots=True)
class Decision:
    """One ask of a match, with the move that answered it."""

    ask: Ask
    move: Move
    role: Role
    day: int
    event: int
    """How many of the match's events had happened when it was asked."""
    was_chosen: bool
    """False after a timeout or a fallback."""

    @property
    def seat(self) -> Seat:
        return self.ask.seat

    @property
    def kind(self) -> AskKind:
        return self.ask.kind


def decisions(record: MatchRecord) -> list[Decision]:
    """Every answer, in order. Acts out of turn, and hands raised or not, are left out.

    Raises `InputError` unless the answers bring about the stored events.
    """
    Recorder.restore(record)
    found, game, roles = [], Game(record.header.setup), record.header.setup.roles
    for step in (entry for entry in record.entries if isinstance(entry, Step)):
        if isinstance(step, Answered) and step.kind not in HAND_KINDS:
            day = sum(type(event) is NightFell for event in game.events)
            ask, role = _ask_of(game, step), roles[step.seat - 1]
            was_chosen = step.source is Source.PLAYER
            found.append(Decision(ask, step.move, role, day, len(game.events), was_chosen))
        take(game, step)
    return found


def interruptions(record: MatchRecord) -> list[Decision]:
    """The acts out of turn, each as if it had answered an ask to speak, numbered 0."""
    found, day, happened = [], 0, 0
    for entry in record.entries:
        if isinstance(entry, Interrupted):
            ask = Ask(entry.seat, 0, AskKind.SPEAK, (None, entry.act))
            role = record.header.setup.roles[entry.seat - 1]
            found.append(Decision(ask, entry.act, role, day, happened, was_chosen=True))
        day += type(entry) is NightFell
        happened += isinstance(entry, Event)
    return found


def view_at(record: MatchRecord, decision: Decision) -> View:
    """All that the seat knew when it was asked."""
    events = seen_from(decision.seat, record.events[: decision.event])
    return View(decision.seat, events, record.header.is_among_bots)


def tells_for(header: Header) -> Tells:
    return tells_at(header.setup.board, header.like_people)


def steps_before(record: MatchRecord, event: int) -> tuple[Step, ...]:
    """The fewest answers that bring about this many events."""
    steps, happened = [], 0
    for entry in record.entries:
        happened += isinstance(entry, Event)
        if isinstance(entry, Step) and happened < event:
            steps.append(entry)
    return tuple(steps)


def prefix(record: MatchRecord, event: int) -> MatchRecord:
    """The match up to the first ask that is open once this many events have happened."""
    return Recorder.restore(MatchRecord(record.header, steps_before(record, event))).record


def bare(record: MatchRecord) -> MatchRecord:
    """Its steps and events alone, which are quick to send to a worker."""
    entries = (entry for entry in record.entries if isinstance(entry, Step | Event))
    return MatchRecord(record.header, tuple(entries))


def take(game: Game, step: Step) -> None:
    if isinstance(step, Interrupted):
        game.interrupt(step.seat, step.act)
    else:
        game.submit(_ask_of(game, step), Answer(step.move, step.motive))


def _ask_of(game: Game, step: Answered) -> Ask:
    return next(ask for ask in game.pending if ask.seat == step.seat)
