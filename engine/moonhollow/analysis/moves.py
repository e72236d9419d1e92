"""The moves of a match, each with its motive, at the place on the timeline where it shows."""

from collections import defaultdict, deque
from dataclasses import dataclass

from moonhollow.analysis.timeline import Timeline
from moonhollow.records.entries import Answered, Interrupted, Source
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import SPEECH_KINDS, AskKind
from moonhollow.rules.night import SECRET_KINDS
from moonhollow.rules.seats import Seat


@dataclass(frozen=True, slots=True)
class PlayedMove:
    """A move as the match file stores it."""

    place: int
    seat: Seat
    kind: AskKind
    move: Move
    motive: str
    source: Source = Source.PLAYER
    ask_number: int | None = None
    """None for an act out of turn, which answers nothing."""
    calls: tuple[int, ...] = ()
    """The model requests made for it, numbered from 1."""


def moves_in(timeline: Timeline) -> list[PlayedMove]:
    calls: defaultdict[tuple[Seat, int], list[int]] = defaultdict(list)
    for number, call in enumerate(timeline.record.calls, 1):
        calls[call.draft.ask.seat, call.draft.ask.number].append(number)
    steps: defaultdict[Seat, deque[Answered | Interrupted]] = defaultdict(deque)
    for entry in timeline.record.entries:
        if isinstance(entry, Answered | Interrupted):
            steps[entry.seat].append(entry)

    def played(index: int, event: ev.Decided) -> PlayedMove:
        seat, kind, place = event.seat, event.kind, _place(timeline, index, event)
        step = steps[seat].popleft() if steps[seat] else None
        if not isinstance(step, Answered):
            return PlayedMove(place, seat, kind, event.choice, event.motive)
        made = tuple(calls[seat, step.number])
        return PlayedMove(place, seat, kind, step.move, step.motive, step.source, step.number, made)

    return [played(i, e) for i, e in enumerate(timeline.events) if isinstance(e, ev.Decided)]


def _place(timeline: Timeline, index: int, decided: ev.Decided) -> int:
    """That of the move's outcome. One with none stays with the last thing that its seat saw."""
    seat = decided.seat
    before = timeline.latest(seat, timeline.place_at(index))
    for place in (later for later in timeline.places(seat) if later > before):
        event = timeline.event(place)
        if decided.kind not in SPEECH_KINDS | SECRET_KINDS or isinstance(event, ev.PackVoted):
            return place
        # Those who are asked at once are heard one after another. A power may have no event.
        if not isinstance(
            event, ev.Spoke | ev.WolfSpoke | ev.SelfDestructed | ev.Shot | ev.PowerUsed
        ):
            break
        if event.seat == seat:
            return place
    return before
