"""The foot of the Academy: the Train button, and whatever learning is going on."""

from PySide6.QtWidgets import QFrame

from moonhollow.learning.store.evidence import TrialOutcome
from moonhollow_desktop.academy.learning_job import JobPhase
from moonhollow_desktop.academy.page import AcademySession
from moonhollow_desktop.academy.parts import describe_under_way
from moonhollow_desktop.widgets.basics import Button, DropDown, column, hint, prose, row
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.remembering import remember

LENGTHS = (2_000, 10_000, 30_000, 100_000)
"""In games."""


class TrainingBar(QFrame):
    def __init__(self, session: AcademySession) -> None:
        super().__init__()
        self._session, self._learning = session, session.learning
        self._words = words = session.words
        self.status, self.detail = prose("", bold=True), hint()
        self.meter = Meter(words("academy.train.progress"))
        lengths = [(games, words("academy.train.games", games=games)) for games in LENGTHS]
        self.games = DropDown(words("academy.train.length"), lengths)
        self.games.choose(LENGTHS[1])
        remember(session.context, "training", {"games": self.games})
        self.button = Button("", self._start_or_stop, "primary")
        self.button.setMinimumWidth(110)
        told = column(None, self.status, self.meter, self.detail, None, spacing=3)
        layout = row(told, self.games, self.button, spacing=12, grow=[1])
        layout.setContentsMargins(16, 10, 16, 10)
        self.setLayout(layout)
        self.setProperty("kind", "card")
        self._milestone = self._reached()
        self._learning.changed.connect(self._refresh)
        self._refresh()

    def _start_or_stop(self) -> None:
        if self._learning.is_training:
            self._learning.stop_training()
        else:
            self._learning.train(self.games.value)

    def _refresh(self) -> None:
        is_training = self._learning.is_training
        self.button.setText(self._words(f"academy.train.{'stop' if is_training else 'start'}"))
        self.games.setVisible(not is_training)
        status, detail, share = self._state()
        self.status.setText(status)
        self.detail.setText(detail)
        self.meter.fill(share)
        if (reached := self._reached()) != self._milestone:
            self._milestone = reached
            self._session.refresh()

    def _state(self) -> tuple[str, str, float | None]:
        words, learning = self._words, self._learning
        if learning.training and learning.is_training:
            report, budget = learning.training.report, learning.training.games
            status = words("academy.train.running", games=report.games, budget=budget)
            doing = describe_under_way(report.stage, words) if report.stage else ""
            return status, doing or words("academy.train.waiting"), report.games / budget
        if job := learning.busy_with:
            return words("academy.train.learning"), job.describe(words), job.progress
        if learning.training:
            report = learning.training.report
            counts = {o.value: sum(t.outcome is o for t in report.trials) for o in TrialOutcome}
            status = words("academy.train.over", games=report.games)
            return status, words("academy.train.outcomes", **counts), None
        return words("academy.train.idle"), words("academy.train.idle_hint"), None

    def _reached(self) -> object:
        """It changes when the store has something new to show."""
        learning, job = self._learning, self._learning.busy_with
        reports = [run.report for run in (learning.training, job and job.training) if run]
        stages = [(len(r.trials), r.stage and (r.stage.side, r.stage.step.kind)) for r in reports]
        return stages, learning.is_training, job and job.phase is JobPhase.REVIEWING
