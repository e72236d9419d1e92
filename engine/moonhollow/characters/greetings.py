"""Greetings: what two or three characters say to the person as a match begins.

Nothing here is given the deal, or the seed that decides it. Who speaks, and in which words, comes
from who sits at the table and from the matches that are over.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from moonhollow.characters.deeds import DeedKind
from moonhollow.characters.meetings import Meeting, is_all_recalled, tallies
from moonhollow.characters.memories import CastLine, Feeling, Voice, is_in_character
from moonhollow.records.entries import Occupant
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words

SMALL_TABLE = 6
"""Up to this many seats, two greet the person and not three."""
MILESTONES = (5, 10, 25, 50, 100, 250, 500, 1000)
"""Counts of matches together that are worth a word."""
_LUCK = 5
"""How many ranks chance may move a greeting, so that the small things get their turn."""
_STRANGER = DeedKind.VOTED_OUT.rank
_MILESTONE = DeedKind.SAVED.rank
_ACQUAINTANCE = len(DeedKind)


class _Offer(NamedTuple):
    rank: int
    topic: object
    """Two greetings on one topic are given only for want of another."""
    line: CastLine


def greetings(
    occupants: Sequence[Occupant],
    person: Seat,
    meetings: Mapping[str, Sequence[Meeting]],
    words: Words,
) -> list[CastLine]:
    """The most memorable first."""
    played = sum(meeting.is_me for each in meetings.values() for meeting in each)
    offers = []
    for seat, speaker in enumerate(occupants, 1):
        if is_in_character(speaker):
            ours = [each for each in meetings.get(speaker.character or "", ()) if not each.is_me]
            offer = _offer(Voice(speaker, words, len(ours)), seat, person, occupants, ours)
            luck = derive(played, f"greeting/{speaker.character}") % _LUCK
            offers.append(offer._replace(rank=offer.rank + luck))
    offers.sort(key=lambda offer: offer.rank)
    topics = [offer.topic for offer in offers]
    order = sorted(range(len(offers)), key=lambda place: topics[:place].count(topics[place]))
    lines = {offers[place].line.text: offers[place].line for place in order}
    return list(lines.values())[: 2 if len(occupants) <= SMALL_TABLE else 3]


def _offer(
    voice: Voice, seat: Seat, person: Seat, occupants: Sequence[Occupant], ours: Sequence[Meeting]
) -> _Offer:
    listener = occupants[person - 1]
    if not ours:
        return _Offer(_STRANGER, "stranger", CastLine(seat, person, voice.say("hello", listener)))
    memory = next(iter(ours[0].memories or ()), None)
    is_milestone = len(ours) in MILESTONES and (not memory or memory.kind.rank > _MILESTONE)
    if memory is None or is_milestone:
        fact = voice.phrase("memories.played", times=_times(len(ours), voice.words))
        line = CastLine(seat, person, voice.say(Feeling.BOND, listener, fact))
        return _Offer(_MILESTONE if is_milestone else _ACQUAINTANCE, "acquaintance", line)

    count, key = tallies(ours)[memory.gist], f"memories.tally.{memory.kind}.{memory.doer}"
    # The same tally every time would wear thin, so it takes turns with the plain memory.
    is_due = count == 2 or (count > 2 and count % 2 == 1)
    if is_due and is_all_recalled(ours) and key in voice.words.entries("memories"):
        tally = voice.phrase(key, times=_times(count, voice.words))
        fact = voice.phrase("memories.so_far", deed=tally)
    else:
        fact = voice.phrase("memories.last_time", deed=voice.statement(memory))
    line = CastLine(seat, person, voice.say(memory.feeling, listener, fact), memory)
    return _Offer(memory.kind.rank, memory.kind, line)


def _times(count: int, words: Words) -> str:
    spelt = words.templates("memories.times")
    return spelt[count - 1] if count <= len(spelt) else words("memories.many_times", count=count)
