"""A person on the open floor, through their feed."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from moonhollow.match import feed as fed
from moonhollow.match.clock import TimeLimits
from moonhollow.match.seating import cast_table, seat_players
from moonhollow.match.session import MatchSession
from moonhollow.players.spec import AGENT, PERSON
from moonhollow.records.entries import Answered
from moonhollow.records.match_file import read_match, write_match
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import HAND_KINDS, Act, AskKind
from moonhollow.rules.boards import DEFAULT_BOARD, Role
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
    recorder, _, remarks = play(seed, lambda feed: feed.hand.put_up(), stating(f"ask {OTHER} why"))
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


def test_a_seat_that_has_run_out_of_time_is_offered_the_floor_no_more():
    recorder = Recorder(cast_table(Setup(BOARD, 0, BOARD.roles), Language.EN, {ME: AGENT}))
    session = MatchSession(recorder, limits=TimeLimits(0.001, 0.002))
    session.open_feed(ME, lambda item: None)
    asyncio.run(session.run())
    missed = [e.kind for e in recorder.entries if isinstance(e, Answered) and e.source == "timeout"]
    assert AskKind.SPEAK in missed
    assert AskKind.REMARK not in missed


def test_at_a_shared_table_the_pack_has_no_last_call_which_the_others_would_wait_for():
    seats = {ME: AGENT, OTHER: AGENT}
    recorder = Recorder(cast_table(Setup(BOARD, 0, BOARD.roles), Language.EN, seats))
    session, asked = MatchSession(recorder), []

    async def until_morning():
        attacks = asyncio.Event()

        async def say_nothing(ask):
            asked.append(ask.kind)
            if ask.kind is AskKind.ATTACK:
                attacks.set()
            return Answer(ask.harmless)

        for seat in seats:
            Client(session, seat, say_nothing)
        playing = asyncio.create_task(session.run())
        await attacks.wait()
        playing.cancel()

    asyncio.run(until_morning())
    assert asked.count(AskKind.WOLF_TALK) == len(seats)


def test_a_villager_who_moves_on_does_not_silence_the_pack():
    villager = BOARD.roles.index(Role.VILLAGER) + 1
    header = cast_table(Setup(BOARD, 0, BOARD.roles), Language.EN, {villager: PERSON})
    recorder, players = Recorder(header), seat_players(header)

    def eager(turn):
        is_hand = turn.ask.kind is AskKind.PACK_HAND
        person.feed.hand.move_on()
        return Answer(Act.RAISE_HAND) if is_hand else players[ME].decide(turn)

    session = MatchSession(recorder, players | {ME: SimpleNamespace(decide=eager)})
    person = Client(session, villager)
    asyncio.run(session.run())
    assert any(isinstance(e, ev.WolfSpoke) and e.round == 2 for e in recorder.game.events)
