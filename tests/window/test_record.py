"""The rating, the coach, practice, and guessing the pack."""

import pytest
from PySide6.QtCore import Qt

from moonhollow.analysis.decisions import decisions, prefix
from moonhollow.progress.file import ProgressFile
from moonhollow.progress.par import Topic
from moonhollow.records.entries import Advised
from moonhollow.records.library import Library
from moonhollow.records.match_file import write_match
from moonhollow.rules.asks import AskKind
from moonhollow.text.catalogue import Language
from moonhollow_desktop import routes
from moonhollow_desktop.record.screen import RecordScreen
from moonhollow_desktop.studio.screen import StudioScreen
from moonhollow_desktop.table.decisions import FateDialog
from moonhollow_desktop.table.screen import TableScreen
from tests.analysis.matches import OTHER_WOLF, SEER, VILLAGER, WITCH, WOLF, last_vote, with_person
from tests.window.fit import clipped
from tests.window.hands import (
    answer,
    button,
    click,
    play_until,
    press,
    sit_down_at,
    until,
    visible_text,
)
from tests.window.scripted import asked_for

BLUNDER = with_person(last_vote(VILLAGER), SEER)


@pytest.mark.parametrize("language", Language)
def test_earlier_matches_are_counted_and_stay_counted(language, run, open_window, home):
    path = Library(home).folder / "20260101-120000-abcdef.jsonl"
    write_match(path, BLUNDER)

    async def scenario():
        window = open_window(size=(1024, 560), language=language)
        words = window.context.words
        window.routes.show_record()
        await until(lambda: words("record.provisional", count=1) in visible_text(window.page))
        assert clipped(window) == []
        window.page.tabs.setCurrentIndex(1)
        assert words("record.career.out_of", hits=0, tries=1) in visible_text(window.page)
        path.unlink()
        window.routes.show_record()
        await until(lambda: words("record.provisional", count=1) in visible_text(window.page))

    run(scenario())
    assert ProgressFile(home).read().matches[path.stem].scores[Topic.VOTES][1] >= 6


def test_practice_gives_a_verdict_and_leaves_nothing_behind(run, open_window, home, monkeypatch):
    monkeypatch.setattr(routes, "fresh_seed", iter(range(9)).__next__)

    async def practise(window, earlier=None):
        table = await until(
            lambda: (
                window.page is not earlier and isinstance(window.page, TableScreen) and window.page
            )
        )
        click(table.sheet.buttons[0])
        assert (await until(lambda: table.dialog)).ask.kind is AskKind.VOTE
        answer(table, None)
        await until(lambda: table.sheet)
        assert "Below par" in visible_text(table.sheet)
        assert clipped(window) == []
        return table

    async def scenario():
        window = open_window(size=(1024, 560))
        window.routes.show_record()
        click(await until(lambda: button(window, "Practise: Voting")))
        first = await practise(window)
        click(button(first.sheet, "Another position"))
        click(button((await practise(window, first)).sheet, "Finish"))
        assert isinstance(window.page, RecordScreen)
        assert list(Library(home).folder.glob("*.jsonl")) == []
        click(await until(lambda: button(window, "Practise: Voting")))
        click(button((await practise(window)).sheet, "Show the cards"))
        studio = await until(lambda: isinstance(window.page, StudioScreen) and window.page)
        click(studio.top.leave)
        assert isinstance(window.page, RecordScreen)

    run(scenario())
    assert Library(home).unfinished() == []
    assert ProgressFile(home).read().matches == {}


def test_asking_the_copilot_is_noted_once_a_day_and_its_figures_are_explained(run, sit):
    async def scenario():
        window, table = await sit([], asked_for(AskKind.VOTE))

        def noted():
            return [each.day for each in table.client.record.entries if isinstance(each, Advised)]

        assert noted() == []
        for _ in range(3):
            press(window, Qt.Key.Key_C)
            await until(lambda: not table.side.copilot.thinking.is_running)
        assert noted() == [1]
        assert "The percentage by a seat" in table.tips.text.text()

    run(scenario())


async def out_as(window, seat, folder, *, is_settled=False):
    record = with_person(last_vote(WOLF), seat)
    await sit_down_at(
        window,
        record if is_settled else prefix(record, decisions(record)[-1].event),
        folder,
        shown=1,
    )
    return await play_until(window, lambda table: isinstance(table.table.stage.page, FateDialog))


def test_the_dead_guess_the_pack_once_a_day_for_points(run, open_window, tmp_path, home):
    async def scenario():
        window = open_window(size=(1024, 560))
        table = await out_as(window, WITCH, tmp_path)
        bar = table.guess_bar
        assert clipped(window) == []
        click(bar.seats[SEER])
        assert not bar.confirm.isEnabled()
        click(bar.seats[WOLF])
        press(window, Qt.Key.Key_2)
        assert bar.picked == [WOLF, OTHER_WOLF]
        press(window, Qt.Key.Key_Return)
        assert not bar.confirm.isEnabled()
        await play_until(window, lambda _: bar.confirm.isEnabled())
        assert bar.riddle.day == 2
        click(bar.confirm)
        await play_until(window)
        await until(lambda: window.page.performance.appraisal)
        assert "Guess the pack: 80 points" in visible_text(window.page)

    run(scenario())
    assert ProgressFile(home).read().guess_points == 80


def test_no_guess_is_offered_to_a_wolf_or_to_anyone_who_could_have_looked(
    run, open_window, tmp_path
):
    async def scenario():
        window = open_window()
        assert not (await out_as(window, OTHER_WOLF, tmp_path)).guess_bar.isVisible()
        assert not (await out_as(window, WITCH, tmp_path, is_settled=True)).guess_bar.isVisible()
        table = await out_as(window, WITCH, tmp_path)
        table.client.feed.watch("public")
        assert table.guess_bar.isVisible()
        table.client.feed.watch("god")
        table.client.feed.watch("public")
        assert not table.guess_bar.isVisible()

    run(scenario())
