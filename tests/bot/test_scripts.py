"""The scripted opponents play legally, and well enough to be worth playing against."""

from dataclasses import replace

import pytest

from benchmarks import held_out
from moonhollow import BOARDS, Board, play
from moonhollow.learning import sparring

STYLES = sparring.STYLES | held_out.STYLES
MATCHES = 24

pytestmark = pytest.mark.parametrize("name", STYLES)


@pytest.mark.parametrize(
    ("board", "open_floor"), [("guard9", True), ("wolfking12", False), ("party8", True)]
)
def test_a_script_needs_no_fallback(name, board, open_floor):
    table = Board.of(BOARDS[board].roles, replace(BOARDS[board].rules, open_floor=open_floor))
    assert play(table, seed=1, village=STYLES[name], wolves=STYLES[name]).fallbacks == 0


@pytest.mark.parametrize("side", ["village", "wolves"])
def test_a_script_beats_random_play(name, side):
    sides = {"village": "random", "wolves": "random", side: STYLES[name]}
    matches = [play("classic9", seed=seed, **sides) for seed in range(MATCHES)]
    assert not any(match.fallbacks for match in matches)
    assert sum(match.winner == side for match in matches) > MATCHES / 2
