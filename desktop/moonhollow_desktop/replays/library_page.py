"""The Matches tab: the library's list, with search, stars and deleting."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from moonhollow.files import move
from moonhollow.records import library_actions
from moonhollow.records.index import ListedMatch
from moonhollow.rules.boards import Role
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.replays.library_rows import COLUMNS, FILTERS, LibraryRows
from moonhollow_desktop.widgets.basics import ENTER_KEYS, Button, DropDown, column, hint, row
from moonhollow_desktop.widgets.fields import line
from moonhollow_desktop.widgets.rows import row_table

_EMS = {"star": 2.6, "date": 9.6, "board": 8, "role": 6.5, "result": 9, "generation": 6}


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
        roles = [(role, words(f"roles.{role}.name")) for role in Role]
        any_role = (None, words("replays.any_role"))
        self.role = DropDown[Role | None](words("replays.column.role"), [any_role, *roles])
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
        self.search.textChanged.connect(self._filter)
        self.kind.currentIndexChanged.connect(self._filter)
        self.role.currentIndexChanged.connect(self._filter)
        self.table.selectionModel().currentRowChanged.connect(self._offer_actions)
        self.table.clicked.connect(self._clicked)
        self.table.doubleClicked.connect(self._double_clicked)
        keys = {Qt.Key.Key_Delete: self.delete, Qt.Key.Key_S: self.star}
        for key, button in (keys | dict.fromkeys(ENTER_KEYS, self.open)).items():
            QShortcut(
                QKeySequence(key), self.table, button.click, Qt.ShortcutContext.WidgetShortcut
            )
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo.click)
        self._offer_actions()

    @property
    def chosen(self) -> ListedMatch | None:
        index = self.table.currentIndex()
        return self.list.rows[index.row()] if index.isValid() else None

    def show_matches(self, matches: Sequence[ListedMatch]) -> None:
        self.list.matches, self.list.stars = matches, library_actions.starred(self._library)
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
        place = next(
            (i for i, match in enumerate(rows) if chosen and match.file == chosen.file), place
        )
        self.table.selectRow(min(place, len(rows) - 1))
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
            library_actions.set_star(self._library, name, on=name not in self.list.stars)
        self.show_matches(self.list.matches)

    def _delete(self) -> None:
        path, chosen = self._path(), self.chosen
        with self._context.reporting():
            self._deleted.append((library_actions.delete(self._library, path), path))
            self.show_matches([match for match in self.list.matches if match is not chosen])
            self.changed.emit()

    def _undo(self) -> None:
        if self._deleted:
            binned, path = self._deleted.pop()
            with self._context.reporting():
                move(binned, path)
            self.changed.emit()
