"""Banter: what the characters say to each other, and to the person, once the cards are shown."""

from collections.abc import Iterator, Sequence

from moonhollow.characters.deeds import Deed, deeds_in
from moonhollow.characters.memories import CastLine, Feeling, Memory, Voice, is_in_character
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words

MOST_LINES = 4
_TO_THE_PERSON = 2
_REPLIES = {Feeling.GRUDGE: "excuse", Feeling.THANKS: "welcome", Feeling.BOND: "agree"}


def banter(record: MatchRecord, words: Words) -> list[CastLine]:
    """A word or two to the person, and then exchanges between two characters. Nobody speaks twice.

    An unfinished match has none.
    """
    header, deeds = record.header, deeds_in(record)
    cast = {seat for seat, each in enumerate(header.occupants, 1) if is_in_character(each)}
    lines: list[CastLine] = []
    if person := header.user_seat:
        for deed in _fresh(deeds, lines):
            others = {deed.doer, deed.target} - {person}
            if len(others) == 1 and others <= cast and len(lines) < _TO_THE_PERSON:
                lines.append(_recall(header, words, deed, others.pop(), person))
    for deed in _fresh(deeds, lines):
        if {deed.doer, deed.target} <= cast and len(lines) + 2 <= MOST_LINES:
            lines.append(_recall(header, words, deed, deed.target, deed.doer))
            reply = _REPLIES[Memory.of(deed, deed.target).feeling]
            text = _voice(header, words, deed.doer).say(reply, header.occupants[deed.target - 1])
            lines.append(CastLine(deed.doer, deed.target, text))
    return lines


def _fresh(deeds: Sequence[Deed], lines: Sequence[CastLine]) -> Iterator[Deed]:
    """Those of a kind not yet told, between seats not yet heard. `lines` may grow meanwhile."""
    for deed in deeds:
        is_told = any(line.memory and line.memory.kind is deed.kind for line in lines)
        if not is_told and all(line.seat not in (deed.doer, deed.target) for line in lines):
            yield deed


def _recall(header: Header, words: Words, deed: Deed, seat: Seat, to: Seat) -> CastLine:
    voice, memory = _voice(header, words, seat), Memory.of(deed, seat)
    text = voice.say(memory.feeling, header.occupants[to - 1], voice.statement(memory))
    return CastLine(seat, to, text, memory)


def _voice(header: Header, words: Words, seat: Seat) -> Voice:
    return Voice(header.occupants[seat - 1], words, derive(header.setup.seed, f"banter/{seat}"))
