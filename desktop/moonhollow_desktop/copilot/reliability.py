"""How far the copilot can be trusted: its chances against the truth, measured on the spot."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtWidgets import QWidget

from moonhollow.arena.calibration import Calibration, GameScore, score_game, summarise
from moonhollow.arena.samples import Log, TableRecords, self_play
from moonhollow.background import THINKING, in_background
from moonhollow.belief.tells import Tells, bot_tells
from moonhollow.rules.boards import Board
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, row
from moonhollow_desktop.widgets.chart import QUARTERS, Axis, Chart, Point, Series
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.files import ask_to_open
from moonhollow_desktop.widgets.sheet import Sheet

GAMES = 200
_REDRAW_EVERY = 20
_FIGURES = ("top_suspect", "skill", "brier", "calibration_error")


class ReliabilitySheet(Sheet):
    """The reliability diagram, drawn as the games are scored."""

    def __init__(self, screen: QWidget, context: Context, words: Words, board: Board) -> None:
        self._words = words
        self.chart = Chart(*(Axis(words(f"advice.{key}"), QUARTERS) for key in ("said", "were")))
        self.chart.setFixedHeight(290)
        self._source, self.figures = hint(), Label(pixels=13)
        self._progress = Meter(words("calibration.scoring"))
        records = Button(words("advice.score_records"), self._ask_for_records, "quiet")
        top = hint(words("advice.reading")), self.chart, self._progress, self._source
        body = column(*top, row(self.figures, None), row(records, None))
        close = Button(words("app.close"), kind="primary")
        super().__init__(screen, words("advice.reliability"), body, [close], 600)
        self._measuring = LatestTask(context, self)
        self._measure("bots", lambda: (self_play(board, GAMES, 0, "calibrate"), GAMES, bot_tells()))

    def score_records(self, path: Path) -> None:
        def sample() -> tuple[Iterator[Log], int, Tells]:
            records = TableRecords([path])
            return records.logs(), len(records), records.tells()

        self._measure("records", sample)

    def _ask_for_records(self) -> None:
        title = self._words("advice.score_records")
        ask_to_open(self, title, ["JSON Lines (*.jsonl)"], self.score_records)

    def _measure(self, source: str, sample: Callable[[], tuple[Iterator[Log], int, Tells]]) -> None:
        async def measure() -> None:
            logs, games, tells = await in_background(sample, THINKING)
            self._progress.fill(0)
            scores: list[GameScore] = []
            # A game at a time, so that closing the sheet stops the work.
            for done in range(1, games + 1):
                scores.append(await in_background(lambda: score_game(next(logs), tells), THINKING))
                self._progress.fill(done / games)
                if done == games or done % _REDRAW_EVERY == 0:
                    self._show(source, await in_background(lambda: summarise(scores), THINKING))

        self._measuring.start(measure())

    def _show(self, source: str, result: Calibration) -> None:
        words = self._words
        diagonal = [Point(0, 0), Point(1, 1)]
        ideal = Series(words("advice.ideal"), theme.MUTED, diagonal, dashed=True, dots=False)
        points = [Point(step.predicted, step.observed) for step in result.bins]
        self.chart.plot([ideal, Series(words("advice.copilot"), theme.GOLD, points)])
        self._source.setText(words(f"advice.source.{source}", games=result.games))
        lines = (words(f"advice.figure.{f}", **getattr(result, f)._asdict()) for f in _FIGURES)
        self.figures.setText("\n".join(lines))
