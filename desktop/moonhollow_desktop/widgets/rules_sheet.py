"""The rules of one board, as its switches set them."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from moonhollow.rules.boards import Board, Role
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow_desktop.art.cards import ROLE_COLOURS
from moonhollow_desktop.widgets.basics import Button
from moonhollow_desktop.widgets.reader import Reader
from moonhollow_desktop.widgets.sheet import Sheet


def rules_sheet(screen: QWidget, words: Words, board: Board) -> Sheet:
    page = Reader(words("rules.title"))
    page.setMinimumHeight(min(640, screen.height() - 220))

    def section(title: str, *paragraphs: str) -> None:
        page.write_title(words(f"rules.heading.{title}"))
        for text in paragraphs:
            page.paragraph(5)
            page.write(text)

    section("goal", *(words(f"rules.{key}") for key in _goal(board)))
    section("roles", Narrator(words, {}).deck(board))
    for role in dict.fromkeys(board.roles):
        page.paragraph(5)
        page.write(words(f"roles.{role}.name"), ROLE_COLOURS[role], bold=True)
        page.write("  " + words(f"roles.{role}.power"))
    section("night", *(words(f"rules.{key}") for key in _night(board)))
    section("day", *(words(f"rules.{key}", rounds=board.rules.talk_rounds) for key in _day(board)))
    section("keys", words("rules.keys"))
    page.moveCursor(page.textCursor().MoveOperation.Start)
    close = Button(words("app.close"), kind="primary")
    return Sheet(screen, words("rules.title"), page, [close], width=720)


def _goal(board: Board) -> Iterator[str]:
    yield "goal"
    yield f"wolves_win.{board.rules.wolves_win}"
    if board.rules.wolves_win_by_outnumbering:
        yield "outnumbering"
    if Role.WITCH in board.roles:
        yield "both_fall"
    yield "draw"


def _night(board: Board) -> Iterator[str]:
    yield "night"
    if Role.WITCH in board.roles:
        yield "potions"
        yield f"self_save.{board.rules.witch_self_save}"
        if Role.GUARD in board.roles:
            yield "clash"


def _day(board: Board) -> Iterator[str]:
    rules = board.rules
    if rules.sheriff:
        yield "sheriff"
    yield "bidding" if rules.bidding else "order"
    if rules.talk_rounds > 1:
        yield "rounds"
    yield "vote"
    yield "revote_all" if rules.tied_players_vote else "revote_others"
    if rules.self_vote:
        yield "self_vote"
    yield "roles_shown" if rules.reveal_roles else "roles_hidden"
    if rules.last_words:
        yield "last_words"
    if rules.self_destruct:
        yield "self_destruct"
