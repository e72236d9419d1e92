"""Setting up an evening: a fresh deal, or a match that bots have really played up to a moment.

Every try has a deal of its own, so that none is played with hindsight.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from moonhollow.background import Cancelled
from moonhollow.journey.moments import Moment, Situation
from moonhollow.match.plan import MatchPlan
from moonhollow.match.seating import seat_players, seating_for, turn_for
from moonhollow.players.bot import Bot
from moonhollow.players.skills import Level
from moonhollow.players.spec import BOT
from moonhollow.records.entries import EveningStart, Header, MatchRecord, Shown, Source
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.lots import derive
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError

MOST_DEALS = 5000
"""The rarest scenario comes about once in a hundred deals."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scenario:
    name: str
    board: Board
    level: Level
    role: Role
    host: str | None = None
    """The character who tells its story."""
    host_plays: bool = True
    begins: Moment | None = None
    """None is the deal."""
    by_day: int = 1
    """The last day on which that moment is waited for."""


def set_up(
    scenario: Scenario,
    seed: int,
    language: Language = Language.EN,
    person_name: str = "",
    dress: Callable[[Header], Header] = lambda header: header,
    cancelled: Callable[[], bool] = lambda: False,
) -> MatchRecord:
    """`dress` seats the user's own characters. The bots play as shipped, with nothing learned."""
    players = dict.fromkeys(scenario.board.seats, f"{BOT}@{scenario.level}")
    plan = MatchPlan(board=scenario.board, language=language, role=scenario.role, players=players)
    for deal in range(MOST_DEALS):
        if cancelled():
            raise Cancelled
        dealt = replace(plan, seed=derive(seed, f"deal/{deal}") % 10**15)
        cast = {occupant.character for occupant in dealt.header().occupants}
        if scenario.host and (scenario.host in cast) != scenario.host_plays:
            continue
        header = replace(dress(dealt.header(person_name)), seed_chosen=False)
        if _played_to_the_moment(header, scenario, prose=False) is None:
            continue
        told = _played_to_the_moment(header, scenario, prose=True) if scenario.begins else None
        record = told or Recorder(header).record
        start = len(record.events) if told else 0
        header = replace(header, evening=EveningStart(scenario.name, start))
        return MatchRecord(header, (*record.entries, Shown(start, header.user_seat)))
    raise InputError("journey.no_position")


def _played_to_the_moment(header: Header, scenario: Scenario, *, prose: bool) -> MatchRecord | None:
    """None if it never comes. Nobody is given an evening that the first night takes from them."""
    me = header.user_seat
    assert me
    players = seat_players(header, prose=prose) | {me: Bot(seating_for(header, me, prose=prose))}
    recorder, read, day = Recorder(header), 0, 0
    game = recorder.game
    while asks := game.pending:
        for event in game.events[read:]:
            day += isinstance(event, ev.NightFell)
            is_aimed_at_me = isinstance(event, ev.PackVoted | ev.Poisoned) and event.target == me
            is_out = isinstance(event, ev.Departed) and event.seat == me
            if day > scenario.by_day or is_out or (day == 1 and is_aimed_at_me):
                return None
            if isinstance(event, ev.DayBroke) and scenario.begins is None:
                return recorder.record
        read = len(game.events)
        mine = (turn_for(game, ask) for ask in asks if ask.seat == me)
        if scenario.begins and any(scenario.begins(Situation(turn)) for turn in mine):
            return recorder.record
        for ask in asks:
            source = Source.STAND_IN if ask.seat == me else Source.PLAYER
            recorder.submit(ask, players[ask.seat].decide(turn_for(game, ask)), source)
    return None
