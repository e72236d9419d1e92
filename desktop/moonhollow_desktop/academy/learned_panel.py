"""What the opponents learned from one match, filling in as they learn it."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from moonhollow.learning.reports.wording import tell_trial
from moonhollow.learning.training.trainer import Report
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop import theme
from moonhollow_desktop.academy.learning_controller import LearningController
from moonhollow_desktop.academy.parts import OUTCOME_COLOURS
from moonhollow_desktop.academy.study import Phase, Study
from moonhollow_desktop.academy.wording import tell_changes, tell_study, tell_under_way
from moonhollow_desktop.widgets.basics import column, hint
from moonhollow_desktop.widgets.meter import Meter
from moonhollow_desktop.widgets.reader import Reader


class LearnedPanel(QWidget):
    def __init__(self, tutor: LearningController, match_name: str, words: Words) -> None:
        super().__init__()
        self.title = words("academy.learned.title")
        self._tutor, self._match, self._words = tutor, match_name, words
        self._lines: list[tuple[str, str]] = []
        self.status = hint()
        self.meter = Meter(self.title)
        self.news = Reader(self.title)
        self.setLayout(column(self.status, self.meter, self.news, spacing=6))
        tutor.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        words, study = self._words, self._tutor.studies.get(self._match)
        is_busy = study and study.phase is not Phase.DONE
        self.status.setText(tell_study(study, words) if study else words("academy.learned.none"))
        self.meter.fill(study.progress if study and is_busy else None)
        if study and (lines := list(self._news(study))) != self._lines:
            self._lines, place = lines, self.news.verticalScrollBar().value()
            self.news.clear()
            for text, colour in lines:
                self.news.paragraph(6)
                self.news.write(text, colour)
            self.news.moveCursor(self.news.textCursor().MoveOperation.Start)
            self.news.verticalScrollBar().setValue(place)

    def _news(self, study: Study) -> Iterator[tuple[str, str]]:
        words = self._words
        if study.report:
            yield from self._rehearsed(study.report, study.phase is Phase.DONE)
        if study.learned:
            yield from ((line, theme.INK) for line in study.learned.lines(words))
        if isinstance(study.problem, InputError | OSError):
            yield explain(study.problem, words), theme.RED

    def _rehearsed(self, report: Report, is_over: bool) -> Iterator[tuple[str, str]]:
        words = self._words
        for trial in report.trials:
            yield tell_trial(trial, words), OUTCOME_COLOURS[trial.outcome]
            if changes := tell_changes(trial, words):
                yield changes, theme.MUTED
        if is_over and report.stage:
            under_way = tell_under_way(report.stage, words)
            yield words("academy.learned.to_be_continued", stage=under_way), theme.BLUE
