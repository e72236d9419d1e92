"""Finds cues in clauses, by the patterns in `grammar.toml`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing.clauses import Clause, last_named
from moonhollow.talk.hearing.tokens import Token
from moonhollow.talk.hearing.vocabulary import Kind, read_data

# One character for each kind lets a regular expression match a run of tokens.
_SYMBOLS = {kind: chr(0x100 + index) for index, kind in enumerate(Kind)}


class Sense(StrEnum):
    """What a pattern says about a seat."""

    NOTHING = auto()
    IS_ROLE = auto()
    NOT_ROLE = auto()
    IS_WOLF = auto()
    IS_GOOD = auto()
    SUSPECT = auto()
    TRUST = auto()
    SIDE = auto()
    UNSURE = auto()
    LIKEWISE = auto()
    LOOKED = auto()
    """A check whose result is told separately."""
    GOLD = auto()
    BLACK = auto()
    SILVER = auto()
    """These three are results that do not say whose they are."""
    CHECKED_GOOD = auto()
    CHECKED_WOLF = auto()
    SAVED = auto()
    POISONED = auto()
    PROTECTED = auto()
    VOTE = auto()
    NO_VOTE = auto()
    ATTACK = auto()
    """In plain words, which alone can mean a packmate."""
    PREY = auto()
    """In words that have another sense when said of a packmate: "I get you", "3 tonight"."""
    NAMED = auto()
    """A seat and no more: the victim, or a packmate who is spoken to."""
    NO_ATTACK = auto()
    POSE = auto()


_REPEATABLE = (Sense.IS_WOLF, Sense.IS_GOOD, Sense.SUSPECT, Sense.TRUST)


@dataclass(frozen=True, slots=True)
class SeatCue:
    """What one match of the grammar says about one seat."""

    sense: Sense
    seat: Seat
    role: Role | None
    place: int
    """Counts matches from 1, so the seats of one list share it."""
    is_opening: bool
    """Whether nobody was named before it."""


def find_cues(clauses: Iterable[Clause], speaker: Seat, *, among_wolves: bool) -> Iterator[SeatCue]:
    place, last_sense = 0, Sense.NOTHING
    for clause in clauses:
        tokens, topic, read_to = clause.tokens, clause.topic, 0
        for match in matches(clause, "night" if among_wolves else "day"):
            topic = last_named(tokens[read_to : match.start()]) or topic
            read_to = match.start()
            sense = Sense(str(match.lastgroup).partition("__")[0])
            if sense is Sense.LIKEWISE:
                sense = last_sense if last_sense in _REPEATABLE else Sense.NOTHING
            elif sense is Sense.ATTACK and clause.end is Kind.QUESTION:
                sense = Sense.PREY
            last_sense = sense
            role = next((word.role for word in tokens[read_to : match.end()] if word.role), None)
            place += 1
            # "Seer here" names nobody, and is about the speaker.
            unnamed = (speaker,) if sense is Sense.IS_ROLE else topic
            seats = _seats_of(match, tokens) or unnamed
            if sense is Sense.IS_ROLE and role and role.has_power and len(seats) > 1:
                continue  # "3 or 5 is the seer" vouches for neither.
            yield from (SeatCue(sense, seat, role, place, is_opening=not topic) for seat in seats)


def matches(clause: Clause, time: str) -> list[re.Match[str]]:
    """The `lastgroup` of each match names its rule, as in `trust__exact3`."""
    symbols = "".join(_SYMBOLS[token.kind] for token in clause.tokens)
    exact, loose = _rules(time, "exact"), _rules(time, "loose")
    return list(exact.finditer(symbols)) or list(loose.finditer(symbols))


def _seats_of(match: re.Match[str], tokens: list[Token]) -> tuple[Seat, ...]:
    rule = match.lastindex or 0
    bracketed = [tokens[start] for start, _ in match.regs[rule + 1 :] if start >= 0]
    words = tokens[match.start() : match.end()]
    others = [word for word in words if word.kind is Kind.SEAT]
    return next((word.seats for word in bracketed + others + words if word.seats), ())


@cache
def _rules(time: str, strictness: str) -> re.Pattern[str]:
    """All the rules as one expression, each in a group named for its sense."""
    data = read_data("grammar")

    def word(name: re.Match[str]) -> str:
        phrase = data["phrase"].get(name[0])
        return f"(?:{expand(phrase)})" if phrase else _SYMBOLS[Kind(name[0])]

    def expand(pattern: str) -> str:
        # Round brackets only group, and square ones capture.
        plain = re.sub(r"\((?!\?)", "(?:", pattern).replace("[", "(").replace("]", ")")
        return "".join(re.sub(r"[a-z_]+", word, plain).split())

    return re.compile(
        "|".join(
            f"(?P<{Sense(sense)}__{strictness}{number}>{expand(pattern)})"
            for number, (sense, pattern, _) in enumerate(data[time][strictness])
        )
    )
