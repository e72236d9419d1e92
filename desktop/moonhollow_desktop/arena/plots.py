"""A report's figures as the series and axes of charts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle
from math import ceil, floor
from typing import NamedTuple

from moonhollow.arena.report import Report
from moonhollow.arena.tables import percent, points
from moonhollow.arena.tally import Group, Measure
from moonhollow.rules.seats import Side
from moonhollow.stats import Figure, share
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.arena.naming import player_label
from moonhollow_desktop.widgets.captions import shortened
from moonhollow_desktop.widgets.chart import Axis, Point, Series
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS

_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_COLOURS = (theme.GOLD, theme.BLUE, theme.GREEN, theme.VIOLET, theme.RED, theme.INK)
_BAR_GAP = 0.38
_AXIS_LETTERS = 64
"""Shared among the names beneath a chart."""


class Plot(NamedTuple):
    series: Sequence[Series]
    across: Axis
    up: Axis
    in_words: str
    """For a screen reader."""


class _Bars(NamedTuple):
    name: str
    colour: str
    figures: Sequence[Figure | None]


def _ratings(report: Report, words: Words) -> Plot:
    names = [player_label(words, player) for player in report.ratings]
    figures = list(report.ratings.values())
    series = [
        Series(shortened(name, 24), colour, [_point(place, figure)])
        for place, (name, figure, colour) in enumerate(zip(names, figures, cycle(_COLOURS)))
    ]
    ends = [end for figure in figures for end in (figure.low, figure.high) if end is not None]
    step = 50 * ceil((max(ends) - min(ends) + 1) / 300)
    ticks = [step * n for n in range(floor(min(ends) / step), ceil(max(ends) / step) + 1)]
    told = (f"{name}: {points(figure)}" for name, figure in zip(names, figures, strict=True))
    up = Axis(words("arena.column.rating"), ticks, "{:.0f}")
    return Plot(series, _categories(words("arena.column.player"), names), up, "\n".join(told))


def _players(report: Report, words: Words) -> Plot:
    players = list(report.ratings or report.run.players)

    def wins(side: Side) -> _Bars:
        figures = [report.figure(Group(side, None, p), Measure.WIN_RATE) for p in players]
        return _Bars(words(f"arena.column.{side}"), SIDE_COLOURS[side], figures)

    names = [player_label(words, player) for player in players]
    up = Axis(words("arena.measure.win_rate"), _QUARTERS)
    bars = [wins(Side.VILLAGE), wins(Side.WOLVES)]
    has_pairs = any(map(all, zip(*(each.figures for each in bars), strict=True)))
    title = words("arena_screen.pairs" if has_pairs else "arena.column.player")
    return _bar_plot(title, names, bars, up)


def _by_role(measure: Measure, colour: str, report: Report, words: Words) -> Plot:
    figures = {
        words(f"roles.{group.role}.name"): figure
        for group in report.groups
        if group.role and (figure := report.figure(group, measure))
    }
    name = words(f"arena.measure.{measure}")
    bars = _Bars(name, colour, list(figures.values()))
    return _bar_plot(
        words("arena_screen.column.role"), list(figures), [bars], Axis(name, _QUARTERS)
    )


def _lengths(report: Report, words: Words) -> Plot:
    lengths, games = report.tally.lengths, report.tally.games
    days = range(min(lengths), max(lengths) + 1)
    name = words("arena_screen.share")
    bars = _Bars(name, theme.VIOLET, [share(lengths.get(day, 0), games) for day in days])
    return _bar_plot(words("arena.days"), list(map(str, days)), [bars], Axis(name, _QUARTERS))


PLOTS: Mapping[str, Callable[[Report, Words], Plot]] = {
    "ratings": _ratings,
    "players": _players,
    "survival": partial(_by_role, Measure.SURVIVAL, theme.GOLD),
    "votes": partial(_by_role, Measure.VOTE_ACCURACY, theme.BLUE),
    "lengths": _lengths,
}


def _bar_plot(title: str, names: Sequence[str], bars: Sequence[_Bars], up: Axis) -> Plot:
    series, told = [], []

    def x_of(one: _Bars, place: int) -> float:
        here = [each for each in bars if each.figures[place]]
        return place + _BAR_GAP * (here.index(one) - (len(here) - 1) / 2)

    for each in bars:
        known = [(place, figure) for place, figure in enumerate(each.figures) if figure]
        if known:
            spots = [_point(x_of(each, place), figure) for place, figure in known]
            series.append(Series(each.name, each.colour, spots, bars=True))
        told += [f"{names[place]}, {each.name}: {percent(figure)}" for place, figure in known]
    return Plot(series, _categories(title, names), up, "\n".join(told))


def _categories(title: str, names: Sequence[str]) -> Axis:
    labels = [shortened(name, _AXIS_LETTERS // len(names)) for name in names]
    return Axis(title, [-0.5, *range(len(names)), len(names) - 0.5], labels=["", *labels, ""])


def _point(x: float, figure: Figure) -> Point:
    value, low, high, _ = figure
    return Point(x, value, None if low is None or high is None else (low, high))
