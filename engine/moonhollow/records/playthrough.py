"""Playing a table record through the real rules, to make a match of it.

Each recorded event answers the asks that it stands for. Those that a record leaves out, such as the
election or a silent player's speech, get their harmless answer on the way.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TypeAlias, TypeVar

from moonhollow.players.spec import RECORDED
from moonhollow.records.entries import Header, MatchRecord, Occupant
from moonhollow.records.recorder import Recorder
from moonhollow.records.table_records import (
    AnyRecordedEvent,
    RecordedBallot,
    RecordedDawn,
    RecordedDuel,
    RecordedFollower,
    RecordedNight,
    RecordedSelfDestruct,
    RecordedShot,
    RecordedSpeech,
    TableRecord,
    abilities_used,
)
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, Ask, AskKind, Choice, rule_against_act
from moonhollow.rules.boards import Board
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import Lots
from moonhollow.rules.refusals import Rule, RuleError
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.rules.views import View, seen_from
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError

E = TypeVar("E", bound=ev.Event)

SpeechReader: TypeAlias = Callable[[RecordedSpeech, Board, View], Speech]
"""Turns a recorded speech into what the table heard, after the public events in the view."""

_WITHIN_A_FLOOR = ("dawn", "speech", "duel", "followed")
_SPEECHES = (AskKind.SPEAK, AskKind.DEFEND, AskKind.LAST_WORDS)


def as_annotated(speech: RecordedSpeech, board: Board, _: View) -> Speech:
    return Speech(speech.text, tuple(s for s in speech.annotated_stances() if s.fits(board)))


def play_through(record: TableRecord, read_speech: SpeechReader = as_annotated) -> MatchRecord:
    """The match that the record describes, or an `InputError` naming the event and the rule."""
    board = record.played_board()
    seats, roles = sorted(record.roles), sorted(record.roles.values())
    if seats != list(board.seats) or roles != sorted(board.roles):
        raise InputError("import.roles", cause=RuleError(Rule.DEAL))
    setup = Setup(board, deal=tuple(record.roles[seat] for seat in seats))
    header = Header(setup, _language(record), (Occupant("", RECORDED),) * len(seats), record.id)
    return _Playthrough(record, header, read_speech).run()


def _language(record: TableRecord) -> Language:
    """Chinese if the speeches hold more Chinese characters than English words."""
    talk = " ".join(event.text for event in record.events if isinstance(event, RecordedSpeech))
    is_chinese = len(re.findall("[\u4e00-\u9fff]", talk)) > len(re.findall("[A-Za-z]+", talk))
    return Language.ZH if is_chinese else Language.EN


class _RecordedOrders(Lots):
    """Supplies each speaking order from the speeches that come next in the record."""

    def __init__(self, upcoming: Callable[[], Sequence[AnyRecordedEvent]]) -> None:
        super().__init__(seed=0)
        self._upcoming = upcoming
        self.supplied: list[tuple[Seat, ...]] = []

    def next_order(self) -> Sequence[Seat]:
        talk = takewhile(lambda event: event.type in _WITHIN_A_FLOOR, self._upcoming())
        speakers = (event.seat for event in talk if isinstance(event, RecordedSpeech))
        self.supplied.append(tuple(dict.fromkeys(speakers)))
        return self.supplied[-1]


class _Playthrough:
    """One record's way through the rules."""

    def __init__(self, record: TableRecord, header: Header, read_speech: SpeechReader) -> None:
        self._record = record
        self._read_speech = read_speech
        self._taken = 0
        self._lots = _RecordedOrders(lambda: record.events[self._taken :])
        self._recorder = Recorder(header, self._lots)
        self._game = self._recorder.game
        self._dawn_is_due = False

    def run(self) -> MatchRecord:
        for number, event in enumerate(self._record.events, 1):
            self._taken = number
            try:
                self._play(event)
            except (InputError, RuleError) as cause:
                raise InputError(
                    "import.at_event", number=number, type=event.type, day=event.day, cause=cause
                ) from None
        result = self._game.result
        if result is None:
            raise InputError("import.unfinished")
        if self._dawn_is_due:
            raise InputError("import.dawn_missing")
        if result.winner is not self._record.winner:
            raise InputError("import.winner", recorded=self._record.winner, actual=result.winner)
        header = self._recorder.header
        setup = replace(header.setup, orders=tuple(self._lots.supplied))
        return replace(self._recorder.record, header=replace(header, setup=setup))

    def _play(self, event: AnyRecordedEvent) -> None:
        if self._dawn_is_due != isinstance(event, RecordedDawn):
            raise InputError("import.dawn_missing")
        self._dawn_is_due = isinstance(event, RecordedNight)
        match event:
            case RecordedNight():
                self._night(event)
            case RecordedDawn():
                self._dawn(event)
            case RecordedSpeech():
                self._speech(event)
            case RecordedBallot():
                self._ballot(event)
            case RecordedShot():
                self._shot(event)
            case RecordedSelfDestruct():
                self._out_of_turn(event, Act.SELF_DESTRUCT)
            case RecordedDuel():
                self._out_of_turn(event, Act.DUEL)
                if self._latest(ev.Duelled).is_wolf != event.is_wolf:
                    raise InputError("import.duel", seat=event.target)
            case RecordedFollower():
                if ev.Followed(event.seat, event.leader) not in self._game.events:
                    raise InputError("import.followed", seat=event.seat, leader=event.leader)

    def _night(self, night: RecordedNight) -> None:
        self._next_ask(skipping=_SPEECHES)
        if not self._is_night:
            raise InputError("import.ballot_missing")
        self._check_day(night.day)
        if night.heal is not None and night.heal != night.kill:
            raise InputError("import.heal_victim")
        unused = night.choices()
        while self._is_night and self._day == night.day and (asks := self._game.pending):
            answers = [self._night_move(ask, unused) for ask in asks]
            for ask, (key, move) in zip(asks, answers, strict=True):
                unused.pop(key, None)
                self._recorder.submit(ask, Answer(move))
        if unused:
            raise InputError("import.no_such_power", field=min(unused))

    def _night_move(self, ask: Ask, choices: Mapping[str, Choice]) -> tuple[str, Choice]:
        """The key that answers the ask, if any does, and the move."""
        if (power := self._latest(ev.RoleCalled).role.spec.night) is None:
            return ("", None) if ask.takes_speech else ("kill", choices.get("kill"))
        used = abilities_used(choices, ask.seat, power)
        if len(used) > 1:
            raise InputError("import.two_potions")
        return next(
            ((key, ability.act or choices[key]) for key, ability in used.items()), ("", None)
        )

    def _dawn(self, dawn: RecordedDawn) -> None:
        # A record holds no election, so nobody runs.
        while (asks := self._game.pending) and asks[0].kind is AskKind.RUN:
            self._recorder.submit(asks[0], Answer(None))
        self._check_day(dawn.day)
        dead = self._latest(ev.Dawn).dead
        if sorted(dawn.dead) != list(dead):
            raise InputError("import.dawn", recorded=dawn.dead, actual=list(dead))

    def _speech(self, speech: RecordedSpeech) -> None:
        # Step back, so that a floor opened on the way finds this speech in its order.
        self._taken -= 1
        ask = self._next_ask(skipping=_SPEECHES, speaker=speech.seat)
        self._taken += 1
        if ask.kind not in _SPEECHES or ask.seat != speech.seat:
            raise InputError("import.no_floor", seat=speech.seat)
        self._check_day(speech.day)
        view = View(speech.seat, seen_from("public", self._game.events))
        self._recorder.submit(ask, Answer(self._read_speech(speech, self._game.setup.board, view)))

    def _ballot(self, ballot: RecordedBallot) -> None:
        if self._next_ask(skipping=_SPEECHES).kind is not AskKind.VOTE:
            raise InputError("import.no_ballot")
        asks = self._game.pending
        self._check_day(ballot.day)
        voters = {ask.seat for ask in asks}
        if intruders := ballot.votes.keys() - voters:
            raise InputError("import.may_not_vote", seat=min(intruders))
        if missing := voters - ballot.votes.keys():
            raise InputError("import.vote_missing", seat=min(missing))
        before = len(self._game.events)
        for ask in asks:
            self._recorder.submit(ask, Answer(ballot.votes[ask.seat]))
        news = self._game.events[before:]
        held = next(event.round for event in news if isinstance(event, ev.BallotCounted))
        if held != ballot.round:
            raise InputError("import.round", recorded=ballot.round, actual=held)
        exiled = next((e.seat for e in news if isinstance(e, ev.Exiled | ev.Pardoned)), None)
        stayed = any(isinstance(event, ev.Pardoned) for event in news)
        if ballot.pardoned and not stayed:
            raise InputError("import.pardoned")
        if exiled != ballot.exiled and not (stayed and ballot.exiled is None):
            raise InputError(
                "import.exile", recorded=json.dumps(ballot.exiled), actual=json.dumps(exiled)
            )

    def _shot(self, shot: RecordedShot) -> None:
        ask = self._next_ask(skipping=[AskKind.LAST_WORDS], shooter=shot.seat)
        if not self._is_shot(ask):
            raise InputError("import.no_shot", seat=shot.seat)
        self._check_day(shot.day)
        self._recorder.submit(ask, Answer(shot.target))

    def _out_of_turn(self, event: RecordedSelfDestruct | RecordedDuel, act: Act) -> None:
        self._next_ask(skipping=[AskKind.LAST_WORDS])
        # Before the day, which has already moved on if this comes after the ballot.
        if act not in self._game.interrupts(event.seat):
            raise RuleError(rule_against_act(act))
        self._check_day(event.day)
        self._recorder.interrupt(event.seat, act)
        if power := self._record.roles[event.seat].spec.day:
            [ask] = (ask for ask in self._game.pending if ask.kind is power.ask)
            self._recorder.submit(ask, Answer(event.target))
        elif event.target:
            raise InputError("import.no_take", seat=event.seat)

    def _next_ask(
        self, skipping: Sequence[AskKind], speaker: Seat | None = None, shooter: Seat | None = None
    ) -> Ask:
        """Pass on these kinds, bids and shots, but not on this speaker's or shooter's turn."""
        while asks := self._game.pending:
            ask = asks[0]
            is_shot = self._is_shot(ask)
            is_awaited = ask.seat == (shooter if is_shot else speaker if ask.takes_speech else None)
            if is_awaited or not (is_shot or ask.kind in (*skipping, AskKind.BID)):
                return ask
            self._recorder.submit(ask, Answer(ask.harmless))
        raise InputError("import.already_over")

    def _is_shot(self, ask: Ask) -> bool:
        dying = self._record.roles[ask.seat].spec.dying
        return dying is not None and ask.kind is dying.ask and not self._is_night

    def _latest(self, *kinds: type[E]) -> E:
        return next(event for event in reversed(self._game.events) if isinstance(event, kinds))

    @property
    def _is_night(self) -> bool:
        return isinstance(self._latest(ev.NightFell, ev.DayBroke), ev.NightFell)

    @property
    def _day(self) -> int:
        return self._latest(ev.NightFell).day

    def _check_day(self, day: int) -> None:
        if day != self._day:
            raise InputError("import.day", actual=self._day)
