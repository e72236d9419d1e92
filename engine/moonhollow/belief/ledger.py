"""The public evidence of one match, read and weighed once for all the seats that follow it."""

from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple

import numpy as np

from moonhollow.belief.deals import Floats, deals_of
from moonhollow.belief.evidence import Fact, Sign
from moonhollow.belief.facts import PublicFacts
from moonhollow.belief.scales import scales_for
from moonhollow.belief.signs import PublicSigns
from moonhollow.belief.tells import Tells
from moonhollow.caches import large_cache
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat

_LEAST_SCORE = -70.0
"""Relative to the best deal. Anything lower would round to odds of zero."""


class Mark(NamedTuple):
    """How things stood after one public event."""

    event: ev.Public
    signs: int
    facts: int
    alive: frozenset[Seat]


class Ledger:
    """It only grows, and every question names a step, so no reader sees past its own events.

    The moments of its signs and facts are steps: they count public events alone.
    """

    _weighed: int
    """How many signs the field holds."""
    _odds: Floats | None

    def __init__(self, board: Board, tells: Tells) -> None:
        self.board = board
        self.tells = tells
        self.deals = deals_of(board)
        self.scales = scales_for(self.deals, tells)
        self.marks: list[Mark] = []
        self._signs = PublicSigns(board)
        self._facts = PublicFacts(board)
        self._lock = Lock()
        self._clear_field()

    def with_event(self, step: int, event: ev.Public) -> "Ledger":
        """A ledger with this event at this step: this one, unless its match went another way."""
        if step == len(self.marks):
            with self._lock:
                if step == len(self.marks):
                    self._record(event)
        if self.marks[step].event is event:
            return self
        fork = Ledger(self.board, self.tells)
        for earlier in (*(mark.event for mark in self.marks[:step]), event):
            fork._record(earlier)
        return fork

    def signs(self, step: int) -> list[Sign]:
        return self._signs.signs[: self.marks[step].signs]

    def facts(self, step: int) -> list[Fact]:
        return self._facts.facts[: self.marks[step].facts]

    def odds(self, step: int) -> Floats:
        """The relative odds that the signs give every deal, possible or not."""
        signs = self.marks[step].signs
        with self._lock:
            if signs < self._weighed:
                self._clear_field()
            if signs > self._weighed or self._odds is None:
                self._odds = self._weigh(self._signs.signs[self._weighed : signs])
                self._weighed = signs
            return self._odds

    def odds_of(self, signs: Iterable[Sign]) -> Floats:
        """The same from these signs alone, worked out afresh."""
        blocks = np.zeros_like(self._blocks)
        self.scales.add(blocks, signs)
        return odds_from(self.deals.scores(blocks.take(self.deals.field_cells)))

    def _weigh(self, news: Iterable[Sign]) -> Floats:
        self.scales.add(self._blocks, news)
        return odds_from(self.deals.scores(self._blocks.take(self.deals.field_cells)))

    def _clear_field(self) -> None:
        seats, traits = len(self.deals.seats), self.deals.traits
        self._blocks = np.zeros((seats, seats, traits, traits), np.float32)
        """The field, with each pair of seats in one piece, which is quicker to add to."""
        self._weighed = 0
        self._odds = None

    def _record(self, event: ev.Public) -> None:
        signs, facts = self._signs, self._facts
        signs.learn(len(self.marks), event)
        facts.learn(len(self.marks), event)
        self.marks.append(Mark(event, len(signs.signs), len(facts.facts), facts.alive))


def odds_from(scores: Floats) -> Floats:
    """Overwrites the scores."""
    scores -= scores.max()
    if scores.min() < _LEAST_SCORE:
        np.maximum(scores, _LEAST_SCORE, out=scores)
    return np.exp(scores, out=scores)


def ledger_for(began: ev.MatchBegan, tells: Tells) -> Ledger:
    """The views of one match open with the very same event, and so find the same ledger."""
    return _ledger_for(id(began), began, tells)


@large_cache(4)
def _ledger_for(_identity: int, began: ev.MatchBegan, tells: Tells) -> Ledger:
    return Ledger(began.board, tells)
