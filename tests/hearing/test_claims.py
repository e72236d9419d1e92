"""The record of who claimed what, as claims are made and given up."""

from copy import deepcopy
from random import Random

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.talk.claims import Claims
from tests.belief.tables import babbled_log


def speaks(seat, *stances):
    return ev.Spoke(seat, AskKind.SPEAK, Speech("", stances))


def test_seers_and_rivals_follow_from_the_claims_that_stand():
    board = Board.of({Role.WEREWOLF: 2, Role.SEER: 1, Role.WITCH: 2, Role.VILLAGER: 3})
    claims, rng, contested = Claims([ev.MatchBegan(board)]), Random(0), set()
    for _ in range(200):
        claim = Stance(StanceKind.CLAIM, role=rng.choice(board.roles))
        claims.learn(speaks(rng.choice(board.seats), claim))
        assert list(claims.seers) == claims.claimants(Role.SEER)
        for seat, role in claims.standing.items():
            others = [other for other in claims.claimants(role) if other != seat]
            is_contested = role.has_power and len(others) >= board.roles.count(role)
            assert list(claims.rivals(seat)) == (others if is_contested else [])
            if is_contested:
                contested.add(role)
    assert contested == {Role.SEER, Role.WITCH}


def test_a_report_is_a_standing_claim_but_not_an_outright_one():
    claims = Claims([ev.MatchBegan(BOARDS["village9"]), speaks(2, Stance(StanceKind.PROTECTED, 3))])
    assert (claims.standing, claims.roles) == ({2: Role.DOCTOR}, {})


def test_a_shot_shows_a_card_only_where_one_role_can_shoot():
    for name, shown in (("classic12", {2: Role.HUNTER}), ("wolfking12", {})):
        assert Claims([ev.MatchBegan(BOARDS[name]), ev.Shot(2, 3)]).shown == shown


def test_a_snapshot_is_left_alone_by_what_follows():
    claims, kept = Claims(), []
    for event in babbled_log(BOARDS["classic9"], 1):
        claims.learn(event)
        kept.append((claims.snapshot(), deepcopy(vars(claims))))
    assert all(vars(snapshot) == then for snapshot, then in kept)
