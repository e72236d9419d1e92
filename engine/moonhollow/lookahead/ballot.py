"""A forecast of today's ballot, from what each voter has said and how the table sees each seat."""

from collections.abc import Collection, Sequence

import numpy as np

from moonhollow.belief.placements import Floats
from moonhollow.lookahead.scene import Scene
from moonhollow.rules.ballots import SHERIFF_WEIGHT
from moonhollow.rules.seats import Seat
from moonhollow.talk.claims import Claims

# What each adds to the log-odds of a vote.
_SUSPICION, _CROWD, _CONTESTED, _LONE_CLAIM = 5.0, 2.5, 1.0, -5.0
_CALLED, _NAMED, _RIVAL, _LIKED, _DISLIKED = 5.0, 1.5, 1.5, -2.0, 0.7


class Ballot:
    """`targets` are given only for a revote."""

    def __init__(
        self,
        scene: Scene,
        claims: Claims,
        targets: Sequence[Seat] = (),
        unspoken: float = 0,
    ) -> None:
        """`unspoken` is the share of the day's talk still to come, which may change everything."""
        self.targets, self._unspoken = targets or scene.voters, unspoken
        is_open = not targets or scene.board.rules.tied_players_vote
        self._voters = [seat for seat in scene.voters if is_open or seat not in targets]
        self._say = {v: SHERIFF_WEIGHT if v == scene.sheriff else 1 for v in self._voters}
        calls = claims.calls.get(claims.day, {})
        common = {seat: _SUSPICION * scene.table[seat] for seat in self.targets}
        for voter, seat in calls.items():
            if seat in common:
                common[seat] += _CROWD * self._say.get(voter, 0) / (1 + len(calls))
        for seat, role in scene.claims.items():
            if role.has_power and seat in common:
                common[seat] += _CONTESTED if seat in scene.contested else _LONE_CLAIM
        rows = [self._leanings(voter, dict(common), claims) for voter in self._voters]
        odds = np.exp(np.array(rows).reshape(-1, len(self.targets)))
        self._votes = odds / odds.sum(axis=1, keepdims=True)

    def exiles(self) -> dict[Seat, float]:
        """Each seat's chance of being exiled."""
        tally, spread, _ = self._tally(())
        return dict(zip(self.targets, _leader(tally, spread).tolist(), strict=True))

    def exiles_if(self, bloc: Collection[Seat], followers: float = 0) -> Floats:
        """By the target that these voters all pick, and by target: the chance of its exile."""
        tally, spread, say = self._tally(bloc)
        return _leader(tally + (say + followers) * np.eye(len(tally)), spread)

    def _tally(self, bloc: Collection[Seat]) -> tuple[Floats, float, float]:
        """The others' expected votes, how far the count may stray from that, and the bloc's say."""
        says = np.array([0 if voter in bloc else say for voter, say in self._say.items()])
        doubt = says @ (1 - (self._votes**2).sum(axis=1))
        spread = 0.2 + 0.35 * doubt**0.5 + self._unspoken
        return says @ self._votes, spread, sum(self._say.values()) - says.sum()

    @staticmethod
    def _leanings(voter: Seat, odds: dict[Seat, float], claims: Claims) -> list[float]:
        called = claims.calls.get(claims.day, {}).get(voter)
        pulls = [(voter, -20.0), (called, _CALLED), (claims.suspects.get(voter), _NAMED)]
        pulls += [(seat, _RIVAL) for seat in claims.rivals(claims.backed.get(voter, voter))]
        pulls += [(s, _LIKED if liked else _DISLIKED) for s, liked in claims.likes[voter].items()]
        for seat, pull in pulls:
            if seat in odds:
                odds[seat] += pull
        return [*odds.values()]


def _leader(tally: Floats, spread: float) -> Floats:
    odds = np.exp(tally / spread)
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances
