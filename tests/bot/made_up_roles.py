"""Bots and the copilot with roles that the game does not have: `python -m tests.bot.made_up_roles`.

Each takes the place of a real role before anything else is imported, as a new role's file would,
so this runs in a process of its own.
"""

import sys
from dataclasses import replace

from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Ability, Effect, NightPower, not_oneself

WOLF, POWER = Role.WEREWOLF.spec, Role.DOCTOR.spec


def waking(spec, ask, effect, **ability):
    return replace(spec, night=NightPower(ask, (Ability(effect, **ability),), wakes=35))


CASTS = {
    "a wolf who checks as good, a one-shot killer and a protector of two": {
        Role.WOLF_KING: replace(WOLF, checks_as_wolf=False),
        Role.HUNTER: waking(POWER, AskKind.ATTACK, Effect.ATTACK, once=True),
        Role.DOCTOR: waking(POWER, AskKind.GUARD, Effect.PROTECT, picks=2),
    },
    "a wolf outside the pack, a checker of two and a power with no ability": {
        Role.WOLF_KING: waking(replace(WOLF, in_pack=False), AskKind.ATTACK, Effect.ATTACK),
        Role.DOCTOR: waking(POWER, AskKind.CHECK, Effect.CHECK, picks=2, limits=(not_oneself,)),
        Role.HUNTER: replace(POWER, night=None),
    },
}


def main(cast):
    for role, spec in CASTS[cast].items():
        role.spec = spec
        role.effects = {a.effect for a in spec.abilities} | (
            {Effect.ATTACK} if spec.in_pack else set()
        )

    from moonhollow.belief.posterior import Belief
    from moonhollow.belief.tells import bot_tells
    from moonhollow.copilot.advice import advise
    from moonhollow.rules.game import Setup
    from moonhollow.text.catalogue import Language, Words
    from tests.bot.table import Table

    board = Board.of([Role.WEREWOLF, Role.SEER, Role.WITCH, *CASTS[cast], *[Role.VILLAGER] * 3])
    used = set()
    for seed in range(10):
        table = Table(Setup(board, seed), list(Language)[seed % 2]).play()
        for play in table.plays:
            ask, view, roles = play.turn.ask, play.turn.view, table.setup.roles
            belief = Belief.of(view, bot_tells())
            assert not belief.possible.refused
            assert all(belief.allows(seat, role) for seat, role in enumerate(roles, 1))
            role = roles[play.seat - 1]
            if role in CASTS[cast] and role.spec.night and ask.kind is role.spec.night.ask:
                move = advise(view, bot_tells(), ask).move
                assert move.choice in ask.options
                assert "None" not in move.text(Words(table.header.language))
                used |= {role} if play.answer.move else set()
    assert used == {role for role in CASTS[cast] if role.spec.night}


if __name__ == "__main__":
    main(sys.argv[1])
