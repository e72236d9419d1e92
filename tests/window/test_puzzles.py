from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from moonhollow.background import in_background
from moonhollow.progress.file import QUEUE
from moonhollow.puzzles.mistakes import recent_mistakes
from moonhollow.puzzles.proof import Move
from moonhollow.puzzles.record import daily_key
from moonhollow_desktop.puzzles.screen import PuzzleScreen, Tab
from moonhollow_desktop.widgets.controls import Link
from moonhollow_desktop.widgets.sheet import Confirmation
from tests.puzzles.matches import first_mistake
from tests.window.fit import clipped
from tests.window.hands import button, click, press, until, visible_text

MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)
SATURDAY = MONDAY + timedelta(days=5)
"""Its puzzle has more than ten seats."""


async def opened(window, now=MONDAY, tab=Tab.DAILY):
    window.show_page(screen := PuzzleScreen(window.context, tab, lambda: now))
    return screen, await until(lambda: screen.solving)


async def stored(window):
    return (await in_background(window.context.progress.read, QUEUE)).puzzles


def wrong_pack(puzzle):
    others = set(puzzle.position.played_board().seats) - {puzzle.position.seat, *puzzle.wolves}
    return puzzle.wolves - {min(puzzle.wolves)} | {min(others)}


def solve(solving):
    for seat in solving.puzzle.wolves:
        click(solving.table.seats[seat])
    click(solving.check)


def test_todays_puzzle_is_solved_kept_and_shared(run, open_window):
    async def play():
        window = open_window()
        screen, solving = await opened(window)
        assert "The wolves are" not in visible_text(screen)
        click(solving.check)
        assert "Mark exactly" in solving.stage.text.text()
        solve(solving)
        assert (solving.stage.title.text(), screen.streak.length.text()) == (
            "Solved!",
            "Streak: 1 day",
        )
        click(solving.copy)
        shared = QGuiApplication.clipboard().text()
        assert "2027-01-04" in shared
        assert "Solved on try 1, with 0 hints" in shared
        assert (await stored(window)).today(MONDAY) == (True, 1)

        screen, solving = await opened(window, MONDAY + timedelta(days=1))
        solve(solving)
        assert screen.streak.length.text() == "Streak: 2 days"
        screen, solving = await opened(window)
        assert (solving.stage.title.text(), solving.check.isVisible()) == ("Solved!", False)

    run(play())


def test_leaving_resets_no_try_hint_or_mark(run, open_window):
    async def play():
        window = open_window()
        _, solving = await opened(window)
        wrong = wrong_pack(solving.puzzle)
        for seat in wrong:
            click(solving.table.seats[seat])
        click(solving.check)
        assert "Yet by your answer" in solving.stage.text.text()
        click(solving.check)  # The same answer again is no further try.
        click(solving.hint)
        where = solving.stage.text.text()
        click(solving.hint)
        assert solving.stage.text.text() != where

        _, solving = await opened(window)
        assert (solving.attempt.tries, len(solving.attempt.hints)) == (1, 2)
        assert {seat for seat, is_wolf in solving.marks.items() if is_wolf} == wrong
        press(window, Qt.Key.Key_Right)
        assert solving.stage.text.text() == where

    run(play())


def test_it_can_be_played_and_its_proof_read_from_the_keyboard(run, open_window, monkeypatch):
    monkeypatch.setattr("moonhollow_desktop.puzzles.solving.SECOND_DIGIT_MS", 600_000)

    async def play():
        window = open_window()
        screen, solving = await opened(window, SATURDAY)
        puzzle, seats = solving.puzzle, solving.table.seats
        QTest.keyClicks(screen, "1111")
        assert seats[11].accessibleDescription().startswith("Good")
        assert 1 not in solving.marks
        QTest.keyClicks(screen, "11" + "".join(map(str, sorted(puzzle.wolves, reverse=True))))
        press(window, Qt.Key.Key_Return)
        assert solving.attempt.is_solved

        for step in puzzle.steps:
            press(window, Qt.Key.Key_Return)
            lit = {index for index, line in enumerate(solving.story.entries) if line.is_lit}
            assert lit == step.entries
            for seat in step.finding.seats if step.finding.is_certain else ():
                mark = ("Wolf" if step.finding.are_wolves else "Good") + "?" * step.is_supposed
                assert seats[seat].accessibleDescription().startswith(f"{mark}; This step")
            if step.move is Move.REFUTE:
                assert solving.stage.supposing.text().startswith("Supposing")
        assert {
            s for s in seats if seats[s].accessibleDescription()[:5] == "Wolf;"
        } == puzzle.wolves
        left = []
        screen.back.connect(lambda: left.append(True))
        press(window, Qt.Key.Key_Escape)
        assert left

    run(play())


def test_giving_up_shows_the_answer_and_keeps_no_streak(run, open_window):
    async def play():
        window = open_window()
        screen, solving = await opened(window)
        click(solving.give_up)
        assert not solving.attempt.is_over
        click(screen.findChild(Confirmation).buttons[-1])
        assert "The wolves are" in solving.stage.text.text()
        record = await stored(window)
        assert record.attempt(daily_key(MONDAY.date())).gave_up
        assert record.today(MONDAY) == (False, 0)

    run(play())


def test_the_ladder_opens_one_rung_at_a_time(run, open_window):
    async def play():
        window = open_window()
        screen, first = await opened(window, tab=Tab.LADDER)
        assert not button(screen, "Next puzzle")
        solve(first)
        assert button(screen, "Next puzzle").isEnabled()
        click(first.onward)
        await until(lambda: screen.solving)
        assert "Rung 2" in visible_text(screen)
        screen, _ = await opened(window, tab=Tab.LADDER)
        assert "Rung 2" in visible_text(screen)
        assert (await stored(window)).today(MONDAY) == (False, 0)

    run(play())


def test_a_mistake_says_where_it_comes_from_and_leads_to_the_replay(run, open_window):
    async def play():
        window, wanted = open_window(), []
        screen, _ = await opened(window)
        click(screen.tabs[Tab.MISTAKES])
        await until(lambda: "No mistakes" in visible_text(screen))

        record = first_mistake("classic9").record
        names = [replace(each, name="<b>Al</b>") for each in record.header.occupants]
        header = replace(record.header, occupants=tuple(names))
        path = window.context.library.add(replace(record, header=header))
        mistake = recent_mistakes(window.context.library)[0]
        screen, solving = await opened(window, tab=Tab.MISTAKES)
        assert f"you voted against {mistake.victim} <b>Al</b>, who was good" in visible_text(screen)
        screen.replay_wanted.connect(lambda *where: wanted.append(where))
        click(screen.findChild(Link))
        assert wanted == [(path, mistake.moment)]
        solve(solving)
        assert (await stored(window)).attempt(mistake.key).is_solved

    run(play())


@pytest.mark.parametrize(
    ("language", "size"), [("en", (1024, 560)), ("zh", (1024, 560)), ("en", (3840, 2160))]
)
def test_nothing_is_cut_off_and_the_stage_covers_no_seat(run, open_window, language, size):
    async def play():
        window = open_window(size, language=language)
        _, solving = await opened(window, SATURDAY)
        click(solving.hint)
        assert clipped(window) == []
        solve(solving)
        assert clipped(window) == []
        for _ in solving.puzzle.steps:
            press(window, Qt.Key.Key_Right)
        assert clipped(window) == []
        stage = solving.stage.geometry()
        assert not any(stage.intersects(seat.geometry()) for seat in solving.table.seats.values())

    run(play())
