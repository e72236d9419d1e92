"""What an arena run has shown, as figures with their intervals."""

from functools import cached_property

from moonhollow.arena.ratings import head_to_head, ratings
from moonhollow.arena.runs import RunProgress
from moonhollow.arena.tally import COST_UNIT, RATES, Measure, SeatGroup
from moonhollow.match.bill import Spent
from moonhollow.providers.chat import Usage
from moonhollow.rules.events import Winner
from moonhollow.stats import Interval, Sums, rate_interval

REPORTED = (*RATES, Measure.FALLBACKS, Measure.CALLS, Measure.TOKENS, Measure.COST)
ALL_SEATS = SeatGroup()


class ArenaReport:
    """The figures of a run that has played at least one deal."""

    def __init__(self, progress: RunProgress) -> None:
        self.progress = progress
        self.run, self.tally = progress.run, progress.tally
        self._sums = dict(progress.tally.sums)

    @property
    def groups(self) -> list[SeatGroup]:
        """Those that had a seat."""
        return [group for group, sums in self._sums.items() if sums[Measure.WIN_RATE].trials]

    def figure(self, group: SeatGroup, measure: Measure) -> Interval | None:
        """None where it has no meaning, as the wolves' vote accuracy or a cost with no prices."""
        sums = self._sums[group]
        if measure in RATES:
            return (
                None if (group, measure) == (ALL_SEATS, Measure.WIN_RATE) else sums[measure].rate()
            )
        if measure is Measure.COST:
            return sums[measure].mean(COST_UNIT) if self._has_cost(group) else None
        return sums[measure].mean()

    def matches(self, group: SeatGroup, measure: Measure) -> int:
        """How many the figure rests on."""
        return self._sums[group][measure].matches

    def total(self, measure: Measure) -> int:
        return self._sums[ALL_SEATS][measure].hits

    def wins(self, winner: Winner) -> int:
        return self.tally.winners.get(winner, 0)

    def share_of(self, winner: Winner) -> Interval:
        return rate_interval(self.wins(winner), self.tally.games)

    @property
    def days(self) -> Interval | None:
        lengths, games = self.tally.lengths.items(), self.tally.games
        total, squared = (sum(days**power * n for days, n in lengths) for power in (1, 2))
        return Sums(games, total, hits_squared=squared).mean()

    @property
    def spent(self) -> Spent:
        tokens = (Measure.PROMPT_TOKENS, Measure.CACHED_TOKENS, Measure.COMPLETION_TOKENS)
        prompt, cached, completion = map(self.total, tokens)
        cost = self.total(Measure.COST) * COST_UNIT if self._has_cost(ALL_SEATS) else None
        return Spent(self.total(Measure.CALLS), Usage(prompt, cached, completion, cost))

    @cached_property
    def ratings(self) -> dict[str, Interval]:
        return ratings(self.run.entrants, self.tally) if self.run.entrants else {}

    @cached_property
    def head_to_head(self) -> dict[tuple[str, str], Interval]:
        return head_to_head(self.run.entrants, self.tally)

    def _has_cost(self, group: SeatGroup) -> bool:
        """A sum that left out calls with no price would pass for the whole cost."""
        players = [group.player] if group.player else self.run.players
        parts = [self._sums[SeatGroup(group.side, None, player)] for player in players]
        calls = [(part[Measure.PRICED_CALLS].hits, part[Measure.CALLS].hits) for part in parts]
        return any(made for _, made in calls) and all(priced == made for priced, made in calls)
