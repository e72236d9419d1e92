"""The Advisor: enter what happens, read it back, and hear the copilot."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut

from moonhollow.records.advisor_games import AdvisorGame, write_game
from moonhollow.rules.events import FloorOpened
from moonhollow_desktop.advisor.entry_card import EntryCard
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.reliability import ReliabilitySheet
from moonhollow_desktop.copilot.tabs import CopilotTabs
from moonhollow_desktop.shown import ShownSoFar
from moonhollow_desktop.table.log_panel import LogPanel
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, column, framed, row
from moonhollow_desktop.widgets.faces import Face


class AdvisorScreen(Backdrop):
    new_game = Signal()

    def __init__(self, context: Context, game: AdvisorGame, path: Path) -> None:
        """Every change is saved to the path."""
        super().__init__(shade=0.6, dark_sky=True)
        self._context, self._path = context, path
        self._words = words = context.words
        self.game = game
        self._undone: list[AdvisorGame] = []
        shown = self._shown()
        faces = {seat: Face(f"seat-{seat}", name, "") for seat, name in shown.names.items()}
        self.entry = EntryCard(context, path.stem)
        self.log = LogPanel(words)
        self.dossier = CopilotTabs(context, shown, faces)
        self.dossier.setCurrentWidget(self.dossier.copilot)
        self.undo = Button(words("advisor.undo"), self._undo)
        self.redo = Button(words("advisor.redo"), self._redo)
        new_game = Button(words("advisor.new_game"), self.new_game.emit)
        top = self.title_bar(words, "advisor.title", None, self.undo, self.redo, new_game)
        panes = [framed(column(pane), "card", 14) for pane in (self.log, self.dossier)]
        cards = row(self.entry, *panes, spacing=10, grow=[8, 5, 6])
        self.centre(column(top, cards, spacing=10), 1400, 1000)

        self.entry.added.connect(self._add)
        self.entry.question_changed.connect(self._consult_copilot)
        self.dossier.moment_wanted.connect(self.log.reveal)
        self.dossier.copilot.trust_questioned.connect(
            lambda: ReliabilitySheet(self, context, words, shown.board).open()
        )
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo.click)
        QShortcut(QKeySequence.StandardKey.Redo, self, self.redo.click)
        self._become(game)

    def _add(self, game: AdvisorGame) -> None:
        self._undone.clear()
        self._become(game)

    def _undo(self) -> None:
        self._undone.append(self.game)
        self._become(self.game.undone())

    def _redo(self) -> None:
        self._become(self._undone.pop())

    def _become(self, game: AdvisorGame) -> None:
        self.game = game
        self.setFocus()
        with self._context.reporting():
            write_game(self._path, game)
        shown = self._shown()
        self.undo.setEnabled(bool(game.events))
        self.redo.setEnabled(bool(self._undone))
        self.log.rewrite(shown)
        self.dossier.follow(shown)
        self.entry.follow(game, shown)

    def _shown(self) -> ShownSoFar:
        game, board = self.game, self.game.played_board()
        names = {seat: game.names.get(seat, "") for seat in board.seats}
        # A position implies that talk goes on after a death, but nobody entered a speaking order.
        events = [event for event in game.view().events if not isinstance(event, FloorOpened)]
        return ShownSoFar(board, names, self._words, game.seat, events)

    def _consult_copilot(self) -> None:
        position, ask = self.entry.form.question()
        self.dossier.copilot.consider(position.view(), position.tells(), ask)
