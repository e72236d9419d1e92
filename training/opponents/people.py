"""The human prior: how much likelier people are to take an option, for each of its features.

A bot sits in each recorded seat and is made to choose as the person did. Each kind of decision is
then a conditional logit over the options that the bot saw, held near the priors it starts from.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np

from moonhollow.analysis.decisions import decisions, view_at
from moonhollow.match.seating import seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.bot.features import COURTESIES, PRIORS, Decision
from moonhollow.players.bot.judgement import ABILITIES, Judgement, Option, Schooling, Weights
from moonhollow.players.player import Turn
from moonhollow.players.skills import Level
from moonhollow.records.entries import MatchRecord
from moonhollow.records.jsonl import numbered_objects
from moonhollow.records.playthrough import play_through
from moonhollow.records.table_records import from_annotations_or_text, parse_table_record
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.talk.claims import claimed_role
from moonhollow.talk.roles import CHECKS

SPREAD = 1.0
"""How far a prior may be expected to lie from where it starts."""

Observed = tuple[Sequence[Option], int]


@dataclass(frozen=True)
class Imitation(Judgement):
    """Chooses what the person did, where that is an option, and keeps a note of it."""

    seen: defaultdict[Decision, list[Observed]] = field(default_factory=lambda: defaultdict(list))
    done: dict[Decision, list[object]] = field(default_factory=dict)

    def choose(self, decision: Decision, options: Sequence[Option], rng: Random) -> object:
        for place, option in enumerate(options):
            if option.choice in self.done.get(decision, ()):
                self.seen[decision].append((options, place))
                return option.choice
        return super().choose(decision, options, rng)


class Understudy(Bot):
    imitation: Imitation | None = None

    def judgement_for(self, role: Role) -> Judgement:
        self.imitation = Imitation(self._schooling, ABILITIES[Level.MASTER], role.side, {})
        return self.imitation


def read_games(paths: Sequence[Path]) -> list[MatchRecord]:
    records = (parse_table_record(*each) for path in paths for each in numbered_objects(path))
    return [play_through(record, from_annotations_or_text) for record in records]


def observe(record: MatchRecord, schooling: Schooling) -> Iterator[tuple[Decision, Observed]]:
    header, nights = record.header, set()
    bots = {
        seat: Understudy(seating_for(header, seat, prose=False), schooling)
        for seat in header.setup.board.seats
    }
    for made in decisions(record):
        is_attack = made.kind is AskKind.ATTACK
        if made.kind is AskKind.WOLF_TALK or (is_attack and made.day in nights):
            continue  # A record has the pack's victim, and not its talk.
        nights |= {made.day} if is_attack else set()
        bot, turn = bots[made.seat], Turn(made.ask, view_at(record, made), made.event)
        mind = bot.mind_at(turn)
        bot.imitation.done.clear()
        bot.imitation.done.update(_choices_in(made.move, mind.board, mind.claim))
        if is_attack and made.move in mind.pack:  # A bot offers only itself as bait.
            bot.imitation.done[Decision.ATTACK] = [mind.me]
        if made.move is not None or not made.ask.takes_speech:
            bot.decide(turn)
    for imitation in filter(None, (bot.imitation for bot in bots.values())):
        for decision, seen in imitation.seen.items():
            yield from ((decision, each) for each in seen)


def _choices_in(move: Move, board: Board, claim: Role | None) -> dict[Decision, list[object]]:
    if not isinstance(move, Speech):
        # Whether the pack rallied is not on record, so a wolf's ballot is taken as its own.
        return {decision: [move] for decision in Decision} | {Decision.RALLY: [None]}
    role = claimed_role(board, move.stances, claim)
    calls = [stance.seat for stance in move.stances if stance.kind is StanceKind.VOTE]
    checks = [(s.seat, s.kind is CHECKS[True]) for s in move.stances if s.kind in CHECKS]
    return {
        Decision.CLAIM: [None if role is claim else role],
        Decision.SUSPECT: calls if len(calls) == 1 else [],
        Decision.CALL: [bool(calls)],
        Decision.FALSE_CHECK: checks,
    }


def fit_priors(observed: Sequence[tuple[Decision, Observed]]) -> Weights:
    by_decision = defaultdict(list)
    for decision, each in observed:
        by_decision[decision].append(each)
    return {d.value: _fit(d, by_decision[d]) for d in by_decision if d is not Decision.RALLY}


def _fit(decision: Decision, observed: Sequence[Observed]) -> dict[str, float]:
    """By Newton's method. A courtesy is fitted, lest it skew the rest, and then left out."""
    names = list(PRIORS[decision])
    start = np.array([*PRIORS[decision].values()])
    firmness = np.full(len(names), SPREAD**-2)
    tables = [
        np.array([[option.features.get(name, 0) for name in names] for option in options], float)
        for options, _ in observed
    ]
    weights = start.copy()
    for _ in range(20):
        slope, curve = firmness * (start - weights), np.diag(firmness)
        for table, (_, taken) in zip(tables, observed, strict=True):
            odds = np.exp(table @ weights)
            apart = table - odds @ table / odds.sum()
            slope += apart[taken]
            curve += apart.T * (odds / odds.sum()) @ apart
        weights += np.linalg.solve(curve, slope).clip(-1, 1)
    fitted = zip(names, weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in fitted if name not in COURTESIES}
