"""Forks: new matches that begin part of the way through an old one."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from moonhollow.analysis.decisions import decisions, prefix
from moonhollow.match.plan import with_level
from moonhollow.players.skills import Skills
from moonhollow.players.spec import BOT, PERSON, parse_player
from moonhollow.records.entries import MatchRecord, Parent, Shown
from moonhollow.records.library import Library
from moonhollow.records.recorder import Recorder
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Language

SkillsFor: TypeAlias = Callable[[set[str], Language], dict[str, Skills]]
"""What each of these players has learned."""


def can_fork(record: MatchRecord) -> bool:
    """An imported game has its speaking orders fixed, and they would fit no other course."""
    return record.is_open_book and record.header.source is None


def original_of(record: MatchRecord, library: Library) -> Path | None:
    """The file of a fork's parent. Its name comes from a file, so it is never made into a path."""
    if (parent := record.header.parent) is None:
        return None
    files = (*library.folder.glob("*.jsonl"), *library.unfinished())
    return next((file for file in files if file.stem == parent.match), None)


class ForkPoint:
    """Where a fork parts from its match: at a moment, or at the last decision if that is sooner."""

    def __init__(self, record: MatchRecord, name: str, moment: int) -> None:
        """`name` is the stem of the match's file. Raises `InputError` as `decisions` does."""
        self.moment = min(moment, decisions(record)[-1].event)
        self._name = name
        self._so_far = prefix(record, self.moment)

    @property
    def seats(self) -> list[Seat]:
        """The living, and any who have yet to shoot or to say their last words."""
        game = Recorder.restore(self._so_far).game
        return sorted({*Knowledge.of(game.events).alive, *(ask.seat for ask in game.pending)})

    def fork(self, seat: Seat, opponents: str | None, skills_for: SkillsFor) -> MatchRecord:
        """Without `opponents` the bots stay as they were, and are joined by more in other seats.

        Names and faces stay, since what has been said refers to them. So does the level.
        """
        header = self._so_far.header
        players = {s: opponents or _as_bot(o.player) for s, o in enumerate(header.occupants, 1)}
        players[seat] = PERSON
        kept = set() if opponents else {occupant.player for occupant in header.occupants}
        skills = skills_for(set(players.values()) - kept, header.language)
        for player in kept.intersection(players.values(), header.skills):
            # What they knew of the person is tied to a seat that may now be a bot's.
            skills[player] = header.skills[player].without_habits()
        occupants = (replace(o, player=players[s]) for s, o in enumerate(header.occupants, 1))
        header = replace(
            header,
            occupants=tuple(occupants),
            skills=skills,
            parent=Parent(self._name, self.moment),
            evening=None,
        )
        header = with_level(header, self._so_far.header.level)
        return MatchRecord(header, (*self._so_far.entries, Shown(self.moment, seat)))


def _as_bot(player: str) -> str:
    """A match file never decides which service is called, or whose code is run."""
    return player if parse_player(player).is_built_in else BOT
