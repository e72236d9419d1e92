"""The Academy's pages on which the user wipes, exports or imports what has been learned."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from moonhollow.files import write_atomically
from moonhollow.learning.backup import export_store, import_store
from moonhollow.learning.privacy import forget_person, watch_person
from moonhollow.learning.reports.exports import drift_csv, export_agent_skills
from moonhollow.learning.store import Store
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, ListPage, StoreSnapshot
from moonhollow_desktop.academy.parts import tile
from moonhollow_desktop.widgets.basics import Button, column, named, prose, row
from moonhollow_desktop.widgets.containers import Scroller, framed
from moonhollow_desktop.widgets.emblems import emblem
from moonhollow_desktop.widgets.fields import tick_box
from moonhollow_desktop.widgets.files import ask_for_folder, ask_to_open, ask_to_save

_JSON = ["JSON (*.json)"]
_CSV = ["CSV (*.csv)"]
_ICONS = {"export": "quill", "import": "villager", "drift": "compass", "skills": "book"}


class HabitsPage(ListPage):
    """The person's habits, which can be wiped or turned off."""

    name = "habits"
    icon = "eye"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        words = self.words
        self.switch = tick_box(words("academy.habits.switch"))
        self.switch.clicked.connect(lambda on: session.do(lambda store: watch_person(store, on=on)))
        self.wipe = Button(words("academy.habits.wipe"), self._ask_to_wipe, "danger")
        self.setLayout(column(self.list, row(self.switch, None, self.wipe)))

    def present(self, snapshot: StoreSnapshot) -> None:
        standing, *habits = snapshot.habits
        self.switch.setChecked(snapshot.habits_are_on)
        self.wipe.setEnabled(snapshot.matches_remembered > 0)
        rows = [partial(self._row, habit) for habit in habits]
        self.show_rows([partial(prose, standing), *rows] if rows else [], standing)

    def _row(self, habit: str) -> QWidget:
        return tile(row(emblem(self, "eye", theme.VIOLET, 30), prose(habit), spacing=14))

    def _ask_to_wipe(self) -> None:
        told = self.words("academy.habits.wiped")
        wipe = partial(self.session.do, forget_person, lambda _: told)
        self.confirm("academy.wipe", wipe)


class FilesPage(AcademyPage):
    """Exports and imports what has been learned."""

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
        self.setLayout(column(Scroller(framed(column(*tiles, None)))))

    def export_to(self, path: Path) -> None:
        self._write(path, lambda store: export_store(store, path))

    def save_drift(self, path: Path) -> None:
        self._write(path, lambda store: write_atomically(path, drift_csv(store).encode()))

    def save_skills(self, folder: Path) -> None:
        self._write(folder, partial(export_agent_skills, folder=folder, words=self.words))

    def import_from(self, path: Path) -> None:
        words = self.words

        def tell(kept: Path | None) -> str:
            return words(f"academy.files.{'replaced' if kept else 'imported'}", path=kept)

        def bring_in() -> None:
            self.session.do(lambda store: import_store(store, path), tell, alone=True)

        self.confirm("academy.import", bring_in, name=path.name)

    def _write(self, path: Path, work: Callable[[Store], object]) -> None:
        told = self.words("learning.cli.written", path=path)
        self.session.do(work, lambda _: told)

    def _tile(self, key: str, action: Callable[[str], None]) -> QWidget:
        title, body, act = (
            self.words(f"academy.files.{key}.{part}") for part in ("title", "body", "button")
        )
        told = column(prose(title, bold=True), prose(body, theme.MUTED, 13), spacing=2)
        button = named(Button(act, lambda: action(title)), title)
        button.setMinimumWidth(110)
        picture = emblem(self, _ICONS[key], theme.GOLD, 36)
        return tile(row(picture, told, button, spacing=16, grow=[0, 1]))
