"""The greetings as one page of the stage, for a table that has no room for their bubbles."""

from collections.abc import Mapping

from moonhollow.rules.seats import Seat
from moonhollow_desktop.table.pages import PageContext
from moonhollow_desktop.table.stage import Page
from moonhollow_desktop.widgets.basics import column, heading, prose, row
from moonhollow_desktop.widgets.containers import grid


class GreetingsPage(Page):
    width_wanted = 560

    def __init__(self, lines: Mapping[Seat, str], context: PageContext) -> None:
        super().__init__()
        said = [(context.faces[seat].name, text) for seat, text in lines.items()]
        rows = grid(((heading(name, 15), prose(text)) for name, text in said), 12, 4, grow=[0, 1])
        told = " ".join(f"{name}: {text}" for name, text in said)
        onward = context.next_button()
        onward.setStyleSheet("QPushButton[kind] { padding: 0 2px; }")
        self.hold(column(rows, row(None, onward), spacing=0), told)
