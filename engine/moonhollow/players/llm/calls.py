"""One call to a model, as the match file keeps it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.providers.chat import Reply, Usage
from moonhollow.rules.asks import Ask
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech

PROMPT_VERSION = 5


class Flaw(StrEnum):
    """Why a call gave no answer."""

    TRUNCATED = auto()
    REFUSED = auto()
    NOT_JSON = auto()
    UNCLEAR = auto()
    ILLEGAL = auto()
    SILENT = auto()
    TOO_LONG = auto()
    LEAKED_THE_PACK = "blurted"
    VAIN_CALL = auto()
    """It called to exile its own speaker, or a dead seat."""
    OVERFLOW = auto()
    """The request was too long, which is no fault of the model's."""
    ALTERED = auto()
    """A voice's words asserted something else than the bot's, or left something out."""
    INVENTED = auto()
    """A voice named a seat or a fact that the bot had not."""
    WRONG_LANGUAGE = auto()
    JUNK = auto()
    LATE = auto()


class Unusable(Exception):
    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw)
        self.flaw = flaw


@dataclass(frozen=True, slots=True)
class RequestInputs:
    """With the seat's view and its earlier calls, all that shapes a request."""

    ask: Ask
    seen: int
    """How many events the seat's view held."""
    max_tokens: int
    summarised: int = 0
    """Speeches up to the end of this day are given by their stances alone."""
    read: tuple[tuple[Seat, int], ...] = ()
    """The belief model's percentages. They are kept, since its weights change between releases."""
    one_schema: bool = False
    """Whether the schema is the one that fits every decision."""
    bounded: bool = False
    """Whether the schema limits the motive and the stances."""
    version: int = PROMPT_VERSION
    script: Speech | None = None
    """For a voice: the bot's own speech. `seen` then counts the public events."""


@dataclass(frozen=True, slots=True)
class Called:
    draft: RequestInputs
    profile: str
    digest: str
    """Of the request as it was sent, to check a rebuilt one against."""
    reply: Reply
    flaw: Flaw | None

    @property
    def usage(self) -> Usage:
        return self.reply.usage
