"""The timeline of a match: its places, what each viewpoint saw, and where each move shows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from moonhollow.analysis.decisions import tells_for
from moonhollow.belief.posterior import Tracker
from moonhollow.records.entries import Answered, Interrupted, MatchRecord, Source
from moonhollow.records.stored_events import (
    as_far_as_shown,
    blaming_the_file,
    dealt_roles,
    viewable_events,
)
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import HAND_KINDS, SPEECH_KINDS, AskKind
from moonhollow.rules.night import SECRET_KINDS
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Lens, Viewpoint, seen_from
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words

Suspicion: TypeAlias = Mapping[int, Mapping[Seat, float]]
"""Each seat's chance of being a wolf, by place."""


_OF_ONE_SEAT = (
    ev.Spoke
    | ev.WolfSpoke
    | ev.SelfDestructed
    | ev.Challenged
    | ev.SteppedDown
    | ev.Shot
    | ev.Taken
    | ev.PowerUsed
    | ev.SecretUse
    | ev.Bound
)


class Timeline:
    """A match's stored events as a row of places.

    A place is one event worth a look, counted from 0. A moment is a count of all the events so far.
    """

    def __init__(self, record: MatchRecord) -> None:
        """Raises `InputError` if an event is too damaged to be shown."""
        self.record, self.board, person = record, record.header.setup.board, record.header.user_seat
        self.is_open = record.is_open_book
        self.viewpoints: list[Viewpoint] = ["god", "public", *self.board.seats]
        self.events = tuple(viewable_events(record))
        self.roles = dealt_roles(record)
        if person and not self.is_open:
            # Nothing else is kept, so not even the number of places can betray a secret.
            self.viewpoints, self.roles = [person], {person: self.roles[person]}
            self.events = seen_from(person, as_far_as_shown(record).events or self.events)
        narrator = Narrator(Words(), {})
        self._indices = [
            index
            for index, event in enumerate(self.events)
            if not isinstance(event, ev.Decided | ev.RoleDealt) and narrator.tell(event)
        ]
        self._places = {viewpoint: self._seen_by(viewpoint) for viewpoint in self.viewpoints}

    def __len__(self) -> int:
        return len(self._indices)

    def event(self, place: int) -> ev.Event:
        return self.events[self._indices[place]]

    def moment(self, place: int) -> int:
        """The first place takes in the cards that are dealt after it."""
        dealt = sum(isinstance(event, ev.RoleDealt) for event in self.events) if place == 0 else 0
        return self._indices[place] + 1 + dealt

    def is_minded(self, place: int) -> bool:
        """Whether a stand-in had the user's seat then."""
        return self.moment(place) - 1 in self._minded

    @cached_property
    def _minded(self) -> set[int]:
        return self.record.minded

    def place_at(self, moment: int) -> int:
        """The latest, once this many events have happened."""
        return max(0, bisect_left(self._indices, moment) - 1)

    def places(self, viewpoint: Viewpoint) -> list[int]:
        return self._places[viewpoint]

    def latest(self, viewpoint: Viewpoint, place: int) -> int:
        """This place, or the last before it that the viewpoint saw."""
        places = self._places[viewpoint]
        return places[bisect_right(places, place) - 1]

    def seen(self, viewpoint: Viewpoint, place: int) -> tuple[ev.Event, ...]:
        return seen_from(viewpoint, self.events[: self.moment(place)])

    def is_frozen(self, viewpoint: Viewpoint, place: int) -> bool:
        """Whether the seat has left the match."""
        return place > self._places[viewpoint][-1] and any(
            isinstance(event, ev.Departed) and event.seat == viewpoint for event in self.events
        )

    @property
    def chapters(self) -> list[int]:
        """Where each night and each day begins."""
        places = range(len(self))
        return [p for p in places if isinstance(self.event(p), ev.NightFell | ev.DayBroke)]

    def chapter_of(self, place: int) -> ev.Event:
        """The event that began the place's night or day."""
        return self.event(max((start for start in self.chapters if start <= place), default=0))

    def is_own_belief(self, viewpoint: Viewpoint) -> bool:
        """Whether its suspicion is its own. Those who know the pack are shown an onlooker's."""
        return isinstance(viewpoint, int) and not self.roles[viewpoint].spec.in_pack

    def suspicion(self, viewpoint: Viewpoint) -> Suspicion:
        """It ends where the viewpoint's own view ends, short of the cards being shown."""
        tracker = Tracker(tells_for(self.record.header))
        believe = tracker.advised if self.is_own_belief(viewpoint) else tracker.public
        found = {}
        for place in self.places(viewpoint):
            if not isinstance(self.event(place), ev.MatchEnded):
                with blaming_the_file(self.record):
                    tracker.follow(self.seen(viewpoint, place))
                    found[place] = believe().wolf
        return found

    def _seen_by(self, viewpoint: Viewpoint) -> list[int]:
        admitted = list(map(Lens(viewpoint).admits, self.events))
        return [place for place, index in enumerate(self._indices) if admitted[index]]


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

    moves = [played(i, e) for i, e in enumerate(timeline.events) if isinstance(e, ev.Decided)]
    return [move for move in moves if not _is_noise(move)]


def _is_noise(played: PlayedMove) -> bool:
    """A hand on the open floor, or a remark that was passed."""
    is_pass = played.kind is AskKind.REMARK and played.move is None
    return played.kind in HAND_KINDS or (is_pass and not played.calls)


def _place(timeline: Timeline, index: int, decided: ev.Decided) -> int:
    """That of the move's outcome. One with none stays with the last thing that its seat saw."""
    seat = decided.seat
    before = timeline.latest(seat, timeline.place_at(index))
    for place in (later for later in timeline.places(seat) if later > before):
        event = timeline.event(place)
        if decided.kind not in SPEECH_KINDS | SECRET_KINDS or isinstance(event, ev.PackVoted):
            return place
        # Those who are asked at once are heard one after another. A power may have no event.
        if not isinstance(event, _OF_ONE_SEAT):
            break
        if event.seat == seat:
            return place
    return before
