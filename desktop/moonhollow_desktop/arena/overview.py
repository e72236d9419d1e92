"""The Arena's first page: a run's headline figures, above one of several charts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from moonhollow.arena.report import ArenaReport
from moonhollow.arena.tables import percent_with_range, points
from moonhollow.arena.tally import Measure, SeatGroup
from moonhollow.rules.events import Winner
from moonhollow.rules.seats import Side
from moonhollow.showing.captions import shortened
from moonhollow.stats import Interval, rate_interval
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.arena.tables import player_label
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, hint, row
from moonhollow_desktop.widgets.chart import PALETTE, QUARTERS, Axis, Chart, Point, Series
from moonhollow_desktop.widgets.containers import Panel
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS, SIDE_ICONS, emblem
from moonhollow_desktop.widgets.fields import exclusive

_BAR_GAP = 0.38
_AXIS_LETTERS = 64
"""Shared among the names beneath a chart."""


class Plot(NamedTuple):
    """All that one chart draws."""

    series: Sequence[Series]
    across: Axis
    up: Axis
    in_words: str
    """For a screen reader."""


class _Bars(NamedTuple):
    name: str
    colour: str
    figures: Sequence[Interval | None]


def _ratings(report: ArenaReport, words: Words) -> Plot:
    names = [player_label(words, player) for player in report.ratings]
    figures, colours = list(report.ratings.values()), cycle((*PALETTE, theme.INK))
    series = [
        Series(shortened(name, 24), colour, [Point.of(place, figure)])
        for place, (name, figure, colour) in enumerate(zip(names, figures, colours, strict=False))
    ]
    ends = [end for figure in figures for end in (figure.low, figure.high)]
    step = 50 * ceil((max(ends) - min(ends) + 1) / 300)
    ticks = [step * n for n in range(floor(min(ends) / step), ceil(max(ends) / step) + 1)]
    told = (f"{name}: {points(figure)}" for name, figure in zip(names, figures, strict=True))
    up = Axis(words("arena.column.rating"), ticks, "{:.0f}")
    return Plot(series, _categories(words("arena.column.player"), names), up, "\n".join(told))


def _players(report: ArenaReport, words: Words) -> Plot:
    players = list(report.ratings or report.run.players)

    def wins(side: Side) -> _Bars:
        figures = [report.figure(SeatGroup(side, None, p), Measure.WIN_RATE) for p in players]
        return _Bars(words(f"arena.column.{side}"), SIDE_COLOURS[side], figures)

    names = [player_label(words, player) for player in players]
    bars = [wins(Side.VILLAGE), wins(Side.WOLVES)]
    has_pairs = any(map(all, zip(*(each.figures for each in bars), strict=True)))
    title = words("arena_screen.pairs" if has_pairs else "arena.column.player")
    return _bar_plot(title, names, bars, words("arena.measure.win_rate"))


def _by_role(measure: Measure, colour: str, report: ArenaReport, words: Words) -> Plot:
    figures = {
        words(f"roles.{group.role}.name"): figure
        for group in report.groups
        if group.role and (figure := report.figure(group, measure))
    }
    name = words(f"arena.measure.{measure}")
    bars = _Bars(name, colour, list(figures.values()))
    return _bar_plot(words("arena_screen.column.role"), list(figures), [bars], name)


def _lengths(report: ArenaReport, words: Words) -> Plot:
    lengths, games = report.tally.lengths, report.tally.games
    days = range(min(lengths), max(lengths) + 1)
    name = words("arena_screen.share")
    bars = _Bars(name, theme.VIOLET, [rate_interval(lengths.get(day, 0), games) for day in days])
    return _bar_plot(words("arena.days"), list(map(str, days)), [bars], name)


PLOTS: Mapping[str, Callable[[ArenaReport, Words], Plot]] = {
    "ratings": _ratings,
    "players": _players,
    "survival": partial(_by_role, Measure.SURVIVAL, theme.GOLD),
    "votes": partial(_by_role, Measure.VOTE_ACCURACY, theme.BLUE),
    "lengths": _lengths,
}


def _bar_plot(title: str, names: Sequence[str], bars: Sequence[_Bars], up: str) -> Plot:
    series, told = [], []

    def x_of(one: _Bars, place: int) -> float:
        here = [each for each in bars if each.figures[place]]
        return place + _BAR_GAP * (here.index(one) - (len(here) - 1) / 2)

    for each in bars:
        known = [(place, figure) for place, figure in enumerate(each.figures) if figure]
        if known:
            spots = [Point.of(x_of(each, place), figure) for place, figure in known]
            series.append(Series(each.name, each.colour, spots, bars=True))
        told += [
            f"{names[place]}, {each.name}: {percent_with_range(figure)}" for place, figure in known
        ]
    return Plot(series, _categories(title, names), Axis(up, QUARTERS), "\n".join(told))


def _categories(title: str, names: Sequence[str]) -> Axis:
    labels = [shortened(name, _AXIS_LETTERS // len(names)) for name in names]
    return Axis(title, [-0.5, *range(len(names)), len(names) - 0.5], labels=["", *labels, ""])


class Overview(QWidget):
    """The headline figures, the choice of chart, and the chart."""

    def __init__(self, words: Words) -> None:
        super().__init__()
        self._words = words
        self._report: ArenaReport | None = None
        titles = {side: words(f"arena_screen.wins.{side}") for side in Side}
        self.wins = {s: _Headline(words, titles[s], SIDE_ICONS[s], SIDE_COLOURS[s]) for s in Side}
        self.days = _Headline(words, words("arena.days"), "sun", theme.GOLD)
        self.chart = Chart(Axis("", [0, 1]), Axis("", [0, 1]))
        self.toggles = {
            name: Button(words(f"arena_screen.chart.{name}"), kind="quiet") for name in PLOTS
        }
        self._chosen = exclusive(self, list(self.toggles.values()), lambda _: self._draw())
        headlines = row(*self.wins.values(), self.days)
        toggles = row(*self.toggles.values(), None, spacing=2)
        note = hint(words("arena_screen.whiskers"))
        self.setLayout(column(headlines, toggles, self.chart, note, grow=[0, 0, 1]))

    def present(self, report: ArenaReport) -> None:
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


class _Headline(Panel):
    def __init__(self, words: Words, name: str, icon: str, colour: str) -> None:
        super().__init__()
        self._words = words
        self.value = heading("", 24, colour)
        self.interval = Label("", theme.MUTED, 12)
        told = column(Label(name, pixels=13), self.value, self.interval, spacing=0)
        self.hold(row(emblem(self, icon, colour, 36), told, spacing=10), "tile", (12, 8, 8, 8))

    def present(self, figure: Interval | None, style: str) -> None:
        self.value.setText(style.format(figure.value) if figure else "")
        self.interval.clear()
        if figure and figure.is_bounded:
            low, high = style.format(figure.low), style.format(figure.high)
            self.interval.setText(self._words("arena_screen.interval", low=low, high=high))
