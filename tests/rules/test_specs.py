"""What a role may declare, beyond what the game's own roles do."""

import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.roles.spec import Ability, DyingPower, Effect, Group, NightPower, RoleSpec
from moonhollow.rules.seats import Side
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from tests.rules.script import SEER, Script


def test_no_power_is_asked_for_in_the_packs_words():
    asks = {role.spec.night.ask for role in Role if role.spec.night}
    assert asks.isdisjoint({AskKind.ATTACK, AskKind.WOLF_TALK}), "give it an AskKind of its own"


def test_a_roles_own_attack_is_told_to_it_can_be_guarded_against_and_is_spent(monkeypatch):
    power = NightPower(AskKind.CHECK, (Ability(Effect.ATTACK, once=True),), wakes=50)
    monkeypatch.setattr(
        Role.SEER, "spec", RoleSpec(side=Side.VILLAGE, group=Group.POWERS, night=power)
    )
    for guarded, dead in ((None, [9]), (9, [])):
        script = Script(sheriff=False)
        script.night(check=9, guard=guarded)
        script.night()
        assert (script.dead, script.asked_to(AskKind.CHECK)) == (dead, [SEER])
    (told,) = script.all(ev.Attacked, seen_by=SEER)
    assert Narrator(Words(), {}).tell(told) == "seat 4 attacks seat 9."
    assert Knowledge.of(script.game.view(SEER).events).situation(SEER).has_used(Effect.ATTACK)


def test_a_power_that_the_table_could_not_be_told_of_properly_is_refused():
    with pytest.raises(ValueError, match="public"):
        NightPower(AskKind.SHOOT, (Ability(Effect.SHOOT),), wakes=1)
    with pytest.raises(ValueError, match="SHOOT"):
        DyingPower(AskKind.SHOOT, (Ability(Effect.POISON),), frozenset())
