"""A seeded monkey. It clicks what is on top and types anything, yet must get each match done."""

import asyncio
from collections import Counter
from random import Random

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from moonhollow.match.plan import MatchPlan
from moonhollow.rules.boards import BOARDS
from moonhollow.text.catalogue import Language
from moonhollow_desktop.home.screen import Destination
from moonhollow_desktop.settings.models_page import ModelsPage
from moonhollow_desktop.table.decisions import FateDialog
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.widgets.sheet import Sheet
from tests.window.hands import until, with_open_floor

KEYS = [
    getattr(Qt.Key, f"Key_{name}")
    for name in (
        *("Space", "Return", "Escape", "Tab", "Backtab", "Backspace", "Delete", "Home", "End"),
        *("Up", "Down", "Left", "Right", "PageUp", "PageDown", *"0123456789PHTMB"),
    )
]
CHORDS = [(key, Qt.KeyboardModifier.ControlModifier) for key in (Qt.Key.Key_B, Qt.Key.Key_Return)]
WORDS = [
    "I am the seer and 3 is a wolf",
    "我是预言家，５号查杀",
    "<b>bold</b> <img src=x> &amp;",
    "{0} {seat} %s",
    "=1+1",
    "\x1b[31m🐺",
    "  ",
    "12",
    "2, why did you vote for 4?",
    "long " * 300,
]
BOARD_NAMES = (*["party6"] * 6, "classic9", "classic9", "guard9", "classic12")
"""Mostly the small table, whose matches are the quickest."""
LONGEST_MATCH = 20_000


class Monkey:
    def __init__(self, window, seed):
        self.window, self.rng = window, Random(seed)
        self.seen = Counter()
        """Moves by the screen that they were made on."""

    async def tour(self, moves):
        """Each screen in turn, wandering on from it."""
        for destination in Destination:
            await _by_hand(self._go_home)
            self.window.routes.go(destination)
            await self.romp(moves)

    async def play(self, moves):
        """One match with `moves` of mischief in it, then its Game over and its replay."""
        rng, window = self.rng, self.window
        await _by_hand(self._go_home)
        board = BOARDS[rng.choice(BOARD_NAMES)]
        plan = MatchPlan(
            board=with_open_floor(board) if rng.random() < 0.75 else board,
            seed=rng.getrandbits(32),
            language=rng.choice(list(Language)),
            watch=rng.choice([None, None, None, "god"]),
        )
        before = set(window.context.library.unfinished())
        window.routes.start(plan)
        (path,) = set(window.context.library.unfinished()) - before
        mischief = moves
        for _ in range(LONGEST_MATCH):
            if not path.exists():
                break
            if not isinstance(window.page, TableScreen):
                await _by_hand(self._go_home)
                window.routes.resume(path)
                await until(lambda: isinstance(window.page, TableScreen))
            elif mischief and rng.random() < 0.5:
                mischief -= 1
                await self.romp(1)
            else:
                await _by_hand(self._push_on)
        assert not path.exists(), f"stuck in the match {plan}"
        await self.romp(moves // 10)
        await _by_hand(self._go_home)
        window.routes.open_studio(window.context.library.folder / path.name, back=window.show_home)
        await self.romp(moves // 3)

    async def romp(self, moves):
        for _ in range(moves):
            self.seen[type(self.window.page).__name__] += 1
            await _by_hand(self._move)

    def _move(self):
        rng = self.rng
        if dialogs := self._dialogs():
            # File dialogs are Qt's own, and lead out of the data folder.
            dialogs[0].reject()
        elif popup := QApplication.activePopupWidget():
            self._choose_from(popup)
        elif (roll := rng.random()) < 0.7:
            self._click()
        elif not self._sets_up_a_service(
            focus := self.window.page.focusWidget() or self.window.page
        ):
            if roll < 0.85 and isinstance(focus, QLineEdit | QPlainTextEdit | QTextEdit):
                QApplication.clipboard().setText(rng.choice(WORDS))
                QTest.keyClick(focus, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
            else:
                QTest.keyClick(focus, *rng.choice(CHORDS) if roll > 0.98 else [rng.choice(KEYS)])

    def _click(self):
        rng, page = self.rng, self.window.page
        parts = _visible([page, *self._sheets()][-1], QWidget)
        controls = [w for w in parts if isinstance(w, QAbstractButton | QTabBar)]
        aim = rng.choice(controls if controls and rng.random() < 0.6 else parts)
        spot = QPoint(rng.randint(0, aim.width()), rng.randint(0, aim.height()))
        spot = aim.mapTo(page, spot)
        if (hit := page.childAt(spot)) and not self._sets_up_a_service(hit):
            spot = hit.mapFrom(page, spot)
            if rng.random() < 0.05:
                reason = QContextMenuEvent.Reason.Mouse
                QApplication.sendEvent(hit, QContextMenuEvent(reason, spot, hit.mapToGlobal(spot)))
            else:
                QTest.mouseClick(hit, Qt.MouseButton.LeftButton, pos=spot)

    def _choose_from(self, popup):
        target = popup if isinstance(popup, QMenu) else popup.findChild(QAbstractItemView) or popup
        for _ in range(self.rng.randint(1, 6)):
            QTest.keyClick(target, self.rng.choice([Qt.Key.Key_Down] * 3 + [Qt.Key.Key_Up]))
        QTest.keyClick(target, self.rng.choice([Qt.Key.Key_Return] * 3 + [Qt.Key.Key_Escape]))

    def _push_on(self):
        """What anyone would do to get on with the match."""
        self._clear_away()
        if not isinstance(table := self.window.page, TableScreen):
            return
        table.top.pause.setChecked(False)
        if dialog := table.dialog:
            ask = dialog.ask
            dialog.decided.emit(ask.harmless if ask.takes_speech else self.rng.choice(ask.options))
        elif isinstance(fate := table.table.stage.page, FateDialog):
            self.rng.choice(fate.findChildren(QAbstractButton)).click()
        else:
            QTest.keyClick(table, Qt.Key.Key_Space)

    def _go_home(self):
        self._clear_away()
        self.window.show_home()

    def _clear_away(self):
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self._dialogs():
            dialog.reject()
        for sheet in self._sheets():
            sheet.dismiss()

    def _dialogs(self):
        return _visible(self.window.page, QDialog)

    def _sheets(self):
        return _visible(self.window.page, Sheet)

    def _sets_up_a_service(self, widget):
        """The monkey is a user who has set up none."""
        if isinstance(widget, QLineEdit) and widget.echoMode() is QLineEdit.EchoMode.Password:
            return True
        return any(each.isAncestorOf(widget) for each in self.window.page.findChildren(ModelsPage))


def _visible(root, kind):
    """Never from the window down: PySide keeps a wrapper of each find for as long as the root."""
    return [widget for widget in root.findChildren(kind) if widget.isVisible()]


async def _by_hand(move):
    """From Qt's loop, as real input comes. A menu may run a loop of its own, which a task can't."""
    QTimer.singleShot(0, move)
    await asyncio.sleep(0.002)
