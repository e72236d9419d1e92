"""A model's seat on the open floor: when it is called, what it is told, and what it may say."""

import asyncio
from collections import Counter
from itertools import pairwise

import pytest

from moonhollow.match.model_matches import rebuild_request
from moonhollow.match.models import Models
from moonhollow.match.seating import turn_for
from moonhollow.players.llm.calls import Flaw
from moonhollow.players.llm.hand import hand_for
from moonhollow.players.llm.prompt import conversation
from moonhollow.providers.chat import Finish, Reply
from moonhollow.records.entries import Answered, Source
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import HAND_KINDS, Act, AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.speech import MAX_REMARK, Speech
from moonhollow.talk.notation import stance_code, stance_from
from moonhollow.text.catalogue import Language, Words
from tests.llm.table import Service, header_for, play, seat_at, with_open_floor
from tests.llm.test_prompts import request_at, text_of
from tests.llm.test_replies import read
from tests.rules.script import SEER, Script
from tests.rules.twins import Change, twins


def saying(*codes):
    return Speech("Words.", tuple(stance_from(code, DEFAULT_BOARD) for code in codes))


def with_the_floor(seat, said=()):
    """Seat 5 has made these stances in its set speech."""
    script = Script(sheriff=False, open_floor=True, orders=((seat, 5),))
    script.answer(AskKind.SPEAK, {5: saying(*said)})
    script.answer(AskKind.HAND, {seat: Act.RAISE_HAND})
    return script


def remark(seat=9, said=(), **fields):
    return read(AskKind.REMARK, seat, with_the_floor(seat, said), **fields)


def is_for_a_remark(request):
    return Words()("prompt.ask.remark") in request.messages[-1].content


@pytest.mark.parametrize("language", Language)
def test_the_mock_asks_answers_and_passes_and_is_called_only_with_the_floor(language):
    service = Service()
    record = play(service, header_for(with_open_floor("classic9"), language=language))
    assert (record.fallbacks, {call.flaw for call in record.calls}) == (0, {None})
    moves = [e for e in record.entries if isinstance(e, Answered) and e.kind not in HAND_KINDS]
    assert len(service.requests) == len(moves)
    assert {type(m.move) for m in moves if m.kind is AskKind.REMARK} == {Speech, type(None)}
    assert Recorder.restore(record).game.result == record.result
    for seat in DEFAULT_BOARD.seats:
        numbers = [n for n, call in enumerate(record.calls, 1) if call.draft.ask.seat == seat]
        requests = [rebuild_request(record, number)[1] for number in numbers]
        assert all(after.messages[:-2] == before.messages for before, after in pairwise(requests))
        assert "raise_hand" not in text_of(requests[-1])


def test_model_wolves_keep_to_their_one_turn_at_night():
    record = play(Service(), header_for(with_open_floor("classic9")))
    assert {event.round for event in record.events if isinstance(event, ev.WolfSpoke)} == {1}


def hands_in(record):
    """Those that models would have raised, in every seat."""
    recorder = Recorder(header_for(record.header.setup))
    models, hands = Models(recorder), []

    async def replay():
        for entry in record.entries:
            if isinstance(entry, Answered):
                ask = next(ask for ask in recorder.game.pending if ask.seat == entry.seat)
                if ask.kind is AskKind.HAND:
                    hands.append((ask.seat, await models.decide(turn_for(recorder.game, ask))))
                recorder.submit(ask, Answer(entry.move))

    asyncio.run(replay())
    return hands


def test_hands_are_the_same_when_two_seats_swap_cards():
    pairs = twins(Change.ROLES, 4, board=with_open_floor("guard9").board)
    hands = [(hands_in(pair.first), hands_in(pair.second)) for pair in pairs]
    assert all(first == second for first, second in hands)
    assert {answer.move for first, _ in hands for _, (answer, _) in first} == {None, Act.RAISE_HAND}


class Eager:
    def decide(self, turn):
        return Answer(Act.RAISE_HAND)


@pytest.mark.parametrize(("code", "hand"), [("attack 9", None), ("ask 2 why", Act.RAISE_HAND)])
def test_a_wolf_speaks_again_only_if_it_is_asked_by_name(code, hand):
    script = Script(open_floor=True)
    script.answer(AskKind.WOLF_TALK, {1: saying("attack 8")})
    script.answer(AskKind.PACK_HAND, {1: Act.CUT_IN})
    script.step({1: saying(code)})
    assert hand_for(seat_at(script, AskKind.PACK_HAND, 2)[1], Eager()).move is hand


@pytest.mark.parametrize(("code", "hand"), [("trust 4", None), ("suspect 9", Act.RAISE_HAND)])
def test_a_model_that_has_passed_is_not_called_again_until_it_is_addressed(code, hand):
    script = with_the_floor(9, ["ask 9 role"])
    script.step()
    script.step({6: Act.RAISE_HAND})
    script.step({6: saying(code)})
    assert hand_for(seat_at(script, AskKind.HAND, 9)[1], Eager()).move is hand


def test_a_seat_is_told_who_asked_and_accused_it_and_only_an_open_table_of_the_floor():
    script = with_the_floor(9, ["ask 9 role", "suspect 9", "because voted 9 3"])
    request = request_at(script, AskKind.REMARK, 9)
    briefing, asked = request.messages[0].content, request.messages[-1].content
    assert "await your answer: [5]" in asked
    assert "accused you since you last spoke: [5]" in asked
    assert '"stances": ["ask 9 role", "suspect 9"]' in asked
    assert "the floor is open" in briefing
    assert "45 words" in briefing
    assert "floor is open" not in text_of(request_at(Script(), AskKind.SPEAK, 9))


def test_a_summary_keeps_positions_and_drops_the_exchange():
    script = with_the_floor(9)
    script.step({9: saying("ask 5 why", "because voted 5 3", "because dispute 5", "will_check 5")})
    seating, turn = seat_at(script, AskKind.VOTE, 12)
    _, told = conversation(seating, turn.view, (), 1, ())
    assert 'seat 9: {"stances": ["will_check 5"]}' in told.content.splitlines()


@pytest.mark.parametrize("say", ["", " ", "...", "Pass.", "(pass)", "过。", None])
def test_a_remark_may_be_passed_but_a_set_speech_may_not(say):
    assert remark(say=say, stances=["vote 3"]) is None
    assert read(AskKind.SPEAK, 9, Script(open_floor=True), say=say) is not None


def test_a_reply_without_its_speech_is_no_pass():
    assert remark(motive="Hm.") is Flaw.SILENT


@pytest.mark.parametrize(
    ("say", "ending"),
    [
        ("I suspect 3. " + "It is a long day. " * 40 + "Vote 4.", "long day."),
        ("我怀疑3号。" + "今天真是漫长的一天。" * 60 + "出4号。", "一天。"),
        ("I suspect 3, " + "and then some, " * 40 + "so vote 4", "…"),
    ],
)
def test_an_overlong_remark_is_trimmed_and_loses_the_stances_that_went(say, ending):
    speech = remark(say=say, stances=["suspect 3", "vote 4"])
    assert 300 < len(speech.text) <= MAX_REMARK
    assert speech.text.endswith(ending)
    assert "vote 4" not in map(stance_code, speech.stances)


def test_a_remark_that_never_ends_costs_one_call():
    async def ramble(request):
        return is_for_a_remark(request) and Reply('{"say": "' + "and on " * 300, Finish.LENGTH)

    record = play(Service(ramble), header_for(with_open_floor()))
    asks = Counter(call.draft.ask for call in record.calls if call.flaw)
    assert set(asks.values()) == {1}
    remarks = [e for e in record.entries if isinstance(e, Answered) and e.kind is AskKind.REMARK]
    assert {each.source for each in remarks} == {Source.FALLBACK}


def test_a_wolfs_slip_in_a_remark_is_caught():
    assert remark(1, say="As a wolf, I want 4 out.") is Flaw.LEAKED_THE_PACK


@pytest.mark.parametrize(
    ("say", "code", "is_kept"),
    [
        ("Seat 3 is one to watch.", "will_check 3", False),
        ("Seat 3 gets my check.", "will_check 3", True),
        ("Seat 3 is one to watch.", "request poison 3", False),
        ("Seat 3 deserves the poison.", "request poison 3", True),
        ("Seat 3 is one to watch.", "ask 3 role", False),
        ("Go on, explain.", "ask 5 why", True),
        ("Go on, explain.", "ask 7 why", False),
        ("Seat 3 is one to watch.", "because voted 3 7", False),
        ("Seat 3 and that ballot for seat 7.", "because voted 3 7", True),
        ("Seat 3 is one to watch.", "among 3 7", False),
        ("Seat 3 is one to watch.", "vote none", False),
        ("Seat 3 is one to watch.", "retract claim", False),
    ],
)
def test_a_listed_stance_counts_only_if_the_words_could_have_said_it(say, code, is_kept):
    speech = remark(SEER, ["suspect 4"], say=say, stances=[code])
    assert (code in map(stance_code, speech.stances)) == is_kept
