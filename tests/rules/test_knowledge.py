import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Game
from moonhollow.rules.knowledge import Death, Knowledge, Phase
from moonhollow.rules.proofs import Exit
from moonhollow.rules.views import seen_from
from tests.rules.script import HUNTER, NIGHT_KINDS, SEER, WITCH, Script
from tests.rules.wild import play_wildly, replay

PHASES = {
    **dict.fromkeys(NIGHT_KINDS, Phase.NIGHT),
    **dict.fromkeys(
        [AskKind.RUN, AskKind.CAMPAIGN, AskKind.WITHDRAW, AskKind.ELECT, AskKind.CAMPAIGN_TIE],
        Phase.ELECTION,
    ),
    AskKind.SPEAK: Phase.TALK,
    AskKind.DEFEND: Phase.VOTE,
}


@pytest.mark.parametrize("seed", range(60))
def test_a_seats_knowledge_agrees_with_the_referee_whenever_it_is_asked(seed):
    played, turns = play_wildly(seed)
    game = Game(played.setup)
    referee = game._table
    for turn in replay(game, turns):
        ask = turn.asks[seed % len(turn.asks)]
        known = Knowledge.of(game.view(ask.seat).events)
        assert (known.day, known.sheriff) == (referee.day, referee.sheriff)
        # One who self-destructs is buried together with whom he takes.
        assert known.alive == referee.alive or ask.kind is AskKind.TAKE
        assert known.roles.items() <= referee.roles.items()
        assert ask.seat in known.roles
        assert known.phase is PHASES.get(ask.kind, known.phase)
        if ask.kind is AskKind.ELECT:
            assert set(ask.targets) <= set(known.candidates)
        if ask.takes_speech and ask.kind not in (
            AskKind.WOLF_TALK,
            AskKind.LAST_WORDS,
            AskKind.REMARK,
        ):
            assert known.yet_to_speak[0] == ask.seat
        elif ask.kind in (AskKind.VOTE, *NIGHT_KINDS):
            assert known.yet_to_speak == ()
    known = Knowledge.of(seen_from("public", game.events))
    assert (known.phase, known.result) == (Phase.OVER, game.result)
    assert (known.alive, known.roles) == (referee.alive, referee.roles)


def test_each_seat_knows_the_roles_and_secrets_it_was_shown_and_no_others():
    script = Script(sheriff=False)
    script.night(attack=HUNTER, check=3, potion=9)
    script.answer(AskKind.SHOOT, {HUNTER: 10})
    script.answer(AskKind.SPEAK, {1: Act.SELF_DESTRUCT})
    script.exile(11)
    wolf, seer, witch, villager = (
        Knowledge.of(script.game.view(seat).events) for seat in (2, SEER, WITCH, 12)
    )
    shown = {HUNTER: Role.HUNTER, 1: Role.WEREWOLF}
    assert villager.roles == shown | {12: Role.VILLAGER}
    assert seer.roles == shown | {SEER: Role.SEER, 3: Role.WEREWOLF}
    assert wolf.roles == shown | {2: Role.WEREWOLF, 3: Role.WEREWOLF}
    assert wolf.victims == witch.victims == {1: HUNTER, 2: None}
    assert witch.secrets == [(1, ev.Poisoned((WITCH,), WITCH, 9))]
    assert (villager.victims, villager.secrets) == ({}, [])
    assert villager.deaths == {
        HUNTER: Death(1, Exit.NIGHT),
        9: Death(1, Exit.NIGHT),
        10: Death(1, Exit.SHOT),
        1: Death(1, Exit.SELF_DESTRUCTED),
        11: Death(2, Exit.EXILED),
    }
