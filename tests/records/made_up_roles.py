"""Roles that the game does not have, each put in the place of one that it has."""

from dataclasses import replace

from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.roles.spec import Ability, Effect

POWERS = {
    "killer": (AskKind.ATTACK, Ability(Effect.ATTACK, once=True)),
    "checker": (AskKind.CHECK, Ability(Effect.CHECK)),
    "checker of two": (AskKind.CHECK, Ability(Effect.CHECK, picks=2)),
    "protector of two": (AskKind.GUARD, Ability(Effect.PROTECT, picks=2)),
}


def make_the_doctor(monkeypatch, kind):
    ask, ability = POWERS[kind]
    spec = Role.DOCTOR.spec
    night = replace(spec.night, ask=ask, abilities=(ability,))
    monkeypatch.setattr(Role.DOCTOR, "spec", replace(spec, night=night))
    monkeypatch.setattr(Role.DOCTOR, "effects", frozenset({ability.effect}))
