"""What a bot makes of the person's conduct in this match, knowing their habits from others."""

from collections.abc import Sequence

import numpy as np

from moonhollow.belief.deals import Deals
from moonhollow.belief.evidence import WOLVES
from moonhollow.belief.placements import Floats
from moonhollow.belief.posterior import Belief
from moonhollow.players.habits import GOOD, WOLF, Conduct, Habits, Trait, habit_name
from moonhollow.players.skills import plain_role
from moonhollow.rules.events import Event
from moonhollow.rules.seats import Side


class HabitWatch:
    """A bot's eye on the person. It reads the bot's own view, whatever its role."""

    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self._conduct = Conduct(habits.seat)
        self._read = 0
        self._field: Floats | None = None

    def follow(self, events: Sequence[Event]) -> None:
        """The events must extend those of the last call."""
        shown = len(self._conduct.shown)
        for event in events[self._read :]:
            self._conduct.learn(event)
        self._read = len(events)
        if len(self._conduct.shown) > shown:
            self._field = None

    def colour(self, belief: Belief) -> Belief:
        """Make likelier the deals in which the person is playing true to habit."""
        if self._field is None:
            self._field = self._weigh(belief.possible.deals)
        return Belief(belief.possible, belief.field + self._field)

    def wolfish_streaks(self) -> list[tuple[Trait, str]]:
        """What the person has done again that they did in each of their last matches as a wolf."""
        return [
            (trait, way)
            for trait, way in self._conduct.shown.items()
            if isinstance(way, str)
            and any(habit_name(trait, way, wolf) in self._habits.streaks for wolf in WOLVES)
        ]

    def most_wolfish(self, least: float) -> list[tuple[Trait, str]]:
        """Of what the person has shown, the habit that most marks them as a wolf, if any does."""
        weights, wolf = self._habits.weights, plain_role(Side.WOLVES)
        marks = {
            (trait, way): weights.get(habit_name(trait, way, wolf), 0)
            - weights.get(habit_name(trait, way, plain_role(Side.VILLAGE)), 0)
            for trait, way in self._conduct.shown.items()
            if isinstance(way, str)
        }
        return [each for each in sorted(marks, key=marks.__getitem__)[-1:] if marks[each] >= least]

    def _weigh(self, deals: Deals) -> Floats:
        def weights(trait: Trait, way: str) -> Floats:
            names = (habit_name(trait, way, role) for role in deals.roles)
            return np.array([self._habits.weights.get(name, 0.0) for name in names])

        field = deals.empty_field.copy()
        scores = field[self._habits.seat - 1]
        for trait, way in self._conduct.shown.items():
            scores[:, 0] += weights(trait, way if isinstance(way, str) else GOOD)
            if not isinstance(way, str):
                scores[:, way] += weights(trait, WOLF) - weights(trait, GOOD)
        return field
