"""What follows a death: those bound to it, the win check, last words, a shot, and the badge.

Who dies is settled in `effects`.
"""

from collections.abc import Collection, Mapping

from moonhollow.rules.asks import AskKind
from moonhollow.rules.effects import deaths_from, followers_of, use_power
from moonhollow.rules.events import BadgePassed, Departed, Followed, RoleShown, Spoke
from moonhollow.rules.refusals import Rule
from moonhollow.rules.roles.spec import Cause, DyingPower
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import SILENCE, Speech
from moonhollow.rules.table import Flow, Table, gather_targets
from moonhollow.rules.victory import check_win, is_lost_for_village


def bury(
    table: Table,
    deaths: Mapping[Seat, Cause],
    last_words: Collection[Seat] = (),
    *,
    by_last_shot: bool = False,
) -> Flow[None]:
    """Land these deaths together, then let the dead do their last acts."""
    deaths = _land(table, deaths)
    armed = {
        seat: power
        for seat, cause in deaths.items()
        if (power := table.roles[seat].spec.dying) and cause in power.causes
    }
    for seat in [seat for seat in armed if table.roles[seat].is_good]:
        if table.rules.hunter_shoots_first and is_lost_for_village(table, by_last_shot):
            yield from _shoot(table, seat, armed.pop(seat), is_last=True)
    check_win(table, by_last_shot)

    acts = [(seat, _last_words(table, seat)) for seat in last_words]
    acts += [(seat, _shoot(table, seat, power)) for seat, power in armed.items()]
    if table.sheriff is not None and table.sheriff in deaths:
        acts.append((table.sheriff, pass_badge(table, table.sheriff)))
    final_act = dict(acts)
    for seat in deaths:
        if seat not in final_act:
            table.emit(Departed((seat,), seat))
    for seat, act in acts:
        yield from act
        if act is final_act[seat]:
            table.emit(Departed((seat,), seat))


def pass_badge(table: Table, sheriff: Seat) -> Flow[None]:
    barred = tuple([(seat, Rule.PARDONED) for seat in table.alive if seat not in table.voters])
    ask = table.ask_target(sheriff, AskKind.BADGE, barred)
    table.sheriff = (yield from gather_targets([ask]))[sheriff]
    table.emit(BadgePassed(sheriff, table.sheriff))


def _land(table: Table, deaths: Mapping[Seat, Cause]) -> dict[Seat, Cause]:
    """Returns them with their followers."""
    landed, table.quiet_phases = dict(deaths), 0
    for seat, leader in followers_of(table, deaths).items():
        landed[seat] = Cause.BOND
        table.emit(Followed(seat, leader))
    for seat in landed:
        table.alive.remove(seat)
        if seat in table.voters:
            table.voters.remove(seat)
        if table.rules.reveal_roles:
            table.emit(RoleShown(seat, table.roles[seat]))
    return landed


def _last_words(table: Table, seat: Seat) -> Flow[None]:
    move = (yield [table.ask(seat, AskKind.LAST_WORDS, (None,))])[seat]
    table.emit(Spoke(seat, AskKind.LAST_WORDS, move if isinstance(move, Speech) else SILENCE))


def _shoot(table: Table, seat: Seat, power: DyingPower, *, is_last: bool = False) -> Flow[None]:
    if deaths := deaths_from(table, (yield from use_power(table, power, (seat,)))):
        speakers = deaths if table.rules.last_words_when_shot else ()
        yield from bury(table, deaths, speakers, by_last_shot=is_last)
