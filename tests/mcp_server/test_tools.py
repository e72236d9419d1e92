"""What each tool takes, and what it says to a mistake."""

import sys

import pytest

from moonhollow.mcp.rule_book import look_up
from moonhollow.rules.boards import BOARDS
from moonhollow.text.catalogue import Language, Words
from tests.mcp_server.agent import seated

PLAIN_KEYWORDS = {"type", "description", "default", "enum", "items", "maxLength"}


@pytest.mark.parametrize("language", Language)
def test_the_tools_have_plain_schemas_and_these_arguments_for_ever(home, language):
    with seated(home, language=language) as agent:
        tools = agent.tools()
    assert {tool["name"]: list(tool["inputSchema"]["properties"]) for tool in tools} == {
        "start_match": ["board", "bidding", "open_floor", "language", "seat", "role", "agents"],
        "read_news": ["token", "from_start", "wait"],
        "act": ["token", "choice", "say", "stances", "motive", "floor", "turn", "wait"],
        "ask_rule": ["token", "question"],
        "abort_match": ["token"],
        "read_review": ["token"],
    }
    for tool in tools:
        for schema in tool["inputSchema"]["properties"].values():
            assert schema["type"] in ("string", "boolean", "integer", "array")
            assert {"description"} <= schema.keys() <= PLAIN_KEYWORDS


@pytest.mark.parametrize(
    ("tool", "arguments", "told"),
    [
        ("act", {"choice": "1"}, "start_match"),
        ("read_news", {}, "start_match"),
        ("abort_match", {}, "start_match"),
        ("read_review", {}, "start_match"),
        ("peek", {}, "read_news"),
        ("start_match", {"seed": 1}, "no argument 'seed'"),
        ("start_match", {"board": "classic11"}, "classic12"),
        ("start_match", {"seat": 10}, "1 to 9"),
        ("start_match", {"agents": 10}, "1 to 9 agents"),
        ("start_match", {"agents": 0}, "1 to 9 agents"),
        ("read_news", {"token": "guess"}, "No open table"),
        ("start_match", {"seat": 0}, "1 to 9"),
        ("start_match", {"seat": "third"}, '"seat"'),
        ("start_match", {"role": "guard"}, "not on this board"),
        ("start_match", {"role": "mayor"}, "'werewolf'"),
        ("start_match", {"language": "fr"}, "'zh'"),
    ],
)
def test_a_mistake_before_the_match_is_explained(home, tool, arguments, told):
    with seated(home) as agent:
        assert told in agent.call(tool, refused=True, **arguments)["error"]


def test_arguments_may_be_untidy(home):
    with seated(home) as agent:
        wish = {"board": " Party6", "seat": "３", "role": "SEER", "language": "", "bidding": None}
        report = agent.call("start_match", **wish)
    assert (report["seat"], report["role"], len(report["names"])) == (3, "seer", 6)


@pytest.mark.parametrize("choice", ["4", 4, "４", " Seat 4 ", "4号"])
def test_a_choice_may_be_written_in_any_usual_way(home, choice):
    with seated(home, opponents="random") as agent:
        agent.call("start_match", role="seer", seat=3)
        report = agent.call("act", choice=choice, say="", stances=[], motive=None)
    assert "seat 4" in report["news"][0]["referee"]


@pytest.mark.parametrize(
    ("kind", "move", "told"),
    [
        ("check", {"choice": "3"}, "oneself"),
        ("check", {"choice": "12"}, "living"),
        ("check", {"choice": "heal"}, "not one of the choices"),
        ("check", {"choice": "1 or 2"}, "not one of the choices"),
        ("check", {"choice": ["1"]}, '"choice"'),
        ("check", {"choice": "1" * 201}, "200"),
        ("check", {}, '"choice"'),
        ("check", {"choice": "1", "say": "I check 1."}, "Nobody would hear"),
        ("check", {"choice": "1", "turn": 7}, "Turn 7"),
        ("check", {"target": 1}, "choice, say"),
        ("speak", {"say": " "}, '"say"'),
        ("speak", {"say": "x" * 8001}, "8000"),
        ("speak", {"choice": "self_destruct"}, "not one of the choices"),
        ("speak", {"say": "Vote 1.", "choice": "1"}, "not both"),
        ("speak", {"say": "Hm.", "stances": ["vote 40"]}, "vote 40"),
        ("speak", {"say": "Hm.", "stances": ["attack 1"]}, "attack 1"),
        ("vote", {"choice": "3"}, "themselves"),
    ],
)
def test_an_illegal_move_returns_the_legal_ones_and_changes_nothing(home, kind, move, told):
    with seated(home, opponents="random") as agent:
        first = agent.call("start_match", board="village9", role="seer", seat=3)
        ask = agent.play_on(first, until=kind)[-1]["ask"]
        before = agent.call("read_news", from_start=True)
        refusal = agent.call("act", refused=True, **move)
        assert told in refusal["error"]
        assert refusal["ask"] == ask
        assert agent.call("read_news", from_start=True) == before
        agent.call("act", choice=refusal["ask"]["choices"][0])


@pytest.mark.parametrize(
    ("speech", "stances"),
    [
        ({"say": "I am the seer. Vote 5."}, ["claim seer", "vote 5"]),
        ({"say": "我是预言家，5号查杀。"}, ["claim seer", "checked_wolf 5"]),
        ({"say": "You know whom I mean.", "stances": ["Suspect 5", "suspect 5"]}, ["suspect 5"]),
    ],
)
def test_a_speech_is_heard_unless_its_stances_are_given(home, speech, stances):
    with seated(home, opponents="random") as agent:
        first = agent.call("start_match", board="village9", role="seer", seat=3)
        agent.play_on(first, until="speak")
        own = agent.call("act", **speech)["news"][0]
    assert own == {"seat": 3, "kind": "speak", "say": speech["say"], "stances": stances}


def test_a_wolf_may_self_destruct_in_place_of_its_speech(home):
    with seated(home, opponents="random") as agent:
        agent.play_on(agent.call("start_match", role="werewolf", seat=3), until="speak")
        report = agent.call("act", choice="self_destruct")
    assert "self-destruct" in report["news"][0]["referee"]
    assert report["status"] == "over"


@pytest.mark.parametrize(
    ("board", "question", "topic", "told"),
    [
        ("classic9", "Can the WITCH save herself?", "witch", "first night only"),
        ("classic12", "女巫能自救吗？", "witch", "may not save herself"),
        ("village9", "witch", "witch", "not on this board"),
        ("classic9", "What happens on a tie?", "voting", "second tie"),
        ("classic9", "How do we win?", "winning", "power roles"),
        ("party9", "怎样算赢", "winning", "as many as the rest"),
        ("party9", "self-destruct", "self_destruct", "may not"),
    ],
)
def test_a_rule_is_told_as_this_board_has_it(home, board, question, topic, told):
    with seated(home, opponents="random") as agent:
        agent.call("start_match", board=board, role="seer")
        answer = agent.call("ask_rule", question=question)
    assert (answer["board"], list(answer["rules"])) == (board, [topic])
    assert told in answer["rules"][topic]


def test_a_question_about_a_power_finds_each_role_that_has_it():
    rules = look_up("Who can shoot?", BOARDS["wolfking12"], Words())
    assert list(rules) == ["wolf_king", "hunter"]
    assert all("does not prove" in rule for rule in rules.values())


@pytest.mark.parametrize("language", Language)
def test_every_topic_answers_to_its_name_and_no_topic_gets_them_all(language):
    for board in BOARDS.values():
        book = look_up("", board, Words(language))
        assert look_up("Is there lunch?", board, Words(language)) == book
        for topic, text in book.items():
            assert look_up(topic, board, Words(language))[topic] == text


@pytest.mark.parametrize("opponents", ["llm", "mock", "os:system", "bot@7", "nobody"])
def test_the_command_refuses_opponents_that_it_cannot_seat(moonhollow, opponents):
    outcome = moonhollow("mcp", "--opponents", opponents)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)


def test_without_the_extra_the_command_says_how_to_install_it(moonhollow, monkeypatch):
    monkeypatch.delitem(sys.modules, "moonhollow.mcp.server")
    monkeypatch.setitem(sys.modules, "mcp_types", None)
    outcome = moonhollow("mcp")
    assert (outcome.status, outcome.out) == (2, "")
    assert "[mcp]" in outcome.err
