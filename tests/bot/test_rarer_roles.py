"""How bots play the rarer roles, and against them."""

from functools import cache
from itertools import pairwise

import pytest

from moonhollow.belief.tells import bot_tells
from moonhollow.copilot.advice import advise
from moonhollow.rules import events as ev
from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.rules.game import Setup
from moonhollow.talk.claims import Claims
from moonhollow.text.catalogue import Language, Words
from tests.bot.table import Table

DECKS = {
    "duel": "white_wolf_king wolf_beauty werewolf seer witch knight villager villager villager",
    "dream": "gargoyle werewolf werewolf seer dreamweaver gravekeeper villager villager villager",
}


@cache
def tables(name):
    board = BOARDS.get(name) or Board.of(DECKS[name].split())
    return [Table(Setup(board, seed), prose=False).play() for seed in range(24)]


def targets(name, event_type):
    return [t.setup.roles[e.target - 1] for t in tables(name) for e in t.all(event_type)]


def test_a_knight_mostly_duels_wolves():
    opponents = targets("duel", ev.Duelled)
    assert sum(role.is_wolf for role in opponents) > len(opponents) / 2 > 3


def test_the_white_king_takes_power_roles_and_the_beauty_spares_her_pack():
    taken, charmed = targets("duel", ev.Taken), targets("duel", ev.Charmed)
    assert not any(role.is_wolf for role in taken + charmed)
    assert sum(role.has_power for role in taken) > len(taken) / 2 > 1


def test_a_dreamweaver_kills_mostly_wolves():
    killed = []
    for table in tables("dream"):
        slept = [e.target for e in table.all(ev.Lulled)]
        killed += [table.setup.roles[a - 1] for a, b in pairwise(slept) if a == b]
    assert sum(role.is_wolf for role in killed) > len(killed) / 2 > 0


@pytest.mark.parametrize(("board", "role"), [("aiwolf5", Role.MINION), ("jester8", Role.JESTER)])
def test_a_bluffer_often_poses_as_the_seer_and_never_owns_up(board, role):
    claims = [Claims(t.game.events).roles.get(t.setup.roles.index(role) + 1) for t in tables(board)]
    assert role not in claims
    assert claims.count(Role.SEER) > 3


def test_a_lover_never_votes_for_the_other():
    for table in tables("lovers10"):
        one, other = table.game.result.lovers
        votes = {vote for ballot in table.all(ev.BallotCounted) for vote in ballot.votes}
        assert votes.isdisjoint({(one, other), (other, one)})


@pytest.mark.parametrize("name", [*DECKS, "lovers10", "jester8", "aiwolf5"])
def test_the_copilot_has_a_legal_move_and_a_reason_for_every_choice(name):
    for play in (play for table in tables(name)[:2] for play in table.plays):
        ask = play.turn.ask
        if ask.pickable:
            move = advise(play.turn.view, bot_tells(), ask).move
            assert ask.rule_against(move.choice) is None
            assert all(move.text(Words(language)) for language in Language)
