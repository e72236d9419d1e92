"""Asking for the copilot's advice, so that the deducing is the player's until they want help."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from moonhollow.rules.knowledge import Knowledge, Phase
from moonhollow.text.catalogue import Words
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, row, set_tip
from moonhollow_desktop.widgets.fields import tick_box


class AdviceRequest(QWidget):
    """A request lasts until the day or the night is over. Only "always" is remembered."""

    changed = Signal()

    def __init__(self, context: Context, words: Words) -> None:
        super().__init__()
        self._context, self._words = context, words
        self._time: tuple[int, bool] | None = None
        self.is_made = context.settings.always_advise
        self.button = Button("", self.toggle, "toggle")
        self.always = tick_box(words("advice.always"), is_ticked=self.is_made)
        self.always.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self.always, words("advice.always_tip"))
        self.always.setAccessibleName(words("advice.always_tip"))
        self.always.toggled.connect(self._keep)
        self.setLayout(row(self.button, self.always, grow=[1]))
        self._set(self.is_made)

    def toggle(self) -> None:
        self._set(not self.is_made)
        self.changed.emit()

    def follow(self, knowledge: Knowledge) -> None:
        time = knowledge.day, knowledge.phase is Phase.NIGHT
        if time != self._time:
            self._time = time
            self._set(self.always.isChecked())

    def _keep(self, always: bool) -> None:
        self._context.change_settings(always_advise=always)
        self._set(always)
        self.changed.emit()

    def _set(self, is_made: bool) -> None:
        self.is_made = is_made
        self.button.setText(self._words("advice.hide" if is_made else "advice.ask"))
