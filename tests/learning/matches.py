"""Finished matches to learn from."""

from functools import cache

from moonhollow.analysis.review import Effort
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, seat_players
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer
from moonhollow.rules.game import Setup
from moonhollow.text.catalogue import Language

BRIEF = Effort(decisions=2, rounds=2, hindsight_rounds=1)


@cache
def match():
    header = cast_table(Setup(seed=1), Language.EN, {})
    return play_match(header, seat_players(header, prose=False))


def scripted(setup, moves):
    """Every ask of a kind gets that kind's move, where it is legal, or else the harmless one."""
    recorder = Recorder(cast_table(setup, Language.EN, {}))
    while recorder.game.pending:
        ask = recorder.game.pending[0]
        move = moves.get(ask.kind)
        recorder.submit(ask, Answer(move if move in ask.options else ask.harmless))
    return recorder.record
