"""The dialog for each decision. It is built from the ask, so no kind of ask can lack one."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

from PySide6.QtCore import Signal

from moonhollow.match.feed import Feed
from moonhollow.rules.asks import Act, Ask, AskKind, Choice, choice_of
from moonhollow.rules.events import Spoke
from moonhollow.rules.floor import sheriff_order
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words
from moonhollow.text.typed import printable
from moonhollow_desktop import theme
from moonhollow_desktop.shown import ShownSoFar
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
from moonhollow_desktop.widgets.captions import shortened
from moonhollow_desktop.widgets.containers import FlowLayout

LONGEST_QUESTION = 90
_QUESTION = re.compile(r"(?<![^.!?。！？\n])[^.!?。！？\n]+[?？]")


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
        self.buttons: dict[Choice, Button] = {}
        self._shown = shown
        self._words = shown.words
        self._victim = shown.knowledge.victims.get(shown.knowledge.day)
        self.clock = Label("", theme.MUTED, 13)
        self.status = Label(self._prompt(), wrap=True)
        is_poison = ask.kind is AskKind.POTION
        self._no_pick = self._say("poison") if is_poison else self._words("decisions.confirm")
        kind: ButtonKind = "danger" if is_poison else "primary"
        self.confirm = Button(self._no_pick, self.confirm_pick, kind)
        self.confirm.setEnabled(False)
        if not ask.pickable:
            # Outside the layout it still needs an owner, or it would outlive the dialog.
            self.confirm.setParent(self)
            self.confirm.hide()

        if not ask.takes_speech:
            barred = [choice for choice, _ in ask.barred if isinstance(choice, Act)]
            for choice in [*barred, *ask.options]:
                if choice not in ask.targets and not isinstance(choice, tuple):
                    self.buttons[choice] = self._button(choice)
        in_order = sorted(self.buttons, key=lambda choice: choice is None)
        buttons = [self.confirm] * bool(ask.pickable) + [self.buttons[c] for c in in_order]
        self._lay_out(buttons)

    @property
    def seats_to_light(self) -> list[Seat]:
        if self.ask.kind is AskKind.POTION and self._victim:
            return [self._victim]
        return [self.ask.seat] if self.ask.takes_speech else []

    def why_not(self, seat: Seat) -> str:
        rule = self.ask.rule_against_seat(seat)
        return self._words(f"game.rule.{rule}") if rule else ""

    def pick(self, number: int, *, in_place_of_last: bool = False) -> None:
        """A clicked or typed number: a seat, or a bid. One too many drops the earliest."""
        if number in self.buttons:
            self.buttons[number].setFocus()
        elif self.ask.pickable and number in self._shown.board.seats:
            earlier = self._before_last_pick if in_place_of_last else self.picked
            self._before_last_pick = earlier
            reason = self.why_not(number)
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
        minutes, seconds = divmod(max(0, ceil(seconds_left)), 60)
        self.clock.say(f"{minutes}:{seconds:02}", theme.RED if urgent else theme.MUTED)

    def _lay_out(self, buttons: list[Button]) -> None:
        title = self._say("title")
        top, choices = row(heading(title, 20), None, self.clock), FlowLayout(*buttons, gap=7)
        self.hold(column(top, hint(self._rule()), self.status, choices, spacing=6), title)
        self.status.setVisible(bool(self.status.text()))

    def _show_picked(self, refusal: str = "") -> None:
        seats = self._shown.narrator.seats(sorted(self.picked))
        is_whole = len(self.picked) == self.ask.picks
        told = self._words("decisions.picked", seat=seats) if is_whole else self._prompt()
        self.status.say(refusal or told, theme.RED if refusal else theme.INK)
        self.confirm.setText(self._say("confirm", seat=seats) if is_whole else self._no_pick)
        self.confirm.setEnabled(is_whole)
        self.pick_changed.emit()

    def _rule(self) -> str:
        """A night power's rule is its role's, since several roles may be asked in one way."""
        role, rules, kind = self._shown.role, self._shown.board.rules, self.ask.kind
        if role and role.spec.night and role.spec.night.ask is kind:
            return self._words(f"roles.{role}.power")
        variants = {
            (AskKind.WOLF_TALK, "peaceful_rule"): not rules.allows_attack(
                self._shown.knowledge.day
            ),
            (AskKind.WOLF_TALK, "open_rule"): rules.open_floor,
            (AskKind.ATTACK, "lone_rule"): not self._shown.knowledge.pack,
            (AskKind.WITHDRAW, "final_rule"): rules.withdrawn_never_vote,
        }
        found = (key for (asked, key), applies in variants.items() if asked is kind and applies)
        return self._say(next(found, "rule"))

    def _prompt(self) -> str:
        if self.ask.takes_speech:
            return "\n".join(self._questions()) or self._words("decisions.type_below")
        lines = []
        if Act.HEAL in (*self.ask.options, *dict(self.ask.barred)):
            lines.append(self._antidote_news())
        if self.ask.kind is AskKind.SLEEP and (sleeper := self._last_sleeper):
            lines.append(self._say("again", seat=self._shown.narrator.seat(sleeper)))
        if self.ask.picks > 1:
            lines.append(self._words("decisions.pick_several", count=self.ask.picks))
        elif self.ask.targets:
            is_potion = self.ask.kind is AskKind.POTION
            lines.append(self._say("pick") if is_potion else self._words("decisions.pick"))
        return " ".join(lines)

    def _questions(self) -> Iterator[str]:
        """The latest that await the person's answer, in the asker's words where they show."""
        shown = self._shown
        questions = [] if shown.is_among_wolves else shown.claims.questions_to(self.ask.seat)
        by_speech = {said.moment: said for said in questions}
        for said in sorted(by_speech.values(), key=lambda said: said.stance.seat is not None)[-2:]:
            spoke = shown.events[said.moment]
            asked = _QUESTION.findall(spoke.speech.text) if isinstance(spoke, Spoke) else []
            words = (
                asked[0] if len(asked) == 1 else self._words(f"saying.topic.{said.stance.topic}")
            )
            key = "decisions.asks_you" if said.stance.seat else "decisions.asks_all"
            question = shortened(printable(words).strip(), LONGEST_QUESTION)
            yield self._words(key, seat=shown.narrator.seat(said.speaker), question=question)

    @property
    def _last_sleeper(self) -> Seat | None:
        now = self._shown.knowledge.situation(self.ask.seat)
        return next((seat for seat in now.last_targets if seat in now.alive), None)

    def _antidote_news(self) -> str:
        victim = self._shown.narrator.seat(self._victim)
        news = self._say("victim", seat=victim) if self._victim else ""
        rule = self.ask.rule_against(Act.HEAL)
        return f"{news} {self._words(f'game.rule.{rule}') if rule else ''}".strip()

    def _button(self, choice: Choice) -> Button:
        rule = self.ask.rule_against(choice)
        kind: ButtonKind = "primary" if choice in (Act.HEAL, Act.RUN) else "plain"
        decide: Callable[[], None] = partial(self.decided.emit, choice)
        button = Button(self._label(choice, is_barred=bool(rule)), decide, kind)
        if rule:
            button.setEnabled(False)
            set_tip(button, self._words(f"game.rule.{rule}"))
        return button

    def _label(self, choice: Choice, *, is_barred: bool) -> str:
        if isinstance(choice, int):
            return str(choice)
        if choice is Act.HEAL and not is_barred:
            return self._say("heal_victim", seat=self._shown.narrator.seat(self._victim))
        if choice in (Act.LEFT, Act.RIGHT):
            start = "dead" if len(self._shown.knowledge.last_dawn) == 1 else "sheriff"
            return self._say(f"{start}.{choice}", seat=self._first_speaker(choice))
        return self._say(str(choice or "pass"))

    def _first_speaker(self, direction: Choice) -> str:
        knowledge, sheriff = self._shown.knowledge, self.ask.seat
        order = sheriff_order(
            knowledge.alive, sheriff, knowledge.last_dawn, clockwise=direction is Act.LEFT
        )
        return self._shown.narrator.seat(order[0])

    def _say(self, key: str, **values: object) -> str:
        return self._words(f"decisions.{self.ask.kind}.{key}", **values)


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

    def __init__(self, words: Words, feed: Feed) -> None:
        def see_everything() -> None:
            feed.watch("god")
            feed.advance()

        super().__init__()
        self.public = Button(words("decisions.fate.public"), feed.advance, "primary")
        self.everything = Button(words("decisions.fate.everything"), see_everything)
        self.skip = Button(words("decisions.fate.skip"), feed.skip_to_end)
        title = words("decisions.fate.title")
        buttons = FlowLayout(self.public, self.everything, self.skip, gap=7)
        self.hold(column(heading(title, 20), hint(words("decisions.fate.rule")), buttons), title)
