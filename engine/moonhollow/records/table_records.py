"""The shape of a table record: one game that people played elsewhere, as a JSON object."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    TypeAdapter,
    field_validator,
    model_validator,
)

from moonhollow.records.jsonl import parse_line
from moonhollow.rules.asks import AskKind, Choice, choice_of
from moonhollow.rules.boards import LEAGUE, Board, Role, board_named, role_named
from moonhollow.rules.events import Winner
from moonhollow.rules.roles.spec import Ability, Effect, Power
from moonhollow.rules.speech import MAX_STANCES, Speech, Stance, StanceKind, reporters_of
from moonhollow.rules.views import View
from moonhollow.talk.hearing import hear
from moonhollow.text.typed import folded_if_text
from moonhollow.text.user_files import FieldValueError, UserModel, plain_keys


def _plain(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("true and false are not names or numbers")
    return folded_if_text(value)


def _with_plain_type(event: object) -> object:
    if not isinstance(event, dict):
        return event
    if "type" not in event:
        event = plain_keys(event, ["type"])
    return {**event, "type": _plain(event["type"])} if "type" in event else event


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


def _as_board_name(board: object) -> object:
    """Role counts, and a list of roles, are written as `--board` takes them."""
    if isinstance(board, list):
        board = Counter(map(role_named, board))
    if isinstance(board, dict):
        return ",".join(f"{role}={count}" for role, count in board.items())
    return _plain(board)


AnyCase = BeforeValidator(_plain)
"""Letter case, spaces and full-width characters make no difference."""
AnyCaseType = BeforeValidator(_with_plain_type)
RoleName: TypeAlias = Annotated[Role, BeforeValidator(role_named)]
Seat: TypeAlias = Annotated[int, AnyCase]
Roles: TypeAlias = Annotated[list[RoleName], Field(fail_fast=True), BeforeValidator(_as_list)]
Seats: TypeAlias = Annotated[list[Seat], Field(fail_fast=True), BeforeValidator(_as_list)]

_NIGHT_KEYS = {
    Effect.CHECK: "check",
    Effect.HEAL: "heal",
    Effect.POISON: "poison",
    Effect.PROTECT: "guard",
    Effect.SLEEP: "dream",
    Effect.CHARM: "charm",
    Effect.INSPECT: "inspect",
    Effect.BIND: "lovers",
}


class RecordedEvent(UserModel):
    """One entry in a table record or a position."""

    day: Annotated[int, AnyCase]


class RecordedNight(RecordedEvent):
    """The night's choices. `kill` is the pack's, and the other keys are named after a power."""

    # Every field is optional, so a misspelt one would otherwise be a power quietly not used.
    model_config = ConfigDict(extra="forbid")
    type: Literal["night"]
    kill: Seat | None = None
    check: Seat | None = None
    heal: Seat | None = None
    poison: Seat | None = None
    guard: Seat | None = None
    doctor: Seat | None = None
    dream: Seat | None = None
    charm: Seat | None = None
    inspect: Seat | None = None
    lovers: Seats = Field(default_factory=list)
    powers: dict[Seat, Seats] = Field(default_factory=dict)
    """The seats that each holder picked, where no key above would say it or say whose it is."""

    def choices(self) -> dict[str, Choice]:
        """Those that were made, by key. One under `powers` is keyed as `powers.4`."""
        named = {key: getattr(self, key) for key in ("kill", *_NIGHT_KEYS.values(), "doctor")}
        named["lovers"] = choice_of(self.lovers)
        by_holder = {f"powers.{seat}": choice_of(picked) for seat, picked in self.powers.items()}
        return {key: choice for key, choice in (named | by_holder).items() if choice is not None}


def abilities_used(choices: Collection[str], holder: int, power: Power) -> dict[str, Ability]:
    """Which of a night's keys are this holder's, each with the ability that it stands for."""
    used = {}
    for ability in power.abilities:
        is_treatment = ability.effect is Effect.PROTECT and power.ask is AskKind.TREAT
        keys = [] if ability.act else [f"powers.{holder}"]
        keys.append("doctor" if is_treatment else _NIGHT_KEYS.get(ability.effect, ""))
        if key := next((key for key in keys if key in choices), None):
            used[key] = ability
    return used


class RecordedDawn(RecordedEvent):
    type: Literal["dawn"]
    dead: Seats


class RecordedSpeech(RecordedEvent):
    """What a seat said: its words, and perhaps the speaker's own annotations."""

    type: Literal["speech"]
    seat: Seat
    text: str = ""
    text_en: str | None = None
    claim: Roles | None = None
    reads: dict[Seat, Roles] | None = None
    urges: Seats | None = None

    @field_validator("text", mode="before")
    @classmethod
    def _null_is_silence(cls, text: object) -> object:
        return "" if text is None else text

    @model_validator(mode="wrap")
    @classmethod
    def _says_something(cls, data: Any, parse: ModelWrapValidatorHandler[Self]) -> Self:
        """What is said under a key such as `content` would otherwise be lost."""
        speech = parse(data)
        if isinstance(data, dict) and speech.model_fields_set <= {"type", "day", "seat"}:
            for key in data:
                if folded_if_text(key) not in cls.model_fields:
                    known = ", ".join(cls.model_fields)
                    raise FieldValueError("errors.unknown_key", name=key, known=known)
        return speech

    @property
    def is_annotated(self) -> bool:
        return not (self.claim is None and self.reads is None and self.urges is None)

    def annotated_stances(self) -> tuple[Stance, ...]:
        """The speaker's own annotations. One that hedges between sides asserts nothing."""
        stances = []
        if self.claim and len(self.claim) == 1:
            stances.append(Stance(StanceKind.CLAIM, role=self.claim[0]))
        for seat, roles in sorted((self.reads or {}).items()):
            if seat == self.seat or not roles:
                continue
            if all(role.is_wolf for role in roles):
                stances.append(Stance(StanceKind.SUSPECT, seat))
            elif len(roles) == 1 and roles[0].has_power:
                stances.append(Stance(StanceKind.READ, seat, roles[0]))
            elif all(role.is_good for role in roles):
                stances.append(Stance(StanceKind.TRUST, seat))
        return (*stances, *(Stance(StanceKind.VOTE, seat) for seat in self.urges or ()))


class RecordedBallot(RecordedEvent):
    type: Literal["ballot"]
    round: int = 1
    votes: dict[Seat, Seat | None]
    exiled: Seat | None
    pardoned: bool = False
    """Whether the exiled showed a card and stayed."""


class RecordedShot(RecordedEvent):
    type: Literal["shot"]
    seat: Seat
    target: Seat | None


class RecordedSelfDestruct(RecordedEvent):
    type: Literal["self_destruct"]
    seat: Seat
    target: Seat | None = None


class RecordedDuel(RecordedEvent):
    type: Literal["duel"]
    seat: Seat
    target: Seat
    is_wolf: bool


class RecordedFollower(RecordedEvent):
    """A lover or a charmed player who died by day, with `leader`."""

    type: Literal["followed"]
    seat: Seat
    leader: Seat


AnyRecordedEvent: TypeAlias = Annotated[
    RecordedNight
    | RecordedDawn
    | RecordedSpeech
    | RecordedBallot
    | RecordedShot
    | RecordedSelfDestruct
    | RecordedDuel
    | RecordedFollower,
    Field(discriminator="type"),
    AnyCaseType,
]


class RecordedTable(UserModel):
    """What was played: a board, with some of its switches overridden."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    id: str
    board: Annotated[str, BeforeValidator(_as_board_name)]
    rules: dict[str, Any] = Field(default_factory=dict)

    @field_validator("board")
    @classmethod
    def _is_a_board(cls, name: str) -> str:
        board_named(name)
        return name

    @field_validator("rules")
    @classmethod
    def _are_switches(cls, switches: dict[str, Any]) -> dict[str, Any]:
        LEAGUE.changed(switches)
        return switches

    def played_board(self) -> Board:
        board = board_named(self.board)
        return board.with_rules(board.rules.changed(self.rules))


class TableRecord(RecordedTable):
    """A whole game, with every card and every night's choices."""

    roles: dict[Seat, RoleName] = Field(max_length=100)
    events: list[AnyRecordedEvent] = Field(max_length=5_000, fail_fast=True)
    winner: Annotated[Winner, AnyCase]


_TABLE_RECORD = TypeAdapter(TableRecord)


def parse_table_record(number: int, line: str) -> TableRecord:
    return parse_line(_TABLE_RECORD, number, line)


def from_annotations_or_text(speech: RecordedSpeech, board: Board, view: View) -> Speech:
    """From the annotations if there are any, or else from the text.

    Annotations do not tell a reported check from an opinion, so reports still come from the text.
    """
    text = speech.text or speech.text_en or ""
    if not speech.is_annotated:
        return heard_speech(text, board, view)
    stances = [stance for stance in speech.annotated_stances() if stance.fits(board)]
    claims = set(speech.claim or ())
    if any(claim.has_power for claim in claims):
        heard = heard_speech(text, board, view).stances
        stances += [stance for stance in heard if claims.intersection(reporters_of(stance.kind))]
    return Speech(text, tuple(stances[:MAX_STANCES]))


@lru_cache(maxsize=512)
def heard_speech(text: str, board: Board, view: View) -> Speech:
    """`view` is the speaker's, and need hold only what was public."""
    return Speech(text, hear(text, view.seat, board, view=view) if text else ())
