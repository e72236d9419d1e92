"""Retelling a position as the events of a view.

A position leaves things out and stops anywhere, so it cannot be played through the rules.
Only what would make nonsense of the view is refused.
"""

from collections.abc import Iterable, Mapping, Sequence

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
    RecordedSelfDestruct,
    RecordedShot,
)
from moonhollow.records.voices import understood
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.ballots import tally
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech, Stance
from moonhollow.rules.views import View
from moonhollow.text.errors import InputError

MAX_DAY = 60
_KNOWN_AT_NIGHT = {
    Role.WEREWOLF: {"kill"},
    Role.SEER: {"check", "is_wolf"},
    Role.WITCH: {"kill", "heal", "poison"},
    Role.GUARD: {"guard"},
    Role.DOCTOR: {"doctor"},
}


class FieldError(InputError):
    """What is wrong with one field of a position, such as `events.3.seat`."""

    def __init__(self, field: str, problem: str, /, **values: object) -> None:
        super().__init__(f"position.{problem}", **values)
        self.field = field


class Retelling:
    def __init__(self, board: Board, seat: Seat, role: Role, pack: Sequence[Seat]) -> None:
        self._board, self._seat, self._role = board, seat, role
        self._events: list[ev.Event] = [ev.MatchBegan(board)]
        self._state = Knowledge(board)
        self._path = ""
        self._seen_today: set[str] = set()
        self._check_seats("seat", [seat])
        self._check_role("role", role)
        self._emit(ev.RoleDealt((seat,), seat, role))
        self._meet(pack)

    def view(self) -> View:
        """Whoever asks for advice is still playing, which is evidence once someone has died."""
        ends_in_death = isinstance(
            self._events[-1], ev.Dawn | ev.Exiled | ev.Shot | ev.SelfDestructed | ev.RoleShown
        )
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
            case RecordedSelfDestruct():
                self._check_living("seat", [event.seat])
                self._emit(ev.SelfDestructed(event.seat))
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

    def _meet(self, pack: Sequence[Seat]) -> None:
        if self._role is not Role.WEREWOLF:
            if pack:
                raise self._error("pack", "not_a_wolf")
            return
        self._check_seats("pack", pack)
        wolves = tuple(sorted({*pack, self._seat}))
        if len(wolves) != (size := self._board.roles.count(Role.WEREWOLF)):
            raise self._error("pack", "pack_size", size=size)
        self._emit(ev.PackMet(wolves, wolves))

    def _reach_day(self, day: int) -> None:
        earliest = max(self._state.day, 1)
        if not earliest <= day <= MAX_DAY:
            raise self._error("day", "day", earliest=earliest, latest=MAX_DAY)
        if day > self._state.day:
            self._seen_today = set()
            self._emit(ev.NightFell(day))

    def _night(self, night: PositionNight) -> None:
        self._once_a_day("night")
        given = night.model_dump(exclude={"type", "day"}, exclude_none=True)
        if unknowable := given.keys() - _KNOWN_AT_NIGHT.get(self._role, set()):
            raise self._error(min(unknowable), "unknowable")
        if "dawn" in self._seen_today:
            raise self._error("type", "night_after_dawn")
        for field in sorted(given.keys() - {"is_wolf"}):
            self._check_living(field, [given[field]])
        if (night.check is None) != (night.is_wolf is None):
            raise self._error("check" if night.check is None else "is_wolf", "check_and_result")
        if night.heal is not None and night.kill not in (None, night.heal):
            raise self._error("heal", "heal_victim")
        if night.heal is not None and night.poison is not None:
            raise self._error("poison", "two_potions")
        self._emit(*self._secrets(night))

    def _secrets(self, night: PositionNight) -> Iterable[ev.Private]:
        seat, only_me = self._seat, (self._seat,)
        if (victim := night.kill or night.heal) is not None:
            is_witch = self._role is Role.WITCH
            yield ev.VictimShown(only_me, victim) if is_witch else ev.PackVoted(only_me, (), victim)
        if night.check is not None:
            yield ev.Checked(only_me, seat, night.check, bool(night.is_wolf))
        if night.heal is not None:
            yield ev.Healed(only_me, seat, night.heal)
        if night.poison is not None:
            yield ev.Poisoned(only_me, seat, night.poison)
        if (ward := night.guard or night.doctor) is not None:
            yield ev.Protected(only_me, seat, ward)

    def _speech(self, speech: PositionSpeech) -> None:
        self._check_seats("seat", [speech.seat])
        self._check_seats("reads", speech.reads or ())
        self._check_seats("urges", speech.urges or ())
        if speech.stances is None:
            said = understood(speech, self._board)
        else:
            said = Speech(
                speech.text, tuple(Stance(s.kind, s.seat, s.role) for s in speech.stances)
            )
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
        if ballot.exiled is not None:
            self._emit(ev.Exiled(ballot.exiled))

    def _shot(self, shot: RecordedShot) -> None:
        self._check_seats("seat", [shot.seat])
        self._check_role("type", Role.HUNTER)
        if shot.seat not in self._state.deaths:
            raise self._error("seat", "shot_alive", seat=shot.seat)
        self._check_living("target", [shot.target])
        if shot.target is not None:
            self._emit(ev.Shot(shot.seat, shot.target, Role.HUNTER))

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
