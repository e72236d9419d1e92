"""Every move with what lay behind it, at the place where it shows."""

from collections import defaultdict, deque
from dataclasses import dataclass

from moonhollow.analysis.decisions import Decision, Step, decisions
from moonhollow.analysis.timeline import Reel
from moonhollow.records.entries import Answered, Source
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import SPEECH_KINDS, AskKind
from moonhollow.rules.seats import Seat

_UNSEEN_PASSES = {AskKind.CHECK, AskKind.POTION, AskKind.GUARD, AskKind.TREAT, AskKind.SHOOT}
"""To pass on these brings no event about."""


@dataclass(frozen=True, slots=True)
class Deed:
    place: int
    seat: Seat
    kind: AskKind
    move: Move
    motive: str
    source: Source = Source.PLAYER
    decision: Decision | None = None
    """None for a self-destruct out of turn, which answers nothing."""
    calls: tuple[int, ...] = ()
    """The model requests made for it, numbered from 1."""


def deeds_of(reel: Reel) -> list[Deed]:
    record = reel.record
    asked = {(each.seat, each.ask.number): each for each in decisions(record)}
    calls: defaultdict[tuple[Seat, int], list[int]] = defaultdict(list)
    for number, call in enumerate(record.calls, 1):
        calls[call.draft.ask.seat, call.draft.ask.number].append(number)
    steps: defaultdict[Seat, deque[Step]] = defaultdict(deque)
    for entry in record.entries:
        if isinstance(entry, Step):
            steps[entry.seat].append(entry)

    def deed(index: int, event: ev.Decided) -> Deed:
        seat, step, place = event.seat, steps[event.seat].popleft(), _place(reel, index, event)
        if not isinstance(step, Answered):
            return Deed(place, seat, event.kind, event.choice, event.motive)
        ask = seat, step.number
        made = tuple(calls[ask])
        return Deed(place, seat, step.kind, step.move, step.motive, step.source, asked[ask], made)

    return [deed(i, event) for i, event in enumerate(reel.events) if isinstance(event, ev.Decided)]


def _place(reel: Reel, index: int, decided: ev.Decided) -> int:
    """That of its outcome. A move with none stays with the last thing that its seat saw."""
    seat = decided.seat
    before = reel.latest(seat, reel.place_at(index))
    if decided.choice is None and decided.kind in _UNSEEN_PASSES:
        return before
    for place in reel.places(seat):
        if place <= before:
            continue
        event = reel.event(place)
        if decided.kind not in SPEECH_KINDS:
            return place
        # The wolves speak at once, and are heard one after another.
        if not isinstance(event, ev.Spoke | ev.WolfSpoke | ev.SelfDestructed):
            break
        if event.seat == seat:
            return place
    return before
