import weakref
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import islice
from random import Random

import pytest

from benchmarks.copilot import LARGE
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.belief.priors import PRIORS
from moonhollow.belief.tells import Tells, people_tells
from moonhollow.copilot.advice import Assumption, Suppose, advise
from moonhollow.rules import events as ev
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD, Role
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.views import View, seen_from
from tests.belief.tables import (
    TWO_SEERS,
    babbled_log,
    babbling_turns,
    dawn,
    exile,
    night,
    position,
    reveal,
    says,
)
from tests.rules.wild import play_wildly

RULES_ONLY = Tells.of(dict.fromkeys(PRIORS, 0.0))


def belief(*events, tells=RULES_ONLY, **fields):
    return Belief.of(position(*events, **fields).view(), tells)


def is_true(count, deal):
    return count.least <= sum(deal[seat - 1] in count.roles for seat in count.seats) <= count.most


@pytest.mark.parametrize("seed", range(0, 120, 20))
def test_the_facts_never_rule_out_the_true_deal(seed):
    for game, _ in map(play_wildly, range(seed, seed + 20)):
        for seat in game.setup.board.seats:
            tracker = Tracker(RULES_ONLY).follow(seen_from(seat, game.events[:-1]))
            facts = [*tracker.private.facts, *tracker.public_facts]
            assert all(is_true(fact.condition, game.setup.roles) for fact in facts)
            assert not tracker.possible().refused


@pytest.mark.parametrize("board", [*BOARDS.values(), LARGE], ids=lambda board: board.name)
def test_nonsense_brings_neither_nan_nor_false_certainty(board):
    for game, ask in islice(babbling_turns(board, 3), 0, None, 5):
        found = Belief.of(game.view(ask.seat), people_tells())
        assert sum(found.wolf.values()) == pytest.approx(board.wolf_count)
        for seat, role in enumerate(game.setup.roles, 1):
            assert 0 < found.chance(seat, role) <= 1


def test_a_shot_proves_nobody_where_the_wolf_king_can_shoot_too():
    events = dawn(), exile(2), {"type": "shot", "day": 1, "seat": 2, "target": 3}
    found = belief(*events, board="wolfking12")
    assert 0 < found.wolf[2] == found.chance(2, Role.WOLF_KING) < 1
    assert found.chance(2, Role.WOLF_KING, Role.HUNTER) == pytest.approx(1)
    assert belief(*events, board="wolfking12", role="hunter").wolf[2] == 1


def test_a_wolf_knows_who_the_king_is():
    game = Game(Setup(BOARDS["wolfking12"], 0))
    wolf, king = (game.setup.roles.index(role) + 1 for role in (Role.WEREWOLF, Role.WOLF_KING))
    assert Belief.of(game.view(wolf), people_tells()).chance(king, Role.WOLF_KING) == 1


def test_deals_are_drawn_by_their_chances():
    found, rng = belief(*TWO_SEERS, tells=people_tells()), Random(0)
    deals = [found.deal(rng) for _ in range(300)]
    assert all(sorted(deal) == sorted(DEFAULT_BOARD.roles) for deal in deals)
    for seat, role in ((2, Role.SEER), (3, Role.WEREWOLF), (5, Role.WITCH), (1, Role.VILLAGER)):
        share = sum(deal[seat - 1] is role for deal in deals) / len(deals)
        assert share == pytest.approx(found.chance(seat, role), abs=0.09)


def test_with_no_evidence_the_others_are_alike():
    found = belief()
    assert found.wolf == {1: 0} | dict.fromkeys(range(2, 10), pytest.approx(3 / 8))
    assert found.chance(2, Role.SEER) == pytest.approx(1 / 8)
    assert found.chance(2, Role.GUARD) == 0
    assert [chance for _, chance in found.teams(99)] == pytest.approx([1 / 56] * 56)


def test_checks_are_certain():
    found = belief(night(check=4, is_wolf=True), night(2, check=5, is_wolf=False), role="seer")
    assert (found.wolf[4], found.wolf[5], found.wolf[6]) == (1, 0, pytest.approx(2 / 6))


def test_two_deaths_in_a_night_mean_that_the_witch_was_alive():
    found = belief(dawn(2), exile(3), dawn(4, 5, day=2))
    assert found.chance(2, Role.WITCH) == found.chance(3, Role.WITCH) == 0
    assert found.chance(4, Role.WITCH) > 0


def test_a_game_that_goes_on_has_a_wolf_left():
    shown = [dawn(2, 3), reveal(2, "werewolf"), reveal(3, "werewolf")]
    assert belief(*shown).wolf[4] > 0
    assert belief(*shown, exile(4)).wolf[4] == 0


def test_a_witch_knows_of_a_living_guard_when_her_victim_lives_unaided():
    events = dawn(2), exile(3), night(2, kill=4), dawn(day=2)
    found = belief(*events, role="witch", board="guard9")
    assert found.chance(2, Role.GUARD) == found.chance(3, Role.GUARD) == 0


def test_a_guard_knows_of_a_living_witch_when_his_ward_dies():
    events = dawn(2), night(2, guard=4), dawn(4, day=2)
    assert belief(*events, role="guard", board="guard9").chance(2, Role.WITCH) == 0


def test_wolves_know_that_the_poisoned_seat_is_not_the_witch():
    found = belief(night(kill=4), dawn(4, 5), role="werewolf", pack=[1, 2, 3])
    assert found.chance(5, Role.WITCH) == 0 < found.chance(4, Role.WITCH)


def test_an_uncontested_seer_is_believed_but_not_for_certain():
    rest = [says(seat, "villager") for seat in range(3, 10)]
    found = belief(dawn(), says(2, "seer", ("checked_wolf", 3)), *rest, tells=people_tells())
    assert 0.7 < found.chance(2, Role.SEER) < 1
    assert 0.7 < found.wolf[3] < 1


def test_assumptions_hold_and_impossible_ones_are_reported():
    def assuming(*assumptions):
        return advise(position(*TWO_SEERS).view(), people_tells(), None, assumptions)

    seer = Assumption(2, Suppose.ROLE, Role.SEER)
    assert assuming(seer).wolf[3] > 0.95
    assert assuming(Assumption(3, Suppose.GOOD)).wolf[3] == 0
    assert assuming(Assumption(5, Suppose.LYING)).wolf[5] > assuming().wolf[5] + 0.2
    assert assuming(Assumption(9, Suppose.LYING)).wolf[9] == 1
    absurd = (
        Assumption(3, Suppose.ROLE, Role.SEER),
        Assumption(1, Suppose.WOLF),
        Assumption(4, Suppose.ROLE, Role.GUARD),
        Assumption(44, Suppose.GOOD),
    )
    found = assuming(seer, *absurd)
    assert (found.impossible, found.wolf) == (absurd, assuming(seer).wolf)


def test_an_outsider_knows_no_secrets():
    wolf = position(*TWO_SEERS, seat=3, role="werewolf", pack=[3, 4, 7]).view().events
    villager = position(*TWO_SEERS).view().events
    assert Belief.public(wolf, people_tells()).wolf == Belief.public(villager, people_tells()).wolf


def test_nothing_of_a_match_is_kept_once_no_tracker_follows_it():
    tracker = Tracker(people_tells()).follow(position(*TWO_SEERS).view().events)
    ledger = weakref.ref(tracker.ledger)
    del tracker
    assert ledger() is None


def test_trackers_that_share_a_match_agree_with_reading_it_afresh():
    trackers = {seat: Tracker(people_tells()) for seat in DEFAULT_BOARD.seats}
    for game, ask in babbling_turns(DEFAULT_BOARD, 5):
        view = game.view(ask.seat)
        alone = Belief.of(deepcopy(view), people_tells())
        assert trackers[ask.seat].follow(view.events).belief().wolf == alone.wolf


def test_a_tracker_can_go_back_or_down_another_path():
    events = position(*TWO_SEERS).view().events
    tracker = Tracker(people_tells())
    for path in (events, events[:5], (*events[:5], ev.Exiled(3), events[-1]), events):
        alone = Belief.of(View(1, deepcopy(path)), people_tells())
        assert tracker.follow(path).belief().wolf == alone.wolf


def test_threads_reading_one_match_at_different_moments_do_not_mix():
    log = babbled_log(DEFAULT_BOARD, 6)
    cuts = range(12, len(log), 9)
    views = [View(seat, seen_from(seat, log[:cut])) for cut in cuts for seat in (1, 5)]
    alone = [Belief.of(deepcopy(view), people_tells()).wolf for view in views]
    with ThreadPoolExecutor(4) as pool:
        together = pool.map(lambda view: Belief.of(view, people_tells()).wolf, views * 3)
    assert list(together) == alone * 3
