"""Players and boards, as the window calls them."""

from functools import partial

from moonhollow.arena.report import Report
from moonhollow.arena.tables import Tables
from moonhollow.players.spec import BOT, RANDOM
from moonhollow.providers.profiles import MOCK
from moonhollow.text.catalogue import Words
from moonhollow_desktop.widgets.captions import board_label


def player_label(words: Words, player: str) -> str:
    kind, _, which = player.partition("@")
    if player in (BOT, RANDOM, MOCK.name):
        return words(f"new_match.player.{player}")
    if kind == BOT:
        return words("arena_screen.generation", number=which)
    return which or player


def tables_of(report: Report, words: Words) -> Tables:
    board = report.run.contest.board
    label = board_label(words, board.name, len(board.roles))
    return Tables(report, words, partial(player_label, words), label)
