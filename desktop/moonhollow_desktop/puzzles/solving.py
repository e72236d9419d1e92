"""One puzzle being solved: marks, checks and hints, and then its proof a step at a time."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from moonhollow.puzzles.clues import Clue
from moonhollow.puzzles.explaining import Explainer, seats_in_view, sides_after
from moonhollow.puzzles.hints import next_hint, step_of, tells_the_step
from moonhollow.puzzles.record import Attempt
from moonhollow.puzzles.sharing import outcome
from moonhollow.rules.seats import Seat
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.puzzles.offers import Offer
from moonhollow_desktop.puzzles.stage import Stage, action, arrows
from moonhollow_desktop.puzzles.story_panel import StoryPanel
from moonhollow_desktop.puzzles.table import PuzzleTable
from moonhollow_desktop.sound.cues import SoundCue
from moonhollow_desktop.widgets.basics import ENTER_KEYS, Button, row, set_tip
from moonhollow_desktop.widgets.containers import card

SECOND_DIGIT_MS = 700
_NEXT_MARK = {None: True, True: False, False: None}
_SCROLLING: Mapping[int, QScrollBar.SliderAction] = {
    Qt.Key.Key_Up: QScrollBar.SliderAction.SliderSingleStepSub,
    Qt.Key.Key_Down: QScrollBar.SliderAction.SliderSingleStepAdd,
    Qt.Key.Key_PageUp: QScrollBar.SliderAction.SliderPageStepSub,
    Qt.Key.Key_PageDown: QScrollBar.SliderAction.SliderPageStepAdd,
}


class Solving(QWidget):
    attempted = Signal(object)
    """With the `Attempt`, whenever it has grown."""
    copy_wanted = Signal()
    giving_up = Signal()

    def __init__(
        self, context: Context, offer: Offer, attempt: Attempt, header: QWidget, onward: Button
    ) -> None:
        """`header` stands above the story, and `onward` is offered once the puzzle is over."""
        super().__init__()
        self._context, self._words = context, (words := context.words)
        self.puzzle, self.attempt, self._faces = offer.puzzle, attempt, offer.faces
        position, me = offer.puzzle.position, offer.puzzle.position.seat
        self._draft = Draft(context, f"puzzle-{offer.key}", dict[Seat, bool])
        kept = self._draft.read() or {}
        self.marks = {seat: kept[seat] for seat in offer.faces if seat in kept} | {me: False}
        self._page = 0
        """Of the hints that were seen, or afterwards of the proof, from 1. The cover is 0."""
        self._lit: Collection[Seat] = ()
        self._first_digit = QTimer(self, singleShot=True, interval=SECOND_DIGIT_MS)
        self._first_digit.timeout.connect(lambda: self._cycle_mark(1))

        narrator = Narrator(words, offer.names)
        self._explainer = Explainer(self.puzzle, narrator)
        self.check = action(words, "check", self._check, "primary")
        self.hint = action(words, "hint", self._hint)
        self.give_up = action(words, "give_up", self.giving_up.emit, "quiet")
        self.proof = action(words, "proof", lambda: self._turn(1))
        self.go_on = action(words, "go_on", lambda: self._turn(1), "primary")
        self.copy = action(words, "copy", self.copy_wanted.emit)
        self.onward = onward
        set_tip(self.check, words("puzzles.stage.check_tip"))
        set_tip(self.hint, words("puzzles.stage.hint_tip"))
        self.arrows = arrows(words, "puzzles.stage.earlier", "puzzles.stage.later", self._turn)
        actions = (self.give_up, self.hint, self.check, self.copy, self.go_on, self.onward)
        self.stage = Stage(len(self.puzzle.wolves), *self.arrows, self.proof, None, *actions)
        shown = ShownSoFar(position.played_board(), offer.names, words, me, position.view().events)
        self.table = PuzzleTable(offer.faces, shown, me, self.stage)
        self.table.seat_clicked.connect(self._cycle_mark)
        self.table.seat_right_clicked.connect(self._toggle_good)
        self.story = StoryPanel(self.puzzle, narrator, offer.faces)
        side = card(header, self.story, margin=12, spacing=8)
        self.setLayout(row(self.table, side, spacing=8, grow=[64, 36]))
        self._show_page(0)

    def take_key(self, event: QKeyEvent) -> bool:
        """False if the key means nothing here."""
        key, typed = event.key(), event.text()
        if typed.isdecimal():
            self._type_digit(int(typed))
        elif key in ENTER_KEYS:
            offered = (self.check, self.proof, self.go_on, self.onward, self.copy)
            next(button for button in offered if button.isVisible()).click()
        elif key == Qt.Key.Key_H and not self.attempt.is_over:
            self._hint()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._turn(1 if key == Qt.Key.Key_Right else -1)
        elif key in _SCROLLING:
            self.story.verticalScrollBar().triggerAction(_SCROLLING[key])
        else:
            return False
        return True

    def reveal(self) -> None:
        self._end(replace(self.attempt, gave_up=True))

    def _type_digit(self, digit: int) -> None:
        """At a table of ten or more, a 1 waits to see whether another digit follows."""
        if self._first_digit.isActive() and 10 + digit in self.table.seats:
            self._first_digit.stop()
            self._cycle_mark(10 + digit)
            return
        self._finish_number()
        if digit == 1 and 10 in self.table.seats:
            self._first_digit.start()
        elif digit in self.table.seats:
            self._cycle_mark(digit)

    def _finish_number(self) -> None:
        if self._first_digit.isActive():
            self._first_digit.stop()
            self._cycle_mark(1)

    def _cycle_mark(self, seat: Seat) -> None:
        self._mark(seat, _NEXT_MARK[self.marks.get(seat)])

    def _toggle_good(self, seat: Seat) -> None:
        self._mark(seat, None if self.marks.get(seat) is False else False)

    def _mark(self, seat: Seat, is_wolf: bool | None) -> None:
        if self.attempt.is_over or seat == self.puzzle.position.seat:
            return
        others = {other: mark for other, mark in self.marks.items() if other != seat}
        self.marks = others if is_wolf is None else others | {seat: is_wolf}
        self._draft.keep(self.marks)
        self.table.show_marks(self.marks, {}, self._lit)
        self.stage.aside.say(self._tally)
        self._line_up(self._pack)

    def _line_up(self, seats: Collection[Seat]) -> None:
        self.stage.line_up_suspects([self._faces[seat] for seat in sorted(seats)])

    @property
    def _pack(self) -> frozenset[Seat]:
        return frozenset(seat for seat, is_wolf in self.marks.items() if is_wolf)

    @property
    def _tally(self) -> str:
        count = len(self.puzzle.wolves)
        return self._words("puzzles.stage.marked", marked=len(self._pack), count=count)

    @property
    def _hints_seen(self) -> list[int]:
        return sorted(hint for hint in self.attempt.hints if step_of(hint) < len(self.puzzle.steps))

    def _check(self) -> None:
        self._finish_number()
        words, pack, wolves = self._words, self._pack, self.puzzle.wolves
        if pack == wolves:
            self._context.audio.play(SoundCue.BADGE)
            self._end(replace(self.attempt, is_solved=True))
        elif len(pack) != len(wolves):
            self._show_page(0)
            self.stage.text.say(words("puzzles.stage.miscount", count=len(wolves)), theme.GOLD)
        else:
            self._note(Attempt(wrong_packs=frozenset([tuple(sorted(pack))])))
            self._show_page(0)
            clue = self.puzzle.objection_to(pack)
            why = self._explainer.objection(clue, pack)
            self.stage.tell(words("puzzles.stage.wrong"), why, self._tally, theme.RED)
            self.stage.line_up.hide()
            self._light([clue], ())

    def _hint(self) -> None:
        self._finish_number()
        hint = next_hint(self.puzzle.steps, self.attempt.hints, self.marks)
        if hint is None:
            self._show_page(0)
            self.stage.text.say(self._words("puzzles.stage.no_hint"), theme.GOLD)
        else:
            self._note(Attempt(hints=frozenset([hint])))
            self._show_page(self._hints_seen.index(hint) + 1)

    def _note(self, more: Attempt) -> None:
        self.attempt = self.attempt.merged(more)
        self.attempted.emit(self.attempt)

    def _end(self, attempt: Attempt) -> None:
        self._note(attempt)
        self._draft.keep(None)
        self._show_page(0)

    def _turn(self, by: int) -> None:
        self._show_page(min(max(0, self._page + by), self._last_page))

    @property
    def _last_page(self) -> int:
        return len(self.puzzle.steps if self.attempt.is_over else self._hints_seen)

    def _show_page(self, page: int) -> None:
        self._page, is_over = page, self.attempt.is_over
        self._offer_buttons()
        self.stage.line_up.setVisible(not page)
        self.stage.supposing.say()
        if page and is_over:
            self._show_step(page)
        elif page:
            self._show_hint(page)
        elif is_over:
            self._show_result()
        else:
            self._show_question()

    def _offer_buttons(self) -> None:
        page, is_over, focus = self._page, self.attempt.is_over, self.window().focusWidget()
        is_in_proof = is_over and 0 < page < self._last_page
        for button in (self.give_up, self.hint, self.check):
            button.setVisible(not is_over)
        self.proof.setVisible(is_over and not page)
        self.go_on.setVisible(is_in_proof)
        self.copy.setVisible(is_over and not is_in_proof)
        self.onward.setVisible(is_over and not is_in_proof and self.onward.isEnabled())
        for arrow, end in zip(self.arrows, (0, self._last_page), strict=True):
            arrow.setVisible(bool(page if is_over else self._last_page))
            arrow.setEnabled(page != end)
        if focus is not self.window().focusWidget():
            self.setFocus()  # Its button has gone, and the next one along would take the keys.

    def _show_question(self) -> None:
        words, wrong = self._words, len(self.attempt.wrong_packs)
        lines = [
            words("puzzles.stage.how"),
            *[words("puzzles.stage.wrong_count", count=wrong)] * bool(wrong),
        ]
        question = words("puzzle.question", count=len(self.puzzle.wolves))
        self.stage.tell(question, "\n".join(lines), self._tally)
        self._line_up(self._pack)
        self._light((), ())

    def _show_hint(self, page: int) -> None:
        hint, explainer = self._hints_seen[page - 1], self._explainer
        step = self.puzzle.steps[step_of(hint)]
        text = explainer.line(step) if tells_the_step(hint) else explainer.where_to_look(step)
        self.stage.tell(self._words("puzzles.stage.hint_title", number=page), text, self._tally)
        self.stage.supposing.say(explainer.open_case(step_of(hint)))
        self._light(step.clues, seats_in_view(step))

    def _show_result(self) -> None:
        words, wolves = self._words, self.puzzle.wolves
        title = words(
            "puzzles.stage.solved" if self.attempt.is_solved else "puzzles.stage.given_up"
        )
        self.stage.tell(title, f"{self._explainer.answer()}\n{outcome(self.attempt, words)}")
        self._line_up(wolves)
        self._light((), wolves, {seat: seat in wolves for seat in self.table.seats})

    def _show_step(self, page: int) -> None:
        steps = self.puzzle.steps
        step = steps[page - 1]
        place = self._words("puzzles.stage.step", number=page, count=len(steps))
        self.stage.tell(self._explainer.name(step), self._explainer.text(step), place)
        self.stage.supposing.say(self._explainer.open_case(page - 1))
        self._light(step.clues, seats_in_view(step), *sides_after(steps[:page]))

    def _light(
        self,
        clues: Sequence[Clue],
        seats: Collection[Seat],
        marks: Mapping[Seat, bool] | None = None,
        supposed: Mapping[Seat, bool] | None = None,
    ) -> None:
        """With no marks given, the table keeps the person's own."""
        self._lit = seats
        self.table.show_marks(self.marks if marks is None else marks, supposed or {}, seats)
        entries = {entry for clue in clues for entry in clue.entries}
        self.story.light(entries, {premise for clue in clues for premise in clue.premises})
