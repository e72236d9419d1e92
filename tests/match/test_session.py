"""The asynchronous runner and its feeds, with any number of people and agents."""

import asyncio
from dataclasses import fields, is_dataclass
from itertools import pairwise
from random import Random

import pytest

from moonhollow.match import feed as fed
from moonhollow.match import session as sessions
from moonhollow.match.clock import TimeLimits
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table
from moonhollow.match.session import MatchSession
from moonhollow.players.random_player import RandomPlayer
from moonhollow.players.spec import AGENT, PERSON, RANDOM
from moonhollow.records.entries import Answered, Interrupted, MatchRecord, Nudged, Shown, Source
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Pace
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.game import Setup
from moonhollow.rules.refusals import RuleError
from moonhollow.rules.views import Lens
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from tests.match.clients import Client, in_simulated_time

BOARD = BOARDS["classic9"]
WOLF, SEER, WITCH, HUNTER, VILLAGER = 1, 4, 5, 6, 9
EVERYONE = dict.fromkeys(BOARD.seats, AGENT)


@pytest.fixture(autouse=True)
def short_nights(monkeypatch):
    monkeypatch.setattr(sessions, "MOST_PADDING_SECONDS", 0)


def table(outsiders, seed=3, **options):
    players = dict.fromkeys(BOARD.seats, RANDOM) | outsiders
    recorder = Recorder(cast_table(Setup(BOARD, seed, BOARD.roles), Language.EN, players))
    return recorder, MatchSession(recorder, **options)


def play(outsiders, first=None, **options):
    recorder, session = table(outsiders, **options)
    clients = {seat: Client(session, seat, first) for seat in outsiders}
    asyncio.run(session.run())
    return recorder.record, clients


def answers(record):
    return [entry for entry in record.entries if isinstance(entry, Answered)]


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0)


@pytest.mark.parametrize("outsiders", [EVERYONE, {1: PERSON, 4: PERSON, 5: AGENT}, {2: PERSON}])
@pytest.mark.parametrize("seed", range(3))
def test_it_plays_the_same_match_as_the_play_loop_whoever_answers_first(outsiders, seed):
    rng = Random(seed)
    record, _ = play(outsiders, lambda ask: asyncio.sleep(rng.random() / 1000), seed=seed)
    at_random = dict.fromkeys(BOARD.seats, RandomPlayer(None))
    assert record.events == play_match(record.header, at_random).events
    assert Recorder.restore(record).game.events == record.events


def test_each_feed_gives_its_seats_view_and_then_what_is_public():
    record, clients = play(EVERYONE)
    for seat, client in clients.items():
        assert tuple(client.events) == Lens(seat, stays=True).let_through(record.events)
        assert {item.ask.seat for item in client.all(fed.Asked)} == {seat}
        assert len(client.all(fed.Asked)) == len(client.all(fed.Released))
        assert client.items[-1] == fed.Closed()


def test_no_item_holds_a_position_in_the_log():
    for kind in fed.FeedItem.__args__:
        assert is_dataclass(kind)
        assert int not in [field.type for field in fields(kind)]


def test_a_seat_is_asked_only_when_it_has_been_given_its_whole_view():
    recorder, session = table(EVERYONE)
    complete = []

    async def compare(ask):
        complete.append(tuple(clients[ask.seat].events) == recorder.game.view(ask.seat).events)

    clients = {seat: Client(session, seat, compare) for seat in BOARD.seats}
    asyncio.run(session.run())
    assert set(complete) == {True}


def test_simultaneous_decisions_are_gathered_in_parallel():
    everyone = asyncio.Barrier(9)

    async def wait_for_the_rest(ask):
        if ask.kind is AskKind.RUN:
            await everyone.wait()

    assert play(EVERYONE, wait_for_the_rest, limits=TimeLimits(2, 3))[0].fallbacks == 0


def test_an_unanswered_ask_is_nudged_and_then_skipped_with_the_harmless_answer():
    async def hang_once(ask):
        if (ask.seat, ask.kind) == (2, AskKind.RUN):
            await asyncio.Future()

    record, clients = play({2: AGENT}, hang_once, limits=TimeLimits(0.3, 0.4))
    (skipped,) = [answer for answer in answers(record) if answer.source is Source.TIMEOUT]
    assert (skipped.seat, skipped.kind, skipped.move) == (2, AskKind.RUN, None)
    assert clients[2].all(fed.Reminded | fed.TimeUp) == [fed.Reminded(), fed.TimeUp()]
    assert Nudged(2, skipped.number) in record.entries


@pytest.mark.parametrize(("player", "fallbacks"), [(PERSON, 0), (AGENT, 1)])
def test_people_may_be_let_off_the_clock_and_agents_are_not(player, fallbacks):
    async def dawdle(ask):
        if ask.kind is AskKind.RUN:
            await asyncio.sleep(0.4)

    record, _ = play({1: player}, dawdle, limits=TimeLimits(0.2, 0.3, bind_people=False))
    assert record.fallbacks == fallbacks


def test_a_persons_clock_starts_when_they_have_seen_everything():
    recorder, session = table({SEER: PERSON}, limits=TimeLimits(0.1, 0.2))
    client = Client(session, SEER, pace=Pace.MANUAL)

    async def read_slowly():
        playing = asyncio.create_task(session.run())
        await asyncio.sleep(0.4)
        assert not client.all(fed.Asked)
        await until(lambda: client.feed.advance() or playing.done())

    asyncio.run(read_slowly())
    assert recorder.record.fallbacks == 0


def test_an_illegal_stale_or_doubled_answer_is_refused_and_changes_nothing():
    refused = []

    async def misbehave(ask):
        feed = client.feed
        for wrong in [(ask, Answer(99)), *((old, Answer(None)) for old in refused[-1:])]:
            with pytest.raises(RuleError):
                feed.answer(*wrong)
        refused.append(ask)

    recorder, session = table({SEER: AGENT})
    client = Client(session, SEER, misbehave)
    asyncio.run(session.run())
    assert len(refused) == sum(answer.seat == SEER for answer in answers(recorder.record)) > 1
    assert recorder.record.fallbacks == 0


@pytest.mark.parametrize("queue", [None, "test"])
def test_a_player_that_fails_or_cheats_loses_only_that_move(queue):
    class Misbehaving(RandomPlayer):
        def decide(self, turn):
            if (turn.ask.seat, turn.ask.kind) == (1, AskKind.RUN):
                raise RuntimeError
            is_cheating = (turn.ask.seat, turn.ask.kind) == (2, AskKind.RUN)
            return Answer(99) if is_cheating else super().decide(turn)

    recorder, session = table(
        {}, players=dict.fromkeys(BOARD.seats, Misbehaving(None)), queue=queue
    )
    asyncio.run(session.run())
    assert [a.seat for a in answers(recorder.record) if a.source is Source.FALLBACK] == [1, 2]


def test_a_seat_that_nobody_fills_is_named():
    _, session = table({1: PERSON, 6: AGENT})
    Client(session, 1)
    with pytest.raises(InputError, match="Seat 6"):
        asyncio.run(session.run())


def test_a_living_seat_cannot_look_elsewhere_or_skip():
    _, session = table({VILLAGER: PERSON})
    client = Client(session, VILLAGER)
    for peek in (lambda: client.feed.watch("god"), client.feed.skip_to_end):
        with pytest.raises(RuleError):
            peek()
    assert len(client.all(fed.Joined)) == 1


def test_each_person_goes_on_from_their_own_place():
    recorder, _ = table({1: PERSON, 2: PERSON})
    recorder.note(Shown(2, 1))
    recorder.note(Shown(len(recorder.game.events), 2))
    session = MatchSession(Recorder.restore(MatchRecord(recorder.header, tuple(recorder.entries))))
    first, second = Client(session, 1), Client(session, 2)
    assert first.events == list(recorder.game.events[:2])
    assert tuple(second.events) == recorder.game.view(2).events


@pytest.mark.parametrize("reader", [WOLF, VILLAGER])
def test_a_shared_table_waits_for_a_slow_reader_whatever_their_role(reader):
    recorder, session = table({reader: PERSON, SEER: AGENT})
    person, _ = Client(session, reader, pace=Pace.MANUAL), Client(session, SEER)

    async def stop_at_the_first_speech():
        playing = asyncio.create_task(session.run())
        await until(
            lambda: (
                isinstance(person.events[-1:] and person.events[-1], ev.Spoke)
                or person.feed.advance()
            )
        )
        await asyncio.sleep(0.1)
        playing.cancel()

    asyncio.run(stop_at_the_first_speech())
    assert sum(isinstance(event, ev.Spoke) for event in recorder.game.events) == 1


def test_a_wolf_acts_out_of_turn_and_an_agents_open_ask_is_withdrawn():
    recorder, session = table(dict.fromkeys(BOARD.seats, AGENT))

    async def blow_up_as_another_speaks(ask):
        if ask.kind is AskKind.CAMPAIGN and ask.seat != WOLF and clients[WOLF].feed.interrupts:
            assert clients[VILLAGER].feed.interrupts == ()
            clients[WOLF].feed.interrupt(Act.SELF_DESTRUCT)
            await asyncio.Future()

    clients = {seat: Client(session, seat, blow_up_as_another_speaks) for seat in BOARD.seats}
    asyncio.run(session.run())
    assert Interrupted(WOLF, Act.SELF_DESTRUCT) in recorder.entries
    assert recorder.record.fallbacks == 0


def timeline(viewer, other, seconds, moves=lambda ask: None):
    """When the viewer is told of each day and asked each secret, beside one other agent."""

    class Harmless:
        def decide(self, turn):
            return Answer(moves(turn.ask) or turn.ask.harmless)

    async def think(ask):
        await asyncio.sleep(seconds[ask.seat != viewer])
        return Answer(moves(ask) or ask.harmless)

    class Timed(Client):
        def take(self, item):
            super().take(item)
            kind = type(getattr(item, "event", None))
            if kind in (ev.NightFell, ev.DayBroke, ev.Exiled, ev.FloorOpened):
                times.append((kind, asyncio.get_running_loop().time()))

    async def play():
        bots = dict.fromkeys(set(BOARD.seats) - {viewer, other}, Harmless())
        _, session = table({viewer: AGENT, other: AGENT}, players=bots)
        Timed(session, viewer, think), Client(session, other, think)
        await session.run()

    times = []
    in_simulated_time(play)
    return times


def lengths(times, start, end):
    pairs = pairwise(times)
    return [round(after - before, 3) for (a, before), (b, after) in pairs if (a, b) == (start, end)]


@pytest.mark.parametrize("viewer", [VILLAGER, WOLF, WITCH])
@pytest.mark.parametrize("seconds", [(8, 0), (0, 0), (1, 2), (25, 1)])
def test_a_night_lasts_as_long_whichever_role_the_other_agent_has(viewer, seconds):
    others = {VILLAGER - 1, SEER, WITCH} | ({WOLF} if viewer != WOLF else set())
    nights = [
        lengths(timeline(viewer, other, seconds), ev.NightFell, ev.DayBroke)
        for other in others - {viewer}
    ]
    assert len(nights[0]) == 3
    assert all(each == nights[0] for each in nights)


def test_a_hunter_who_holds_fire_takes_no_longer_than_a_villager_to_leave():
    def wait_after_exile(other):
        def exile(ask):
            return other if ask.kind is AskKind.VOTE and other in ask.options else None

        return lengths(timeline(VILLAGER, other, (1, 1), exile), ev.Exiled, ev.NightFell)

    assert wait_after_exile(HUNTER) == wait_after_exile(VILLAGER - 1) != []


def test_no_agent_is_asked_while_the_clock_is_paused():
    _, session = table({WOLF: AGENT})
    agent, _ = Client(session, WOLF), Client(session, None, pace=Pace.MANUAL)
    session.clock.pause()

    async def wait_in_the_lobby():
        playing = asyncio.create_task(session.run())
        await asyncio.sleep(0.1)
        assert not agent.all(fed.Asked)
        session.clock.resume()
        await until(lambda: agent.all(fed.Asked))
        playing.cancel()

    asyncio.run(wait_in_the_lobby())
