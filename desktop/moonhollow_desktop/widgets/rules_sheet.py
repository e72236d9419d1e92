"""The How to play sheet."""

from PySide6.QtWidgets import QWidget

from moonhollow.rules.boards import Board
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.showing.rule_sheet import rule_sections
from moonhollow.text.catalogue import Words
from moonhollow_desktop.widgets.reader import Reader
from moonhollow_desktop.widgets.sheet import Sheet, reading_sheet


def rules_sheet(screen: QWidget, words: Words, board: Board) -> Sheet:
    page = Reader(words("rules.title"))
    page.setMinimumHeight(min(640, screen.height() - 220))

    for heading, texts in (rule_sections(board, words) | {"keys": [words("rules.keys")]}).items():
        page.write_title(words(f"rules.heading.{heading}"))
        for text in texts:
            page.paragraph(5, text)
        for role in dict.fromkeys(board.roles) if heading == "roles" else ():
            page.paragraph(5, words(f"roles.{role}.name"), ROLE_COLOURS[role], bold=True)
            page.write("  " + words(f"roles.{role}.power"))
    page.rewind()
    return reading_sheet(screen, words, words("rules.title"), page, 720)
