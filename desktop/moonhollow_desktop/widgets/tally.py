"""A counted ballot as rows: who got how many votes, and from whom."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from moonhollow.rules.ballots import SHERIFF_WEIGHT
from moonhollow.rules.events import BallotCounted
from moonhollow.rules.seats import Seat
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Label
from moonhollow_desktop.widgets.containers import grid


def tally_rows(ballot: BallotCounted, sheriff: Seat | None, narrator: Narrator) -> QGridLayout:
    words = narrator.words

    def voter_name(voter: Seat, target: Seat | None) -> str:
        name = narrator.seat(voter)
        if voter == sheriff and target is not None:
            name = words("table.sheriff_vote", seat=name, weight=SHERIFF_WEIGHT)
        return "\N{WORD JOINER}".join(name.replace(" ", "\N{NO-BREAK SPACE}"))

    lines = []
    for target, count in [*ballot.tally, (None, 0.0)]:
        voters = [voter_name(voter, target) for voter, choice in ballot.votes if choice == target]
        if not voters:
            continue
        colour = theme.GOLD if target in ballot.leaders else theme.INK
        name = narrator.seat(target) if target else words("table.abstained")
        cells = (
            Label(name, colour, 13, bold=True),
            Label(narrator.votes(count) if target else "", colour, 13, bold=True),
            Label(words("game.list.comma").join(voters), theme.MUTED, 13, wrap=True),
        )
        for cell in cells:
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
        lines.append(cells)
    return grid(lines, 10, 3, grow=[0, 0, 1])
