"""The runner for a table of friends, in simulated time."""

import asyncio
from random import Random

import pytest

from moonhollow.match import feed as fed
from moonhollow.match import lockstep
from moonhollow.match.lockstep import Lockstep, Timers
from moonhollow.match.seating import cast_table, luck_for
from moonhollow.players.player import Turn
from moonhollow.players.random_player import RandomPlayer
from moonhollow.players.spec import GUEST, RANDOM
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.game import Setup
from moonhollow.rules.night import SECRET_KINDS
from moonhollow.rules.views import View
from moonhollow.text.catalogue import Language
from tests.match.clients import in_simulated_time
from tests.rules.wild import wild_board


@pytest.fixture(autouse=True)
def no_threads(monkeypatch):
    async def at_once(work, _):
        return work()

    monkeypatch.setattr(lockstep, "in_background", at_once)


def play(setup, people, secret_seconds=1, move=lambda ask: None):
    """The record, and for each person every event with its time."""
    seen = {seat: [] for seat in people}
    players = dict.fromkeys(setup.board.seats, RANDOM) | dict.fromkeys(people, GUEST)
    recorder = Recorder(cast_table(setup, Language.EN, players))

    async def run():
        loop, session = asyncio.get_running_loop(), Lockstep(recorder, Timers(), lambda: None)

        def answer(ask):
            view = View(ask.seat, tuple(event for event, _ in seen[ask.seat]))
            turn = Turn(ask, view, luck_for(setup.seed, ask))
            feeds[ask.seat].answer(ask, move(ask) or RandomPlayer(None).decide(turn))

        def client(seat):
            def take(item):
                if isinstance(item, fed.Happened):
                    seen[seat].append((item.event, round(loop.time(), 3)))
                elif isinstance(item, fed.Asked):
                    seconds = secret_seconds if item.ask.kind in SECRET_KINDS else 1
                    loop.call_later(seconds, answer, item.ask)

            return take

        feeds = {seat: session.open_feed(seat, client(seat)) for seat in people}
        await session.run()

    in_simulated_time(run)
    return recorder.record, seen


@pytest.mark.parametrize("seed", range(60))
def test_on_any_deck_a_person_who_is_there_makes_every_move_of_their_own(seed):
    rng = Random(seed)
    board = wild_board(rng)
    record, _ = play(Setup(board, seed), rng.sample(board.seats, rng.randint(1, len(board.roles))))
    assert (bool(record.result), record.fallbacks) == (True, 0)


def test_a_white_wolf_king_who_breaks_off_the_election_is_asked_whom_to_take():
    def move(ask):
        wanted = {AskKind.RUN: Act.RUN, AskKind.CAMPAIGN: Act.SELF_DESTRUCT}.get(ask.kind)
        return Answer(wanted or (ask.targets[-1] if ask.kind is AskKind.TAKE else ask.harmless))

    setup = Setup(BOARDS["whitewolf12"], 1)
    king = setup.roles.index(Role.WHITE_WOLF_KING) + 1
    record, _ = play(setup, [king], move=move)
    assert any(isinstance(event, ev.Taken) and event.seat == king for event in record.events)
    assert record.fallbacks == 0


def test_a_lover_cannot_tell_how_long_cupid_took():
    setup = Setup(BOARDS["lovers10"], 1)
    cupid, lover = (setup.roles.index(role) + 1 for role in (Role.CUPID, Role.VILLAGER))

    def move(ask):
        pairs = (x for x in ask.options if isinstance(x, tuple) and lover in x and cupid not in x)
        return Answer(next(pairs)) if ask.kind is AskKind.BIND else None

    quick, slow = (play(setup, [cupid, lover], seconds, move)[1][lover] for seconds in (1, 4))
    assert any(isinstance(event, ev.LoversMet) for event, _ in quick)
    assert quick == slow
