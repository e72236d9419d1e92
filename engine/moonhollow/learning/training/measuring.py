"""A side's strength against generation 0, on seeds that have no say in any choice."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, Literal, Self

from moonhollow.learning.store import Store
from moonhollow.learning.store.generations import Generation, Number, Wins
from moonhollow.learning.training.opponent_pool import ROUND, Bout, Ground, rest_of_round
from moonhollow.players.skills import Playbook
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side

GAMES = 16 * ROUND


@dataclass(frozen=True, slots=True)
class Measuring:
    """Always on the default board and the same seeds, so that generations can be compared."""

    games_a_task: ClassVar[int] = 1

    since: Number
    wins: Wins = field(default_factory=Wins)
    kind: Literal["measuring"] = "measuring"

    def tasks(self, ground: Ground) -> list[Callable[[], bool]]:
        if self.wins.games >= GAMES:
            return []
        playbook = ground.incumbent if self.since else Playbook()
        seeds = (derive(0, f"strength/{number}") for number in rest_of_round(self.wins.games))
        bouts = (Bout(Setup(DEFAULT_BOARD, seed), ground.side, Playbook()) for seed in seeds)
        return [partial(bout.wins, playbook) for bout in bouts]

    def after(self, result: bool) -> Self:
        return replace(self, wins=self.wins + Wins(1, int(result)))

    def publish(self, store: Store, side: Side) -> None:
        store.strengths.update(
            lambda old: {**old, side: {**old.get(side, {}), self.since: self.wins}}
        )


def unmeasured(store: Store, latest: Generation) -> tuple[Side, Measuring] | None:
    """Generation 0 is measured only once there is a later one to compare with it."""
    strengths = store.strengths.read()
    for side in Side if latest.number else ():
        for since in (latest.craft(side).since, 0):
            wins = strengths.get(side, {}).get(since, Wins())
            if wins.games < GAMES:
                return side, Measuring(since, wins)
    return None
