"""The Academy's page for comparing two generations, and going back to one."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from moonhollow.learning.backup import roll_back
from moonhollow.learning.reports.figures import Difference, ValueChange, diff, point_of
from moonhollow.learning.reports.wording import describe_retired, describe_strength
from moonhollow.learning.training.tactic_lessons import advice
from moonhollow.rules.seats import Side
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, StoreSnapshot
from moonhollow_desktop.academy.parts import LazyList, describe_tell, shift, tile
from moonhollow_desktop.widgets.basics import Button, DropDown, Label, column, framed, prose, row
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS, SIDE_ICONS, emblem, empty_state
from moonhollow_desktop.widgets.sheet import Confirmation

TELLS_TOLD = 5


class GenerationsPage(AcademyPage):
    name = "generations"
    icon = "hourglass"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        words = self.words
        self._snapshot: StoreSnapshot | None = None
        self.before = DropDown[int](words("academy.generations.before"))
        self.after = DropDown[int](words("academy.generations.after"))
        for choice in (self.before, self.after):
            choice.currentIndexChanged.connect(lambda: self._choose())
        self.restore = Button("", self._ask_to_restore)
        self.restore.hide()
        self._list = LazyList(words("academy.generations.title"), words)
        self._choices = framed(row(self.before, Label("→", theme.GOLD), self.after, grow=[1, 0, 1]))
        self.setLayout(column(self._choices, self._list, row(None, self.restore)))

    def present(self, snapshot: StoreSnapshot) -> None:
        is_first, current = self._snapshot is None, snapshot.current
        self._snapshot = None
        options = [(number, self._title(number, snapshot)) for number in snapshot.generations]
        self.before.offer(options)
        self.after.offer(options)
        if is_first:
            self.after.choose(current.number)
        self._snapshot = snapshot
        self._compare(snapshot)

    def _title(self, number: int, snapshot: StoreSnapshot) -> str:
        current = snapshot.current
        if number == current.number:
            return self.words("academy.generations.in_force", number=number)
        if number not in current.line:
            return self.words("academy.generations.set_aside", number=number)
        return self.words("learning.cli.generation", number=number)

    def _choose(self) -> None:
        if self._snapshot:
            self._list.rewind()
            self._compare(self._snapshot)

    def _compare(self, snapshot: StoreSnapshot) -> None:
        words, number = self.words, self.before.value
        self.restore.setText(words("academy.generations.restore", number=number))
        for widget in (self._choices, self.restore):
            widget.setVisible(len(snapshot.generations) > 1)
        self.restore.setEnabled(number != snapshot.current.number)
        if len(snapshot.generations) == 1:
            self._list.hold(
                [partial(empty_state, self, self.icon, words("academy.generations.empty"))]
            )
            return
        difference = diff(snapshot.generations[number], snapshot.generations[self.after.value])
        self._list.hold([partial(self._side, side, difference, snapshot) for side in Side])

    def _side(self, side: Side, difference: Difference, snapshot: StoreSnapshot) -> QWidget:
        words, colour = self.words, SIDE_COLOURS[side]
        pair = [snapshot.generations[choice.value] for choice in (self.before, self.after)]
        rates = " → ".join(
            describe_strength(point_of(g, side, snapshot.strengths), words) for g in pair
        )
        name = Label(words(f"learning.side.{side}"), colour, theme.title_font(17))
        lines = [self._tactic(change) for change in difference.tactics if change.side is side]
        lines += self._tells([change for change in difference.tells if change.side is side])
        lines += [prose(x, theme.MUTED, 13) for x in describe_retired(pair[1], side, words)]
        return tile(
            row(emblem(self, SIDE_ICONS[side], colour, 26), name, None),
            prose(words("academy.generations.rates", rates=rates), pixels=13),
            *(lines or [prose(words("learning.cli.same"), theme.MUTED)]),
        )

    def _tactic(self, change: ValueChange) -> QWidget:
        name = prose(self.words(f"tactics.{change.name}.name"), bold=True)
        meaning = advice(change.name, change.after > change.before, self.words)
        top = row(name, shift(change, SIDE_COLOURS[change.side]), grow=[1])
        return framed(column(top, prose(meaning, theme.MUTED, 13), spacing=0))

    def _tells(self, changes: list[ValueChange]) -> Iterator[QWidget]:
        if changes:
            yield prose(self.words("academy.tells_changed", count=len(changes)), bold=True)
            told = [line for change in changes if (line := describe_tell(change, self.words))]
            yield from (prose(line, theme.MUTED, 13) for line in told[:TELLS_TOLD])

    def _ask_to_restore(self) -> None:
        session, number = self.session, self.before.value

        def restore() -> None:
            told = session.words("learning.cli.in_force", number=number)
            session.do(lambda store: roll_back(store, number), lambda _: told, alone=True)

        Confirmation(session.screen, self.words, "academy.roll_back", restore, number=number).open()
