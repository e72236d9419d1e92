"""The Matches tab: the library's list, with search, stars and deleting."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from moonhollow.files import move
from moonhollow.players.spec import PlayerKind, parse_player
from moonhollow.records.index import ListedMatch
from moonhollow.records.library import delete, set_star, starred
from moonhollow.records.summaries import Summary
from moonhollow.rules.boards import Role
from moonhollow.showing.captions import board_label, role_options
from moonhollow.text.catalogue import Words
from moonhollow.text.typed import folded
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.widgets.basics import ENTER_KEYS, Button, column, hint, row
from moonhollow_desktop.widgets.choices import levels_label
from moonhollow_desktop.widgets.fields import DropDown, line, on_change
from moonhollow_desktop.widgets.rows import ROOT, Index, Rows, press_on, row_table

COLUMNS = ("star", "date", "board", "role", "result", "opponents", "level", "generation")
FILTERS: Mapping[str, Callable[[Summary], bool]] = {
    "mine": lambda match: match.person is not None,
    "won": lambda match: match.won is True,
    "lost": lambda match: match.won is False,
    "unfinished": lambda match: match.winner is None,
    "friends": lambda match: PlayerKind.GUEST in match.players,
    "watched": lambda match: (
        not (match.person or match.source or PlayerKind.GUEST in match.players)
    ),
    "imported": lambda match: match.source is not None,
    "forks": lambda match: match.is_fork,
}
_EMS = {
    "star": 2.6,
    "date": 9.6,
    "board": 8,
    "role": 6.5,
    "result": 9,
    "level": 5.5,
    "generation": 6,
}


class LibraryRows(Rows):
    """The library's matches as rows that can be searched and filtered."""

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
            unreadable = ["", "", self._words("replays.unreadable"), match.file, "", ""]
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
        levels = levels_label(words, match.levels)
        generation = "" if match.generation is None else str(match.generation)
        return [board, role, result, self._opponents(match), levels, generation]

    def _opponents(self, match: Summary) -> str:
        if match.source is not None:
            return self._words("replays.people", id=match.source)
        by_name = PlayerKind.BOT, PlayerKind.GUEST
        others = [
            name if spec.kind in by_name else f"{name} ({spec.profile or spec.name})"
            for name, spec in zip(match.names, map(parse_player, match.players), strict=True)
            if spec.kind not in (PlayerKind.PERSON, PlayerKind.RECORDED)
        ]
        return self._words("game.list.comma").join(others)


def _colour(match: ListedMatch, column: str) -> str:
    if column == "result":
        won = match.summary.won if match.summary else False
        return {True: theme.GREEN, False: theme.RED, None: theme.INK}[won]
    return {"star": theme.GOLD, "opponents": theme.MUTED}.get(column, theme.INK)


class LibraryPage(QWidget):
    opened = Signal(object)
    resumed = Signal(object)
    changed = Signal()
    """The library's files have changed."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._library = context, context.library
        self._words = words = context.words
        self._deleted: list[tuple[Path, Path]] = []
        self.list = LibraryRows(words)
        self.table = self._table()
        self.search = line(words("replays.search"), words("replays.search"))
        self.search.setClearButtonEnabled(True)
        kinds = [(kind, words(f"replays.filter.{kind}")) for kind in ("all", "starred", *FILTERS)]
        self.kind = DropDown(words("replays.filter.title"), kinds)
        roles = [(None, words("replays.any_role")), *role_options(words)]
        self.role = DropDown[Role | None](words("replays.column.role"), roles)
        self.count = hint()
        self.undo = Button(words("replays.undo"), self._undo, "quiet")
        self.star = Button(words("replays.star"), self._toggle_star)
        self.delete = Button(words("replays.delete"), self._delete)
        self.resume = Button(words("replays.continue"), lambda: self.resumed.emit(self._path()))
        self.open = Button(words("replays.open"), lambda: self.opened.emit(self._path()), "primary")
        buttons = row(
            self.count, self.undo, self.star, self.delete, self.resume, self.open, grow=[1]
        )
        self.setLayout(column(row(self.search, self.kind, self.role), self.table, buttons))

        self._keep_search_for_return()
        on_change(self._filter, self.search, self.kind, self.role)
        self.table.selectionModel().currentRowChanged.connect(self._offer_actions)
        self.table.clicked.connect(self._clicked)
        self.table.doubleClicked.connect(self._double_clicked)
        press_on(self.table, [Qt.Key.Key_Delete], self.delete)
        press_on(self.table, [Qt.Key.Key_S], self.star)
        press_on(self.table, ENTER_KEYS, self.open)
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo.click)
        self._offer_actions()

    @property
    def chosen(self) -> ListedMatch | None:
        index = self.table.currentIndex()
        return self.list.rows[index.row()] if index.isValid() else None

    def show_matches(self, matches: Sequence[ListedMatch]) -> None:
        self.list.matches, self.list.stars = matches, starred(self._library)
        self._filter()

    def _keep_search_for_return(self) -> None:
        """It is kept only while a match is open, or it would hide those that are played next."""
        kept = Draft(self._context, "replays", tuple[str, str, Role | None])
        if search := kept.read():
            self.search.setText(search[0])
            self.kind.prefer(search[1])
            self.role.prefer(search[2])
            kept.keep(None)
        self.opened.connect(
            lambda: kept.keep((self.search.text(), self.kind.value, self.role.value))
        )

    def _table(self) -> QTableView:
        table = row_table(self._words("replays.title"), self.list, 2.4)
        header, em = table.horizontalHeader(), theme.body_font().pixelSize()
        for place, name in enumerate(COLUMNS):
            header.resizeSection(place, round(_EMS.get(name, 10) * em))
        header.setSectionResizeMode(COLUMNS.index("opponents"), QHeaderView.ResizeMode.Stretch)
        return table

    def _filter(self) -> None:
        """The selection stays on its match, or failing that in its place."""
        chosen, place = self.chosen, max(0, self.table.currentIndex().row())
        scrolled = self.table.verticalScrollBar().value()
        self.list.filter(self.search.text(), self.kind.value, self.role.value)
        rows = self.list.rows
        same = (i for i, match in enumerate(rows) if chosen and match.file == chosen.file)
        self.table.selectRow(min(next(same, place), len(rows) - 1))
        self.table.verticalScrollBar().setValue(scrolled)
        key = "replays.count" if self.list.matches else "replays.none_yet"
        self.count.setText(self._words(key, count=len(rows), total=len(self.list.matches)))
        self._offer_actions()

    def _offer_actions(self) -> None:
        chosen = self.chosen
        for button in (self.star, self.delete, self.open):
            button.setEnabled(chosen is not None)
        is_starred = chosen is not None and chosen.name in self.list.stars
        self.star.setText(self._words("replays.unstar" if is_starred else "replays.star"))
        self.resume.setVisible(chosen is not None and chosen.is_in_play)
        self.undo.setVisible(bool(self._deleted))

    def _path(self) -> Path:
        return self._library.folder / (self.chosen.file if self.chosen else "")

    def _clicked(self, index: QModelIndex) -> None:
        if COLUMNS[index.column()] == "star":
            self._toggle_star()

    def _double_clicked(self, index: QModelIndex) -> None:
        if COLUMNS[index.column()] != "star":
            self.open.click()

    def _toggle_star(self) -> None:
        name = self._path().stem
        with self._context.reporting():
            set_star(self._library, name, on=name not in self.list.stars)
        self.show_matches(self.list.matches)

    def _delete(self) -> None:
        path, chosen = self._path(), self.chosen
        with self._context.reporting():
            self._deleted.append((delete(self._library, path), path))
            self.show_matches([match for match in self.list.matches if match is not chosen])
            self.changed.emit()

    def _undo(self) -> None:
        if self._deleted:
            binned, path = self._deleted.pop()
            with self._context.reporting():
                move(binned, path)
            self.changed.emit()
