"""What a run has shown, as figures with their intervals."""

from functools import cached_property

from moonhollow.arena.ratings import head_to_head, ratings
from moonhollow.arena.runs import Standing
from moonhollow.arena.tally import COST_UNIT, RATES, Group, Measure, groups_of
from moonhollow.match.bill import Spent
from moonhollow.providers.chat import Usage
from moonhollow.rules.events import Winner
from moonhollow.stats import Figure, Sums, share

REPORTED = (*RATES, Measure.FALLBACKS, Measure.CALLS, Measure.TOKENS, Measure.COST)
TABLE = Group()
"""Every seat."""


class Report:
    """Of a standing with at least one deal played."""

    def __init__(self, standing: Standing) -> None:
        self.standing = standing
        self.run, self.tally = run, tally = standing.run, standing.tally
        self._sums = dict(zip(groups_of(run.contest.board, run.players), tally.sums, strict=True))

    @property
    def groups(self) -> list[Group]:
        """Those that had a seat."""
        return [group for group, sums in self._sums.items() if sums[Measure.WIN_RATE].trials]

    def figure(self, group: Group, measure: Measure) -> Figure | None:
        """None where it has no meaning, as the wolves' vote accuracy or a cost with no prices."""
        sums = self._sums[group]
        if measure in RATES:
            return None if (group, measure) == (TABLE, Measure.WIN_RATE) else sums[measure].rate()
        if measure is Measure.COST:
            return sums[measure].mean(COST_UNIT) if self._has_cost(group) else None
        return sums[measure].mean()

    def total(self, measure: Measure) -> int:
        return self._sums[TABLE][measure].hits

    def wins(self, winner: Winner) -> int:
        return self.tally.winners.get(winner, 0)

    def share_of(self, winner: Winner) -> Figure:
        return share(self.wins(winner), self.tally.games)

    @property
    def days(self) -> Figure | None:
        lengths, games = self.tally.lengths.items(), self.tally.games
        total, squared = (sum(days**power * n for days, n in lengths) for power in (1, 2))
        return Sums(games, total, hits_squared=squared).mean()

    @property
    def spent(self) -> Spent:
        tokens = (Measure.PROMPT_TOKENS, Measure.CACHED_TOKENS, Measure.COMPLETION_TOKENS)
        prompt, cached, completion = map(self.total, tokens)
        cost = self.total(Measure.COST) * COST_UNIT if self._has_cost(TABLE) else None
        return Spent(self.total(Measure.CALLS), Usage(prompt, cached, completion, cost))

    @cached_property
    def ratings(self) -> dict[str, Figure]:
        return ratings(self.run.entrants, self.tally) if self.run.entrants else {}

    @cached_property
    def head_to_head(self) -> dict[tuple[str, str], Figure]:
        return head_to_head(self.run.entrants, self.tally)

    def _has_cost(self, group: Group) -> bool:
        """A sum that left out calls with no price would pass for the whole cost."""
        players = [group.player] if group.player else self.run.players
        parts = [self._sums[Group(group.side, None, player)] for player in players]
        calls = [(part[Measure.PRICED_CALLS].hits, part[Measure.CALLS].hits) for part in parts]
        return any(made for _, made in calls) and all(priced == made for priced, made in calls)
