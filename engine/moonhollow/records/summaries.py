"""Summaries of matches, for the library's list, and the person's career over them.

An unfinished match's summary holds no secret.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import tells_for
from moonhollow.players.skills import Level
from moonhollow.records.entries import Marked, MatchRecord, Shown
from moonhollow.records.stored_events import dealt_roles
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.victory import teams_of
from moonhollow.rules.views import View, seen_from

RECENT = 10


@dataclass(frozen=True, slots=True)
class Summary:
    """What a list of matches needs to know of one."""

    board: str
    names: tuple[str, ...]
    players: tuple[str, ...]
    characters: tuple[str | None, ...]
    generation: int | None
    """The latest among the bots, if there were any."""
    levels: tuple[Level, ...]
    person: Seat | None
    role: Role | None
    """The person's."""
    winner: ev.Winner | None
    winners: tuple[Seat, ...]
    roles: tuple[Role, ...]
    """By seat. Empty until the match is over."""
    source: str | None
    is_fork: bool
    started: datetime | None = None
    votes: tuple[bool, ...] = ()
    """Whether each of a good person's exile ballots fell on a wolf."""
    marks: tuple[tuple[bool, bool], ...] = ()
    """Whether a good person was right about each seat they marked, and whether the copilot was."""
    lovers: tuple[Seat, ...] = ()
    is_evening: bool = False
    """Or a practice."""

    @property
    def won(self) -> bool | None:
        return self.person in self.winners if self.person and self.winner else None


def summarise(record: MatchRecord) -> Summary:
    header, result = record.header, record.result
    person, occupants = header.user_seat, header.occupants
    role = dealt_roles(record)[person] if person else None
    roles = result.roles if result else ()
    wolves = {seat for seat, held in enumerate(roles, 1) if held.is_wolf}
    lovers = result.lovers if result else ()
    is_good = person and wolves and teams_of(roles, lovers)[person - 1] is ev.Winner.VILLAGE
    good = person if is_good else None
    bots = {o.player for o in occupants if o.spec.is_bot}
    generations = [header.skills[bot].generation if bot in header.skills else 0 for bot in bots]
    counts = (e for e in record.events if isinstance(e, ev.BallotCounted))
    votes = (at for c in counts if c.kind is AskKind.VOTE for voter, at in c.votes if voter == good)
    return Summary(
        board=header.setup.board.name,
        names=tuple(occupant.name for occupant in occupants),
        players=tuple(occupant.player for occupant in occupants),
        characters=tuple(occupant.character for occupant in occupants),
        generation=max(generations, default=None),
        levels=header.levels,
        person=person,
        role=role,
        winner=result.winner if result else None,
        winners=result.winners if result else (),
        roles=roles,
        source=header.source,
        is_fork=header.parent is not None,
        started=header.started,
        votes=tuple(target in wolves for target in votes if target) if good else (),
        marks=tuple(_judged_marks(record, good, wolves)) if good else (),
        lovers=lovers,
        is_evening=header.evening is not None,
    )


def _judged_marks(record: MatchRecord, me: Seat, wolves: set[Seat]) -> Iterator[tuple[bool, bool]]:
    """The last guess at each seat while the person was alive, beside the copilot's at that time."""
    events, shown = record.events, 1
    alive_for = next(
        (i for i, e in enumerate(events) if isinstance(e, ev.Departed) and e.seat == me),
        len(events) - 1,
    )
    guesses: dict[Seat, tuple[Role | None, int]] = {}
    for entry in record.entries:
        if isinstance(entry, Shown) and entry.seat == me:
            shown = max(1, entry.count)
        elif isinstance(entry, Marked) and entry.seat != me and shown < alive_for:
            guesses[entry.seat] = entry.guess, shown
    for seat, (guess, moment) in guesses.items():
        if guess:
            view = View(me, seen_from(me, events[:moment]), record.header.is_among_bots)
            chance = Belief.of(view, tells_for(view)).wolf[seat]
            yield guess.is_wolf == (seat in wolves), (chance > 0.5) == (seat in wolves)


class Rate(NamedTuple):
    """How many of some tries came out well."""

    hits: int
    tries: int

    @classmethod
    def of(cls, outcomes: Iterable[bool | None]) -> "Rate":
        listed = list(map(bool, outcomes))
        return cls(sum(listed), len(listed))


@dataclass(frozen=True, slots=True)
class Career:
    """The person's record over their matches."""

    matches: Sequence[Summary]
    """The earliest first."""

    @classmethod
    def of(cls, summaries: Iterable[Summary]) -> "Career":
        """The person's finished matches, less forks and evenings, whose deals are not blind."""
        return cls([s for s in summaries if s.won is not None and not (s.is_fork or s.is_evening)])

    def wins(self, role: Role | None = None) -> Rate:
        return Rate.of(match.won for match in self.matches if role in (None, match.role))

    @property
    def votes(self) -> Rate:
        return Rate.of(vote for match in self.matches for vote in match.votes)

    @property
    def my_marks(self) -> Rate:
        return Rate.of(mine for match in self.matches for mine, _ in match.marks)

    @property
    def copilots_marks(self) -> Rate:
        return Rate.of(its for match in self.matches for _, its in match.marks)

    def recent_at(self, count: int) -> "Career":
        """The last few matches, as of the time when this many had been played."""
        return Career(self.matches[max(0, count - RECENT) : count])
