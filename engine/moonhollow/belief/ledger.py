"""The public evidence of one match, read and weighed once for all the seats that follow it."""

from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from moonhollow.belief.deals import Possible, deals_of
from moonhollow.belief.evidence import Fact, Sign
from moonhollow.belief.facts import PublicFacts
from moonhollow.belief.placements import Floats
from moonhollow.belief.sign_weights import SignWeights
from moonhollow.belief.signs import PublicSigns
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.talk.debate import Debate

_in_use: WeakValueDictionary[Board, "Ledger"] = WeakValueDictionary()
"""The latest ledger begun on each board, for as long as some tracker follows it."""


class Mark(NamedTuple):
    """How things stood after one public event."""

    event: ev.Public
    signs: int
    facts: int
    alive: frozenset[Seat]
    claims: Debate


class Ledger:
    """It only grows, and every question names a step, so no reader sees past its own events.

    The moments of its signs and facts are steps: they count public events alone.
    """

    def __init__(self, began: ev.MatchBegan) -> None:
        self.began = began
        self.deals = deals_of(began.board)
        self.marks: list[Mark] = []
        self._signs = PublicSigns(began.board)
        self._facts = PublicFacts(began.board)
        self._fields: dict[SignWeights, tuple[int, Floats]] = {}
        """The latest of each, with how many signs it holds."""
        self._possible = 0, self.deals.all
        """The latest, after how many facts it has taken in."""
        self._lock = Lock()

    @classmethod
    def of_match(cls, began: ev.MatchBegan) -> "Ledger":
        """The views of one match open with the very same event, and so may share a ledger."""
        ledger = _in_use.get(began.board)
        if ledger is None or ledger.began is not began:
            ledger = _in_use[began.board] = cls(began)
        return ledger

    def with_event(self, step: int, event: ev.Public) -> "Ledger":
        """A ledger with this event at this step: this one, unless its match went another way."""
        with self._lock:
            if step == len(self.marks):
                self._record(event)
        if self.marks[step].event is event:
            return self
        fork = Ledger(self.began)
        for earlier in (*(mark.event for mark in self.marks[:step]), event):
            fork._record(earlier)
        return fork

    def signs(self, step: int) -> list[Sign]:
        return self._signs.signs[: self.marks[step].signs]

    def facts(self, step: int, start: int = 0) -> list[Fact]:
        return self._facts.facts[start : self.marks[step].facts]

    def possible(self, step: int) -> Possible:
        """The deals that the facts leave."""
        taken, possible = self._possible
        if taken > self.marks[step].facts:
            taken, possible = 0, self.deals.all
        if news := self.facts(step, taken):
            possible = possible.given([fact.condition for fact in news])
            self._possible = taken + len(news), possible
        return possible

    def field(self, step: int, sign_weights: SignWeights) -> Floats:
        """The scores that the signs give. It must not be changed."""
        wanted = self.marks[step].signs
        weighed, field = self._fields.get(sign_weights, (0, None))
        if field is None or weighed > wanted:
            weighed, field = 0, self.deals.empty_field
        if weighed < wanted:
            field = sign_weights.added(field, self._signs.signs[weighed:wanted])
            self._fields[sign_weights] = wanted, field
        return field

    def _record(self, event: ev.Public) -> None:
        signs, facts = self._signs, self._facts
        signs.learn(len(self.marks), event)
        facts.learn(len(self.marks), event)
        self.marks.append(
            Mark(event, len(signs.signs), len(facts.facts), facts.alive, signs.claims)
        )
