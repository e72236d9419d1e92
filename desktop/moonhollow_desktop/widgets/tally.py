"""A counted ballot as rows: who got how many votes, and from whom."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from moonhollow.rules.ballots import SHERIFF_WEIGHT
from moonhollow.rules.events import BallotCounted
from moonhollow.rules.seats import Seat
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Label


def tally_rows(ballot: BallotCounted, sheriff: Seat | None, narrator: Narrator) -> QGridLayout:
    words = narrator.words

    def voter_name(voter: Seat, target: Seat | None) -> str:
        name = narrator.seat(voter)
        if voter == sheriff and target is not None:
            name = words("table.sheriff_vote", seat=name, weight=SHERIFF_WEIGHT)
        return "\N{WORD JOINER}".join(name.replace(" ", "\N{NO-BREAK SPACE}"))

    grid = QGridLayout()
    grid.setVerticalSpacing(3)
    grid.setHorizontalSpacing(10)
    grid.setColumnStretch(2, 1)
    for line, (target, count) in enumerate([*ballot.tally, (None, 0.0)]):
        voters = [voter_name(voter, target) for voter, choice in ballot.votes if choice == target]
        if not voters:
            continue
        colour = theme.GOLD if target in ballot.leaders else theme.INK
        bold = theme.body_font(13, bold=True)
        cells = (
            Label(narrator.seat(target) if target else words("table.abstained"), colour, bold),
            Label(narrator.votes(count) if target else "", colour, bold),
            Label(
                words("game.list.comma").join(voters), theme.MUTED, theme.body_font(13), wrap=True
            ),
        )
        for place, cell in enumerate(cells):
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, line, place)
    return grid
