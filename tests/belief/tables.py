"""Small games to test on, written as positions or played at random."""

import json
from random import Random

from moonhollow.records.positions import Position
from moonhollow.rules.answers import Answer
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.speech import Speech
from tests.rules.wild import wild_stance


def position(*events, seat=1, role="villager", board="classic9", **more):
    fields = {"board": board, "seat": seat, "role": role, "events": list(events)}
    return Position.model_validate(fields | more)


def line(*events, **fields):
    base = {"id": "p", "board": "classic9", "seat": 1, "role": "villager", "events": events}
    return json.dumps(base | fields)


def says(seat, *stances, day=1):
    """Each stance is a role to claim, or a kind with a seat."""
    given = [
        {"kind": "claim", "role": s} if isinstance(s, str) else {"kind": s[0], "seat": s[1]}
        for s in stances
    ]
    return {"type": "speech", "day": day, "seat": seat, "stances": given}


def night(day=1, **fields):
    return {"type": "night", "day": day, **fields}


def dawn(*dead, day=1):
    return {"type": "dawn", "day": day, "dead": list(dead)}


def exile(seat, votes=None, day=1):
    return {"type": "ballot", "day": day, "votes": votes or {}, "exiled": seat}


def reveal(seat, role, day=1):
    return {"type": "reveal", "day": day, "seat": seat, "role": role}


TWO_SEERS = (
    dawn(),
    says(2, "seer", ("checked_wolf", 3)),
    says(3, "seer", ("checked_good", 4)),
    says(4, "villager", ("suspect", 2), ("vote", 2)),
    says(5, "witch", ("saved", 6), ("trust", 2), ("vote", 3)),
)


def babble(rng, board):
    """A speech of any stances at all."""
    return Speech("", tuple(wild_stance(rng, board) for _ in range(rng.randrange(12))))


def babbling_turns(board, seed, deal=None):
    """Play at random, pausing with the game and each ask before it is answered."""
    rng, game = Random(seed), Game(Setup(board, seed, deal))
    while game.pending:
        ask = game.pending[0]
        yield game, ask
        talks = ask.takes_speech and rng.random() < 0.97
        game.submit(ask, Answer(babble(rng, board) if talks else rng.choice(ask.options)))


def babbled_log(board, seed):
    *_, (game, _) = babbling_turns(board, seed)
    return game.events
