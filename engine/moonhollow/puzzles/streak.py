"""The run of days whose puzzle was solved, which no change of clock or time zone takes away.

It is worked out afresh from the solved days, so a wrong clock cannot reset it. A day without a
solve is excused, though not counted, if a change of zone skipped it, or if it was spent on another
date's puzzle because the clock was wrong.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone
from itertools import groupby

_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True, order=True)
class Stamp:
    """A moment at which the day's puzzle stood solved."""

    order: int
    """How many stamps came before it, which no clock can alter."""
    local: datetime
    """As the clock read, with no zone."""
    utc_offset: timedelta

    def days_until(self, now: datetime) -> int:
        """By the calendar of its own zone or of the present one, whichever counts fewer."""
        then = self.local.replace(tzinfo=timezone(self.utc_offset))
        zones = (then.tzinfo, now.tzinfo)
        return min((now.astimezone(z).date() - then.astimezone(z).date()).days for z in zones)


@dataclass(frozen=True, slots=True)
class Streak:
    """Every `now` must carry its time zone."""

    stamps: frozenset[Stamp] = frozenset()
    excused: frozenset[date] = frozenset()

    @property
    def solved(self) -> set[date]:
        return {stamp.local.date() for stamp in self.stamps}

    def merged(self, other: "Streak") -> "Streak":
        return Streak(self.stamps | other.stamps, self.excused | other.excused)

    def stamped(self, day: date, now: datetime) -> "Streak":
        """A puzzle that was begun before midnight still counts for its own day."""
        first, last = datetime.combine(day, time.min), datetime.combine(day, time.max)
        local = min(max(first, now.replace(tzinfo=None)), last)
        offset = now.utcoffset() or timedelta()
        if any(each.local.date() == day and each.utc_offset == offset for each in self.stamps):
            return self
        stamp = Stamp(len(self.stamps), local, offset)
        skipped = self._skipped_before(local.replace(tzinfo=timezone(offset)))
        return Streak(self.stamps | {stamp}, self.excused | skipped)

    def length(self, now: datetime) -> int:
        """Of the run that has not lapsed. One that lies ahead of a clock set back has not."""
        solved = self.solved
        runs = _runs(solved | self.excused | self._skipped_before(now))
        return max((len(run & solved) for run in runs if max(run) >= now.date() - _DAY), default=0)

    def _skipped_before(self, now: datetime) -> set[date]:
        """The days since the last run ended, if they are to be excused."""
        today = now.date()
        if not (runs := _runs(day for day in self.solved | self.excused if day < today)):
            return set()
        latest = max((each for each in self.stamps if each.local.date() in runs[-1]), default=None)
        if latest is None:
            return set()
        wrong_dates = {each.local.date() for each in self.stamps if each.order > latest.order}
        if latest.days_until(now) > 1 + len(wrong_dates - {today}):
            return set()
        return {today - _DAY * ago for ago in range(1, (today - max(runs[-1])).days)}


def _runs(days: Iterable[date]) -> list[set[date]]:
    """Of consecutive days, the earliest first."""
    runs = groupby(enumerate(sorted(days)), key=lambda each: each[1].toordinal() - each[0])
    return [{day for _, day in run} for _, run in runs]
