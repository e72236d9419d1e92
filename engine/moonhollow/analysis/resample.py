"""Matches that a seat cannot tell from its own: other deals, with the nights made up to fit.

Nothing here reads more than the seat's view, so what is judged on these has no hindsight.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from moonhollow.analysis.decisions import Step, take, tells_for
from moonhollow.analysis.playouts import Opening, StandIns
from moonhollow.belief.posterior import Belief
from moonhollow.records.entries import Answered, Header, Interrupted, Source
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import (
    HAND_KINDS,
    SPEECH_KINDS,
    Act,
    Ask,
    AskKind,
    Choice,
    choice_of,
    seats_in,
)
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.night import NIGHT_KINDS, SECRET_KINDS
from moonhollow.rules.proofs import Exit
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims
from moonhollow.talk.roles import SAVING, picking_ability, power_asked, saving_act

ATTEMPTS = 200
_TALK = SPEECH_KINDS | HAND_KINDS
"""These are answered from the events, even for the viewer's own seat."""
_ACTS: Mapping[type, Act] = {
    ev.SelfDestructed: Act.SELF_DESTRUCT,
    ev.Challenged: Act.DUEL,
    ev.SteppedDown: Act.WITHDRAW,
}
SELF_ATTACK = 0.1
"""How readily a wolf is taken for the pack's victim, against 1 for anyone else."""


class Nights:
    """One guess at the night moves that a seat never saw. The caller checks it against the view."""

    def __init__(self, view: View, deal: Sequence[Role], bots: StandIns, rng: Random) -> None:
        self._roles, self._bots, self._rng = dict(enumerate(deal, 1)), bots, rng
        self._reports = Claims(view.events).reports
        known = Knowledge.of(view.events)
        self._victims = dict(known.victims)
        self._own_uses = {(night, use.effect): use.target for night, use in known.secrets}
        dawns = (event for event in view.events if isinstance(event, ev.Dawn))
        self._dead = {night: dawn.dead for night, dawn in enumerate(dawns, 1)}
        bonds = (Effect.BIND, Effect.SLEEP)
        self._may_die_otherwise = any(role.can(effect) for role in deal for effect in bonds)
        self._known, self._viewer = known, view.seat
        self._followed = [event for event in view.events if isinstance(event, ev.Followed)]
        self._checked: defaultdict[Seat, set[Seat]] = defaultdict(set)

    def move(self, game: Game, ask: Ask) -> Move:
        night = sum(type(event) is ev.NightFell for event in game.events)
        called = next(e.role for e in reversed(game.events) if isinstance(e, ev.RoleCalled))
        power = power_asked(self._roles[ask.seat], ask.kind, called)
        ability = picking_ability(power)
        effect = ability.effect if ability else None
        if effect is Effect.CHECK:
            return self._check(game, ask)
        if effect is Effect.BIND:
            return self._bind(ask)
        if effect is Effect.CHARM:
            return self._charm(game, ask, night)
        if not power and ask.kind is AskKind.ATTACK and night in self._victims:
            return self._victims[night]
        if night not in self._dead or effect is Effect.INSPECT:
            return self._bots.move(game, ask)
        if ask.kind is AskKind.WOLF_TALK:
            return None
        if night not in self._victims:
            self._victims[night] = self._victim(game, night)
        if not power:
            return self._victims[night]
        if effect is Effect.SLEEP:
            return self._sleep(game, ask, night)
        if effect in SAVING:
            return self._protect(ask, night)
        return self._kill_or_heal(game, ask, night, saving_act(power, ask))

    def _check(self, game: Game, ask: Ask) -> Move:
        """A true seer checked whom they said they did."""
        checked = self._checked[ask.seat]
        fresh = [seat for seat in self._told(Effect.CHECK, ask.seat) if seat not in checked]
        move = self._naming(ask, fresh) or self._bots.move(game, ask)
        checked.update(seats_in(move))
        return move

    def _bind(self, ask: Ask) -> Choice:
        """Two who died together, or who both live."""
        if self._known.lovers:
            return self._known.lovers
        pairs = [choice_of([event.seat, event.leader]) for event in self._followed]

        def died_on(seat: Seat) -> object:
            death = self._known.deaths.get(seat)
            return death and (death.day if death.exit is Exit.NIGHT else -seat)

        others = [seat for seat in ask.pickable if seat != self._viewer]
        fitting = [(a, b) for a, b in combinations(others, 2) if died_on(a) == died_on(b)]
        may_be_charms = any(role.can(Effect.CHARM) for role in self._roles.values())
        choices = [*pairs, *fitting[: len(pairs)]] if pairs and may_be_charms else pairs or fitting
        return self._rng.choice(choices or [None])

    def _charm(self, game: Game, ask: Ask, night: int) -> Move:
        """On her last night, whoever died with her."""
        death = self._known.deaths.get(ask.seat)
        if death is None or death.day != night:
            return self._bots.move(game, ask)
        with_her = [event.seat for event in self._followed if event.leader == ask.seat]
        return self._naming(ask, self._dead[night] if death.exit is Exit.NIGHT else with_her)

    def _sleep(self, game: Game, ask: Ask, night: int) -> Choice:
        """Often one who dies tonight or tomorrow, or whom the attack failed to kill."""
        victim, dead = self._victims[night], self._dead[night]
        last = Knowledge.of(game.events).situation(ask.seat).last_targets
        doomed = [seat for seat in dead if seat != victim and (seat in last or ask.seat in dead)]
        telling = doomed or [*self._dead.get(night + 1, ()), *{*seats_in(victim)} - {*dead}]
        safe = [seat for seat in ask.targets if seat not in (*dead, *last)]
        seats = [seat for seat in telling if seat in ask.targets and (doomed or seat in safe)]
        return self._rng.choice((self._rng.random() < 0.6 and seats) or safe or ask.targets)

    def _victim(self, game: Game, night: int) -> Seat | None:
        poisoned = self._own_uses.get((night, Effect.POISON))
        seats = [seat for seat in self._dead[night] if seat != poisoned]
        if seats:
            told = self._told(Effect.POISON, *self._roles)
            seats = [seat for seat in seats if seat not in told] or seats
        else:
            alive = Knowledge.of(game.events).alive
            told = self._told(Effect.HEAL, *self._roles)
            told += [self._own_uses.get((night, Effect.PROTECT), 0)]
            seats = [seat for seat in told if seat in alive] or alive
            # The pack may have attacked nobody, and on some nights nothing else would fit.
            if self._rng.random() < SELF_ATTACK:
                return None
        weights = [SELF_ATTACK if self._roles[seat].is_wolf else 1 for seat in seats]
        return self._rng.choices(seats, weights)[0]

    def _protect(self, ask: Ask, night: int) -> Choice:
        victim = self._victims[night]
        # A victim who is both healed and guarded dies.
        may_be_ward = (victim in self._dead[night]) == ((night, Effect.HEAL) in self._own_uses)
        if may_be_ward and victim in ask.pickable and self._rng.random() < 0.5:
            return self._naming(ask, [victim])
        return self._rng.choice([each for each in ask.options if victim not in seats_in(each)])

    def _kill_or_heal(self, game: Game, ask: Ask, night: int, heal: Act | None) -> Choice:
        victim, dead = self._victims[night], self._dead[night]
        dusk = max(i for i, event in enumerate(game.events) if type(event) is ev.NightFell)
        wards = [event.target for event in game.events[dusk:] if isinstance(event, ev.Protected)]
        killed = [seat for seat in dead if seat != victim]
        if killed and self._may_die_otherwise and self._rng.random() < 0.5:
            killed = []
        if killed:
            return self._naming(ask, self._rng.sample(killed, len(killed)))
        if victim in wards and victim in dead:
            return heal if heal and self._rng.random() < 0.8 else self._naming(ask, [victim])
        return heal if victim not in (None, *wards, *dead) else None

    def _naming(self, ask: Ask, seats: Sequence[Seat | None]) -> Choice:
        """A legal choice that names the first of these seats that it can, and others if it must."""
        wanted = [seat for seat in seats if seat in ask.pickable][: ask.picks]
        options = [each for each in ask.options if wanted and set(wanted) <= set(seats_in(each))]
        return self._rng.choice(options) if options else None

    def _told(self, effect: Effect, *seats: Seat) -> list[Seat]:
        """Whom these seats reported using a power on, if the deal gives them that power."""
        return [
            report.seat
            for seat in seats
            for report in self._reports[seat]
            if report.seat and REPORTED_EFFECTS[report.kind] is effect
            if self._roles[seat].can(effect)
        ]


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
            deal = self._belief.deal(rng)
            setup = Setup(self._header.setup.board, rng.getrandbits(63), deal, self._orders)
            if (steps := self._retrace(setup, rng)) is not None:
                return Opening(setup, steps)
        return None

    def _retrace(self, setup: Setup, rng: Random) -> tuple[Step, ...] | None:
        game, seat = Game(setup), self._view.seat
        nights = Nights(self._view, setup.roles, StandIns(self._header, setup.seed), rng)
        decided = (event for event in self._view.events if isinstance(event, ev.Decided))
        own = (event.choice for event in decided if event.kind not in _TALK)
        steps: list[Step] = []
        while game.pending:
            seen = _outward(game.view(seat).events)
            if seen != self._seen[: len(seen)]:
                return None
            ahead = self._seen[len(seen) :]
            # Passes on an open floor leave no trace, so the asks may be counted differently.
            if not ahead and any(
                replace(a, number=self._ask.number) == self._ask for a in game.pending
            ):
                return tuple(steps)
            batch = _next_steps(game, ahead, self._ask, own, nights)
            if not batch:
                return None
            for step in batch:
                take(game, step)
            steps += batch
        return None


def _outward(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [event for event in events if type(event) is not ev.Decided]


def _next_steps(
    game: Game, ahead: Sequence[ev.Event], last: Ask, own: Iterator[Move], nights: Nights
) -> list[Step]:
    """Answers to the open asks that should bring about the events ahead. Empty if none is legal."""
    coming, seat = ahead[0] if ahead else None, last.seat
    act, actor = _ACTS.get(type(coming)), getattr(coming, "seat", 0)
    if act and act in game.interrupts(actor):
        return [Interrupted(actor, act)]
    steps: list[Step] = []
    for ask in game.pending:
        is_own = ask.seat == seat and ask.kind not in _TALK
        move = next(own, None) if is_own else None
        # A role may wake to the same kind of ask that another is put as it dies.
        dying = game.setup.roles[ask.seat - 1].spec.dying
        is_at_night = ask.kind in NIGHT_KINDS and not (dying and dying.ask is ask.kind)
        if ask.kind in HAND_KINDS:
            move = Act.RAISE_HAND if ask.seat == _next_remark(ask, coming, last) else None
        elif is_at_night and not isinstance(coming, ev.WolfSpoke | ev.PackVoted):
            move = move if is_own else nights.move(game, ask)
        elif ask.takes_speech or not is_own:
            move = _as_seen(ask, ahead)
        if not ask.takes_speech and move not in ask.options:
            return []
        steps.append(Answered(ask.seat, ask.number, ask.kind, move, "", Source.PLAYER))
    return steps


def _next_remark(hand: Ask, coming: ev.Event | None, last: Ask) -> Seat | None:
    """Whose hand must be up. With no event to come, the retracing is about to reach `last`."""
    is_by_day = hand.kind is AskKind.HAND
    if coming is None:
        remark = AskKind.REMARK if is_by_day else AskKind.WOLF_TALK
        return last.seat if last.kind is remark else None
    if isinstance(coming, ev.Spoke | ev.WolfSpoke) and is_by_day == isinstance(coming, ev.Spoke):
        return coming.seat
    return None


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
        case ev.Taken(target=target) | ev.Duelled(target=target) if not ask.takes_speech:
            return target
        case ev.BadgePassed(heir=heir) if ask.kind is AskKind.BADGE:
            return heir
    # A direction needs no more, since the speaking orders are supplied.
    return ask.harmless
