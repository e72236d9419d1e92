"""What follows a death: the win check, last words, a dying power, the badge, and silence.

Who dies is settled in `effects`.
"""

from collections.abc import Collection, Mapping

from moonhollow.rules.asks import AskKind
from moonhollow.rules.effects import deaths_from, use_power
from moonhollow.rules.events import Departed, RoleShown
from moonhollow.rules.floor import speak
from moonhollow.rules.roles.spec import Cause, DyingPower
from moonhollow.rules.seats import Seat
from moonhollow.rules.sheriff import pass_badge
from moonhollow.rules.table import Flow, Table
from moonhollow.rules.victory import check_win


def bury(
    table: Table, deaths: Mapping[Seat, Cause], last_words: Collection[Seat] = ()
) -> Flow[None]:
    """Land these deaths together, then let the dead do their last acts."""
    table.quiet_phases = 0
    for seat in deaths:
        table.alive.remove(seat)
        if table.rules.reveal_roles:
            table.emit(RoleShown(seat, table.roles[seat]))
    check_win(table)

    acts = _last_acts(table, deaths, last_words if table.rules.last_words else ())
    final_act = dict(acts)
    for seat in deaths:
        if seat not in final_act:
            table.emit(Departed((seat,), seat))
    for seat, act in acts:
        yield from act
        if act is final_act[seat]:
            table.emit(Departed((seat,), seat))


def _last_acts(
    table: Table, deaths: Mapping[Seat, Cause], speakers: Collection[Seat]
) -> list[tuple[Seat, Flow[None]]]:
    acts = [(seat, speak(table, AskKind.LAST_WORDS, (seat,))) for seat in speakers]
    for seat, cause in deaths.items():
        if (power := table.roles[seat].spec.dying) and cause in power.causes:
            acts.append((seat, _use_dying_power(table, power, seat)))
    if table.sheriff is not None and table.sheriff in deaths:
        acts.append((table.sheriff, pass_badge(table, table.sheriff)))
    return acts


def _use_dying_power(table: Table, power: DyingPower, seat: Seat) -> Flow[None]:
    hits = yield from use_power(table, power, (seat,))
    if deaths := deaths_from(table, hits):
        yield from bury(table, deaths)
