from dataclasses import replace

import pytest

from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.moves import deeds_of
from moonhollow.analysis.suspicion import suspicion_from
from moonhollow.analysis.timeline import Reel
from moonhollow.records.entries import Answered, GaveUp, Interrupted, Shown
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.speech import Speech
from moonhollow.text.errors import InputError
from tests.analysis.matches import (
    SEER,
    VILLAGER,
    WOLF,
    Story,
    left_at,
    my_match,
    wild_match,
    with_person,
)
from tests.rules.twins import Change, twins


@pytest.mark.parametrize("seed", range(15))
def test_every_move_stands_once_where_its_seat_saw_it(seed):
    record = wild_match(seed)
    reel = Reel(record)
    deeds = deeds_of(reel)
    assert len(deeds) == sum(isinstance(e, Answered | Interrupted) for e in record.entries)
    for deed in deeds:
        assert deed.place in reel.places(deed.seat)
        event = reel.event(deed.place)
        if isinstance(deed.move, Speech):
            assert (event.seat, event.speech) == (deed.seat, deed.move)
        elif deed.kind in (AskKind.VOTE, AskKind.ELECT):
            assert (deed.seat, deed.move) in event.votes


def test_a_dead_seat_sees_and_suspects_nothing_more():
    story = Story()
    story.night(attack=VILLAGER)
    story.exile(WOLF)
    story.night(attack=SEER)
    story.until(AskKind.VOTE)
    reel = Reel(story.record)
    end, last_seen = len(reel) - 1, reel.places(VILLAGER)[-1]
    assert reel.is_frozen(VILLAGER, end)
    assert not reel.is_frozen(VILLAGER, last_seen)
    assert not any(isinstance(event, ev.Exiled) for event in reel.seen(VILLAGER, end))
    assert max(suspicion_from(reel, VILLAGER)) == last_seen
    assert max(suspicion_from(reel, "public")) == end


def test_a_seat_suspects_on_what_it_knew_at_the_time():
    story = Story()
    story.night(check=WOLF)
    reel = Reel(story.record)
    checked = next(p for p in range(len(reel)) if isinstance(reel.event(p), ev.Checked))
    own = suspicion_from(reel, SEER)
    assert own[reel.latest(SEER, checked - 1)][WOLF] == pytest.approx(2 / 6)
    assert own[checked][WOLF] == pytest.approx(1)
    assert suspicion_from(reel, "god")[checked][WOLF] == pytest.approx(2 / 7)


@pytest.mark.parametrize("change", Change)
def test_an_unfinished_match_is_the_same_whatever_its_secrets(change):
    def studied(record, seat):
        record = with_person(record, seat)
        if record.result:
            nights = (n for n, e in enumerate(record.events, 1) if isinstance(e, ev.NightFell))
            record = left_at(record, max(nights))
        reel = Reel(replace(record, entries=(*record.entries, Shown(len(record.events)))))
        deeds = [(deed.place, deed.move, deed.motive) for deed in deeds_of(reel)]
        return reel.viewpoints, reel.events, deeds, lies_in(reel), suspicion_from(reel, seat)

    for pair in twins(change, 2, board=DEFAULT_BOARD):
        assert studied(pair.first, pair.seat) == studied(pair.second, pair.seat)


def test_an_unfinished_match_ends_where_its_show_did_until_it_is_given_up():
    story = Story()
    story.night(attack=VILLAGER)
    record = with_person(story.record, VILLAGER)
    assert not any(isinstance(event, ev.Dawn) for event in Reel(record).events)
    assert Reel(record).viewpoints == [VILLAGER]
    given_up = Reel(replace(record, entries=(*record.entries, GaveUp())))
    assert given_up.events == tuple(record.events)
    assert given_up.viewpoints == ["god", "public", *range(1, 8)]


def test_a_record_that_has_been_altered_is_refused():
    record = left_at(my_match(), 60)
    entries = [replace(e, day=9) if isinstance(e, ev.NightFell) else e for e in record.entries]
    with pytest.raises(InputError, match="not what the recorded answers"):
        Reel(replace(record, entries=tuple(entries)))
