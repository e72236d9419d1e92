"""The studio's sheets: What if, Take over, and a model's calls."""

import json
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from moonhollow.analysis.comparisons import Comparison, comparison_job
from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.dilemmas import alternatives
from moonhollow.analysis.forks import ForkPoint
from moonhollow.analysis.timeline import PlayedMove
from moonhollow.background import THINKING
from moonhollow.learning.equipping import skills_for
from moonhollow.match.model_matches import rebuild_request
from moonhollow.players.llm.calls import PROMPT_VERSION
from moonhollow.players.llm.prompt import digest
from moonhollow.records.entries import MatchRecord, Source
from moonhollow.records.stored_events import blaming_the_file
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.victory import teams_of
from moonhollow.showing.captions import capitalised, shortened
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.option_bars import OptionBars
from moonhollow_desktop.studio.play_outs import play_out
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, named, row
from moonhollow_desktop.widgets.choices import generation_options, level_options, model_options
from moonhollow_desktop.widgets.containers import form, tabs
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.fields import DropDown
from moonhollow_desktop.widgets.sheet import Sheet

WHAT_IF_ROUNDS = 500
EVERY_MOVE = 99
LONGEST_QUOTE = 160


class WhatIfSheet(Sheet):
    """Asks for the other move and the basis, and shows the two moves' chances as they sharpen."""

    def __init__(
        self,
        screen: QWidget,
        context: Context,
        analysis: StudioAnalysis,
        decision: Decision,
        first: Sequence[Move],
    ) -> None:
        """`first` are offered before the other moves."""
        self._analysis, self._decision, self._first = analysis, decision, first
        self.playing = LatestTask(context, self)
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
        self.closed.connect(self.playing.cancel)
        self.first_focus = self.instead
        moves = partial(alternatives, analysis.record, decision, EVERY_MOVE)
        context.run_blocking(moves, self._offer, self, THINKING)

    def _offer(self, moves: Sequence[Move]) -> None:
        analysis, decision = self._analysis, self._decision
        moves = [*dict.fromkeys([*self._first, *moves])]
        self.instead.offer((m, capitalised(analysis.wording.move(decision.kind, m))) for m in moves)
        self.run.setEnabled(bool(moves))
        self.count.setText(analysis.words(f"studio.what_if.{'method' if moves else 'forced'}"))

    def _start(self) -> None:
        record, instead, hindsight = self._analysis.record, self.instead.value, self.hindsight.value
        job = comparison_job(record, self._decision, [instead], WHAT_IF_ROUNDS, hindsight=hindsight)
        self._show_result(Comparison.of(job, []), 0)
        self.playing.start(play_out(job, self._show_result))

    @property
    def _lovers(self) -> tuple[Seat, ...]:
        result = self._analysis.record.result
        return result.lovers if result and self._decision.kind is not AskKind.BIND else ()

    def _show_result(self, comparison: Comparison, progress: float) -> None:
        """The verdict waits for the last play-out, or a run of luck would pass for one."""
        words, played = self._analysis.words, comparison.made.score.pairs
        seat, timeline = self._decision.seat, self._analysis.timeline
        team = teams_of(tuple(timeline.roles.values()), self._lovers)[seat - 1]
        side = words(f"studio.side.{team}")
        self.bar.fill(progress)
        self.bars.compare(comparison)
        self.count.setText(words("studio.what_if.count", side=side, count=played))
        self.result.setText(self._analysis.wording.comparison(comparison) if progress == 1 else "")


class TakeOverSheet(Sheet):
    """Asks for a seat and opponents, to fork a match from a moment."""

    def __init__(
        self,
        screen: QWidget,
        context: Context,
        analysis: StudioAnalysis,
        point: ForkPoint,
        seat: Seat | None,
        play: Callable[[MatchRecord], None],
    ) -> None:
        words, narrator, timeline = analysis.words, analysis.narrator, analysis.timeline
        roles, living = timeline.roles, point.seats
        seats = [(s, f"{narrator.seat(s)} · {words(f'roles.{roles[s]}.name')}") for s in living]
        self.seat = DropDown(words("studio.take_over.seat"), seats)
        self.seat.choose(seat if seat and seat in living else living[0])
        as_then = None, words("studio.take_over.as_then")
        others = generation_options(words, context.store) + level_options(words)
        others += model_options(words, context.settings)
        self.opponents = DropDown[str | None](words("studio.take_over.against"), [as_then, *others])

        def begin() -> None:
            learned = partial(skills_for, store=context.store)
            with context.reporting():
                play(point.fork(self.seat.value, self.opponents.value, learned))

        last = " ".join(narrator.tell(timeline.event(timeline.place_at(point.moment))).split())
        last = shortened(last, LONGEST_QUOTE)
        body = column(
            Label(words("studio.take_over.after", event=last), wrap=True),
            form(self.seat, self.opponents),
            hint(words("studio.take_over.promise")),
            spacing=12,
        )
        go = Button(words("studio.take_over.go"), begin, "primary")
        buttons = [Button(words("app.cancel")), go]
        super().__init__(screen, words("studio.take_over.title"), body, buttons, 540)


class CallsSheet(Sheet):
    """A model's requests and replies for one move, attempt by attempt."""

    def __init__(self, screen: QWidget, analysis: StudioAnalysis, played: PlayedMove) -> None:
        self._record = analysis.record
        self._words = words = analysis.words
        attempts, count = [], len(played.calls)
        for attempt, number in enumerate(played.calls, 1):
            outcome = words(f"studio.flaw.{self._record.calls[number - 1].flaw or 'none'}")
            text = words("studio.calls.attempt", n=attempt, count=count, outcome=outcome)
            attempts.append((number, text))
        self.attempt = DropDown(words("studio.calls.attempts"), attempts)
        self.about = hint()
        self.request, self.reply = QPlainTextEdit(readOnly=True), QPlainTextEdit(readOnly=True)
        boxes = {"reply": self.reply, "request": self.request}
        for key, box in boxes.items():
            named(box, words(f"studio.calls.{key}")).setFont(theme.body_font(13))
            box.setTabChangesFocus(True)
        pages = tabs(words, "studio.calls.attempts", "studio.calls.", boxes)
        pages.setFixedHeight(min(620, screen.height() - 320))
        body = column(self.attempt, self.about, pages)
        if played.source is not Source.PLAYER:
            body.addWidget(Label(words(f"studio.source.{played.source}"), theme.RED, wrap=True))
        kind = words(f"studio.kind.{played.kind}")
        title = words("studio.calls.title", seat=played.seat, kind=kind)
        super().__init__(screen, title, body, [Button(words("app.close"))], 860)
        self.attempt.currentIndexChanged.connect(self._show_attempt)
        self._show_attempt()

    def _show_attempt(self) -> None:
        words, number = self._words, self.attempt.value
        call = self._record.calls[number - 1]
        sent, got = call.usage.prompt, call.usage.completion
        about = [words("studio.calls.usage", profile=call.profile, sent=sent, got=got)]
        self.reply.setPlainText(call.reply.text)
        self.request.clear()
        try:
            with blaming_the_file(self._record):
                _, request = rebuild_request(self._record, number)
        except InputError as error:
            about.append(error.message(words))
        else:
            schema = ("schema", json.dumps(request.schema, ensure_ascii=False))
            parts = [*((message.role, message.content) for message in request.messages), schema]
            self.request.setPlainText("\n\n".join(f"== {n} ==\n{text}" for n, text in parts))
            differs = words("llm.prompt_differs", then=call.draft.version, now=PROMPT_VERSION)
            about.append(words("studio.calls.exact") if digest(request) == call.digest else differs)
        self.about.setText(words("phrases.gap").join(about))
