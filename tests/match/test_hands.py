"""A person on the open floor, through their feed."""

import asyncio
from dataclasses import replace

import pytest

from moonhollow.match import feed as fed
from moonhollow.match.seating import cast_table
from moonhollow.match.session import MatchSession
from moonhollow.players.spec import PERSON
from moonhollow.records.match_file import read_match, write_match
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import HAND_KINDS, AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.game import Setup
from moonhollow.text.catalogue import Language
from tests.bot.table import stating
from tests.match.clients import Client

BOARD = DEFAULT_BOARD.with_rules(replace(DEFAULT_BOARD.rules, open_floor=True, sheriff=False))
ME, OTHER = 1, 2
"""Both wolves, who live to see the first floor."""


def play(seed, at_the_opening=lambda feed: None, remark=None):
    recorder = Recorder(cast_table(Setup(BOARD, seed, BOARD.roles), Language.EN, {ME: PERSON}))

    class Person(Client):
        def take(self, item):
            super().take(item)
            if isinstance(item, fed.Happened) and item.event == ev.FloorOpened(AskKind.REMARK, ()):
                at_the_opening(self.feed)

    async def speak(ask):
        return Answer(remark) if ask.kind is AskKind.REMARK else None

    session = MatchSession(recorder)
    person = Person(session, ME, speak)
    asyncio.run(session.run())
    events = recorder.game.events
    first_day = events[: next(i for i, e in enumerate(events) if isinstance(e, ev.BallotCounted))]
    remarks = [e.seat for e in first_day if isinstance(e, ev.Spoke) and e.kind is AskKind.REMARK]
    return recorder, [item.ask.kind for item in person.all(fed.Asked)], remarks


@pytest.mark.parametrize("seed", range(4))
def test_a_person_is_never_asked_for_a_hand_and_has_the_last_call(seed):
    _, asked, _ = play(seed)
    assert HAND_KINDS.isdisjoint(asked)
    assert asked[asked.index(AskKind.VOTE) - 1] is AskKind.REMARK


@pytest.mark.parametrize("seed", range(4))
def test_a_person_cuts_in_is_answered_and_the_record_replays(seed, tmp_path):
    recorder, _, remarks = play(seed, lambda feed: feed.raise_hand(), stating(f"ask {OTHER} why"))
    place = remarks.index(ME)
    assert place <= 2
    assert remarks[place + 1] == OTHER
    write_match(tmp_path / "match.jsonl", recorder.record)
    assert Recorder.restore(read_match(tmp_path / "match.jsonl")).record == recorder.record


@pytest.mark.parametrize("seed", range(4))
def test_a_person_can_move_straight_on_to_the_vote(seed):
    _, asked, remarks = play(seed, lambda feed: feed.move_on())
    assert AskKind.REMARK not in asked
    assert remarks == []
