import os
from contextlib import suppress
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from moonhollow.analysis.timeline import Timeline
from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.providers.chat import Reply
from moonhollow.records.web_page import as_web_page
from moonhollow.rules.asks import HAND_KINDS, AskKind
from moonhollow.rules.events import FloorOpened, Spoke
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow_desktop.studio.suspects_tab import Lane
from tests.analysis.matches import OTHER_WOLF, SEER, SMALL_TABLE, VILLAGER, WOLF, shuffled_a_little
from tests.llm.table import Service, header_for, play
from tests.rules.script import dealt
from tests.window.hands import button, click, press, until, visible_text, with_open_floor
from tests.window.studio.helpers import LIE, MOTIVE, NIGHT_TALK, go_to_the_lie, place_where, turn_to

Key = Qt.Key


def test_the_timeline_is_stepped_scrubbed_and_played(run, open_studio, match):
    async def scenario():
        studio = await open_studio(match, pace="brisk")
        window, playhead, timeline = studio.window(), studio.playhead, studio.analysis.timeline
        last, slider = len(timeline) - 1, studio.playback.slider
        for key, place in [
            (Key.Key_Right, 1),
            (Key.Key_Left, 0),
            (Key.Key_PageDown, timeline.chapters[0]),
            (Key.Key_PageDown, timeline.chapters[1]),
            (Key.Key_End, last),
            (Key.Key_Right, last),
            (Key.Key_Home, 0),
        ]:
            press(window, key)
            assert playhead.place == slider.value() == place
        spot = QPoint(round(slider.x_of(last - 1)), 40)
        QTest.mouseClick(slider, Qt.MouseButton.LeftButton, pos=spot)
        assert playhead.place == last - 1
        click(button(studio, window.context.words("table.speed", speed=4)))
        click(studio.playback.play)
        await until(lambda: not playhead.is_playing)
        assert playhead.place == last

    run(scenario())


def test_motives_and_night_talk_are_shown_only_to_those_who_knew_them(run, open_studio, match):
    async def scenario():
        studio = await open_studio(match)
        go_to_the_lie(studio)
        for viewpoint, knows in [
            ("god", {MOTIVE, NIGHT_TALK, "A lie"}),
            ("public", set()),
            (WOLF, {MOTIVE, NIGHT_TALK}),
            (OTHER_WOLF, {NIGHT_TALK}),
            (SEER, set()),
        ]:
            studio.top.viewpoint.choose(viewpoint)
            text = visible_text(studio)
            assert LIE.text in text
            assert {secret for secret in (MOTIVE, NIGHT_TALK, "A lie") if secret in text} == knows
        click(studio.table.seats[SEER])
        assert studio.top.viewpoint.value == "god"
        labels = [label for label in studio.findChildren(QLabel) if MOTIVE in label.text()]
        assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}

    run(scenario())


def test_an_open_floor_is_replayed_as_bubbles_with_its_board_and_no_hands(run, open_studio):
    record = play_match(MatchPlan(board=with_open_floor(), seed=5, watch="god").header())

    async def scenario():
        studio = await open_studio(record)
        playhead, timeline = studio.playhead, studio.analysis.timeline
        assert {played.kind for played in studio.analysis.moves}.isdisjoint(HAND_KINDS)
        second = 2 + place_where(studio, lambda event: event == FloorOpened(AskKind.REMARK, ()))
        playhead.seek(second)
        bubbles, spoke = studio.table.bubbles, timeline.event(second)
        assert [each.spoke for each in (*bubbles.lingering, bubbles.latest)] == [
            timeline.event(second - 1),
            spoke,
        ]
        assert [played.move for played in studio.pages["now"].moves] == [spoke.speech]
        press(studio.window(), Key.Key_B)
        click(studio.table.seats[spoke.seat])
        board = studio.pages["board"]
        assert (spoke.speech.text in visible_text(board), playhead.viewpoint) == (True, "god")
        press(studio.window(), Key.Key_Home)
        assert (spoke.speech.text in visible_text(board), bubbles.latest) == (False, None)

        playhead.watch("public")
        playhead.seek(second + 3)
        board.standings.moment_wanted.emit(playhead.shown.events.index(spoke))
        assert playhead.place == second

    run(scenario())
    page = as_web_page(record, "public", Words(), {})
    remarks = [e for e in record.events if isinstance(e, Spoke) and e.kind is AskKind.REMARK]
    assert page.count('class="remark"') == len(remarks) > 0


@pytest.mark.usefixtures("sharp_scenery")
def test_a_dead_seats_view_stays_frozen(run, open_studio, match):
    async def scenario():
        studio = await open_studio(match)
        click(studio.table.seats[VILLAGER])
        await until(lambda: studio.analysis.suspicion(VILLAGER))
        last_seen = studio.analysis.timeline.places(VILLAGER)[-1]
        studio.playhead.seek(last_seen + 1)
        frozen = studio.table.grab().toImage()
        press(studio.window(), Key.Key_End)
        assert studio.table.grab().toImage() == frozen
        assert "learns nothing more" in visible_text(studio)
        assert LIE.text not in visible_text(studio)
        lanes = turn_to(studio, "suspects").findChildren(Lane)
        assert len(lanes) == 7
        assert max(max(lane.curve) for lane in lanes) == last_seen

    run(scenario())


def test_a_models_requests_replies_retries_and_fallback_are_shown(run, open_studio):
    async def garble_at_first(request):
        return Reply("<b>no</b>") if len(service.requests) <= 3 else None

    service = Service(garble_at_first)
    record = play(service, header_for(dealt(SMALL_TABLE), seats=[1]))

    async def scenario():
        studio = await open_studio(record)
        played = next(played for played in studio.analysis.moves if played.calls)
        assert len(played.calls) > 1
        studio.playhead.seek(played.place)
        assert "this move is a fallback" in visible_text(studio)
        click(await until(lambda: button(studio, f"Model requests: {len(played.calls)}")))
        sheet = studio.sheet
        for number in played.calls:
            sheet.attempt.choose(number)
            assert "not JSON" in sheet.attempt.currentText()
            assert sheet.reply.toPlainText() == "<b>no</b>"
            sent = service.requests[number - 1].messages
            assert all(message.content in sheet.request.toPlainText() for message in sent)
            assert "exactly what was sent" in sheet.about.text()

    run(scenario())


def test_a_match_with_its_entries_jumbled_is_drawn_at_every_place(run, open_studio, match):
    async def scenario():
        for seed in range(3 * int(os.environ.get("MOONHOLLOW_FUZZ", 1))):
            record = shuffled_a_little(match, rng := Random(seed))
            with suppress(InputError):
                viewpoint = rng.choice(Timeline(record).viewpoints)
                studio = await open_studio(record)
                studio.playhead.watch(viewpoint)
                for place in range(len(studio.analysis.timeline)):
                    studio.playhead.seek(place)
                for name in studio.pages:
                    turn_to(studio, name)
                    studio.grab()

    run(scenario())
