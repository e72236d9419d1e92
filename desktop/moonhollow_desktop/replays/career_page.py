"""The My record tab: wins by role, votes and marks, and how they have moved."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QWidget

from moonhollow.records.summaries import RECENT, Career, Rate
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS
from moonhollow_desktop.widgets.basics import Label, column, framed, heading, hint, row
from moonhollow_desktop.widgets.chart import Axis, Chart, Point, Series

_MOST_POINTS = 100


def career_page(career: Career, words: Words) -> QWidget:
    def say(key: str, **values: object) -> str:
        return words(f"replays.career.{key}", **values)

    def rates(*lines: tuple[str, str, Rate]) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for line, (name, colour, rate) in enumerate(lines):
            share = f"{rate.hits / rate.tries:.0%}" if rate.tries else "—"
            grid.addWidget(Label(name, colour, wrap=True), line, 0)
            grid.addWidget(Label(share, font=theme.body_font(bold=True)), line, 1)
            grid.addWidget(Label(say("out_of", **rate._asdict()), theme.MUTED), line, 2)
        return grid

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
    total = max(2, len(career.matches))
    ticks = sorted({1 + round((total - 1) * step / 4) for step in range(5)})
    chart = Chart(
        Axis(say("matches"), ticks, "{:.0f}"), Axis(say("recent", count=RECENT), (0, 0.5, 1))
    )
    chart.plot(
        [
            Series(say("wins"), theme.GOLD, _over_time(career, Career.wins), dots=total < 40),
            Series(
                say("votes"), theme.BLUE, _over_time(career, lambda c: c.votes), True, total < 40
            ),
        ]
    )
    page = row(figures, chart, spacing=28, grow=[2, 3])
    return framed(page, margin=6)


def _over_time(career: Career, measure: Callable[[Career], Rate]) -> list[Point]:
    total = len(career.matches)
    counts = reversed(range(total, 0, -(1 + total // _MOST_POINTS)))
    rates = ((count, measure(career.recent_at(count))) for count in counts)
    return [Point(count, rate.hits / rate.tries) for count, rate in rates if rate.tries]
