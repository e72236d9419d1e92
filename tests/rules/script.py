"""Playing a match to a script. Whoever the script does not name gives the harmless answer.

script = Script(sheriff=False)
script.night(attack=HUNTER)
script.answer(AskKind.SHOOT, {HUNTER: 1})
assert script.dead == [1, HUNTER]
"""

from dataclasses import replace

import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import LEAGUE, Board, Role
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.refusals import RuleError

EVERY_ROLE = "werewolf " * 3 + "seer witch hunter guard doctor" + " villager" * 4
WOLVES = (1, 2, 3)
SEER, WITCH, HUNTER, GUARD, DOCTOR = range(4, 9)
VILLAGERS = (9, 10, 11, 12)
SEATS = tuple(range(1, 13))

NIGHT_KINDS = (
    AskKind.BIND,
    AskKind.SLEEP,
    AskKind.INSPECT,
    AskKind.CHARM,
    AskKind.GUARD,
    AskKind.TREAT,
    AskKind.WOLF_TALK,
    AskKind.PACK_HAND,
    AskKind.ATTACK,
    AskKind.POTION,
    AskKind.CHECK,
)


def dealt(roles=EVERY_ROLE, rules=LEAGUE, seed=0, orders=(), **switches):
    """A setup with these roles, named by seat from seat 1."""
    deal = tuple(map(Role, roles.split()))
    return Setup(Board("custom", deal, replace(rules, **switches)), seed, deal, orders)


class Script:
    def __init__(self, roles=EVERY_ROLE, rules=LEAGUE, seed=0, orders=(), **switches):
        self.game = Game(dealt(roles, rules, seed, orders, **switches))
        self.asked = []
        """The asks answered so far."""

    @property
    def kind(self):
        """What is being asked, or None once the match is over."""
        return self.game.pending[0].kind if self.game.pending else None

    @property
    def dead(self):
        return sorted(Knowledge.of(self.game.events).deaths)

    def all(self, event_type, seen_by=None):
        events = self.game.view(seen_by).events if seen_by else self.game.events
        return [event for event in events if isinstance(event, event_type)]

    def last(self, event_type):
        return self.all(event_type)[-1]

    def asked_to(self, kind):
        """The seats that have answered this kind of ask, in order."""
        return [ask.seat for ask in self.asked if ask.kind is kind]

    def step(self, moves=None):
        """Answer the pending batch with these moves or answers, by seat."""
        moves = dict(moves or {})
        assert self.game.pending, "the match is over"
        for ask in self.game.pending:
            move = moves.pop(ask.seat, ask.harmless)
            self.game.submit(ask, move if isinstance(move, Answer) else Answer(move))
            self.asked.append(ask)
        assert not moves, f"not asked: {sorted(moves)}"

    def until(self, kind, seat=None):
        """Run until this is asked, of this seat if one is given. Return the asks by seat."""
        while True:
            asks = {ask.seat: ask for ask in self.game.pending}
            if self.kind is kind and (seat is None or seat in asks):
                return asks
            self.step()

    def answer(self, kind, moves=None):
        self.until(kind, min(moves) if moves else None)
        self.step(moves)

    def refusal(self, kind, seat, move):
        """The rule that refuses this move."""
        ask = self.until(kind, seat)[seat]
        with pytest.raises(RuleError) as refused:
            self.game.submit(ask, Answer(move))
        return refused.value.rule

    def night(self, **moves):
        """Play the next night. A move may be given for each kind of ask, such as attack."""
        while self.kind not in NIGHT_KINDS:
            self.step()
        while self.kind in NIGHT_KINDS:
            asks = self.game.pending if self.kind in moves else ()
            move = moves.pop(self.kind, None)
            self.step({ask.seat: move for ask in asks})
        assert not moves, f"not asked: {sorted(moves)}"

    def stand(self, *runners):
        self.answer(AskKind.RUN, dict.fromkeys(runners, Act.RUN))

    def exile(self, seat):
        voters = self.until(AskKind.VOTE)
        self.step({voter: seat for voter in voters if voter != seat})

    def finish(self):
        while self.game.pending:
            self.step()
        return self.last(ev.MatchEnded)
