"""Why an argument can move a bot, though it only points at a log that the bot has read.

A bot overlooks some of the small things: who voted for whom, who spoke up for whom. Those count
for little until someone cites them. A true fact that was put to it today also looms large, as far
as the bot finds it relevant, and counts once however often it is said. A false one counts against
the speaker, if the bot checks or someone else does.
"""

from collections.abc import Iterator, Mapping
from math import tanh
from random import Random

from moonhollow.belief.bearing import BY_COMPANY, bearing
from moonhollow.belief.evidence import Sign
from moonhollow.belief.placements import Floats
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.players.bot.judgement import Ability
from moonhollow.players.bot.temper import Temper
from moonhollow.rules.asks import AskKind
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance
from moonhollow.talk.debate import Argument, Debate

OVERLOOKED = 0.3
"""What is left of the weight of a sign that went unnoticed."""
MOST_SWAY = 1.5
"""In log-odds: what any number of true reasons can add, for a listener of the usual temper."""
BENEFIT_OF_DOUBT = 0.25
"""What a listener adds to the bearing of a fact about company, in the direction argued."""
FADING = 0.7
"""What is left of an argument's pull on a vote, each time the talk turns to another seat."""
AFTER_OWN_CALL = 0.4
MISQUOTING = 0.9
CONFESSING = 3.0

_GROUNDS: Mapping[str, tuple[Ground, ...]] = {
    "vote": (Ground.VOTED, Ground.BROKE_WORD, Ground.ALLIED),
    "revote": (Ground.VOTED, Ground.ALLIED),
    "abstain": (Ground.ABSTAINED,),
    "elect": (Ground.ELECTED, Ground.ALLIED),
    "suspect": (Ground.ACCUSED,),
    "urge": (Ground.ACCUSED,),
    "trust": (Ground.BACKED,),
    "read": (Ground.BACKED, Ground.CHANGED_SIDE),
}
"""The kinds of sign that can be overlooked, and the citations that call each to mind."""


class Attention:
    """One bot's, over one match."""

    def __init__(self, seat: Seat, temper: Temper, ability: Ability, luck: int) -> None:
        self._seat = seat
        self._notices = 1 - (1 - temper.notices) * ability.overlooks
        self._heeds = temper.heeds * ability.heeds
        self._reading = ability.reading
        self._luck = luck
        self._rng = Random(luck)
        self._signs_read = self._arguments_read = 0
        self._cited: dict[Seat | None, list[Stance]] = {}
        """The true facts cited so far, by the seat that each is about."""
        self._overlooked: list[Sign] = []
        """Each with the strength that would take most of it back."""
        self._discount: Floats | None = None

    def colour(self, belief: Belief, tracker: Tracker) -> Belief:
        """The belief of a perfect reader of the log, as this bot holds it."""
        field = self._reading * (belief.field + self._discount_for(tracker))
        belief = Belief(belief.possible, field)
        return belief.swayed(self._sway(tracker.claims, belief))

    def pull(self, debate: Debate, belief: Belief) -> dict[Seat, float]:
        """From about -1 to 1: how the latest arguments tug at its vote. Earlier ones have faded."""
        pulls: dict[Seat, float] = {}
        # Having had its say, it listens less to set speeches, as it cannot tell of a change.
        since = (
            debate.since_last_spoke(self._seat) if self._seat in debate.calls[debate.day] else ()
        )
        late = {heard.moment for heard in since if heard.spoke.kind is not AskKind.REMARK}
        for seat, force, moment in self._forces(debate, belief):
            force *= AFTER_OWN_CALL if moment in late else 1
            pulls = {s: pull * (1 if s == seat else FADING) for s, pull in pulls.items()}
            pulls[seat] = pulls.get(seat, 0) + force
        return {seat: self._heeds * tanh(pull) for seat, pull in pulls.items()}

    def caught_out(self, debate: Debate) -> list[Argument]:
        """The false citations of others that this bot knows to be false."""
        return [
            each
            for each in debate.arguments
            if each.fact is None and each.speaker != self._seat
            if each in debate.corrected.get(each.speaker, ()) or self._checks(each)
        ]

    def _checks(self, argument: Argument) -> bool:
        if self._seat in (argument.cited.seat, argument.cited.other):
            return True
        lot = derive(self._luck, f"checks/{argument.day}/{argument.speaker}") / 2**64
        return lot < self._notices

    def _discount_for(self, tracker: Tracker) -> Floats:
        signs, arguments = tracker.ledger.signs(tracker.step), tracker.claims.arguments
        missed = [
            sign._replace(strength=sign.strength * (OVERLOOKED - 1))
            for sign in signs[self._signs_read :]
            if sign.kind in _GROUNDS and self._seat not in (sign.actor, sign.target)
            if self._rng.random() > self._notices
        ]
        # Its own words and votes followed from its belief, so they cannot also be evidence for it.
        own = [sign for sign in signs[self._signs_read :] if sign.actor == self._seat]
        missed += [sign._replace(strength=-sign.strength) for sign in own]
        for fact in (each.fact for each in arguments[self._arguments_read :] if each.fact):
            for seat in (fact.seat, fact.other) if fact.ground is Ground.ALLIED else (fact.seat,):
                self._cited.setdefault(seat, []).append(fact)
        self._signs_read, self._arguments_read = len(signs), len(arguments)
        unseen = [sign for sign in self._overlooked + missed if not self._was_cited(sign)]
        if self._discount is None or unseen != self._overlooked:
            self._discount = tracker.sign_weights.added(tracker.ledger.deals.empty_field, unseen)
            self._overlooked = unseen
        return self._discount

    def _was_cited(self, sign: Sign) -> bool:
        for fact in self._cited.get(sign.actor, ()) if sign.actor != self._seat else ():
            is_of_any_target = fact.other is None or fact.ground in (
                Ground.BROKE_WORD,
                Ground.ALLIED,
            )
            if fact.ground in _GROUNDS[sign.kind] and (
                is_of_any_target or sign.target == fact.other
            ):
                return True
        return False

    def _forces(self, debate: Debate, belief: Belief) -> Iterator[tuple[Seat, float, int]]:
        """Of each true fact that others have cited today. The first to cite it says what for."""
        heard: set[Stance] = set()
        for day, speaker, _, fact, is_against, moment in debate.arguments:
            if day == debate.day and fact and fact.seat and fact not in heard:
                heard.add(fact)
                if self._seat not in (speaker, fact.seat):
                    force = _force(fact, is_against, bearing(fact, belief.wolf, debate))
                    yield fact.seat, force * _credit(belief.wolf[speaker]), moment

    def _sway(self, debate: Debate, belief: Belief) -> dict[Seat, float]:
        argued: dict[Seat, float] = {}
        for seat, force, _ in self._forces(debate, belief):
            argued[seat] = argued.get(seat, 0) + force
        most = MOST_SWAY * self._heeds
        sway = {seat: most * tanh(force) for seat, force in argued.items() if force}
        for seat in {each.speaker for each in self.caught_out(debate)}:
            sway[seat] = sway.get(seat, 0) + MISQUOTING
        for seat in debate.confessed:
            sway[seat] = sway.get(seat, 0) + CONFESSING
        return sway


def _credit(wolf: float) -> float:
    """A fact is a fact, but a likely wolf chooses which to tell."""
    return min(1, 2.5 * (1 - wolf))


def _force(fact: Stance, is_against: bool | None, bears: float) -> float:
    """A fact that points the other way does nothing for the speaker's case."""
    if is_against is None:
        return bears
    direction = 1 if is_against else -1
    return direction * max(0, direction * bears + BENEFIT_OF_DOUBT * (fact.ground in BY_COMPANY))
