"""When the match is over."""

from collections.abc import Sequence

from moonhollow.rules.boards import Board, Role, WolvesWin
from moonhollow.rules.events import Ending, MatchEnded, Winner
from moonhollow.rules.roles.spec import Group
from moonhollow.rules.table import Table

QUIET_PHASES_TO_DRAW = 6
"""Three days and three nights."""

WINNERS = {
    Ending.WOLVES_OUT: Winner.VILLAGE,
    Ending.VILLAGERS_OUT: Winner.WOLVES,
    Ending.POWERS_OUT: Winner.WOLVES,
    Ending.OUTNUMBERED: Winner.WOLVES,
    Ending.STALEMATE: Winner.DRAW,
}
SLAUGHTERS = {Group.VILLAGERS: Ending.VILLAGERS_OUT, Group.POWERS: Ending.POWERS_OUT}
"""The groups whose loss gives the wolves the match under 屠边."""


class MatchOver(Exception):
    """Unwinds the phases from wherever the match was decided."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def ending_for(board: Board, living: Sequence[Role]) -> Ending | None:
    """How the match ends with these roles alive. The wolves win if both sides have fallen."""
    left = [role.spec.group for role in living]
    if board.rules.wolves_win is WolvesWin.SLAUGHTER:
        for group, ending in SLAUGHTERS.items():
            if group not in left and any(role.spec.group is group for role in board.roles):
                return ending
    wolves = left.count(Group.WOLVES)
    if board.wolves_prevail(wolves, len(living) - wolves):
        return Ending.OUTNUMBERED
    return None if wolves else Ending.WOLVES_OUT


def outcome(roles: tuple[Role, ...], ending: Ending, day: int) -> MatchEnded:
    """The last event of a match, with the roles by seat."""
    winner = WINNERS[ending]
    winners = tuple([seat for seat, role in enumerate(roles, 1) if role.side == winner.value])
    return MatchEnded(winner, ending, day, roles, winners)


def ending_now(table: Table) -> Ending | None:
    """Counts the night's victims as dead even before dawn has named them."""
    roles, victims = table.roles, table.unannounced or ()
    return ending_for(table.board, [roles[seat] for seat in table.alive if seat not in victims])


def check_win(table: Table) -> None:
    if ending := ending_now(table):
        raise MatchOver(ending)


def count_quiet_phase(table: Table) -> None:
    """Note a day or a night without a death."""
    table.quiet_phases += 1
    if table.quiet_phases >= QUIET_PHASES_TO_DRAW:
        raise MatchOver(Ending.STALEMATE)
