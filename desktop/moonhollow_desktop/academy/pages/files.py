"""The Academy's page for exporting and importing what has been learned."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from moonhollow.files import write_atomically
from moonhollow.learning.backup import export_store, import_store
from moonhollow.learning.reports.exports import drift_csv, export_agent_skills
from moonhollow.learning.store import Store
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, StoreSnapshot
from moonhollow_desktop.academy.parts import tile
from moonhollow_desktop.widgets.basics import Button, column, framed, prose, row, scrolling
from moonhollow_desktop.widgets.emblems import emblem
from moonhollow_desktop.widgets.files import ask_for_folder, ask_to_open, ask_to_save
from moonhollow_desktop.widgets.sheet import Confirmation

_JSON = ["JSON (*.json)"]
_CSV = ["CSV (*.csv)"]
_ICONS = {"export": "quill", "import": "villager", "drift": "compass", "skills": "book"}


class FilesPage(AcademyPage):
    name = "files"
    icon = "quill"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        actions: dict[str, Callable[[str], None]] = {
            "export": lambda title: ask_to_save(self, title, _JSON, self.export_to, "skills"),
            "import": lambda title: ask_to_open(self, title, _JSON, self.import_from),
            "drift": lambda title: ask_to_save(self, title, _CSV, self.save_drift, "drift"),
            "skills": lambda title: ask_for_folder(self, title, self.save_skills),
        }
        tiles = [self._tile(key, action) for key, action in actions.items()]
        self.setLayout(column(scrolling(framed(column(*tiles, None)))))

    def present(self, snapshot: StoreSnapshot) -> None:
        """Nothing here depends on the store."""

    def export_to(self, path: Path) -> None:
        self._write(path, lambda store: export_store(store, path))

    def save_drift(self, path: Path) -> None:
        self._write(path, lambda store: write_atomically(path, drift_csv(store).encode()))

    def save_skills(self, folder: Path) -> None:
        self._write(folder, partial(export_agent_skills, folder=folder, words=self.words))

    def import_from(self, path: Path) -> None:
        session, words = self.session, self.words

        def tell(kept: Path | None) -> str:
            return words(f"academy.files.{'replaced' if kept else 'imported'}", path=kept)

        def bring_in() -> None:
            session.do(lambda store: import_store(store, path), tell, alone=True)

        Confirmation(session.screen, words, "academy.import", bring_in, name=path.name).open()

    def _write(self, path: Path, work: Callable[[Store], object]) -> None:
        told = self.words("learning.cli.written", path=path)
        self.session.do(work, lambda _: told)

    def _tile(self, key: str, action: Callable[[str], None]) -> QWidget:
        title, body, act = (
            self.words(f"academy.files.{key}.{part}") for part in ("title", "body", "button")
        )
        told = column(prose(title, bold=True), prose(body, theme.MUTED, 13), spacing=2)
        button = Button(act, lambda: action(title))
        button.setAccessibleName(title)
        button.setMinimumWidth(110)
        picture = emblem(self, _ICONS[key], theme.GOLD, 36)
        return tile(row(picture, told, button, spacing=16, grow=[0, 1]))
