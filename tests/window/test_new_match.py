"""What New match offers beside the board: the level, the order of discussion, and a voice."""

import json
from dataclasses import replace

import pytest

from moonhollow.match.plan import MatchPlan
from moonhollow.players.skills import Level
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import load_settings
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow_desktop.drafts import VERSION
from moonhollow_desktop.home.screen import Destination
from moonhollow_desktop.replays.library_page import COLUMNS, LibraryPage
from tests.providers.loopback import Loopback, failure
from tests.window.hands import click, only_match, play_until, random_table, until, visible_text
from tests.window.scripted import asked_for, follow_script, harmless, plain_board


def last_dealt(window):
    (path,) = window.context.library.unfinished()
    header = read_match(path).header
    window.show_home()
    path.unlink()
    return header


def test_the_floor_is_open_until_league_order_is_chosen(run, open_window):
    async def choose():
        window, floors = open_window(), []
        for is_open in (True, False):
            window.routes.show_new_match()
            boards = window.page.boards
            boards.floor.choose(is_open)
            click(boards.cards["guard9"])
            assert window.page.plan().board.rules.open_floor == is_open
            for place in (Destination.PLAY, Destination.WATCH):
                window.routes.go(place)
                floors.append(MatchPlan.like(last_dealt(window)).again().board.rules.open_floor)
        window.routes.show_new_match()
        assert window.page.plan().board == BOARDS["guard9"]
        return floors

    assert run(choose()) == [True, True, False, False]
    assert not load_settings().open_floor


def test_choices_that_the_released_version_kept_get_the_open_floor(run, open_window, home):
    board = {"name": "guard9", "roles": BOARDS["guard9"].roles, "rules": {"bidding": True}}
    kept = dict.fromkeys(("watch", "role", "seat", "language"))
    kept |= {"board": board, "generation": "bot", "players": ["bot"] * 16}
    (home / "drafts").mkdir(parents=True)
    (home / "drafts" / "new-match.json").write_text(json.dumps({"version": VERSION, "value": kept}))

    async def look():
        window = open_window()
        window.routes.show_new_match()
        return window.page.plan().board

    board = run(look())
    assert (board.name, board.rules.bidding, board.rules.open_floor) == ("guard9", True, True)


def test_a_voice_is_offered_and_a_failing_one_never_pauses_the_table(run, open_window, home):
    async def watch(server):
        window = open_window(profiles=[server.profile()])
        window.routes.show_new_match()
        screen = window.page
        screen.watch.choose("public")
        screen.seats.everyone.choose("voice@loopback")
        screen.seats.everyone.activated.emit(0)
        assert screen.seats.everyone.currentText() == "Voice: loopback"
        click(screen.start)
        told = [*await until(lambda: window.notices)]
        window.notices.clear()
        assert window.page.sheet is None
        click(window.page.top.skip)
        await play_until(window)
        return told

    with Loopback(then=failure(401, "Incorrect API key")) as server:
        (notice,) = run(watch(server))
    assert "their own words" in notice
    assert (len(server.requests), only_match(home).fallbacks) == (1, 0)


def test_a_voice_listens_to_my_draft_by_day_and_only_offers_what_it_hears(
    run, open_window, monkeypatch
):
    async def write(server):
        window = open_window(profiles=[server.profile()])
        plan = random_table(plain_board(), seed=1, seat=1, role=Role.WEREWOLF)
        villager = plan.header().setup.roles.index(Role.VILLAGER) + 1
        window.routes.start(replace(plan, players={**plan.players, villager: "voice@loopback"}))
        composer = (await play_until(window, asked_for(AskKind.WOLF_TALK), harmless)).composer
        assert not composer.model_hears.isVisible()
        await play_until(window, asked_for(AskKind.SPEAK), harmless)
        composer.box.setPlainText("Herrings, all of it")
        click(composer.model_hears)
        await until(lambda: "suspect 3" in visible_text(composer))
        return composer.speech.stances

    follow_script(monkeypatch, [])
    with Loopback(then='{"stances": ["suspect 3"]}') as server:
        assert run(write(server)) == ()
    assert "your card" not in str(server.requests[-1].messages)


@pytest.mark.parametrize("level", Level)
def test_the_level_is_kept_for_play_and_shown_at_the_table_and_in_the_library(
    level, run, open_window
):
    async def choose():
        window = open_window()
        window.routes.show_new_match()
        assert window.page.plan().level is Level.CLUB
        click(window.page.levels.buttons[level])
        window.page.seats.generation.choose("bot@0")
        assert window.page.plan().again().header().levels == (level,)
        window.routes.go(Destination.PLAY)
        assert window.page.top.opponents.text() == f"Opponents: {level.title()}"
        assert MatchPlan.like(window.page.client.header).level is level
        window.routes.show_replays()
        rows = window.page.findChild(LibraryPage).list
        await until(lambda: rows.rows)
        assert rows.index(0, COLUMNS.index("level")).data() == level.title()
        window.routes.show_new_match()
        assert window.page.plan().level is level

    run(choose())
    assert load_settings().level == level


def test_a_seat_at_its_own_level_does_not_change_the_matchs():
    header = MatchPlan(level=Level.NOVICE, players={1: "bot@master"}, watch="god").header()
    assert (header.level, header.levels) == (Level.NOVICE, (Level.NOVICE, Level.MASTER))
