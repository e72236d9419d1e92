"""A bot always has a legal answer, and it follows from the seating and the turn alone."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from moonhollow.match.seating import turn_for
from moonhollow.players.bot import Bot
from moonhollow.players.bot.tactics import BENDS, TACTICS
from moonhollow.players.cast import Personality
from moonhollow.rules import events as ev
from moonhollow.rules.answers import check_answer
from moonhollow.rules.asks import HAND_KINDS, AskKind
from moonhollow.rules.boards import BOARDS, LEAGUE, PARTY, Board, Role
from moonhollow.rules.game import Setup
from moonhollow.rules.speech import Speech
from moonhollow.text.catalogue import Language
from tests.bot.table import Table, board_named, playing, sample
from tests.rules.wild import play_wildly, replay

ODD_DECKS = [
    "werewolf villager villager",
    "werewolf seer witch hunter",
    "werewolf werewolf seer seer witch witch villager",
    "werewolf werewolf hunter hunter guard doctor villager",
    "werewolf werewolf werewolf werewolf seer villager villager villager villager",
]


def without_words(answer):
    return answer.move.stances if isinstance(answer.move, Speech) else answer.move


@pytest.mark.parametrize("name", BOARDS)
def test_bots_finish_a_match_on_every_board(name):
    assert Table(Setup(BOARDS[name], 1), Language.ZH).play().game.result


@pytest.mark.parametrize("deck", ODD_DECKS)
@pytest.mark.parametrize("rules", [LEAGUE, PARTY], ids=["league", "party"])
def test_bots_finish_matches_on_odd_custom_boards(deck, rules):
    board = Board("custom", tuple(map(Role, deck.split())), rules)
    for seed in range(4):
        assert Table(Setup(board, seed)).play().game.result


def test_bots_answer_every_kind_of_ask_in_wild_matches():
    """Wild players say and do what no bot would, and reach ties that bots seldom do."""
    answered = Counter()
    small = Board.of(["white_wolf_king", "werewolf", "knight", "cupid", "hunter", "villager"])
    for seed in range(60):
        game, turns = play_wildly(seed, small if seed >= 40 else None)
        if len(game.setup.board.roles) > 12:
            continue
        table = Table(game.setup, list(Language)[seed % 2])
        for turn in replay(table.game, turns):
            for ask in turn.asks:
                answer = table.bots[ask.seat].decide(turn_for(table.game, ask))
                check_answer(ask, answer, game.setup.board)
                answered[ask.kind] += 1
    assert set(answered) == set(AskKind)


def test_any_tactics_play_a_legal_match():
    rng = Random(0)
    for seed in range(30):
        values = {name: rng.choice((0, rng.random(), 1)) for name in TACTICS}
        board = board_named(("classic9", "guard9", "village9")[seed % 3], bidding=seed % 4 == 0)
        assert Table(Setup(board, seed), skills=playing(**values)).play().game.result


def test_play_is_the_same_without_prose_and_in_the_other_language():
    for table in sample()[::3]:
        moves = [without_words(play.answer) for play in table.plays]
        for twin in (Table(table.setup, prose=False), Table(table.setup, Language.ZH)):
            assert [without_words(play.answer) for play in twin.play().plays] == moves


def test_a_fresh_bot_gives_the_same_answer():
    for table in sample()[::8]:
        for play in table.plays:
            assert Bot(play.seating).decide(play.turn) == play.answer


def test_a_bot_shown_an_earlier_turn_forgets_what_came_after():
    table = sample()[0]
    for play in reversed(table.plays):
        assert table.bots[play.seat].decide(play.turn) == play.answer


def test_every_decision_has_a_motive():
    plays = [play for table in sample() for play in table.plays]
    assert all(play.answer.motive for play in plays if play.turn.ask.kind not in HAND_KINDS)


def test_personalities_play_differently():
    assert set(BENDS) == set(Personality)
    assert len({frozenset(bends.items()) for bends in BENDS.values()}) == len(Personality)
    plays = [play for table in sample()[:4] for play in table.plays]

    def runs(personality):
        races = [play for play in plays if play.turn.ask.kind is AskKind.RUN]
        bots = ((Bot(replace(p.seating, personality=personality)), p.turn) for p in races)
        return sum(bot.decide(turn).move is not None for bot, turn in bots)

    assert runs(Personality.CAPTAIN) > runs(Personality.QUIET) + 5


def test_personalities_are_dealt_without_regard_to_role():
    setup = Setup(BOARDS["classic9"], 5)
    other_deal = replace(setup, deal=setup.roles[::-1])
    assert other_deal.roles != setup.roles
    assert Table(other_deal).seatings == Table(setup).seatings


def test_the_pack_never_splits_its_attack():
    votes = [vote for table in sample() for vote in table.all(ev.PackVoted)]
    assert votes
    assert all(len({target for _, target in vote.votes}) == 1 for vote in votes)
