"""A model cannot go on, and the person says what to do about it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from moonhollow.match.pauses import BotsTakeOver, CapReached, ChangeModel, Retry
from moonhollow.records.settings import Settings
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow_desktop.widgets.basics import Button, DropDown, Label, column, hint, row
from moonhollow_desktop.widgets.choices import model_options
from moonhollow_desktop.widgets.sheet import Sheet


class PauseSheet(Sheet):
    needs_an_answer = True
    chosen = Signal(object)
    settings_wanted = Signal()

    def __init__(
        self, screen: QWidget, words: Words, reason: InputError, settings: Settings
    ) -> None:
        def say(key: str) -> str:
            return words(f"table.models.{key}")

        def change_model() -> None:
            self.chosen.emit(ChangeModel(models.value))
            self.dismiss()

        models = DropDown(say("change"), model_options(words, settings))
        other = row(models, Button(say("change"), change_model))
        other.setStretch(0, 1)
        body = column(
            Label(reason.message(words), wrap=True), hint(say("saved")), other, spacing=12
        )
        retry = say("spend_more" if isinstance(reason, CapReached) else "retry")
        buttons = [
            Button(say("settings"), lambda: self.settings_wanted.emit()),
            Button(say("bots"), lambda: self.chosen.emit(BotsTakeOver())),
            Button(retry, lambda: self.chosen.emit(Retry()), "primary"),
        ]
        super().__init__(screen, say("paused"), body, buttons, 560)
        self.models = models
