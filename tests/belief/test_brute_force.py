"""The posterior against a plain sum over every deal, which shares none of its algebra."""

from collections import Counter
from functools import cache
from itertools import permutations
from math import exp

import pytest

from moonhollow.belief import placements
from moonhollow.belief.posterior import DOUBT, Tracker
from moonhollow.belief.priors import TERMS
from moonhollow.belief.tells import people_tells
from moonhollow.caches import clear_large_caches
from moonhollow.rules.boards import Role, board_named
from moonhollow.rules.events import BallotCounted
from moonhollow.rules.views import seen_from
from tests.belief.tables import babbled_log

DECKS = [
    "werewolf=2,seer=1,witch=1,villager=2",
    "werewolf=1,wolf_king=1,witch=1,hunter=1,guard=1,villager=2",
]
WEIGHTS = people_tells().as_dict()


def is_in(group, role, sign):
    return {
        "any": True,
        "wolf": role.is_wolf,
        "good": not role.is_wolf,
        "named": role is sign.role,
        "power": role.has_power,
        "protector": role is Role.GUARD,
        "hunter": role is Role.HUNTER or (role is Role.WOLF_KING and "quietly" in sign.kind),
    }.get(group, role == group)


@cache
def score_of_pair(sign, mine, theirs):
    terms = [(tell, term, *term.split(">")) for tell in sign.tells for term in TERMS[tell]]
    return sign.strength * sum(
        WEIGHTS[f"{tell}:{term}"]
        for tell, term, actor, target in terms
        if is_in(actor, mine, sign) and is_in(target, theirs, sign)
    )


def score(sign, deal):
    return score_of_pair(sign, deal[sign.actor - 1], deal[sign.target - 1])


def allows(count, deal):
    return count.least <= sum(deal[seat - 1] in count.roles for seat in count.seats) <= count.most


@pytest.fixture(params=[10**9, 0], ids=["listed", "tallied"])
def each_way_to_sum(request, monkeypatch):
    monkeypatch.setattr(placements, "_MOST_LISTED", request.param)
    clear_large_caches()
    yield
    clear_large_caches()


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("seed", range(6))
def test_every_chance_is_that_of_brute_force(seed, deck, each_way_to_sum):
    board, viewer = board_named(deck), seed + 1
    logs = (babbled_log(board, each) for each in range(100 * seed, 100 * seed + 100))
    log = next(log for log in logs if sum(isinstance(e, BallotCounted) for e in log) > 1)
    tracker = Tracker(people_tells()).follow(seen_from(viewer, log[:-2]))
    facts = [*tracker.private.facts, *tracker.public_facts]
    signs = [*tracker.private.signs, *tracker.public_signs]
    deals = [
        deal
        for deal in set(permutations(board.roles))
        if all(allows(fact.condition, deal) for fact in facts)
    ]
    odds = {deal: exp(sum(score(sign, deal) for sign in signs)) for deal in deals}
    total = sum(odds.values())
    chances = {deal: (1 - DOUBT) * odds[deal] / total + DOUBT / len(deals) for deal in deals}
    assert max(odds.values()) > 2 * min(odds.values())

    belief = tracker.belief()
    for seat in board.seats:
        for role in set(board.roles):
            expected = sum(chance for deal, chance in chances.items() if deal[seat - 1] is role)
            assert belief.chance(seat, role) == pytest.approx(expected, abs=1e-8)
    packs = Counter()
    for deal, chance in chances.items():
        packs[tuple(seat for seat in board.seats if deal[seat - 1].is_wolf)] += chance
    assert dict(belief.teams(99)) == pytest.approx(packs, abs=1e-8)
