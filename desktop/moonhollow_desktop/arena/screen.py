"""The Arena: a line-up on the left, and on the right what its matches show."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from moonhollow.arena.exports import export
from moonhollow.arena.report import ArenaReport
from moonhollow.arena.runs import RunProgress
from moonhollow_desktop import theme
from moonhollow_desktop.arena.line_up import LineUp
from moonhollow_desktop.arena.overview import Overview
from moonhollow_desktop.arena.run_controller import RunController
from moonhollow_desktop.arena.tables import ArenaMatchList, TablesView, tables_of
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Remark, column, heading, prose, row
from moonhollow_desktop.widgets.containers import card, framed, tabs
from moonhollow_desktop.widgets.controls import ProgressCard
from moonhollow_desktop.widgets.emblems import empty_state
from moonhollow_desktop.widgets.fields import remember
from moonhollow_desktop.widgets.files import ask_to_save
from moonhollow_desktop.widgets.sheet import Confirmation

EXPORTS = ["Markdown (*.md)", "CSV (*.csv)", "JSON (*.json)"]


class ArenaScreen(Backdrop):
    replay_wanted = Signal(Path)

    def __init__(self, context: Context) -> None:
        super().__init__(shade=0.6, dark_sky=True)
        self._context = context
        self._words = words = context.words
        self.controller = controller = RunController.of(context)
        self.report: ArenaReport | None = None
        self.line_up = LineUp(context)
        self.note = Remark()
        self.start = Button(words("arena_screen.start"), self._start, "primary")
        self.stop = Button(words("arena_screen.stop"), controller.stop)
        self.carry_on = Button(words("arena_screen.carry_on"), controller.carry_on)
        self.export = Button(words("arena_screen.export"), self._ask_where)
        controls = self.stop, self.carry_on, self.export
        self.progress = ProgressCard(words("arena.playing"), *controls, spacing=10)
        self.title = prose("", theme.MUTED, 13)
        self.overview, self.figures = Overview(words), TablesView(words)
        self.matches = ArenaMatchList(context, self._open)
        pages = {"charts": self.overview, "figures": self.figures, "matches": self.matches}
        self.tabs = tabs(words, "arena.table.outcomes", "arena_screen.tab.", pages)
        self._views = QStackedWidget()
        main = column(self._results(), self.progress, spacing=10, grow=[1])
        self.centre(row(self._rail(), main, spacing=10, grow=[0, 1]), 1320, 860)
        self.setAccessibleName(words("arena_screen.title"))

        self.tabs.currentChanged.connect(self._present)
        self.line_up.changed.connect(self._judge_line_up)
        controller.changed.connect(self._refresh)
        self._refresh()
        # Until it has been set as it was left.
        self.line_up.setEnabled(False)
        context.spawn(self._come_back(), owner=self)

    def _rail(self) -> QWidget:
        back = Button(self._words("app.back"), self.leave)
        top = row(heading(self._words("arena_screen.title"), 26), None, back)
        self.start.setMinimumHeight(42)
        rail = card(top, self.line_up, self.note, self.start, margin=14, grow=[0, 1])
        rail.setFixedWidth(22 * theme.body_font().pixelSize())
        return rail

    def _results(self) -> QWidget:
        nothing_yet = empty_state(self, "scales", self._words("arena_screen.empty"))
        self._views.addWidget(framed(column(None, nothing_yet, None)))
        self._views.addWidget(framed(column(self.title, self.tabs, spacing=0)))
        return card(self._views, margin=14)

    async def _come_back(self) -> None:
        controller = self.controller
        await controller.recall()
        if controller.progress:
            self.line_up.take_from(controller.progress.run)
        remember(self._context, "arena", self.line_up.controls())
        self.line_up.setEnabled(True)
        if (match := controller.take_bookmark()) is not None:
            self.tabs.setCurrentWidget(self.matches)
            self.matches.table.selectRow(match)
            self.matches.table.setFocus()

    def _judge_line_up(self) -> None:
        run, words = None, self._words
        with self.note.showing_errors(words):
            run = self.line_up.run()
            self.note.say(words("arena_screen.in_all", games=run.games) if run.entrants else "")
        self.start.setEnabled(run is not None and not self.controller.is_playing)

    def _start(self) -> None:
        run, words = self.line_up.run(), self._words

        def begin() -> None:
            self.controller.start(run)
            self.stop.setFocus()

        if run.uses_real_model:
            Confirmation(self, words, "arena_screen.real_model", begin, games=run.games).open()
        else:
            begin()

    def _refresh(self) -> None:
        progress, is_playing = self.controller.progress, self.controller.is_playing
        if not (progress and progress.tally.deals):
            self.report = None
        elif not (self.report and self.report.progress is progress):
            self.report = ArenaReport(progress)
            self.title.setText(tables_of(self.report, self._words).title())
            self._present()
        self._views.setCurrentIndex(self.report is not None)
        self.stop.setVisible(is_playing)
        is_open = bool(progress and not (progress.is_finished or progress.run.is_outdated))
        self.carry_on.setVisible(is_open and not is_playing)
        self.export.setEnabled(self.report is not None)
        self._tell_progress(progress)
        self._judge_line_up()

    def _tell_progress(self, progress: RunProgress | None) -> None:
        words, is_playing = self._words, self.controller.is_playing
        done, games = (progress.tally.games, progress.run.games) if progress else (0, 0)
        if is_playing:
            state = "playing" if 0 < done < games else "starting"
        else:
            state = "idle" if not games else "finished" if done >= games else "stopped"
        status = words(f"arena_screen.status.{state}", done=done, games=games)
        detail = words(f"arena_screen.detail.{state}")
        if progress and state == "stopped" and progress.run.is_outdated:
            detail = words("arena.errors.run_changed")
        elif self.report and self.report.run.uses_real_model:
            detail = self.report.spent.told(words)
        share = {"playing": done / max(games, 1), "starting": 0}.get(state)
        self.progress.tell(status, detail, share)

    def _present(self) -> None:
        """Only the page in sight is drawn."""
        pages = (self.overview, self.figures, self.matches)
        if self.report:
            pages[self.tabs.currentIndex()].present(self.report)

    async def _open(self, match: int) -> None:
        if path := await self.controller.replay(match):
            self.replay_wanted.emit(path)

    def _ask_where(self) -> None:
        ask_to_save(self, self._words("arena_screen.export_title"), EXPORTS, self.save_as, "arena")

    def save_as(self, path: Path) -> None:
        if self.report:
            context, told = self._context, self._words("arena_screen.exported", path=path)
            write = partial(export, self.report, path, self._words)
            context.run_blocking(write, lambda _: context.notice.emit(told))
