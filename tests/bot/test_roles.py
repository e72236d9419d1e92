"""Bots play each role by what it declares: the wolf king, and roles that are made up."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from moonhollow.belief.tells import bot_tells
from moonhollow.copilot.advice import advise
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.game import Setup
from moonhollow.talk.claims import Claims
from moonhollow.text.catalogue import Words
from tests.bot.made_up_roles import CASTS
from tests.bot.table import Table, playing

BOARD = Board.of({"werewolf": 2, "wolf_king": 1, "seer": 1, "witch": 1, "hunter": 1, "villager": 4})


@cache
def kings():
    """Matches, each with its wolf king's seat."""
    tables = [Table(Setup(BOARD, seed)).play() for seed in range(40)]
    return [(table, table.setup.roles.index(Role.WOLF_KING) + 1) for table in tables]


def kings_shots():
    return [
        (table.setup.roles, play)
        for table, king in kings()
        for play in table.plays
        if (play.seat, play.turn.ask.kind) == (king, AskKind.SHOOT)
    ]


def test_the_king_always_shoots_mostly_a_power_role_and_never_a_packmate():
    victims = [roles[play.answer.move - 1] for roles, play in kings_shots()]
    assert not any(role.is_wolf for role in victims)
    assert sum(role.has_power for role in victims) > 0.6 * len(victims) > 10


def test_the_copilot_never_has_the_king_shoot_a_packmate():
    for roles, play in kings_shots()[:8]:
        move = advise(play.turn.view, bot_tells(), play.turn.ask).move
        assert not roles[move.choice - 1].is_wolf
        assert "take" in move.text(Words()).lower()


def test_the_king_does_not_waste_his_shot_by_self_destructing():
    no_poison, skills = {(s, AskKind.POTION): None for s in BOARD.seats}, playing(self_destructs=1)
    tables = [Table(Setup(BOARD, seed), script=no_poison, skills=skills) for seed in range(20)]
    gone = [t.setup.roles[e.seat - 1] for t in tables for e in t.play().all(ev.SelfDestructed)]
    assert set(gone) == {Role.WEREWOLF}


def test_the_king_is_mostly_the_false_seer_and_otherwise_passes_for_the_hunter():
    claims = [Claims(table.game.events).roles.get(king) for table, king in kings()]
    assert claims.count(Role.SEER) > len(claims) / 2
    assert Role.HUNTER in claims


@pytest.mark.parametrize("cast", CASTS)
def test_made_up_roles_are_played_and_advised_by_their_abilities(cast):
    command = [sys.executable, "-m", "tests.bot.made_up_roles", cast]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
