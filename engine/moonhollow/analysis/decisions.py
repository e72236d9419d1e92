"""The decisions of a match, and the match as it stood at any moment."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import Tells, bot_tells, people_tells
from moonhollow.records.entries import Answered, Header, Interrupted, MatchRecord, Source
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer, Move
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Event, NightFell
from moonhollow.rules.game import Game
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View, seen_from

Step: TypeAlias = Answered | Interrupted


@dataclass(frozen=True, slots=True)
class Decision:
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
    """Every answer, in order. A self-destruct out of turn answers nothing, and is left out."""
    found, roles = [], record.header.setup.roles
    for game, step in _replay(record):
        if isinstance(step, Answered):
            ask = next(ask for ask in game.pending if ask.seat == step.seat)
            day = sum(type(event) is NightFell for event in game.events)
            role, was_chosen = roles[step.seat - 1], step.source is Source.PLAYER
            found.append(Decision(ask, step.move, role, day, len(game.events), was_chosen))
    return found


def view_at(record: MatchRecord, decision: Decision) -> View:
    """All that the seat knew when it was asked."""
    events = seen_from(decision.seat, record.events[: decision.event])
    return View(decision.seat, events, record.header.is_among_bots)


def belief_at(record: MatchRecord, decision: Decision) -> Belief:
    return Belief.of(view_at(record, decision), tells_for(record.header))


def tells_for(header: Header) -> Tells:
    return bot_tells() if header.is_among_bots else people_tells()


def steps_before(record: MatchRecord, event: int) -> tuple[Step, ...]:
    """The fewest answers that bring about this many events."""
    return tuple(step for game, step in _replay(record) if len(game.events) < event)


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
        ask = next(ask for ask in game.pending if ask.seat == step.seat)
        game.submit(ask, Answer(step.move, step.motive))


def _replay(record: MatchRecord) -> Iterator[tuple[Game, Step]]:
    """Each step, with the game just before it. A record that does not verify is refused."""
    Recorder.restore(record)
    game = Game(record.header.setup)
    for entry in record.entries:
        if isinstance(entry, Step):
            yield game, entry
            take(game, entry)
