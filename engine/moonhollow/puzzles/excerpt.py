"""From a game's log to a puzzle's position: one seat's view, cut down to what can be reasoned on.

Of the speeches it keeps the claims and the reports, each once. Since only wolves lie in a puzzle,
anyone else's bluff is left out.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from moonhollow.records import table_records as recorded
from moonhollow.records.position_events import (
    PositionBadge,
    PositionElection,
    PositionEvent,
    PositionNight,
    PositionReveal,
    PositionSpeech,
)
from moonhollow.records.positions import Position
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Board, Role, board_named
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.claims import claimed_role

REPORTS = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF, StanceKind.SAVED, StanceKind.POISONED)


def excerpt(log: Sequence[ev.Event], board: Board, roles: Sequence[Role], seat: Seat) -> Position:
    """What `seat` knew by the end of `log`. It must not be a wolf's."""
    editor = _Editor(board, roles, seat)
    for event in log:
        editor.read(event)
    name = _name_of(board)
    usual = asdict(board_named(name).rules)
    switches = {key: value for key, value in asdict(board.rules).items() if value != usual[key]}
    role = roles[seat - 1]
    return Position(board=name, rules=switches, seat=seat, role=role, events=editor.entries)


def report_of(use: ev.Event) -> Stance | None:
    """How the holder of a power would tell truly of this use."""
    match use:
        case ev.Checked():
            kind = StanceKind.CHECKED_WOLF if use.is_wolf else StanceKind.CHECKED_GOOD
            return Stance(kind, use.target)
        case ev.Healed():
            return Stance(StanceKind.SAVED, use.target)
        case ev.Poisoned():
            return Stance(StanceKind.POISONED, use.target)
    return None


def speech_entry(day: int, speaker: Seat, stances: Sequence[Stance]) -> PositionSpeech:
    given = [{"kind": each.kind, "seat": each.seat, "role": each.role} for each in stances]
    speech = {"type": "speech", "day": day, "seat": speaker, "stances": given}
    return PositionSpeech.model_validate(speech)


def _name_of(board: Board) -> str:
    if board.name in BOARDS and BOARDS[board.name].roles == board.roles:
        return board.name
    return ",".join(f"{role}={count}" for role, count in Counter(board.roles).items())


class _Editor:
    def __init__(self, board: Board, roles: Sequence[Role], seat: Seat) -> None:
        self.entries: list[PositionEvent] = []
        self._board, self._roles, self._seat = board, roles, seat
        self._day = 0
        self._true_reports: set[tuple[Seat, Stance | None]] = set()
        self._said: set[tuple[Seat, Stance]] = set()
        self._claims: dict[Seat, Role] = {}

    def read(self, event: ev.Event) -> None:
        match event:
            case ev.Decided():  # The commonest by far.
                pass
            case ev.NightFell():
                self._day = event.day
            case ev.Spoke() if event.seat != self._seat and event.speech.stances:
                self._speech(event.seat, event.speech.stances)
            case ev.Private():
                if isinstance(event, ev.PowerUsed):
                    self._true_reports.add((event.seat, report_of(event)))
                if self._seat in event.audience:
                    self._own_night(event)
            case ev.Exiled() | ev.Pardoned():
                self._amend(exiled=event.seat, pardoned=isinstance(event, ev.Pardoned))
            case ev.Taken():
                self._take(event)
            case _ if entry := self._public_entry(event):
                self.entries.append(entry)

    def _public_entry(self, event: ev.Public) -> PositionEvent | None:
        day = self._day
        match event:
            case ev.Dawn():
                return recorded.RecordedDawn(type="dawn", day=day, dead=list(event.dead))
            case ev.BallotCounted(kind=AskKind.VOTE):
                votes = dict(event.votes)
                return recorded.RecordedBallot(
                    type="ballot", day=day, round=event.round, votes=votes, exiled=None
                )
            case ev.RoleShown():
                return PositionReveal(type="reveal", day=day, seat=event.seat, role=event.role)
            case ev.Shot(seat=seat, target=target):
                return recorded.RecordedShot(type="shot", day=day, seat=seat, target=target)
            case ev.SelfDestructed(seat=seat):
                return recorded.RecordedSelfDestruct(type="self_destruct", day=day, seat=seat)
            case ev.Duelled(seat=seat, target=target):
                return recorded.RecordedDuel(
                    type="duel", day=day, seat=seat, target=target, is_wolf=event.is_wolf
                )
            case ev.Followed(seat=seat, leader=leader):
                return recorded.RecordedFollower(type="followed", day=day, seat=seat, leader=leader)
            case ev.SheriffElected():
                return PositionElection(type="election", day=day, sheriff=event.seat)
            case ev.BadgePassed():
                return PositionBadge(type="badge", day=day, seat=event.seat, heir=event.heir)
        return None

    def _take(self, taken: ev.Taken) -> None:
        """One who breaks off the election takes his victim only after dawn has named the dead."""
        for place, entry in enumerate(self.entries):
            if isinstance(entry, recorded.RecordedSelfDestruct) and entry.seat == taken.seat:
                self.entries[place] = entry.model_copy(update={"target": taken.target})

    def _own_night(self, event: ev.Private) -> None:
        match event:
            case ev.Examined():
                self._note_tonight(is_wolf=event.is_wolf)
            case ev.Checked():
                self._note_tonight(check=event.target, is_wolf=event.is_wolf)
            case ev.VictimShown(victim=int(victim)):
                self._note_tonight(kill=victim)
            case ev.Healed():
                self._note_tonight(heal=event.target)
            case ev.Poisoned():
                self._note_tonight(poison=event.target)

    def _note_tonight(self, **fields: object) -> None:
        if not any(entry.day == self._day for entry in self.entries[-1:]):
            self.entries.append(PositionNight(type="night", day=self._day))
        self._amend(**fields)

    def _amend(self, **fields: object) -> None:
        self.entries[-1] = self.entries[-1].model_copy(update=fields)

    def _speech(self, speaker: Seat, stances: Sequence[Stance]) -> None:
        card = self._roles[speaker - 1]
        reports = [
            stance
            for stance in stances
            if stance.kind in REPORTS and (card.is_wolf or (speaker, stance) in self._true_reports)
        ]
        claims = [stance for stance in stances if stance.kind is StanceKind.CLAIM]
        # A report claims its role too, which is spelt out so that no reader has to infer it.
        role = claimed_role(self._board, [*claims, *reports], self._claims.get(speaker))
        if reports and not card.is_wolf:
            role = card
        if role is None or role.is_wolf or not (card.is_wolf or role is card):
            return
        self._claims[speaker] = role
        kept = dict.fromkeys([Stance(StanceKind.CLAIM, role=role), *reports])
        if new := [stance for stance in kept if (speaker, stance) not in self._said]:
            self._said.update((speaker, stance) for stance in new)
            self.entries.append(speech_entry(self._day, speaker, new))
