"""The library's matches as rows that can be searched and filtered."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from moonhollow.players.spec import PlayerKind, parse_player
from moonhollow.records.index import ListedMatch
from moonhollow.records.summaries import Summary
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Words
from moonhollow.text.typed import folded
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.captions import board_label
from moonhollow_desktop.widgets.rows import ROOT, Index, Rows

COLUMNS = ("star", "date", "board", "role", "result", "opponents", "generation")
FILTERS: Mapping[str, Callable[[Summary], bool]] = {
    "mine": lambda match: match.person is not None,
    "won": lambda match: match.won is True,
    "lost": lambda match: match.won is False,
    "unfinished": lambda match: match.winner is None,
    "watched": lambda match: match.person is None and match.source is None,
    "imported": lambda match: match.source is not None,
    "forks": lambda match: match.is_fork,
}


class LibraryRows(Rows):
    def __init__(self, words: Words) -> None:
        super().__init__([words(f"replays.column.{name}") for name in COLUMNS])
        self.matches: Sequence[ListedMatch] = ()
        self.rows: list[ListedMatch] = []
        self.stars: set[str] = set()
        self._words = words
        self._cells: dict[tuple[str, float], list[str]] = {}

    def filter(self, search: str, kind: str, role: Role | None) -> None:
        """`kind` is `all`, `starred` or one of `FILTERS`."""
        terms = folded(search).split()

        def is_wanted(match: ListedMatch) -> bool:
            summary = match.summary
            if kind in FILTERS and not (summary and FILTERS[kind](summary)):
                return False
            if kind == "starred" and match.name not in self.stars:
                return False
            if role and not (summary and summary.role is role):
                return False
            text = folded(" ".join(self._texts(match))) if terms else ""
            return all(term in text for term in terms)

        self.beginResetModel()
        self.rows = list(filter(is_wanted, self.matches))
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = 0) -> str | QColor | None:
        match, column = self.rows[index.row()], COLUMNS[index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            if column == "star":
                return "★" if match.name in self.stars else "☆"
            return self._texts(match)[index.column() - 1]
        if role == Qt.ItemDataRole.ForegroundRole:
            return QColor(_colour(match, column))
        return None

    def _texts(self, match: ListedMatch) -> list[str]:
        """A cell for each column but the star."""
        if (key := (match.file, match.time)) not in self._cells:
            date = f"{datetime.fromtimestamp(match.time):%Y-%m-%d %H:%M}"
            unreadable = ["", "", self._words("replays.unreadable"), match.file, ""]
            self._cells[key] = [date, *(self._told(match.summary) if match.summary else unreadable)]
        return self._cells[key]

    def _told(self, match: Summary) -> list[str]:
        words = self._words
        board = board_label(words, match.board, len(match.names))
        role = words(f"roles.{match.role}.name") if match.role else "—"
        if match.winner is None:
            result = words("replays.filter.unfinished")
        else:
            outcome = {True: "won", False: "lost", None: match.winner}[match.won]
            result = words(f"replays.result.{'draw' if match.winner == 'draw' else outcome}")
        if match.is_fork:
            result = words("replays.fork", result=result)
        generation = "" if match.generation is None else str(match.generation)
        return [board, role, result, self._opponents(match), generation]

    def _opponents(self, match: Summary) -> str:
        if match.source is not None:
            return self._words("replays.people", id=match.source)
        others = [
            name if spec.kind is PlayerKind.BOT else f"{name} ({spec.profile or spec.name})"
            for name, spec in zip(match.names, map(parse_player, match.players), strict=True)
            if spec.kind not in (PlayerKind.PERSON, PlayerKind.RECORDED)
        ]
        return self._words("game.list.comma").join(others)


def _colour(match: ListedMatch, column: str) -> str:
    if column == "result":
        won = match.summary.won if match.summary else False
        return {True: theme.GREEN, False: theme.RED, None: theme.INK}[won]
    return {"star": theme.GOLD, "opponents": theme.MUTED}.get(column, theme.INK)
