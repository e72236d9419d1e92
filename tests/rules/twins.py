"""Twin matches: two that differ only in what one seat cannot know.

    for pair in twins(Change.ROLES, count=10):
        assert show(pair.first, pair.seat) == show(pair.second, pair.seat)

Both records restore with `Recorder.restore`. They run until the match ends or until just before
the change could rightly reach the seat, as when dawn names other dead. That moment is worked out
from the true facts, never from a view or an audience, so a leak cannot hide by moving it.
"""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import count as counting
from itertools import islice
from random import Random

from moonhollow.records.entries import Header, MatchRecord, Occupant
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Setup
from moonhollow.rules.speech import Speech
from moonhollow.text.catalogue import Language
from tests.rules.script import NIGHT_KINDS
from tests.rules.wild import wild_board, wild_speech


class Change(StrEnum):
    ROLES = auto()
    """Two other seats swap roles."""
    NIGHT_CHOICES = auto()
    """Others check and protect other seats."""
    WOLF_TALK = auto()
    MOTIVES = auto()
    LOT = auto()
    """The pack ties and draws its target by lot, or agrees on that target."""
    CAUSE = auto()
    """The attack and the poison swap targets."""
    HELD_FIRE = auto()
    """The first victim is a hunter who holds fire, or a villager."""
    VICTIM = auto()
    """The wolves attack another seat, and dawn has not yet named the dead."""


@dataclass(frozen=True)
class Twins:
    seat: int
    first: MatchRecord
    second: MatchRecord


def twins(change, count, *, board=None, seed=0):
    """Pairs that differ by this change, on one board or on wild ones."""
    tries = islice(counting(seed), 500 * count)
    pairs = list(islice(filter(None, (_try(change, board, s) for s in tries)), count))
    assert len(pairs) == count, f"this board leaves no room for {change}"
    return pairs


_TELLS = {
    Change.ROLES: ev.RoleDealt,
    Change.NIGHT_CHOICES: ev.Checked | ev.Protected,
    Change.WOLF_TALK: ev.WolfSpoke,
    Change.MOTIVES: ev.Decided,
    Change.LOT: ev.PackVoted,
    Change.CAUSE: ev.Poisoned,
    Change.HELD_FIRE: ev.Decided,
    Change.VICTIM: ev.PackVoted,
}
"""The events in which each change must show, to one who sees everything."""


def _try(change, board, seed):
    rng = Random(f"{change}/{seed}")
    board = board or wild_board(rng)
    if change is Change.CAUSE and Role.WITCH not in board.roles:
        return None
    if change is Change.VICTIM and not board.rules.sheriff:
        return None
    deal = Setup(board, seed).roles
    seat = rng.choice(board.seats)
    pack_knows = change in (Change.WOLF_TALK, Change.LOT, Change.CAUSE, Change.VICTIM)
    if pack_knows and deal[seat - 1].is_wolf:
        return None
    swapped = _swap(change, deal, seat, rng)
    if swapped is None:
        return None
    other_deal = list(deal)
    for one, other in zip(swapped, reversed(swapped), strict=True):
        other_deal[one - 1] = deal[other - 1]
    marked = swapped[0] if change is Change.HELD_FIRE else None
    first = _Match(Setup(board, seed, deal), seat, change, marked)
    second = _Match(Setup(board, seed, tuple(other_deal)), seat, change, marked, original=first)

    pair = None
    for one, other in zip(first.stops, second.stops, strict=False):
        if one.facts != other.facts:
            break
        pair = Twins(seat, first.record(one), second.record(other))
    return pair if pair and _is_telling(change, pair) else None


def _swap(change, deal, seat, rng):
    """The seats whose roles change places, or None if the deal has none that fit."""
    if change not in (Change.ROLES, Change.HELD_FIRE):
        return ()
    is_wolf = deal[seat - 1].is_wolf
    hidden = {s: r for s, r in enumerate(deal, 1) if s != seat and not (is_wolf and r.is_wolf)}
    pairs = [(a, b) for a in hidden for b in hidden if hidden[a] is not hidden[b]]
    if change is Change.HELD_FIRE:
        pairs = [(a, b) for a, b in pairs if (hidden[a], hidden[b]) == (Role.HUNTER, Role.VILLAGER)]
    return rng.choice(pairs) if pairs else None


def _is_telling(change, pair):
    """Whether the twins outlast a night, and the change has happened by then."""
    first, second = (
        [event for event in record.events if isinstance(event, _TELLS[change])]
        for record in (pair.first, pair.second)
    )
    if change is Change.HELD_FIRE and not any(e.kind is AskKind.SHOOT for e in first):
        return False
    return first != second and any(isinstance(e, ev.DayBroke) for e in pair.first.events)


@dataclass(frozen=True)
class _Stop:
    """A moment when the seat can tell that time has passed."""

    entries: int
    facts: tuple


class _Match:
    """One twin, played to its end. Each move is drawn by name, so both twins draw the same."""

    def __init__(self, setup, seat, change, marked, original=None):
        self._setup, self._seat, self._change = setup, seat, change
        self._marked, self._original = marked, original
        occupants = tuple(Occupant(f"Player {s}", "random") for s in setup.board.seats)
        self._recorder = Recorder(Header(setup, Language.EN, occupants))
        self.game = self._recorder.game
        self.stops = []
        while asks := self.game.pending:
            is_secret = asks[0].kind in (*NIGHT_KINDS, AskKind.SHOOT)
            if not is_secret or any(ask.seat == seat for ask in asks):
                self._stop()
            for ask in asks:
                move = self._move(ask)
                legal = isinstance(move, Speech) or move in ask.options
                motive = "spite" if self._varies(ask, Change.MOTIVES) else "a whim"
                self._recorder.submit(ask, Answer(move if legal else ask.harmless, motive))
        self._stop()

    def record(self, stop):
        return replace(self._recorder.record, entries=tuple(self._recorder.entries[: stop.entries]))

    def _stop(self):
        facts = tuple(_facts_for(self._seat, self._setup, self.game.events))
        self.stops.append(_Stop(len(self._recorder.entries), facts))

    def _varies(self, ask, change):
        return self._original and self._change is change and ask.seat != self._seat

    def _draw(self, *name):
        return Random(f"{self._setup.seed}/{name}")

    def _move(self, ask):
        day = next(e.day for e in reversed(self.game.events) if isinstance(e, ev.NightFell))
        if ask.kind is AskKind.WOLF_TALK:
            rng = self._draw(day, bool(self._varies(ask, Change.WOLF_TALK)))
            return wild_speech(rng, self._setup.board)
        if ask.kind is AskKind.PACK_HAND:
            return Act.RAISE_HAND if self._varies(ask, Change.WOLF_TALK) else None
        if ask.kind in NIGHT_KINDS:
            return self._night_move(ask, day)
        if ask.kind is AskKind.SHOOT:
            return None if self._marked else self._draw(day, ask.kind).choice(ask.options)
        rng = self._draw(len(self.stops), ask.seat)
        if ask.takes_speech:
            leaves = rng.random() < 0.02 and Act.SELF_DESTRUCT in ask.options
            return Act.SELF_DESTRUCT if leaves else wild_speech(rng, self._setup.board)
        return rng.choice(ask.options)

    def _night_move(self, ask, day):
        seats = self._setup.board.seats
        if ask.kind not in (AskKind.ATTACK, AskKind.POTION):
            varies = bool(self._varies(ask, Change.NIGHT_CHOICES))
            return self._draw(day, ask.kind, varies).choice(seats)
        rng = self._draw(day)
        victim, poisoned = rng.sample(seats, 2)
        potion = rng.choice([None, Act.HEAL, poisoned, poisoned])
        if self._varies(ask, Change.CAUSE) and potion == poisoned and day == 1:
            victim, potion = poisoned, victim
        if ask.kind is AskKind.POTION:
            return potion
        if self._varies(ask, Change.VICTIM):
            return poisoned
        if self._varies(ask, Change.LOT):
            drawn = [e.target for e in self._original.game.events if isinstance(e, ev.PackVoted)]
            return drawn[day - 1] if day <= len(drawn) else None
        if self._change is Change.LOT:
            return self._draw(day, ask.seat).choice(ask.options)
        return self._marked if self._marked and day == 1 else victim


def _facts_for(seat, setup, log):
    """What the rules let this seat find out, of all that a change could bring about."""
    role = dict(enumerate(setup.roles, 1))
    holds_antidote, is_poisoned = role[seat] is Role.WITCH, False
    for event in log:
        match event:
            case ev.PackVoted() if holds_antidote or role[seat].is_wolf:
                yield "victim", event.target
            case ev.Healed() if event.seat == seat:
                holds_antidote = False
            case ev.Poisoned() if event.target == seat:
                is_poisoned = True
            case ev.Checked() if event.seat == seat:
                yield "wolf", role[event.target].is_wolf
            case ev.Dawn():
                yield "dead", set(event.dead), bool(role[seat].spec.dying) and is_poisoned
            case ev.RoleShown() if setup.board.rules.reveal_roles:
                yield "role", role[event.seat]
            case ev.Shot() if event.target == seat and role[seat] is Role.HUNTER:
                yield event, role[event.seat].is_wolf
            case ev.Shot() | ev.SelfDestructed() | ev.MatchEnded():
                yield event
