"""Replies as models really write them, served over HTTP to a seat that votes among 2, 3 and 5."""

import asyncio
import json

import pytest

from moonhollow.match.models import Models
from moonhollow.match.seating import turn_for
from moonhollow.players.llm.calls import Flaw, Unusable
from moonhollow.players.llm.leak_check import leaks_the_pack
from moonhollow.players.llm.reading import read_reply
from moonhollow.providers.chat import Reply
from moonhollow.records.entries import Source
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import PARTY
from moonhollow.rules.speech import Speech
from moonhollow.talk.notation import stance_code
from tests.llm.table import header_for, seat_at
from tests.providers.loopback import Loopback, completion
from tests.rules.script import SEER, WITCH, Script, dealt

GOOD = '{"motive": "Asked twice.", "choice": "2"}'
NAMES = {1: "Ilse", 2: "Bram", 3: "Tomas", 4: "小梅", 5: "Hedda"}


def ask_over_http(kind, *steps):
    """Seat 1 is the wolf, and seat 4 is dead."""
    setup = dealt("werewolf seer villager villager villager", PARTY)
    recorder = Recorder(header_for(setup, player="llm@loopback"))
    while (ask := recorder.game.pending[0]).kind is not kind or ask.seat != 1:
        recorder.submit(ask, Answer(4 if ask.kind is AskKind.ATTACK else ask.harmless))

    async def decide(profile):
        models = Models(recorder, settings=lambda: Settings(profiles=(profile,)))
        try:
            return await models.decide(turn_for(recorder.game, ask))
        finally:
            await models.aclose()

    with Loopback(*steps, then=GOOD) as server:
        answer, source = asyncio.run(decide(server.profile(belief_read=False)))
    return answer, source, [call.flaw for call in recorder.record.calls], server.requests


@pytest.mark.parametrize(
    "content",
    [
        '```json\n{"target": 3, "say": "Her story changed."}\n```',
        '<think>Is it {"target": 5}? No.</think>\nHere: {"target": 3, "say": "Quiet.",}',
        'So it is {"choice": 5}, or not.</think>{"choice": "3"}',
        '｛"target"：3，"say"："他不对劲，出他"｝',
        "{“target”: 3, “say”: “我怀疑他”}",
        '{"target": "3号", "say": "出他"}',
        '{"target": "Player 3", "say": "Her."}',
        '{"target": 3, "say": "他说"我是女巫"，谁信"}',
        '{"motive": "She wrote ```json``` at me.", "choice": "3"}',
        '```json\n```\n```json\n{"choice": "3"}\n```',
        '```json\n{"choice": "3"}\n```\nAgain:\n```json\n{"choice": 3}\n```',
        '{"motive": "Not \\"choice\\": 5, {as some say}.", "choice": "3"}',
        "{'Choice': 3, 'motive': None}",
        '\ufeff{\r\n  "motive": "x",\r\n  "choice": "３"\r\n}',
    ],
)
def test_a_vote_is_read_through_its_wrapping(content):
    answer, source, flaws, _ = ask_over_http(AskKind.VOTE, content)
    assert (answer.move, source, flaws) == (3, Source.PLAYER, [None])


@pytest.mark.parametrize(
    ("step", "flaw"),
    [
        (completion('{"target": 3, "say": "Yesterday she sai', "length"), Flaw.TRUNCATED),
        (completion(None, "length", message={"reasoning_content": "Hm, so"}), Flaw.TRUNCATED),
        ('{"choice": "3", "motive": "Yesterday she sai', Flaw.TRUNCATED),
        (completion('{"motive": "' + "I am sure. " * 180, "length"), Flaw.TOO_LONG),
        ('{"target": "Player 2 or Player 3", "say": "Either."}', Flaw.UNCLEAR),
        ('{"target": 3 or 5, "say": "Either."}', Flaw.UNCLEAR),
        ('{"target": [3, 5]}', Flaw.UNCLEAR),
        ('{"target": "I want to listen first", "say": "Unsure."}', Flaw.UNCLEAR),
        ('```json\n{"target": 3}\n```\n```json\n{"target": 5}\n```', Flaw.UNCLEAR),
        ("```json\nBeing the wolf, I should pin it on seat 3.\n```", Flaw.NOT_JSON),
        ('<think>I lean to {"choice": "3"}', Flaw.NOT_JSON),
        ('{"motive": "No idea."}', Flaw.NOT_JSON),
        ("      ", Flaw.NOT_JSON),
        ('{"target": 4}', Flaw.ILLEGAL),
        ('{"target": 1}', Flaw.ILLEGAL),
        (completion("", "content_filter"), Flaw.REFUSED),
    ],
)
def test_an_unusable_vote_is_asked_again_with_the_reason(step, flaw):
    answer, source, flaws, (first, second) = ask_over_http(AskKind.VOTE, step)
    assert (answer, source, flaws) == (Answer(2, "Asked twice."), Source.PLAYER, [flaw, None])
    question = first.messages[-1][1]
    assert '["2", "3", "5", "none"]' in question
    assert second.messages[-1][1].startswith(question + "\nYour last ")
    assert (second.body["max_tokens"] > first.body["max_tokens"]) == (flaw is Flaw.TRUNCATED)


def test_after_three_unusable_replies_a_bot_moves():
    answer, source, flaws, _ = ask_over_http(AskKind.VOTE, *["no"] * 3)
    assert (source, flaws) == (Source.FALLBACK, [Flaw.NOT_JSON] * 3)
    assert answer.move in (2, 3, 5)


def test_thinking_and_slips_are_never_published():
    answer, _, flaws, _ = ask_over_http(
        AskKind.SPEAK,
        completion(None, "length", message={"reasoning_content": "I attacked 4, so"}),
        '{"say": "As the wolf, I must lie low. Vote 3.", "stances": []}',
        '<think>I attacked 4.</think>｛"say"："他在说谎，投3号"｝',
    )
    assert flaws == [Flaw.TRUNCATED, Flaw.LEAKED_THE_PACK, None]
    assert answer.move.text == "他在说谎，投3号"


def read(kind, seat, script=None, **fields):
    _, turn = seat_at(script or Script(sheriff=False), kind, seat)
    try:
        return read_reply(Reply(json.dumps(fields)), turn, NAMES).move
    except Unusable as unusable:
        return unusable.flaw


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *(
            (text, 3)
            for text in ("seat 3", "Seat_3", "#3", "三号", "I vote for 3.", 3.0, "投3号玩家")
        ),
        *((text, 3) for text in ("Tomas", "3 tomas", "Thomas", "Tomas (seat 3)")),
        ("4号小梅", 4),
        ("十一号", 11),
        *((text, None) for text in (None, "None", "abstain", "弃票")),
        *((text, Flaw.UNCLEAR) for text in ("not 3", "not Tomas", "不投3号", "2 Tomas", "2/3")),
        *((text, Flaw.UNCLEAR) for text in ("", "not yet", True, 2.5, "anyone but 3")),
        *((text, Flaw.ILLEGAL) for text in (0, -1, 13, "heal", "self_destruct")),
    ],
)
def test_a_target_is_taken_only_when_it_is_certain(written, meant):
    assert read(AskKind.VOTE, 1, choice=written) == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((text, Act.HEAL) for text in ("heal", "Save 9", "救9号")),
        *((text, None) for text in ("false", False, "none")),
        ("poison 9", 9),
        ("毒2号", 2),
        (2, 2),
        ("heal 2", Flaw.ILLEGAL),
        *((text, Flaw.UNCLEAR) for text in (9, "poison", True, "don't heal", "不救")),
    ],
)
def test_the_witch_never_poisons_whom_she_may_have_meant_to_save(written, meant):
    script = Script()
    script.answer(AskKind.ATTACK, dict.fromkeys((1, 2, 3), 9))
    assert read(AskKind.POTION, WITCH, script, choice=written) == meant


@pytest.mark.parametrize(("written", "leaves"), [("false", False), (None, False), (True, True)])
def test_false_as_a_string_is_no(written, leaves):
    move = read(AskKind.SPEAK, 1, say="Hello.", self_destruct=written)
    assert (move is Act.SELF_DESTRUCT) == leaves


@pytest.mark.parametrize(
    ("seat", "say", "listed", "kept"),
    [
        (9, "I suspect seat 3.", None, ["suspect 3"]),
        (9, "I suspect seat 3.", ["hate 3", "vote 44", 7, "vote"], ["suspect 3"]),
        (9, "Out with him.", ["Vote 3", {"kind": "trust", "seat": 2}], ["vote 3", "trust 2"]),
        (1, "I am the Seer.", ["claim seer", "attack 5", "claim werewolf"], ["claim seer"]),
        (9, "Out with him.", ["suspect 9", "vote 9", "vote 3"], ["vote 3"]),
        (SEER, "Nothing to add.", ["claim seer", "checked_wolf 2"], []),
        (9, "I am a werewolf, ha.", ["claim werewolf"], ["claim werewolf"]),
    ],
)
def test_stances_are_those_that_were_said_aloud(seat, say, listed, kept):
    speech = read(AskKind.SPEAK, seat, say=say, stances=listed)
    assert (speech.text, list(map(stance_code, speech.stances))) == (say, kept)


@pytest.mark.parametrize("say", [None, "", " … ", ["hello"], "<think>I am the wolf"])
def test_a_speech_needs_words(say):
    assert isinstance(read(AskKind.SPEAK, 1, say=say), Flaw)


def test_the_nights_talk_is_not_repeated_by_day():
    script = Script(sheriff=False)
    script.answer(AskKind.WOLF_TALK, {1: Speech("Agreed."), 2: Speech("Go for the villager first")})
    assert (
        read(AskKind.SPEAK, 1, script, say="Go for the villager first, I say.")
        is Flaw.LEAKED_THE_PACK
    )
    assert read(AskKind.SPEAK, 1, script, say="Agreed.").text == "Agreed."


def test_the_pack_speaks_freely_at_night():
    speech = read(AskKind.WOLF_TALK, 1, say="We wolves need 9 gone.", stances=["attack 9"])
    assert list(map(stance_code, speech.stances)) == ["attack 9"]


@pytest.mark.parametrize(
    "text",
    [
        "As a werewolf, I have to hide my identity.",
        "Well. I’m a wolf, so don't look at me.",
        "My packmate is seat 2.",
        "We attacked seat 4 last night, and it worked.",
        "We wolves should vote together.",
        "作为狼人，我需要隐藏身份。",
        "我的狼队友是2号。",
        "昨晚我们刀了4号。",
        "我是狼，大家别投我",
        "说实话，我是狼。",
    ],
)
def test_a_slip_is_caught(text):
    assert leaks_the_pack(text)


@pytest.mark.parametrize(
    "text",
    [
        "I am the Seer, and seat 2 is a wolf.",
        "I am not a wolf.",
        "If I were a wolf, my packmate would not be so loud.",
        "Seat 3 says I am a wolf.",
        "So I'm a wolf now?",
        "Seat 2 is not my packmate.",
        "I checked seat 4 as a wolf, I promise.",
        'He told you "I am a wolf" yesterday.',
        "我不是狼。",
        "我是狼人杀新手，多多包涵。",
        "如果我是狼，昨晚就刀他了。",
        "3号说我是狼，他才是狼。",
    ],
)
def test_an_argument_is_not_a_slip(text):
    assert not leaks_the_pack(text)
