"""A quiet table whose opponents say only what a test gives them, and where nobody ever dies."""

from dataclasses import replace

from moonhollow.players.random_player import RandomPlayer
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import DEFAULT_BOARD, Board, Role
from moonhollow.rules.speech import Speech
from moonhollow.text.catalogue import Language
from tests.window.hands import play_until, random_table

ME = 1


def plain_board(seats=9, **rules):
    roles = (Role.WEREWOLF, Role.WEREWOLF, Role.SEER, Role.WITCH, *[Role.VILLAGER] * (seats - 4))
    switches = {"sheriff": False, "open_floor": True} | rules
    return Board("custom", roles, replace(DEFAULT_BOARD.rules, **switches))


def remark(seat, text, *stances):
    return ev.Spoke(seat, AskKind.REMARK, Speech(text, stances))


def harmless(ask):
    return ask.harmless


def asked_for(kind):
    return lambda table: table.dialog and table.dialog.ask.kind is kind


def at_remark(count):
    """That many have been made today, and the last is on the table."""

    def stop(table):
        is_day = table.shown.knowledge.phase == "talk"
        return is_day and len(table.shown.remarks) == count and table.table.bubbles.latest

    return stop


def follow_script(monkeypatch, script):
    """The script is of `Spoke` events, in order. One whose speech is an act is that act."""

    def decide(_, turn):
        ask = turn.ask
        line = next((line for line in script if line not in turn.view.events), None)
        is_over = any(isinstance(event, ev.SelfDestructed) for event in turn.view.events)
        if line and line.seat == ask.seat and not is_over:
            if ask.kind is line.kind:
                return Answer(line.speech)
            if ask.kind is AskKind.HAND:
                return Answer(Act.RAISE_HAND)
        return Answer(ask.harmless)

    monkeypatch.setattr(RandomPlayer, "decide", decide)


async def sit_among(window, stop, board, role, watch):
    language = Language(window.context.words.language)
    plan = random_table(board or plain_board(), seed=2, seat=ME, role=role, language=language)
    window.routes.start(replace(plan, watch=watch))
    return await play_until(window, stop, harmless)
