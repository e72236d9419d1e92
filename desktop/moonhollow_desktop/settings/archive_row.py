"""Exporting and importing all of the person's data."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from moonhollow.archive import Imported, SkillsOutcome, export_archive, import_archive
from moonhollow.background import in_background
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain
from moonhollow.text.typed import one_line
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, Remark, column, hint, row
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.files import ask_to_open, ask_to_save

QUEUE = "archive"
MOST_NAMED = 3


class ArchiveRow(QWidget):
    told = Signal()
    """An outcome has appeared beneath the buttons."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._words = words = context.words
        kinds = [words("settings.archive.files")]
        save, load = words("settings.archive.export"), words("settings.archive.import")
        self._buttons = (
            Button(save, lambda: ask_to_save(self, save, kinds, self._export, "data")),
            Button(load, lambda: ask_to_open(self, load, kinds, self._import)),
        )
        self._meter, self.outcome = Meter(words("settings.archive.working")), Remark(theme.GREEN)
        about = hint(words("settings.archive.hint"))
        controls = row(*self._buttons, about, spacing=10, grow=[0, 0, 1])
        self.setLayout(column(controls, self._meter, self.outcome))
        self._meter.fill(None)
        self.outcome.say()

    def _export(self, path: Path) -> None:
        folder, words = self._context.settings.data_path, self._words
        told = partial(words, "settings.archive.exported", path=path)
        self._start(lambda: told(matches=export_archive(folder, path)))

    def _import(self, path: Path) -> None:
        folder, words = self._context.settings.data_path, self._words
        self._start(lambda: "\n".join(_report(import_archive(folder, path), words)))

    def _start(self, work: Callable[[], str]) -> None:
        self.outcome.say()
        self._meter.spin()
        for button in self._buttons:
            button.setEnabled(False)
        self._context.spawn(self._carry_out(work))

    async def _carry_out(self, work: Callable[[], str]) -> None:
        """It goes on if Settings is left, and its outcome is then told wherever the person is."""
        try:
            told, colour = await in_background(work, QUEUE), theme.GREEN
        except (InputError, OSError) as error:
            told, colour = explain(error, self._words), theme.RED
        finally:
            if isValid(self):
                self._meter.fill(None)
                for button in self._buttons:
                    button.setEnabled(True)
        self._context.data_moved.emit()  # There may be new portraits.
        if isValid(self):
            self.outcome.say(told, colour)
            self.told.emit()
        else:
            self._context.notice.emit(told)


def _report(imported: Imported, words: Words) -> Iterator[str]:
    if imported.matches or imported.other_files:
        yield words("settings.archive.added", matches=imported.matches, others=imported.other_files)
    elif not (imported.has_new_progress or imported.skills is SkillsOutcome.TAKEN):
        yield words("settings.archive.nothing_new")
    if imported.has_new_progress:
        yield words("settings.archive.progress")
    if imported.skills is not SkillsOutcome.UNCHANGED:
        yield words(f"settings.archive.skills.{imported.skills}")
    if differing := imported.differing:
        names = words("game.list.comma").join(map(one_line, differing[:MOST_NAMED]))
        more = "…" * (len(differing) > MOST_NAMED)
        yield words("settings.archive.differing", count=len(differing), names=names + more)
