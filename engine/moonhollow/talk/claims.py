"""The one record of who has asserted what in public. Any of it may be a lie.

The belief, the bots, the copilot and the table all read it. Learning an event replaces the tables
that it changes and never alters one, so a shallow copy is a snapshot that any thread may keep.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from enum import StrEnum, auto
from typing import NamedTuple, Self, TypeVar

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD, Board, Role
from moonhollow.rules.proofs import PROVING, cards_shown, deaths_in
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Stance, StanceKind, reporters_of
from moonhollow.talk.check_plans import BADGE_BRANCHES, CheckPlan
from moonhollow.talk.roles import CHECKS, cards_of, is_seer, reporters_on

T = TypeVar("T")

FRIENDLY = (StanceKind.TRUST, StanceKind.CHECKED_GOOD)
HOSTILE = (StanceKind.SUSPECT, StanceKind.VOTE, StanceKind.CHECKED_WOLF)


class Opinion(StrEnum):
    """What one speech makes of one seat."""

    SUSPECT = auto()
    TRUST = auto()
    READ = auto()
    """It takes the seat for a power role."""
    HEDGE = auto()
    """It speaks both for the seat and against it."""


class Heard(NamedTuple):
    """A speech, and when it was made."""

    day: int
    spoke: ev.Spoke
    moment: int
    """Its index among the events that the record was given."""


class Said(NamedTuple):
    """One stance of a speech."""

    day: int
    speaker: Seat
    stance: Stance
    moment: int


class Claims:
    """Every table is by speaker, unless it says otherwise."""

    def __init__(self, events: Iterable[ev.Event] = ()) -> None:
        seats = range(1, MAX_SEATS + 1)
        self.board = DEFAULT_BOARD
        self.day = 0
        self.speeches: tuple[Heard, ...] = ()
        self.said: tuple[Said, ...] = ()
        self._by_kind: Mapping[StanceKind, tuple[Said, ...]] = {}
        self.heard: frozenset[Seat] = frozenset()
        self.roles: Mapping[Seat, Role] = {}
        """The role last claimed in so many words."""
        self.standing: Mapping[Seat, Role] = {}
        """The role last claimed outright or by a report, in the order of those claims."""
        self.seers: Sequence[Seat] = ()
        """Those whose standing claim is to a seer's power."""
        self.retracted: frozenset[Seat] = frozenset()
        """Those who took back a power role or a confession. To pass for a villager is neither."""
        self.shown: Mapping[Seat, Role] = {}
        """The roles that the whole table has seen."""
        self._narrowed: Mapping[Seat, Sequence[Role]] = {}
        """What a seat may be, once the table has seen it do what only some roles can."""
        self.reports: Mapping[Seat, tuple[Stance, ...]] = dict.fromkeys(seats, ())
        self.checks: Mapping[Seat, Mapping[Seat, bool]] = {seat: {} for seat in seats}
        """Whether each seat reported as checked was called a wolf."""
        self.likes: Mapping[Seat, Mapping[Seat, bool]] = {seat: {} for seat in seats}
        """Whether the latest word on each seat was for it or against it."""
        self.sides: Mapping[Seat, tuple[Seat, ...]] = dict.fromkeys(seats, ())
        """The seats taken for a seer, in order."""
        self.backed: Mapping[Seat, Seat] = {}
        """The seer last supported, by word or for the badge."""
        self.calls: Mapping[int, Mapping[Seat, Seat]] = {0: {}}
        """By day and speaker: the exile last called for."""
        self.promised: Mapping[int, Mapping[Seat, Seat]] = {}
        """The same as it stood at each day's ballot. A call in last words promises nothing."""
        self.suspects: Mapping[Seat, Seat] = {}
        """The seat first accused today."""
        self.abstainers: frozenset[Seat] = frozenset()
        """Those whose latest call today was to exile nobody."""
        self.check_plans: Mapping[Seat, CheckPlan] = {}
        """The checks promised and not yet reported on."""
        self.broken_plans: Mapping[Seat, Seat] = {}
        """A seat that the speaker promised to check, and then passed over."""
        self.ballots: tuple[tuple[int, ev.BallotCounted], ...] = ()
        """Each with its day."""
        self.runners: tuple[Seat, ...] = ()
        self.withdrawn: tuple[Seat, ...] = ()
        self.stayers: tuple[Seat, ...] = ()
        """Those who ran against a seer to the end, and did not claim to be one."""
        self.dead: frozenset[Seat] = frozenset()
        self.night_deaths: Mapping[Seat, int] = {}
        self.heirs: Mapping[Seat, Seat | None] = {}
        """To whom each dying sheriff left the badge."""
        self.told_by_badge: Mapping[Seat, Stance] = {}
        """The check that a dying sheriff's badge stood for. It is among the `reports` too."""
        self._rivals: Mapping[Seat, Sequence[Seat]] = {}
        self._moment = 0
        for event in events:
            self.learn(event)

    def learn(self, event: ev.Event) -> None:
        if type(event) is ev.Spoke:
            self._hear(event)
        elif type(event) is ev.NightFell:
            self.day, self.suspects, self.abstainers = event.day, {}, frozenset()
            self.calls = {event.day - 1: {}, **self.calls, event.day: {}}
        elif type(event) is ev.BallotCounted:
            self.ballots += ((self.day, event),)
            if event.kind is AskKind.VOTE and event.round == 1:
                self.promised = {**self.promised, self.day: self.calls[self.day]}
            if event.kind is AskKind.ELECT:
                self.backed = {
                    **self.backed,
                    **{v: s for v, s in event.votes if s and s in self.seers},
                }
        elif type(event) is ev.MatchBegan:
            self.board = event.board
        elif type(event) is ev.CandidatesStood:
            self.runners, self.withdrawn = event.candidates, ()
        elif type(event) is ev.CandidatesWithdrew:
            self.withdrawn += event.seats
            rest = tuple(s for s in self.runners if s not in (*self.withdrawn, *self.seers))
            self.stayers = rest if self.seers else ()
        elif type(event) is ev.BadgePassed:
            self._read_badge(event.seat, event.heir)
        elif type(event) is ev.SteppedDown:
            self.withdrawn += (event.seat,)
        elif type(event) in PROVING:
            self._see_proof(event)
        self._moment += 1

    def snapshot(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def of_kind(self, *kinds: StanceKind) -> list[Said]:
        if len(kinds) == 1:
            return list(self._by_kind.get(kinds[0], ()))
        return [said for said in self.said if said.stance.kind in kinds]

    def claimants(self, role: Role) -> list[Seat]:
        return [seat for seat, claimed in self.standing.items() if claimed is role]

    def claims_power(self, seat: Seat) -> bool:
        return seat in self.standing and self.standing[seat].has_power

    def rivals(self, seat: Seat) -> Sequence[Seat]:
        """The others who claim this seat's power role, if there are too many to be true."""
        return self._rivals.get(seat, ())

    @property
    def sided_with(self) -> dict[Seat, Seat]:
        """The seer that each seat last backed, unless it has turned on them since."""
        return {
            seat: seer for seat, seer in self.backed.items() if self.likes[seat].get(seer, True)
        }

    @property
    def confessed(self) -> list[Seat]:
        """Nobody is taken at that word where someone wants to be exiled."""
        seats = [seat for seat, claim in self.standing.items() if claim.is_wolf]
        return [] if seats and cards_of(self.board).jesters else seats

    def since_last_spoke(self, seat: Seat) -> Sequence[Heard]:
        for place in reversed(range(len(self.speeches))):
            if self.speeches[place].spoke.seat == seat:
                return self.speeches[place + 1 :]
        return self.speeches

    def has_news_for(self, seat: Seat) -> bool:
        """Whether a check, a duel, a confession or its target's claim has come since it spoke."""
        if not (since := self.since_last_spoke(seat)):
            return False
        first: dict[tuple[Seat, Stance], int] = {}
        for kind in (StanceKind.CLAIM, *CHECKS):
            for said in self._by_kind.get(kind, ()):
                first.setdefault((said.speaker, said.stance), said.moment)
        target = self.calls[self.day].get(seat)
        return any(
            role is None or role.is_wolf or (role.has_power and (by == target or self.rivals(by)))
            for (by, stance), moment in first.items()
            if moment >= since[0].moment
            for role in [stance.role]
        )

    def questions_to(self, seat: Seat) -> list[Said]:
        """Those put since it last spoke, to it or to everyone, today or the day before."""
        since = {heard.moment for heard in self.since_last_spoke(seat)}
        return [
            said
            for said in self.of_kind(StanceKind.ASK)
            if said.moment in since and said.stance.seat in (seat, None)
            if said.day >= self.day - (said.stance.seat is not None)
        ]

    def said_nothing(self, heard: Heard) -> bool:
        """Whether a speech took no position. The very first has nothing to take one on."""
        is_empty = heard.spoke.kind is AskKind.SPEAK and not heard.spoke.speech.stances
        return is_empty and heard is not self.speeches[0]

    def standing_reports(self, seat: Seat) -> list[Said]:
        """Each speaker's latest check or save of this seat, if they may yet hold that power."""
        latest = {
            (said.speaker, REPORTED_EFFECTS[said.stance.kind]): said
            for said in self.of_kind(*CHECKS, StanceKind.SAVED)
            if said.stance.seat == seat
        }
        return [
            said
            for said in latest.values()
            if any(self._may_be(said.speaker, role) for role in reporters_of(said.stance.kind))
        ]

    def _may_be(self, seat: Seat, role: Role) -> bool:
        if seat in self.shown:
            return self.shown[seat] is role
        if role not in self._narrowed.get(seat, (role,)):
            return False
        is_taken = [*self.shown.values()].count(role) >= self.board.roles.count(role)
        return self.roles.get(seat, role) is role and not is_taken

    def _see_proof(self, event: ev.Event) -> None:
        if type(event) is ev.Dawn:
            self.night_deaths = {**self.night_deaths, **dict.fromkeys(event.dead, self.day)}
        self.dead = self.dead.union(deaths_in(event))
        for seat, proved in cards_shown(event, self.board).items():
            roles = [role for role in self._narrowed.get(seat, proved) if role in proved] or proved
            self._narrowed = {**self._narrowed, seat: roles}
            self.shown = {**self.shown, seat: roles[0]} if len(roles) == 1 else self.shown
        # One who shows a card and lives on has claimed it, and whoever else claims it is a rival.
        if isinstance(event, ev.Pardoned | ev.Challenged):
            if self.standing.get(event.seat) is not event.role:
                self._take_claim(event.seat, event.role)
            self.roles = {**self.roles, event.seat: event.role}

    def _read_badge(self, seat: Seat, heir: Seat | None) -> None:
        """A seer who dies in the night has only the badge to tell the promised check with."""
        self.heirs = {**self.heirs, seat: heir}
        plan = self.check_plans.get(seat)
        if not plan or not plan.day + 1 == self.day == self.night_deaths.get(seat):
            return
        # A plan whose seats have died cannot be carried out, so the badge then means nothing.
        if self.dead.isdisjoint(plan.named) and (report := plan.meaning_of(heir)):
            self.told_by_badge = {**self.told_by_badge, seat: report}
            self._take_stances(seat, (report,))

    def _hear(self, spoke: ev.Spoke) -> None:
        speaker, stances = spoke.seat, spoke.speech.stances
        self.speeches += (Heard(self.day, spoke, self._moment),)
        self.heard |= {speaker}
        self._take_back(speaker, {stance.kind for stance in stances})
        before = self.standing.get(speaker)
        if (role := claimed_role(self.board, stances, before)) and role is not before:
            self._take_claim(speaker, role)
        self._take_stances(speaker, stances)

    def _take_stances(self, speaker: Seat, stances: Sequence[Stance]) -> None:
        self._index([Said(self.day, speaker, stance, self._moment) for stance in stances])
        likes, checked = dict(self.likes[speaker]), len(self.checks[speaker])
        for stance in stances:
            kind, target, role = stance.kind, stance.seat, stance.role
            if kind in REPORTED_EFFECTS and stance not in self.reports[speaker]:
                self.reports = {**self.reports, speaker: (*self.reports[speaker], stance)}
            if kind is StanceKind.CLAIM and role:
                self.roles = {**self.roles, speaker: role}
            elif target and target != speaker:
                self._take_opinion(speaker, kind, target, role)
                if kind in HOSTILE or kind in FRIENDLY:
                    likes[target] = kind in FRIENDLY
                elif role and kind is StanceKind.READ:
                    likes[target] = role.is_good
        self.likes = {**self.likes, speaker: likes}
        if len(self.checks[speaker]) > checked:
            self._hold_to_plan(speaker)
        self._take_plan(speaker, stances)

    def _index(self, said: list[Said]) -> None:
        by_kind = dict(self._by_kind)
        for each in said:
            by_kind[each.stance.kind] = (*by_kind.get(each.stance.kind, ()), each)
        self.said, self._by_kind = (*self.said, *said), by_kind

    def _take_back(self, speaker: Seat, kinds: Set[StanceKind]) -> None:
        if StanceKind.RETRACT_VOTE in kinds or StanceKind.ABSTAIN in kinds:
            self.calls = {**self.calls, self.day: _without(self.calls[self.day], speaker)}
            self.suspects = _without(self.suspects, speaker)
            self.abstainers -= {speaker}
            self.abstainers |= {speaker} if StanceKind.ABSTAIN in kinds else set()
        if StanceKind.RETRACT_CLAIM in kinds and speaker in self.standing:
            self._take_claim(speaker, None)
            self.roles = _without(self.roles, speaker)
            self.check_plans = _without(self.check_plans, speaker)
            self.reports, self.checks = {**self.reports, speaker: ()}, {**self.checks, speaker: {}}

    def _hold_to_plan(self, speaker: Seat) -> None:
        """A new check has been reported: was it the one promised?"""
        plan = self.check_plans.get(speaker)
        if plan is None or plan.day == self.day:
            return
        promised, *later = plan.seats
        was_gone = promised in self.dead and self.night_deaths.get(promised) != self.day
        if promised not in self.checks[speaker] and not was_gone:
            self.broken_plans = {**self.broken_plans, speaker: promised}
        self.check_plans = _without(self.check_plans, speaker)
        if left := tuple(s for s in later if s not in self.checks[speaker] and s not in self.dead):
            self.check_plans = {
                **self.check_plans,
                speaker: CheckPlan(self.day, left, plan.branches),
            }

    def _take_plan(self, speaker: Seat, stances: Sequence[Stance]) -> None:
        branches = tuple([each for each in stances if each.kind in BADGE_BRANCHES])
        promised = [each.seat for each in stances if each.kind is StanceKind.WILL_CHECK]
        if seats := [seat for seat in (*promised, *(each.seat for each in branches)) if seat]:
            plan = CheckPlan(self.day, tuple(dict.fromkeys(seats)), branches)
            self.check_plans = {**self.check_plans, speaker: plan}

    def _take_claim(self, speaker: Seat, role: Role | None) -> None:
        if self.claims_power(speaker) or speaker in self.confessed:
            self.retracted |= {speaker}
        self.standing = _without(self.standing, speaker) | ({speaker: role} if role else {})
        self.seers = [seat for seat, claim in self.standing.items() if is_seer(claim)]
        self._rivals = {
            seat: [other for other in claimants if other != seat]
            for seat, claim in self.standing.items()
            if claim.has_power
            and len(claimants := self.claimants(claim)) > self.board.roles.count(claim)
        }

    def _take_opinion(
        self, speaker: Seat, kind: StanceKind, target: Seat, role: Role | None
    ) -> None:
        is_accused = kind is StanceKind.SUSPECT or (
            kind is StanceKind.READ and role and role.is_wolf
        )
        if is_accused and speaker not in self.suspects:
            self.suspects = {**self.suspects, speaker: target}
        elif kind is StanceKind.VOTE:
            self.calls = {**self.calls, self.day: {**self.calls[self.day], speaker: target}}
            self.abstainers -= {speaker}
        elif kind is StanceKind.ELECT and target in self.seers:
            self.backed = {**self.backed, speaker: target}
        elif kind in CHECKS:
            checks = {**self.checks[speaker], target: kind is StanceKind.CHECKED_WOLF}
            self.checks = {**self.checks, speaker: checks}
        elif kind is StanceKind.READ and is_seer(role):
            self.sides = {**self.sides, speaker: (*self.sides[speaker], target)}
            self.backed = {**self.backed, speaker: target}


def _without(table: Mapping[Seat, T], seat: Seat) -> dict[Seat, T]:
    return {other: value for other, value in table.items() if other != seat}


def claimed_role(
    board: Board, stances: Sequence[Stance], before: Role | None = None
) -> Role | None:
    """The role that a speech claims, outright or by reporting the use of its power."""
    for stance in reversed(stances):
        if stance.kind is StanceKind.CLAIM:
            return stance.role
    for stance in stances:
        kind = StanceKind.CHECKED_GOOD if stance.kind is StanceKind.WILL_CHECK else stance.kind
        if kind in REPORTED_EFFECTS and (able := reporters_on(board, kind)):
            return before if before in able else able[0]
    return None


def opinions_in(spoke: ev.Spoke) -> dict[Seat, tuple[Opinion, Role | None]]:
    """One for each other seat that a speech judges, unless it reports a check of that seat."""
    against: dict[Seat, tuple[Opinion, Role | None]] = {}
    favour: dict[Seat, tuple[Opinion, Role | None]] = {}
    stances = spoke.speech.stances
    skipped = {spoke.seat, *(stance.seat for stance in stances if stance.kind in CHECKS)}
    for stance in stances:
        target, role = stance.seat, stance.role if stance.kind is StanceKind.READ else None
        if target is None or target in skipped:
            continue
        if stance.kind is StanceKind.SUSPECT or (role and role.is_wolf):
            against[target] = Opinion.SUSPECT, None
        elif role and role.has_power:
            favour[target] = Opinion.READ, role
        elif (role and role.is_good) or stance.kind is StanceKind.TRUST:
            favour.setdefault(target, (Opinion.TRUST, None))
    return against | favour | {seat: (Opinion.HEDGE, None) for seat in against if seat in favour}
