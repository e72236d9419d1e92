"""File dialogs that do not block the window."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def ask_to_open(
    parent: QWidget, title: str, kinds: list[str], then: Callable[[Path], None]
) -> None:
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters(kinds)
    _open(dialog, then)


def ask_to_save(
    parent: QWidget, title: str, kinds: list[str], then: Callable[[Path], None], about: str = ""
) -> None:
    """Each kind is a name filter with one suffix, such as `Markdown (*.md)`.

    The words of `about` go into the name that is suggested.
    """

    def suffix(kind: str) -> str:
        return kind.rpartition(".")[2].rstrip(")")

    stem = "-".join(["moonhollow", *re.findall(r"\w+", about)])
    dialog = QFileDialog(parent, title, str(Path.home() / stem))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix(kinds[0]))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffix(kind)))
    dialog.setNameFilters(kinds)
    _open(dialog, then)


def ask_for_folder(
    parent: QWidget, title: str, then: Callable[[Path], None], start: Path | None = None
) -> None:
    dialog = QFileDialog(parent, title, str(start or Path.home()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _open(dialog, then)


def _open(dialog: QFileDialog, then: Callable[[Path], None]) -> None:
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
