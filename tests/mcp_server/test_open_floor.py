"""An agent on the open floor, among scripted bots that each day ask seat 1 one question."""

import asyncio

import pytest

from moonhollow.match.feed import Asked, Happened
from moonhollow.match.seating import cast_table
from moonhollow.match.session import MatchSession
from moonhollow.players.spec import AGENT, PERSON
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.events import FloorOpened
from moonhollow.rules.speech import PACK_STANCES, StanceKind
from moonhollow.talk.notation import stance_from
from moonhollow.text.catalogue import Language
from tests.cli.chatter import seat_as_bots
from tests.llm.table import with_open_floor
from tests.match.clients import Client, note_waits
from tests.mcp_server.agent import launched, seated

BOARD = BOARDS["party9"]
WISH = {"board": BOARD.name, "seat": 1, "role": "villager", "open_floor": True}
REMARKS = ("trust 2", "ask 1 role", "trust 2", "trust 2")
EVERY_KIND = [
    *("claim seer", "checked_good 2", "checked_wolf 3", "saved 4", "poisoned 5", "protected 6"),
    *("trust 2", "suspect 3", "read 4 seer", "vote 3", "vote none", "elect 2", "among 3 5"),
    *("will_check 7", "because badge_if_good 7 7", "because badge_if_wolf 7 none"),
    *("request poison 3", "ask 3 why", "retract claim", "retract vote", "because voted 3 2 day 1"),
    *("because answer 3", "because agree 2", "because dispute 3"),
]


@pytest.fixture(autouse=True)
def scripted_bots(monkeypatch):
    seat_as_bots(monkeypatch, REMARKS)


def remarks_in(report):
    return [item for item in report["news"] if item.get("kind") == "remark"]


def test_an_agent_is_asked_when_questioned_and_at_the_last_call_only(home):
    with seated(home) as agent:
        assert "cut_in" in agent.call("start_match", **WISH)["open_floor"]
        report = agent.call("act", say="Good morning.")
        *_, question = remarks_in(report)
        assert (question["say"], question["to"]) == ("Remark 1.", [1])
        assert (report["ask"]["asked_by"], report["ask"]["remarks_left"]) == ([question["seat"]], 4)
        assert "400" in agent.call("act", say="no " * 200, refused=True)["error"]
        report = agent.call("act", choice="none")
        assert (len(remarks_in(report)), report["ask"]["kind"]) == (2, "remark")
        assert agent.call("act", choice="none")["ask"]["kind"] == "vote"


def test_cutting_in_gets_the_floor_first_even_from_a_server_started_later(home):
    with seated(home) as agent:
        asked = agent.call("start_match", **WISH)["ask"]
        assert agent.call("act", floor="cut_in")["ask"] == asked
        report = agent.call("act", say="Good morning.")
        assert (remarks_in(report), report["ask"]["kind"]) == ([], "remark")
    with seated(home) as agent:
        assert agent.call("read_news")["ask"] == report["ask"]


def test_moving_on_with_the_set_speech_costs_no_call_and_lasts_one_day(home):
    with seated(home) as agent:
        agent.call("start_match", **WISH)
        report = agent.call("act", say="Good morning.", floor="move_on")
        assert (len(remarks_in(report)), report["ask"]["kind"]) == (4, "vote")
        assert agent.call("act", choice="none")["ask"]["kind"] == "speak"
        assert agent.call("act", say="Me again.")["ask"]["kind"] == "remark"
        assert agent.call("act", floor="MOVE_ON")["ask"]["kind"] == "vote"


def test_a_wolf_may_leave_the_nights_talk_after_its_turn(home):
    with seated(home) as agent:
        agent.call("start_match", **WISH | {"role": "werewolf"})
        assert agent.call("act", floor="move_on")["ask"]["kind"] == "wolf_talk"
        assert agent.call("act", say="Attack 2.")["ask"]["kind"] == "attack"


def test_every_kind_of_stance_can_be_given_and_is_in_the_rules(home):
    kinds = {stance_from(code, BOARD).kind for code in EVERY_KIND}
    assert kinds == set(StanceKind) - PACK_STANCES
    with seated(home) as agent:
        agent.call("start_match", **WISH)
        report = agent.call("act", say="All at once.", stances=EVERY_KIND)
        assert next(n for n in report["news"] if n.get("seat") == 1)["stances"] == EVERY_KIND
        told = agent.call("ask_rule", question="stances")["rules"]["stances"]
        assert all(word in told for code in EVERY_KIND for word in code.split() if len(word) > 1)


def test_a_table_in_league_order_refuses_a_signal(home):
    with seated(home) as agent:
        agent.call("start_match", **WISH | {"open_floor": False})
        refusal = agent.call("act", say="Good morning.", floor="cut_in", refused=True)
        assert (refusal["ask"]["kind"], "no open floor" in refusal["error"]) == ("speak", True)


def test_the_servers_rule_opens_the_floor_to_a_client_that_knows_nothing_of_it(moonhollow):
    assert moonhollow("mcp", "--rule", "open_floor=maybe").status == 2
    with launched("--rule", "open_floor=true", "--seed", "1") as (agent, _):
        assert "open_floor" in agent.call("start_match", board="party6")


@pytest.mark.parametrize("moves_on", [False, True])
def test_a_person_who_moves_on_does_not_wait_for_an_agents_last_call(moves_on):
    class Person(Client):
        def take(self, item):
            super().take(item)
            if moves_on and isinstance(item, Happened) and isinstance(item.event, FloorOpened):
                self.feed.move_on()

    async def do_nothing(ask):
        return Answer(ask.harmless)

    header = cast_table(with_open_floor(), Language.EN, {2: PERSON, 3: AGENT})
    session = MatchSession(Recorder(header))
    note_waits(session)
    Person(session, 2, do_nothing)
    agent = Client(session, 3, do_nothing)
    asyncio.run(session.run())
    assert any(item.ask.kind is AskKind.REMARK for item in agent.all(Asked)) != moves_on
