"""Reasons for and against a seat, as a bot would give them: from its face, for its listeners."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from moonhollow.belief.bearing import BY_COMPANY, bearing
from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.standpoint import Standpoint
from moonhollow.players.bot.voting import believed_seer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import BallotCounted
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer

GOOD = 0.25
BAD = 0.65
WORTH_CITING = 0.22
"""The least bearing, in the speaker's own eyes."""
CHANCE_TO_OBJECT = 3
"""In speeches."""
CROWD = 0.75
"""The share of a ballot above which a vote was only the common one."""
STALE = 0.3
"""What is left of a fact's appeal once someone has cited it today."""
_GLOSSED = frozenset({*BY_COMPANY, Ground.CLEARED, Ground.NAMED_WOLF})
"""These have words for and words against, which say why the other seat matters."""
_IN_WORDS: dict[Ground | None, Ground] = {
    Ground.ELECTED: Ground.BACKED,
    Ground.VOTED: Ground.ACCUSED,
}


class Reason(NamedTuple):
    appeal: float
    clause: Line
    fact: Stance | None = None
    """None for an inference, which is no single fact of the log."""
    is_fresh: bool = True


class Reasons:
    """The reasons open to one speech, of which it gives none twice."""

    def __init__(self, mind: Mind, standpoint: Standpoint) -> None:
        self.mind, self.claims, self.me = mind, mind.claims, mind.me
        self.wolf = dict(mind.face.wolf)
        self.role = standpoint.story.claim or mind.claim
        self.checks = {**self.claims.checks[self.me], **standpoint.story.checks}
        self.seer = self.me if is_seer(self.role) else believed_seer(mind)
        if self.seer and self.seer == standpoint.suspect:
            rivals = self.claims.rivals(self.seer)  # To turn on one of two is to back the other.
            self.seer = rivals[0] if len(rivals) == 1 else None
        if self.seer:  # Having picked a seer, a player argues as if the matter were settled.
            claimants = (s for s in self.claims.seers if not mind.memory.is_shown(s))
            self.wolf |= dict.fromkeys(() if mind.cards.bluffers else claimants, 1) | {self.seer: 0}
        self._given: set[Line] = set()

    def against(self, seat: Seat, until: int | None = None) -> Reason | None:
        """`until` is the last day that may be drawn on, for explaining an old decision."""
        return self._best([*self._cited(seat, 1, until), *self._inferred_against(seat)])

    def in_favour(self, seat: Seat, until: int | None = None) -> Reason | None:
        return self._best([*self._cited(seat, -1, until), *self._inferred_for(seat)])

    def give(self, reason: Reason) -> None:
        self._given.add(reason.clause)

    def _best(self, found: list[Reason]) -> Reason | None:
        unused = [reason for reason in found if reason.clause not in self._given]
        return max(unused, key=lambda r: r.appeal * (0.6 + self.mind.rng.random()), default=None)

    def _cited(self, seat: Seat, direction: int, until: int | None) -> Iterator[Reason]:
        """Each by what it would do to a listener who holds the table's general view."""
        claims = self.claims
        heard = {each.fact for each in claims.arguments if each.day == claims.day}
        for fact in claims.facts_about(seat):
            own = direction * bearing(fact, self.wolf, claims)
            known_on = (fact.day or 0) + (fact.ground is Ground.ACCUSER_DIED)
            if own < WORTH_CITING or (until and known_on > until) or self._is_hollow(fact):
                continue
            if fact.ground is Ground.ACCUSER_DIED and (fact in heard or known_on < claims.day):
                continue  # Every victim accused someone, so it is worth saying only once.
            to_table = max(0, direction * bearing(fact, self.mind.public.wolf, claims))
            appeal = (own / 3 + to_table) * (STALE if fact in heard else 1)
            yield Reason(appeal, self._clause(fact, direction), fact, fact not in heard)

    def _is_hollow(self, fact: Stance) -> bool:
        """Whether it begs the question, or is a charge that could as well be laid at my door."""
        claims, seat, ground = self.claims, fact.seat or self.me, fact.ground
        if ground is Ground.CHANGED_SIDE and self._is_no_charge_to_change(seat):
            return True
        if seat in claims.shown and ground in (Ground.CLAIMED, Ground.UNOPPOSED):
            return True
        if seat in claims.seers:  # What a seer did, and the rival's checks, follow from the claim.
            is_rivals_word = ground is Ground.NAMED_WOLF and fact.other in claims.seers
            return ground in BY_COMPANY or is_rivals_word or ground is Ground.UNOPPOSED
        is_checked = any(claims.checks[seer].get(seat) for seer in claims.seers)
        if is_checked and ground in BY_COMPANY and fact.other in claims.seers:  # It had no choice.
            return True
        if self._is_common(fact) or (ground is Ground.ACCUSED and fact.other == self.me):
            return True
        if ground is Ground.UNOPPOSED:  # Not until the others have had their chance to object.
            return len(claims.since_last_spoke(seat)) < CHANCE_TO_OBJECT
        if seat == self.me:
            return ground in (Ground.ACCUSED, Ground.BACKED, Ground.ALLIED)
        if ground is Ground.ALLIED and fact.other == self.me:
            return True
        is_a_charge = bearing(fact, self.wolf, claims) > 0
        return is_a_charge and _deed(fact) in self._own_deeds

    def _is_no_charge_to_change(self, seat: Seat) -> bool:
        """Whether the seat came over to my side, or I have changed sides myself."""
        mine = {*self.claims.sides[self.me], self.claims.backed.get(self.me), self.seer} - {None}
        return len(mine) > 1 or self.claims.backed.get(seat) == self.seer

    def _is_common(self, fact: Stance) -> bool:
        """Whether nearly everyone did the same, so that it sets nobody apart."""
        seat, ballots = fact.seat or self.me, self.claims.ballots
        if fact.ground is Ground.ALLIED:
            return all(_went_with_crowd(ballot, seat) for _, ballot in ballots)
        is_exile = fact.ground in (Ground.VOTED, Ground.ACCUSED, Ground.BROKE_WORD)
        kind = AskKind.VOTE if is_exile else AskKind.ELECT
        ballot = next((b for day, b in ballots if (day, b.kind) == (fact.day, kind)), None)
        if ballot is None or fact.ground not in (
            *_IN_WORDS,
            *_IN_WORDS.values(),
            Ground.BROKE_WORD,
        ):
            return False
        is_that_vote = fact.ground is Ground.BROKE_WORD or (seat, fact.other) in ballot.votes
        return is_that_vote and _went_with_crowd(ballot, seat)

    @cached_property
    def _own_deeds(self) -> set[tuple[object, ...]]:
        return set(map(_deed, self.claims.facts_about(self.me)))

    def _clause(self, fact: Stance, direction: int) -> Line:
        line = stated(fact)
        if fact.ground not in _GLOSSED or fact.other == self.me:
            return line
        side = "against" if direction > 0 else "for"
        is_of_seer = fact.other in self.claims.seers and fact.ground in BY_COMPANY
        return line._replace(key=f"reasons.{side}.{fact.ground}{'_seer' * is_of_seer}")

    def _inferred_against(self, seat: Seat) -> Iterator[Reason]:
        claims, memory = self.claims, self.mind.memory
        claim = claims.standing.get(seat)
        if self.has_my_role(seat):
            yield _inferred(3, "against.my_role", seat, role=claim)
        for rival in claims.rivals(seat):
            if memory.is_shown(rival) and memory.roles[rival] is claim and rival != self.me:
                yield _inferred(5, "against.rival_shown", seat, rival, claim)
            elif rival != self.me and seat not in claims.seers:
                yield _inferred(0.6, "against.contested", seat, rival, claim)
        for target, is_wolf in claims.checks[seat].items():
            role = claims.standing.get(target)
            if target == self.me:
                if is_wolf:
                    yield _inferred(3, "against.framed_me", seat)
            elif target in memory.deaths and self.mind.public.is_surely(target, wolf=not is_wolf):
                yield _inferred(4, "against.wrong_check", seat, target)
            elif is_wolf and role and role.has_power and not claims.rivals(target):
                yield _inferred(1.5, "against.framed_power", seat, target, role)
            elif not is_wolf and role and role.has_power and self._is_belied(target):
                yield _inferred(4, "against.cleared_liar", seat, target, role)
        cleared = [other for other in self.mind.others if self.wolf[other] < GOOD]
        is_unchecked = all(seat not in claims.checks[seer] for seer in claims.seers)
        are_few_left = self.mind.day > 1 and 2 * len(cleared) >= len(self.mind.others)
        # It is as true of one unknown seat as of the next, so only the first charges use it.
        if is_unchecked and len(claims.suspects) < 3 and not claims.claims_power(seat):
            if are_few_left and not claims.suspects:
                yield _inferred(0.25, "against.uncleared", seat)
            if len({*cleared} - {seat}) > 1:
                yield _inferred(0.12, "against.by_elimination", seat)

    def _is_belied(self, seat: Seat) -> bool:
        """Whether the card that the seat claims has been shown to be another's."""
        role = self.claims.standing[seat]
        holders = [other for other, card in self.claims.shown.items() if card is role]
        return seat not in holders and len(holders) == self.mind.board.roles.count(role)

    def _inferred_for(self, seat: Seat) -> Iterator[Reason]:
        claims = self.claims
        if len(claims.seers) == 2 and all(
            claims.checks[s].get(seat) is False for s in claims.seers
        ):
            yield _inferred(3, "for.cleared_twice", seat)
        if seat in self.mind.memory.cleared:
            yield _inferred(6, "for.survived_duel", seat)
        elif seat in (*self.mind.memory.has_duelled, *self.mind.memory.pardoned):
            yield _inferred(3, "for.shown", seat, role=claims.shown.get(seat))
        if seat == self.me or seat not in claims.seers:
            return
        for rival in claims.rivals(seat):
            if self.mind.public.is_surely(rival, wolf=True):
                yield _inferred(5, "for.rival_exposed", seat, rival)
        night = claims.night_deaths.get(seat, 1)
        if night > 1 and [*claims.night_deaths.values()].count(night) == 1:
            yield _inferred(2, "for.hunted", seat)
        # A point about the seer's style is made once, by the first to take that side.
        is_first = not any(seat in sides for sides in claims.sides.values())
        for target, is_wolf in claims.checks[seat].items():
            if target == self.me and not is_wolf and self.me not in claims.backed:
                yield _inferred(0.4, "for.cleared_me", seat)
            elif (
                is_wolf and target in claims.dead and self.mind.public.is_surely(target, wolf=True)
            ):
                yield _inferred(3, "for.proved_right", seat, target)
            elif is_wolf and target not in claims.seers and is_first:
                yield _inferred(0.3, "for.bold_check", seat, target)
        for rival in claims.rivals(seat):
            if seat in claims.check_plans and rival not in claims.check_plans and is_first:
                yield _inferred(0.5, "for.has_plan", seat, rival)

    def has_my_role(self, seat: Seat) -> bool:
        role = self.role
        is_unique = role is not None and role.has_power and self.mind.board.roles.count(role) == 1
        return is_unique and self.claims.standing.get(seat) is role


def stated(fact: Stance) -> Line:
    """A fact as a bare clause, with no word on what it shows."""
    key = f"reasons.fact.{fact.ground}"
    if fact.ground is Ground.BROKE_WORD and fact.day is None:
        key = "reasons.fact.broke_plan"
    elif fact.ground is Ground.CLAIMED and fact.role and fact.role.is_wolf:
        key = "reasons.fact.confessed"
    return Line(key, fact.seat, fact.other, fact.role, fact.day)


def _went_with_crowd(ballot: BallotCounted, seat: Seat) -> bool:
    votes = dict(ballot.votes)
    return seat not in votes or [*votes.values()].count(votes[seat]) > CROWD * len(votes)


def _deed(fact: Stance) -> tuple[object, ...]:
    """What was done, to whom, whether by word or by ballot."""
    return _IN_WORDS.get(fact.ground, fact.ground), fact.other


def _inferred(
    appeal: float, key: str, seat: Seat, other: Seat | None = None, role: Role | None = None
) -> Reason:
    return Reason(appeal, Line(f"reasons.{key}", seat, other, role))
