"""The person's meetings with each character: the matches that they played together."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from moonhollow.records.index import list_matches
from moonhollow.records.library import Library
from moonhollow.records.summaries import Rate
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Winner
from moonhollow.rules.victory import teams_of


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


def my_wins(meetings: Iterable[Meeting]) -> Rate:
    return Rate.of(meeting.i_won for meeting in meetings)


def read_meetings(library: Library) -> dict[str, list[Meeting]]:
    """By character, the latest first. Forks are left out, being played with hindsight."""
    found: dict[str, list[Meeting]] = {}
    for match in list_matches(library):
        summary = match.summary
        if not (summary and summary.role and summary.winner) or summary.is_fork:
            continue
        path, when = library.folder / match.file, datetime.fromtimestamp(match.time)
        teams = teams_of(summary.roles, summary.lovers)
        for seat, (key, role) in enumerate(zip(summary.characters, summary.roles, strict=False), 1):
            if key:
                is_me = seat == summary.person
                outcome = summary.winner, bool(summary.won)
                together = teams[seat - 1] == teams[(summary.person or seat) - 1]
                meeting = Meeting(path, when, key, role, summary.role, *outcome, is_me, together)
                found.setdefault(key, []).append(meeting)
    return found
