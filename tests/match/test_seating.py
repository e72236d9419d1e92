from collections import Counter

import pytest

from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.players.spec import RANDOM
from moonhollow.records.entries import Answered
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD, Role
from moonhollow.rules.events import Spoke
from moonhollow.text.errors import InputError


def test_my_seat_and_role_are_random_unless_i_choose():
    headers = [MatchPlan(seed=seed).header() for seed in range(900)]
    seats = Counter(header.user_seat for header in headers)
    roles = Counter(header.setup.roles[header.user_seat - 1] for header in headers)
    assert all(65 < seats[seat] < 135 for seat in DEFAULT_BOARD.seats)
    assert 250 < roles[Role.WEREWOLF] < 350
    assert 65 < roles[Role.SEER] < 135


def test_choosing_a_role_leaves_the_other_roles_and_the_cast_to_chance():
    headers = [MatchPlan(seed=seed, role=Role.SEER, seat=4).header() for seed in range(800)]
    assert {(header.user_seat, header.setup.roles[3]) for header in headers} == {(4, Role.SEER)}
    wolves = Counter(
        seat for h in headers for seat, role in enumerate(h.setup.roles, 1) if role is Role.WEREWOLF
    )
    assert all(250 < count < 350 for count in wolves.values())
    assert MatchPlan(seed=7, role=Role.WITCH, seat=4).header().occupants == headers[7].occupants


@pytest.mark.parametrize("choice", [{"seat": 10}, {"role": Role.GUARD}])
def test_a_seat_or_role_that_is_not_on_the_board_is_refused(choice):
    with pytest.raises(InputError):
        MatchPlan(**choice).header()


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_random_asserts_nothing_and_never_abstains_self_destructs_or_bites_its_pack(board):
    for seed in range(15):
        players = dict.fromkeys(board.seats, RANDOM)
        record = play_match(
            MatchPlan(board=board, seed=seed, players=players, watch="god").header()
        )
        assert record.fallbacks == 0
        for entry in record.entries:
            if isinstance(entry, Spoke):
                assert entry.speech.stances == ()
            elif isinstance(entry, Answered):
                assert entry.move is not Act.SELF_DESTRUCT
                if entry.kind in (AskKind.VOTE, AskKind.ELECT):
                    assert entry.move is not None
                elif entry.kind is AskKind.ATTACK:
                    assert record.result.roles[entry.move - 1] is not Role.WEREWOLF
