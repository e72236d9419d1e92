"""The search for plays that bear on a choice.

Bots choose by chance, so each choice is a small experiment. What follows it, as the learned value
sees it, says whether the act was better than the other options, in each situation that held.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import exp, sqrt
from typing import NamedTuple, TypeAlias

from moonhollow.players.bot.features import Decision
from moonhollow.players.plays import Deed, Play
from moonhollow.rules.seats import Side

WEIGHT = 2.5
"""Tests are dear, so a candidate is bold."""
MOST_PLAYS, MOST_OF_A_VERB = 6, 2
LEAST_GAIN = 0.004
TRACE = 0.8
"""λ of TD(λ): how much of a choice's outcome is judged from further on than the next moment."""

_USUAL_EFFECT = 0.04
"""The spread of what one act does to the chance of winning. Estimates are shrunk towards none."""
_CLEAR, _CLEAR_IN_A_SITUATION, _OBVIOUS = 1.8, 2.8, 5
"""In standard errors. There are many situations, so more of them look good by luck."""


class Choice(NamedTuple):
    """One choice of a training match."""

    event: int
    decision: Decision
    cues: frozenset[str]
    deeds: Sequence[Sequence[Deed]]
    """By option, like the two that follow."""
    chances: Sequence[float]
    """As the side plays."""
    tried: Sequence[float]
    """As the option was drawn, which may have been more evenly."""
    taken: int


class Effect(NamedTuple):
    """What has been seen of one act in one situation. These add up over matches."""

    lead: float = 0
    """What followed, times how far taking the act was a surprise."""
    scatter: float = 0
    """The square of each match's lead."""
    doubt: float = 0
    """The variance of taking it, by which the lead is divided."""
    more: float = 0
    less: float = 0
    """How many choices would change, with a play for the act or against it."""

    @property
    def noise(self) -> float:
        """The lead's variance, with a little added so that a few lucky choices prove nothing."""
        return self.scatter + 0.2

    @property
    def clarity(self) -> float:
        """In standard errors."""
        return abs(self.lead) / sqrt(self.noise)

    def plus(self, other: "Effect") -> "Effect":
        return Effect(*(round(mine + theirs, 4) for mine, theirs in zip(self, other, strict=True)))


Effects: TypeAlias = Mapping[str, Effect]
"""By `verb:target:cue`."""


def effects_in(
    choices: Iterable[Choice], events: Sequence[int], odds: Sequence[float], trace: float = TRACE
) -> Effects:
    """`odds` is the side's chance at each of the `events`, the last of which ended the match."""
    returns = list(odds)
    for moment in reversed(range(len(odds) - 1)):
        returns[moment] += trace * (returns[moment + 1] - odds[moment])
    sums: dict[str, list[float]] = {}
    for choice in choices:
        # The moment before a ballot is noted at the ballot, though it knows nothing of the votes.
        after = bisect_left(events, choice.event) + (
            choice.decision in (Decision.VOTE, Decision.RALLY)
        )
        gain = returns[min(after, len(odds) - 1)] - (odds[after - 1] if after else 0.5)
        for (verb, target), chance, tried, was_done in _acts(choice):
            more, less = _pushed(chance, WEIGHT) - chance, chance - _pushed(chance, -WEIGHT)
            seen = (was_done - tried) * gain, tried * (1 - tried), more, less
            for cue in ("", *choice.cues):
                row = sums.get(key := f"{verb}:{target}:{cue}", (0, 0, 0, 0))
                sums[key] = [old + new for old, new in zip(row, seen, strict=True)]
    return {key: Effect(lead, lead**2, *rest) for key, (lead, *rest) in sorted(sums.items())}


def promising_choices(
    effects: Effects, games: int, side: Side, known: Sequence[Play]
) -> list[Play]:
    """Those that promise the most gain in win rate, the best first. None repeats another."""
    best: dict[Deed, tuple[float, Play]] = {}
    for play, effect in _clear(effects, side, known):
        each = abs(effect.lead) * effect.doubt / (effect.doubt**2 + effect.noise / _USUAL_EFFECT**2)
        gain = each * (effect.more if effect.lead > 0 else effect.less) / games
        # A situation must earn its words.
        scored = gain * (0.85 if play.situation else 1), play
        best[play.deed] = max(best.get(play.deed, scored), scored)
    chosen: list[Play] = []
    for gain, play in sorted(best.values(), reverse=True):
        has_room = sum(each.verb == play.verb for each in chosen) < MOST_OF_A_VERB
        if gain >= LEAST_GAIN and has_room and not any(each.covers(play) for each in chosen):
            chosen.append(play)
    return chosen[:MOST_PLAYS]


def has_an_obvious_choice(effects: Effects, side: Side, known: Sequence[Play]) -> bool:
    return any(effect.clarity >= _OBVIOUS for _, effect in _clear(effects, side, known))


def _clear(effects: Effects, side: Side, known: Sequence[Play]) -> Iterator[tuple[Play, Effect]]:
    for key, effect in effects.items():
        verb, target, cue = key.split(":")
        if effect.clarity >= (_CLEAR_IN_A_SITUATION if cue else _CLEAR):
            play = Play(verb, target, (cue,) if cue else (), WEIGHT if effect.lead > 0 else -WEIGHT)
            if play.suits(side) and not any(each.covers(play) for each in known):
                yield play, effect


def _acts(choice: Choice) -> Iterator[tuple[Deed, float, float, bool]]:
    """Those that could have gone either way, with their two chances and whether each was done."""
    for deed in dict.fromkeys(deed for deeds in choice.deeds for deed in deeds):
        places = [place for place, deeds in enumerate(choice.deeds) if deed in deeds]
        if 0.01 < (tried := sum(choice.tried[place] for place in places)) < 0.99:
            yield deed, sum(choice.chances[p] for p in places), tried, choice.taken in places


def _pushed(chance: float, log_odds: float) -> float:
    return chance * exp(log_odds) / (chance * exp(log_odds) + 1 - chance)
