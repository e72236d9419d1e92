"""A party's match: its file, its runner, and a viewer for each person."""

from collections.abc import Callable
from pathlib import Path

from moonhollow.match.lockstep import Lockstep, Timers
from moonhollow.mcp.seat import AgentSeat, Timing
from moonhollow.party.saved import Deal, Member, Options
from moonhollow.party.viewer import Viewer
from moonhollow.records.entries import Header
from moonhollow.records.library import Journal
from moonhollow.rules.asks import AskKind
from moonhollow.text.catalogue import Language


class PartyMatch:
    def __init__(
        self,
        path: Path,
        header: Header | None,
        deal: Deal,
        options: Options,
        changed: Callable[[], None],
    ) -> None:
        """Without a header, it takes up the match in the file."""
        self.deal = deal
        self.journal = Journal(path, header)
        is_aloud = options.is_aloud
        timers = Timers(options.turn_seconds, options.call_seconds, options.speed, is_aloud)
        self.session = session = Lockstep(self.journal.recorder, timers, changed)
        self.header = session.header
        self.onlookers = Viewer(session, None, changed)
        self.viewers = {id: Viewer(session, seat, changed) for seat, id in deal.members.items()}
        """By the member's id."""
        self.agents = [AgentSeat(session, seat, Timing(beat=0)) for seat in deal.agents]
        self.again: set[str] = set()
        """The members who would like another."""
        self.is_over = False

    def viewer_for(self, member: Member | None) -> Viewer:
        return self.viewers.get(member.id, self.onlookers) if member else self.onlookers

    def phase_in(self, language: Language) -> str:
        timer = self.session.timer
        is_voting = timer is not None and timer.kind == AskKind.VOTE
        return self.onlookers.told_in(language).phase(is_voting=is_voting)

    @property
    def is_night(self) -> bool:
        return self.onlookers.told_in(self.header.language).is_night
