"""The entries of a position: those of a table record, and what else one seat may know."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from moonhollow.records.table_records import (
    AnyCase,
    AnyCaseType,
    RecordedBallot,
    RecordedDawn,
    RecordedDuel,
    RecordedEvent,
    RecordedFollower,
    RecordedNight,
    RecordedSelfDestruct,
    RecordedShot,
    RecordedSpeech,
    RoleName,
    Seat,
    Seats,
)
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.speech import MAX_STANCES, MAX_TEXT, Ground, StanceKind, Topic
from moonhollow.text.user_files import UserModel


class PositionNight(RecordedNight):
    """One seat's own night."""

    is_wolf: bool | list[bool] | None = None
    """The result of its check, or one for each seat checked, from the lowest.

    For a gravekeeper it is what the day's exile was.
    """
    card: RoleName | None = None
    """What its inspection showed."""


class GivenStance(UserModel):
    """A stance that is written out, and so need not be heard."""

    kind: Annotated[StanceKind, AnyCase]
    seat: Seat | None = None
    role: RoleName | None = None
    other: Seat | None = None
    seats: tuple[Seat, ...] = ()
    topic: Annotated[Topic, AnyCase] | None = None
    effect: Annotated[Effect, AnyCase] | None = None
    ground: Annotated[Ground, AnyCase] | None = None
    day: int | None = None


class PositionSpeech(RecordedSpeech):
    text: str = Field("", max_length=MAX_TEXT)
    text_en: str | None = Field(None, max_length=MAX_TEXT)
    stances: list[GivenStance] | None = Field(None, max_length=MAX_STANCES)
    """What it asserts. If given, these stand in for both the annotations and the text."""

    @property
    def is_heard(self) -> bool:
        return self.stances is None and not self.is_annotated


class PositionReveal(RecordedEvent):
    """A card turned face up."""

    type: Literal["reveal"]
    seat: Seat
    role: RoleName


class PositionElection(RecordedEvent):
    type: Literal["election"]
    candidates: Seats = Field(default_factory=list)
    withdrew: Seats = Field(default_factory=list)
    votes: dict[Seat, Seat | None] = Field(default_factory=dict)
    sheriff: Seat | None


class PositionBadge(RecordedEvent):
    type: Literal["badge"]
    seat: Seat
    heir: Seat | None


PositionEvent: TypeAlias = Annotated[
    PositionNight
    | RecordedDawn
    | PositionSpeech
    | RecordedBallot
    | RecordedShot
    | RecordedSelfDestruct
    | RecordedDuel
    | RecordedFollower
    | PositionReveal
    | PositionElection
    | PositionBadge,
    Field(discriminator="type"),
    AnyCaseType,
]
