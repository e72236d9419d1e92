from dataclasses import replace

import pytest

from moonhollow.records.match_file import TAGS
from moonhollow.rules import ballots, deaths, victory
from moonhollow.rules import events as ev
from moonhollow.rules.asks import OUT_OF_TURN, AskKind
from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.rules.roles import hunter
from moonhollow.rules.roles.spec import Cause, Effect
from tests.rules.audit import KNOWN_ROLES, audit
from tests.rules.wild import play_wildly

SEEDS = range(800)
_GUARD = Role.GUARD.spec.night
UNCLASHING_GUARD = replace(_GUARD, abilities=(replace(_GUARD.abilities[0], undone_by=None),))


@pytest.fixture(scope="module")
def matches():
    tryst = Board.of({"werewolf": 1, "cupid": 1, "hunter": 1, "villager": 1})
    return [*map(play_wildly, SEEDS), *(play_wildly(seed, tryst) for seed in range(60))]


def test_wild_matches_pass_the_audit(matches):
    assert set(Role) == KNOWN_ROLES, "teach the new role to the second referee, in audit.py"
    for game, turns in matches:
        audit(game, turns)


def test_wild_play_reaches_every_board_ask_event_and_outcome(matches):
    events = [event for game, _ in matches for event in game.events]
    turns = [turn for _, turns in matches for turn in turns]
    kinds = {kind for kind in TAGS if issubclass(kind, ev.Event)}
    names = {kind.__name__ for kind in kinds}
    if not any(a.effect is Effect.ATTACK for role in Role for a in role.spec.abilities):
        names.remove("Attacked")
    assert {type(event).__name__ for event in events} == names
    assert {game.setup.board.name for game, _ in matches} == {*BOARDS, "custom"}
    assert {game.result.ending for game, _ in matches} == set(ev.Ending)
    assert {turn.asks[0].kind for turn in turns} == set(AskKind)
    assert {e.reason for e in events if isinstance(e, ev.BadgeLost)} == set(ev.NoBadge)
    assert {e.reason for e in events if isinstance(e, ev.NobodyExiled)} == set(ev.NoExile)
    assert {turn.interrupt[1] for turn in turns if turn.interrupt} == set(OUT_OF_TURN)


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (ballots, "SHERIFF_WEIGHT", 2),
        (victory, "QUIET_PHASES_TO_DRAW", 7),
        (
            Role.HUNTER,
            "spec",
            replace(hunter.SPEC, dying=replace(hunter.SPEC.dying, causes=set(Cause))),
        ),
        (Role.GUARD, "spec", replace(Role.GUARD.spec, night=UNCLASHING_GUARD)),
        (Role.WOLF_BEAUTY, "spec", replace(Role.WOLF_BEAUTY.spec, can_be_attacked=True)),
        (victory, "third_side", lambda roles, lovers: frozenset()),
        (deaths, "followers_of", lambda table, dead: {}),
    ],
)
def test_the_audit_catches_a_planted_fault(monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError):
        any(audit(*play_wildly(seed)) for seed in SEEDS)
