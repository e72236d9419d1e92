"""The Advisor: enter what happens, read it back, and hear the copilot."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut

from moonhollow.records.advisor_games import AdvisorGame, write_game
from moonhollow.records.position_events import PositionEvent
from moonhollow.records.table_records import RecordedBallot, RecordedDuel
from moonhollow.rules.events import FloorOpened
from moonhollow.rules.roles.spec import Effect
from moonhollow.showing.captions import Face
from moonhollow.showing.shown import ShownSoFar
from moonhollow_desktop import theme
from moonhollow_desktop.advisor.entry_forms import (
    FORMS,
    DawnForm,
    DraftSpeech,
    SpeechForm,
)
from moonhollow_desktop.advisor.form import EntryForm
from moonhollow_desktop.advisor.night_form import NightForm
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.reliability import ReliabilitySheet
from moonhollow_desktop.copilot.tabs import CopilotTabs
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.table.log_panel import LogPanel
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, row
from moonhollow_desktop.widgets.containers import FlowLayout, Panel, Scroller, card
from moonhollow_desktop.widgets.fields import remember


class EntryCard(Panel):
    """A button for each kind of entry, above the form that is open."""

    added = Signal(object)
    """With the game, one event longer."""
    question_changed = Signal()

    form: EntryForm
    _kept: Draft[Any]
    """Of the form that is open."""

    def __init__(self, context: Context, name: str) -> None:
        """What is filled in and not yet added is kept under the name of the game."""
        super().__init__()
        self._context, self._name = context, f"advisor-{name}"
        self._unentered = Draft(context, self._name, DraftSpeech)
        self._words = words = context.words
        self.kinds = {form.kind: self._kind_button(form) for form in FORMS}
        self._title = heading("", 18)
        self._area = Scroller()
        self.problem = Label("", theme.RED, 13, wrap=True)
        self.add = Button(words("advisor.add"), self._add, "primary")
        self.add.setMinimumWidth(110)
        bottom = row(self.problem, self.add, grow=[1])
        layout = column(FlowLayout(*self.kinds.values()), self._title, self._area, bottom)
        self.hold(layout, "card", 14)

    def follow(self, game: AdvisorGame, shown: ShownSoFar) -> None:
        """Offer what can happen next, with the likeliest open."""
        self._game, self._shown = game, shown
        knowledge = shown.knowledge
        can = shown.board.roles_that_can
        possible = {
            "night": NightForm.is_needed(game, shown),
            "election": knowledge.sheriff is None,
            "badge": knowledge.sheriff is not None,
            "shot": bool(can(Effect.SHOOT) and knowledge.deaths),
            "duel": len(knowledge.has_duelled) < sum(r.can(Effect.DUEL) for r in shown.board.roles),
            "followed": bool((can(Effect.BIND) or can(Effect.CHARM)) and knowledge.deaths),
        }
        for kind, button in self.kinds.items():
            button.setVisible(possible.get(kind, True))
        last = game.events[-1] if game.events else None
        if self._unentered.read():
            self._open(SpeechForm)
        elif last is None or _ends_the_day(last):
            self._open(NightForm if possible["night"] else DawnForm)
        else:
            self._open(DawnForm if last.type in ("night", "election") else SpeechForm)

    def _kind_button(self, form: type[EntryForm]) -> Button:
        title = self._words(f"advisor.{form.kind}.title")
        return Button(title, lambda: self._open(form), "toggle", checkable=True)

    def _open(self, form: type[EntryForm]) -> None:
        self.form = form(self._game, self._shown)
        if isinstance(self.form, SpeechForm):
            self.form.restore_draft(self._unentered.read() or DraftSpeech())
            self.form.edited.connect(self._unentered.keep)
            self._kept = self._unentered
        else:
            name = f"{self._name}-{form.kind}-{self.form.day}"
            self._kept = remember(self._context, name, self.form.controls())
        self.form.changed.connect(self.question_changed)
        self.form.entered.connect(self._add)
        self._area.refill(self.form)
        for kind, button in self.kinds.items():
            button.setChecked(kind == form.kind)
        when = "narration.night" if form is NightForm else "narration.day"
        self._title.setText(self._words(when, day=self.form.day))
        self.problem.clear()
        self.question_changed.emit()

    def _add(self) -> None:
        with self.problem.showing_errors(self._words):
            longer = self._game.then(self.form.entry())
            self._kept.keep(None)
            self.added.emit(longer)


def _ends_the_day(event: PositionEvent) -> bool:
    match event:
        case RecordedBallot():
            return event.exiled is not None
        case RecordedDuel():
            return event.is_wolf
    return event.type in ("self_destruct", "followed")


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
        self.tabs = CopilotTabs(context, shown, faces)
        self.tabs.setCurrentWidget(self.tabs.copilot)
        self.undo = Button(words("advisor.undo"), self._undo)
        self.redo = Button(words("advisor.redo"), self._redo)
        new_game = Button(words("advisor.new_game"), self.new_game.emit)
        top = self.title_bar(words, "advisor.title", None, self.undo, self.redo, new_game)
        panes = [card(pane, margin=14) for pane in (self.log, self.tabs)]
        cards = row(self.entry, *panes, spacing=10, grow=[8, 5, 6])
        self.centre(column(top, cards, spacing=10), 1400, 1000)

        self.entry.added.connect(self._add)
        self.entry.question_changed.connect(self._consult_copilot)
        self.tabs.moment_wanted.connect(self.log.reveal)
        self.tabs.copilot.trust_questioned.connect(
            lambda: ReliabilitySheet(self, context, words, shown.board).open()
        )
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo.click)
        QShortcut(QKeySequence.StandardKey.Redo, self, self.redo.click)
        self._show_game(game)

    def _add(self, game: AdvisorGame) -> None:
        self._undone.clear()
        self._show_game(game)

    def _undo(self) -> None:
        self._undone.append(self.game)
        self._show_game(self.game.undone())

    def _redo(self) -> None:
        self._show_game(self._undone.pop())

    def _show_game(self, game: AdvisorGame) -> None:
        self.game = game
        self.setFocus()
        with self._context.reporting():
            write_game(self._path, game)
        shown = self._shown()
        self.undo.setEnabled(bool(game.events))
        self.redo.setEnabled(bool(self._undone))
        self.log.rewrite(shown)
        self.tabs.standings.follow(shown)
        self.entry.follow(game, shown)

    def _shown(self) -> ShownSoFar:
        game, board = self.game, self.game.played_board()
        names = {seat: game.names.get(seat, "") for seat in board.seats}
        # A position implies that talk goes on after a death, but nobody entered a speaking order.
        events = [event for event in game.view().events if not isinstance(event, FloorOpened)]
        return ShownSoFar(board, names, self._words, game.seat, events)

    def _consult_copilot(self) -> None:
        position, ask = self.entry.form.question()
        self.tabs.copilot.consider(position.view(), position.tells(), ask)
