"""Reasons for and against a seat. Each is a fact of the public log, weighed from the bot's face."""

from collections.abc import Iterator
from typing import TypeAlias

from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.standpoint import Standpoint
from moonhollow.players.bot.voting import believed_seer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Exit
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.phrasing import Line, Phraser
from moonhollow.talk.roles import is_seer

Weighted: TypeAlias = Iterator[tuple[float, Line]]

GOOD = 0.25
BAD = 0.65
DISQUALIFYING = ("rival_shown", "outlived", "left_alive", "wrong_check", "framed_power")
"""What can cost a seer a supporter."""
CHECKED = "reasons.against.named_wolf"


class Reasons:
    """The reasons open to one speech, of which it gives no kind twice."""

    def __init__(self, mind: Mind, standpoint: Standpoint, phraser: Phraser) -> None:
        self.mind, self.memory, self.phraser = mind, mind.memory, phraser
        self.claims = mind.claims
        self.me, self.wolf = mind.me, dict(mind.face.wolf)
        self._given: set[str] = set()
        """The kinds of reason already in this speech."""
        self.role = standpoint.story.claim or mind.claim
        self.checks = {**self.claims.checks[self.me], **standpoint.story.checks}
        self.seer = self.me if is_seer(self.role) else believed_seer(mind)
        if self.seer in (standpoint.suspect, standpoint.second_suspect):
            self.seer = None
        if self.seer:
            self._take_side(self.seer)
        backed = {*self.claims.sides[self.me], self.claims.backed.get(self.me)}
        self.voted_on = {votes.get(self.me) for _, votes in self.memory.votes[AskKind.VOTE]}
        if self.seer and self.seer in self.voted_on:
            backed.update(self.claims.rivals(self.seer))
        self.old_sides = backed - {None, self.seer}
        """Seers whom I backed myself, so that I cannot blame others for it."""
        self.false_seers = [
            seat
            for seat in self.claims.seers
            if seat not in (self.me, self.seer) and self.wolf[seat] > BAD
        ]

    def against(self, seat: Seat) -> Line:
        # Rivals are bound to speak and vote against each other, so that shows nothing.
        is_rival = self.claims.rivals(seat) or self._has_my_role(seat)
        if is_rival and (why := self._choose([*self._bad_checks(seat), *self._bad_claim(seat)])):
            return why
        found = [
            *self._bad_checks(seat),
            *self._bad_claim(seat),
            *self._bad_votes(seat),
            *self._bad_talk(seat),
        ]
        return self._choose(found) or _against("gut" if seat in self.claims.heard else "unheard")

    def in_favour(self, seat: Seat) -> Line:
        return self._choose([*self._good_word(seat), *self._good_conduct(seat)]) or _for("gut")

    def as_seer(self, seat: Seat) -> Line | None:
        """None if the table has already heard whatever there is to say."""
        return self._choose_unheard([*self._good_seer(seat), (1.0, _for("better_story"))])

    def disqualifying(self, seer: Seat) -> Line | None:
        """A reason to give up on a seer, if there is one that the table has not heard."""
        found = self._bad_claim(seer)
        return self._choose_unheard([r for r in found if r[1].key.endswith(DISQUALIFYING)])

    def _has_my_role(self, seat: Seat) -> bool:
        role = self.role
        is_unique = role is not None and role.has_power and self.mind.board.roles.count(role) == 1
        return is_unique and self.claims.standing.get(seat) is role

    def _take_side(self, seer: Seat) -> None:
        """Having picked a seer, a player argues as if the matter were settled."""
        self.wolf[seer] = 0
        self.wolf |= {s: 1 for s in self.claims.rivals(seer) if not self.memory.is_shown(s)}

    def _choose(self, found: list[tuple[float, Line]]) -> Line | None:
        """Mostly the strongest, unless the table has heard that kind of reason enough."""

        def appeal(reason: tuple[float, Line]) -> float:
            strength, line = reason
            wear = self.phraser.wear(line.key)
            return strength * (0.5 + self.phraser.rng.random()) / (1 + wear) ** 2

        # Two wolves may share a check against them, but nothing weaker bears saying twice.
        fresh = [r for r in found if r[1].key not in self._given or r[1].key == CHECKED]
        if not fresh:
            return None
        _, line = max(fresh, key=appeal)
        self._given.add(line.key)
        return line

    def _choose_unheard(self, found: list[tuple[float, Line]]) -> Line | None:
        return self._choose([reason for reason in found if not self.phraser.wear(reason[1].key)])

    def _good_seer(self, seat: Seat) -> Weighted:
        memory = self.memory
        claimants = self.claims.seers
        for target, is_wolf in self.claims.checks[seat].items():
            if target == self.me and not is_wolf:
                yield 3, _for("cleared_me")
            elif is_wolf and target not in claimants:
                yield 2, _for("good_call", target)
        for rival in self.claims.rivals(seat):
            if self.claims.checks[rival].get(self.me):
                continue
            if claimants.index(seat) < claimants.index(rival):
                yield 1.5, _for("claimed_first", rival)
            elif self.mind.day == 1:
                yield 1, _for("met_claim", rival)
        if seat == memory.sheriff and seat in memory.runners and self.mind.day == 1:
            yield 1, _for("won_badge")

    def _bad_checks(self, seat: Seat) -> Weighted:
        checks = self.claims.checks
        if self.seer and checks[self.seer].get(seat):
            yield 9, _against("named_wolf", self.seer)
        elif self.seer is None:
            for seer in self.claims.seers:
                if checks[seer].get(seat) and seer not in self.false_seers:
                    yield 4, _against("named_wolf", seer)
        for seer in self.false_seers:
            if checks[seer].get(seat) is False:
                yield 1.5, _against("cleared_by_false", seer)
        cleared = [other for other in self.mind.others if self.wolf[other] < GOOD]
        is_unchecked = all(seat not in checks[seer] for seer in self.claims.seers)
        are_few_left = self.mind.day > 1 and 2 * len(cleared) >= len(self.mind.others)
        if (
            are_few_left
            and is_unchecked
            and seat not in self.checks
            and not self.claims.claims_power(seat)
        ):
            yield 1.5, _against("uncleared")

    def _bad_claim(self, seat: Seat) -> Weighted:
        memory, claim = self.memory, self.claims.standing.get(seat)
        if self._has_my_role(seat):
            yield 20, _against("my_role", role=claim)
        if seat in self.claims.retracted:
            yield 5, _against("changed_claim")
        is_living_seer = is_seer(claim) and seat not in memory.deaths
        for rival in (other for other in self.claims.rivals(seat) if other != self.me):
            if memory.is_shown(rival) and memory.roles[rival] is claim:
                yield 20, _against("rival_shown", rival, role=claim)
            elif self.wolf[rival] < self.wolf[seat]:
                if rival not in memory.deaths:
                    yield 2.5, _against("rival", rival, role=claim)
                elif is_living_seer and self._was_hunted(rival):
                    yield 6, _against("outlived", rival)
                else:
                    yield 2, _against("rival_gone", rival, role=claim)
                    if is_living_seer and self._has_slept(rival):
                        yield 4, _against("left_alive")
        for target, is_wolf in self.claims.checks[seat].items():
            role = self.claims.standing.get(target)
            if target == self.me:
                if is_wolf:
                    yield 20, _against("framed_me")
            elif target in memory.deaths and self.mind.public.is_surely(target, wolf=not is_wolf):
                yield 12, _against("wrong_check", target)
            elif is_wolf and role and role.has_power and not self.claims.rivals(target):
                yield 6, _against("framed_power", target, role=role)

    def _bad_votes(self, seat: Seat) -> Weighted:
        memory = self.memory
        for day, votes in memory.votes[AskKind.VOTE]:
            if seat not in votes:
                continue
            target, called = votes[seat], self.claims.calls[day].get(seat)
            if target is None:
                yield 2, _against("abstained", day=day)
            elif target == self.me:
                yield 1.5, _against("voted_me", day=day)
            elif target == self._own_vote(day):
                continue  # No charge to bring, having voted the same way.
            elif target == self.seer:
                yield 5, _against("voted_seer", target, day)
            elif self.wolf[target] < GOOD:
                yield 3, _against("voted_good", target, day)
            if called not in (None, target, self.me) and self._kept_word(day):
                yield 2, _against("broke_word", called, day)
            exiled = self._exiled_wolf(day)
            if exiled not in (None, seat, target) and exiled == self._own_vote(day):
                yield 2.5, _against("spared_wolf", exiled, day)
        for _, votes in memory.votes[AskKind.ELECT]:
            pick = votes.get(seat)
            if pick in self.false_seers and pick not in (votes.get(self.me), *self.old_sides):
                yield 3, _against("elected_false", pick)

    def _bad_talk(self, seat: Seat) -> Weighted:
        memory = self.memory
        sides = self.claims.sides[seat]
        if sides and sides[-1] in self.false_seers and sides[-1] not in self.old_sides:
            yield 3, _against("sided_false", sides[-1])
        if len(set(sides)) > 1 and not self.old_sides:
            yield 1.5, _against("changed_sides")
        if seat in memory.withdrawn and self.me not in memory.withdrawn:
            yield 0.5, _against("withdrew")
        for other, likes in self.claims.likes[seat].items():
            if other in self.claims.checks[seat] or other in sides:
                continue
            if other == self.me:
                if not likes:
                    yield 1 + 20 * self.mind.tactics.holds_grudges, _against("pushed_me")
            elif likes and self.wolf[other] > BAD and other not in self.old_sides:
                yield 2, _against("vouched_wolf", other)
            elif not likes and self.wolf[other] < GOOD and not self._have_opposed(other):
                yield 2, _against("pushed_good", other)
        turns = [h for h in self.claims.speeches if h.spoke.seat == seat]
        if turns and self.claims.said_nothing(turns[-1]):
            yield 1.5, _against("said_nothing", day=turns[-1].day)

    def _good_word(self, seat: Seat) -> Weighted:
        _memory, claim = self.memory, self.claims.standing.get(seat)
        seers = self.claims.seers
        if self.checks.get(seat) is False:
            yield 50, _for("my_good")
        elif len(seers) == 2 and all(self.claims.checks[seer].get(seat) is False for seer in seers):
            yield 20, _for("cleared_twice")
        elif self.seer and self.claims.checks[self.seer].get(seat) is False:
            yield 9, _for("cleared", self.seer)
        for witch, role in self.claims.standing.items():
            is_believed = role.can(Effect.HEAL) and witch != seat and self.wolf[witch] < BAD
            if is_believed and Stance(StanceKind.SAVED, seat) in self.claims.reports[witch]:
                yield 5, _for("my_saved") if witch == self.me else _for("saved", witch)
        is_power = claim and claim.has_power and claim is not self.role
        if claim and is_power and self.claims.claimants(claim) == [seat]:
            yield 7, _for("sole_claim", role=claim)
        for seer in self.false_seers:
            if self.claims.checks[seer].get(seat):
                yield 5, _for("framed_by_false", seer)

    def _good_conduct(self, seat: Seat) -> Weighted:
        memory = self.memory
        for day, votes in memory.votes[AskKind.VOTE]:
            if (target := votes.get(seat)) and self.wolf[target] > BAD:
                yield 3, _for("voted_wolf", target, day)
        if self.seer not in (None, self.me):
            if any(votes.get(seat) == self.seer for _, votes in memory.votes[AskKind.ELECT]):
                yield 2, _for("elected_true", self.seer)
            if self.claims.sides[seat][-1:] == (self.seer,):
                yield 2, _for("same_side", self.seer)
        for other, likes in self.claims.likes[seat].items():
            if likes and other == self.me:
                yield 1, _for("backed_me")
            elif not likes and self.wolf[other] > BAD:
                yield 1.5, _for("same_suspect", other)

    def _have_opposed(self, seat: Seat) -> bool:
        return seat in self.voted_on or self.claims.likes[self.me].get(seat) is False

    def _was_hunted(self, dead: Seat) -> bool:
        """The first night's victim was chosen before anyone had claimed, so that shows nothing."""
        death = self.memory.deaths[dead]
        return death.exit is Exit.NIGHT and death.day > 1

    def _has_slept(self, dead: Seat) -> bool:
        """Whether a night has passed since this death."""
        return self.memory.deaths[dead].day < self.mind.day

    def _kept_word(self, day: int) -> bool:
        return self.claims.calls[day].get(self.me) in (None, self._own_vote(day))

    def _own_vote(self, day: int) -> Seat | None:
        return dict(self.memory.votes[AskKind.VOTE]).get(day, {}).get(self.me)

    def _exiled_wolf(self, day: int) -> Seat | None:
        for seat, death in self.memory.deaths.items():
            if (death.day, death.exit) == (day, Exit.EXILED) and self.wolf[seat] > BAD:
                return seat
        return None


def _against(
    key: str, other: Seat | None = None, day: int | None = None, role: Role | None = None
) -> Line:
    return Line(f"reasons.against.{key}", other=other, day=day, role=role)


def _for(
    key: str, other: Seat | None = None, day: int | None = None, role: Role | None = None
) -> Line:
    return Line(f"reasons.for.{key}", other=other, day=day, role=role)
