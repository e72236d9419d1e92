import re

import pytest

from moonhollow.match.plan import MatchPlan
from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import BallotCounted
from moonhollow_desktop.game_over.screen import GameOverScreen
from moonhollow_desktop.studio.screen import StudioScreen
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.widgets.controls import Link
from tests.analysis.matches import (
    HUNTER,
    SEER,
    VILLAGER,
    WITCH,
    WOLF,
    duel_of_seers,
    last_vote,
    with_person,
)
from tests.window.fit import clipped
from tests.window.hands import answer, click, play_until, until, visible_text
from tests.window.studio.helpers import next_page


def show_result(window, record):
    path = window.context.library.add(record)
    appraisal = record.header.user_seat and window.routes.keeper.count(record, path.stem)
    window.routes._show_result(record, path, MatchPlan(), record.result, appraisal)
    return window.page


def test_my_worst_decision_is_named_and_leads_to_its_moment(run, open_window):
    async def scenario():
        window = open_window()
        screen = show_result(window, with_person(last_vote(VILLAGER), SEER))
        assert "Analysing" in visible_text(screen)
        await until(lambda: "Your worst decision. Day 3" in visible_text(screen))
        assert "Your votes that fell on a wolf: 1 of 3." in visible_text(screen)
        click(screen.performance.findChildren(Link)[0])
        studio = await next_page(window, StudioScreen)
        assert isinstance(studio.playhead.on_stage, BallotCounted)
        await until(lambda: "Better was voting against seat 1" in visible_text(studio))
        click(studio.top.leave)
        assert isinstance(window.page, GameOverScreen)

    run(scenario())


def test_no_verdict_is_made_up_and_a_watcher_gets_none(run, open_window):
    async def scenario():
        window = open_window()
        screen = show_result(window, with_person(last_vote(VILLAGER), HUNTER))
        await until(lambda: screen.performance.appraisal)
        assert "Your worst" not in visible_text(screen)
        assert not hasattr(show_result(window, last_vote(VILLAGER)), "performance")

    run(scenario())


def link(screen, text, nth=0):
    return [each for each in screen.findChildren(Link) if each.isVisible() and text in each.text()][
        nth
    ]


def test_the_rating_moves_and_my_worst_moment_can_be_tried_again(run, open_window):
    async def scenario():
        window = open_window()
        screen = show_result(window, with_person(last_vote(VILLAGER), SEER))
        await until(lambda: re.search(r"Village rating 1\d+ \(−\d+\)", visible_text(screen)))
        click(link(screen, "Try it again", 1))
        table = await next_page(window, TableScreen)
        ask = (await until(lambda: table.dialog)).ask
        assert (ask.seat, ask.kind, table.shown.knowledge.day) == (SEER, AskKind.VOTE, 3)
        answer(table, WOLF)
        await play_until(window)
        await until(lambda: "is not rated" in visible_text(window.page))

    run(scenario())


def test_the_best_player_is_named_and_their_seat_can_be_taken(run, open_window):
    async def scenario():
        window = open_window()
        screen = show_result(window, with_person(last_vote(VILLAGER), SEER))
        await until(lambda: "Best player: 1 Player 1" in visible_text(screen))
        assert "Led 1 exile" in visible_text(screen)
        click(link(screen, "Try it in their seat"))
        table = await next_page(window, TableScreen)
        assert (await until(lambda: table.dialog)).ask.seat == WOLF

    run(scenario())


@pytest.mark.parametrize(
    ("seat", "told"), [(WOLF, "You fooled 4 Player 4"), (WITCH, "1 Player 1 fooled you")]
)
@pytest.mark.parametrize("size", [(1024, 560), (1440, 900)])
def test_a_lie_is_told_from_both_ends_beside_the_banter(seat, told, size, run, open_window):
    async def scenario():
        window = open_window(size=size)
        screen = show_result(window, with_person(duel_of_seers(), seat))
        await until(lambda: screen.performance.appraisal)
        assert told in visible_text(screen)
        assert screen.banter.isVisible() is (size[1] == 900)
        assert clipped(window) == []
        click(link(screen, "See it", -1))
        studio = await next_page(window, StudioScreen)
        assert studio.playhead.on_stage.seat == seat

    run(scenario())


def test_where_no_choice_stood_out_the_moments_go_by_what_came_of_them(run, open_window):
    async def scenario():
        window = open_window()
        screen = show_result(window, with_person(last_vote(VILLAGER), HUNTER))
        told = "Your best moment, as it turned out. Day 1: voting against seat 2."
        await until(lambda: told in visible_text(screen))

    run(scenario())
