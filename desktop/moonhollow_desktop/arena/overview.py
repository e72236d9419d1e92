"""The headline figures of a run, above one chart."""

from PySide6.QtWidgets import QFrame, QWidget

from moonhollow.arena.report import Report
from moonhollow.rules.events import Winner
from moonhollow.rules.seats import Side
from moonhollow.stats import Figure
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.arena.plots import PLOTS
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, row
from moonhollow_desktop.widgets.chart import Axis, Chart
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS, SIDE_ICONS, emblem
from moonhollow_desktop.widgets.fields import exclusive


class Overview(QWidget):
    def __init__(self, words: Words) -> None:
        super().__init__()
        self._words = words
        self._report: Report | None = None
        self.wins = {
            side: _Headline(
                words, words(f"arena_screen.wins.{side}"), SIDE_ICONS[side], SIDE_COLOURS[side]
            )
            for side in Side
        }
        self.days = _Headline(words, words("arena.days"), "sun", theme.GOLD)
        self.chart = Chart(Axis("", [0, 1]), Axis("", [0, 1]))
        self.toggles = {
            name: Button(words(f"arena_screen.chart.{name}"), kind="quiet") for name in PLOTS
        }
        self._chosen = exclusive(self, list(self.toggles.values()), self._draw)
        headlines = row(*self.wins.values(), self.days)
        toggles = row(*self.toggles.values(), None, spacing=2)
        layout = column(headlines, toggles, self.chart, hint(words("arena_screen.whiskers")))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def present(self, report: Report) -> None:
        last, self._report = self._report, report
        if last is None or bool(last.ratings) != bool(report.ratings):
            self.toggles["ratings"].setVisible(bool(report.ratings))
            self.toggles["ratings" if report.ratings else "players"].setChecked(True)
        for side, headline in self.wins.items():
            headline.present(report.share_of(Winner(side)), "{:.1%}")
        self.days.present(report.days, "{:.2f}")
        self._draw()

    def _draw(self) -> None:
        if self._report:
            plot = list(PLOTS.values())[self._chosen.checkedId()](self._report, self._words)
            self.chart.plot(plot.series, plot.across, plot.up)
            self.chart.setAccessibleDescription(plot.in_words)


class _Headline(QFrame):
    def __init__(self, words: Words, name: str, icon: str, colour: str) -> None:
        super().__init__()
        self._words = words
        self.value = Label("", colour, theme.title_font(24))
        self.interval = Label("", theme.MUTED, theme.body_font(12))
        told = column(Label(name, font=theme.body_font(13)), self.value, self.interval, spacing=0)
        layout = row(emblem(self, icon, colour, 36), told, spacing=10)
        layout.setContentsMargins(12, 8, 8, 8)
        self.setLayout(layout)
        self.setProperty("kind", "tile")

    def present(self, figure: Figure | None, style: str) -> None:
        self.value.setText(style.format(figure.value) if figure else "")
        self.interval.clear()
        if figure and figure.low is not None:
            low, high = style.format(figure.low), style.format(figure.high)
            self.interval.setText(self._words("arena_screen.interval", low=low, high=high))
