"""The signs in public events: ballots, deaths and the sheriff's race, and through `Talk` speech."""

from collections.abc import Iterator

from moonhollow.belief.evidence import Sign, applicable, tells_of
from moonhollow.belief.speech_signs import Talk
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Seat

_EAGER_BID = 3


class PublicSigns:
    def __init__(self, board: Board) -> None:
        self.signs: list[Sign] = []
        self._board = board
        self._talk = Talk(board)
        self._moment = 0
        self._may_shoot: dict[Seat, Sign] = {}
        """The newly dead, with what it will mean if they fire no shot."""

    def learn(self, moment: int, event: ev.Public) -> None:
        self._moment = moment
        if self._may_shoot and _ends_last_acts(event):
            self.signs += self._may_shoot.values()
            self._may_shoot = {}
        match event:
            case ev.Spoke():
                self.signs += self._talk.hear(moment, event.seat, event.speech.stances)
            case ev.RoleCalled():
                pass
            case ev.NightFell():
                self._talk.begin_day(event.day)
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
        return Sign(self._moment, tell, tells, actor, target, self._talk.claims.get(target))

    def _bury(self, seat: Seat, if_quiet: str) -> None:
        self._talk.dead.add(seat)
        if Role.HUNTER in self._board.roles:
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
                of_seer = self._talk.claims.get(target) is Role.SEER
                yield self._sign("elect", voter, target, applicable(of_seer=of_seer))

    def _dawn(self, dead: tuple[Seat, ...]) -> Iterator[Sign]:
        talk = self._talk
        first = talk.day <= 1
        if not dead:
            for seat in sorted(talk.dead):
                yield self._sign("quiet_night", seat)
        for seat in dead:
            claim = talk.claims.get(seat)
            special = applicable(
                first=first,
                together=len(dead) > 1,
                first_together=first and len(dead) > 1,
                seer=claim is Role.SEER and not first,
                power=claim is not None and claim.has_power and not first,
            )
            yield self._sign("died", seat, None, special)
        if len(dead) > 1:
            yield self._sign("died_with", dead[0], dead[1])
        for seat, claim in talk.claims.items():
            if claim.has_power and not first and seat not in talk.dead and seat not in dead:
                special = applicable(seer=claim is Role.SEER, witch=claim is Role.WITCH)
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
