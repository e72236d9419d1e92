"""What a caller plainly meant is done, and anything else is refused in a sentence."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from moonhollow import (
    Answer,
    Board,
    Game,
    Role,
    RuleError,
    Rules,
    Setup,
    Speech,
    Stance,
    StanceKind,
    WolvesWin,
    advise,
    load,
    play,
)
from moonhollow.records.library import Library
from moonhollow.records.playthrough import play_through
from moonhollow.records.table_records import TableRecord
from tests.cli.test_commands import party_record

DECK = {Role.WEREWOLF: 2, Role.SEER: 1, Role.VILLAGER: 4}


def test_switches_and_roles_given_as_text_are_converted():
    rules = Rules(wolves_win="Parity", sheriff="false", talk_rounds="２", bidding=np.True_)
    assert rules.wolves_win is WolvesWin.PARITY
    assert (rules.sheriff, rules.talk_rounds, rules.bidding is True) == (False, 2, True)
    board, listed = Board.of(DECK), ["wolf", "狼人", "Seer", *["villager"] * 4]
    assert Board.of({"werewolves": 2, "seer": 1, "villagers": 4}) == board
    assert Board.of(listed) == Board("custom", listed) == board
    assert Setup(board, np.int64(3), listed) == Setup(board, 3, board.roles)
    assert play(Board("custom", listed), seed=1).winner


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: Rules(sheriff="maybe"), "sheriff cannot be 'maybe'"),
        (lambda: Rules(wolves_win="majority"), "slaughter, parity"),
        (lambda: Rules(last_words=None), "last_words cannot be None"),
        (lambda: Board.of(DECK | {"vampire": 1}), "no role called 'vampire'"),
        (lambda: Board.of({Role.VILLAGER: 5}), "at least one werewolf"),
        (lambda: Board.of(DECK | {Role.SEER: 1.5}), "not float"),
        (lambda: Board.of(DECK, {"sheriff": False}), "Board.rules must be"),
        (lambda: Setup("classic9"), "Setup.board must be"),
    ],
)
def test_a_mistake_is_told_in_a_sentence(make, told):
    with pytest.raises(RuleError, match=told) as refusal:
        make()
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (3, "must be of type Answer, not int"),
        (Answer(np.int64(3)), "not numpy.int64"),
        (Answer(Speech("a", [])), "stances must be of type tuple"),
        (Answer(Speech("a", (Stance(StanceKind.VOTE, np.int64(3)),))), "Stance.seat must be"),
    ],
)
def test_a_players_wrong_type_is_named(answer, told, caplog):
    class Clumsy:
        def __init__(self, seating): ...

        def decide(self, turn):
            return answer

    assert play("party6", seed=1, village=Clumsy, wolves="random").fallbacks
    assert told in caplog.text


def test_seats_are_read_as_people_unless_they_are_known_to_be_bots(home):
    def is_read_as(among, view):
        view = replace(view, events=view.events[:-2])  # The ending shows every card.
        other = "bots" if among == "people" else "people"
        return advise(view) == advise(view, among=among) != advise(view, among=other)

    record = party_record()
    record["events"].insert(2, {"type": "speech", "day": 1, "seat": 1, "claim": "seer"})
    imported = load(Library(home).add(play_through(TableRecord.model_validate(record))))
    assert is_read_as("people", imported.view(5))
    assert is_read_as("bots", play("classic9", seed=1).view(1))
    assert not Game(Setup()).view(1).among_bots


def test_a_match_is_played_on_one_blas_thread_among_bots():
    seen = set()

    class Watcher:
        def __init__(self, seating): ...

        def decide(self, turn):
            if not seen:
                pools = (pool for pool in threadpool_info() if pool["user_api"] == "blas")
                seen.update((pool["num_threads"], turn.view.among_bots) for pool in pools)
            return Answer(turn.ask.harmless)

    play("classic9", seed=1, seats={1: Watcher})
    assert seen == {(1, True)}
