"""When the match is over."""

from collections.abc import Sequence

from moonhollow.rules.boards import Board, Role, WolvesWin
from moonhollow.rules.events import Ending, MatchEnded, Winner
from moonhollow.rules.roles.spec import Effect, Group
from moonhollow.rules.seats import Seat
from moonhollow.rules.table import Table

QUIET_PHASES_TO_DRAW = 6
"""Three days and three nights."""

WINNERS = {
    Ending.WOLVES_OUT: Winner.VILLAGE,
    Ending.VILLAGERS_OUT: Winner.WOLVES,
    Ending.POWERS_OUT: Winner.WOLVES,
    Ending.OUTNUMBERED: Winner.WOLVES,
    Ending.ALL_OUT: Winner.WOLVES,
    Ending.LOVERS_LEFT: Winner.LOVERS,
    Ending.JESTER_EXILED: Winner.JESTER,
    Ending.STALEMATE: Winner.DRAW,
}
SLAUGHTERS = {Group.VILLAGERS: Ending.VILLAGERS_OUT, Group.POWERS: Ending.POWERS_OUT}
"""The groups whose loss gives the wolves the match under 屠边."""


class MatchOver(Exception):
    """Unwinds the phases from wherever the match was decided."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def ending_for(board: Board, living: Sequence[Role], as_out: Sequence[Role] = ()) -> Ending | None:
    """How the match ends with these roles alive. The wolves win if both sides have fallen.

    `as_out` are those of the living who count as out for 屠边.
    """
    left = [role.spec.group for role in living]
    if board.rules.wolves_win is WolvesWin.SLAUGHTER:
        for group, ending in SLAUGHTERS.items():
            is_gone = left.count(group) == sum(role.spec.group is group for role in as_out)
            if is_gone and any(role.spec.group is group for role in board.roles):
                return ending
    wolves = left.count(Group.WOLVES)
    if board.wolves_prevail(wolves, len(living) - wolves):
        is_massacre = board.rules.wolves_win is WolvesWin.MASSACRE and wolves == len(living)
        return Ending.ALL_OUT if is_massacre else Ending.OUTNUMBERED
    return None if wolves else Ending.WOLVES_OUT


def third_side(roles: Sequence[Role], lovers: Sequence[Seat]) -> frozenset[Seat]:
    """The lovers and whoever bound them, if one of the two is a wolf. Roles are by seat."""
    if sum(roles[seat - 1].is_wolf for seat in lovers) != 1:
        return frozenset()
    return frozenset([*lovers, *(s for s, role in enumerate(roles, 1) if role.can(Effect.BIND))])


def teams_of(roles: Sequence[Role], lovers: Sequence[Seat]) -> list[Winner]:
    """By seat: whose win it would share."""
    third = third_side(roles, lovers)
    dealt = (Winner.JESTER if role.spec.wins_by_exile else Winner(role.side) for role in roles)
    return [Winner.LOVERS if seat in third else team for seat, team in enumerate(dealt, 1)]


def outcome(table: Table, ending: Ending) -> MatchEnded:
    """The last event of a match."""
    winner, roles = WINNERS[ending], tuple(table.roles.values())
    winners = [s for s, team in enumerate(teams_of(roles, table.lovers), 1) if team is winner]
    if table.exiled and winner is Winner.JESTER:
        winners = [table.exiled]
    return MatchEnded(winner, ending, table.day, roles, tuple(winners), table.lovers)


def ending_now(table: Table, by_last_shot: bool = False) -> Ending | None:
    """Counts the night's victims as dead even before dawn has named them.

    A hunter's last shot, if it leaves no wolf, takes back a match that his death had lost.
    """
    roles, victims = table.roles, table.unannounced or ()
    living = [seat for seat in table.alive if seat not in victims]
    if table.exiled and roles[table.exiled].spec.wins_by_exile:
        return Ending.JESTER_EXILED
    if table.lovers and (third := third_side(tuple(roles.values()), table.lovers)):
        if living and third.issuperset(living):
            return Ending.LOVERS_LEFT
        if table.lovers[0] in living:
            return None
    if by_last_shot and not any(roles[seat].is_wolf for seat in living):
        return Ending.WOLVES_OUT
    pardoned = [s for s in living if s not in table.voters and table.rules.idiot_counts_as_out]
    return ending_for(table.board, [roles[s] for s in living], [roles[s] for s in pardoned])


def is_lost_for_village(table: Table, by_last_shot: bool) -> bool:
    ending = ending_now(table, by_last_shot)
    return ending is not None and WINNERS[ending] in (Winner.WOLVES, Winner.LOVERS)


def check_win(table: Table, by_last_shot: bool = False) -> None:
    if ending := ending_now(table, by_last_shot):
        raise MatchOver(ending)


def count_quiet_phase(table: Table) -> None:
    """Note a day or a night without a death."""
    table.quiet_phases += 1
    if table.quiet_phases >= QUIET_PHASES_TO_DRAW:
        raise MatchOver(Ending.STALEMATE)
