"""The Academy's page of how each side's tactics have drifted since generation 0."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from moonhollow.learning.reports.figures import ValueChange
from moonhollow.learning.training.tactic_lessons import advice
from moonhollow.rules.seats import Side
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, StoreSnapshot
from moonhollow_desktop.academy.parts import LazyList, generation_axis, shift
from moonhollow_desktop.widgets.basics import Button, column, framed, prose, row, set_tip
from moonhollow_desktop.widgets.chart import Axis, Chart, Point, Series
from moonhollow_desktop.widgets.fields import exclusive, tick_box

COLOURS = (theme.GOLD, theme.BLUE, theme.GREEN, theme.VIOLET, theme.RED)
FIRST_DRAWN = 3
NAME_EMS = 22


class TacticsPage(AcademyPage):
    name = "tactics"
    icon = "compass"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        words = self.words
        self._drift: Mapping[Side, Mapping[str, Mapping[int, float]]] = {}
        self._picked: dict[Side, list[str]] = {}
        buttons = [Button(words(f"learning.side.{side}")) for side in Side]
        self._sides = exclusive(self, buttons, self._turn)
        self._note = prose("", theme.MUTED, 13)
        top = row(*buttons, self._note, grow=[*(0 for _ in buttons), 1])
        scale = Axis(words("academy.tactics.axis"), (0, 0.5, 1), "{:.2f}")
        self.chart = Chart(generation_axis(words, 0), scale)
        self.chart.hide()
        self._list = LazyList(words("academy.tactics.title"), words, batch=40)
        self._list.setMinimumHeight(180)
        self.setLayout(column(top, self.chart, self._list, grow=[0, 3, 2]))

    @property
    def _side(self) -> Side:
        return list(Side)[self._sides.checkedId()]

    def present(self, snapshot: StoreSnapshot) -> None:
        self._drift = snapshot.drift
        self._draw()

    def _turn(self) -> None:
        self._list.rewind()
        if self._drift:
            self._draw()

    def _draw(self) -> None:
        words, side = self.words, self._side
        drift = self._drift[side]
        changes = [ValueChange(side, name, by[min(by)], by[max(by)]) for name, by in drift.items()]
        changes.sort(key=lambda change: -abs(change.after - change.before))
        moved = [change.name for change in changes if change.after != change.before]
        drawn = self._picked.get(side, moved[:FIRST_DRAWN])
        self._note.setText(words(f"academy.tactics.{'pick' if moved else 'empty'}"))
        self.chart.setVisible(bool(moved))
        series = [
            Series(
                words(f"tactics.{name}.name"),
                COLOURS[place],
                [Point(*point) for point in drift[name].items()],
                dashed=place % 2 == 1,
            )
            for place, name in enumerate(drawn)
        ]
        self.chart.plot(series, generation_axis(words, max(drift[changes[0].name])))
        self._list.hold([partial(self._row, change, drawn, bool(moved)) for change in changes])

    def _row(self, change: ValueChange, drawn: list[str], can_draw: bool) -> QWidget:
        title, is_drawn = self.words(f"tactics.{change.name}.name"), change.name in drawn
        name: QWidget = prose(title)
        if can_draw:
            name = box = tick_box(title, is_ticked=is_drawn, name=change.name)
            others = [each for each in drawn if each != change.name]
            picked = others if is_drawn else [*others, change.name][-len(COLOURS) :]
            box.toggled.connect(lambda: self._pick(picked))
        set_tip(name, advice(change.name, change.after >= change.before, self.words))
        colour = COLOURS[drawn.index(change.name)] if is_drawn else theme.MUTED
        # Beside its name, or in a wide window the eye loses the row.
        name.setFixedWidth(NAME_EMS * theme.body_font().pixelSize())
        return framed(row(name, shift(change, colour), None))

    def _pick(self, names: list[str]) -> None:
        self._picked[self._side] = names
        self._draw()
