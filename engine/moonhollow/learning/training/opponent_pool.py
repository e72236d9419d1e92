"""Where one side trains: seeded matches against a pool of opponents."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from statistics import fmean

from moonhollow.learning.repertoire import default_tactics, tactics_of, within_bounds
from moonhollow.learning.store import Store
from moonhollow.learning.store.generations import Generation
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, seat_players
from moonhollow.players.skills import Playbook, Skills
from moonhollow.players.spec import BOT
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.rules.boards import Board
from moonhollow.rules.game import Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side
from moonhollow.stats import Score
from moonhollow.text.catalogue import Language

_SHARES = {"first": 7, "latest": 5, "earlier": 4, "style": 4}
"""Of the pool's places. Against the latest alone, a side forgets how to beat the rest."""
_STYLE_SPREAD = 0.2

ROUND = 3 * sum(_SHARES.values())


def rest_of_round(done: int, size: int = ROUND) -> range:
    return range(done, done - done % size + size)


def other(side: Side) -> Side:
    return Side.WOLVES if side is Side.VILLAGE else Side.VILLAGE


def has_won(side: Side, record: MatchRecord) -> bool:
    result = record.result
    return result is not None and any(result.roles[s - 1].side is side for s in result.winners)


@dataclass(frozen=True, slots=True)
class TrainingMatch:
    """A training match: one deal against one opponent. Whoever plays it has the same luck."""

    setup: Setup
    side: Side
    opponent: Playbook

    def header(self, playbook: Playbook) -> Header:
        skills = Skills(playbooks={self.side: playbook, other(self.side): self.opponent})
        return replace(cast_table(self.setup, Language.EN, {}), skills={BOT: skills})

    def play(self, playbook: Playbook) -> MatchRecord:
        header = self.header(playbook)
        return play_match(header, seat_players(header, prose=False))

    def wins(self, playbook: Playbook) -> bool:
        return has_won(self.side, self.play(playbook))

    def margin(self, playbook: Playbook) -> float:
        """The share of this side left alive, less that of the other. It says more than who won."""
        alive = Knowledge.of(self.play(playbook).events).alive

        def share(side: Side) -> float:
            return fmean(s in alive for s, r in enumerate(self.setup.roles, 1) if r.side is side)

        return share(self.side) - share(other(self.side))

    def compare(self, candidate: Playbook, incumbent: Playbook) -> Score:
        return Score.of(self.wins(candidate), self.wins(incumbent))


@dataclass(frozen=True, slots=True)
class OpponentPool:
    """The opponents that one side trains against, with the board and the seed of its matches."""

    board: Board
    seed: int
    side: Side
    playbooks: Mapping[Side, Playbook]
    """Of the generation in force."""
    members: tuple[Playbook, ...]

    @classmethod
    def of(
        cls, store: Store, latest: Generation, side: Side, board: Board, seed: int
    ) -> "OpponentPool":
        playbooks = {each: latest.policy(each).playbook for each in Side}
        return cls(board, seed, side, playbooks, pool_against(side, store.generations(latest.line)))

    @property
    def incumbent(self) -> Playbook:
        return self.playbooks[self.side]

    def match(self, purpose: str, number: int, opponent: Playbook | None = None) -> TrainingMatch:
        """Each purpose has seeds of its own. The pool's members take turns."""
        setup = Setup(self.board, derive(self.seed, f"{purpose}/{number}"))
        return TrainingMatch(setup, self.side, opponent or self.members[number % len(self.members)])


def pool_against(side: Side, line: list[Generation]) -> tuple[Playbook, ...]:
    """The other side of generation 0, of the latest, of some between, and in varied styles."""
    policies = {each.policy(other(side)).since: each.policy(other(side)) for each in line}
    lineage = [policy.playbook for policy in policies.values()]
    between, places = lineage[1:-1] or lineage, _SHARES["earlier"]
    return (
        *[Playbook()] * _SHARES["first"],
        *[lineage[-1]] * _SHARES["latest"],
        *(between[place * len(between) // places] for place in range(places)),
        *(_style(other(side), number) for number in range(_SHARES["style"])),
    )


@cache
def _style(side: Side, number: int) -> Playbook:
    """Generation 0 with every tactic pushed one way or the other."""
    tactics = {}
    for name in tactics_of(side):
        push = _STYLE_SPREAD * Random(f"style/{number}/{name}").uniform(-1, 1)
        tactics[name] = within_bounds(name, default_tactics()[name] + push)
    return Playbook(tactics)
