"""On any deck, neither what a feed gives nor when tells who is making a secret decision."""

import asyncio
from random import Random

import pytest

from moonhollow.match import feed as fed
from moonhollow.match import session as sessions
from moonhollow.match.seating import cast_table
from moonhollow.match.session import MatchSession
from moonhollow.players.spec import AGENT, RANDOM
from moonhollow.records.recorder import Recorder
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.game import Setup
from moonhollow.rules.night import SECRET_KINDS
from moonhollow.text.catalogue import Language
from tests.match.clients import Client, in_simulated_time
from tests.rules.wild import wild_board

WITH_SECRETS = [role for role in Role if role.spec.powers or role.spec.in_pack]


def seen(setup, viewer, other, secret_seconds):
    """What the viewer is given and when, and how many secret asks the other agent had."""
    told, secrets = [], []

    async def think(ask):
        is_secret = ask.seat == other and ask.kind in SECRET_KINDS
        secrets.extend([ask] * is_secret)
        await asyncio.sleep(secret_seconds if is_secret else 2)

    class Timed(Client):
        def take(self, item):
            super().take(item)
            if not isinstance(item, fed.Waiting):
                told.append((item, round(asyncio.get_running_loop().time(), 3)))

    async def play():
        players = dict.fromkeys(setup.board.seats, RANDOM) | {viewer: AGENT, other: AGENT}
        session = MatchSession(Recorder(cast_table(setup, Language.EN, players)))
        Timed(session, viewer, think), Client(session, other, think)
        await session.run()

    in_simulated_time(play)
    return told, len(secrets)


def tables(role, count):
    """Each with a viewer who shares no secret with the seat that has the role."""
    rng = Random(f"timing/{role}")
    while count:
        setup = Setup(wild_board(rng), rng.randrange(10**6))
        seats = dict(enumerate(setup.roles, 1))
        if role in setup.roles and len(seats) <= 12:
            other = setup.roles.index(role) + 1
            apart = [s for s in seats if not (role.spec.in_pack and seats[s].spec.in_pack)]
            if viewers := [seat for seat in apart if seat != other]:
                count -= 1
                yield setup, rng.choice(viewers), other


@pytest.mark.parametrize("role", WITH_SECRETS)
def test_how_long_a_secret_decision_takes_does_not_show(role):
    secrets = 0
    for table in tables(role, 8):
        (quick, count), (slow, _) = seen(*table, 0), seen(*table, 1.5)
        assert quick == slow, table
        secrets += count
    assert secrets or role is Role.KNIGHT


def test_without_the_padding_it_would(monkeypatch):
    monkeypatch.setattr(sessions.MatchSession, "_decision_seconds", lambda _: 0)
    setup = Setup(BOARDS["dream12"], 1)
    table = setup, *(setup.roles.index(role) + 1 for role in (Role.VILLAGER, Role.DREAMWEAVER))
    assert seen(*table, 0) != seen(*table, 1.5)
