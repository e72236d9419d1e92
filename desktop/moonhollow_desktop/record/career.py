"""The person's wins by role, their votes and marks, and how those have moved."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QWidget

from moonhollow.records.summaries import RECENT, Career, Rate
from moonhollow.rules.boards import Role
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Label, column, heading, hint, row
from moonhollow_desktop.widgets.chart import Axis, Chart, Point, Series
from moonhollow_desktop.widgets.containers import framed, grid

MOST_POINTS = 100


def career_page(career: Career, words: Words) -> QWidget:
    def say(key: str, **values: object) -> str:
        return words(f"record.career.{key}", **values)

    def rates(*lines: tuple[str, str, Rate]) -> QGridLayout:
        cells = []
        for name, colour, rate in lines:
            share = Label(f"{rate.hits / rate.tries:.0%}" if rate.tries else "—", bold=True)
            count = Label(say("out_of", **rate._asdict()), theme.MUTED)
            cells.append((Label(name, colour, wrap=True), share, count))
        return grid(cells, grow=[1])

    if not career.matches:
        return framed(column(None, hint(say("empty"), centred=True), None))
    by_role = [(words(f"roles.{r}.name"), ROLE_COLOURS[r], career.wins(r)) for r in Role]
    figures = column(
        heading(say("wins")),
        rates((say("overall"), theme.INK, career.wins()), *(r for r in by_role if r[2].tries)),
        heading(say("judgement")),
        rates(
            (say("votes"), theme.INK, career.votes),
            (say("my_marks"), theme.INK, career.my_marks),
            (say("copilots_marks"), theme.INK, career.copilots_marks),
        ),
        hint(say("method")),
        None,
        spacing=10,
    )
    total = len(career.matches)
    recent = Axis(say("recent", count=RECENT), (0, 0.5, 1))
    chart, dots = Chart(matches_axis(total, words), recent), total < 40
    wins = Series(say("wins"), theme.GOLD, _over_time(career, Career.wins), dots=dots)
    votes = Series(say("votes"), theme.BLUE, _over_time(career, lambda c: c.votes), True, dots)
    chart.plot([wins, votes])
    return framed(row(figures, chart, spacing=28, grow=[2, 3]), margin=6)


def matches_axis(total: int, words: Words) -> Axis:
    ticks = sorted({1 + round(max(1, total - 1) * step / 4) for step in range(5)})
    return Axis(words("record.career.matches"), ticks, "{:.0f}")


def _over_time(career: Career, measure: Callable[[Career], Rate]) -> list[Point]:
    total = len(career.matches)
    counts = reversed(range(total, 0, -(1 + total // MOST_POINTS)))
    rates = ((count, measure(career.recent_at(count))) for count in counts)
    return [Point(count, rate.hits / rate.tries) for count, rate in rates if rate.tries]
