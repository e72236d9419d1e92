"""The models at the window's table: their bill, their help, and what to do when one is stuck."""

import asyncio

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from moonhollow.match.assistant import ModelAssistant, with_offers
from moonhollow.match.pauses import BotsTakeOver, CapReached, ChangeModel, Remedy, Retry
from moonhollow.match.spending import spent_in_the_open
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.rules.views import View
from moonhollow.talk.hearing import Hearing
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, row
from moonhollow_desktop.widgets.choices import model_options
from moonhollow_desktop.widgets.fields import DropDown
from moonhollow_desktop.widgets.sheet import Sheet


class TableModels(QObject):
    stuck = Signal(object)
    """With the reason. The match waits for `put_right`."""

    def __init__(self, context: Context, recorder: Recorder, words: Words) -> None:
        super().__init__()
        self._context = context
        self._recorder = recorder
        self._words = words
        self._remedy: asyncio.Future[Remedy] | None = None

    @property
    def assistant(self) -> ModelAssistant:
        return ModelAssistant(self._recorder, self._context.settings)

    def may_hear(self, *, among_wolves: bool) -> bool:
        """Whether a model may listen to the draft. A voice is never sent the night's talk."""
        has_a_voice = self._recorder.header.voice_model is not None
        return self._context.settings.model_hearing or (has_a_voice and not among_wolves)

    async def hear(self, view: View, text: str, own: Hearing, *, among_wolves: bool) -> Hearing:
        """A model that was chosen for this is believed. A voice may be small, so it only offers."""
        settings, voice = self._context.settings, self._recorder.header.voice_model
        if settings.model_hearing or voice is None:
            return Hearing(await self.assistant.hear(view, text, among_wolves=among_wolves))
        return with_offers(
            own, await ModelAssistant(self._recorder, settings, voice).hear(view, text)
        )

    @property
    def bill(self) -> str:
        spent = spent_in_the_open(self._recorder.entries)
        if not spent.calls:
            return ""
        usage = spent.usage
        key = "table.models.tokens" if usage.cost is None else "table.models.tokens_and_cost"
        if spent.is_partial:
            key = "models.partial_bill"
        return self._words(key, tokens=usage.prompt + usage.completion, cost=usage.cost)

    async def paused(self, reason: InputError) -> Remedy:
        self._remedy = asyncio.get_running_loop().create_future()
        self.stuck.emit(reason)
        return await self._remedy

    def put_right(self, remedy: Remedy) -> None:
        if self._remedy and not self._remedy.done():
            self._remedy.set_result(remedy)

    def struggling(self, profile: str) -> None:
        self._context.notice.emit(self._words("llm.struggling", profile=profile))

    def voice_stopped(self, notice: str) -> None:
        self._context.notice.emit(notice)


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
        other = row(models, Button(say("change"), change_model), grow=[1])
        why = Label(reason.message(words), wrap=True)
        body = column(why, hint(say("saved")), other, spacing=12)
        retry = say("spend_more" if isinstance(reason, CapReached) else "retry")
        buttons = [
            Button(say("settings"), lambda: self.settings_wanted.emit()),
            Button(say("bots"), lambda: self.chosen.emit(BotsTakeOver())),
            Button(retry, lambda: self.chosen.emit(Retry()), "primary"),
        ]
        super().__init__(screen, say("paused"), body, buttons, 560)
        self.models = models
