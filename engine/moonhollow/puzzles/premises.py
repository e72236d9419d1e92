"""What a puzzle may take as given. It states only premises that are true of its game."""

from collections.abc import Sequence
from enum import StrEnum, auto

from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.proofs import deaths_in
from moonhollow.rules.seats import Seat
from moonhollow.rules.victory import ending_for


class Premise(StrEnum):
    """In the order in which they are stated. Their words are under `given` in the catalogue."""

    HONESTY = auto()
    """Only wolves lie about a role or a power. Every puzzle has this one."""
    SEEN = auto()
    """Shown cards, shots, duels, pardons and self-destructs prove what they seem to."""
    LONE_DEATH = auto()
    TWO_DEATHS = auto()
    ANTIDOTE = auto()
    GOES_ON = auto()
    SEER_SPOKE = auto()
    ONE_POSER = auto()
    """At most one wolf claims a power role."""
    LOYAL_REPORTS = auto()
    """No wolf reports a packmate as a wolf."""
    LOYAL_VOTES = auto()
    LOYAL_CALLS = auto()
    """No wolf calls for a packmate's exile."""
    BLOC = auto()
    """In each ballot, the wolves all vote for the same player."""


def broken_in_secret(log: Sequence[ev.Event], board: Board, roles: Sequence[Role]) -> set[Premise]:
    """The premises that this game breaks in ways that the wolves' seats alone would not tell."""
    broken: set[Premise] = set()
    attacked: set[Seat] = set()
    poisoned: set[Seat] = set()
    dead: set[Seat] = set()
    for event in log:
        dead.update(deaths_in(event))
        match event:
            case ev.NightFell():
                attacked, poisoned = set(), set()
            case ev.PackVoted(target=int(victim)):
                attacked.add(victim)
                if roles[victim - 1].is_wolf:
                    broken |= {Premise.LONE_DEATH, Premise.TWO_DEATHS, Premise.ANTIDOTE}
            case ev.Poisoned():
                poisoned.add(event.target)
            case ev.Dawn(dead=[only]) if only not in attacked:
                broken.add(Premise.LONE_DEATH)
            case ev.Dawn(dead=[one, other]) if [attacked, poisoned] not in (
                [{one}, {other}],
                [{other}, {one}],
            ):
                broken.add(Premise.TWO_DEATHS)
    # Lovers, or a hunter's last shot, keep a game going that a count of heads would end.
    if ending_for(board, [role for seat, role in enumerate(roles, 1) if seat not in dead]):
        broken.add(Premise.GOES_ON)
    return broken
