from PySide6.QtWidgets import QWidget

from moonhollow.belief.tells import bot_tells
from moonhollow.copilot.advice import Assumption, Suppose, advise
from moonhollow.match.plan import MatchPlan
from moonhollow.records.settings import load_settings
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow_desktop.copilot import reliability
from moonhollow_desktop.widgets.controls import Link, PopUp
from tests.window.hands import click, play_until, until, visible_text


async def at_a_vote(window, role):
    """The first match in which the person lives to vote, with two seers on the table."""
    for seed in range(20):
        window.routes.start(MatchPlan(seed=seed, seat=1, role=role))
        table = await play_until(
            window,
            lambda table: table.shown.is_out or bool(table.dialog and is_vote(table.dialog.ask)),
            choose=lambda ask: ask.harmless,
        )
        if table and table.dialog and len(table.shown.claims.claimants(Role.SEER)) == 2:
            table.side.tabs.setCurrentWidget(table.side.copilot)
            await settled(table)
            return table
    raise AssertionError("no such match")


def is_vote(ask):
    return ask.kind is AskKind.VOTE


async def settled(table):
    await until(lambda: not table.side.copilot.thinking.is_running)
    return table.side.copilot.advice


def link(root, text):
    return next(x for x in root.findChildren(Link) if x.isVisible() and x.text() == text)


def test_the_copilot_advises_from_what_was_shown_and_links_reasons_to_the_log(run, open_window):
    async def scenario():
        table = await at_a_vote(open_window(), Role.VILLAGER)
        side, words = table.side, table.shown.words
        advice = side.copilot.advice
        assert advice == advise(table.shown.view, bot_tells(), table.dialog.ask)
        assert advice.move.text(words) in visible_text(side)
        top = max(advice.wolf, key=advice.wolf.get)
        reason = advice.reasons[top][0]
        click(link(side, reason.text(words)))
        assert side.tabs.currentWidget() is side.log
        (mark,) = side.log.extraSelections()
        told = table.shown.narrator.tell(table.shown.events[reason.moment])
        assert mark.cursor.selectedText().split()[0] == told.split()[0]

    run(scenario())


def test_a_what_if_changes_the_chances_and_can_be_taken_back(run, open_window):
    async def scenario():
        table = await at_a_vote(open_window(), Role.VILLAGER)
        copilot = table.side.copilot
        before = copilot.advice
        seer = next(s for s in table.shown.claims.claimants(Role.SEER) if s in before.wolf)
        assumption = Assumption(seer, Suppose.ROLE, Role.SEER)
        click(copilot.findChild(QWidget, "assume"))
        actions = copilot.findChild(PopUp).actions()[seer - 1].menu().actions()
        next(a for a in actions if a.text() == assumption.text(table.shown.words)).trigger()
        copilot.findChild(PopUp).close()
        assert (await settled(table)).wolf[seer] == 0 < before.wolf[seer]
        copilot.toggle_assumption(assumption)
        assert await settled(table) == before

    run(scenario())


def test_a_wolf_is_shown_how_the_table_sees_it_and_the_switch_is_remembered(run, open_window):
    async def scenario():
        table = await at_a_vote(open_window(), Role.WEREWOLF)
        assert "How the table sees it" in visible_text(table.side)
        assert 0 < table.side.copilot.advice.shown[1] < 1
        table.side.switch.click()
        assert table.side.copilot.advice is None
        assert "%" not in visible_text(table)
        assert load_settings().copilot is False

    run(scenario())


def test_the_board_flags_two_seers(run, open_window):
    async def scenario():
        table = await at_a_vote(open_window(), Role.VILLAGER)
        table.side.tabs.setCurrentWidget(table.side.standings)
        text = visible_text(table.side)
        assert "Cannot all be true" in text
        assert text.count("claims Seer") == 2

    run(scenario())


def test_the_reliability_diagram_is_measured_while_the_match_waits(run, open_window, monkeypatch):
    monkeypatch.setattr(reliability, "GAMES", 6)

    async def scenario():
        table = await at_a_vote(open_window(), Role.VILLAGER)
        click(link(table.side, table.shown.words("advice.trust")))
        sheet = table.sheet
        assert table.client.clock.paused
        await until(lambda: sheet.figures.text())
        assert len(sheet.chart.series[1].points) > 3
        assert "From 6 fresh matches" in visible_text(sheet)

    run(scenario())
