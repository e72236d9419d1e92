"""Scoring the copilot or a bot: from each living good seat, just before each first exile ballot."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from moonhollow.arena.samples import Log
from moonhollow.background import Cancelled
from moonhollow.belief.fitting import fit_tells
from moonhollow.belief.placements import Floats
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.belief.tells import Tells
from moonhollow.belief.training_examples import examples_from
from moonhollow.players.cast import CAST, deal_characters
from moonhollow.players.player import Seating, Turn
from moonhollow.players.skills import Skills
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View, seen_from
from moonhollow.stats import Interval, bootstrap_intervals
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError

BINS = 10


class Bin(NamedTuple):
    """One step of the reliability diagram."""

    low: float
    high: float
    forecasts: int
    predicted: float
    observed: float


@dataclass(frozen=True, slots=True)
class Calibration:
    """How well the copilot's chances matched the truth, over some games."""

    games: int
    votes: int
    brier: Interval
    skill: Interval
    """1 less the ratio of the Brier score to that of always answering the base rate."""
    calibration_error: Interval
    top_suspect: Interval
    own_ballots: Interval
    """How often the same seats' ballots, where they cast one, fell on a wolf."""
    lead: Interval
    """How much more often the top suspect was a wolf than the ballot, where one was cast."""
    bins: tuple[Bin, ...]
    """Only those with forecasts."""


class GameScore(NamedTuple):
    """Sums over one game, so that games can be resampled."""

    totals: Floats
    """Votes, top suspects that were wolves, ballots, ballots on wolves, lead, squared error."""
    bins: Floats
    """Forecasts, their sum, and wolves, by bin."""


class BotReading(NamedTuple):
    """The way a bot reads a table: with all that its level and its personality overlook."""

    skills: Skills
    among_people: bool


def calibrate(
    logs: Iterable[Log],
    tells: Tells | BotReading,
    on_progress: Callable[[int], None] = lambda _: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Calibration:
    """Progress counts games. Raises `Cancelled` between games once `cancelled` says so."""
    scores = []
    for log in logs:
        if cancelled():
            raise Cancelled
        scores.append(score_game(log, tells))
        on_progress(len(scores))
    return summarise(scores)


def cross_validate(
    logs: Sequence[Log], folds: int, on_progress: Callable[[int], None]
) -> Calibration:
    """Score each game with tells fitted to the other folds' games. Progress counts games."""
    if len(logs) < folds:
        raise InputError("calibration.too_few", folds=folds)
    examples = [examples_from(log) for log in logs]
    scores: list[GameScore] = []
    for fold in range(folds):
        others = [game for number, game in enumerate(examples) if number % folds != fold]
        tells = fit_tells([example for game in others for example in game])
        scores += [score_game(log, tells) for log in logs[fold::folds]]
        on_progress(len(scores))
    return summarise(scores)


def score_game(log: Log, tells: Tells | BotReading) -> GameScore:
    result = log[-1]
    if not isinstance(result, ev.MatchEnded):
        raise ValueError("only a finished match can be scored")
    wolves = {seat for seat, role in enumerate(result.roles, 1) if role.is_wolf}
    seats = range(1, len(result.roles) + 1)
    readers = {seat: _reader(seat, seats, tells, derive(len(log), "readers")) for seat in seats}
    totals, bins = np.zeros(6), np.zeros((3, BINS))
    for cut, event in enumerate(log):
        if not (isinstance(event, ev.BallotCounted) and event.kind is AskKind.VOTE):
            continue
        for seat, vote in event.votes:
            if event.round > 1 or seat in wolves:
                continue
            wolf = readers[seat](View(seat, seen_from(seat, log[:cut]))).wolf
            others = [voter for voter, _ in event.votes if voter != seat]
            chances = np.array([wolf[other] for other in others])
            truths = np.array([other in wolves for other in others], float)
            error = ((chances - truths) ** 2).sum()
            # Equal suspects share the top place, so that seat numbers decide nothing.
            hit = truths[chances == chances.max()].mean()
            lead = 0 if vote is None else hit - (vote in wolves)
            totals += 1, hit, vote is not None, vote in wolves, lead, error
            places = np.minimum(chances * BINS, BINS - 1).astype(int)
            bins += [np.bincount(places, each, BINS) for each in (None, chances, truths)]
    return GameScore(totals, bins)


def _reader(
    seat: Seat, seats: range, tells: Tells | BotReading, luck: int
) -> Callable[[View], Belief]:
    if isinstance(tells, Tells):
        tracker = Tracker(tells)
        return lambda view: tracker.follow(view.events).advised()
    from moonhollow.players.bot import Bot  # The copilot needs none of the players.

    personality, people = CAST[deal_characters(luck)[seat - 1]], seats if tells.among_people else ()
    seating = Seating(seat, personality, {}, Language.EN, luck + seat, False, tells.skills)
    bot, ask = Bot(replace(seating, people=frozenset(people))), Ask(seat, 0, AskKind.VOTE, (None,))
    return lambda view: bot.mind_at(Turn(ask, view)).belief


def summarise(scores: Sequence[GameScore]) -> Calibration:
    scored = [score for score in scores if score.totals[0]]
    if not scored:
        raise InputError("calibration.no_ballots")
    totals, bins = (np.array(part) for part in zip(*scored, strict=True))
    brier, skill, error, top_suspect, own_ballots, lead = bootstrap_intervals(
        lambda times: _figures(times @ totals, np.tensordot(times, bins, 1)), len(scored)
    )
    diagram = tuple(
        Bin(place / BINS, (place + 1) / BINS, int(count), predicted / count, observed / count)
        for place, (count, predicted, observed) in enumerate(bins.sum(axis=0).T.tolist())
        if count
    )
    votes = int(totals[:, 0].sum())
    return Calibration(
        len(scores), votes, brier, skill, error, top_suspect, own_ballots, lead, diagram
    )


def _figures(totals: Floats, bins: Floats) -> list[float]:
    votes, hits, ballots, ballot_hits, lead, squared_error = totals.tolist()
    forecasts, _, wolves = bins.sum(axis=1).tolist()
    brier, base_rate = squared_error / forecasts, wolves / forecasts
    guessing = base_rate * (1 - base_rate)
    error = float(np.abs(bins[1] - bins[2]).sum()) / forecasts
    skill = 1 - brier / guessing if guessing else 0.0
    return [
        brier,
        skill,
        error,
        hits / votes,
        ballot_hits / max(ballots, 1),
        lead / max(ballots, 1),
    ]
