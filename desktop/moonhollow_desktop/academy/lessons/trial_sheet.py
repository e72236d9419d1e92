"""Choosing a model and a budget for a lesson's trial, and watching it."""

import asyncio
from math import inf

from PySide6.QtWidgets import QWidget

from moonhollow.learning.reports.wording import describe_gain, describe_trial
from moonhollow.learning.store.lessons import Lesson
from moonhollow.providers.profiles import MOCK
from moonhollow.records.model_settings import profile_for
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop import theme
from moonhollow_desktop.academy.learning_controller import POLL_SECONDS
from moonhollow_desktop.academy.lessons.model_trial import Budget, ModelTrial
from moonhollow_desktop.academy.page import AcademySession
from moonhollow_desktop.academy.parts import OUTCOME_COLOURS
from moonhollow_desktop.widgets.basics import (
    Button,
    Choice,
    Number,
    column,
    form,
    framed,
    hint,
    named,
    prose,
)
from moonhollow_desktop.widgets.captions import shortened
from moonhollow_desktop.widgets.choices import model_options
from moonhollow_desktop.widgets.fields import line, read_dollars
from moonhollow_desktop.widgets.meter import Meter
from moonhollow_desktop.widgets.remembering import remember
from moonhollow_desktop.widgets.sheet import Sheet

USUAL_GAMES = 100
MOST_GAMES = 6000
USUAL_DOLLARS = "2"
_LONGEST_QUOTE = 120


class TrialSheet(Sheet):
    """Closing it stops the trial, so that no money is spent out of sight."""

    def __init__(self, session: AcademySession, lesson: Lesson) -> None:
        words = session.words
        models = model_options(words, session.context.settings)
        player = Choice(words("academy.trial.player"), models)
        games = Number(minimum=2, maximum=MOST_GAMES, singleStep=20, value=USUAL_GAMES)
        dollars = line(words("academy.trial.dollars"), words("models.no_cap"))
        dollars.setText(USUAL_DOLLARS)
        remember(session.context, "trial", {"player": player, "games": games, "dollars": dollars})
        fields = framed(form(player, named(games, words("academy.trial.games")), dollars))
        quote = shortened(lesson.text_in(words.language), _LONGEST_QUOTE)
        status, bill, meter = prose("", pixels=13), hint(), Meter(words("academy.train.progress"))
        how = hint(words("academy.trial.how"))
        body = column(prose(quote, bold=True), how, fields, meter, status, bill)
        start = Button(words("academy.trial.start"), kind="primary")
        buttons = [Button(words("app.close")), start]
        super().__init__(session.screen, words("academy.trial.title"), body, buttons, 680)
        self._session, self._lesson, self._words = session, lesson, words
        self.player, self.games, self.dollars, self.status = player, games, dollars, status
        self._fields, self._bill, self._meter, self._start = fields, bill, meter, start
        self.trial: ModelTrial | None = None
        start.clicked.disconnect(self.dismiss)
        start.clicked.connect(self._start_or_stop)
        player.currentIndexChanged.connect(self._advise)
        meter.hide()
        self._advise()

    def open(self, focus: QWidget | None = None) -> None:
        super().open(focus or self.player)

    def _advise(self) -> None:
        is_mock = self.player.value == MOCK.name
        self._say(self._words("academy.trial.mock") if is_mock else "", theme.GOLD)

    def _start_or_stop(self) -> None:
        if self.trial and not self.trial.finished.done():
            self.trial.stop()
            return
        try:
            if (dollars := read_dollars(self.dollars.text())) == 0:
                raise InputError("academy.trial.no_money")
            profile = profile_for(self.player.value, self._session.context.settings)
            if dollars and profile.has_unknown_cost:
                raise InputError("models.unpriced_trial", model=profile.model or profile.name)
        except InputError as error:
            self._say(error.message(self._words), theme.RED)
            return
        context, budget = self._session.context, Budget(self.games.value(), dollars or inf)
        player, language = self.player.value, self._words.language
        trial = ModelTrial(context.store, self._lesson, player, budget, context.settings, language)
        self.trial = trial
        watching = context.spawn(self._watch(trial), owner=self)
        watching.add_done_callback(lambda _: trial.stop())
        self._session.refresh_after(asyncio.wrap_future(trial.finished))

    async def _watch(self, trial: ModelTrial) -> None:
        words = self._words
        self._show_running(True)
        while not trial.finished.done():
            self._show_progress(trial)
            await asyncio.sleep(POLL_SECONDS)
        self._show_progress(trial)
        self._show_running(False)
        try:
            result = trial.finished.result()
        except (InputError, OSError) as error:
            self._say(explain(error, words), theme.RED)
        else:
            why = f"{words('academy.trial.out_of_money')}\n" if trial.is_out_of_money else ""
            self._say(why + describe_trial(result, words), OUTCOME_COLOURS[result.outcome])

    def _show_running(self, is_running: bool) -> None:
        self.needs_an_answer = is_running
        self._start.setText(self._words(f"academy.{'train.stop' if is_running else 'trial.start'}"))
        self._start.setFocus()
        self._fields.setVisible(not is_running)
        self._meter.setVisible(is_running)

    def _show_progress(self, trial: ModelTrial) -> None:
        words, score = self._words, trial.score
        gain = describe_gain(score.gain, words)
        key = "academy.trial.so_far" if score.pairs else "academy.trial.starting"
        self._say(words(key, gain=gain, pairs=score.pairs), theme.INK)
        self._meter.fill(2 * score.pairs / trial.budget.games)
        self._bill.setText(trial.spent.told(words) if trial.spent.calls else "")

    def _say(self, text: str, colour: str) -> None:
        self.status.setText(text)
        self.status.set_colour(colour)
