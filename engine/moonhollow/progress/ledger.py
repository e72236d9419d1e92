"""What each of the person's matches comes to, kept even if the match is deleted."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from moonhollow.analysis.guesses import scored_guesses
from moonhollow.journey.evenings import GUIDED, evening_of
from moonhollow.progress.par import Compared, Topic, compared_with_par, par_result
from moonhollow.progress.scoring import Score
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.events import Winner
from moonhollow.rules.seats import Side
from moonhollow.rules.victory import teams_of
from moonhollow.text.errors import InputError

_Count = Annotated[int, Field(ge=0, le=1000)]


@dataclass(frozen=True, slots=True)
class Counted:
    """One line of the ledger."""

    time: Annotated[float, Field(allow_inf_nan=False)]
    side: Side
    won: bool
    par: Annotated[float, Field(gt=0, lt=1)] | None = None
    """A club player's chance of winning it. None if the result is not rated."""
    scores: Mapping[Topic, tuple[_Count, _Count]] = field(default_factory=dict)
    """How often the person's choices were ahead of a club player's, and how often behind."""
    guess_points: Annotated[int, Field(ge=0)] = 0

    @property
    def is_rated(self) -> bool:
        return self.par is not None or bool(self.scores)


def is_rated(record: MatchRecord) -> bool:
    """Not if the deal could be known, and not a lesson, where nothing should be at stake."""
    header = record.header
    is_lesson = header.evening is not None and evening_of(header) in (None, GUIDED)
    return not (header.seed_chosen or header.parent or is_lesson or _plays_for_a_third_side(record))


def _plays_for_a_third_side(record: MatchRecord) -> bool:
    result, seat = record.result, record.header.user_seat
    team = teams_of(result.roles, result.lovers)[seat - 1] if result and seat else None
    return team not in (Winner.VILLAGE, Winner.WOLVES)


def choices_in(record: MatchRecord) -> list[Compared]:
    """None from a match that the rules of today would not bring about."""
    with suppress(InputError):
        return compared_with_par(record)
    return []


def counted(record: MatchRecord, time: float, choices: Sequence[Compared]) -> Counted:
    """For a finished match of the person's. An evening's deal is picked, so only choices count."""
    header, result = record.header, record.result
    seat = header.user_seat
    assert seat
    assert result
    scores: dict[Topic, tuple[int, int]] = {}
    for each in choices if is_rated(record) else ():
        if each.score != Score():
            ahead, behind = scores.get(each.topic, Score())
            scores[each.topic] = ahead + each.score.ahead, behind + each.score.behind
    is_own = is_rated(record) and not (header.evening or record.had_a_stand_in(seat))
    # The replays can stand in for bots alone.
    has_par = is_own and len(header.bots) == len(header.occupants) - 1
    return Counted(
        time,
        result.roles[seat - 1].side,
        seat in result.winners,
        par_result(header) if has_par and result.winner is not Winner.DRAW else None,
        scores,
        sum(guess.points for guess in scored_guesses(record, result)),
    )
