"""The What if sheet: one decision changed, and the match played out many times over."""

import asyncio
from functools import partial

from PySide6.QtWidgets import QWidget

from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.dilemmas import alternatives
from moonhollow.analysis.estimates import WHAT_IF_ROUNDS, ChoiceEstimate
from moonhollow.background import THINKING, in_background
from moonhollow.rules.answers import Move
from moonhollow_desktop.context import Context
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.estimator import Estimator
from moonhollow_desktop.studio.option_bars import OptionBars
from moonhollow_desktop.widgets.basics import Button, DropDown, Label, column, form, hint, row
from moonhollow_desktop.widgets.captions import capitalised
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.sheet import Sheet

EVERY_MOVE = 99


class WhatIfSheet(Sheet):
    """Asks for the other move and the basis, and shows the two moves' chances as they sharpen."""

    def __init__(
        self,
        screen: QWidget,
        context: Context,
        analysis: StudioAnalysis,
        estimator: Estimator,
        decision: Decision,
    ) -> None:
        self._analysis, self._estimator, self._decision = analysis, estimator, decision
        self._context, self._name = context, ""
        self._starting: asyncio.Task[None] | None = None
        words, wording = analysis.words, analysis.wording
        self.instead = DropDown[Move](words("studio.what_if.instead"))
        bases = [(True, words("studio.what_if.truth")), (False, words("studio.what_if.belief"))]
        self.hindsight = DropDown(words("studio.what_if.basis"), bases)
        self.run = Button(words("studio.what_if.run", count=WHAT_IF_ROUNDS), self._start, "primary")
        self.run.setEnabled(False)
        self.bar = Meter(words("studio.analysing"))
        self.bars = OptionBars(wording, words, 14)
        self.count, self.result = hint(), Label(wrap=True)
        body = column(
            Label(wording.decision(decision), wrap=True),
            form(self.instead, self.hindsight),
            row(self.run, self.bar, spacing=14),
            self.count,
            self.bars,
            self.result,
            spacing=12,
        )
        title = words("studio.what_if.title")
        super().__init__(screen, title, body, [Button(words("app.close"))], 600)
        estimator.progressed.connect(self._show_result)
        self.closed.connect(self._stop)
        context.spawn(self._offer(), owner=self)

    async def _offer(self) -> None:
        analysis, decision = self._analysis, self._decision
        work = partial(alternatives, analysis.record, decision, EVERY_MOVE)
        moves = await in_background(work, THINKING)
        self.instead.offer((m, capitalised(analysis.wording.move(decision.kind, m))) for m in moves)
        self.run.setEnabled(bool(moves))
        self.count.setText(analysis.words(f"studio.what_if.{'method' if moves else 'forced'}"))

    def _start(self) -> None:
        self._stop()
        decision, instead, hindsight = self._decision, self.instead.value, self.hindsight.value
        self._name = f"what-if/{decision.event}/{decision.seat}/{hindsight}/{instead!r}"
        record = self._analysis.record
        plan = partial(ChoiceEstimate.what_if, record, decision, instead, hindsight=hindsight)
        self._starting = self._context.spawn(
            self._estimator.start(self._name, plan, urgent=True), self
        )

    def _stop(self) -> None:
        if self._starting:
            self._starting.cancel()
        self._estimator.stop(self._name)

    def _show_result(self) -> None:
        estimate = self._estimator.estimates.get(self._name)
        if isinstance(estimate, ChoiceEstimate) and estimate.jobs:
            comparison = estimate.comparisons[0]
            words, played = self._analysis.words, comparison.made.score.pairs
            side = words(f"studio.side.{self._decision.role.side}")
            self.bar.fill(estimate.progress)
            self.bars.compare(comparison)
            self.count.setText(words("studio.what_if.count", side=side, count=played))
            self.result.setText(self._analysis.wording.comparison(comparison) if played else "")
