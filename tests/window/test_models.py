import asyncio
import json

import pytest
from PySide6.QtCore import Qt

from moonhollow.learning.store import Store
from moonhollow.match.plan import MatchPlan
from moonhollow.providers.chat import Usage
from moonhollow.records.entries import Answered, Consulted, Source
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.rules.events import RoleCalled
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow_desktop.academy.lesson_trial import Budget, ModelTrial
from moonhollow_desktop.settings.screen import SettingsScreen
from moonhollow_desktop.table.models import PauseSheet, TableModels
from tests.learning.stock import lesson
from tests.llm.table import header_for
from tests.providers.loopback import Loopback, failure
from tests.window.hands import (
    button,
    click,
    only_match,
    play_until,
    press,
    random_table,
    until,
    visible_text,
)

BAD_KEY = failure(401, "Incorrect API key")


def table_of(player, **plan):
    return MatchPlan(seed=1, players=dict.fromkeys(DEFAULT_BOARD.seats, player), **plan)


async def paused_table(window):
    window.routes.start(table_of("llm@loopback", watch="public"))
    await until(lambda: isinstance(window.page.sheet, PauseSheet))
    return window.page


def test_nine_models_are_watched_with_their_motives_and_billed_by_seat_only_after(run, open_window):
    async def scenario():
        window = open_window()
        window.routes.show_new_match()
        screen = window.page
        screen.watch.choose("god")
        screen.seats.everyone.choose("mock")
        screen.seats.everyone.activated.emit(0)
        click(screen.start)
        table = await play_until(window, lambda table: len(table.shown.claims.said) > 5)
        assert table.shown.motives[table.shown.claims.said[-1].speaker] in visible_text(table)
        assert "tokens" in table.side.bill.text()
        await play_until(window)
        assert window.page.bill.toPlainText().count("model calls") == 10

    run(scenario())


def test_a_bad_key_pauses_the_match_until_bots_take_over(run, open_window, home):
    async def scenario(server):
        window = open_window(profiles=[server.profile()])
        table = await paused_table(window)
        press(window, Qt.Key.Key_Escape)
        assert table.client.clock.paused
        assert "key" in visible_text(table.sheet)
        first, calls = table.sheet, len(server.requests)
        click(button(first, "Retry"))
        await until(lambda: table.sheet not in (None, first))
        assert len(server.requests) > calls
        click(button(table.sheet, "Let bots take over"))
        await play_until(window)

    with Loopback(then=BAD_KEY) as server:
        run(scenario(server))
    answers = [entry for entry in only_match(home).entries if isinstance(entry, Answered)]
    assert {answer.source for answer in answers} == {Source.STAND_IN}


def test_a_paused_match_can_go_to_settings_and_come_back_to_another_model(run, open_window, home):
    async def scenario(server):
        window = open_window(profiles=[server.profile()])
        click(button((await paused_table(window)).sheet, "Settings"))
        assert isinstance(window.page, SettingsScreen)
        window.routes.resume(*window.context.library.unfinished())
        sheet = await until(lambda: getattr(window.page, "sheet", None))
        sheet.models.choose("mock")
        click(button(sheet, "Change model"))
        await play_until(window)

    with Loopback(then=BAD_KEY) as server:
        run(scenario(server))
    assert only_match(home).fallbacks == 0


def test_no_role_is_called_while_models_decide_at_night(run, open_window):
    async def scenario(server):
        window = open_window(profiles=[server.profile()])
        window.routes.start(table_of("llm@loopback", watch="public"))
        table = await play_until(window, lambda table: table.top.waiting.isVisible())
        await asyncio.sleep(0.05)
        assert table.shown.knowledge.day == 1
        assert not any(isinstance(event, RoleCalled) for event in table.shown.events)

    with Loopback(delay=60) as server:
        run(scenario(server))


def test_a_model_gives_a_second_opinion_and_hears_a_draft(run, open_window, home):
    async def scenario(server):
        window = open_window(profiles=[server.profile()], second_opinion=True, model_hearing=True)
        window.routes.start(random_table(seed=1, seat=1, role=Role.VILLAGER))
        table = await play_until(
            window, lambda table: table.dialog and table.dialog.ask.kind is AskKind.RUN
        )
        table.side.tabs.setCurrentWidget(table.side.copilot)
        click(table.side.second_opinion.ask)
        await until(lambda: "<b>Watch 4.</b>" in visible_text(table.side))
        table.composer.box.setPlainText("Something is off about the fellow opposite.")
        click(table.composer.model_hears)
        await until(lambda: "suspect 5" in visible_text(table.composer))

    replies = [{"advice": "<b>Watch 4.</b>"}, {"stances": ["suspect 5"]}]
    with Loopback(*map(json.dumps, replies)) as server:
        run(scenario(server))
    assert sum(isinstance(entry, Consulted) for entry in only_match(home).entries) == 2


def test_the_tables_bill_says_when_it_is_partial(run, open_window):
    async def scenario():
        context, recorder = open_window().context, Recorder(header_for())
        desk = TableModels(context, recorder, context.words)
        recorder.note(Consulted("paid", Usage(10, 0, 5, 0.25)))
        assert "about $0.250" in desk.bill
        recorder.note(Consulted("unpriced", Usage(10, 0, 5)))
        assert "$0.250 for the priced part" in desk.bill

    run(scenario())


def test_a_trial_with_a_limit_in_dollars_never_calls_a_model_with_no_price(tmp_path):
    store, tried = Store(tmp_path), lesson()
    store.add_lessons(Role.SEER, [tried])
    with Loopback() as server:
        settings = Settings(profiles=(server.profile(),))
        trial = ModelTrial(store, tried, "llm@loopback", Budget(2, 1), settings, Language.EN)
        with pytest.raises(InputError, match="is not known"):
            trial.finished.result(60)
    assert not server.requests
