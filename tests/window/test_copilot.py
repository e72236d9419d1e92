from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from moonhollow.belief.tells import tells_for
from moonhollow.copilot.advice import Assumption, Suppose, advise
from moonhollow.copilot.moves import Recommendation
from moonhollow.match.plan import MatchPlan
from moonhollow.records.settings import load_settings
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Language
from moonhollow_desktop.context import words_in
from moonhollow_desktop.copilot import reliability
from moonhollow_desktop.copilot.wins import win_rows
from moonhollow_desktop.widgets.basics import Label, column
from moonhollow_desktop.widgets.containers import framed
from moonhollow_desktop.widgets.controls import Link, PopUp
from tests.window.hands import click, play_until, press, until, visible_text
from tests.window.scripted import asked_for, harmless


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
            table.side.toggle_advice()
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
        assert advice == advise(table.shown.view, tells_for(table.shown.view), table.dialog.ask)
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


def test_a_wolf_is_shown_how_the_table_sees_it(run, open_window):
    async def scenario():
        table = await at_a_vote(open_window(), Role.WEREWOLF)
        assert "How the table sees it" in visible_text(table.side)
        assert 0 < table.side.copilot.advice.shown[1] < 1
        assert table._look_of(1).score.text.endswith("% suspect")

    run(scenario())


def test_advice_waits_to_be_asked_for_and_lasts_until_nightfall(run, sit):
    def figures(table):
        return [table._look_of(seat).score for seat in table.shown.board.seats]

    async def scenario():
        window, table = await sit([], asked_for(AskKind.VOTE))
        table.side.tabs.setCurrentWidget(table.side.copilot)
        assert await settled(table) is None
        assert "%" not in visible_text(table.table) + visible_text(table.side)
        assert not any(figures(table))
        press(window, Qt.Key.Key_C)
        await settled(table)
        assert figures(table)[1].text.endswith("% wolf")
        assert "chance of being a wolf" in visible_text(table.side)
        assert "chance of winning" in visible_text(table.side)
        await play_until(window, lambda table: table.shown.knowledge.day == 2, harmless)
        assert await settled(table) is None
        assert not load_settings().always_advise

    run(scenario())


def test_always_is_remembered_and_outlasts_the_day(run, sit):
    async def scenario():
        window, table = await sit([], asked_for(AskKind.VOTE))
        table.side.request.always.click()
        await play_until(window, lambda table: table.shown.knowledge.day == 2, harmless)
        assert await settled(table)
        assert load_settings().always_advise

    run(scenario())


def test_moves_within_a_point_or_so_share_one_figure(themed_app):
    def rows(*wins):
        move = Recommendation(AskKind.VOTE, 2, "vote", wins=wins)
        holder = framed(column(*win_rows(move, 1, words_in(Language.EN))))
        return [label.text() for label in holder.findChildren(Label)]

    assert rows((1, 0.1), (2, 0.504), (3, 0.496)) == [
        "Your side's chance of winning is about 50%, whichever you choose."
    ]
    assert rows((2, 0.6), (3, 0.504), (4, 0.496))[1:] == [
        *("Voting against 2", "60%", "Voting against 3 / 4", "50%")
    ]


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
