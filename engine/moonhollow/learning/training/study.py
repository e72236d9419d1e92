"""The steps that search: matches in which a side's choices and readings are watched."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import sqrt
from random import Random
from typing import ClassVar, Literal, NamedTuple, Self

from moonhollow.belief.placements import Floats
from moonhollow.belief.tells import Tells
from moonhollow.learning.repertoire import default_tells
from moonhollow.learning.store.generations import Wins
from moonhollow.learning.training.choices import (
    TRACE,
    Choice,
    Effect,
    Effects,
    effects_in,
    has_an_obvious_choice,
    promising_choices,
)
from moonhollow.learning.training.opponent_pool import (
    ROUND,
    Kind,
    Opponent,
    OpponentPool,
    TrainingMatch,
    has_won,
    other,
    rest_of_round,
)
from moonhollow.learning.training.reads import Slopes, slope_in
from moonhollow.lookahead.course import course_of
from moonhollow.lookahead.value import shipped_value
from moonhollow.players.bot.features import PICKS
from moonhollow.players.bot.judgement import Choosing
from moonhollow.players.plays import Play
from moonhollow.players.skills import Playbook
from moonhollow.records.recorder import Recorder
from moonhollow.rules.seats import Side
from moonhollow.stats import Count

STUDY_GAMES = 10 * ROUND
"""For one stage, after which a hint may have its turn."""
SEARCH_GAMES = 3 * STUDY_GAMES
MIRROR_GAMES = 6 * ROUND


class Seen(NamedTuple):
    """What one match showed of one side."""

    effects: Effects
    slope: Floats | None
    """Only the village needs to find out who the wolves are."""


class Studied(NamedTuple):
    won: bool
    seen: Mapping[Side, Seen]
    games: int = 1


@dataclass(frozen=True, slots=True)
class Findings:
    """All that has been seen of one side since it last changed."""

    games: Count = 0
    effects: Effects = field(default_factory=dict)
    slopes: Slopes = field(default_factory=Slopes)

    def plus(self, seen: Seen) -> "Findings":
        added = {key: self.effects.get(key, Effect()).plus(x) for key, x in seen.effects.items()}
        slopes = self.slopes if seen.slope is None else self.slopes.plus(seen.slope)
        return Findings(self.games + 1, {**self.effects, **added}, slopes)

    def plays(self, side: Side, known: Sequence[Play]) -> tuple[Play, ...]:
        return (*promising_choices(self.effects, self.games, side, known), *self.slopes.reads())

    def are_enough(self, side: Side, known: Sequence[Play]) -> bool:
        """For a candidate. If that fails the search goes on, and has more to go by next time."""
        is_early = self.games < SEARCH_GAMES and has_an_obvious_choice(self.effects, side, known)
        return is_early or not self.games % SEARCH_GAMES


@dataclass(frozen=True, slots=True)
class Study:
    """A side plays the pool, and tries its rarer options more often than it would in earnest."""

    most_games_a_task: ClassVar[int] = 1

    findings: Findings = field(default_factory=Findings)
    games: Count = 0
    kind: Literal["searching"] = "searching"

    def tasks(self, pool: OpponentPool) -> list[Callable[[], Studied]]:
        numbers = rest_of_round(self.games) if self.games < STUDY_GAMES else ()
        matches = (pool.match("study", number) for number in numbers)
        return [partial(study_match, match, pool.incumbent, explores=True) for match in matches]

    def after(self, result: Studied) -> Self:
        [seen] = result.seen.values()
        return replace(self, findings=self.findings.plus(seen), games=self.games + 1)


@dataclass(frozen=True, slots=True)
class Mirror:
    """The generation in force plays itself, to see which side is ahead and how to exploit each."""

    most_games_a_task: ClassVar[int] = 1

    wins: Wins = field(default_factory=Wins)
    """The stage's side's."""
    findings: Mapping[Side, Findings] = field(default_factory=dict)
    kind: Literal["mirror"] = "mirror"

    def tasks(self, pool: OpponentPool) -> list[Callable[[], Studied]]:
        numbers = rest_of_round(self.wins.games) if self.wins.games < MIRROR_GAMES else ()
        latest = Opponent(Kind.LATEST, pool.latest.policy(other(pool.side)).playbook)
        matches = (pool.match("mirror", number, [latest]) for number in numbers)
        return [partial(study_match, match, pool.incumbent, explores=False) for match in matches]

    def after(self, result: Studied) -> Self:
        findings = {s: self.findings.get(s, Findings()).plus(x) for s, x in result.seen.items()}
        return replace(self, wins=self.wins.plus(result.won), findings=findings)


def study_match(match: TrainingMatch, playbook: Playbook, *, explores: bool) -> Studied:
    """Either the match's own side explores, or both play in earnest and are watched."""
    playbooks = {match.side: playbook}
    if not explores:
        playbooks[other(match.side)] = match.opponent.playbook
    recorder = Recorder(match.header(playbook))
    choices: dict[Side, list[Choice]] = {side: [] for side in playbooks}

    def watch(side: Side, choosing: Choosing, place: int) -> int:
        decision, options, occasion, _, lot = choosing
        chances = tried = choosing.chances(playbooks[side].plays)
        if explores and decision not in PICKS:
            tried = [sqrt(chance) / sum(map(sqrt, chances)) for chance in chances]
            [place] = Random(lot).choices(range(len(options)), tried)
        if max(tried) < 0.99:
            deeds = [occasion.deeds(decision, option.choice) for option in options]
            moment = len(recorder.game.events), decision, occasion.cues
            choices[side].append(Choice(*moment, deeds, chances, tried, place))
        return place

    match.play_on(recorder, {side: partial(watch, side) for side in playbooks})
    log, record = recorder.game.events, recorder.record
    moments = list(course_of(log, match.setup.roles, Tells.of(default_tells())))
    events, odds = [m.event for m in moments], [m.chance(shipped_value()) for m in moments]
    # The value expects a table that reasons as bots do, so against scripts only the result counts.
    trace = 1 if match.opponent.kind is Kind.SCRIPT else TRACE

    def seen(side: Side) -> Seen:
        is_village = side is Side.VILLAGE
        own = [*(x if is_village else 1 - x for x in odds[:-1]), has_won(side, record)]
        slope = slope_in(log, playbooks[side]) if is_village else None
        return Seen(effects_in(choices[side], events, own, trace), slope)

    return Studied(has_won(match.side, record), {side: seen(side) for side in playbooks})
