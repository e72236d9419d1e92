import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rating import played
from moonhollow.analysis.decisions import decisions, prefix
from moonhollow.match.plan import MatchPlan, usual_board
from moonhollow.match.runner import play_match
from moonhollow.players.cast import Personality
from moonhollow.progress.counting import progress_in_file, uncounted
from moonhollow.progress.file import Progress
from moonhollow.progress.ledger import Counted, choices_in, counted
from moonhollow.progress.par import Panel, Topic, par_result
from moonhollow.progress.rating import CLUB, Ratings
from moonhollow.progress.scoring import Point
from moonhollow.records.entries import Advised, EveningStart, Parent
from moonhollow.records.library import Library
from moonhollow.records.match_file import write_match
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS, Board, Role, Rules
from moonhollow.rules.game import Setup
from moonhollow.rules.seats import Side
from tests.analysis.matches import (
    SEER,
    VILLAGER,
    WOLF,
    Story,
    last_vote,
    my_match,
    under_other_rules,
    with_person,
)
from tests.rules.twins import Change, twins


@cache
def ledger_of(player):
    board = usual_board(open_floor=False)
    records = (played(player, seed, Personality.JOKER, board) for seed in range(14))
    return {str(n): replace(counted_choices(record), time=n) for n, record in enumerate(records)}


def counted_choices(record):
    header = replace(record.header, evening=EveningStart("speak_up", 0))  # It saves the replays.
    return counted(replace(record, header=header), 0, choices_in(record))


def test_a_master_is_rated_above_club_and_a_novice_below():
    novice, master = (Ratings.of(ledger_of(f"bot@{lv}")).overall for lv in ("novice", "master"))
    assert novice < CLUB < master


def test_playing_at_random_is_not_mistaken_for_originality():
    assert Ratings.of(ledger_of("random")).overall < CLUB - 100


def test_a_vote_that_throws_the_match_is_behind_every_club_player():
    *_, right = choices_in(with_person(last_vote(WOLF), SEER))
    *_, wrong = choices_in(with_person(last_vote(VILLAGER), SEER))
    assert (wrong.topic, wrong.point, wrong.mine, wrong.other) == (
        Topic.VOTES,
        Point.PICK,
        VILLAGER,
        WOLF,
    )
    assert (wrong.score, right.score) == ((0, 6), (0, 0))
    assert wrong.motive


def test_a_verdict_during_the_match_goes_by_the_seats_view_alone():
    compared = 0
    for pair in twins(Change.ROLES, 3):
        seen = []
        for record in (pair.first, pair.second):
            panel = Panel(record.header, pair.seat, with_hindsight=False)
            own = (d for d in decisions(record) if d.seat == pair.seat)
            seen.append(
                [
                    (c.mine, c.other, c.score, c.motive)
                    for d in own
                    for c in panel.compare(record, d)
                ]
            )
        shorter = min(map(len, seen))
        assert seen[0][:shorter] == seen[1][:shorter]
        compared += shorter
    assert compared


def test_par_allows_for_the_board_and_the_side():
    header = played("random", 1, Personality.JOKER, usual_board(open_floor=False)).header
    stacked = Board.of({"werewolf": 4, "villager": 5}, Rules(sheriff=False, wolves_win="parity"))
    wolves_first, turn = stacked.roles, header.user_seat - 1

    def par_with(deal):
        return par_result(replace(header, setup=Setup(stacked, 1, (*deal[-turn:], *deal[:-turn]))))

    assert par_with(wolves_first) > 0.8 > 0.2 > par_with(wolves_first[::-1])


def test_an_upset_is_worth_more_than_an_expected_win():
    def change(par, *, won):
        return Ratings.of({"a": Counted(0, Side.WOLVES, won, par)}).steps[0].change

    assert change(0.2, won=True) > change(0.8, won=True) > 0 > change(0.2, won=False)
    assert change(0.2, won=True) * 0.2 == pytest.approx(-change(0.2, won=False) * 0.8, rel=0.15)


SCORES = st.dictionaries(st.sampled_from(Topic), st.tuples(st.integers(0, 20), st.integers(0, 20)))
MATCHES = st.builds(
    Counted,
    st.floats(0, 9),
    st.sampled_from(Side),
    st.booleans(),
    st.none() | st.floats(0.1, 0.9),
    SCORES,
)


@given(st.dictionaries(st.text("ab", max_size=3), MATCHES))
def test_the_coachs_points_add_up_to_the_rating_whatever_the_order_of_the_file(ledger):
    ratings = Ratings.of(ledger)
    assert ratings == Ratings.of(dict(reversed(ledger.items())))
    for side in Side:
        total = CLUB + sum(step.change for step in ratings.on(side))
        assert (ratings.latest(side) or CLUB) == pytest.approx(total)


def test_the_coach_puts_the_worst_topic_first():
    match = Counted(0, Side.VILLAGE, True, scores={Topic.READS: (5, 1), Topic.VOTES: (0, 6)})
    points = Ratings.of({"a": match}).recent_points()
    assert list(points) == [Topic.VOTES, Topic.READS]
    assert points[Topic.VOTES] < 0 < points[Topic.READS]


@pytest.mark.parametrize(
    "change",
    [
        {"seed_chosen": True},
        {"parent": Parent("other", 9)},
        {"evening": EveningStart("first_night", 0)},
        {"evening": EveningStart("practice.votes", 0)},
    ],
)
def test_a_known_deal_and_a_lesson_are_not_rated(change):
    record = with_person(last_vote(VILLAGER), SEER)
    assert counted(record, 0, choices_in(record)).scores
    record = replace(record, header=replace(record.header, **change))
    assert not counted(record, 0, choices_in(record)).is_rated


def test_advice_voids_the_rest_of_its_day_but_cannot_undo_a_choice():
    record = with_person(last_vote(VILLAGER), SEER)
    vote = choices_in(record)[-1].decision

    def is_counted(advised):
        noted = replace(record, entries=(*record.entries, advised))
        return vote in {each.decision for each in choices_in(noted)}

    assert not is_counted(Advised(3, vote.event))
    assert is_counted(Advised(3, vote.event + 1))
    assert is_counted(Advised(2, 0))


def test_a_result_is_rated_only_among_bots():
    record = with_person(last_vote(WOLF), SEER)
    first, *others = record.header.occupants
    mixed = replace(record.header, occupants=(replace(first, player="random"), *others))
    assert counted(record, 0, []).par
    assert counted(replace(record, header=mixed), 0, []).par is None


def test_a_jester_moves_neither_rating():
    record = play_match(MatchPlan(board=BOARDS["jester8"], seed=1, watch="god").header())
    record = replace(record, header=replace(record.header, seed_chosen=False))
    for role, is_rated in (Role.JESTER, False), (Role.SEER, True):
        mine = with_person(record, record.header.setup.roles.index(role) + 1)
        assert counted(mine, 0, choices_in(mine)).is_rated is is_rated


def test_a_self_destruct_is_not_taken_for_silence():
    story = Story()
    story.night(attack=VILLAGER)
    story.until(AskKind.SPEAK)
    while story.game.pending[0].seat != WOLF:
        story.step()
    story.step({WOLF: Act.SELF_DESTRUCT})
    assert {each.decision.kind for each in choices_in(with_person(story.record, WOLF))} == {
        AskKind.WOLF_TALK,
        AskKind.ATTACK,
    }


def test_only_my_own_finished_matches_wait_to_be_counted(home):
    library, mine = Library(home), my_match()
    fork = replace(mine, header=replace(mine.header, parent=Parent("mine", 5)))
    for name, record in {
        "mine": mine,
        "fork": fork,
        "left": prefix(mine, 30),
        "bots": last_vote(WOLF),
    }.items():
        write_match(library.folder / f"{name}.jsonl", record)
    library.add(mine)
    assert [match.name for match in uncounted(library, Progress())] == ["mine"]
    assert uncounted(library, progress_in_file(library.folder / "mine.jsonl", 0)) == []


def test_the_first_releases_matches_count(home):
    shutil.copytree(Path(__file__).parents[1] / "formats" / "v1" / "matches", home / "matches")
    library = Library(home)
    [match, *_] = uncounted(library, Progress())
    assert (
        progress_in_file(library.folder / match.file, match.time).matches[match.name].won
        is match.summary.won
    )


def test_a_match_under_other_rules_counts_by_its_result():
    record = under_other_rules(my_match())
    record = replace(record, header=replace(record.header, seed_chosen=False))
    match = counted(record, 0, choices_in(record))
    assert (match.is_rated, match.scores) == (True, {})


@pytest.mark.parametrize(
    ("seat", "kind"), [(WOLF, AskKind.ATTACK), (SEER, AskKind.CHECK), (VILLAGER, AskKind.VOTE)]
)
def test_a_blind_guess_is_neither_praised_nor_blamed(seat, kind):
    choices = choices_in(with_person(last_vote(WOLF), seat))
    assert next(each for each in choices if each.decision.kind is kind).score == (0, 0)


def test_a_good_player_who_names_a_wolf_is_never_behind_one_who_did_not():
    hits = 0
    for seed in range(12):
        record = played("random", seed, Personality.JOKER, usual_board(open_floor=False))
        roles = record.result.roles
        for each in choices_in(record):
            if each.topic is Topic.VOTES and each.mine and roles[each.mine - 1].is_wolf:
                hits += 1
                assert each.score.behind == 0
    assert hits >= 3
