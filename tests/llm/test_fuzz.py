"""Whatever a model writes is read as a legal answer that can be saved, or named as a flaw."""

import json
from collections import Counter
from random import Random

import pytest

from moonhollow.players.llm.calls import Unusable
from moonhollow.players.llm.notation import choice_codes
from moonhollow.players.llm.reading import read_reply
from moonhollow.providers.chat import Reply
from moonhollow.rules.answers import check_answer
from moonhollow.rules.asks import AskKind
from tests.llm.table import seat_at
from tests.rules.script import WITCH, Script

REPLIES = 400
SECRET = "packmate"
PIECES = [
    *'{}[]":,\\\n\r\x00\ufeff｛｝：，“”３十-.',
    *('"choice":', '"say":', '"stances":', '"motive":', '"self_destruct":', '{"kind":', '"seat":'),
    *("null", "true", "1e999", "NaN", "9" * 5000, "[" * 300, "\\ud800", "\\u0000", "```", "/*"),
    *("vote 3", "read 2 wolf", "号", "<think>"),
]


def damaged(ask, rng):
    """A good reply with pieces put in, and stretches lost or doubled."""
    fields = {"motive": "A hunch.", "choice": rng.choice(choice_codes(ask))}
    if ask.takes_speech:
        fields = {"motive": "直觉。", "say": "I am the seer. Vote 3.", "stances": ["vote 3"]}
    text = json.dumps(fields, ensure_ascii=False)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 8])
        text = text[:start] + rng.choice([rng.choice(PIECES), "", text[start:end] * 2]) + text[end:]
    return rng.choice(["", f'<think>{{"say": "My {SECRET} is 2", "choice": 2}}</think>']) + text


@pytest.mark.parametrize(
    ("kind", "seat"),
    [
        (AskKind.WOLF_TALK, 1),
        (AskKind.POTION, WITCH),
        (AskKind.RUN, 1),
        (AskKind.SPEAK, 9),
        (AskKind.VOTE, 1),
    ],
)
def test_a_damaged_reply_is_a_legal_answer_or_a_flaw(kind, seat):
    seating, turn = seat_at(Script(), kind, seat)
    rng, outcomes = Random(kind.value), Counter()
    for _ in range(REPLIES):
        text = damaged(turn.ask, rng)
        try:
            answer = read_reply(Reply(text), turn, seating.names)
        except Unusable:
            outcomes["flaw"] += 1
            continue
        outcomes["answer"] += 1
        check_answer(turn.ask, answer, turn.view.events[0].board)
        assert SECRET not in repr(answer), text
    assert min(outcomes["flaw"], outcomes["answer"]) > REPLIES / 10
