"""What the opponents learned from one match, filling in as they learn it."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.learning.reports.remarks import Remark
from moonhollow.learning.reports.story import Fate, ideas_on_trial
from moonhollow.learning.reports.wording import describe_trial
from moonhollow.learning.store.evidence import TrialOutcome
from moonhollow.learning.training.trainer import TrainingReport
from moonhollow.records.entries import Header
from moonhollow.showing.captions import faces_of
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop import theme
from moonhollow_desktop.academy.learning_controller import JobPhase, LearningController, LearningJob
from moonhollow_desktop.academy.parts import (
    FATE_COLOURS,
    OUTCOME_COLOURS,
    describe_changes,
    describe_under_way,
    fate_chip,
)
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.widgets.basics import Part, column, hint, picture, prose, row
from moonhollow_desktop.widgets.containers import Slot
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.reader import Reader

FACE = 36
_FATES = {TrialOutcome.ACCEPTED: Fate.LEARNED, TrialOutcome.REJECTED: Fate.DROPPED}


class LearnedPanel(QWidget):
    """Game over's panel for one `LearningJob`."""

    def __init__(
        self, learning: LearningController, match_name: str, header: Header, words: Words
    ) -> None:
        super().__init__()
        self.title = words("academy.learned.title")
        self._learning, self._match, self._words = learning, match_name, words
        self._faces = faces_of(header.occupants, words)
        self._lines: list[tuple[str, str]] = []
        self.headline = Slot()
        """The first remark, for the screen to show whichever tab is open."""
        self.headline.setMinimumHeight(FACE)  # Or its coming would move what is below it.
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
        first = job.remarks[0] if job and job.remarks else None
        fate = self._fate(first, job) if first and job else None
        self.headline.draw((first or self.status.text(), fate), lambda: self._headline(first, fate))
        if job and (lines := list(self._news(job))) != self._lines:
            self._lines, place = lines, self.news.verticalScrollBar().value()
            self.news.clear()
            for text, colour in lines:
                self.news.paragraph(6, text, colour)
            self.news.rewind()
            self.news.verticalScrollBar().setValue(place)

    def _headline(self, remark: Remark | None, fate: Fate | None) -> QLayout:
        words = self._words
        if remark is None:
            return row(prose(self.status.text(), theme.MUTED))
        face = portrait(self._faces[remark.seat].character, FACE, self.devicePixelRatioF())
        said = prose(words("story.said", name=remark.name, text=remark.text))
        chips: list[Part] = [fate_chip(fate, words)] if fate else []
        return row(picture(face, remark.name), said, *chips, spacing=10, grow=[0, 1])

    def _news(self, job: LearningJob) -> Iterator[tuple[str, str]]:
        words = self._words
        for remark in job.remarks[1:]:
            said = words("story.said", name=remark.name, text=remark.text)
            if fate := self._fate(remark, job):
                said = words("academy.learned.marked", said=said, fate=words(f"story.fate.{fate}"))
            yield said, FATE_COLOURS[fate] if fate is Fate.LEARNED else theme.INK
        if job.training:
            yield from self._trained(job.training.report, job.phase is JobPhase.DONE)
        if job.findings:
            lines = job.findings.notes(words) if job.findings.is_new else job.findings.lines(words)
            yield from ((line, theme.INK) for line in lines)
        if isinstance(job.problem, InputError | OSError):
            yield explain(job.problem, words), theme.RED

    def _trained(self, report: TrainingReport, is_over: bool) -> Iterator[tuple[str, str]]:
        words = self._words
        for trial in report.trials:
            yield describe_trial(trial, words), OUTCOME_COLOURS[trial.outcome]
            yield from ((line, theme.MUTED) for line in describe_changes(trial, words))
        if is_over and report.stage:
            under_way = describe_under_way(report.stage, words)
            yield words("academy.learned.to_be_continued", stage=under_way), theme.BLUE

    def _fate(self, remark: Remark, job: LearningJob) -> Fate | None:
        """How the remark's idea stands, as far as this match's training or the user's has got."""
        if remark.idea is None:
            return None
        run = job.training or self._learning.training
        gist, report = remark.idea.gist, run.report if run else TrainingReport()
        if any(idea.gist == gist for idea in ideas_on_trial(report.stage)):
            return Fate.ON_TRIAL
        own = [t for t in report.trials if any(idea.gist == gist for idea in t.ideas)]
        return _FATES.get(own[-1].outcome, Fate.WAITING) if own else Fate.WAITING
