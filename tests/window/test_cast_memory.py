import asyncio
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from moonhollow.characters.banter import banter
from moonhollow.characters.meetings import read_meetings
from moonhollow.characters.memories import plainly
from moonhollow.records.entries import Parent
from moonhollow.records.library import Library
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.boards import BOARDS, Role
from moonhollow_desktop.game_over.banter import Banter
from moonhollow_desktop.studio.screen import StudioScreen
from moonhollow_desktop.table import greetings as greetings_module
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.widgets.controls import Link
from tests.characters.test_memories import played, shelve
from tests.window.fit import clipped
from tests.window.hands import click, press, random_table, sit_down_at, until, visible_text


@pytest.fixture
def history(home):
    shelve(Library(home), [played(seed) for seed in range(3)])


def begin(window, header):
    recorder = Recorder(header)
    screen = TableScreen(window.context, recorder, "match")
    greetings = screen.greetings
    window.show_page(screen)
    window.page_leaving.connect(screen.stop, Qt.ConnectionType.SingleShotConnection)
    screen.start()
    return screen, greetings, recorder


async def bubbles_at(screen):
    return await until(lambda: [b for b in screen.table.bubbles.greetings if b.isVisible()])


@pytest.mark.usefixtures("history")
def test_three_greet_me_and_space_moves_on_with_no_trace_in_the_match(run, open_window):
    async def scenario():
        window = open_window((1440, 900))
        screen, greetings, recorder = begin(window, random_table(seed=1).header("<b>{0}"))
        bubbles = await bubbles_at(screen)
        assert [(b.seat, b.text.text()) for b in bubbles] == [
            (line.seat, line.text) for line in greetings.lines
        ]
        assert len(bubbles) == 3
        assert any(line.memory for line in greetings.lines)
        screen.client.feed.set_speed(1000)
        await asyncio.sleep(0.05)
        assert not greetings.is_over
        screen.client.feed.set_speed(1)
        press(window, Qt.Key.Key_Space)
        await until(lambda: greetings.is_over)
        assert isinstance(screen.shown.events[-1], ev.RoleDealt)
        assert screen.table.bubbles.greetings == []
        assert not any(line.text in str(recorder.entries) for line in greetings.lines)

    run(scenario())


def test_unless_each_speech_waits_for_me_they_pass_by_themselves(run, open_window, monkeypatch):
    monkeypatch.setattr(greetings_module, "seconds_on_stage", lambda *_: 0.01)

    async def scenario():
        screen, greetings, _ = begin(open_window(pace="brisk"), random_table(seed=1).header())
        screen.client.feed.set_speed(1000)
        await until(lambda: greetings.is_over)
        assert len(greetings.lines) == 3

    run(scenario())


@pytest.mark.usefixtures("history", "sharp_scenery")
def test_another_deal_at_the_same_table_is_greeted_alike(run, open_window):
    async def scenario():
        window, looks = open_window(reduce_motion=True), []
        wolf = random_table(seed=1, seat=1, role=Role.WEREWOLF).header()
        seer = random_table(seed=2, seat=1, role=Role.SEER).header()
        for header in (wolf, replace(seer, occupants=wolf.occupants)):
            screen, greetings, _ = begin(window, header)
            await bubbles_at(screen)
            await asyncio.sleep(0.02)
            looks.append((greetings.lines, screen.table.grab().toImage()))
        assert looks[0] == looks[1]

    run(scenario())


def test_nobody_greets_an_onlooker_or_in_a_fork_or_on_continuing(run, open_window, tmp_path):
    async def scenario():
        window = open_window()
        fork = replace(random_table(seed=1).header(), parent=Parent("other", 0))
        for header in (random_table(seed=1, watch="public").header(), fork):
            _, greetings, _ = begin(window, header)
            await until(lambda greetings=greetings: greetings.is_over)
            assert greetings.lines == []
        cut = replace(played(1), entries=played(1).entries[:11])
        screen = await sit_down_at(window, cut, tmp_path, shown=1)
        greetings = screen.greetings
        await until(lambda: press(window, Qt.Key.Key_Space) or greetings.is_over)
        assert greetings.lines == []

    run(scenario())


@pytest.mark.usefixtures("history")
@pytest.mark.parametrize(("language", "text_percent"), [("en", 100), ("en", 125), ("zh", 100)])
def test_every_greeting_fits_the_smallest_window(run, open_window, language, text_percent):
    async def scenario():
        window = open_window((1024, 560), text_percent=text_percent, reduce_motion=True)
        for board in ("classic6", "classic9", "grand16"):
            plan = random_table(BOARDS[board], seed=3, language=language)
            screen, greetings, _ = begin(window, plan.header())
            lines, table = await until(lambda greetings=greetings: greetings.lines), screen.table
            assert len(lines) == (2 if board == "classic6" else 3)
            assert all(line.text in visible_text(table) for line in lines)
            assert clipped(table) == []
            parts = [*table.seats.values(), *table.bubbles.greetings]
            for bubble in table.bubbles.greetings:
                assert [p for p in parts if p.geometry().intersects(bubble.geometry())] == [bubble]
            assert table.rect().contains(table.stage.geometry())

    run(scenario())


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_banter_fits_a_strip_and_a_tab(run, open_window, language):
    async def scenario():
        window = open_window(language=language)
        for seed, size in enumerate([(1000, 110), (1000, 110), (940, 190), (600, 420)]):
            widget = Banter(window.context, played(seed), window.context.words)
            widget.setParent(window)
            widget.resize(*size)
            widget.show()
            await until(lambda widget=widget: widget.lines)
            assert clipped(widget) == []
            assert widget.verticalScrollBar().maximum() == 0
            lines = banter(played(seed), window.context.words)
            assert len(lines) == 4
            assert all(line.text in visible_text(widget) for line in lines)

    run(scenario())


@pytest.mark.usefixtures("history")
def test_the_gallery_shows_our_history_and_links_to_each_replay(run, open_window, home):
    async def scenario():
        window = open_window((1024, 560))
        words, meetings = window.context.words, read_meetings(Library(home))
        key = max(meetings, key=lambda key: sum(len(m.memories) for m in meetings[key]))
        window.routes.show_gallery(key)
        await until(lambda: window.page.key and window.page.page.record.findChild(Link))
        record = window.page.page.record
        text = visible_text(record)
        for meeting in meetings[key]:
            assert plainly(meeting.memories[0], words) in text
            assert all(words(f"gallery.history.deed.{m.kind}") in text for m in meeting.memories)
        assert clipped(window) == []
        links = [link for link in record.findChildren(Link) if link.isVisible()]
        assert len(links) == len(meetings[key]) > 1
        click(links[0])
        await until(lambda: isinstance(window.page, StudioScreen))

    run(scenario())
