import os
from dataclasses import replace
from random import Random

import pytest

from moonhollow.analysis.decisions import decisions
from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.timeline import Timeline, moves_in
from moonhollow.analysis.wording import Wording
from moonhollow.records.entries import Answered, GaveUp, Interrupted, Shown
from moonhollow.records.match_file import as_file, read_match, write_match
from moonhollow.records.summaries import summarise
from moonhollow.records.transcript import as_markdown
from moonhollow.records.web_page import as_web_page
from moonhollow.rules import events as ev
from moonhollow.rules.asks import HAND_KINDS, AskKind
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from tests.analysis.matches import (
    HUNTER,
    OTHER_WOLF,
    SEER,
    VILLAGER,
    WOLF,
    Story,
    left_at,
    my_match,
    shuffled_a_little,
    under_other_rules,
    wild_match,
    with_person,
)
from tests.llm.table import Service, header_for, play
from tests.rules.script import dealt
from tests.rules.twins import Change, twins
from tests.trust.mutations import mutated_lines


@pytest.mark.parametrize("seed", range(15))
def test_every_move_stands_once_where_its_seat_saw_it(seed):
    record = wild_match(seed)
    timeline = Timeline(record)
    moves = moves_in(timeline)
    answers = [e for e in record.entries if isinstance(e, Answered) and e.kind not in HAND_KINDS]
    passes = sum(e.kind is AskKind.REMARK and e.move is None for e in answers)
    interrupts = sum(isinstance(e, Interrupted) for e in record.entries)
    assert len(moves) == len(answers) - passes + interrupts
    for played in moves:
        assert played.place in timeline.places(played.seat)
        event = timeline.event(played.place)
        if isinstance(played.move, Speech):
            assert (event.seat, event.speech) == (played.seat, played.move)
        elif played.kind in (AskKind.VOTE, AskKind.ELECT):
            assert (played.seat, played.move) in event.votes


def test_a_dead_seat_sees_and_suspects_nothing_more():
    story = Story()
    story.night(attack=VILLAGER)
    story.exile(WOLF)
    story.night(attack=SEER)
    story.until(AskKind.VOTE)
    timeline = Timeline(story.record)
    end, last_seen = len(timeline) - 1, timeline.places(VILLAGER)[-1]
    assert timeline.is_frozen(VILLAGER, end)
    assert not timeline.is_frozen(VILLAGER, last_seen)
    assert not any(isinstance(event, ev.Exiled) for event in timeline.seen(VILLAGER, end))
    assert max(timeline.suspicion(VILLAGER)) == last_seen
    assert max(timeline.suspicion("public")) == end


def test_a_seat_suspects_on_what_it_knew_at_the_time():
    story = Story()
    story.night(check=WOLF)
    timeline = Timeline(story.record)
    checked = next(p for p in range(len(timeline)) if isinstance(timeline.event(p), ev.Checked))
    own = timeline.suspicion(SEER)
    assert own[timeline.latest(SEER, checked - 1)][WOLF] == pytest.approx(2 / 6)
    assert own[checked][WOLF] == pytest.approx(1)
    assert timeline.suspicion("god")[checked][WOLF] == pytest.approx(2 / 7)


@pytest.mark.parametrize("change", Change)
def test_an_unfinished_match_is_the_same_whatever_its_secrets(change):
    def viewed(record, seat):
        record = with_person(record, seat)
        if record.result:
            nights = (n for n, e in enumerate(record.events, 1) if isinstance(e, ev.NightFell))
            record = left_at(record, max(nights))
        timeline = Timeline(
            replace(record, entries=(*record.entries, Shown(len(record.events), seat)))
        )
        moves = [(played.place, played.move, played.motive) for played in moves_in(timeline)]
        return (
            timeline.viewpoints,
            timeline.events,
            moves,
            lies_in(timeline),
            timeline.suspicion(seat),
        )

    for pair in twins(change, 2, board=DEFAULT_BOARD):
        assert viewed(pair.first, pair.seat) == viewed(pair.second, pair.seat)


def test_an_unfinished_match_ends_where_its_show_did_until_it_is_given_up():
    story = Story()
    story.night(attack=VILLAGER)
    record = with_person(story.record, VILLAGER)
    assert not any(isinstance(event, ev.Dawn) for event in Timeline(record).events)
    assert Timeline(record).viewpoints == [VILLAGER]
    given_up = Timeline(replace(record, entries=(*record.entries, GaveUp())))
    assert given_up.events == tuple(record.events)
    assert given_up.viewpoints == ["god", "public", *range(1, 8)]


def test_a_match_that_todays_rules_would_not_play_is_viewed_as_stored():
    today, stored = Timeline(my_match()), Timeline(under_other_rules(my_match()))
    with pytest.raises(InputError, match="not what the recorded answers"):
        decisions(stored.record)
    assert stored.events == tuple(stored.record.events) != today.events
    assert stored.roles == today.roles
    assert [m.move for m in moves_in(stored)] == [m.move for m in moves_in(today)]
    assert [lie.stances for lie in lies_in(stored)] == [lie.stances for lie in lies_in(today)]
    assert max(stored.suspicion("public")) == len(stored) - 2
    assert summarise(stored.record) == summarise(today.record)


def test_replay_shows_such_a_match_and_only_verifying_fails(moonhollow, tmp_path):
    write_match(path := tmp_path / "old.jsonl", under_other_rules(my_match()))
    shown = moonhollow("replay", path, "--transcript", tmp_path / "old.md")
    assert shown.status == 0
    assert Words()(f"game.winner.{my_match().result.winner}") in shown.out
    assert moonhollow("replay", path, "--verify").status == 1
    assert "<small>Seer</small>" in as_web_page(read_match(path), "god", Words(), {})


@pytest.mark.parametrize(
    "event",
    [
        ev.Exiled(8),
        ev.Dawn((0,)),
        ev.NightFell(10**30),
        ev.RoleCalled(Role.VILLAGER),
        ev.RoleShown(1, Role.GUARD),
        ev.BallotCounted(AskKind.VOTE, 3, (), ()),
        ev.Spoke(1, AskKind.SPEAK, Speech("", (Stance(StanceKind.VOTE),))),
        ev.BallotCounted(AskKind.VOTE, 1, ((1, 2),), ()),
        ev.MatchBegan(DEFAULT_BOARD),
        ev.MatchEnded(ev.Winner.DRAW, ev.Ending.STALEMATE, 1, ()),
    ],
)
def test_an_event_that_cannot_be_shown_is_named(event):
    record = Story().record
    with pytest.raises(InputError, match=f"^Event {len(record.events) + 1} is damaged"):
        Timeline(replace(record, entries=(*record.entries, event)))


def test_a_fabricated_match_is_viewed_or_refused_in_words(tmp_path):
    story = Story(sheriff=True)
    story.night(attack=HUNTER, check=WOLF)
    story.say(WOLF, Stance(StanceKind.CLAIM, role=Role.SEER))
    story.exile(WOLF)
    story.exile(OTHER_WOLF)
    path, data, viewed = tmp_path / "match.jsonl", as_file(story.record), 0
    for seed in range(60 * int(os.environ.get("MOONHOLLOW_FUZZ", 1))):
        rng = Random(seed)
        path.write_bytes(mutated_lines(data, rng) if seed % 3 else data)
        try:
            record = read_match(path)
            timeline = Timeline(shuffled_a_little(record, rng))
        except InputError:
            continue
        viewed += 1
        viewpoint, record = rng.choice(timeline.viewpoints), timeline.record
        timeline.suspicion(viewpoint)
        lies_in(timeline)
        for played in moves_in(timeline):
            Wording(record, Words()).move(played.kind, played.move)
        as_markdown(record, viewpoint, Words())
        as_web_page(record, viewpoint, Words(), {})
    assert viewed > 10


def test_a_request_that_cannot_be_rebuilt_from_made_up_events_says_so(moonhollow, tmp_path):
    setup = dealt("seer werewolf werewolf witch villager villager villager")
    record = play(Service(), header_for(setup, seats=[1]))
    entries = [replace(e, seat=2) if isinstance(e, ev.RoleDealt) else e for e in record.entries]
    write_match(path := tmp_path / "match.jsonl", replace(record, entries=tuple(entries)))
    refused = moonhollow("replay", path, "--prompt", 1)
    assert (refused.status, "Event 2" in refused.err) == (2, True)
