"""Bots at a table with a person, whose part is scripted."""

import pytest

from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import bot_tells
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Setup
from moonhollow.rules.speech import SILENCE, Stance, StanceKind
from tests.bot.table import Table, board_named, playing, says

DEAL = tuple(map(Role, ("werewolf " * 3 + "seer witch hunter" + " villager" * 3).split()))
WOLF, MATE, SEER, WITCH, VILLAGER, BYSTANDER = 1, 2, 4, 5, 7, 8
SEEDS = range(12)
QUIET_NIGHT = {(wolf, AskKind.ATTACK): None for wolf in (1, 2, 3)}
NO_FALSE_SEER = playing(poses_as_seer=0, counters_seer=0)


def first_days(script, order, skills=None):
    """With no sheriff and no death, played to the first ballot."""
    order = (*order, *(seat for seat in range(1, 10) if seat not in order))
    board = board_named("classic9", sheriff=False)
    tables = [
        Table(Setup(board, seed, DEAL, (order,)), script=QUIET_NIGHT | script, skills=skills)
        for seed in SEEDS
    ]
    return [table.play(until=ev.BallotCounted) for table in tables]


def votes_on(seat, tables):
    return sum(t == seat for table in tables for _, t in table.all(ev.BallotCounted)[0].votes)


def good_votes_on(seat, tables):
    """The pack may rally on anyone."""
    ballots = (table.all(ev.BallotCounted)[0].votes for table in tables)
    return sum(t == seat and not DEAL[voter - 1].is_wolf for votes in ballots for voter, t in votes)


def speech_of(seat, table):
    return next(play for play in table.speeches if play.seat == seat)


def test_a_credible_voice_moves_votes_more_than_a_stranger_does():
    def votes(*stances):
        script = {(WITCH, AskKind.SPEAK): says(*stances), (SEER, AskKind.SPEAK): SILENCE}
        script[VILLAGER, AskKind.SPEAK] = says(("suspect", 9), ("vote", 9))
        script |= {(seat, AskKind.VOTE): None for seat in (WITCH, VILLAGER)}
        order = [BYSTANDER, 9, VILLAGER, WITCH]
        return votes_on(BYSTANDER, first_days(script, order, NO_FALSE_SEER))

    case = ("suspect", BYSTANDER), ("vote", BYSTANDER)
    assert votes() < votes(*case) < votes(("claim", None, Role.WITCH), *case)


def test_a_false_seer_whom_nobody_contests_has_a_villager_exiled():
    lie = says(("claim", None, Role.SEER), ("checked_wolf", VILLAGER), ("vote", VILLAGER))
    script = {(WOLF, AskKind.SPEAK): lie, (SEER, AskKind.SPEAK): SILENCE}
    for table in first_days(script, [WOLF], NO_FALSE_SEER):
        assert table.all(ev.BallotCounted)[0].leaders == (VILLAGER,)


def test_a_seer_and_a_framed_villager_both_turn_on_the_liar():
    lie = says(("claim", None, Role.SEER), ("checked_wolf", VILLAGER))
    for table in first_days({(WOLF, AskKind.SPEAK): lie, (SEER, AskKind.CHECK): 9}, [WOLF]):
        votes = dict(table.all(ev.BallotCounted)[0].votes)
        assert votes[SEER] == votes[VILLAGER] == WOLF
        assert (
            Stance(StanceKind.CLAIM, role=Role.SEER) in speech_of(SEER, table).answer.move.stances
        )


def test_a_bot_answers_its_accuser_by_name():
    script = {(VILLAGER, AskKind.SPEAK): says(("suspect", BYSTANDER))}
    for table in first_days(script, [VILLAGER, BYSTANDER]):
        speech = speech_of(BYSTANDER, table).answer.move
        assert Stance(StanceKind.ANSWER, VILLAGER) in speech.stances
        assert table.header.names[VILLAGER] in speech.text


def test_an_uncontested_witch_is_left_alone():
    script = {(WITCH, AskKind.SPEAK): says(("claim", None, Role.WITCH))}
    no_lies = playing(poses_as_seer=0, counters_seer=0, poses_as_power=0)
    assert good_votes_on(WITCH, first_days(script, [WITCH], no_lies)) == 0


def test_a_seer_who_speaks_last_and_shows_no_check_is_still_spared():
    script = {(SEER, AskKind.SPEAK): says(("claim", None, Role.SEER))}
    order = [seat for seat in range(1, 10) if seat != SEER]
    assert good_votes_on(SEER, first_days(script, order, NO_FALSE_SEER)) == 0


@pytest.mark.parametrize("seat", [WOLF, VILLAGER])
def test_silence_alone_makes_nobody_sure(seat):
    script = {(seat, AskKind.SPEAK): SILENCE, (seat, AskKind.VOTE): None}
    script |= {(SEER, AskKind.CHECK): 9}
    tables = first_days(script, [], NO_FALSE_SEER)
    chances = [Belief.public(table.game.events, bot_tells()).wolf[seat] for table in tables]
    assert 0.15 < sum(chances) / len(chances) < 0.7


def test_the_pack_takes_a_packmates_victim_and_gives_them_the_part_they_ask_for():
    plan = says(("attack", BYSTANDER), ("pose", WOLF, Role.SEER))
    lie = says(("claim", None, Role.SEER), ("checked_good", VILLAGER))
    script = {(WOLF, AskKind.WOLF_TALK): plan, (WOLF, AskKind.ATTACK): BYSTANDER}
    script[WOLF, AskKind.SPEAK] = lie
    board = board_named("classic9", sheriff=False)
    for seed in SEEDS:
        table = Table(Setup(board, seed, DEAL), script=script).play(until=ev.BallotCounted)
        assert {target for _, target in table.all(ev.PackVoted)[0].votes} == {BYSTANDER}
        claim = Stance(StanceKind.CLAIM, role=Role.SEER)
        assert {p.seat for p in table.speeches if claim in p.answer.move.stances} <= {SEER}


def test_a_bot_plays_the_part_that_a_packmate_hands_it():
    script = {(WOLF, AskKind.WOLF_TALK): says(("pose", MATE, Role.SEER))}
    for table in first_days(script, [MATE]):
        assert (
            Stance(StanceKind.CLAIM, role=Role.SEER) in speech_of(MATE, table).answer.move.stances
        )


def test_wolves_sometimes_give_up_a_packmate_and_sometimes_do_not():
    found = says(("claim", None, Role.SEER), ("checked_wolf", WOLF), ("vote", WOLF))
    script = {
        (SEER, AskKind.SPEAK): found,
        (WOLF, AskKind.WOLF_TALK): says(("pose", WOLF, Role.SEER)),
    }
    tables = first_days(script, [SEER])
    ballots = [dict(table.all(ev.BallotCounted)[0].votes) for table in tables]
    assert {votes[mate] == WOLF for votes in ballots for mate in (2, 3)} == {True, False}
