"""The studio's analysis of one match, growing as play-outs come in. It has no widgets.

The timeline, moves, lies and suspicion are read from the stored events. The odds and graded choices
run the rules again, so they need a match that is laid open and that today's rules would play.
"""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from moonhollow.analysis.comparisons import Comparison
from moonhollow.analysis.decisions import Decision, decisions
from moonhollow.analysis.estimates import ChoiceEstimate, Estimate, OddsEstimate
from moonhollow.analysis.forks import can_fork
from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.odds import Odds, TurningPoint, place_of, turning_points
from moonhollow.analysis.saved import AnalysisFile
from moonhollow.analysis.timeline import PlayedMove, Suspicion, Timeline, moves_in
from moonhollow.analysis.wording import Wording
from moonhollow.background import THINKING
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint
from moonhollow.talk.narration import Narrator
from moonhollow.text.errors import InputError
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.studio.estimator import Estimator
from moonhollow_desktop.widgets.captions import faces_of

_ODDS = "odds"


class StudioAnalysis(QObject):
    """All that the studio knows of a match. Every part of the screen draws from it."""

    changed = Signal()

    def __init__(self, context: Context, record: MatchRecord, path: Path) -> None:
        super().__init__()
        self._context = context
        self.record, self.words, header = record, context.words, record.header
        self.timeline = timeline = Timeline(record)
        self.narrator = Narrator(self.words, header.names)
        self.wording = Wording(record, self.words)
        self.faces = faces_of(header.occupants, self.words)
        self.moves, self.lies = moves_in(timeline), lies_in(timeline)
        self.odds: list[tuple[int, Odds]] = []
        self.turns: list[tuple[int, TurningPoint]] = []
        """These two with their places."""
        self.graded_seat = header.user_seat
        self.comparisons: dict[PlayedMove, Comparison] = {}
        """Of the graded seat's moves."""
        self.refusal = ""
        """Why the rules cannot be run on this match, if they cannot."""
        self.decisions = self._decisions() if timeline.is_open else {}
        self.estimator: Estimator | None = None
        """None if there is nothing that may be played out."""
        self._planning = LatestTask(context, self)
        self._suspicions: dict[Viewpoint, Suspicion] = {}
        if self.decisions:
            self.estimator = Estimator(context, AnalysisFile(context.library, path, record), self)
            self.estimator.progressed.connect(self._read_estimates)
            context.spawn(self.estimator.start(_ODDS, partial(OddsEstimate.of_match, record)), self)
            self.grade_seat(header.user_seat)

    @property
    def can_fork(self) -> bool:
        return bool(self.decisions) and can_fork(self.record)

    @property
    def progress(self) -> float | None:
        """None when there is nothing to wait for."""
        if self.estimator is None or self.estimator.has_failed:
            return None
        parts = [each.progress if each else 0 for each in self._shown_estimates()]
        return None if min(parts) == 1 else sum(parts) / len(parts)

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

    def grade_seat(self, seat: Seat | None) -> None:
        """Turn to this seat's decisions. The work on another's is kept for later."""
        if self.estimator is None:
            return
        self._planning.cancel()
        self.estimator.stop(self._choices_name)
        self.graded_seat = seat
        if seat:
            plan = partial(ChoiceEstimate.of_seat, self.record, seat)
            self._planning.start(self.estimator.start(self._choices_name, plan))
        self._read_estimates()

    def deepen(self) -> None:
        if self.estimator:
            self.estimator.deepen(filter(None, self._shown_estimates()))

    @property
    def _choices_name(self) -> str:
        return f"choices/{self.graded_seat}"

    def _shown_estimates(self) -> list[Estimate | None]:
        """The odds, and any graded seat's choices. None for one that is still being planned."""
        names = (_ODDS, self._choices_name) if self.graded_seat else (_ODDS,)
        return list(map(self.estimator.estimates.get, names)) if self.estimator else []

    def _decisions(self) -> dict[PlayedMove, Decision]:
        try:
            asked = {(each.seat, each.ask.number): each for each in decisions(self.record)}
        except InputError as error:
            cause = error.message(self.words)
            self.refusal = self.words("analysis.errors.rules_differ", cause=cause)
            return {}
        return {each: asked[each.seat, each.ask_number] for each in self.moves if each.ask_number}

    def _read_estimates(self) -> None:
        odds: list[Odds] = []
        compared: dict[Decision, Comparison] = {}
        for estimate in self._shown_estimates():
            if isinstance(estimate, OddsEstimate):
                odds = estimate.odds
            elif isinstance(estimate, ChoiceEstimate):
                compared = {each.decision: each for each in estimate.comparisons}
        self.odds = [(place_of(self.timeline, each), each) for each in odds]
        self.turns = [(place_of(self.timeline, turn.after), turn) for turn in turning_points(odds)]
        self.comparisons = {
            played: compared[decision]
            for played, decision in self.decisions.items()
            if decision in compared
        }
        self.changed.emit()
