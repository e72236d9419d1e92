"""The Academy's page of each side's strength. Before there is any, it says how they learn."""

from itertools import starmap
from math import ceil, floor

from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from moonhollow.learning.reports.figures import StrengthPoint, point_of
from moonhollow.learning.reports.wording import describe_gain
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, StoreSnapshot
from moonhollow_desktop.academy.parts import generation_axis, tile
from moonhollow_desktop.widgets.basics import Label, column, framed, heading, hint, prose, row
from moonhollow_desktop.widgets.chart import Axis, Chart, Point, Series
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS, SIDE_ICONS, emblem

_STEPS = {"review": "eye", "train": "hourglass", "gate": "scales"}


class StrengthPage(AcademyPage):
    name = "strength"
    icon = "sun"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        self.sides = {side: _SideCard(side, self.words) for side in Side}
        self.chart = Chart(generation_axis(self.words, 0), self._rate_axis([0, 1]))
        self._totals = hint(centred=True)
        measured = column(row(*self.sides.values()), self.chart, grow=[0, 1])
        self._views = QStackedWidget()
        self._views.addWidget(self._primer())
        self._views.addWidget(framed(measured))
        self._views.hide()
        self.setLayout(column(self._views, self._totals))

    def present(self, snapshot: StoreSnapshot) -> None:
        words, current = self.words, snapshot.current
        rates = [end for points in snapshot.curve.values() for p in points for end in p.rate]
        self._views.setCurrentIndex(bool(current.number))
        self._views.show()
        games, trials = snapshot.training.games, snapshot.history.count
        notes = [words("academy.strength.totals", games=games, trials=trials)]
        if old := {p.generation for ps in snapshot.curve.values() for p in ps if p.is_outdated}:
            notes.append(words("academy.strength.earlier_bot", numbers=words.listing(sorted(old))))
        self._totals.setText("\n".join(notes))
        for side, card in self.sides.items():
            point = point_of(current, side, snapshot.strengths)
            card.present(point, has_changed=bool(current.policy(side).since))
        series = [
            Series(
                words(f"learning.side.{side}"),
                SIDE_COLOURS[side],
                [Point(p.generation, p.rate.value, (p.rate.low, p.rate.high)) for p in points],
                dashed=side is Side.WOLVES,
            )
            for side, points in snapshot.curve.items()
        ]
        self.chart.plot(
            series, generation_axis(words, current.number), self._rate_axis(rates or [0, 1])
        )

    def _rate_axis(self, rates: list[float]) -> Axis:
        tenths = range(floor(10 * min(rates)), ceil(10 * max(rates)) + 1)
        return Axis(self.words("academy.strength.axis"), [tenth / 10 for tenth in tenths])

    def _primer(self) -> QWidget:
        words = self.words

        def step(name: str, icon: str) -> QWidget:
            title, body = (words(f"academy.step.{name}.{part}") for part in ("title", "body"))
            text = column(heading(title, 16), hint(body), spacing=0)
            return tile(row(emblem(self, icon, theme.GOLD, 44), text, spacing=16))

        told = prose(words("academy.strength.empty"), pixels=15)
        return framed(column(None, told, *starmap(step, _STEPS.items()), None, spacing=12))


class _SideCard(QFrame):
    def __init__(self, side: Side, words: Words) -> None:
        super().__init__()
        self._words = words
        colour = SIDE_COLOURS[side]
        self.rate = Label("", colour, theme.title_font(26))
        self.interval, self.gain = hint(), prose("", pixels=13)
        name = Label(words(f"learning.side.{side}"), font=theme.title_font(17))
        top = row(emblem(self, SIDE_ICONS[side], colour, 34), name, None, self.rate)
        layout = column(top, self.gain, self.interval, None, spacing=2)
        layout.setContentsMargins(14, 8, 14, 8)
        self.setLayout(layout)
        self.setProperty("kind", "tile")

    def present(self, point: StrengthPoint | None, *, has_changed: bool) -> None:
        words = self._words
        self.rate.setText(f"{point.rate.value:.0%}" if point else "")
        if point is None:
            self.interval.setText(words("academy.strength.unmeasured"))
        else:
            _, low, high = point.rate
            told = words("academy.strength.interval", low=low, high=high, games=point.games)
            is_old = point.is_outdated
            self.interval.setText(words("learning.earlier_bot", figure=told) if is_old else told)
        if point and point.gain:
            self.gain.setText(describe_gain(point.gain, words))
        else:
            self.gain.setText("" if has_changed else words("academy.strength.unchanged"))
