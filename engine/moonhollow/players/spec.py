"""The one parser of players' names, such as `bot@3`, `llm@work` or `package.module:factory`."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

from moonhollow.players.skills import Level
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded


class PlayerKind(StrEnum):
    BOT = auto()
    RANDOM = auto()
    MOCK = auto()
    LLM = auto()
    VOICE = auto()
    """The bot in force decides, and a model words its public speeches."""
    PLUGIN = auto()
    """A class or function of the user's own."""
    PERSON = auto()
    GUEST = auto()
    """A person who is not this data folder's own."""
    AGENT = auto()
    RECORDED = auto()
    """Someone in a game that was played elsewhere."""
    UNKNOWN = auto()


BOT = PlayerKind.BOT.value
RANDOM = PlayerKind.RANDOM.value
PERSON = PlayerKind.PERSON.value
GUEST = PlayerKind.GUEST.value
AGENT = PlayerKind.AGENT.value
VOICE = PlayerKind.VOICE.value
RECORDED = PlayerKind.RECORDED.value

_PLAIN_NAMES = set(PlayerKind) - {PlayerKind.PLUGIN, PlayerKind.UNKNOWN}


@dataclass(frozen=True, slots=True)
class PlayerSpec:
    name: str
    """Its one spelling, so that `Bot` is `bot`. A profile's name and a module's keep their case."""
    kind: PlayerKind
    generation: int | None = None
    """Of a bot. None is the one in force."""
    level: Level | None = None
    """Of a bot that plays as shipped, which is generation 0."""
    profile: str | None = None
    """Of a language model or a voice. None is the usual one."""

    @property
    def is_model(self) -> bool:
        return self.kind in (PlayerKind.MOCK, PlayerKind.LLM)

    @property
    def is_bot(self) -> bool:
        """Whether a bot makes its decisions."""
        return self.kind in (PlayerKind.BOT, PlayerKind.VOICE)

    @property
    def is_in_force(self) -> bool:
        """Whether it is a bot that plays with all that the store has learned."""
        return self.is_bot and self.generation is None

    @property
    def plays_as_people_do(self) -> bool:
        """Language models have learned the game from people."""
        return self.has_feed or self.kind in (PlayerKind.LLM, PlayerKind.RECORDED)

    @property
    def model(self) -> str | None:
        """The model that it calls, to play or as its voice: `mock`, `llm` or `llm@PROFILE`."""
        if self.kind is not PlayerKind.VOICE:
            return self.name if self.is_model else None
        if self.profile == PlayerKind.MOCK:
            return self.profile
        return PlayerKind.LLM + self.name.removeprefix(VOICE)

    @property
    def calls_a_service(self) -> bool:
        return self.model not in (None, PlayerKind.MOCK)

    @property
    def is_built_in(self) -> bool:
        """Whether seating it calls no service and runs nobody else's code."""
        return self.kind in (PlayerKind.BOT, PlayerKind.RANDOM)

    @property
    def has_feed(self) -> bool:
        """Whether it plays from outside the program, as a person or an agent does."""
        return self.kind in (PlayerKind.PERSON, PlayerKind.GUEST, PlayerKind.AGENT)


@lru_cache(256)
def parse_player(typed: str) -> PlayerSpec:
    """Any text has a spec, so that a stored match opens whoever played it."""
    name = folded(typed).strip()
    if name == "voice@mock":
        return PlayerSpec(name, PlayerKind.VOICE, profile=PlayerKind.MOCK.value)
    if name.startswith(("llm@", "voice@")):
        kind = PlayerKind(name.partition("@")[0])
        profile = re.split("[@＠﹫]", typed.strip(), maxsplit=1)[1]
        return PlayerSpec(f"{kind}@{profile}", kind, profile=profile)
    if ":" in name:
        return PlayerSpec(unicodedata.normalize("NFKC", typed).strip(), PlayerKind.PLUGIN)
    if numbered := re.fullmatch("bot@([0-9]{1,18})", name):
        return PlayerSpec(name, PlayerKind.BOT, generation=int(numbered[1]))
    if name.startswith("bot@") and name[4:] in list(Level):
        return PlayerSpec(name, PlayerKind.BOT, generation=0, level=Level(name[4:]))
    return PlayerSpec(name, PlayerKind(name) if name in _PLAIN_NAMES else PlayerKind.UNKNOWN)


def unknown_player(name: str) -> InputError:
    levels = ", ".join(f"bot@{level}" for level in Level)
    known = f"bot, {levels}, random, mock, llm, llm@PROFILE, voice, voice@PROFILE"
    return InputError("errors.unknown_player", name=name, known=known)
