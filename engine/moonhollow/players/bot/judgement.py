"""How a bot chooses: in proportion to the human prior times exp(worth / λ), as piKL does.

One number, λ, runs from playing as people do to playing only to win. A level sets it, and how
much the bot overlooks.
"""

import json
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import accumulate
from math import exp
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from moonhollow.belief.tells import Tells, bot_tells, general_tells
from moonhollow.lookahead.value import Value, shipped_value
from moonhollow.players.bot.features import BLUFFS, FORESEEN, PICKS, PRIORS, Decision
from moonhollow.players.bot.occasion import Occasion
from moonhollow.players.plays import MAX_WEIGHT, OWN_WAY, Play, Verb
from moonhollow.players.skills import Level
from moonhollow.rules.seats import Side

T = TypeVar("T")
Weights: TypeAlias = Mapping[str, Mapping[str, float]]
"""By decision and feature."""

BLUNDER = 3.0
"""In log-odds: a pick this far behind the best is never made, at any level."""


class Option(NamedTuple, Generic[T]):
    choice: T
    features: Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Schooling:
    """All that the bots' training made, before any player met them."""

    general_tells: Tells
    bot_tells: Tells
    value: Value
    priors: Weights
    worths: Mapping[Side, Weights]

    def tells_at(self, ability: "Ability") -> Tells:
        return self.general_tells.towards(self.bot_tells, ability.wariness)


@cache
def shipped_schooling() -> Schooling:
    folder = files("moonhollow.players.bot") / "weights"
    priors, worths = (
        json.loads((folder / name).read_text(encoding="utf-8"))["weights"]
        for name in ("priors.json", "worths.json")
    )
    return Schooling(general_tells(), bot_tells(), shipped_value(), priors, worths)


class Ability(NamedTuple):
    """What a level of play comes to."""

    greed: float
    """1 / λ: the log-odds that a whole match's worth of winning chance would add."""
    experience: float
    """From 0 to 1: how much of the trained worths it knows."""
    focus: float
    """Multiplies the prior in matters of judgement."""
    reading: float
    """Multiplies the weight of every tell."""
    overlooks: float
    """Multiplies the chance of missing a vote or a passing word."""
    heeds: float
    """Multiplies how far a reason moves it."""
    stubbornness: float = 1
    """Multiplies how far it clings, after a night, to the seer that it has backed."""
    leanings: tuple[tuple[str, float], ...] = ()
    wariness: float = 0
    """From 0 to 1: how far it expects a pack to dodge the general tells, as the bots' own does."""


ABILITIES: Mapping[Level, Ability] = {
    Level.NOVICE: Ability(
        greed=6,
        experience=0,
        focus=1.2,
        reading=0.4,
        overlooks=2,
        heeds=1.3,
        stubbornness=1.5,
        leanings=(
            ("follows_calls", 1.5),
            ("shields_mate", 1.0),
            ("attacks_self", -1.5),
            ("saves_first_night", 2.5),
            ("goes_undercover", -1.5),
        ),
    ),
    Level.CLUB: Ability(
        greed=90,
        experience=0.35,
        focus=1.5,
        reading=1.1,
        overlooks=1,
        heeds=1,
        stubbornness=0.7,
        leanings=(("saves_first_night", 0.7), ("attacks_self", 0.7)),
        wariness=0.5,
    ),
    Level.MASTER: Ability(
        greed=120,
        experience=1,
        focus=1.5,
        reading=1.1,
        overlooks=0.15,
        heeds=0.6,
        stubbornness=0.25,
        leanings=(
            ("saves_first_night", -1.5),
            ("goes_undercover", 1.5),
            ("claims_villager", 1.5),
            ("hides_power", 1.5),
            ("reveals_power", -1.0),
        ),
        wariness=1,
    ),
}


class Choosing(NamedTuple):
    """One choice, as it is about to be made."""

    decision: Decision
    options: Sequence[Option[Any]]
    occasion: Occasion
    scores: Sequence[float]
    """Of the options, in log-odds, before any play."""
    lot: float

    def chances(self, plays: Sequence[Play]) -> list[float]:
        usual = _chances(self.decision, self.scores)
        if not (due := plays and self.bearing(plays)):
            return usual
        scores = [own + push for own, push in zip(self.scores, self._pushes(due), strict=True)]
        pushed = zip(usual, _chances(self.decision, scores), strict=True)
        return [OWN_WAY * old + (1 - OWN_WAY) * new for old, new in pushed]

    def pick(self, plays: Sequence[Play]) -> int:
        """The option's place. With the same lot, only the plays can make it differ."""
        totals = [*accumulate(self.chances(plays))]
        return bisect(totals, self.lot * totals[-1], 0, len(totals) - 1)

    def bearing(self, plays: Sequence[Play]) -> list[Play]:
        """Those whose situation holds, and whose act is one of the options."""
        decision, occasion, choices = self.decision, self.occasion, [o.choice for o in self.options]
        verbs = occasion.verbs(decision, choices)
        due = [p for p in plays if p.verb in verbs and occasion.cues.issuperset(p.situation)]
        return [p for p in due if any(p.deed in occasion.deeds(decision, c) for c in choices)]

    def _pushes(self, due: Sequence[Play]) -> list[float]:
        done = (self.occasion.deeds(self.decision, option.choice) for option in self.options)
        pushes = [sum(play.weight for play in due if play.deed in deeds) for deeds in done]
        scale = MAX_WEIGHT / max(MAX_WEIGHT, max(pushes) - min(pushes))
        return [push * scale for push in pushes]


Observer: TypeAlias = Callable[[Choosing, int], int]
"""Training's eye on a bot. It is given the place of the option picked, and says which to take."""


def _chances(decision: Decision, scores: Sequence[float]) -> list[float]:
    best, floor = max(scores), -BLUNDER if decision in PICKS else -50
    odds = [exp(score - best) if score - best > floor else 0.0 for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


@dataclass(frozen=True)
class Judgement:
    """One bot's, for one match."""

    schooling: Schooling
    ability: Ability
    side: Side
    leanings: Mapping[str, float]
    """What its personality and its level add to the prior of each feature."""
    plays: Sequence[Play] = ()
    observer: Observer | None = None

    def chances(self, decision: Decision, options: Sequence[Option[T]]) -> list[float]:
        """Before any play."""
        return _chances(decision, self._scores(decision, options))

    def choose(
        self, decision: Decision, options: Sequence[Option[T]], occasion: Occasion, lot: float
    ) -> T:
        choosing = Choosing(decision, options, occasion, self._scores(decision, options), lot)
        plays = choosing.bearing(self._choice_plays) if self._choice_plays else []
        place = choosing.pick(plays)
        if plays and (usual := choosing.pick([])) != place:
            occasion.used += _behind(choosing, plays, place, usual)
        return options[self.observer(choosing, place) if self.observer else place].choice

    def urges(self, verb: Verb, occasion: Occasion) -> bool:
        """Whether a play asks for this now, so that it is worth thinking of."""
        wanted = (play for play in self.plays if play.verb == verb and play.weight > 0)
        return any(occasion.cues.issuperset(play.situation) for play in wanted)

    @cached_property
    def _choice_plays(self) -> list[Play]:
        return [play for play in self.plays if not play.tell]

    def _scores(self, decision: Decision, options: Sequence[Option[T]]) -> list[float]:
        weights = self._weights.get(decision) or self._weigh(decision)
        return [sum([weights[n] * x for n, x in each.features.items()]) for each in options]

    @cached_property
    def _weights(self) -> dict[Decision, dict[str, float]]:
        return {}

    def _weigh(self, decision: Decision) -> dict[str, float]:
        greed, experience, focus, *_ = self.ability
        greed *= BLUFFS.get(decision, 1)
        priors = {**PRIORS[decision], **self.schooling.priors.get(decision, {})}
        learned, foreseen = (
            self.schooling.worths[self.side].get(decision, {}),
            FORESEEN.get(decision, {}),
        )
        weights = self._weights[decision] = {}
        for name in (*PRIORS[decision], *foreseen):
            prior = priors.get(name, 0) + self.leanings.get(name, 0)
            worth = foreseen.get(name, 0) + experience * learned.get(name, 0)
            weights[name] = prior * (focus if decision in PICKS else 1) + greed * worth
        return weights


def _behind(choosing: Choosing, plays: Sequence[Play], taken: int, usual: int) -> list[Play]:
    """The play that did most to put one option in the place of another, if any did."""
    new, old = (
        choosing.occasion.deeds(choosing.decision, choosing.options[place].choice)
        for place in (taken, usual)
    )

    def lead(play: Play) -> float:
        return play.weight * ((play.deed in new) - (play.deed in old))

    return [play for play in [max(plays, key=lead)] if lead(play) > 0]
