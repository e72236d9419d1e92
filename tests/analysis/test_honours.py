import pytest

from moonhollow.analysis.honours import Feat, best_player
from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.timeline import Timeline
from tests.analysis.matches import SEER, VILLAGER, WOLF, last_vote, wild_match


def best_in(record):
    timeline = Timeline(record)
    return best_player(timeline, lies_in(timeline))


def test_the_seer_who_found_a_wolf_and_voted_both_out_is_best():
    best = best_in(last_vote(WOLF))
    assert (best.seat, [deed.feat for deed in best.merits]) == (
        SEER,
        [Feat.FOUND, *[Feat.VOTED] * 2],
    )


def test_the_wolf_who_led_the_last_exile_is_best():
    best = best_in(last_vote(VILLAGER))
    assert (best.seat, best.merits[0].feat) == (WOLF, Feat.LED)


@pytest.mark.parametrize("seed", range(20))
def test_on_any_board_it_is_a_winner_for_their_own_deeds(seed):
    record = wild_match(seed)
    if best := best_in(record):
        assert best.seat in record.result.winners
        assert {deed.seat for deed in best.merits} == {best.seat}
