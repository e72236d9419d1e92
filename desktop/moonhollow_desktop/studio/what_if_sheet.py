"""One decision changed, and the match played out from there many times over."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.dilemmas import alternatives
from moonhollow.analysis.inquiries import WHAT_IF_ROUNDS, ChoiceInquiry
from moonhollow.background import THINKING, in_background
from moonhollow.rules.answers import Move
from moonhollow_desktop.context import Context
from moonhollow_desktop.studio.analyst import Analyst
from moonhollow_desktop.studio.findings import Findings
from moonhollow_desktop.studio.verdicts import OptionBars
from moonhollow_desktop.widgets.basics import Button, Choice, Label, column, form, hint, row
from moonhollow_desktop.widgets.captions import capitalised
from moonhollow_desktop.widgets.meter import Meter
from moonhollow_desktop.widgets.sheet import Sheet

EVERY_MOVE = 99


class WhatIfSheet(Sheet):
    def __init__(
        self,
        screen: QWidget,
        context: Context,
        findings: Findings,
        analyst: Analyst,
        decision: Decision,
    ) -> None:
        self._findings, self._analyst, self._decision = findings, analyst, decision
        self.inquiry: ChoiceInquiry | None = None
        words, wording = findings.words, findings.wording
        self.instead = Choice[Move](words("studio.what_if.instead"))
        bases = [(True, words("studio.what_if.truth")), (False, words("studio.what_if.belief"))]
        self.hindsight = Choice(words("studio.what_if.basis"), bases)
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
        analyst.progressed.connect(self._show_result)
        self.closed.connect(lambda: analyst.drop(self.inquiry))
        context.spawn(self._offer(context), owner=self)

    async def _offer(self, context: Context) -> None:
        findings, decision = self._findings, self._decision
        work = partial(alternatives, findings.record, decision, EVERY_MOVE)
        moves = await in_background(work, THINKING)
        self.instead.offer((m, capitalised(findings.wording.move(decision.kind, m))) for m in moves)
        self.run.setEnabled(bool(moves))
        self.count.setText(findings.words(f"studio.what_if.{'method' if moves else 'forced'}"))

    def _start(self) -> None:
        self._analyst.drop(self.inquiry)
        self.inquiry = ChoiceInquiry.what_if(
            self._findings.record,
            self._decision,
            self.instead.value,
            hindsight=self.hindsight.value,
        )
        self._analyst.pursue(self.inquiry, urgent=True)

    def _show_result(self) -> None:
        if self.inquiry:
            words, [comparison] = self._findings.words, self.inquiry.comparisons
            side = words(f"studio.side.{self._decision.role.side}")
            played = comparison.made.score.pairs
            self.bar.fill(self.inquiry.progress)
            self.bars.compare(comparison)
            self.count.setText(words("studio.what_if.count", side=side, count=played))
            self.result.setText(self._findings.wording.comparison(comparison) if played else "")
