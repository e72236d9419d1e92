"""A seer who checks two seats a night. No role of the game names several seats yet."""

from dataclasses import replace

from moonhollow.rules.boards import Role


def let_the_seer_pick_two(monkeypatch):
    spec = Role.SEER.spec
    night = replace(spec.night, abilities=(replace(spec.night.abilities[0], picks=2),))
    monkeypatch.setattr(Role.SEER, "spec", replace(spec, night=night))
