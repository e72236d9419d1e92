"""What a match file holds: a header, then answers, events and notes as they happened."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from functools import cached_property
from typing import TypeAlias

from moonhollow.players.cast import Personality
from moonhollow.players.llm.calls import Called
from moonhollow.players.skills import Level, Skills
from moonhollow.players.spec import GUEST, PERSON, PlayerKind, PlayerSpec, parse_player
from moonhollow.providers.chat import Usage
from moonhollow.providers.profiles import Profile
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Event, MatchEnded, Private, Public
from moonhollow.rules.game import Setup
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint
from moonhollow.text.catalogue import Language


@dataclass(frozen=True, slots=True)
class Occupant:
    name: str
    player: str
    """`PERSON`, `GUEST`, `RECORDED`, `AGENT`, or a player as the command line names it."""
    character: str | None = None
    personality: Personality | None = None

    @property
    def spec(self) -> PlayerSpec:
        return parse_player(self.player)


@dataclass(frozen=True, slots=True)
class Parent:
    """The match that a fork was taken from, by its file's stem, and after how many events."""

    match: str
    event: int


@dataclass(frozen=True, slots=True)
class EveningStart:
    """An evening of the journey, or a practice, and after how many events the person sat down."""

    name: str
    event: int


@dataclass(frozen=True)
class Header:
    setup: Setup
    language: Language
    occupants: tuple[Occupant, ...]
    """By seat, from seat 1."""
    source: str | None = None
    """The id of the table record that this match was imported from."""
    skills: Mapping[str, Skills] = field(default_factory=dict)
    """What each kind of player had learned, by `Occupant.player`."""
    seed_chosen: bool = False
    """Whether the person could have known the deal."""
    parent: Parent | None = None
    evening: EveningStart | None = None
    started: datetime | None = field(default=None, compare=False)
    """When it began or was imported. Only the library's matches have this."""

    def __post_init__(self) -> None:
        if len(self.occupants) != len(self.setup.board.roles):
            raise ValueError("there must be one occupant for each seat")

    @cached_property
    def names(self) -> Mapping[Seat, str]:
        return {seat: occupant.name for seat, occupant in enumerate(self.occupants, 1)}

    @cached_property
    def bots(self) -> frozenset[Seat]:
        return frozenset(s for s, each in enumerate(self.occupants, 1) if each.spec.is_bot)

    @property
    def level(self) -> Level:
        """The one that was chosen for the match, or else that of the first bot."""
        bots = sorted(
            (o for o in self.occupants if o.spec.is_bot), key=lambda o: bool(o.spec.level)
        )
        return next(map(self._level_of, bots), Level.CLUB)

    @property
    def levels(self) -> tuple[Level, ...]:
        """All at which its bots play, from the lowest."""
        found = {self._level_of(each) for each in self.occupants if each.spec.is_bot}
        return tuple(level for level in Level if level in found)

    def _level_of(self, bot: Occupant) -> Level:
        return bot.spec.level or self.skills.get(bot.player, Skills()).level

    @cached_property
    def like_people(self) -> frozenset[Seat]:
        """The seats that are read with the people's tells."""
        seated = enumerate(self.occupants, 1)
        return frozenset(seat for seat, each in seated if each.spec.plays_as_people_do)

    @cached_property
    def is_among_bots(self) -> bool:
        """Whether programs hold every seat but the person's. Language models play as people do."""
        kinds = {each.spec.kind for each in self.occupants}
        return len(self.people) < 2 and kinds.isdisjoint({PlayerKind.RECORDED, PlayerKind.LLM})

    @property
    def calls_a_service(self) -> bool:
        """Whether a real model plays in it or gives a voice, so that it may cost money."""
        return any(each.spec.calls_a_service for each in self.occupants)

    @property
    def voice_model(self) -> str | None:
        """The model that words the first of the voiced seats."""
        voices = (each.spec for each in self.occupants if each.spec.kind is PlayerKind.VOICE)
        return next((spec.model for spec in voices), None)

    @property
    def people(self) -> list[Seat]:
        seated = enumerate(self.occupants, 1)
        return [seat for seat, each in seated if each.player in (PERSON, GUEST)]

    @property
    def user_seat(self) -> Seat | None:
        """The seat that counts towards this data folder's career and habits. A guest's does not."""
        return next((s for s in self.people if self.occupants[s - 1].player == PERSON), None)


class Source(StrEnum):
    PLAYER = auto()
    TIMEOUT = auto()
    FALLBACK = auto()
    """The player failed, or gave an illegal answer."""
    STAND_IN = auto()
    """A bot that has taken over from a model, or minds the seat of someone who is not there."""


@dataclass(slots=True, unsafe_hash=True)
class Answered:
    """One seat's answer to one ask. It is not frozen, which would make it dear to build."""

    seat: Seat
    number: int
    kind: AskKind
    move: Move
    motive: str
    source: Source


@dataclass(frozen=True, slots=True)
class Interrupted:
    """Something done out of turn."""

    seat: Seat
    act: Act


@dataclass(frozen=True, slots=True)
class Nudged:
    seat: Seat
    number: int


@dataclass(frozen=True, slots=True)
class Shown:
    """A feed has finished with this many of the log's events."""

    count: int
    seat: Seat | None = None
    """Whose feed it is. None is an onlooker's."""


@dataclass(frozen=True, slots=True)
class Watching:
    """From here on a feed shows this viewpoint."""

    viewpoint: Viewpoint
    seat: Seat | None = None


@dataclass(frozen=True, slots=True)
class Marked:
    """The viewer's own guess and note about a seat."""

    seat: Seat
    guess: Role | None
    note: str


@dataclass(frozen=True, slots=True)
class Guessed:
    """The person, being out, has named the wolves who are still hidden."""

    seats: tuple[Seat, ...]
    event: int
    """How many of the log's events their feed had gone past."""


@dataclass(frozen=True, slots=True)
class Advised:
    """The person saw the copilot's advice, for the first time this day or the night before."""

    day: int
    event: int
    """How many of the log's events their feed had gone past."""


@dataclass(frozen=True, slots=True)
class Seated:
    """From here on, the seats of the header's `player` are played by `played_by`."""

    player: str
    played_by: str
    profile: Profile | None
    """For the record only: a match file never decides where a request or a key is sent."""


@dataclass(frozen=True, slots=True)
class Consulted:
    """A call on the person's behalf: a second opinion, or the hearing of a draft."""

    profile: str
    usage: Usage


@dataclass(frozen=True, slots=True)
class GaveUp:
    """The person chose to see an unfinished match's secrets, so it cannot be continued."""


Note: TypeAlias = Nudged | Shown | Watching | Marked | Guessed | Advised | GaveUp
ModelEntry: TypeAlias = Called | Seated | Consulted
Entry: TypeAlias = Event | Answered | Interrupted | Note | ModelEntry


@dataclass(frozen=True, slots=True)
class MatchRecord:
    header: Header
    entries: tuple[Entry, ...]
    cut_off: bool = False
    """Whether the file ended in the middle of a line."""

    @property
    def events(self) -> list[Event]:
        return [entry for entry in self.entries if isinstance(entry, Public | Private)]

    @property
    def result(self) -> MatchEnded | None:
        return next((e for e in reversed(self.entries) if isinstance(e, MatchEnded)), None)

    @property
    def is_open_book(self) -> bool:
        """Whether showing its secrets can spoil nobody's game."""
        return bool(not self.header.people or self.result) or GaveUp() in self.entries

    @property
    def is_repeatable(self) -> bool:
        """Whether its setup alone would play it again: only programs have had a hand in it."""
        header = self.header
        has_outsider = any(each.spec.has_feed for each in header.occupants)
        if has_outsider or header.parent or header.source is not None:
            return False
        is_marked = any(isinstance(entry, Marked) for entry in self.entries)
        return not is_marked and not (header.calls_a_service and self.calls)

    def had_a_stand_in(self, seat: Seat) -> bool:
        answers = (e for e in self.entries if isinstance(e, Answered) and e.seat == seat)
        return any(answer.source is Source.STAND_IN for answer in answers)

    @property
    def minded(self) -> set[int]:
        """The events, counted from 0, that happened while a stand-in had the user's seat."""
        user = self.header.user_seat
        answers = (e for e in self.entries if isinstance(e, Answered) and e.seat == user)
        is_minded = next((answer.source is Source.STAND_IN for answer in answers), False)
        marks = []
        for entry in self.entries:
            if isinstance(entry, Answered) and entry.seat == user:
                is_minded = entry.source is Source.STAND_IN
            elif isinstance(entry, Public | Private):
                marks.append(is_minded)
        return {index for index, mark in enumerate(marks) if mark}

    @property
    def fallbacks(self) -> int:
        return sum(isinstance(e, Answered) and e.source is not Source.PLAYER for e in self.entries)

    @property
    def calls(self) -> list[Called]:
        return [entry for entry in self.entries if isinstance(entry, Called)]
