"""From finished matches to their tally."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from moonhollow.arena.plugins import Slip
from moonhollow.arena.tally import BY_SCORE, COST_UNIT, RATES, Measure, Tally, groups_of, listing
from moonhollow.players.llm.calls import Called
from moonhollow.records.entries import Answered, Entry, Source
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Side
from moonhollow.stats import Sums

Counts: TypeAlias = NDArray[np.int64]

_ROLES = {role: place for place, role in enumerate(Role)}
_NOTABLE = frozenset(
    {ev.Dawn, ev.Exiled, ev.Shot, ev.SelfDestructed, ev.BallotCounted, Answered, Called}
)


class Scorer:
    """Notes a batch of matches seat by seat, and leaves all the adding up to numpy."""

    def __init__(self, board: Board, players: Sequence[str], deals: int, contests: int) -> None:
        self.slips: dict[str, Slip] = {}
        self._groups = groups_of(board, players)
        self._players = {player: place for place, player in enumerate(players)}
        self._deals = deals
        self._is_leaderboard = contests > 1
        self._shape = deals * contests, len(board.roles)
        self._results: list[ev.MatchEnded] = []
        self._sitters: list[str] = []
        # Each is a list of places: the seats of the first match, then of the second, and so on.
        self._dead: list[int] = []
        self._voters: list[int] = []
        self._voted_for: list[int] = []
        self._fallbacks: list[int] = []
        self._calls: list[tuple[int, Called]] = []

    def note(self, players: Iterable[str], entries: Sequence[Entry]) -> None:
        """Takes finished matches, deal by deal and within a deal contest by contest."""
        before = len(self._sitters) - 1
        self._sitters += players
        self._results.append(next(e for e in reversed(entries) if isinstance(e, ev.MatchEnded)))
        # By exact type, which is several times faster than `match`.
        notable: list[Any] = [entry for entry in entries if type(entry) in _NOTABLE]
        for entry in notable:
            kind = type(entry)
            if kind is Answered:
                if entry.source is not Source.PLAYER:
                    self._fallbacks.append(before + entry.seat)
            elif kind is ev.BallotCounted:
                for voter, target in entry.votes if entry.kind is AskKind.VOTE else ():
                    if target:
                        self._voters.append(before + voter)
                        self._voted_for.append(before + target)
            elif kind is ev.Dawn:
                self._dead += [before + seat for seat in entry.dead]
            elif kind is Called:
                self._calls.append((before + entry.draft.ask.seat, entry))
            else:
                self._dead.append(before + (entry.target if kind is ev.Shot else entry.seat))

    def tally(self) -> Tally:
        results = self._results
        scores = np.array([BY_SCORE.index(result.winner) for result in results])
        by_deal = np.c_[scores.reshape(self._deals, -1), np.ones(self._deals, int)]
        return Tally(
            self._deals,
            Counter(result.winner for result in results),
            Counter(result.day for result in results),
            self._sums(scores),
            tuple(map(tuple, (by_deal.T @ by_deal).tolist())),
            "".join([listing(result.winner, result.day) for result in results]),
            self.slips,
        )

    def _sums(self, scores: Counts) -> tuple[dict[Measure, Sums], ...]:
        roles = np.array([_ROLES[role] for result in self._results for role in result.roles])
        members = self._members(roles).reshape(-1, *self._shape).astype(np.int64)
        by_seat, ballots = self._by_seat(roles == _ROLES[Role.WEREWOLF], scores)

        def by_match(counts: Counts) -> Counts:
            totals: Counts = np.einsum("gms,ms->gm", members, counts.reshape(self._shape))
            return totals

        seats = members.sum(axis=2)
        trials = dict.fromkeys(RATES, seats) | {Measure.VOTE_ACCURACY: by_match(ballots)}
        columns = []
        for measure in Measure:
            x, n = by_match(by_seat[measure]), trials.get(measure, np.sign(seats))
            if measure is Measure.WIN_RATE and self._is_leaderboard:
                # Or a player's matches as the village would outweigh those as the wolves.
                x, n = np.sign(x), np.sign(n)
            columns.append(np.sum([np.sign(n), x, n, x * x, x * n, n * n], axis=2).T.tolist())
        rows = zip(*columns, strict=True)
        return tuple(dict(zip(Measure, map(Sums._make, row), strict=True)) for row in rows)

    def _members(self, roles: Counts) -> NDArray[np.bool]:
        players = np.array([self._players[player] for player in self._sitters])
        members = np.ones((len(self._groups), len(roles)), bool)
        for within, (side, role, player) in zip(members, self._groups, strict=True):
            if side:
                within &= (roles == _ROLES[Role.WEREWOLF]) == (side is Side.WOLVES)
            if role:
                within &= roles == _ROLES[role]
            if player:
                within &= players == self._players[player]
        return members

    def _by_seat(
        self, is_wolf: NDArray[np.bool], scores: Counts
    ) -> tuple[dict[Measure, Counts], Counts]:
        """The hits of each measure at each place, and the ballots that vote accuracy is out of."""

        def count(places: Sequence[int], amounts: Any = None) -> Counts:
            totals = np.bincount(np.array(places, int), amounts, len(is_wolf))
            return totals.round().astype(np.int64)

        callers = [place for place, _ in self._calls]
        usages = [call.usage for _, call in self._calls]
        winning_score = np.where(is_wolf, 0, 2)
        hits = {
            Measure.WIN_RATE: (scores.repeat(self._shape[1]) == winning_score).astype(np.int64),
            Measure.SURVIVAL: 1 - np.sign(count(self._dead)),
            Measure.VOTE_ACCURACY: count(self._voters, is_wolf[self._voted_for]) * ~is_wolf,
            Measure.FALLBACKS: count(self._fallbacks),
            Measure.CALLS: count(callers),
            Measure.PRICED_CALLS: count(callers, [used.cost is not None for used in usages]),
            Measure.TOKENS: count(callers, [used.prompt + used.completion for used in usages]),
            Measure.PROMPT_TOKENS: count(callers, [used.prompt for used in usages]),
            Measure.CACHED_TOKENS: count(callers, [used.cached for used in usages]),
            Measure.COMPLETION_TOKENS: count(callers, [used.completion for used in usages]),
            Measure.COST: count(callers, [(used.cost or 0) / COST_UNIT for used in usages]),
        }
        return hits, count(self._voters) * ~is_wolf
