"""What the opponents learned from one match, filling in as they learn it."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from moonhollow.learning.reports.wording import describe_trial
from moonhollow.learning.training.trainer import TrainingReport
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop import theme
from moonhollow_desktop.academy.learning_controller import JobPhase, LearningController, LearningJob
from moonhollow_desktop.academy.parts import OUTCOME_COLOURS, describe_changes, describe_under_way
from moonhollow_desktop.widgets.basics import column, hint
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.reader import Reader


class LearnedPanel(QWidget):
    """Game over's panel for one `LearningJob`."""

    def __init__(self, learning: LearningController, match_name: str, words: Words) -> None:
        super().__init__()
        self.title = words("academy.learned.title")
        self._learning, self._match, self._words = learning, match_name, words
        self._lines: list[tuple[str, str]] = []
        self.status = hint()
        self.meter = Meter(self.title)
        self.news = Reader(self.title)
        self.setLayout(column(self.status, self.meter, self.news, spacing=6))
        learning.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        words, job = self._words, self._learning.jobs.get(self._match)
        is_busy = job and job.phase is not JobPhase.DONE
        self.status.setText(job.describe(words) if job else words("academy.learned.none"))
        self.meter.fill(job.progress if job and is_busy else None)
        if job and (lines := list(self._news(job))) != self._lines:
            self._lines, place = lines, self.news.verticalScrollBar().value()
            self.news.clear()
            for text, colour in lines:
                self.news.paragraph(6, text, colour)
            self.news.rewind()
            self.news.verticalScrollBar().setValue(place)

    def _news(self, job: LearningJob) -> Iterator[tuple[str, str]]:
        words = self._words
        if job.training:
            yield from self._trained(job.training.report, job.phase is JobPhase.DONE)
        if job.findings:
            yield from ((line, theme.INK) for line in job.findings.lines(words))
        if isinstance(job.problem, InputError | OSError):
            yield explain(job.problem, words), theme.RED

    def _trained(self, report: TrainingReport, is_over: bool) -> Iterator[tuple[str, str]]:
        words = self._words
        for trial in report.trials:
            yield describe_trial(trial, words), OUTCOME_COLOURS[trial.outcome]
            if changes := describe_changes(trial, words):
                yield changes, theme.MUTED
        if is_over and report.stage:
            under_way = describe_under_way(report.stage, words)
            yield words("academy.learned.to_be_continued", stage=under_way), theme.BLUE
