"""What is kept of a party, so that the same links work after the host has been killed."""

import secrets
from enum import StrEnum, auto
from hashlib import sha256
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from moonhollow.files import move, read_text, write_atomically
from moonhollow.players.skills import Level
from moonhollow.rules.boards import DEFAULT_BOARD, Board
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError

FACES = tuple(f"friend-{number}" for number in range(1, 17))
"""Those that a guest may pick. Each is the seed of a look."""


class Way(StrEnum):
    """How the friends sit."""

    TYPED = auto()
    ROOM = auto()
    MODERATOR = auto()
    """In one room, with no bots."""


def new_secret() -> str:
    return secrets.token_hex(16)


class Options(BaseModel):
    """What the host decides."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    way: Way = Way.TYPED
    board: Board = DEFAULT_BOARD
    level: Level = Level.CLUB
    language: Language = Language.EN
    """The one that the bots speak."""
    open_floor: bool = True
    turn_seconds: float = Field(default=120, gt=0, le=3600)
    call_seconds: float = Field(default=20, gt=0, le=600)
    speed: float = Field(default=1, gt=0)
    copilot: bool = False
    dead_see_all: bool = False

    @property
    def is_aloud(self) -> bool:
        return self.way is not Way.TYPED


class Member(BaseModel):
    id: str
    """It may be shown to anyone."""
    key_hash: str
    name: str
    face: str
    is_remembered: bool = False
    """Whether they have agreed to the table keeping their habits."""
    is_user: bool = False
    """Whether this is the person whose data folder it is."""


class Deal(BaseModel):
    """Who sits where in the match that is in play."""

    members: dict[Seat, str]
    """Their ids."""
    agents: tuple[Seat, ...]
    """In the order of their tokens."""


class SavedParty(BaseModel):
    format: Literal["moonhollow-party"] = "moonhollow-party"
    version: Literal[1] = 1
    options: Options
    invitation: str = Field(default_factory=new_secret)
    port: int = 0
    public_link: str = ""
    """A tunnel's or a proxy's."""
    members: list[Member] = []
    left: list[str] = []
    """The ids of those who have left the match in play."""
    is_paused: bool = False
    removed: list[str] = []
    """The hashes of their keys."""
    agent_tokens: list[str] = []
    deals: int = 0
    """How many matches have been dealt."""
    deal: Deal | None = None
    last_match: str | None = None
    """The name in the library of the latest that was finished."""


def hashed(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def read_party(path: Path) -> SavedParty | None:
    """A file that cannot be read is set aside before that is told, so the next try works."""
    if not path.exists():
        return None
    try:
        return SavedParty.model_validate_json(read_text(path, 1))
    except (ValidationError, InputError):
        raise InputError("party.error.unreadable", path=set_aside(path)) from None


def write_party(path: Path, party: SavedParty) -> None:
    write_atomically(path, party.model_dump_json(indent=1).encode(), private=True)


def set_aside(path: Path) -> Path:
    return move(path, path.with_name(f"unreadable-{secrets.token_hex(3)}-{path.name}"))
