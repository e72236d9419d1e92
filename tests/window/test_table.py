import asyncio
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from moonhollow.match.clock import TimeLimits
from moonhollow.match.plan import MatchPlan
from moonhollow.records.entries import Answered, Interrupted, Nudged, Source
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.seats import MAX_SEATS, MIN_SEATS
from moonhollow.rules.speech import MAX_TEXT, Speech, Stance, StanceKind
from moonhollow_desktop.table import client
from moonhollow_desktop.table.decisions import FateDialog
from moonhollow_desktop.table.geometry import plan_floor
from moonhollow_desktop.table.pages import BallotPage, SpeechPage
from moonhollow_desktop.widgets.controls import Chip
from tests.rules.several_seats import let_the_seer_pick_two
from tests.window.fit import clipped
from tests.window.hands import (
    answer,
    button,
    click,
    only_match,
    pick_from_menu,
    play_until,
    played_offline,
    press,
    random_table,
    until,
    visible_text,
    whim,
)


def plan_where(role, holds):
    plans = (random_table(seed=seed, role=role, seat=1) for seed in range(500))
    return next(plan for plan in plans if holds(played_offline(plan)))


def asked(kind):
    def holds(record):
        return any(
            isinstance(e, Answered) and (e.seat, e.kind) == (1, kind) for e in record.entries
        )

    return holds


def at_dialog(kind):
    return lambda table: table.dialog and table.dialog.ask.kind is kind


def at_a_speech(table):
    spoken = table.shown.events[-1] if table.shown.events else None
    is_others = isinstance(spoken, ev.Spoke) and spoken.kind is AskKind.SPEAK and spoken.seat != 1
    return is_others and isinstance(table.table.stage.page, SpeechPage)


@pytest.fixture
def reach(open_window):
    async def reach(role, kind, stop=None, **settings):
        window = open_window(**settings)
        window.routes.start(plan_where(role, asked(kind)))
        return window, await play_until(window, stop or at_dialog(kind))

    return reach


def test_an_illegal_target_is_dimmed_and_says_why(run, reach):
    async def check():
        _, table = await reach(Role.SEER, AskKind.CHECK)
        assert [seat for seat, b in table.table.seats.items() if b.why_not] == [1]
        click(table.table.seats[1])
        assert "cannot be used on oneself" in table.dialog.status.text()
        assert not table.dialog.confirm.isEnabled()
        click(table.table.seats[2])
        assert table.dialog.confirm.isEnabled()

    run(check())


def test_a_wide_top_bar_names_the_generation_once_it_has_been_explained(run, open_window):
    async def check():
        window = open_window(size=(1440, 900))
        window.routes.start(MatchPlan(seed=1))
        await until(lambda: "Opponents: Club" in visible_text(window.page.top))
        assert "generation" not in visible_text(window.page.top)
        window.page.tips.offer("generation")
        await until(lambda: "Opponents: Club · generation 0" in visible_text(window.page.top))
        window.resize(1024, 700)
        await until(lambda: "generation" not in visible_text(window.page.top))
        window.resize(1440, 900)
        window.routes.start(random_table(seed=1))
        await until(lambda: "Moonhollow" in visible_text(window.page.top))
        assert "generation" not in visible_text(window.page.top)

    run(check())


def test_a_double_click_answers_once(run, reach, home):
    async def check():
        window, table = await reach(Role.SEER, AskKind.CHECK)
        click(table.table.seats[2])
        confirm = table.dialog.confirm
        click(confirm)
        click(confirm)
        await until(lambda: table.role.facts.toPlainText().startswith("Night 1: 2"))
        assert window.notices == []

    run(check())
    assert sum(isinstance(e, ev.Checked) for e in only_match(home).events) == 1


def test_only_the_speakers_seat_is_lit(run, reach):
    async def listen():
        _, table = await reach(Role.VILLAGER, AskKind.SPEAK, stop=at_a_speech)
        lit = [seat for seat, each in table.table.seats.items() if each.is_speaking]
        assert lit == [table.shown.events[-1].seat]

    run(listen())


def test_the_table_hears_a_draft_and_the_writer_can_correct_it(run, reach, home):
    async def speak():
        _, table = await reach(Role.VILLAGER, AskKind.SPEAK)
        QTest.keyClicks(table.composer.box, "I am the seer. I trust 5.")
        await until(lambda: "trust 5" in visible_text(table.composer.stances))
        click(button(table, "Remove: trust 5"))
        click(await until(lambda: button(table, "+ add")))
        pick_from_menu("Claim a role", "Hunter")
        QTest.keyClicks(table.composer.box, " Really.")
        click(table.composer.speak)
        await until(lambda: table.shown.claims.roles.get(1))

    run(speak())
    mine = [e for e in only_match(home).events if isinstance(e, ev.Spoke) and e.seat == 1]
    hunter = Stance(StanceKind.CLAIM, role=Role.HUNTER)
    assert mine[-1].speech == Speech("I am the seer. I trust 5. Really.", (hunter,))


def test_a_drafted_call_to_vote_for_a_player_lapses_when_they_die(run, open_window):
    def first_dead(record):
        return next((e.dead for e in record.events if isinstance(e, ev.Dawn)), ())

    def keep_quiet(ask):
        return None if ask.takes_speech else whim(ask)

    async def draft():
        window = open_window()
        window.routes.start(plan_where(Role.VILLAGER, lambda record: first_dead(record) == (5,)))
        table = await play_until(window, at_dialog(AskKind.RUN))
        table.composer.box.setPlainText("I trust 4. Vote 5.")
        await until(lambda: button(table, "Remove: vote 5"))
        await play_until(window, lambda table: 5 not in table.shown.knowledge.alive, keep_quiet)
        await until(lambda: button(table, "Remove: trust 4"))
        assert not button(table, "Remove: vote 5")

    run(draft())


def test_words_drafted_for_the_pack_are_not_offered_to_the_table(run, reach):
    async def check():
        window, table = await reach(Role.WEREWOLF, AskKind.SPEAK, at_dialog(AskKind.ATTACK))
        QTest.keyClicks(table.composer.box, "we wolves")
        answer(table, None)
        await until(lambda: not table.dialog)
        await play_until(window, at_dialog(AskKind.RUN))
        assert table.composer.box.toPlainText() == ""

    run(check())


def test_a_speech_stays_text_and_one_too_long_is_held_back(run, reach):
    markup = "<b>bold</b> &amp; <img src=x> {name} " + "word " * 400

    async def check():
        _, table = await reach(Role.VILLAGER, AskKind.SPEAK, name="<i>A&B")
        table.composer.box.setPlainText("x" * (MAX_TEXT + 3))
        assert not table.composer.speak.isEnabled()
        assert table.composer.status.text() == "Too long by 3 characters."
        table.composer.box.setPlainText(markup)
        click(table.composer.speak)
        page = await until(lambda: (p := table.table.stage.page) and hasattr(p, "text") and p)
        assert page.text.toPlainText() == markup.strip()
        assert f"1 <i>A&B\n{markup.strip()}" in table.side.log.toPlainText()
        assert table.table.rect().contains(table.table.stage.geometry())

    run(check())


def test_a_wolf_can_self_destruct_between_speeches_and_nothing_unseen_was_said(run, reach, home):
    async def blow_up():
        window, table = await reach(Role.WEREWOLF, AskKind.VOTE, at_a_speech)
        await asyncio.sleep(0.1)
        heard = table.shown.events[-1]
        click(table.composer.interrupts[Act.SELF_DESTRUCT])
        click(button(table.sheet, "Self-destruct"))
        await play_until(window, lambda t: isinstance(t.table.stage.page, FateDialog))
        return heard

    heard = run(blow_up())
    record = only_match(home)
    public = [event for event in record.events if isinstance(event, ev.Public)]
    assert public[public.index(ev.SelfDestructed(1)) - 1] == heard
    assert Interrupted(1, Act.SELF_DESTRUCT) in record.entries


def test_a_question_is_dropped_the_moment_that_an_event_takes_its_place(run, reach):
    async def blow_up():
        _, table = await reach(Role.WEREWOLF, AskKind.SPEAK)
        dialogs = []
        table.client.staged.connect(lambda _: dialogs.append(table.dialog))
        click(table.composer.interrupts[Act.SELF_DESTRUCT])
        click(button(table.sheet, "Self-destruct"))
        assert await until(lambda: dialogs) == [None]

    run(blow_up())


def test_a_wolf_cannot_self_destruct_once_the_ballot_is_open(run, reach):
    async def check():
        _, table = await reach(Role.WEREWOLF, AskKind.VOTE)
        await asyncio.sleep(0.1)
        assert table.composer.interrupts[Act.SELF_DESTRUCT].isVisible()
        assert not table.composer.interrupts[Act.SELF_DESTRUCT].isEnabled()

    run(check())


@pytest.mark.parametrize(("fate", "roles_known"), [("public", 1), ("everything", 9)])
def test_the_dead_choose_what_to_see(fate, roles_known, run, open_window):
    def dies_first(record):
        dawn = next(event for event in record.events if isinstance(event, ev.Dawn))
        shots = [event for event in record.events if isinstance(event, ev.Shot)]
        return dawn.dead == (1,) and not shots

    async def die():
        window = open_window()
        window.routes.start(plan_where(Role.VILLAGER, dies_first))
        table = await play_until(window, lambda t: t.shown.knowledge.day == 2, fate=fate)
        assert len(table.shown.knowledge.roles) == roles_known
        assert not table.composer.isVisible()

    run(die())


def test_the_clock_nudges_then_skips_and_pause_stops_it(run, reach, home, monkeypatch):
    monkeypatch.setattr(client, "TimeLimits", lambda *_: TimeLimits(0.2, 0.4))

    async def dawdle():
        window, table = await reach(Role.SEER, AskKind.CHECK, timed_turns=True)
        press(window, Qt.Key.Key_P)
        await asyncio.sleep(0.6)
        assert table.dialog
        assert window.notices == []
        press(window, Qt.Key.Key_P)
        await until(lambda: not table.dialog)
        assert [notice.split(".")[0] for notice in window.notices] == [
            "The table is waiting for you",
            "Time ran out, so your turn was passed",
        ]
        await until(lambda: only_match(home).fallbacks)

    run(dawdle())
    entries = only_match(home).entries
    assert Nudged(1, 1) in entries
    assert Answered(1, 1, AskKind.CHECK, None, "", Source.TIMEOUT) in entries


def test_continue_returns_to_the_speech_on_the_stage_with_my_marks(run, reach, open_window):
    async def leave_and_return():
        window, table = await reach(Role.VILLAGER, AskKind.VOTE, at_a_speech)
        seat = table.table.seats[4]
        QApplication.sendEvent(
            seat, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint())
        )
        table.sheet.guess.choose(Role.WEREWOLF)
        QTest.keyClicks(table.sheet.note, "too quiet\r")
        seen = list(table.shown.events)
        window.close()

        window = open_window()
        click(await until(lambda: window.findChild(QAbstractButton, "continue")))
        await until(lambda: hasattr(window.page, "shown") and at_a_speech(window.page))
        assert window.page.shown.events == seen
        look = window.page.table.seats[4].look
        assert (look.mark.text, look.note) == ("Wolf?", "too quiet")

    run(leave_and_return())


def test_a_speech_cannot_turn_the_stances_after_it_around(run, reach):
    async def speak():
        window, table = await reach(Role.VILLAGER, AskKind.SPEAK)
        table.composer.box.setPlainText("hm\N{RIGHT-TO-LEFT OVERRIDE}m")
        click(table.composer.speak)
        await play_until(window, lambda table: "Traveller\nhm" in table.side.log.toPlainText())
        assert "Traveller\nhmm" in table.side.log.toPlainText()

    run(speak())


def test_the_log_keeps_its_place_while_i_read_back(run, reach):
    async def read_back():
        window, table = await reach(Role.VILLAGER, AskKind.VOTE)
        bar = table.side.log.verticalScrollBar()
        assert bar.value() == bar.maximum() > 0
        bar.setValue(5)
        sign = table.side.log.new_lines
        assert not sign.isVisible()
        length = bar.maximum()
        await play_until(window, lambda _: bar.maximum() > length)
        assert bar.value() == 5
        click(sign)
        assert (bar.value(), sign.isVisible()) == (bar.maximum(), False)

    run(read_back())


def test_hiding_my_card_hides_my_pack_too(run, reach):
    async def hide():
        window, table = await reach(Role.WEREWOLF, AskKind.RUN)
        assert sum(seat.look.role is Role.WEREWOLF for seat in table.table.seats.values()) == 3
        press(window, Qt.Key.Key_H)
        assert not any(seat.look.role for seat in table.table.seats.values())
        assert "pack" not in visible_text(table.role) + visible_text(table.table)

    run(hide())


def test_a_watcher_can_change_viewpoint(run, open_window):
    async def watch():
        window = open_window()
        window.routes.start(replace(random_table(seed=1), watch="public"))
        table = await play_until(window, lambda t: t.shown.knowledge.phase == "election")
        known = []
        for viewpoint in ("god", 3, "public"):
            table.top.viewpoint.choose(viewpoint)
            table.top.viewpoint.activated.emit(0)
            known.append({seat for seat, b in table.table.seats.items() if b.look.role})
            assert ("The pack attacks" in table.side.log.toPlainText()) == (len(known[-1]) > 2)
        assert (len(known[0]), 3 in known[1], known[2]) == (9, True, set())

    run(watch())


@pytest.mark.parametrize("seats", range(MIN_SEATS, MAX_SEATS + 1))
@pytest.mark.parametrize(
    "size",
    [
        (748, 424),
        (966, 444),
        (748, 502),
        (1087, 640),
        (1087, 702),
        (1450, 882),
        (3280, 1962),
        (2000, 502),
    ],
)
def test_the_stage_leaves_every_seat_visible(seats, size):
    plan = plan_floor(QSize(*size), seats)
    assert plan.stage.width() >= 380
    assert plan.stage.height() >= 190
    for box in plan.seats:
        assert not box.intersects(plan.stage)
        assert 0 <= box.left() < box.right() <= size[0]
        assert 0 <= box.top() < box.bottom() <= size[1]


@pytest.mark.parametrize("size", [(1024, 560), (1280, 720), (1440, 900)])
def test_a_long_draft_shows_four_lines_its_chips_and_its_buttons(size, run, reach):
    async def write():
        window, table = await reach(Role.WEREWOLF, AskKind.SPEAK, size=size)
        box = table.composer.box
        box.setPlainText("I'm the seer, 3 is a wolf. I suspect 5, 6 and 7. I trust 4. Vote 3.")
        await until(lambda: button(table, "Remove: vote 3"))
        assert clipped(window) == []
        assert box.viewport().height() >= 4 * box.fontMetrics().lineSpacing()
        chips = [chip for chip in table.composer.findChildren(Chip) if chip.isVisible()]
        assert len(chips) == 7 + 1 + 4
        assert all(chip.visibleRegion().boundingRect() == chip.rect() for chip in chips)

    run(write())


@pytest.mark.parametrize("size", [(748, 364), (748, 424), (966, 524)])
def test_twelve_seats_mirror_each_other_and_do_not_overlap(size):
    boxes = plan_floor(QSize(*size), 12).seats
    for place, box in enumerate(boxes):
        assert abs(box.left() - (size[0] - 1 - boxes[-place].right())) <= 1
    assert boxes[5].right() < boxes[6].left() < boxes[6].right() < boxes[7].left()


@pytest.mark.parametrize("size", [(1024, 560), (1280, 720)])
def test_a_scattered_ballot_covers_no_seat(size, run, open_window):
    def is_scattered(table):
        last = table.shown.events[-1] if table.shown.events else None
        is_staged = isinstance(table.table.stage.page, BallotPage)
        return is_staged and isinstance(last, ev.BallotCounted) and len(last.tally) >= 8

    async def watch():
        window = open_window(size=size, text_percent=125)
        window.routes.start(random_table(BOARDS["classic12"], seed=4, role=Role.WITCH, seat=1))
        table = await play_until(window, is_scattered, lambda ask: ask.harmless)
        assert clipped(window) == []
        stage = table.table.stage.geometry()
        assert not any(stage.intersects(seat.geometry()) for seat in table.table.seats.values())

    run(watch())


def test_several_seats_are_picked_by_click_or_number_and_confirmed_together(
    run, reach, home, monkeypatch
):
    let_the_seer_pick_two(monkeypatch)

    async def pick():
        window, table = await reach(Role.SEER, AskKind.CHECK)
        click(table.table.seats[2])
        assert not table.dialog.confirm.isEnabled()
        click(table.table.seats[7])
        QTest.keyClicks(table, "5")
        assert [seat for seat, face in table.table.seats.items() if face.is_picked] == [5, 7]
        press(window, Qt.Key.Key_Return)
        await until(lambda: not table.dialog)

    run(pick())
    assert [e.target for e in only_match(home).events if isinstance(e, ev.Checked)] == [5, 7]
