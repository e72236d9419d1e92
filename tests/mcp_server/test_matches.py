"""Whole matches, and what becomes of them."""

import re
from threading import Event

import pytest

from moonhollow.learning.lessons.editing import add_lesson
from moonhollow.learning.store import Store
from moonhollow.mcp import hosted_match as host
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Language
from tests.mcp_server.agent import launched, meta, seated

TOOLS = ["start_match", "read_news", "act", "ask_rule", "abort_match", "read_review"]
CHINESE = re.compile("[一-鿿]")


def saved(home):
    return sorted(Library(home).folder.glob("*.jsonl"))


def test_a_whole_match_with_the_real_command_over_stdio(home):
    with launched("--seed", "3", "--lang", "ZH") as (agent, server):
        greeting = agent.request("server/discover", _meta=meta())["result"]
        assert CHINESE.search(greeting["instructions"])
        assert [tool["name"] for tool in agent.tools()] == TOOLS
        reports = agent.play_on(agent.call("start_match", board="party6"))
        while (review := agent.call("read_review"))["status"] == "working":
            pass
        assert server.communicate() == (b"", b"")
    assert (server.returncode, reports[-1]["status"]) == (0, "over")
    assert all(map(CHINESE.search, review["review"] + review["learned"]))
    (path,) = saved(home)
    assert read_match(path).result.winner == reports[-1]["winner"]
    assert path.stem in Store(home).reviewed()


@pytest.mark.parametrize(
    ("board", "role", "language", "bidding"),
    [
        ("classic9", "werewolf", "en", False),
        ("classic9", "witch", "zh", True),
        ("guard9", "guard", "en", True),
        ("party8", "hunter", "zh", False),
        ("village9", "doctor", "en", False),
        ("party6", "seer", "en", False),
        ("party7", "villager", "zh", False),
        ("lovers10", "cupid", "zh", False),
        ("jester8", "jester", "en", False),
        ("gargoyle12", "gargoyle", "en", False),
        ("gargoyle12", "gravekeeper", "zh", False),
        ("dream12", "dreamweaver", "en", False),
        ("beauty12", "wolf_beauty", "zh", False),
        ("whitewolf12", "white_wolf_king", "en", False),
        ("wolfking12", "wolf_king", "zh", False),
        ("standard12", "idiot", "en", False),
        ("minion7", "minion", "en", False),
    ],
)
def test_a_match_is_played_saved_and_learned_from(home, board, role, language, bidding):
    with seated(home) as agent:
        wish = {"board": board, "role": role, "language": language, "bidding": bidding, "seat": 2}
        reports = agent.play_on(agent.call("start_match", **wish))
        (path,) = saved(home)
        assert path.stem in Store(home).reviewed()
        review = agent.call("read_review")
        again = agent.call("read_news", from_start=True)
        assert agent.call("read_news")["news"] == []
    record = read_match(path)
    assert Recorder.restore(record).record == record
    assert (record.fallbacks, record.header.occupants[1].player) == (0, "agent")
    assert record.header.setup.board.rules.bidding == bidding
    assert reports[-1]["winner"] == record.result.winner
    assert reports[-1]["roles"]["2"] == role == record.result.roles[1]

    news = [item for report in reports for item in report["news"]]
    assert news == again["news"], "each piece of news comes once"
    speeches = [(e.seat, e.speech.text) for e in record.events if isinstance(e, ev.Spoke)]
    assert [
        (i["seat"], i["say"]) for i in news if i.get("kind", "wolf_talk") != "wolf_talk"
    ] == speeches
    told = [item["referee"] for item in news if "referee" in item] + review["review"]
    assert review["review"]
    assert {bool(CHINESE.search(line)) for line in told} == {language == "zh"}


def test_the_agent_is_handed_the_lessons_of_its_role(home):
    add_lesson(Store(home), Role.SEER, "Check the quiet ones first.", Language.EN)
    add_lesson(Store(home), Role.WITCH, "Keep the poison for a sure wolf.", Language.EN)
    with seated(home) as agent:
        report = agent.call("start_match", role="seer")
    assert report["lessons"] == ["Check the quiet ones first."]


def test_an_aborted_match_is_kept_but_shows_no_card_and_teaches_nothing(home):
    with seated(home) as agent:
        agent.call("start_match", role="seer")
        assert "abort_match" in agent.call("start_match", refused=True)["error"]
        report = agent.call("abort_match")
        assert report["status"] == "aborted"
        assert not {"ask", "roles", "winner"} & report.keys()
        for tool in ("act", "abort_match", "read_review"):
            assert "ask" not in agent.call(tool, refused=True)
        assert [read_match(path).result for path in saved(home)] == [None]
        assert agent.call("start_match", role="seer")["status"] == "your_turn"
        agent.call("abort_match")
    assert len({read_match(path).header.setup.seed for path in saved(home)}) == 2
    assert not Library(home).unfinished()
    assert not Store(home).reviewed()


def test_a_slow_review_never_holds_a_call(home, monkeypatch):
    go, learn = Event(), host.after_match
    monkeypatch.setattr(host, "after_match", lambda *a, **k: go.wait(30) and learn(*a, **k))
    with seated(home, patience=0.01, opponents="random") as agent:
        reports = agent.play_on(agent.call("start_match", board="party6"))
        assert reports[-1]["status"] == "over"
        assert agent.call("read_review")["status"] == "working"
        go.set()
        while (review := agent.call("read_review"))["status"] == "working":
            pass
    assert review["review"]


def test_a_library_that_cannot_be_written_costs_only_the_review(home, caplog):
    home.mkdir()
    (home / "matches").write_text("a file, where the folder should be")
    with seated(home, opponents="random") as agent:
        reports = agent.play_on(agent.call("start_match", board="party6"))
        assert reports[-1]["winner"]
        assert "data folder" in agent.call("read_review", refused=True)["error"]
    assert str(home) in caplog.text
    assert str(home) not in "".join(agent.heard)


@pytest.mark.parametrize(
    ("role", "act", "kind", "event"),
    [
        ("knight", "duel", "duel", ev.Duelled),
        ("white_wolf_king", "self_destruct", "take", ev.Taken),
    ],
)
def test_a_power_by_day_is_an_act_in_place_of_a_speech_and_then_a_seat(
    home, role, act, kind, event
):
    with seated(home) as agent:
        started = agent.call("start_match", board="whitewolf12", role=role)
        assert act in agent.play_on(started, until="speak")[-1]["ask"]["choices"]
        ask = agent.call("act", choice=act)["ask"]
        assert ask["kind"] == kind
        agent.play_on(agent.call("act", choice=ask["choices"][0]))
    (path,) = saved(home)
    targets = [each.target for each in read_match(path).events if isinstance(each, event)]
    assert targets == [int(ask["choices"][0])]
