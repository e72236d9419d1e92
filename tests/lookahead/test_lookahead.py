"""Worlds, the value, the forecast of a ballot, and what each move is worth."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import Tells, people_tells
from moonhollow.copilot.outlook import Outlook
from moonhollow.lookahead.counting import misses_to_spare
from moonhollow.lookahead.course import course_of
from moonhollow.lookahead.scene import Fate, Time
from moonhollow.lookahead.value import Inputs, Outcome, shipped_value, traits_of
from moonhollow.lookahead.worlds import Worlds
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.roles.spec import Effect
from tests.belief.tables import TWO_SEERS, dawn, exile, night, position, says
from tests.bot.table import sample
from training.opponents import network

DEAL = tuple(map(Role, ("werewolf " * 3 + "seer witch hunter" + " villager" * 3).split()))
EVERYONE = (None, *range(1, 10))


def outlook(*events, **fields):
    return Outlook.of(position(*events, **fields).view(), people_tells())


def village_chance(*dead):
    outcome = Outcome(dict.fromkeys(dead, Fate.FALLING))
    inputs = Inputs.of(outlook().foresight.scene, Time.DUSK, [outcome], traits_of(DEAL)[None])
    return shipped_value().chances(inputs)[0, 0]


@pytest.mark.parametrize("board", ["classic9", "guard9", "wolfking12"])
def test_drawn_deals_are_legal_and_as_likely_as_the_belief_says(board):
    belief = Belief.of(position(*TWO_SEERS, board=board).view(), Tells.of({}))
    roles, seats = belief.possible.deals.roles, belief.possible.deals.seats
    deals = belief.draw(np.random.default_rng(0).random((1 + len(seats), 4000)))
    assert all(Counter(roles[r] for r in deal) == Counter(BOARDS[board].roles) for deal in deals)
    for seat in seats:
        for place, role in enumerate(roles):
            share = (deals[:, seat - 1] == place).mean()
            assert share == pytest.approx(belief.chance(seat, role), abs=0.04)
            assert belief.allows(seat, role) or not share


def test_a_few_worlds_give_each_seat_its_chance_of_being_a_wolf():
    belief = outlook(*TWO_SEERS).belief
    traits, weights, *_ = Worlds.of(belief, 40, luck=7)
    assert weights.sum() == pytest.approx(1)
    assert weights @ traits[:, :, 0] == pytest.approx(list(belief.wolf.values()), abs=0.02)


def test_the_value_is_exact_where_the_rules_end_the_match():
    assert village_chance(1, 2, 3) == 1
    assert village_chance(4, 5, 6) == village_chance(7, 8, 9) == 0
    assert village_chance(1, 2, 3, 7, 8, 9) == 0


def test_the_village_gains_by_a_wolfs_exile_and_loses_by_its_own():
    assert village_chance(1, 2) > village_chance(1) > village_chance(7) > village_chance(7, 8)


def test_training_and_play_work_out_the_same_value():
    table = sample()[0]
    *moments, _ = course_of(table.game.events, table.setup.roles, people_tells())
    flat = np.array([moment.inputs.flat()[0, 0] for moment in moments])
    played = [moment.chance(shipped_value()) for moment in moments]
    assert network.forward(shipped_value(), flat)[2] == pytest.approx(played, abs=1e-4)


def test_the_value_foretells_matches_that_it_never_saw():
    errors = [
        moment.chance(shipped_value()) - (table.game.result.winner is ev.Winner.VILLAGE)
        for table in sample()
        for moment in course_of(table.game.events, table.setup.roles, people_tells())
    ]
    assert np.mean(np.square(errors)) < 0.21  # Guessing scores 0.25.


def test_the_forecast_follows_the_calls_and_a_vote_matters_only_in_a_close_ballot():
    def gain(on_two, on_three):
        calls = [says(seat, ("vote", 2)) for seat in on_two]
        seen = outlook(*calls, *(says(seat, ("vote", 3)) for seat in on_three))
        exiles = seen.ballot.exiles_if([1])
        return max(seen.ballot.exiles(), key=seen.ballot.exiles().get), exiles[2, 2] - exiles[1, 2]

    (leader, settled), (_, close) = gain(range(3, 10), [2]), gain((3, 4, 5, 6), (2, 7, 8, 9))
    assert leader == 2
    assert settled < 0.01 < 0.5 < close


def test_a_poison_is_worth_most_on_a_known_liar():
    first = night(kill=4, heal=4), dawn(), says(6, "witch"), exile(5), night(2)
    chances = outlook(*first, role="witch").chances(Ask(1, 1, AskKind.POTION, EVERYONE))
    assert max(chances, key=chances.get) == 6


def test_the_antidote_is_worth_the_match_when_the_victim_is_the_last_villager():
    shown = [{"type": "reveal", "day": 1, "seat": s, "role": "villager"} for s in (7, 8, 9)]
    events = night(kill=7), dawn(7), exile(8), *shown, night(2, kill=9)
    seen = outlook(*events, role="witch")
    chances = seen.chances(Ask(1, 1, AskKind.POTION, (None, Act.HEAL)))
    assert chances[None] == pytest.approx(0, abs=1e-6)
    assert chances[Act.HEAL] > 0.01


def test_an_outsider_tells_the_potions_from_the_nights_dead():
    def potions(*events):
        return outlook(*events).foresight.scene.potions

    assert potions(dawn(2)) == {Effect.HEAL, Effect.POISON}
    assert potions(dawn()) == {Effect.POISON}
    assert potions(dawn(2, 3)) == {Effect.HEAL}


def test_a_claim_that_nobody_contests_clears_and_a_contested_one_divides():
    scene = outlook().foresight.scene
    alone, contested = scene.with_claim(2, Role.WITCH), scene.with_claim(2, Role.WITCH, 3)
    assert alone.table[2] < 0.1 < scene.table[4] < alone.table[4]
    assert (contested.table[2], contested.table[3]) == pytest.approx((0.5, 0.5))
    assert sum(contested.table.values()) == pytest.approx(3, abs=0.01)


@pytest.mark.parametrize(
    ("board", "heads", "misses"),
    [
        ("village9", (2, 4, 2), 1),
        ("village9", (1, 2, 0), 0),
        ("classic9", (1, 3, 3), 2),
        ("classic9", (1, 3, 1), 0),
        ("classic9", (2, 2, 2), 0),
    ],
)
def test_the_misses_that_the_village_can_afford(board, heads, misses):
    assert misses_to_spare(BOARDS[board], *heads) == misses


def test_other_worlds_give_nearly_the_same_chances():
    seen, ask = outlook(*TWO_SEERS), Ask(1, 1, AskKind.VOTE, EVERYONE)
    assert replace(seen, luck=4000).chances(ask) == pytest.approx(seen.chances(ask), abs=0.02)
