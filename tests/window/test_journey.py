"""The first five minutes, and the evenings after them."""

import asyncio
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from moonhollow.characters.character import shipped
from moonhollow.characters.roster import Roster
from moonhollow.journey.evenings import EVENINGS, GUIDED
from moonhollow.progress.file import Progress, ProgressFile
from moonhollow.records.settings import Settings, load_settings
from moonhollow.rules.asks import AskKind
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.talk.hearing import hear
from moonhollow.text.catalogue import Language
from moonhollow_desktop import app, routes
from moonhollow_desktop.context import words_in
from moonhollow_desktop.home.screen import HomeScreen
from moonhollow_desktop.journey.screen import JourneyScreen
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.welcome.screen import WelcomeScreen
from moonhollow_desktop.widgets.tiles import Tile
from tests.window.fit import clipped
from tests.window.hands import button, click, play_until, press, until, visible_text


@pytest.fixture(autouse=True)
def _one_seed(monkeypatch):
    monkeypatch.setattr(routes, "fresh_seed", lambda: 3)


async def page(window, kind):
    return await until(lambda: isinstance(window.page, kind) and window.page)


async def sit_down(window, evening):
    window.routes.sit_down_to(evening)
    return await page(window, TableScreen)


def test_only_someone_who_has_never_played_is_welcomed(run, windows, home):
    async def first_page():
        windows.append(window := await app.open_window())
        return type(window.page)

    assert run(first_page()) is WelcomeScreen
    assert not Settings(is_new_to_werewolf=False).needs_welcome
    (home / "matches").mkdir(parents=True)
    assert run(first_page()) is HomeScreen


def test_a_veteran_gives_a_name_and_a_face_and_skips_the_lesson(run, open_window, home):
    async def scenario():
        window = open_window(size=(1024, 560))
        window.routes.show_welcome()
        QTest.keyClicks(window.page.name, "Seer")
        click(window.page.veteran)
        assert "misheard" in visible_text(window.page)
        window.page.name.setText(" Robin ")
        window.page.language.choose(Language.ZH)
        click(button(window, "换一批"))
        click([tile for tile in window.page.findChildren(Tile) if tile.isVisible()][3])
        assert clipped(window) == []
        click(window.page.veteran)
        await until(lambda: "第 2 关" in window.page.journey.status.text())

    run(scenario())
    settings = load_settings()
    assert (settings.name, settings.language, settings.level) == ("Robin", Language.ZH, "club")
    assert not settings.needs_welcome
    assert Roster(home).find("traveller").look != shipped("traveller").look


def test_a_newcomer_is_taught_one_thing_at_a_time_and_earns_a_star(run, open_window, home):
    lessons, shown_early = [], []

    def look(table):
        if table.shown.is_out:
            return True
        if table.guide.lesson not in ("", *lessons):
            lessons.append(table.guide.lesson)
            assert clipped(table.window()) == []
        parts = {
            "speak": table.composer,
            "pace": table.top.speeds.button(2),
            "record": table.side.tabs,
        }
        shown_early.extend(
            key for key, part in parts.items() if part.isVisible() and key not in lessons
        )
        assert not re.search(r"%|generation|\d\.\d", visible_text(table.table))
        return False

    def as_told(ask):
        if not ask.takes_speech:
            return ask.targets[0]
        return Speech(re.search("“(.*)”", window.page.guide.text.text())[1])

    async def scenario():
        nonlocal window
        window = open_window(size=(1024, 560))
        window.routes.show_welcome()
        click(window.page.new)
        assert "seat number" in visible_text(await page(window, JourneyScreen))
        press(window, Qt.Key.Key_Return)
        await page(window, TableScreen)
        await play_until(window, look, as_told) and await play_until(window)
        assert "Your chair will be here tomorrow" in visible_text(window.page)
        assert clipped(window) == []
        click(button(window, "Next evening"))
        assert (await page(window, JourneyScreen)).evening.number == 2

    window = None
    run(scenario())
    assert lessons[:6] == ["seats", "card", "night", "check", "result", "dawn"]
    assert {"listen", "speak", "vote", "count"} <= {*lessons}
    assert shown_early == []
    assert "report_a_check" in ProgressFile(home).read().stars["first_night"]


@pytest.mark.parametrize("language", Language)
def test_what_the_guide_suggests_saying_is_heard_as_meant(language):
    for side, kind in ("wolf", StanceKind.CHECKED_WOLF), ("good", StanceKind.CHECKED_GOOD):
        text = words_in(language)(f"guide.example.{side}", seat=3)
        assert {(StanceKind.CLAIM, None), (kind, 3)} <= {
            (s.kind, s.seat) for s in hear(text, 1, GUIDED.board)
        }


def test_a_lesson_waits_to_be_read_and_continue_does_not_start_over(run, open_window):
    async def scenario():
        window = open_window(pace="brisk")
        table = await sit_down(window, GUIDED)
        await until(lambda: table.guide.lesson == "seats")
        table.client.feed.set_speed(1000)
        await asyncio.sleep(0.1)
        assert table.guide.lesson == "seats"
        await play_until(
            window, lambda table: table.guide.lesson == "vote", lambda ask: ask.harmless
        )
        window.show_home()
        window.routes.resume(window.context.library.unfinished()[0])
        table = await page(window, TableScreen)
        await until(lambda: table.guide.lesson == "vote")
        assert table.composer.isVisible()

    run(scenario())


@pytest.mark.parametrize("language", Language)
def test_the_road_shows_every_story_and_shuts_what_is_too_far_ahead(
    language, run, open_window, home
):
    ProgressFile(home).add(Progress(stars={"twelve_chairs": frozenset({"win_by_my_votes"})}))

    async def scenario():
        window = open_window(size=(1024, 560), language=language)
        window.routes.show_journey()
        screen = await page(window, JourneyScreen)
        assert screen.evening.number == 17
        for evening, stop in screen.road.stops.items():
            stop.click()
            story = evening.told("story", window.context.words)
            assert (
                screen.sit.isEnabled() is (story in visible_text(screen)) is (evening.number <= 18)
            )
            assert clipped(window) == []

    run(scenario())


def test_a_position_opens_with_its_brief_and_a_miss_can_be_tried_again(run, open_window, home):
    async def scenario():
        window = open_window()
        table = await sit_down(window, EVENINGS["two_seers"])
        assert "A bot has played your seat until now" in visible_text(table.sheet)
        click(table.sheet.buttons[0])
        await until(lambda: table.dialog)
        assert table.dialog.ask.kind is AskKind.SPEAK
        assert "Side with the true seer" in table.brief.link.text()
        await play_until(window, choose=lambda ask: ask.harmless)
        assert "no star counts" in visible_text(window.page)
        click(button(window, "Try again"))
        assert (await page(window, TableScreen)).client.header.evening.name == "two_seers"

    run(scenario())
    assert ProgressFile(home).read().stars == {}


def test_the_last_evening_asked_for_is_the_one_that_starts(run, open_window, home):
    async def scenario():
        window = open_window()
        for name in ("last_shot", "last_three", "speak_up"):
            window.routes.sit_down_to(EVENINGS[name])
        assert (await page(window, TableScreen)).client.header.evening.name == "speak_up"

    run(scenario())
    assert len(list(home.glob("matches/unfinished/*.jsonl"))) == 1


def test_progress_from_a_newer_version_is_refused_by_name_and_home_still_works(
    run, open_window, home
):
    home.mkdir()
    (home / "progress.json").write_text(
        '{"format": "moonhollow-progress", "version": 2, "content": 1}'
    )

    async def scenario():
        window = open_window()
        await until(lambda: window.page.journey.status.text())
        click(window.page.journey)
        assert "newer Moonhollow" in (await until(lambda: window.notices))[0]

    run(scenario())
