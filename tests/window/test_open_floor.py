"""The open floor, among opponents who say what a test tells them to."""

import asyncio
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.speech import MAX_REMARK, Speech, Stance, StanceKind, Topic
from moonhollow.talk.hearing import Hearing
from moonhollow_desktop.table import composer
from moonhollow_desktop.table.decisions import FateDialog
from moonhollow_desktop.table.speech_editing import LONGEST_PASTE
from tests.window.fit import clipped
from tests.window.hands import button, click, pick_from_menu, play_until, press, until, visible_text
from tests.window.scripted import (
    ME,
    asked_for,
    at_remark,
    harmless,
    plain_board,
    remark,
)

SUSPECT_5 = Stance(StanceKind.SUSPECT, 5)
CHAT = [remark(2, "Five is odd.", SUSPECT_5), remark(3, "Quite."), remark(4, "Well, well.")]
QUESTION = remark(2, "Hm. What are you? Say.", Stance(StanceKind.ASK, ME, topic=Topic.ROLE))


def said(table):
    return [(spoke.seat, spoke.speech.text) for spoke in table.shown.remarks]


def test_remarks_are_bubbles_at_their_seats_and_say_whom_they_address(run, sit):
    async def listen():
        window, table = await sit(CHAT, at_remark(1), size=(1440, 900))
        seats, bubbles = table.table.seats, table.table.bubbles
        assert {s: b.address.text for s, b in seats.items() if b.address} == {5: "accused"}
        assert table.table.stage.isHidden()
        assert table.tips.text.text().startswith("Anyone may now cut in")
        await play_until(window, at_remark(3))
        shown = [bubbles.latest, *bubbles.lingering]
        assert [bubble.spoke.seat for bubble in shown if bubble.isVisible()] == [4, 3, 2]
        assert not any(seat.address for seat in seats.values())

    run(listen())


@pytest.mark.parametrize(("seats", "language"), [(6, "en"), (9, "zh"), (16, "en")])
def test_bubbles_cover_no_seat_in_the_smallest_window(seats, language, run, sit):
    longest = replace(QUESTION.speech, text="Why, then? " * 36)

    async def look():
        script = [*CHAT[1:], replace(QUESTION, speech=longest)]
        window, table = await sit(
            script, at_remark(2), board=plain_board(seats), size=(1024, 560), language=language
        )
        for stop in at_remark(2), at_remark(3), asked_for(AskKind.REMARK):
            await play_until(window, stop)
            table.side.show_board(None)
            assert clipped(window) == []
            parts = table.table.bubbles.latest, *table.table.bubbles.lingering, table.table.stage
            boxes = [part.geometry() for part in parts if part.isVisible()]
            others = [*boxes, *(seat.geometry() for seat in table.table.seats.values())]
            assert all(sum(map(box.intersects, others)) == 1 for box in boxes)

    run(look())


def test_typing_raises_my_hand_and_enter_sends_as_soon_as_the_floor_is_mine(run, sit):
    async def cut_in():
        window, table = await sit(CHAT, at_remark(1))
        feed, box = table.client.feed, table.composer.box
        assert window.focusWidget() is box
        QTest.keyClicks(box, "p")
        assert (feed.hand.is_up, table.top.pause.isChecked()) == (True, False)
        press(window, Qt.Key.Key_Backspace)
        assert not feed.hand.is_up
        QTest.keyClicks(box, "I trust 5 too")
        await asyncio.sleep(0.02)
        assert len(said(table)) == 1, "a space within a sentence moved the table on"
        press(window, Qt.Key.Key_Return)
        await until(lambda: len(said(table)) == 2)
        assert table.shown.remarks[1].speech.stances == (Stance(StanceKind.TRUST, 5),)
        assert (box.toPlainText(), table.composer.speak.text()) == ("", "Cut in\n3 left")
        press(window, Qt.Key.Key_Space)
        await until(lambda: len(said(table)) == 3)
        assert (said(table)[1:], box.toPlainText()) == ([(ME, "I trust 5 too"), (3, "Quite.")], "")

    run(cut_in())


def test_typing_still_goes_to_the_draft_after_the_rules_or_the_log(run, sit):
    async def wander():
        window, table = await sit(CHAT, at_remark(1))
        click(table.top.rules)
        press(window, Qt.Key.Key_Escape)
        QTest.keyClicks(window.focusWidget(), "h")
        table.side.log.setFocus()
        QTest.keyClicks(window.focusWidget(), "p")
        assert (table.composer.box.toPlainText(), table.top.pause.isChecked()) == ("hp", False)

    run(wander())


def test_an_input_method_keeps_its_space_and_raises_my_hand(run, sit):
    async def compose():
        window, table = await sit(CHAT, at_remark(1), language="zh")
        box = table.composer.box
        QApplication.sendEvent(box, QInputMethodEvent("wo", []))
        assert table.client.feed.hand.is_up
        commit = QInputMethodEvent()
        commit.setCommitString("我信5号")
        QApplication.sendEvent(box, commit)
        press(window, Qt.Key.Key_Return)
        await until(lambda: len(said(table)) == 2)
        assert said(table)[1] == (ME, "我信5号")

    run(compose())


def test_a_remark_written_during_the_speeches_waits_for_the_floor(run, sit):
    async def wait():
        window, table = await sit(CHAT, lambda table: table.composer.floor.is_near)
        QTest.keyClicks(table.composer.box, "One more thing.\r")
        await play_until(window, at_remark(1))
        assert said(table) == [(ME, "One more thing.")]

    run(wait())


def test_i_see_who_asked_me_and_can_reply_without_typing(run, sit):
    async def reply():
        window, table = await sit([QUESTION], asked_for(AskKind.REMARK))
        assert "asks you" in table.dialog.status.text()
        assert table.table.bubbles.latest.text.toPlainText() == QUESTION.speech.text
        click(button(table, "Reply"))
        pick_from_menu("Villager")
        press(window, Qt.Key.Key_Return)
        await until(lambda: len(said(table)) == 2)
        claim = Stance(StanceKind.CLAIM, role=Role.VILLAGER)
        assert table.shown.remarks[1].speech.stances == (Stance(StanceKind.ANSWER, 2), claim)

    run(reply())


def test_in_league_order_a_question_shows_on_my_turn(run, sit):
    async def wait():
        board = plain_board(open_floor=False)
        question = replace(QUESTION, kind=AskKind.SPEAK)
        _, table = await sit(
            [question],
            lambda table: asked_for(AskKind.SPEAK)(table) and question in table.shown.events,
            board=board,
        )
        assert table.dialog.status.text().endswith("asked you: “What are you?”")
        assert not table.composer.move_on.isVisible()

    run(wait())


def test_a_reply_that_i_let_go_is_not_put_to_me_again(run, sit):
    async def let_go():
        window, table = await sit([QUESTION, CHAT[1]], asked_for(AskKind.REMARK))
        await play_until(window, at_remark(2), harmless)
        await play_until(window, asked_for(AskKind.REMARK))
        assert table.dialog.status.text() == "Anything more?"

    run(let_go())


def test_a_voice_and_an_open_menu_each_keep_a_remark_on_the_table(run, sit):
    async def linger():
        window, table = await sit(CHAT, at_remark(1), pace="brisk")
        window.context.audio.speaking.emit(True)
        click(button(table, "Claim"))
        window.context.audio.speaking.emit(False)
        table.client.feed.set_speed(1000)
        await asyncio.sleep(0.05)
        assert len(said(table)) == 1
        QApplication.activePopupWidget().close()
        await until(lambda: len(said(table)) == 3)

    run(linger())


def test_the_last_call_and_going_to_the_vote(run, sit):
    async def move_on():
        _, table = await sit([], asked_for(AskKind.REMARK))
        assert table.dialog.status.text() == "Anything more?"
        click(button(table.dialog, "To the vote ›"))
        await until(lambda: asked_for(AskKind.VOTE)(table))

        _, table = await sit(CHAT, at_remark(1))
        QTest.keyClicks(table.composer.box, "Half a thou")
        QTest.keyClick(table.composer.box, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
        await until(lambda: asked_for(AskKind.VOTE)(table))
        assert (len(said(table)), table.composer.box.toPlainText()) == (1, "Half a thou")
        assert not table.table.bubbles.latest
        assert not table.composer.move_on.isVisible()

    run(move_on())


def test_an_empty_a_long_a_huge_and_a_senseless_remark_each_get_an_answer(run, sit):
    async def fumble():
        window, table = await sit([], asked_for(AskKind.REMARK))
        box, status = table.composer.box, table.composer.status
        press(window, Qt.Key.Key_Return)
        assert status.text().startswith("Write something first")
        QApplication.clipboard().setText("x" * (LONGEST_PASTE + 1))
        box.paste()
        assert ("too many to paste" in status.text(), box.toPlainText()) == (True, "")
        box.setPlainText("x" * (MAX_REMARK + 2))
        press(window, Qt.Key.Key_Return)
        assert status.text() == "Too long by 2 characters."
        assert (table.composer.counter.text(), len(box.toPlainText())) == ("402/400", 402)
        box.setPlainText("qwfp zxcv")
        await until(lambda: "No claim, question or call" in visible_text(table.composer))
        press(window, Qt.Key.Key_Return)
        await until(lambda: said(table) == [(ME, "qwfp zxcv")])

    run(fumble())


def test_a_self_destruct_closes_the_floor_and_my_words_are_kept(run, sit):
    async def be_cut_off():
        window, table = await sit([], asked_for(AskKind.REMARK))
        wolf = table.client.header.setup.roles.index(Role.WEREWOLF) + 1
        charge = remark(wolf % 8 + 2, "You!", Stance(StanceKind.SUSPECT, wolf))
        window, table = await sit(
            [charge, ev.Spoke(wolf, AskKind.REMARK, Act.SELF_DESTRUCT)], at_remark(1)
        )
        QTest.keyClicks(table.composer.box, "Wait for me\r")
        await until(lambda: ev.SelfDestructed(wolf) in table.shown.events)
        assert table.composer.status.text() == "The floor closed first. Your words are kept."
        await play_until(window, asked_for(AskKind.VOTE), harmless)
        assert (said(table), table.composer.box.toPlainText()) == ([], "Wait for me")

    run(be_cut_off())


def test_i_can_self_destruct_while_another_has_the_floor(run, sit):
    async def blow_up():
        window, table = await sit(CHAT, at_remark(2), role=Role.WEREWOLF)
        click(table.composer.interrupts[Act.SELF_DESTRUCT])
        click(button(table.sheet, "Self-destruct"))
        await play_until(window, lambda t: isinstance(t.table.stage.page, FateDialog), harmless)
        assert len(said(table)) == 2

    run(blow_up())


def test_the_pack_talks_in_bubbles_and_a_portrait_offers_the_kill(run, sit):
    async def plot():
        window, table = await sit([], asked_for(AskKind.WOLF_TALK), role=Role.WEREWOLF)
        prey = next(s for s in table.shown.board.seats if s not in table.shown.knowledge.pack)
        click(table.table.seats[prey])
        click(button(table.seat_actions, "Plan"))
        pick_from_menu(table.shown.names[prey])
        press(window, Qt.Key.Key_Return)
        await until(lambda: table.table.seats[prey].address)
        assert table.table.bubbles.latest.spoke.speech.stances == (Stance(StanceKind.ATTACK, prey),)
        click(button(table.composer, "To the kill ›"))
        await play_until(window, lambda table: table.dialog)
        assert table.dialog.ask.kind is AskKind.ATTACK

    run(plot())


def test_what_is_unsure_is_offered_and_counts_once_clicked(run, sit, monkeypatch):
    monkeypatch.setattr(composer, "listen", lambda *_, **__: Hearing((), (SUSPECT_5,)))

    async def accept():
        _, table = await sit([], asked_for(AskKind.REMARK))
        QTest.keyClicks(table.composer.box, "Hm")
        offer = await until(lambda: button(table, "Did you mean: suspect 5"))
        assert (offer.is_offer, table.composer.speech) == (True, Speech("Hm"))
        click(offer)
        assert table.composer.speech == Speech("Hm", (SUSPECT_5,))
        assert not button(table, "Did you mean: suspect 5")

    run(accept())


def test_continue_returns_to_the_middle_of_the_floor(run, sit, open_window):
    async def leave_and_return():
        window, table = await sit(CHAT, at_remark(2))
        QTest.keyClicks(table.composer.box, "As I was")
        window.close()
        window = open_window()
        click(await until(lambda: window.findChild(QAbstractButton, "continue")))
        await until(lambda: hasattr(window.page, "shown") and at_remark(2)(window.page))
        table = window.page
        assert [bubble.spoke.seat for bubble in table.table.bubbles.lingering] == [2]
        QTest.keyClicks(window.focusWidget(), " saying\r")
        await until(lambda: said(table)[2:] == [(ME, "As I was saying")])

    run(leave_and_return())


def test_a_watcher_sees_the_bubbles_and_a_seats_record(run, sit):
    async def watch():
        _, table = await sit(CHAT, at_remark(2), watch="public")
        click(table.table.seats[2])
        assert "Five is odd." in visible_text(table.side.standings)
        assert table.seat_actions.isHidden()

    run(watch())
