"""What a player has learned, as plain values. Players know nothing of the store."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from moonhollow.players.habits import Habits
from moonhollow.players.plays import Credit, Play
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.rules.seats import Side


class Level(StrEnum):
    """How well the bots play, before anything that they have learned."""

    NOVICE = auto()
    CLUB = auto()
    MASTER = auto()


@dataclass(frozen=True, slots=True)
class Playbook:
    """Where one side's bots differ from generation 0. A retired name is ignored."""

    tactics: Mapping[str, float] = field(default_factory=dict)
    tells: Mapping[str, float] = field(default_factory=dict)
    """Like the tactics, these were learned by an earlier release. Training adds only plays."""
    plays: Annotated[tuple[Play, ...], Field(max_length=1000)] = ()
    credits: Mapping[str, Credit] = field(default_factory=dict)
    """By the play's name. The rest were found in training."""


@dataclass(frozen=True)
class Skills:
    """For every role, so that it says nothing of the deal. Empty skills are generation 0."""

    generation: int = 0
    lessons: Mapping[Role, tuple[str, ...]] = field(default_factory=dict)
    playbooks: Mapping[Side, Playbook] = field(default_factory=dict)
    habits: Habits | None = None
    level: Level = Level.CLUB
    guests_habits: tuple[Habits, ...] = ()

    def lessons_for(self, role: Role) -> tuple[str, ...]:
        """In the match's language, the best first."""
        return self.lessons.get(role, ())

    def without_habits(self) -> "Skills":
        return replace(self, habits=None, guests_habits=())

    def playbook_for(self, role: Role) -> Playbook:
        """What the village has learned of winning is of no use to one who wins alone."""
        return (not role.spec.wins_by_exile and self.playbooks.get(role.side)) or Playbook()


def plain_role(side: Side) -> Role:
    """A side's commonest role, under which is kept what the side as a whole has learned."""
    return _PLAIN_ROLES[side]


def learns_with(role: Role) -> Role:
    """The role whose lessons and habits this one shares: every wolf has the plain wolf's."""
    plain = plain_role(role.side)
    return plain if plain.spec.group is role.spec.group else role


_PLAIN_ROLES = {r.side: r for r in sorted(DEFAULT_BOARD.roles, key=DEFAULT_BOARD.roles.count)}
