"""The course of a whole match, secrets included, as the moments that the value can be asked at."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moonhollow.belief.posterior import Tracker
from moonhollow.belief.tells import Tells
from moonhollow.lookahead.scene import Fate, Scene, Time
from moonhollow.lookahead.value import Inputs, Outcome, Value, traits_of
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.proofs import deaths_in, ends_the_talk
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat

_TURNS = (
    ev.NightFell,
    ev.FloorOpened,
    ev.BallotCounted,
    ev.Shot,
    ev.SelfDestructed,
    ev.Duelled,
    ev.Taken,
    ev.Followed,
)
"""The scene is taken just before each of these."""


class Moment(NamedTuple):
    event: int
    """The index of the event that settled the outcome, or of the next one if there is none."""
    time: Time
    inputs: Inputs
    alive: frozenset[Seat]

    def chance(self, value: Value) -> float:
        """The village's."""
        return float(value.chances(self.inputs)[0, 0])


def course_of(log: Sequence[ev.Event], deal: Sequence[Role], tells: Tells) -> Iterator[Moment]:
    """After each night, exile and death by day, and as each day's talk opens and closes."""
    known, tracker = Knowledge.of(log[:1]), Tracker(tells)
    traits, public = traits_of(tuple(deal))[None], list(log[:1])
    time = Time.DAWN
    for index, event in enumerate(log[1:], 1):
        if isinstance(event, _TURNS):
            tracker.follow(public)
            if _is_valued(event):
                scene = Scene.of(known, tracker.claims, tracker.public().wolf)
        outcome = None
        match event:
            case ev.DayBroke():
                time, outcome = Time.DAWN, _night_outcome(log, index)
            case ev.SelfDestructed(seat=seat) if known.dawns < known.day:
                fates, spends = _night_outcome(log, index)
                time, outcome = Time.DUSK, Outcome({**fates, seat: Fate.FALLING}, spends)
            case ev.Exiled(seat=seat) | ev.SelfDestructed(seat=seat):
                time, outcome = Time.DUSK, Outcome({seat: Fate.FALLING})
            case ev.NobodyExiled() | ev.Pardoned():
                time, outcome = Time.DUSK, Outcome({})
            case ev.Shot() | ev.Taken() | ev.Followed() | ev.Duelled():
                time = Time.DUSK if ends_the_talk(event) else time
                outcome = Outcome(dict.fromkeys(deaths_in(event), Fate.STRUCK))
            case ev.FloorOpened() | ev.BallotCounted() if _is_valued(event):
                time, outcome = Time.TALK, Outcome({})
        known.learn(event)
        if type(event) is ev.NightFell:
            scene = Scene.of(known, tracker.claims, scene.table)
        if outcome:
            alive = frozenset(scene.alive).difference(outcome.fates)
            yield Moment(index, time, Inputs.of(scene, time, [outcome], traits), alive)
        if isinstance(event, ev.Public):
            public.append(event)


def _is_valued(event: ev.Event) -> bool:
    if isinstance(event, ev.FloorOpened):
        return event.kind is AskKind.SPEAK
    return not isinstance(event, ev.BallotCounted) or event.kind is AskKind.VOTE


def _night_outcome(log: Sequence[ev.Event], now: int) -> Outcome:
    """The dead are named later, after any election. Until then nobody is known to have died."""
    dusk = max(i for i in range(now) if type(log[i]) is ev.NightFell)
    uses = [event for event in log[dusk:now] if isinstance(event, ev.PowerUsed)]
    dead: Sequence[Seat] = next((e.dead for e in log[now:] if isinstance(e, ev.Dawn)), ())
    poisoned = [use.target for use in uses if use.effect is Effect.POISON]
    fates = {seat: Fate.STRUCK if seat in poisoned else Fate.FALLING for seat in dead}
    return Outcome(fates, frozenset(use.effect for use in uses))
