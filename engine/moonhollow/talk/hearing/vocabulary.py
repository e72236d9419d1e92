"""The kinds of word that hearing knows. `english.toml` and `chinese.toml` list the words.

The names of the roles come from `text/roles.toml`, so a new role needs no entry here.
"""

import tomllib
from collections.abc import Iterator
from enum import StrEnum, auto
from importlib.resources import files
from typing import Any

from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Language, Words


class Kind(StrEnum):
    """What part a word plays. The network takes words of one kind for much the same."""

    # People
    ME = auto()
    SEAT = auto()
    HE = auto()
    THEY = auto()
    IT = auto()
    YOU = auto()
    WE = auto()
    WHO = auto()
    SHERIFF = auto()
    LAST = auto()
    """The last speaker."""
    # What someone may be
    ROLE = auto()
    """Any role of the village."""
    WOLF = auto()
    """Any wolf. Its token has a role only if it names one kind, such as the wolf king."""
    PACK = auto()
    GOOD = auto()
    BAD = auto()
    REAL = auto()
    FAKE = auto()
    GOLD = auto()
    """金水: checked, and good."""
    BLACK = auto()
    """查杀: checked, and a wolf."""
    SILVER = auto()
    """银水: saved by the witch."""
    BADGE = auto()
    LYING = auto()
    RIGHT = auto()
    WRONG = auto()
    QUIET = auto()
    CARD = auto()
    # What someone may do
    CHECK = auto()
    SAVE = auto()
    POISON = auto()
    PROTECT = auto()
    KILL = auto()
    VOTE = auto()
    OUT = auto()
    TRUST = auto()
    BELIEVE = auto()
    """Trusts a person, but only thinks a statement."""
    SIDE = auto()
    SUSPECT = auto()
    THINK = auto()
    SAY = auto()
    CLAIM = auto()
    GIVE = auto()
    GET = auto()
    FOLLOW = auto()
    TEAR = auto()
    """What a sheriff does to a badge that goes to nobody."""
    UNWISE = auto()
    """Said of a plan: "a bad idea"."""
    SHOOT = auto()
    ABSTAIN = auto()
    RETRACT = auto()
    CHANGE = auto()
    COUNTER = auto()
    AGREE = auto()
    ASK = auto()
    EXPLAIN = auto()
    DODGE = auto()
    DIE = auto()
    # Grammar
    AMONG = auto()
    PLEASE = auto()
    IS = auto()
    AS = auto()
    OF = auto()
    NOT = auto()
    AND = auto()
    OR = auto()
    LIKEWISE = auto()
    HERE = auto()
    MAYBE = auto()
    WILL = auto()
    LATER = auto()
    PAST = auto()
    IF = auto()
    IF_SO = auto()
    """的话: an "if" that follows its condition."""
    THEN = auto()
    WHY = auto()
    """Leaves the rest of its clause open: "why", "not sure"."""
    # Punctuation, and words that act as it
    COMMA = auto()
    COLON = auto()
    BUT = auto()
    STOP = auto()
    QUESTION = auto()
    QUOTE = auto()
    # Numbers
    DIGITS = auto()
    NUMERAL = auto()
    LABEL = auto()
    """Makes a seat of the number after it: "player"."""
    SUFFIX = auto()
    """Makes a seat of the number before it: 号."""
    ORDINAL = auto()
    """Makes a count of the number after it: "day"."""
    UNIT = auto()
    """Makes a count of the number before it: "times"."""
    # The rest
    FILLER = auto()
    """Changes little."""
    OTHER = auto()


TAKES_A_SEAT = frozenset(
    {Kind.CHECK, Kind.SAVE, Kind.POISON, Kind.PROTECT, Kind.SHOOT, Kind.VOTE, Kind.KILL}
    | {Kind.TRUST, Kind.BELIEVE, Kind.SIDE, Kind.SUSPECT}
)
SENTENCE_ENDS = frozenset({Kind.STOP, Kind.QUESTION})
BREAKS = SENTENCE_ENDS | {Kind.COMMA, Kind.COLON, Kind.BUT}


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))


def role_names() -> list[str]:
    return [name.lower() for role in Role for name in _names_of(role)]


def entries() -> Iterator[tuple[str, list[str]]]:
    """Each phrase with its meaning: a run of kinds, roles and numbers."""
    names = {name.lower(): [role.value] for role in Role for name in _names_of(role)}
    for language in ("english", "chinese"):
        for meaning, phrases in _read(language).items():
            for phrase in filter(None, map(str.strip, phrases.split("|"))):
                # A role's name outranks any other sense of the word but a verb, such as 守.
                if meaning in TAKES_A_SEAT:
                    names.pop(phrase, None)
                if phrase not in names:
                    yield phrase, meaning.split()
    yield from names.items()


def _names_of(role: Role) -> list[str]:
    keys = [f"roles.{role}.{field}" for field in ("name", "spoken", "other_names")]
    return [name for words in map(Words, Language) for key in keys for name in words.templates(key)]
