"""The studio's analysis of a match, as lines for the terminal."""

from collections.abc import Iterator

from moonhollow.analysis.judging import decisions_by_move, judge
from moonhollow.analysis.odds import odds_of, turning_points
from moonhollow.analysis.performance import Performance
from moonhollow.analysis.timeline import Timeline
from moonhollow.analysis.wording import Wording
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError


def analysis_lines(record: MatchRecord, seat: Seat | None, words: Words) -> Iterator[str]:
    """The turning points, and the decisions that mattered: the seat's, or else anyone's."""
    timeline, wording = Timeline(record), Wording(record, words)
    if not timeline.is_open:
        raise InputError("analysis.errors.secret")
    yield from map(wording.turning_point, turning_points(odds_of(timeline)))
    if seat and seat == record.header.user_seat:
        played = Performance.of(timeline, seat)
        yield from (*wording.tallies(played), *wording.mattered(played.judged))
    else:
        yield from wording.mattered(judge(record, decisions_by_move(timeline), seat))
