"""The signs in public events: speeches, ballots, deaths and the sheriff's race."""

from collections.abc import Iterator

from moonhollow.belief.evidence import Sign, applicable, tells_of
from moonhollow.belief.priors import likeness_of
from moonhollow.belief.speech_signs import SpeechSigns
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.talk.claims import Claims

_EAGER_BID = 3


class PublicSigns:
    """The signs in a match's public events."""

    def __init__(self, board: Board) -> None:
        self.signs: list[Sign] = []
        self._shooters = board.roles_that_can(Effect.SHOOT)
        self._talk = SpeechSigns()
        self._moment = 0
        self._may_shoot: dict[Seat, Sign] = {}
        """The newly dead, with what it will mean if they fire no shot."""

    @property
    def claims(self) -> Claims:
        """A snapshot, which later events leave as it is."""
        return self._talk.claims

    def learn(self, moment: int, event: ev.Public) -> None:
        self._moment, before = moment, self._talk.claims
        if type(event) is ev.RoleCalled:
            return
        self._talk.claims = before.snapshot()
        self._talk.claims.learn(event)
        if self._may_shoot and _ends_last_acts(event):
            self.signs += self._may_shoot.values()
            self._may_shoot = {}
        match event:
            case ev.Spoke():
                self.signs += self._talk.hear(moment, event, before)
            case ev.NightFell():
                self._talk.urged = {}
            case ev.BallotCounted():
                self.signs += (
                    self._vote(event) if event.kind is AskKind.VOTE else self._elect(event)
                )
            case ev.Dawn():
                self.signs += self._dawn(event.dead)
            case ev.Exiled():
                self._bury(event.seat, "exiled_quietly")
            case ev.Shot():
                self._may_shoot.pop(event.seat, None)
                self._talk.dead.add(event.target)
                self.signs.append(self._sign("was_shot", event.target))
                if len(self._shooters) > 1:
                    self.signs.append(self._sign("fired", event.seat, event.target))
            case ev.SelfDestructed():
                self._talk.dead.add(event.seat)
            case _:
                self.signs += self._bids_and_badge(event)

    def _sign(
        self, tell: str, actor: Seat, target: Seat | None = None, special: tuple[str, ...] = ()
    ) -> Sign:
        """The role named is whichever the target claims, or the actor if there is no target."""
        target = target or actor
        tells = tells_of(tell, special)
        return Sign(self._moment, tell, tells, actor, target, self.claims.standing.get(target))

    def _bury(self, seat: Seat, if_quiet: str) -> None:
        self._talk.dead.add(seat)
        if self._shooters:
            self._may_shoot[seat] = self._sign(if_quiet, seat)

    def _vote(self, ballot: ev.BallotCounted) -> Iterator[Sign]:
        talk, tally, leaders = self._talk, dict(ballot.tally), ballot.leaders
        for voter, target in ballot.votes:
            if target is None or target == voter:
                yield self._sign("abstain", voter)
            elif ballot.round > 1:
                yield self._sign("revote", voter, target)
            else:
                special = talk.setting(voter, target) + applicable(
                    as_urged=target in talk.urged.get(voter, ()),
                    against_word=target not in talk.urged.get(voter, (target,)),
                    with_most=target in leaders,
                    alone=tally[target] < 2,
                )
                yield self._sign("vote", voter, target, special)

    def _elect(self, ballot: ev.BallotCounted) -> Iterator[Sign]:
        for voter, target in ballot.votes:
            if target is not None and target != voter:
                of_seer = target in self.claims.seers
                yield self._sign("elect", voter, target, applicable(of_seer=of_seer))

    def _dawn(self, dead: tuple[Seat, ...]) -> Iterator[Sign]:
        talk, claims = self._talk, self.claims
        first = claims.day <= 1
        if not dead:
            for seat in sorted(talk.dead):
                yield self._sign("quiet_night", seat)
        for seat in dead:
            special = applicable(
                first=first,
                together=len(dead) > 1,
                first_together=first and len(dead) > 1,
                seer=seat in claims.seers and not first,
                power=claims.claims_power(seat) and not first,
            )
            yield self._sign("died", seat, None, special)
        if len(dead) > 1:
            yield self._sign("died_with", dead[0], dead[1])
        for seat, claim in claims.standing.items():
            if claim.has_power and not first and seat not in talk.dead and seat not in dead:
                special = applicable(seer=seat in claims.seers, witch=likeness_of(claim) == "witch")
                yield self._sign("spared", seat, None, special if dead else ("quiet",))
        for seat in dead:
            self._bury(seat, "died_quietly" if len(dead) == 1 else "died_quietly_together")

    def _bids_and_badge(self, event: ev.Public) -> list[Sign]:
        match event:
            case ev.CandidatesStood():
                return [self._sign("stood", seat) for seat in event.candidates]
            case ev.CandidatesWithdrew():
                return [self._sign("withdrew", seat) for seat in event.seats]
            case ev.BadgePassed(heir=None):
                return [self._sign("tore_badge", event.seat)]
            case ev.BadgePassed():
                return [self._sign("passed_badge", event.seat, event.heir)]
            case ev.BidsShown():
                return [self._sign("bid_high", s) for s, bid in event.bids if bid >= _EAGER_BID]
        return []


def _ends_last_acts(event: ev.Public) -> bool:
    if isinstance(event, ev.Spoke | ev.FloorOpened):
        return event.kind is AskKind.SPEAK
    return isinstance(event, ev.NightFell | ev.BallotCounted | ev.BidsShown)
