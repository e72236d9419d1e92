"""Taking what has been learned elsewhere, and bringing it in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from moonhollow.files import write_atomically
from moonhollow.learning.backup import export_store, import_store
from moonhollow.learning.reports.agent_skills import export_agent_skills
from moonhollow.learning.reports.changes import drift_csv
from moonhollow.learning.store import Store
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import Desk, Page
from moonhollow_desktop.academy.parts import tile
from moonhollow_desktop.academy.snapshot import Snapshot
from moonhollow_desktop.widgets.basics import Button, column, framed, prose, row, scrolling
from moonhollow_desktop.widgets.emblems import emblem
from moonhollow_desktop.widgets.files import ask_for_folder, ask_to_open, ask_to_save
from moonhollow_desktop.widgets.sheet import Confirmation

_JSON = ["JSON (*.json)"]
_CSV = ["CSV (*.csv)"]
_ICONS = {"export": "quill", "import": "villager", "drift": "compass", "skills": "book"}


class FilesPage(Page):
    name = "files"
    icon = "quill"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        errands: dict[str, Callable[[str], None]] = {
            "export": lambda title: ask_to_save(self, title, _JSON, self.export_to, "skills"),
            "import": lambda title: ask_to_open(self, title, _JSON, self.import_from),
            "drift": lambda title: ask_to_save(self, title, _CSV, self.save_drift, "drift"),
            "skills": lambda title: ask_for_folder(self, title, self.save_skills),
        }
        tiles = [self._tile(key, errand) for key, errand in errands.items()]
        self.setLayout(column(scrolling(framed(column(*tiles, None)))))

    def present(self, snapshot: Snapshot) -> None:
        """Nothing here depends on the store."""

    def export_to(self, path: Path) -> None:
        self._write(path, lambda store: export_store(store, path))

    def save_drift(self, path: Path) -> None:
        self._write(path, lambda store: write_atomically(path, drift_csv(store).encode()))

    def save_skills(self, folder: Path) -> None:
        self._write(folder, partial(export_agent_skills, folder=folder, words=self.words))

    def import_from(self, path: Path) -> None:
        desk, words = self.desk, self.words

        def tell(kept: Path | None) -> str:
            return words(f"academy.files.{'replaced' if kept else 'imported'}", path=kept)

        def bring_in() -> None:
            desk.do(lambda store: import_store(store, path), tell, alone=True)

        Confirmation(desk.screen, words, "academy.import", bring_in, name=path.name).open()

    def _write(self, path: Path, work: Callable[[Store], object]) -> None:
        told = self.words("learning.cli.written", path=path)
        self.desk.do(work, lambda _: told)

    def _tile(self, key: str, errand: Callable[[str], None]) -> QWidget:
        title, body, act = (
            self.words(f"academy.files.{key}.{part}") for part in ("title", "body", "button")
        )
        told = column(prose(title, bold=True), prose(body, theme.MUTED, 13), spacing=2)
        button = Button(act, lambda: errand(title))
        button.setAccessibleName(title)
        button.setMinimumWidth(110)
        line = row(emblem(self, _ICONS[key], theme.GOLD, 36), told, button, spacing=16)
        line.setStretch(1, 1)
        return tile(line)
