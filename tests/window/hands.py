"""A person's hands: they use the window only through its widgets."""

import asyncio
from dataclasses import replace
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTextEdit

from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.match.seating import seat_players
from moonhollow.players.spec import RANDOM
from moonhollow.records.entries import Answered, Shown
from moonhollow.records.library import Journal
from moonhollow.records.match_file import read_match, write_match
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import HAND_KINDS, Act, seats_in
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.speech import Speech
from moonhollow_desktop.game_over.screen import GameOverScreen
from moonhollow_desktop.table.decisions import FateDialog
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.table.sheets import DoubtSheet

SMALL_TALK = "Good morning, everyone."


def click(widget):
    assert widget.isVisible()
    assert widget.isEnabled()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def press(window, key):
    QTest.keyClick(window.focusWidget() or window.page, key)


def button(root, name):
    found = [b for b in root.findChildren(QAbstractButton) if b.isVisible()]
    return next((b for b in found if b.accessibleName() == name), None)


def visible_text(root):
    """Every word that the widgets on screen hold, tooltips and accessible names included."""
    words = []
    for widget in root.findChildren(QLabel) + root.findChildren(QAbstractButton):
        if widget.isVisible():
            words += [widget.text(), widget.toolTip(), widget.accessibleDescription()]
    words += [page.toPlainText() for page in root.findChildren(QTextEdit) if page.isVisible()]
    return "\n".join(words)


async def until(condition):
    for _ in range(10_000):
        if result := condition():
            QApplication.sendPostedEvents()
            return result
        await asyncio.sleep(0.002)
    raise AssertionError("the window never got there")


def with_open_floor(board=DEFAULT_BOARD):
    return board.with_rules(replace(board.rules, open_floor=True))


def pick_from_menu(*labels):
    """From the menu that is open, by a part of the label at each level."""
    menu = top = QApplication.activePopupWidget()
    for label in labels:
        offered = [action for action in menu.actions() if action.isEnabled()]
        action = next(action for action in offered if label in action.text())
        if submenu := action.menu():
            (menu := submenu).aboutToShow.emit()
    top.close()
    action.trigger()


def random_table(board=DEFAULT_BOARD, **plan):
    """Random opponents, so that these tests do not move when the bots learn."""
    return MatchPlan(board=board, players=dict.fromkeys(board.seats, RANDOM), **plan)


def whim(ask):
    """A legal move that depends only on the ask."""
    if ask.kind in HAND_KINDS:
        return Act.RAISE_HAND  # As the last call does for a person, where nobody else speaks.
    rng = Random(f"{ask.seat}/{ask.number}")
    if ask.takes_speech:
        return Speech(SMALL_TALK) if rng.random() < 0.7 else None
    return rng.choice(ask.options)


class Whimsical:
    def __init__(self, choose=whim):
        self.choose = choose

    def decide(self, turn):
        return Answer(self.choose(turn.ask))


def played_offline(plan, choose=whim):
    header = plan.header()
    return play_match(header, seat_players(header) | {header.user_seat: Whimsical(choose)})


def kinds_asked(record):
    person = record.header.user_seat
    return {e.kind for e in record.entries if isinstance(e, Answered) and e.seat == person}


def answer(table, move, *, by_keyboard=False):
    dialog = table.dialog
    assert dialog.isVisible()
    if isinstance(move, Speech):
        table.composer.box.selectAll()  # A continued match may have kept a draft.
        QTest.keyClicks(table.composer.box, move.text)
        press(table.window(), Qt.Key.Key_Return) if by_keyboard else click(table.composer.speak)
    elif dialog.ask.takes_speech and isinstance(move, Act):
        click(table.composer.interrupts[move])
        click(table.sheet.buttons[0])
    elif dialog.ask.takes_speech:
        click(table.composer.pass_turn)
    elif move in dialog.buttons:
        click(dialog.buttons[move])
    elif by_keyboard and isinstance(move, int):
        QTest.keyClicks(table, str(move))
        QTest.keyClick(table, Qt.Key.Key_Return)
    else:
        for seat in seats_in(move):
            click(table.table.seats[seat])
        click(dialog.confirm)
    if isinstance(table.sheet, DoubtSheet):
        click(table.sheet.yes)


async def play_until(window, *how, **named):
    """`play_in_sight` without painting the frames on the way, which take most of its time."""
    window.setUpdatesEnabled(False)
    try:
        return await play_in_sight(window, *how, **named)
    finally:
        window.setUpdatesEnabled(True)


async def play_in_sight(window, stop=lambda table: False, choose=whim, fate="public"):
    """Answer dialogs and press Space until `stop` holds or the match is over."""
    answered = None
    while isinstance(table := window.page, TableScreen):
        assert window.notices == []
        if stop(table):
            return table
        if table.dialog and table.dialog.ask != answered:
            answered = table.dialog.ask
            answer(table, choose(answered), by_keyboard=answered.number % 2)
        elif isinstance(table.table.stage.page, FateDialog):
            click(getattr(table.table.stage.page, fate))
        else:
            QTest.keyClick(table, Qt.Key.Key_Space)
        await asyncio.sleep(0.001)
    assert isinstance(window.page, GameOverScreen)
    return None


async def sit_down_at(window, record, folder, shown=None):
    """Continue a match that has been shown this far, or as far as it goes."""
    path = folder / f"match-{len(list(folder.glob('*.jsonl')))}.jsonl"
    write_match(path, record)
    journal = Journal(path)
    journal.recorder.note(
        Shown(len(record.events) if shown is None else shown, record.header.user_seat)
    )
    journal.close()
    before = window.page
    window.routes.resume(path)
    return await until(lambda: window.page is not before and window.page)


def only_match(home):
    (path,) = home.rglob("*.jsonl")
    return read_match(path)
