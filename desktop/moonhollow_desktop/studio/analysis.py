"""The studio's analysis of one match. It has no widgets.

The timeline, odds, lies and suspicion are read from the stored events. Judging decisions runs the
rules again, so it needs a match that is laid open and that today's rules would play.
"""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.forks import can_fork
from moonhollow.analysis.judging import Judged, decisions_by_move, judge
from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.odds import Odds, odds_of, turning_points
from moonhollow.analysis.timeline import PlayedMove, Suspicion, Timeline, moves_in
from moonhollow.analysis.wording import Wording
from moonhollow.background import THINKING
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint
from moonhollow.showing.captions import faces_of
from moonhollow.talk.narration import Narrator
from moonhollow.text.errors import InputError
from moonhollow_desktop.context import Context


class Study(NamedTuple):
    """What the studio opens with. It is made on another thread."""

    timeline: Timeline
    odds: list[Odds]

    @classmethod
    def of(cls, record: MatchRecord) -> "Study":
        """A record too damaged to be shown raises `InputError`."""
        timeline = Timeline(record)
        return cls(timeline, odds_of(timeline))


class StudioAnalysis(QObject):
    """All that the studio knows of a match. Every part of the screen draws from it."""

    changed = Signal()

    def __init__(self, context: Context, study: Study) -> None:
        super().__init__()
        self._context = context
        self.timeline = timeline = study.timeline
        self.record, self.words, header = timeline.record, context.words, timeline.record.header
        self.narrator = Narrator(self.words, header.names)
        self.wording = Wording(self.record, self.words)
        self.faces = faces_of(header.occupants, self.words)
        self.moves, self.lies = moves_in(timeline), lies_in(timeline)
        self.odds = [(timeline.place_at(each.event), each) for each in study.odds]
        self.turns = [(timeline.place_at(t.after.event), t) for t in turning_points(study.odds)]
        """These two with their places."""
        self.refusal = ""
        """Why the rules cannot be run on this match, if they cannot."""
        self.decisions = self._decisions() if timeline.is_open else {}
        self._suspicions: dict[Viewpoint, Suspicion] = {}
        self._judged: dict[Seat | None, list[Judged] | None] = {}
        self.judge_seat(header.user_seat)

    @property
    def can_fork(self) -> bool:
        return bool(self.decisions) and can_fork(self.record)

    @property
    def judged(self) -> list[Judged] | None:
        """The judged seat's decisions. None until they have been worked out."""
        return self._judged.get(self.judged_seat)

    def judgement_of(self, played: PlayedMove) -> Judged | None:
        return next((each for each in self.judged or () if each.played == played), None)

    def suspicion(self, viewpoint: Viewpoint) -> Suspicion:
        """Empty until it has been worked out."""

        def take(suspicion: Suspicion) -> None:
            self._suspicions[viewpoint] = suspicion
            self.changed.emit()

        if viewpoint not in self._suspicions:
            self._suspicions[viewpoint] = {}
            work = partial(self.timeline.suspicion, viewpoint)
            self._context.run_blocking(work, take, self, THINKING)
        return self._suspicions[viewpoint]

    def judge_seat(self, seat: Seat | None) -> None:
        """Turn to this seat's decisions, or to everyone's."""

        def take(judged: list[Judged]) -> None:
            self._judged[seat] = judged
            self.changed.emit()

        self.judged_seat = seat
        if self.decisions and seat not in self._judged:
            self._judged[seat] = None
            work = partial(judge, self.record, self.decisions, seat)
            self._context.run_blocking(work, take, self, THINKING)
        self.changed.emit()

    def _decisions(self) -> dict[PlayedMove, Decision]:
        try:
            return decisions_by_move(self.timeline)
        except InputError as error:
            cause = error.message(self.words)
            self.refusal = self.words("analysis.errors.rules_differ", cause=cause)
            return {}
