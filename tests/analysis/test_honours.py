import pytest

from moonhollow.analysis.decisions import decisions
from moonhollow.analysis.honours import Feat, best_player, merits_by_seat
from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.timeline import Timeline
from moonhollow.analysis.wording import Wording
from moonhollow.text.catalogue import Language, Words
from tests.analysis.matches import SEER, VILLAGER, WOLF, last_vote, my_match, wild_match


def honours(record):
    timeline = Timeline(record)
    merits = merits_by_seat(timeline, lies_in(timeline))
    return best_player(merits, record.result.winners), merits


def test_the_seer_who_found_a_wolf_and_voted_both_out_is_best_despite_one_bad_vote():
    best, merits = honours(last_vote(WOLF))
    assert best == SEER
    assert [merit.feat for merit in merits[SEER]] == [
        Feat.FOUND,
        Feat.VOTED,
        Feat.VOTED,
        Feat.MISLED,
    ]


def test_the_wolf_who_led_the_last_exile_is_best_and_is_not_blamed_for_selling_a_packmate():
    best, merits = honours(last_vote(VILLAGER))
    assert best == WOLF
    assert [merit.feat for merit in merits[WOLF]] == [Feat.LED, Feat.VOTED, Feat.VOTED]


@pytest.mark.parametrize("seed", range(20))
def test_on_any_board_no_winner_did_more_than_the_best(seed):
    record = wild_match(seed)
    best, merits = honours(record)
    worths = {seat: sum(each.worth for each in merits[seat]) for seat in record.result.winners}
    assert worths.get(best, 0) == max([0, *worths.values()])


@pytest.mark.parametrize("language", Language)
def test_any_move_that_may_be_named_has_words(language):
    for record in (my_match(), *map(wild_match, range(10))):
        wording = Wording(record, Words(language))
        assert all(wording.move(each.kind, each.move) for each in decisions(record))
