"""The matches that the bots train on: among their own levels and styles, and against scripts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from moonhollow.belief.fitting import fit_tells
from moonhollow.belief.placements import Floats
from moonhollow.belief.tells import Tells, people_tells
from moonhollow.belief.training_examples import examples_from
from moonhollow.learning.sparring import LIKE_PEOPLE, STYLES
from moonhollow.lookahead.course import course_of
from moonhollow.match.seating import cast_table, seating_for, turn_for
from moonhollow.players.bot import Bot
from moonhollow.players.bot.features import FORESEEN, PRIORS, Decision
from moonhollow.players.bot.judgement import (
    ABILITIES,
    Ability,
    Choosing,
    Schooling,
)
from moonhollow.players.bot.tactics import TACTICS
from moonhollow.players.skills import Level
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.events import Event, Winner
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.seats import Seat, Side
from moonhollow.text.catalogue import Language

BOARD_SHARES = {
    "classic9": 68,
    "guard9": 18,
    "village9": 6,
    "party9": 3,
    "party7": 2,
    "party12": 0.5,
    "classic12": 1.5,
    "wolfking12": 1,
}
OPEN_FLOOR, NO_SHERIFF, A_SCRIPTED_SEAT, IN_A_STYLE = 0.1, 0.06, 0.2, 0.3
STYLE_SPREAD = 1.0
WITH_ACCIDENTS, READ_AS_PEOPLE = 0.35, 0.25
ACCIDENTS = {AskKind.VOTE: 0.25, AskKind.POTION: 0.15, AskKind.SHOOT: 0.5, AskKind.ATTACK: 0.1}
"""How often each goes to a seat drawn by lot, in a match with accidents.

The value is asked about every move, so it must have seen the ones that no bot would make.
"""

_NOVICE, _CLUB, _MASTER = (ABILITIES[level] for level in Level)
LINE_UPS: dict[tuple[Ability, Ability | None], int] = {
    (_MASTER, _MASTER): 35,
    (_CLUB, _CLUB): 15,
    (_NOVICE, _NOVICE): 5,
    (LIKE_PEOPLE, LIKE_PEOPLE): 5,
    (_CLUB, LIKE_PEOPLE): 10,
    (_CLUB, _NOVICE): 10,
    (_MASTER, None): 10,
    (_CLUB, None): 10,
}
"""Either may have either side. None is a script."""

KINDS = (_MASTER, _NOVICE, LIKE_PEOPLE, None)
"""While the value is fitted, it is told which of these each side is. The club's level is none.

Otherwise it would take whatever the stronger players like to do for the cause of their wins.
"""
READ = {_MASTER: 0.1, _CLUB: 0.3}
"""The share of their matches as wolves that the general tells are fitted to.

These two have learned to dodge the tells. Fitted to them alone, a bot would read nobody else. Every
match of any other pack is used.
"""

NAMES = {decision: (*PRIORS[decision], *FORESEEN.get(decision, ())) for decision in Decision}


class Choice(NamedTuple):
    side: Side
    decision: Decision
    moment: int
    """The last of the match's moments before it."""
    surprise: Floats
    """The features of the option taken, less those expected."""


class Played(NamedTuple):
    village_won: float
    inputs: Floats
    """The value's, at each moment."""
    choices: list[Choice]
    log: Sequence[Event]
    is_for_general_tells: bool
    is_for_bot_tells: bool


def _watch(
    notes: list[tuple[Side, Decision, Floats]], side: Side, choosing: Choosing, place: int
) -> int:
    chances, options = choosing.chances(()), choosing.options
    if max(chances) < 0.999:
        surprise: defaultdict[str, float] = defaultdict(float, options[place].features)
        for option, chance in zip(options, chances, strict=True):
            for name, amount in option.features.items() if chance else ():
                surprise[name] -= chance * amount
        row = np.array([surprise[name] for name in NAMES[choosing.decision]], np.float32)
        notes.append((side, choosing.decision, row))
    return place


def play(seed: int, schooling: Schooling) -> Played:
    rng = Random(seed)
    setup = Setup(_board(rng), seed)
    [pair] = rng.choices(list(LINE_UPS), list(LINE_UPS.values()))
    kinds = dict(zip(rng.sample(list(Side), 2), pair, strict=True))
    sides = {side: _in_a_style(kind, rng) for side, kind in kinds.items()}
    script = rng.choice(list(STYLES.values()))
    odd_seat = rng.choice(setup.board.seats) if rng.random() < A_SCRIPTED_SEAT else None
    abilities = {s: sides[role.side] for s, role in enumerate(setup.roles, 1) if s != odd_seat}
    bots = frozenset(seat for seat, ability in abilities.items() if ability)
    header, notes, players = cast_table(setup, Language.EN, {}), [], {}
    for seat in setup.board.seats:
        seating = replace(seating_for(header, seat, prose=False), bots=bots)
        is_bot = seat in bots
        players[seat] = (
            Bot(
                seating,
                schooling,
                ability=abilities[seat],
                observer=partial(_watch, notes, setup.roles[seat - 1].side),
            )
            if is_bot
            else script(seating)
        )
    game, noted_at, has_accidents = Game(setup), [], rng.random() < WITH_ACCIDENTS
    while asks := game.pending:
        before, drawn = len(game.events), _accident(asks[0], rng) if has_accidents else None
        for ask in asks:
            is_drawn = drawn in ask.targets and ask.kind is asks[0].kind
            answer = Answer(drawn) if is_drawn else players[ask.seat].decide(turn_for(game, ask))
            game.submit(ask, answer)
        noted_at += [before] * (len(notes) - len(noted_at))
    is_among_bots = len(bots) == len(players)
    tells = schooling.bot_tells if is_among_bots else schooling.general_tells
    tells = people_tells() if rng.random() < READ_AS_PEOPLE else tells
    moments = list(course_of(game.events, setup.roles, tells))
    places = np.searchsorted([moment.event for moment in moments], noted_at) - 1
    # The moment before a ballot is noted at the ballot, though it knows nothing of the votes.
    choices = [
        Choice(side, decision, int(place) + (decision in (Decision.VOTE, Decision.RALLY)), surprise)
        for (side, decision, surprise), place in zip(notes, places, strict=True)
    ]
    who = [kinds[side] is kind for side in Side for kind in KINDS]
    inputs = np.array([[*moment.inputs.flat()[0, 0], *who] for moment in moments], np.float32)
    score = {Winner.VILLAGE: 1, Winner.DRAW: 0.5, Winner.WOLVES: 0}[game.result.winner]
    lot = 1 if has_accidents else rng.random()
    uses = lot < READ.get(kinds[Side.WOLVES], 1), is_among_bots and not has_accidents
    return Played(score, inputs, choices, game.events, *uses)


def play_part(
    seeds: Sequence[int], is_general: bool, schooling: Schooling
) -> tuple[list[Played], Tells]:
    """The matches without their logs, and the general tells or the bots' fitted to them."""
    matches, examples = [], []
    for seed in seeds:
        match = play(seed, schooling)
        if match.is_for_general_tells if is_general else match.is_for_bot_tells:
            examples += examples_from(match.log)
        matches.append(match._replace(log=()))
    return matches, fit_tells(examples)


def _accident(ask: Ask, rng: Random) -> Seat | None:
    is_due = ask.targets and rng.random() < ACCIDENTS.get(ask.kind, 0)
    return rng.choice(ask.targets) if is_due else None


def _board(rng: Random):
    [name] = rng.choices(list(BOARD_SHARES), list(BOARD_SHARES.values()))
    rules = BOARDS[name].rules
    has_sheriff = rules.sheriff and rng.random() > NO_SHERIFF
    rules = replace(rules, open_floor=rng.random() < OPEN_FLOOR, sheriff=has_sheriff)
    return BOARDS[name].with_rules(rules)


def _in_a_style(ability: Ability | None, rng: Random) -> Ability | None:
    """Now and then with every tactic pushed one way or the other."""
    if ability is None or rng.random() > IN_A_STYLE:
        return ability
    pushes = tuple((name, rng.gauss(0, STYLE_SPREAD)) for name in TACTICS)
    return ability._replace(leanings=ability.leanings + pushes)
