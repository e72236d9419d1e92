"""Matches that a seat cannot tell from its own: other deals, with the nights made up to fit.

Nothing here reads more than the seat's view, so what is judged on these has no hindsight.
"""

from collections.abc import Iterator, Sequence
from random import Random

from moonhollow.analysis.decisions import Step, take, tells_for
from moonhollow.analysis.nights import Nights
from moonhollow.analysis.playouts import Opening, StandIns
from moonhollow.belief.posterior import Belief
from moonhollow.records.entries import Answered, Header, Interrupted, Source
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, Ask, AskKind, choice_of
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.night import NIGHT_KINDS, SECRET_KINDS
from moonhollow.rules.views import View

ATTEMPTS = 200


class Resampler:
    """Resamples the hidden part of a match, from one seat's view at one ask."""

    def __init__(self, header: Header, view: View, ask: Ask) -> None:
        """Of the header, only the board and the occupants are read."""
        self._header, self._view, self._ask = header, view, ask
        self._seen = _outward(view.events)
        self._orders = tuple(e.order for e in view.events if isinstance(e, ev.FloorOpened))
        self._belief = Belief.of(view, tells_for(header))

    def opening(self, luck: int) -> Opening | None:
        """On a deal drawn from the seat's belief. None if no deal drawn could be made to fit."""
        rng = Random(luck)
        for _ in range(ATTEMPTS):
            deal = self._belief.draw(rng)
            setup = Setup(self._header.setup.board, rng.getrandbits(63), deal, self._orders)
            if (steps := self._retrace(setup, rng)) is not None:
                return Opening(setup, steps)
        return None

    def _retrace(self, setup: Setup, rng: Random) -> tuple[Step, ...] | None:
        game, seat = Game(setup), self._view.seat
        nights = Nights(self._view, setup.roles, StandIns(self._header, setup.seed), rng)
        own = (event.choice for event in self._view.events if isinstance(event, ev.Decided))
        steps: list[Step] = []
        while game.pending:
            seen = _outward(game.view(seat).events)
            if seen != self._seen[: len(seen)]:
                return None
            ahead = self._seen[len(seen) :]
            if not ahead and self._ask in game.pending:
                return tuple(steps)
            batch = _next_steps(game, ahead, seat, own, nights)
            if not batch:
                return None
            for step in batch:
                take(game, step)
            steps += batch
        return None


def _outward(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [event for event in events if type(event) is not ev.Decided]


def _next_steps(
    game: Game, ahead: Sequence[ev.Event], seat: int, own: Iterator[Move], nights: Nights
) -> list[Step]:
    """Answers to the open asks that should bring about the events ahead. Empty if none is legal."""
    coming = ahead[0] if ahead else None
    if isinstance(coming, ev.SelfDestructed) and game.interrupts(coming.seat):
        if coming.seat == seat:
            next(own, None)
        return [Interrupted(coming.seat, Act.SELF_DESTRUCT)]
    steps: list[Step] = []
    for ask in game.pending:
        is_own = ask.seat == seat
        move = next(own, None) if is_own else None
        # A role may wake to the same kind of ask that another is put as it dies.
        dying = game.setup.roles[ask.seat - 1].spec.dying
        is_at_night = ask.kind in NIGHT_KINDS and not (dying and dying.ask is ask.kind)
        if is_at_night and not isinstance(coming, ev.WolfSpoke | ev.PackVoted):
            move = move if is_own else nights.move(game, ask)
        elif ask.takes_speech or not is_own:
            move = _as_seen(ask, ahead)
        if not ask.takes_speech and move not in ask.options:
            return []
        steps.append(Answered(ask.seat, ask.number, ask.kind, move, "", Source.PLAYER))
    return steps


def _as_seen(ask: Ask, ahead: Sequence[ev.Event]) -> Move:
    match ahead[0] if ahead else None:
        case ev.Spoke(speech=speech) if ask.takes_speech:
            return speech
        case ev.WolfSpoke():
            talk = (event for event in ahead if isinstance(event, ev.WolfSpoke))
            return next((spoke.speech for spoke in talk if spoke.seat == ask.seat), None)
        case ev.BallotCounted(votes=votes) | ev.PackVoted(votes=votes):
            return dict(votes).get(ask.seat)
        case ev.BidsShown(bids=bids) if ask.kind is AskKind.BID:
            return dict(bids).get(ask.seat)
        case ev.CandidatesStood(candidates=seats) if ask.seat in seats:
            return Act.RUN
        case ev.CandidatesWithdrew(seats=seats) if ask.seat in seats:
            return Act.WITHDRAW
        case ev.Shot(seat=seat) if seat == ask.seat and ask.kind in SECRET_KINDS:
            shots = (event for event in ahead if isinstance(event, ev.Shot))
            return choice_of([shot.target for shot in shots if shot.seat == seat])
        case ev.BadgePassed(heir=heir) if ask.kind is AskKind.BADGE:
            return heir
    # A direction needs no more, since the speaking orders are supplied.
    return ask.harmless
