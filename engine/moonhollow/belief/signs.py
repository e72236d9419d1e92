"""The signs in public events: speeches, ballots, deaths and the sheriff's race."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from moonhollow.belief.evidence import Sign, applicable, tells_of
from moonhollow.belief.priors import likeness_of
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.proofs import cards_shown, deaths_in
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.claims import Opinion, claimed_role, opinions_in
from moonhollow.talk.debate import Debate
from moonhollow.talk.roles import CHECKS, cards_of, is_seer, reporters_on

_EAGER_BID = 3


class PublicSigns:
    """The signs in a match's public events."""

    def __init__(self, board: Board) -> None:
        self.signs: list[Sign] = []
        self._shooters = board.roles_that_can(Effect.SHOOT)
        self._has_protector = bool(board.roles_that_can(Effect.PROTECT))
        self._talk = SpeechSigns()
        self._moment = 0
        self._may_shoot: dict[Seat, Sign] = {}
        """The newly dead, with what it will mean if they fire no shot."""

    @property
    def claims(self) -> Debate:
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
            case ev.SelfDestructed() | ev.Duelled():
                self._talk.dead.update(deaths_in(event))
            case ev.Taken(seat=wolf, target=seat) | ev.Followed(leader=wolf, seat=seat):
                self._talk.dead.add(seat)
                if cards_shown(event, before.board):  # A lover is not the wolf's own choice.
                    self.signs.append(self._sign("fired", wolf, seat)._replace(kind="took"))
            case ev.BadgePassed() if event.seat in self.claims.told_by_badge:
                self.signs += self._talk.reports(moment, event.seat, before)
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
                together=len(dead) > 1,
                first_together=first and len(dead) > 1,
                seer=seat in claims.seers and not first,
                power=claims.claims_power(seat) and not first,
            )
            sign = self._sign("died", seat, None, special)
            yield sign._replace(tells=("first_victim",)) if first and len(dead) == 1 else sign
        if len(dead) > 1:
            yield self._sign("died_with", dead[0], dead[1])
        for seat, claim in claims.standing.items():
            if claim.has_power and not first and seat not in talk.dead and seat not in dead:
                special = applicable(
                    seer=seat in claims.seers,
                    witch=likeness_of(claim) == "witch",
                    guarded=self._has_protector,
                    rivalled=not talk.dead.issuperset(claims.rivals(seat)),
                )
                yield self._sign("spared", seat, None, special if dead else ("quiet",))
        for seat in dead:
            self._bury(seat, "died_quietly" if len(dead) == 1 else "died_quietly_together")

    def _bids_and_badge(self, event: ev.Public) -> list[Sign]:
        match event:
            case ev.CandidatesStood():
                return [self._sign("stood", seat) for seat in event.candidates]
            case ev.CandidatesWithdrew():
                seers = self.claims.seers
                left = [
                    self._sign("withdrew", seat, None, applicable(seer=seat in seers))
                    for seat in event.seats
                ]
                return left + [self._sign("stayed", seat) for seat in self.claims.stayers]
            case ev.SteppedDown(seat=seat):
                special = applicable(seer=seat in self.claims.seers)
                return [self._sign("withdrew", seat, None, special)]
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


_IS_HOSTILE: dict[str, bool | None] = {
    **dict.fromkeys((Opinion.SUSPECT, StanceKind.CHECKED_WOLF, StanceKind.POISONED), True),
    **dict.fromkeys(
        (Opinion.TRUST, Opinion.READ, StanceKind.CHECKED_GOOD, StanceKind.SAVED), False
    ),
    Opinion.HEDGE: None,
}
_CROWD = 2


class SpeechSigns:
    """Reads each speech against the record of claims, and against the signs found so far."""

    def __init__(self) -> None:
        self.claims = Debate()
        """With the latest event in it."""
        self.dead: set[Seat] = set()
        self.urged: dict[Seat, list[Seat]] = {}
        """Today's calls to vote, by speaker."""
        self._hostility: defaultdict[Seat, dict[Seat, bool | None]] = defaultdict(dict)
        """By target and speaker: whether the latest sign was hostile. None is a hedge."""
        self._urges: set[tuple[int, Seat, Seat]] = set()
        """Every call so far, by day, speaker and target."""
        self._checked_as: defaultdict[Seat, set[StanceKind]] = defaultdict(set)

    def hear(self, moment: int, spoke: ev.Spoke, before: Debate) -> list[Sign]:
        speaker = spoke.seat
        signs = [*self._claim(moment, spoke, before), *self.reports(moment, speaker, before)]
        opinions = opinions_in(spoke)
        kinds = [kind for kind, _ in opinions.values()]
        for target, (kind, role) in opinions.items():
            was_hostile = self._hostility[target].get(speaker)
            if spoke.kind is AskKind.REMARK and was_hostile is _IS_HOSTILE[kind]:
                continue  # Or anyone could make a case by saying the same thing four times.
            tells = self._opinion_tells(speaker, target, kind)
            strength = kinds.count(kind) ** -0.5
            signs.append(Sign(moment, kind.value, tells, speaker, target, role, strength))
            self._hostility[target][speaker] = _IS_HOSTILE[kind]
        signs += self._among(moment, spoke, before)
        if any(
            s.kind in (StanceKind.RETRACT_VOTE, StanceKind.ABSTAIN) for s in spoke.speech.stances
        ):
            self.urged.pop(speaker, None)
        calls = (s.seat for s in spoke.speech.stances if s.kind is StanceKind.VOTE)
        urged = [seat for seat in dict.fromkeys(calls) if seat and seat != speaker]
        for target in urged:
            if (self.claims.day, speaker, target) not in self._urges:
                self._urges.add((self.claims.day, speaker, target))
                tells = tells_of("urge", self.setting(speaker, target))
                signs.append(Sign(moment, "urge", tells, speaker, target, None, 1 / len(urged)))
        if urged:
            self.urged[speaker] = urged
        return signs

    def setting(self, actor: Seat, target: Seat) -> tuple[str, ...]:
        """What is special about one seat acting on another just now."""
        claims, checked_as = self.claims, self._checked_as[target]
        others = [hostile for seat, hostile in self._hostility[target].items() if seat != actor]
        return _setting(
            claims.standing.get(actor),
            claims.standing.get(target),
            self._hostility[actor].get(target),
            target in self.dead,
            target in claims.heard,
            others.count(True) >= _CROWD,
            others.count(False) >= _CROWD,
            StanceKind.CHECKED_WOLF in checked_as,
            StanceKind.CHECKED_GOOD in checked_as,
            claims.day > 1,
        )

    def _among(self, moment: int, spoke: ev.Spoke, before: Debate) -> Iterator[Sign]:
        """To say that one of several is a wolf is a share of a suspicion of each, once a day."""
        groups = [each.seats for each in spoke.speech.stances if each.kind is StanceKind.AMONG]
        earlier = before.of_kind(StanceKind.AMONG) if groups else []
        if not any((said.day, said.speaker) == (before.day, spoke.seat) for said in earlier):
            for seats in groups[:1]:
                for seat in (seat for seat in seats if seat != spoke.seat):
                    tell = Opinion.SUSPECT.value
                    yield Sign(moment, tell, (tell,), spoke.seat, seat, None, 1 / len(seats))

    def _claim(self, moment: int, spoke: ev.Spoke, before: Debate) -> Iterator[Sign]:
        speaker, board = spoke.seat, before.board
        was = before.standing.get(speaker)
        role = claimed_role(board, spoke.speech.stances, was)
        if speaker not in before.heard:
            if role is None:
                yield Sign(moment, "no_claim", ("no_claim",), speaker, speaker)
            for taken in dict.fromkeys(before.standing.values()):
                if taken.has_power and taken is not role:
                    yield Sign(moment, "no_counter", ("no_counter",), speaker, speaker, taken)
        if was and was.has_power and speaker not in self.claims.standing:
            yield Sign(moment, "retract", ("retract",), speaker, speaker, was)
        if role is None or role is was:
            return
        if role.is_wolf and (jesters := cards_of(board).jesters):
            yield Sign(moment, "begged", ("claim",), speaker, speaker, jesters[0])
            return
        tells = [f"claim_{likeness_of(role)}"]
        rivals = self.claims.rivals(speaker)
        if role.has_power:
            special = applicable(
                counter=rivals,
                crowded=len(rivals) > board.roles.count(role),
                opening=len(before.heard) < _CROWD,
                closing=len(before.heard | self.dead) >= len(board.roles) - _CROWD,
                late=speaker in before.heard,
                off_race=before.runners and speaker not in before.runners,
                named_wolf=StanceKind.CHECKED_WOLF in self._checked_as[speaker],
                cleared=StanceKind.CHECKED_GOOD in self._checked_as[speaker],
                accused=any(self._hostility[speaker].values()),
                after_silent_death=self.dead - before.heard,
            )
            group = "seer_claim" if is_seer(role) else "power_claim"
            tells += ["claim", *(f"{name}.{x}" for name in ("claim", group) for x in special)]
        yield Sign(moment, "claim", tuple(tells), speaker, speaker, role)
        if was and was.has_power:
            yield Sign(moment, "retract", ("retract",), speaker, speaker, was)
        for rival in rivals:
            yield Sign(moment, "rival", ("rival",), speaker, rival, role)

    def reports(self, moment: int, speaker: Seat, before: Debate) -> Iterator[Sign]:
        """Those that are new. To report on oneself tells nothing."""
        checks, claim = 0, self.claims.standing.get(speaker)
        for place, report in enumerate(self.claims.reports[speaker]):
            kind, target = report.kind, report.seat or speaker
            checks += kind in CHECKS and target != speaker
            if place < len(before.reports[speaker]) or target == speaker:
                continue
            tells = [kind.value]
            if kind in CHECKS:
                picks = claim.spec.night.abilities[0].picks if claim and claim.spec.night else 1
                tells += [f"{kind}.{x}" for x in self.setting(speaker, target) if x != "by_seer"]
                tells += applicable(too_many_checks=checks > before.day * picks)
                self._checked_as[target].add(kind)
            if kind in _IS_HOSTILE:
                self._hostility[target][speaker] = _IS_HOSTILE[kind]
            able = reporters_on(before.board, kind)
            role = claim if claim in able else next(iter(able), None)
            yield Sign(moment, kind.value, tuple(tells), speaker, target, role)

    def _opinion_tells(self, speaker: Seat, target: Seat, kind: Opinion) -> tuple[str, ...]:
        was_hostile = self._hostility[target].get(speaker)
        if kind is Opinion.HEDGE:
            return tells_of(kind.value)
        if was_hostile is _IS_HOSTILE[kind]:
            return tells_of(f"{kind}_again")
        turned = () if was_hostile is None else ("turned",)
        return tells_of(kind.value, self.setting(speaker, target) + turned)


@cache
def _setting(
    mine: Role | None,
    theirs: Role | None,
    is_hostile_to_me: bool | None,
    dead: bool,
    heard: bool,
    accused: bool,
    backed: bool,
    named_wolf: bool,
    cleared: bool,
    later: bool,
) -> tuple[str, ...]:
    return applicable(
        by_seer=is_seer(mine),
        by_power=mine and mine.has_power and not is_seer(mine),
        of_seer=is_seer(theirs),
        of_power=theirs and theirs.has_power and not is_seer(theirs),
        of_rival=mine and mine is theirs and mine.has_power,
        of_dead=dead,
        of_unheard=not heard and not dead,
        of_accuser=is_hostile_to_me,
        of_backer=is_hostile_to_me is False,
        of_accused=accused,
        of_backed=backed,
        of_named_wolf=named_wolf,
        of_cleared=cleared,
        later=later,
    )
