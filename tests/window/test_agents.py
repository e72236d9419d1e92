"""Agents at the window's table, each through its own `moonhollow mcp`."""

import asyncio
from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtWidgets import QApplication

from moonhollow.background import in_background
from moonhollow.match import session
from moonhollow.mcp.seat import Timing
from moonhollow.players.spec import AGENT
from moonhollow.rules.boards import BOARDS
from moonhollow_desktop.table import agents
from moonhollow_desktop.table.agents import AgentsSheet
from moonhollow_desktop.table.screen import TableScreen
from tests.mcp_server.agent import seated
from tests.window.hands import button, click, only_match, play_until, random_table, until


@pytest.fixture(autouse=True)
def no_padding(monkeypatch):
    monkeypatch.setattr(session, "USUAL_CALL_SECONDS", 0)
    monkeypatch.setattr(session, "MOST_PADDING_SECONDS", 0)
    monkeypatch.setattr(agents, "Timing", partial(Timing, beat=0))


def two_agents():
    plan = random_table(BOARDS["party6"], seed=4, seat=1)
    return replace(plan, players={**plan.players, 3: AGENT, 5: AGENT})


def play_as_agent(home, token):
    with seated(home) as agent:
        report = agent.call("read_news", token=token)
        while report["status"] != "over":
            if ask := report.get("ask"):
                move = (
                    {"say": "I suspect 1."}
                    if ask["takes_speech"]
                    else {"choice": ask["choices"][0]}
                )
                report = agent.call("act", token=token, **move)
            else:
                report = agent.call("read_news", token=token)
        return report


def call(home, tool, **arguments):
    def through_a_server():
        with seated(home) as agent:
            return agent.call(tool, **arguments)

    return in_background(through_a_server)


def test_two_agents_and_a_person_play_one_match(run, open_window, home):
    async def play():
        window = open_window()
        window.routes.start(two_agents())
        sheet = window.page.sheet
        assert isinstance(sheet, AgentsSheet)
        tokens = {seat: field.text() for seat, field in sheet.fields.items()}
        click(button(sheet, "Copy invitation"))
        assert tokens[3] in QApplication.clipboard().text()
        await until(lambda: list(home.glob("agents/*.table")))
        playing = [in_background(partial(play_as_agent, home, token)) for token in tokens.values()]
        await until(lambda: {label.text() for label in sheet.states.values()} == {"Joined"})
        click(button(sheet, "Play"))
        await play_until(window, fate="skip")
        return await asyncio.gather(*playing)

    reports = run(play())
    record = only_match(home)
    assert [(r["seat"], r["winner"]) for r in reports] == [
        (s, record.result.winner) for s in (3, 5)
    ]
    assert [o.player for o in record.header.occupants][::2] == ["person", "agent", "agent"]
    assert record.fallbacks == 0
    assert not list(home.glob("agents/*.table"))


def test_leaving_closes_the_table_and_continue_opens_it_to_the_same_tokens(run, open_window, home):
    async def leave_and_return():
        window = open_window()
        window.routes.start(two_agents())
        token = window.page.sheet.fields[3].text()
        await until(lambda: list(home.glob("agents/*.table")))
        window.show_home()
        await until(lambda: not list(home.glob("agents/*.table")))
        assert "Continue" in (await call(home, "read_news", refused=True, token=token))["error"]
        window.routes.resume(*window.context.library.unfinished())
        await until(
            lambda: isinstance(window.page, TableScreen) and list(home.glob("agents/*.table"))
        )
        assert (await call(home, "read_news", token=token, wait=0))["seat"] == 3

    run(leave_and_return())


def test_a_lone_agent_at_a_watched_table_is_told_to_wait_until_play_is_pressed(
    run, open_window, home
):
    async def watch():
        window, plan = open_window(), random_table(BOARDS["party6"], seed=4, watch="public")
        window.routes.start(replace(plan, players={**plan.players, 3: AGENT}))
        token = window.page.sheet.fields[3].text()
        await until(lambda: list(home.glob("agents/*.table")))
        assert (await call(home, "read_news", token=token, wait=1))["status"] == "waiting"
        click(button(window.page.sheet, "Play"))
        assert (await call(home, "read_news", token=token))["ask"]["seconds"] == 180

    run(watch())


def test_nothing_listens_at_a_table_with_no_agent(run, open_window, home):
    async def sit_down():
        window = open_window()
        window.routes.start(random_table(seed=1))
        table = await play_until(window, lambda table: table.dialog)
        assert table.sheet is None
        assert not table.top.agents.isVisible()
        assert not (home / "agents").exists()

    run(sit_down())
