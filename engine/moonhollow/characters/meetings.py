"""The person's meetings with each character: the matches that they played together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from moonhollow.characters.deed_index import persons_deeds
from moonhollow.characters.deeds import Deed, DeedKind
from moonhollow.characters.memories import Doer, Memory, memories_of
from moonhollow.players.spec import GUEST
from moonhollow.records.index import ListedMatch, list_matches
from moonhollow.records.library import Library
from moonhollow.records.summaries import Rate
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Winner
from moonhollow.rules.victory import teams_of

A_FEW = 20
"""As many new matches as can be recalled while someone waits."""


@dataclass(frozen=True, slots=True)
class Meeting:
    """One character in one finished match that the person played."""

    path: Path
    when: datetime
    character: str
    role: Role
    my_role: Role
    winner: Winner
    i_won: bool
    is_me: bool
    together: bool
    """Whether the two would win or lose as one."""
    memories: tuple[Memory, ...] | None
    """The character's, of the person, the most memorable first. None if not yet recalled."""


def my_wins(meetings: Iterable[Meeting]) -> Rate:
    return Rate.of(meeting.i_won for meeting in meetings)


def is_all_recalled(meetings: Iterable[Meeting]) -> bool:
    """Until it is, a tally would come out too low."""
    return all(meeting.memories is not None for meeting in meetings)


def tallies(meetings: Iterable[Meeting]) -> Counter[tuple[DeedKind, Doer]]:
    """In how many of the matches each thing happened."""
    return Counter(memory.gist for meeting in meetings for memory in meeting.memories or ())


def read_meetings(library: Library, most_new: int | None = None) -> dict[str, list[Meeting]]:
    """By character, the latest first. Forks are left out, being played with hindsight.

    It is slow for matches that it has not seen before. With `most_new`, it recalls only the latest
    so many of those, and leaves the rest for another time.
    """
    matches = [match for match in list_matches(library) if match.was_played_out]
    deeds = persons_deeds(library, matches, most_new)
    found: dict[str, list[Meeting]] = {}
    for match in matches:
        for meeting in _meetings_in(library, match, deeds.get(match.file)):
            found.setdefault(meeting.character, []).append(meeting)
    return found


def _meetings_in(
    library: Library, match: ListedMatch, deeds: Sequence[Deed] | None
) -> Iterator[Meeting]:
    summary = match.summary
    if not (summary and summary.person and summary.role and summary.winner):
        return
    path, when = library.folder / match.file, datetime.fromtimestamp(match.time)
    me, teams = summary.person, teams_of(summary.roles, summary.lovers)
    seated = zip(summary.characters, summary.players, summary.roles, strict=False)
    for seat, (key, player, role) in enumerate(seated, 1):
        if key and player != GUEST:  # A friend only borrows a face.
            yield Meeting(
                path,
                when,
                key,
                role,
                summary.role,
                summary.winner,
                i_won=bool(summary.won),
                is_me=seat == me,
                together=teams[seat - 1] == teams[me - 1],
                memories=None if deeds is None else memories_of(deeds, seat, me),
            )
