from moonhollow.match.plan import MatchPlan
from moonhollow.rules.events import BallotCounted
from moonhollow_desktop.game_over.screen import GameOverScreen
from moonhollow_desktop.studio.screen import StudioScreen
from moonhollow_desktop.widgets.controls import Link
from tests.analysis.matches import OTHER_VILLAGER, SEER, VILLAGER, last_vote, with_person
from tests.window.hands import click, until, visible_text
from tests.window.studio.helpers import next_page


def show_result(window, record):
    path = window.context.library.add(record)
    window.routes._show_result(record, path, MatchPlan(), record.result)
    return window.page


def test_my_worst_decision_is_named_and_leads_to_its_moment(run, open_window):
    async def scenario():
        window = open_window()
        screen = show_result(window, with_person(last_vote(VILLAGER), SEER))
        assert "Analysing" in visible_text(screen)
        await until(lambda: "Your worst decision. Day 3" in visible_text(screen))
        assert "Your votes that fell on a wolf: 1 of 3." in visible_text(screen)
        click(screen.performance.findChildren(Link)[-1])
        studio = await next_page(window, StudioScreen)
        assert isinstance(studio.playhead.on_stage, BallotCounted)
        await until(lambda: "Better was voting against seat 1" in visible_text(studio))
        click(studio.top.leave)
        assert isinstance(window.page, GameOverScreen)

    run(scenario())


def test_no_verdict_is_made_up_and_a_watcher_gets_none(run, open_window):
    async def scenario():
        window = open_window()
        screen = show_result(window, with_person(last_vote(VILLAGER), OTHER_VILLAGER))
        await until(lambda: "could be weighed" in visible_text(screen))
        assert "Your worst" not in visible_text(screen)
        assert not hasattr(show_result(window, last_vote(VILLAGER)), "performance")

    run(scenario())
