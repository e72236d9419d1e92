"""A position: what one seat knows at one moment of a game played elsewhere.

It leaves things out and stops anywhere, so it cannot be played through the rules. `ViewBuilder`
turns it into the view that its seat would have had, and refuses only what makes no sense.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from pydantic import Field, TypeAdapter

from moonhollow.belief.tells import Tells, heard_tells, people_tells
from moonhollow.records.jsonl import parse_line
from moonhollow.records.position_events import (
    PositionBadge,
    PositionElection,
    PositionEvent,
    PositionNight,
    PositionReveal,
    PositionSpeech,
)
from moonhollow.records.table_records import (
    RecordedBallot,
    RecordedDawn,
    RecordedDuel,
    RecordedFollower,
    RecordedSelfDestruct,
    RecordedShot,
    RecordedTable,
    RoleName,
    Seat,
    Seats,
    abilities_used,
    from_annotations_or_text,
)
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind, seats_in
from moonhollow.rules.ballots import tally
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.knowledge import Death, Knowledge
from moonhollow.rules.proofs import PROVING, Exit
from moonhollow.rules.roles.spec import Ability, Effect
from moonhollow.rules.speech import Speech, Stance
from moonhollow.rules.views import View, seen_from
from moonhollow.text.errors import InputError

MAX_EVENTS = 1_000
MAX_DAY = 60
_TOLD = {told.effect: told for told in (ev.Healed, ev.Poisoned, ev.Protected, ev.Charmed)} | {
    Effect.SLEEP: ev.Lulled
}


class Position(RecordedTable):
    """A seat, its card, and the entries that it knows of so far."""

    other_keys = ("roles",)  # Left over in a position that was cut from a table record.

    id: str = ""
    seat: Seat
    role: RoleName
    pack: Seats | None = None
    pack_roles: dict[Seat, RoleName] = Field(default_factory=dict)
    """Which packmate is which, where the pack has more than one kind of wolf."""
    events: list[PositionEvent] = Field([], max_length=MAX_EVENTS, fail_fast=True)

    def view(self) -> View:
        """The events as a table would have shown them, or a `FieldError`."""
        builder = ViewBuilder(self.played_board(), self.seat, self.role)
        builder.meet(self.pack or [], self.pack_roles)
        for index, event in enumerate(self.events):
            builder.add(index, event)
        return builder.view()

    def tells(self) -> Tells:
        """The people's tells that suit how most of its speeches are given."""
        heard = [event.is_heard for event in self.events if isinstance(event, PositionSpeech)]
        return heard_tells() if 2 * sum(heard) > len(heard) else people_tells()

    def then(self, event: PositionEvent) -> Self:
        """With one more event, or a `FieldError` if it cannot come next."""
        longer = self.model_copy(update={"events": [*self.events, event]})
        longer.view()
        return longer

    def undone(self) -> Self:
        return self.model_copy(update={"events": self.events[:-1]})


_POSITION = TypeAdapter(Position)


def parse_position(number: int, line: str) -> Position:
    """A position whose `view` works, or an `InputError` that names the line and the field."""
    position = parse_line(_POSITION, number, line)
    try:
        position.view()
    except FieldError as error:
        raise InputError("errors.field", line=number, field=error.field, reason=error) from None
    return position


def knows_victim(role: Role) -> bool:
    """Whether it may learn at night whom the pack attacked."""
    return (
        role.spec.in_pack
        or role.spec.inherits_attack
        or any(ability.act for ability in role.spec.abilities)
    )


class FieldError(InputError):
    """What is wrong with one field of a position, such as `events.3.seat`."""

    def __init__(self, field: str, problem: str, /, **values: object) -> None:
        super().__init__(f"position.{problem}", **values)
        self.field = field


class ViewBuilder:
    """Takes a position's entries in order, and checks each against those before it."""

    def __init__(self, board: Board, seat: Seat, role: Role) -> None:
        self._board, self._seat, self._role = board, seat, role
        self._events: list[ev.Event] = [ev.MatchBegan(board)]
        self._state = Knowledge(board)
        self._path = ""
        self._seen_today: set[str] = set()
        self._check_seats("seat", [seat])
        self._check_role("role", role)
        self._emit(ev.RoleDealt((seat,), seat, role))

    def view(self) -> View:
        """Whoever asks for advice is still playing, which is evidence once someone has died."""
        ends_in_death = type(self._events[-1]) in PROVING
        goes_on = [ev.FloorOpened(AskKind.SPEAK, tuple(self._state.alive))] if ends_in_death else []
        return View(self._seat, (*self._events, *goes_on))

    def add(self, index: int, event: PositionEvent) -> None:
        self._path = f"events.{index}."
        self._reach_day(event.day)
        if not isinstance(event, PositionNight) and "sunrise" not in self._seen_today:
            self._once_a_day("sunrise")
            self._emit(ev.DayBroke(event.day))
        match event:
            case PositionNight():
                self._night(event)
            case RecordedDawn():
                self._once_a_day("dawn")
                self._check_living("dead", event.dead)
                self._emit(ev.Dawn(tuple(sorted(set(event.dead)))))
            case PositionSpeech():
                self._speech(event)
            case RecordedBallot():
                self._ballot(event)
            case RecordedShot():
                self._shot(event)
            case RecordedSelfDestruct() | RecordedDuel() | RecordedFollower():
                self._death_by_day(event)
            case PositionReveal():
                self._check_seats("seat", [event.seat])
                self._check_role("role", event.role)
                self._emit(ev.RoleShown(event.seat, event.role))
            case PositionElection():
                self._election(event)
            case PositionBadge():
                self._check_seats("seat", [event.seat])
                self._check_living("heir", [event.heir])
                self._emit(ev.BadgePassed(event.seat, event.heir))

    def meet(self, pack: Sequence[Seat], known_roles: Mapping[Seat, Role]) -> None:
        """The pack's roles are told if those that were left out can only be all alike."""
        if not self._role.spec.in_pack:
            if pack or known_roles:
                raise self._error("pack", "not_a_wolf")
            return
        self._check_seats("pack", pack)
        wolves = tuple(sorted({*pack, self._seat}))
        cards = Counter(role for role in self._board.roles if role.spec.in_pack)
        if len(wolves) != cards.total():
            raise self._error("pack", "pack_size", size=cards.total())
        known = {self._seat: self._role, **known_roles}
        is_dealt = Counter(known.values()) <= cards and known.keys() <= {*wolves}
        if not is_dealt or known[self._seat] is not self._role:
            raise self._error("pack_roles", "pack_roles")
        rest = list(cards - Counter(known.values()))
        roles = tuple(known.get(seat) or rest[0] for seat in wolves) if len(rest) < 2 else ()
        self._emit(ev.PackMet(wolves, wolves, roles))

    def _reach_day(self, day: int) -> None:
        earliest = max(self._state.day, 1)
        if not earliest <= day <= MAX_DAY:
            raise self._error("day", "day", earliest=earliest, latest=MAX_DAY)
        if day > self._state.day:
            self._seen_today = set()
            self._emit(ev.NightFell(day))

    def _night(self, night: PositionNight) -> None:
        self._once_a_day("night")
        choices, spec, only_me = night.choices(), self._role.spec, (self._seat,)
        used = abilities_used(choices, self._seat, spec.night) if spec.night else {}
        knowable = {*used, "kill"} if knows_victim(self._role) else {*used}
        if night.lovers:
            self._lovers(night.lovers, is_own_doing="lovers" in used)
            knowable.add("lovers")
            used.pop("lovers", None)
        if (night.card is None) == any(each.effect is Effect.INSPECT for each in used.values()):
            raise self._error("card", "check_and_result" if night.card is None else "unknowable")
        if unknowable := choices.keys() - knowable:
            raise self._error(min(unknowable), "unknowable")
        if night.is_wolf is not None and not self._role.can(Effect.CHECK):
            raise self._error("is_wolf", "unknowable")
        if "dawn" in self._seen_today:
            raise self._error("type", "night_after_dawn")
        for key, choice in sorted(choices.items()):
            self._check_living(key, seats_in(choice))
        if night.heal is not None and night.kill not in (None, night.heal):
            raise self._error("heal", "heal_victim")
        if len(used) > 1:
            raise self._error(max(used), "two_potions")
        if (victim := night.kill or night.heal) is not None:
            told = ev.PackVoted(only_me, (), victim)
            self._emit(
                told
                if self._role.can(Effect.ATTACK) and self._role.is_wolf
                else ev.VictimShown(only_me, victim)
            )
        results = [night.is_wolf] if isinstance(night.is_wolf, bool) else night.is_wolf or []
        if results and spec.insight:
            self._examine(results[0])
        elif results and all(ability.effect is not Effect.CHECK for ability in used.values()):
            raise self._error("check", "check_and_result")
        for key, ability in used.items():
            self._use(key, ability, seats_in(choices[key]), results, night.card)

    def _lovers(self, seats: Sequence[Seat], *, is_own_doing: bool) -> None:
        lovers = tuple(sorted({*seats}))
        self._role_that_can("lovers", Effect.BIND)
        if len(lovers) != 2:
            raise self._error("lovers", "picks", count=2)
        if not (is_own_doing or self._seat in lovers):
            raise self._error("lovers", "unknowable")
        self._emit(
            ev.Bound((self._seat,), self._seat, lovers)
            if is_own_doing
            else ev.LoversMet(lovers, lovers)
        )

    def _examine(self, is_wolf: bool) -> None:
        exile = Death(self._state.day - 1, Exit.EXILED)
        if not (seats := [seat for seat, death in self._state.deaths.items() if death == exile]):
            raise self._error("is_wolf", "no_exile")
        self._emit(ev.Examined((self._seat,), self._seat, seats[0], is_wolf))

    def _use(
        self,
        key: str,
        ability: Ability,
        targets: Sequence[Seat],
        results: Sequence[bool],
        card: Role | None,
    ) -> None:
        seat, only_me = self._seat, (self._seat,)
        if not len(targets) == len({*targets}) == ability.picks:
            raise self._error(key, "picks", count=ability.picks)
        if ability.effect is Effect.CHECK:
            if len(results) != len(targets):
                raise self._error("is_wolf", "check_and_result")
            self._emit(
                *(ev.Checked(only_me, seat, *each) for each in zip(targets, results, strict=True))
            )
        elif card:
            self._check_role("card", card)
            self._emit(ev.Inspected(only_me, seat, targets[0], card))
        elif told := _TOLD.get(ability.effect):
            self._emit(*(told(only_me, seat, target) for target in targets))

    def _speech(self, speech: PositionSpeech) -> None:
        self._check_seats("seat", [speech.seat])
        self._check_seats("reads", speech.reads or ())
        self._check_seats("urges", speech.urges or ())
        if speech.stances is None:
            view = View(speech.seat, seen_from("public", self._events))
            said = from_annotations_or_text(speech, self._board, view)
        else:
            said = Speech(speech.text, tuple(Stance(**dict(s)) for s in speech.stances))
            for index, stance in enumerate(said.stances):
                if not stance.fits(self._board):
                    raise self._error(f"stances.{index}", "stance")
        kind = AskKind.LAST_WORDS if speech.seat in self._state.deaths else AskKind.SPEAK
        self._emit(ev.Spoke(speech.seat, kind, said))

    def _ballot(self, ballot: RecordedBallot) -> None:
        if ballot.round not in (1, 2):
            raise self._error("round", "round")
        self._check_living("exiled", [ballot.exiled])
        self._count(AskKind.VOTE, ballot.round, ballot.votes)
        if ballot.exiled is not None and ballot.pardoned:
            if not (cards := self._board.roles_where(lambda role: role.spec.survives_exile)):
                raise self._error("pardoned", "no_such_power")
            self._emit(ev.Pardoned(ballot.exiled, cards[0]))
        elif ballot.exiled is not None:
            self._emit(ev.Exiled(ballot.exiled))

    def _death_by_day(self, event: RecordedSelfDestruct | RecordedDuel | RecordedFollower) -> None:
        seat = event.seat
        self._check_living("seat", [seat])
        if isinstance(event, RecordedFollower):
            self._role_that_can("type", Effect.BIND, Effect.CHARM)
            if event.leader not in self._state.deaths:
                raise self._error("leader", "leader_lives", seat=event.leader)
            self._emit(ev.Followed(seat, event.leader))
            return
        self._check_living("target", [event.target])
        if event.target == seat:
            raise self._error("target", "oneself")
        if isinstance(event, RecordedDuel):
            knight = self._role_that_can("type", Effect.DUEL)
            self._emit(ev.Challenged(seat, knight), ev.Duelled(seat, event.target, event.is_wolf))
            return
        self._emit(ev.SelfDestructed(seat))
        if event.target:
            self._emit(ev.Taken(seat, event.target, self._role_that_can("target", Effect.TAKE)))

    def _role_that_can(self, field: str, *effects: Effect) -> Role:
        if not (roles := self._board.roles_where(lambda role: role.effects.intersection(effects))):
            raise self._error(field, "no_such_power")
        return roles[0]

    def _shot(self, shot: RecordedShot) -> None:
        self._check_seats("seat", [shot.seat])
        if not (shooters := self._board.roles_that_can(Effect.SHOOT)):
            raise self._error("type", "no_shooter")
        if shot.seat not in self._state.deaths:
            raise self._error("seat", "shot_alive", seat=shot.seat)
        self._check_living("target", [shot.target])
        if shot.target is not None:
            self._emit(ev.Shot(shot.seat, shot.target, shooters[0] if len(shooters) == 1 else None))

    def _election(self, election: PositionElection) -> None:
        self._check_living("candidates", election.candidates)
        self._check_living("withdrew", election.withdrew)
        self._check_living("sheriff", [election.sheriff])
        if election.candidates:
            self._emit(ev.CandidatesStood(tuple(sorted(set(election.candidates)))))
        if election.withdrew:
            self._emit(ev.CandidatesWithdrew(tuple(sorted(set(election.withdrew)))))
        self._count(AskKind.ELECT, 1, election.votes)
        if election.sheriff is not None:
            self._emit(ev.SheriffElected(election.sheriff))

    def _count(self, kind: AskKind, ballot_round: int, votes: Mapping[Seat, Seat | None]) -> None:
        self._check_living("votes", [*votes, *votes.values()])
        if votes:
            counts = tally(votes, self._state.sheriff)
            self._emit(ev.BallotCounted(kind, ballot_round, tuple(sorted(votes.items())), counts))

    def _emit(self, *events: ev.Event) -> None:
        for event in events:
            self._events.append(event)
            self._state.learn(event)

    def _once_a_day(self, kind: str) -> None:
        if kind in self._seen_today:
            raise self._error("day", "once_a_day", day=self._state.day)
        self._seen_today.add(kind)

    def _check_role(self, field: str, role: Role) -> None:
        if role not in self._board.roles:
            raise self._error(field, "role", role=role)

    def _check_seats(self, field: str, seats: Iterable[Seat | None]) -> None:
        for seat in seats:
            if seat is not None and seat not in self._board.seats:
                raise self._error(field, "seat", seat=seat, seats=len(self._board.roles))

    def _check_living(self, field: str, seats: Sequence[Seat | None]) -> None:
        self._check_seats(field, seats)
        for seat in seats:
            if seat in self._state.deaths:
                raise self._error(field, "dead", seat=seat)

    def _error(self, field: str, problem: str, /, **values: object) -> FieldError:
        return FieldError(self._path + field, problem, **values)
