"""The Arena screen, through its widgets."""

import json
import multiprocessing
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from moonhollow import workers
from moonhollow.arena.tally import Measure, SeatGroup
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import save_settings
from moonhollow.rules.boards import BOARDS, Role, board_named
from moonhollow.rules.seats import Side
from moonhollow_desktop.arena import line_up as line_up_module
from moonhollow_desktop.arena import run_controller
from moonhollow_desktop.arena.line_up import Mode
from moonhollow_desktop.arena.screen import ArenaScreen
from tests.arena.playing import report_of
from tests.arena.service import answer
from tests.providers.loopback import Loopback, failure
from tests.window.hands import button, click, press, until, visible_text


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    """A process takes a second to start, so only one test has them."""
    monkeypatch.setattr(run_controller, "open_pool", lambda count, polite: workers.open_pool(1))
    monkeypatch.setattr(run_controller, "POLL_SECONDS", 0.1)


async def enter(window):
    screen = ArenaScreen(window.context)
    window.show_page(screen)
    await until(screen.line_up.isEnabled)
    return screen


def line_up(screen, village, wolves, games):
    choices = screen.line_up
    choices.board.choose("party6")
    choices.sides[Side.VILLAGE].choose(village)
    choices.sides[Side.WOLVES].choose(wolves)
    choices.games.setValue(games)


async def play(screen, start=None):
    click(start or screen.start)
    await until(lambda: not screen.controller.is_playing)
    return screen.report


def test_a_run_is_charted_and_any_match_opens_without_losing_it(run, open_window):
    async def scene():
        window = open_window()
        screen = await enter(window)
        assert not screen.export.isEnabled()
        line_up(screen, "random", "mock", 4)
        report = await play(screen)
        assert "All played: 4" in visible_text(screen)
        village, wolves = screen.overview.chart.series
        figure = report.figure(SeatGroup(Side.WOLVES), Measure.WIN_RATE)
        assert wolves.points == [(1, figure.value, (figure.low, figure.high))]
        assert village.points[0].y == pytest.approx(1 - figure.value)
        for name in ("survival", "votes", "lengths"):
            click(screen.overview.toggles[name])
            assert all(point.interval for point in screen.overview.chart.series[0].points)

        wanted = []
        screen.replay_wanted.connect(wanted.append)
        screen.tabs.setCurrentWidget(screen.matches)
        screen.matches.table.setFocus()
        await until(screen.matches.table.hasFocus)
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
            press(window, key)
        await until(lambda: wanted)
        assert read_match(wanted[0]).header.setup == report.run.contest.setup(2)

        window.show_home()
        screen = await enter(window)
        assert screen.report.progress is report.progress
        assert (screen.tabs.currentWidget(), screen.matches.chosen) == (screen.matches, 2)
        assert screen.line_up.sides[Side.WOLVES].value == "mock"

    run(scene())


def test_workers_play_behind_other_screens_until_stopped(run, open_window, monkeypatch):
    # At idle priority they would starve on a busy machine.
    monkeypatch.setattr(run_controller, "open_pool", lambda count, polite: workers.open_pool(2))

    async def scene():
        others = set(multiprocessing.active_children())
        window = open_window()
        screen = await enter(window)
        line_up(screen, "random", "random", 100_000)
        click(screen.start)
        window.show_home()
        screen = await enter(window)
        assert not screen.start.isEnabled()
        await until(lambda: screen.progress.meter.value())
        assert "of 100,000 played" in screen.progress.status.text()
        report = await play(screen, screen.stop)
        assert f"Stopped at {report.tally.games:,} of 100,000" == screen.progress.status.text()
        await until(lambda: set(multiprocessing.active_children()) <= others)

    run(scene())


def test_a_run_cut_short_by_closing_carries_on_in_the_next_window(run, open_window, monkeypatch):
    monkeypatch.setattr(run_controller.Run, "batch", 10)

    async def begin():
        screen = await enter(open_window())
        line_up(screen, "random", "random", 300)
        click(screen.start)
        await until(lambda: screen.controller.progress and screen.controller.progress.tally.games)

    async def finish():
        screen = await enter(open_window())
        assert 0 < screen.report.tally.games < 300
        return await play(screen, screen.carry_on)

    run(begin())
    report = run(finish())
    assert report.tally == report_of(report.run).tally


def test_a_leaderboard_is_rated_and_exported(run, open_window, tmp_path):
    async def scene():
        window = open_window(language="zh")
        screen = await enter(window)
        choices = screen.line_up
        click(choices.modes.button(Mode.LEADERBOARD))
        choices.board.choose("party6")
        choices.deals.setValue(3)
        choices.entrants["mock"].setChecked(False)
        choices.entrants["bot"].setChecked(False)
        assert (screen.start.isEnabled(), "2 到 8" in screen.note.text()) == (False, True)
        choices.entrants["bot"].setChecked(True)
        report = await play(screen)
        drawn = [series.points[0].y for series in screen.overview.chart.series]
        assert drawn == [figure.value for figure in report.ratings.values()]
        screen.tabs.setCurrentWidget(screen.figures)
        assert "交手得分率" in screen.figures.toPlainText()

        click(screen.export)
        dialog = screen.findChild(QFileDialog)
        dialog.fileSelected.emit(str(tmp_path / "results.json"))
        dialog.reject()
        await until(lambda: window.notices)
        assert json.loads((tmp_path / "results.json").read_bytes())["games"] == 6

    run(scene())


def test_seats_keep_their_players_and_a_bad_seed_is_named(run, open_window):
    async def scene():
        screen = await enter(open_window())
        line_up(screen, "mock", "mock", 2)
        click(screen.line_up.modes.button(Mode.SEATS))
        screen.line_up.seats[4].choose("random")
        screen.line_up.seed.setText("luck")
        assert (screen.start.isEnabled(), "seed" in screen.note.text()) == (False, True)
        screen.line_up.seed.setText(" ４２ ")
        contest = (await play(screen)).run.contest
        seated = [each.player for each in contest.header(0).occupants]
        assert (contest.seed, seated) == (42, ["bot", "bot", "bot", "random", "bot", "bot"])
        assert "Bot in seats 1, 2, 3, 5 and 6" in screen.title.text()

    run(scene())


def test_a_real_model_plays_only_once_agreed_and_its_name_stays_text(run, open_window):
    name = "<b>R&D</b>"

    async def scene(server):
        window = open_window(profiles=(server.profile(name=name),))
        save_settings(window.context.settings)
        screen = await enter(window)
        line_up(screen, "random", f"llm@{name}", 1)
        click(screen.start)
        click(button(screen, "Cancel"))
        assert not screen.controller.is_playing

        server.script.extend([answer, failure(402, "Insufficient balance")])
        click(screen.start)
        await play(screen, button(screen, "Play them"))
        await until(lambda: window.notices)
        assert screen.progress.status.text() == "Stopped at 0 of 1"

        profiles = window.context.settings.profiles
        window.context.change_settings(profiles=(server.profile(name=name, model="other"),))
        await play(screen, screen.carry_on)
        await until(lambda: "has changed" in window.notices[-1])
        window.context.change_settings(profiles=profiles)
        report = await play(screen, screen.carry_on)
        assert f"{report.spent.calls} model calls" in screen.progress.detail.text()
        screen.tabs.setCurrentWidget(screen.figures)
        assert f"{name} as the wolves" in screen.figures.toPlainText()

    with Loopback(then=answer) as server:
        run(scene(server))


def test_damaged_results_are_told_of_and_give_way_to_the_next_run(run, open_window, home):
    (home / "arena").mkdir(parents=True)
    (home / "arena" / "window.json").write_text("{")

    async def scene():
        window = open_window()
        screen = await enter(window)
        assert "damaged" in window.notices[0]
        line_up(screen, "random", "random", 1)
        assert (await play(screen)).tally.games == 1

    run(scene())


def test_a_line_up_that_has_not_been_played_is_as_i_left_it(run, open_window):
    async def scenario():
        window = open_window()
        screen = await enter(window)
        line_up(screen, "random", "mock", 7)
        click(screen.line_up.modes.button(Mode.SEATS))
        screen.line_up.seats[4].choose("mock")
        screen.line_up.seed.setText("42")
        chosen = screen.line_up.run()
        window.show_home()
        assert (await enter(window)).line_up.run() == chosen

    run(scenario())


def test_sixteen_seats_and_a_wolf_king_are_lined_up_and_charted(run, open_window, monkeypatch):
    large = board_named("werewolf=4,wolf_king=1,seer=1,witch=1,hunter=1,guard=1,villager=7")
    boards = {**BOARDS, "wolfking12": replace(large, name="wolfking12")}
    monkeypatch.setattr(line_up_module, "BOARDS", boards)

    async def scene():
        screen = await enter(open_window())
        line_up(screen, "random", "random", 3)
        screen.line_up.board.choose("wolfking12")
        click(screen.line_up.modes.button(Mode.SEATS))
        for choice in screen.line_up.seats.values():
            assert choice.isVisible()
            choice.choose("random")
        report = await play(screen)
        assert len(report.run.contest.seats) == 16
        assert report.figure(SeatGroup(role=Role.WOLF_KING), Measure.WIN_RATE)
        click(screen.overview.toggles["survival"])
        assert "Wolf King, Survival" in screen.overview.chart.accessibleDescription()

    run(scene())


def test_a_released_run_shows_its_results_but_does_not_carry_on(run, open_window, home):
    shutil.copytree(Path(__file__).parents[1] / "formats/v1/arena", home / "arena")

    async def scene():
        window = open_window()
        screen = await enter(window)
        assert screen.progress.status.text() == "Stopped at 20 of 80"
        await until(lambda: screen.report)
        assert screen.report.tally.games == 20
        assert not screen.carry_on.isVisible()
        assert "cannot carry on" in screen.progress.detail.text()

    run(scene())
