"""Matches in which the person errs, among players who lie and vote at whim."""

from datetime import datetime
from itertools import count
from pathlib import Path
from random import Random

from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.players.spec import RANDOM
from moonhollow.puzzles.mistakes import mistakes_in
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.speech import Speech, Stance, StanceKind

_REPORTS = (
    StanceKind.CHECKED_GOOD,
    StanceKind.CHECKED_WOLF,
    StanceKind.SAVED,
    StanceKind.POISONED,
    StanceKind.VOTE,
)


class Reckless:
    def __init__(self, board, seed):
        self.board, self.seed = board, seed

    def decide(self, turn):
        ask, rng = turn.ask, Random(f"{self.seed}/{turn.ask.seat}/{turn.ask.number}")
        if not ask.takes_speech or rng.random() < 0.02:
            return Answer(rng.choice(ask.options))
        claim = Stance(StanceKind.CLAIM, role=rng.choice(self.board.roles))
        report = Stance(rng.choice(_REPORTS), rng.choice(self.board.seats))
        return Answer(Speech("Trust me.", tuple(s for s in (claim, report) if rng.random() < 0.15)))


def reckless_match(name, seed, role="villager"):
    board = BOARDS[name]
    card = next(card for card in board.roles if card == role)
    players = dict.fromkeys(board.seats, RANDOM)
    header = MatchPlan(board=board, seed=seed, role=card, players=players).header()
    return play_match(header, dict.fromkeys(board.seats, Reckless(board, seed)))


def found_in(record):
    return mistakes_in(record, Path("match.jsonl"), datetime(2027, 1, 1))


def first_mistake(board, role="villager", kind=AskKind.VOTE):
    every = (each for seed in count() for each in found_in(reckless_match(board, seed, role)))
    return next(mistake for mistake in every if mistake.kind is kind)
