"""A move is what the player meant, or they are asked again."""

import asyncio

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from moonhollow.match.clock import TimeLimits
from moonhollow.match.plan import MatchPlan
from moonhollow.records.entries import Answered
from moonhollow.records.settings import Settings, load_settings
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.speech import Speech
from moonhollow_desktop.settings.screen import SettingsScreen
from moonhollow_desktop.table import client
from moonhollow_desktop.table.sheets import DoubtSheet
from tests.window.hands import button, click, only_match, play_until, press, until, visible_text
from tests.window.test_table import asked, at_dialog, plan_where


@pytest.fixture
def reach(open_window):
    async def reach(role, kind, **settings):
        window = open_window(**settings)
        window.routes.start(plan_where(role, asked(kind)))
        return window, await play_until(window, at_dialog(kind), choose=lambda ask: ask.harmless)

    return reach


def my_moves(home, kind):
    entries = only_match(home).entries
    return [e.move for e in entries if isinstance(e, Answered) and (e.seat, e.kind) == (1, kind)]


def packmates(table):
    return [seat for seat in table.shown.knowledge.roles if seat != table.shown.seat]


@pytest.mark.parametrize("said", ["{0}, good idea", "No {1}, I'm the one faking seer. All fine."])
def test_addressing_a_packmate_does_not_get_them_killed(said, run, open_window):
    async def talk():
        window = open_window()
        window.routes.start(MatchPlan(seed=203, role=Role.WEREWOLF))
        table = await play_until(window, at_dialog(AskKind.WOLF_TALK))
        mates = packmates(table)
        speech = Speech(said.format(*(table.shown.names[mate] for mate in mates)))
        await play_until(
            window,
            lambda table: table.shown.knowledge.victims,
            lambda ask: speech if ask.takes_speech else None,
        )
        assert table.shown.knowledge.victims[1] not in (None, *mates)

    run(talk())


def test_an_attack_on_a_packmate_is_confirmed_in_the_talk_and_at_the_kill(run, reach, home):
    async def attack():
        window, table = await reach(Role.WEREWOLF, AskKind.WOLF_TALK)
        mate = packmates(table)[0]
        QTest.keyClicks(table.composer.box, f"kill {mate}\r")
        assert "in your own pack" in visible_text(table.sheet)
        press(window, Qt.Key.Key_Return)
        assert (table.sheet, table.composer.box.toPlainText()) == (None, f"kill {mate}")
        assert my_moves(home, AskKind.WOLF_TALK) == []
        press(window, Qt.Key.Key_Return)
        click(table.sheet.yes)
        await play_until(window, at_dialog(AskKind.ATTACK), choose=lambda ask: None)
        click(table.table.seats[mate])
        click(table.dialog.confirm)
        assert isinstance(table.sheet, DoubtSheet)
        click(table.sheet.yes)
        assert await until(lambda: my_moves(home, AskKind.ATTACK)) == [mate]
        assert my_moves(home, AskKind.WOLF_TALK)[0].stances[0].seat == mate

    run(attack())


def test_my_turns_are_untimed_whatever_an_earlier_version_stored(run, reach):
    assert not Settings.model_validate_json('{"version": 1, "own_clock": true}').timed_turns

    async def dawdle():
        _, table = await reach(Role.SEER, AskKind.CHECK, own_clock=True)
        assert not table.client.limits.bind_people
        assert table.dialog.clock.text() == ""

    run(dawdle())


@pytest.mark.parametrize(
    ("draft", "is_said"), [("I suspect 5.", True), ("I checked 4 and 5, both wolves", False)]
)
def test_at_the_end_of_my_time_a_draft_is_said_unless_it_is_in_doubt(
    draft, is_said, run, reach, home, monkeypatch
):
    limits = TimeLimits(1_000, 2_000)
    monkeypatch.setattr(client, "TimeLimits", lambda *_: limits)

    async def pass_time(table, seconds, notices):
        table.client.clock._banked += seconds
        await until(lambda: len(table.window().notices) == notices)

    async def dawdle():
        window, table = await reach(Role.VILLAGER, AskKind.SPEAK)
        table.composer.box.setPlainText(draft)
        await pass_time(table, 1_000, notices=1)
        assert ("your draft is said" in window.notices[0]) == is_said
        await pass_time(table, 985, notices=2)
        await pass_time(table, 15, notices=3)
        (move,) = await until(lambda: my_moves(home, AskKind.SPEAK))
        assert (move and move.text, table.composer.box.toPlainText()) == (
            (draft, "") if is_said else (None, draft)
        )

    run(dawdle())


async def drafting_as_the_ballot_opens(reach):
    window, table = await reach(Role.VILLAGER, AskKind.SPEAK)
    QTest.keyClicks(table.composer.box, "Tomorrow I trust ")
    click(table.composer.pass_turn)
    click(table.composer.speak)  # Too late, so it must not cost the draft.
    await until(lambda: not at_dialog(AskKind.SPEAK)(table))
    await play_until(window, at_dialog(AskKind.VOTE))
    assert table.composer.box.hasFocus()
    return window, table, next(seat for seat in table.dialog.ask.targets if seat != 1)


def test_a_seat_number_typed_at_the_ballot_goes_to_the_ballot(run, reach, home):
    async def vote():
        window, table, seat = await drafting_as_the_ballot_opens(reach)
        QTest.keyClicks(window.focusWidget(), f"{seat}\r")
        assert await until(lambda: my_moves(home, AskKind.VOTE)) == [seat]
        assert table.composer.box.toPlainText() == "Tomorrow I trust "

    run(vote())


def test_a_number_that_goes_on_into_words_was_part_of_the_draft(run, reach):
    async def write():
        window, table, seat = await drafting_as_the_ballot_opens(reach)
        QTest.keyClicks(window.focusWidget(), f"{seat} and 9\r")
        await asyncio.sleep(0)
        assert table.composer.box.toPlainText() == f"Tomorrow I trust {seat} and 9"
        assert table.dialog.picked == []
        assert not any(isinstance(e, ev.Exiled) for e in table.shown.events)

    run(write())


@pytest.mark.parametrize("name", ["Seer", "预言家", "3号"])
def test_a_name_that_would_be_misheard_is_refused_in_settings_and_at_play(name, run, open_window):
    async def play():
        window = open_window(name=name)
        click(button(window, "Play"))
        screen = window.page
        assert isinstance(screen, SettingsScreen)
        assert name in screen.name_problem.text() == window.notices[0]
        screen.name.textEdited.emit("Ann")
        assert screen.name_problem.text() == ""
        window.routes.show_settings()
        for length in range(1, len(name) + 1):
            window.page.name.textEdited.emit(name[:length])
        assert name in window.page.name_problem.text()

    run(play())
    assert load_settings().name == "Ann"


def compose(box, pinyin, commit=""):
    event = QInputMethodEvent(pinyin, [])
    event.setCommitString(commit)
    QApplication.sendEvent(box, event)


def test_a_first_word_in_pinyin_hides_the_example_and_outlasts_a_question(run, reach):
    async def write():
        window, table = await reach(Role.VILLAGER, AskKind.SPEAK)
        box = table.composer.box
        click(table.composer.pass_turn)
        await until(lambda: not at_dialog(AskKind.SPEAK)(table))
        box.setFocus()
        compose(box, "hao ren")
        await play_until(window, at_dialog(AskKind.VOTE))
        assert (box.hasFocus(), box.placeholderText()) == (True, "")
        compose(box, "", "好人")
        assert box.toPlainText() == "好人"
        assert box.placeholderText().startswith("For example")

    run(write())
