"""Counting an arena's matches: sums by side, role and player, which do not grow with the run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from moonhollow.arena.plugins import PlayerFault
from moonhollow.players.llm.calls import Called
from moonhollow.providers.chat import Usage
from moonhollow.records.entries import Answered, MatchRecord, Source
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.proofs import PROVING, deaths_in
from moonhollow.rules.seats import Seat, Side
from moonhollow.stats import Sums

MAX_LISTED = 100_000
"""Matches whose own winner and length are kept."""
COST_UNIT = 1e-6
"""Dollars."""

_Counts: TypeAlias = NDArray[np.int64]
_HALF_POINTS = {ev.Winner.VILLAGE: 2, ev.Winner.WOLVES: 0}
"""The village's. A third side's win counts as a draw between the two."""
_COUNTED = PROVING | {ev.BallotCounted, Answered, Called}


class Measure(StrEnum):
    """What is counted of each seat."""

    WIN_RATE = auto()
    SURVIVAL = auto()
    VOTE_ACCURACY = auto()
    """Of the village's exile ballots, the share that fell on a wolf."""
    FALLBACKS = auto()
    CALLS = auto()
    PRICED_CALLS = auto()
    TOKENS = auto()
    PROMPT_TOKENS = auto()
    CACHED_TOKENS = auto()
    COMPLETION_TOKENS = auto()
    COST = auto()


RATES = (Measure.WIN_RATE, Measure.SURVIVAL, Measure.VOTE_ACCURACY)
"""The other measures are amounts a match."""


class SeatGroup(NamedTuple):
    """The seats that meet all the conditions given."""

    side: Side | None = None
    role: Role | None = None
    player: str | None = None


@dataclass(frozen=True, slots=True)
class Tally:
    """All that is kept of some deals."""

    deals: int = 0
    winners: Mapping[ev.Winner, int] = field(default_factory=dict)
    lengths: Mapping[int, int] = field(default_factory=dict)
    """Matches, by their number of days."""
    sums: tuple[tuple[SeatGroup, Mapping[Measure, Sums]], ...] = ()
    products: tuple[tuple[int, ...], ...] = ()
    """The sum over deals of vvᵀ, where v is the village's half points in each contest, then 1."""
    listed_winners: tuple[ev.Winner, ...] = ()
    listed_days: tuple[int, ...] = ()
    faults: Mapping[str, PlayerFault] = field(default_factory=dict)
    """Each plugin's first."""

    @property
    def games(self) -> int:
        return sum(self.winners.values())

    def outcome(self, match: int) -> tuple[ev.Winner, int]:
        """The winner and the days of a listed match."""
        return self.listed_winners[match], self.listed_days[match]

    def then(self, later: "Tally") -> "Tally":
        if not self.deals:
            return later
        added, room = dict(later.sums), MAX_LISTED - len(self.listed_days)
        return Tally(
            self.deals + later.deals,
            Counter(self.winners) + Counter(later.winners),
            Counter(self.lengths) + Counter(later.lengths),
            tuple(
                (group, {measure: sums[measure].plus(added[group][measure]) for measure in Measure})
                for group, sums in self.sums
            ),
            tuple(map(tuple, np.add(self.products, later.products).tolist())),
            self.listed_winners + later.listed_winners[:room],
            self.listed_days + later.listed_days[:room],
            {**later.faults, **self.faults},
        )


class Scorer:
    """Makes the tally of a batch of matches. It notes them seat by seat, and numpy adds them up.

    A place is one seat of one match: the first match's seats come first, then the second's.
    """

    def __init__(self, board: Board, players: Sequence[str], contests: int) -> None:
        self.faults: dict[str, PlayerFault] = {}
        self._board, self._players, self._contests = board, players, contests
        self._results: list[ev.MatchEnded] = []
        self._player_at: list[str] = []
        self._hits: dict[Measure, Counter[int]] = {measure: Counter() for measure in Measure}
        self._ballots: Counter[int] = Counter()

    def note(self, record: MatchRecord) -> None:
        """Takes finished matches, deal by deal and within a deal contest by contest."""
        before = len(self._player_at) - 1
        result = next(e for e in reversed(record.entries) if isinstance(e, ev.MatchEnded))
        self._results.append(result)
        self._player_at += [occupant.player for occupant in record.header.occupants]
        hits, dead, roles = self._hits, set[Seat](), result.roles
        # By exact type, which is several times faster than `match`.
        counted: list[Any] = [entry for entry in record.entries if type(entry) in _COUNTED]
        for entry in counted:
            kind = type(entry)
            if kind is Answered:
                if entry.source is not Source.PLAYER:
                    hits[Measure.FALLBACKS][before + entry.seat] += 1
            elif kind is ev.BallotCounted:
                votes = entry.votes if entry.kind is AskKind.VOTE else ()
                cast = [(v, to) for v, to in votes if to and roles[v - 1].is_good]
                self._ballots.update([before + voter for voter, _ in cast])
                on_wolves = [before + voter for voter, to in cast if roles[to - 1].is_wolf]
                hits[Measure.VOTE_ACCURACY].update(on_wolves)
            elif kind is Called:
                for measure, amount in _amounts(entry.usage).items():
                    hits[measure][before + entry.draft.ask.seat] += amount
            else:
                dead.update(deaths_in(entry))
        hits[Measure.WIN_RATE].update([before + seat for seat in result.winners])
        hits[Measure.SURVIVAL].update([before + s for s in self._board.seats if s not in dead])

    def tally(self) -> Tally:
        results, groups, hits = self._results, self._groups(), self._hits
        members = np.array(list(groups.values())).reshape(len(groups), len(results), -1)

        def by_match(counts: Counter[int]) -> _Counts:
            """For each group and each match, the sum over its places."""
            at = np.zeros(len(self._player_at), np.int64)
            at[list(counts)] = np.rint(list(counts.values()))
            totals: _Counts = np.einsum("gms,ms->gm", members, at.reshape(len(results), -1))
            return totals

        seats = members.sum(axis=2)
        trials = dict.fromkeys(RATES, seats) | {Measure.VOTE_ACCURACY: by_match(self._ballots)}
        sums: dict[SeatGroup, dict[Measure, Sums]] = {group: {} for group in groups}
        for measure in Measure:
            x, n = by_match(hits[measure]), trials.get(measure, np.sign(seats))
            if measure is Measure.WIN_RATE and self._contests > 1:
                # Or a player's matches as the village would outweigh those as the wolves.
                x, n = np.sign(x), np.sign(n)
            rows = np.sum([np.sign(n), x, n, x * x, x * n, n * n], axis=2).T.tolist()
            for group, row in zip(groups, rows, strict=True):
                sums[group][measure] = Sums(*row)

        points = np.array([_HALF_POINTS.get(result.winner, 1) for result in results])
        by_deal = np.pad(points.reshape(-1, self._contests), ((0, 0), (0, 1)), constant_values=1)
        winners, days = tuple(r.winner for r in results), tuple(r.day for r in results)
        products = tuple(map(tuple, (by_deal.T @ by_deal).tolist()))
        counts = Counter(winners), Counter(days), tuple(sums.items())
        return Tally(len(by_deal), *counts, products, winners, days, self.faults)

    def _groups(self) -> dict[SeatGroup, _Counts]:
        """Each group, with 1 at each of its places."""
        roles = np.array([role.value for result in self._results for role in result.roles])
        everyone, players = np.ones(len(roles), np.int64), np.array(self._player_at)
        by_role = {role: everyone * (roles == role.value) for role in self._board.roles}
        by_side: dict[Side | None, _Counts] = {None: everyone}
        for side in Side:
            by_side[side] = sum(
                (at for r, at in by_role.items() if r.side is side and not r.spec.wins_by_exile),
                0 * everyone,
            )
        return {
            **{SeatGroup(side): at for side, at in by_side.items()},
            **{SeatGroup(role=role): at for role, at in by_role.items()},
            **{
                SeatGroup(side, None, player): at * (players == player)
                for player in self._players
                for side, at in by_side.items()
            },
        }


def _amounts(usage: Usage) -> dict[Measure, Any]:
    """What one call to a model adds to its seat."""
    return {
        Measure.CALLS: 1,
        Measure.PRICED_CALLS: usage.cost is not None,
        Measure.TOKENS: usage.prompt + usage.completion,
        Measure.PROMPT_TOKENS: usage.prompt,
        Measure.CACHED_TOKENS: usage.cached,
        Measure.COMPLETION_TOKENS: usage.completion,
        Measure.COST: (usage.cost or 0) / COST_UNIT,
    }
