"""A lesson's trial on a model, and its sheet. It costs money, so it can stop in mid-match."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from threading import Event

from moonhollow import background
from moonhollow.learning.lessons.trial import try_lesson
from moonhollow.learning.reports.wording import describe_gain, describe_trial
from moonhollow.learning.store import Store
from moonhollow.learning.store.lessons import Lesson
from moonhollow.match.models import Models
from moonhollow.match.runner import play_on_async
from moonhollow.match.seating import seat_players
from moonhollow.match.spending import Spent, total_spent
from moonhollow.providers.profiles import MOCK
from moonhollow.records.entries import Entry, Header, MatchRecord
from moonhollow.records.model_settings import profile_for
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.showing.captions import shortened
from moonhollow.stats import Score
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow.workers import run_until_cancelled
from moonhollow_desktop import theme
from moonhollow_desktop.academy.learning_controller import POLL_SECONDS
from moonhollow_desktop.academy.page import AcademySession
from moonhollow_desktop.academy.parts import OUTCOME_COLOURS
from moonhollow_desktop.widgets.basics import Button, column, hint, prose
from moonhollow_desktop.widgets.choices import model_options
from moonhollow_desktop.widgets.containers import form, framed
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.fields import (
    DropDown,
    Number,
    line,
    on_change,
    read_dollars,
    remember,
)
from moonhollow_desktop.widgets.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Budget:
    """The most that a trial may play and spend."""

    games: int
    dollars: float = inf


class ModelTrial:
    """A trial in the background. It starts at once, and may be read from any thread."""

    def __init__(
        self,
        store: Store,
        lesson: Lesson,
        player: str,
        budget: Budget,
        settings: Settings,
        language: Language,
    ) -> None:
        self.budget = budget
        self.score = Score()
        self.spent = Spent()
        # A match's cap is what refuses a model whose cost cannot be counted.
        cap = settings.spending_cap or (budget.dollars if budget.dollars < inf else None)
        self._settings = settings.model_copy(update={"spending_cap": cap})
        self._stopped = Event()
        self.finished = background.start(
            lambda: try_lesson(
                store,
                lesson,
                player,
                budget.games,
                language=language,
                play=lambda header: run_until_cancelled(self._play(header), self._is_over),
                on_progress=lambda score: setattr(self, "score", score),
                cancelled=self._is_over,
            ),
            "lesson trial",
        )

    @property
    def is_out_of_money(self) -> bool:
        return (self.spent.usage.cost or 0) >= self.budget.dollars

    def stop(self) -> None:
        """The pairs already played are recorded, as undecided."""
        self._stopped.set()

    async def _play(self, header: Header) -> MatchRecord:
        recorder, match = Recorder(header), asyncio.current_task()

        def pay(entries: Iterable[Entry]) -> None:
            self.spent += total_spent(entries)
            if match and self.is_out_of_money:  # At once, before another call is made.
                match.cancel()

        recorder.on_append = pay
        models = Models(recorder, settings=lambda: self._settings)
        await play_on_async(recorder, seat_players(header), models)
        return recorder.record

    def _is_over(self) -> bool:
        return self._stopped.is_set() or self.is_out_of_money


USUAL_GAMES = 100
MOST_GAMES = 6000
USUAL_DOLLARS = "2"
_LONGEST_QUOTE = 120


class TrialSheet(Sheet):
    """Sets up and shows a trial. Closing it stops the trial, so that nothing is spent unseen."""

    def __init__(self, session: AcademySession, lesson: Lesson) -> None:
        words = session.words
        models = model_options(words, session.context.settings)
        self.player = DropDown(words("academy.trial.player"), models)
        self.games = Number(words("academy.trial.games"), 2, MOST_GAMES, USUAL_GAMES, step=20)
        self.dollars = line(words("academy.trial.dollars"), words("models.no_cap"))
        self.dollars.setText(USUAL_DOLLARS)
        player, games, dollars = self.player, self.games, self.dollars
        remember(session.context, "trial", {"player": player, "games": games, "dollars": dollars})
        self._fields = framed(form(player, games, dollars))
        quote = shortened(lesson.text_in(words.language), _LONGEST_QUOTE)
        self.status, self._bill = prose("", pixels=13), hint()
        self._meter = Meter(words("academy.train.progress"))
        about = prose(quote, bold=True), hint(words("academy.trial.how"))
        body = column(*about, self._fields, self._meter, self.status, self._bill)
        self._start = Button(words("academy.trial.start"), self._start_or_stop, "primary")
        buttons = [Button(words("app.close")), self._start]
        super().__init__(session.screen, words("academy.trial.title"), body, buttons, 680)
        self._session, self._lesson, self._words = session, lesson, words
        self.trial: ModelTrial | None = None
        self.first_focus = self.player
        self._start.clicked.disconnect(self.dismiss)
        on_change(self._advise, self.player)
        self._meter.hide()
        self._advise()

    def _advise(self) -> None:
        is_mock = self.player.value == MOCK.name
        self.status.say(self._words("academy.trial.mock") if is_mock else "", theme.GOLD)

    def _start_or_stop(self) -> None:
        if self.trial and not self.trial.finished.done():
            self.trial.stop()
            return
        context, player, language = self._session.context, self.player.value, self._words.language
        with self.status.showing_errors(self._words):
            if (dollars := read_dollars(self.dollars.text())) == 0:
                raise InputError("academy.trial.no_money")
            profile = profile_for(player, context.settings)
            if dollars and profile.has_unknown_cost:
                raise InputError("models.unpriced_trial", model=profile.model or profile.name)
            budget, settings = Budget(self.games.value(), dollars or inf), context.settings
            trial = ModelTrial(context.store, self._lesson, player, budget, settings, language)
            self.trial = trial
            context.spawn(self._watch(trial), owner=self).add_done_callback(lambda _: trial.stop())
            self._session.refresh_after(asyncio.wrap_future(trial.finished))

    async def _watch(self, trial: ModelTrial) -> None:
        words = self._words
        self._show_running(True)
        while not trial.finished.done():
            self._show_progress(trial)
            await asyncio.sleep(POLL_SECONDS)
        self._show_progress(trial)
        self._show_running(False)
        with self.status.showing_errors(words):
            result = trial.finished.result()
            why = f"{words('academy.trial.out_of_money')}\n" if trial.is_out_of_money else ""
            self.status.say(why + describe_trial(result, words), OUTCOME_COLOURS[result.outcome])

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
        self.status.say(words(key, gain=gain, pairs=score.pairs), theme.INK)
        self._meter.fill(2 * score.pairs / trial.budget.games)
        self._bill.setText(trial.spent.told(words) if trial.spent.calls else "")
