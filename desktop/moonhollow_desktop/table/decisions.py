"""The dialog for each decision. It is built from the ask, so no kind of ask can lack one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from moonhollow.match.feed import Feed
from moonhollow.rules.asks import Act, Ask, AskKind, Choice, choice_of
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import countdown
from moonhollow.showing.question import Question
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.table.stage import Page
from moonhollow_desktop.widgets.basics import (
    Button,
    ButtonKind,
    Label,
    column,
    heading,
    hint,
    row,
    set_tip,
)
from moonhollow_desktop.widgets.containers import FlowLayout


class DecisionDialog(Page):
    """Seats are picked, then confirmed. Other choices are buttons. A speech is typed below."""

    width_wanted = 480
    decided = Signal(object)
    pick_changed = Signal()

    def __init__(self, ask: Ask, shown: ShownSoFar) -> None:
        super().__init__()
        self.ask = ask
        self.picked: list[Seat] = []
        self._before_last_pick: list[Seat] = []
        self._shown = shown
        self._words = shown.words
        self.question = Question(ask, shown)
        self.clock = Label("", theme.MUTED, 13)
        self.status = Label(self._prompt(), wrap=True)
        is_poison = ask.kind is AskKind.POTION
        self._no_pick = (
            self.question.say("poison") if is_poison else self._words("decisions.confirm")
        )
        kind: ButtonKind = "danger" if is_poison else "primary"
        self.confirm = Button(self._no_pick, self.confirm_pick, kind)
        self.confirm.setEnabled(False)
        if not ask.pickable:
            # Outside the layout it still needs an owner, or it would outlive the dialog.
            self.confirm.setParent(self)
            self.confirm.hide()

        self.buttons = {choice: self._button(choice) for choice in self.question.buttons}
        buttons = [self.confirm] * bool(ask.pickable) + list(self.buttons.values())
        self._lay_out(buttons)

    @property
    def seats_to_light(self) -> list[Seat]:
        if self.ask.kind is AskKind.POTION and self.question.victim:
            return [self.question.victim]
        return [self.ask.seat] if self.ask.takes_speech else []

    def pick(self, number: int, *, in_place_of_last: bool = False) -> None:
        """A clicked or typed number: a seat, or a bid. One too many drops the earliest."""
        if number in self.buttons:
            self.buttons[number].setFocus()
        elif self.ask.pickable and number in self._shown.board.seats:
            earlier = self._before_last_pick if in_place_of_last else self.picked
            self._before_last_pick = earlier
            reason = self.question.why_not(number)
            kept = [seat for seat in earlier if seat != number]
            self.picked = [*kept, number][-self.ask.picks :]
            if reason:
                self.picked.pop()
                seat = self._shown.narrator.seat(number)
                self._show_picked(self._words("decisions.barred", seat=seat, reason=reason))
            else:
                self._show_picked()

    def unpick(self) -> None:
        self.picked = []
        self._show_picked()

    def confirm_pick(self) -> None:
        if len(self.picked) == self.ask.picks:
            self.decided.emit(choice_of(self.picked))

    def show_time(self, seconds_left: float, *, urgent: bool) -> None:
        self.clock.say(countdown(seconds_left), theme.RED if urgent else theme.MUTED)

    def _lay_out(self, buttons: list[Button]) -> None:
        title = self.question.say("title")
        top, choices = row(heading(title, 20), None, self.clock), FlowLayout(*buttons, gap=7)
        self.hold(column(top, hint(self.question.rule()), self.status, choices, spacing=6), title)
        self.status.setVisible(bool(self.status.text()))

    def _show_picked(self, refusal: str = "") -> None:
        seats = self._shown.narrator.seats(sorted(self.picked))
        is_whole = len(self.picked) == self.ask.picks
        told = self._words("decisions.picked", seat=seats) if is_whole else self._prompt()
        self.status.say(refusal or told, theme.RED if refusal else theme.INK)
        self.confirm.setText(
            self.question.say("confirm", seat=seats) if is_whole else self._no_pick
        )
        self.confirm.setEnabled(is_whole)
        self.pick_changed.emit()

    def _prompt(self) -> str:
        lines = self.question.news()
        if self.ask.takes_speech:
            return "\n".join(lines) or self._words("decisions.type_below")
        if self.ask.picks > 1:
            lines.append(self._words("decisions.pick_several", count=self.ask.picks))
        elif self.ask.targets:
            is_potion = self.ask.kind is AskKind.POTION
            lines.append(self.question.say("pick") if is_potion else self._words("decisions.pick"))
        return " ".join(lines)

    def _button(self, choice: Choice) -> Button:
        rule = self.ask.rule_against(choice)
        kind: ButtonKind = "primary" if choice in (Act.HEAL, Act.RUN) else "plain"
        decide: Callable[[], None] = partial(self.decided.emit, choice)
        button = Button(self.question.label(choice), decide, kind)
        if rule:
            button.setEnabled(False)
            set_tip(button, self._words(f"game.rule.{rule}"))
        return button


class RemarkPrompt(DecisionDialog):
    """The person's turn on an open floor, in one line, so that the remarks stay in sight."""

    width_wanted = 0
    is_prompt = True

    def __init__(self, ask: Ask, shown: ShownSoFar, title: str, way_out: str) -> None:
        self._title, self._way_out = title, way_out
        super().__init__(ask, shown)

    def _lay_out(self, buttons: list[Button]) -> None:
        self.status.say(self._title, theme.GOLD)
        self.status.setFont(theme.body_font(14, bold=True))
        self.status.setWordWrap(False)
        self.buttons[None] = Button(self._way_out, partial(self.decided.emit, None), "quiet")
        self.hold(row(self.status, self.clock, self.buttons[None], grow=[1]), self._title)


class FateDialog(Page):
    """What a dead person would like to see."""

    width_wanted = 480

    def __init__(self, words: Words, feed: Feed, *, may_guess: bool) -> None:
        def see_everything() -> None:
            feed.watch("god")
            feed.advance()

        super().__init__()
        self.public = Button(words("decisions.fate.public"), feed.advance, "primary")
        self.everything = Button(words("decisions.fate.everything"), see_everything)
        self.skip = Button(words("decisions.fate.skip"), feed.skip_to_end)
        title = words("decisions.fate.title")
        buttons = FlowLayout(self.public, self.everything, self.skip, gap=7)
        rule = hint(words("guess.fate" if may_guess else "decisions.fate.rule"))
        self.hold(column(heading(title, 20), rule, buttons), title)
