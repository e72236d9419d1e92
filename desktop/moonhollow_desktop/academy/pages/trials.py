"""The Academy's page of every candidate that has been to the gate, whatever came of it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moonhollow.learning.reports.wording import describe_evidence
from moonhollow.learning.store.evidence import Trial, TrialOutcome
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, StoreSnapshot
from moonhollow_desktop.academy.parts import (
    OUTCOME_COLOURS,
    Gauge,
    LazyList,
    describe_changes,
    describe_under_way,
    tile,
)
from moonhollow_desktop.widgets.basics import Label, column, prose, row
from moonhollow_desktop.widgets.captions import capitalised
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS, SIDE_ICONS, emblem, empty_state

_GAINS_DRAWN = (-0.2, 0.2)


class TrialsPage(AcademyPage):
    name = "trials"
    icon = "scales"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        bold = theme.body_font(15, bold=True)
        self._totals = {
            outcome: Label("", OUTCOME_COLOURS[outcome], bold) for outcome in TrialOutcome
        }
        self._list = LazyList(self.words("academy.trials.title"), self.words)
        self._now = prose("", theme.MUTED, 13)
        self.setLayout(column(row(*self._totals.values(), None, spacing=24), self._now, self._list))

    def present(self, snapshot: StoreSnapshot) -> None:
        words, history = self.words, snapshot.history
        for outcome, label in self._totals.items():
            label.setText(words(f"academy.trials.{outcome}", count=history.totals.get(outcome, 0)))
        texts = {x.id: x.text_in(words.language) for xs in snapshot.lessons.values() for x in xs}
        if stage := snapshot.training.stage:
            self._now.setText(
                words("academy.trials.under_way", stage=describe_under_way(stage, words))
            )
        self._now.setVisible(stage is not None)
        rows = [partial(self._row, t, texts.get(t.lesson or "")) for t in history.trials[::-1]]
        self._list.hold(
            rows or [partial(empty_state, self, self.icon, words("academy.trials.empty"))]
        )

    def _row(self, trial: Trial, lesson: str | None) -> QWidget:
        words, evidence, colour = self.words, trial.evidence, OUTCOME_COLOURS[trial.outcome]
        title = words(
            "academy.trials.name",
            number=evidence.trial,
            side=words(f"learning.side.{trial.side}"),
            subject=words(f"learning.subject.{trial.subject}"),
        )
        outcome = words(f"learning.outcome.{trial.outcome}")
        if trial.generation is not None:
            outcome = words("academy.trials.promoted", number=trial.generation)
        top = row(
            emblem(self, SIDE_ICONS[trial.side], SIDE_COLOURS[trial.side], 22),
            Label(title, font=theme.body_font(bold=True)),
            None,
            Chip(outcome, colour),
            Gauge(evidence.score.gain, 0, _GAINS_DRAWN, colour),
        )
        reason = words(f"learning.reason.{trial.reason}")
        why = words(
            "academy.trials.why", reason=reason, evidence=describe_evidence(evidence, words)
        )
        what = describe_changes(trial, words)
        if trial.lesson:
            text = lesson or words("academy.trials.lost_lesson")
            what = words("academy.trials.lesson", player=evidence.player, text=text)
        lines = [prose(capitalised(why), pixels=13)]
        lines += [prose(what, theme.MUTED, 12)] if what else []
        return tile(top, *lines, spacing=3)
