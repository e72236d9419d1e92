"""The sampled belief of large boards against the exact one."""

import numpy as np
import pytest

from benchmarks.copilot import LARGE, errors, exact_and_sampled
from moonhollow.belief import packs
from moonhollow.belief.deals import Deals, deals_of
from moonhollow.belief.evidence import WOLVES, at_least, holds
from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import bot_tells
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.game import Game, Setup
from tests.bot.table import Table


@pytest.mark.parametrize(
    ("board", "count"),
    [(BOARDS["classic9"], 10_080), (BOARDS["classic12"], 831_600), (LARGE, 1_210_809_600)],
)
def test_every_deal_is_counted(board, count):
    assert deals_of(board).all.pattern.deal_count == count


def test_a_sample_is_near_the_exact_odds_and_is_certain_of_just_the_same():
    plays = Table(Setup(LARGE, 1), prose=False).play().plays
    views = [play.turn.view for play in plays[::12]]
    assert 0 < np.mean(errors(views)) < 0.015
    for exact, sampled in map(exact_and_sampled, views[::3]):
        for seat in LARGE.seats:
            for role in set(LARGE.roles):
                certain = {belief.chance(seat, role) for belief in (exact, sampled)}
                assert len(certain) == 1 or certain.isdisjoint({0, 1})


def test_with_no_evidence_a_sample_favours_no_seat():
    game = Game(Setup(LARGE, 0))
    seat = game.setup.roles.index(Role.VILLAGER) + 1
    wolf = Belief.of(game.view(seat), bot_tells()).wolf
    assert wolf == {s: 0 if s == seat else pytest.approx(1 / 3) for s in LARGE.seats}


def test_a_sample_that_no_deal_fits_is_drawn_again(monkeypatch):
    monkeypatch.setattr(packs, "MOST_WORK", 0)
    deals = Deals(LARGE.roles)
    # The tells all say that seats 1 and 2 are wolves, but one of them must be a villager.
    field = deals.empty_field.copy()
    field[:2, deals.is_wolf, 0] = 15
    belief = Belief(deals.all.given([at_least(1, {Role.VILLAGER}, {1, 2})]), field)
    assert 0.9 < belief.wolf[1] + belief.wolf[2] < 1
    assert belief.given([holds(1, WOLVES)]).wolf[2] == 0
