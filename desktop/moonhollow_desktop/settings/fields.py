"""The small inputs of Settings, and reading what is typed into them."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QLineEdit, QSizePolicy

from moonhollow.providers.presets import PRESETS, Prices
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Remark
from moonhollow_desktop.widgets.fields import read_dollars, tick_box


class FieldNote(Remark):
    """A remark under a field, which can be selected and copied."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # A long address has nowhere to wrap, and must not widen the page.
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self.setSizePolicy(policy)


class EditableChoice(QComboBox):
    """A line to type in, with a list to pick from."""

    finished = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.line = QLineEdit()
        self.setLineEdit(self.line)
        self.setAccessibleName(name)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(14)
        completer = QCompleter(self.model(), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.setCompleter(completer)
        self.line.editingFinished.connect(self.finished)
        self.activated.connect(self.finished)

    def suggest(self, options: Iterable[str], text: str) -> None:
        self.clear()
        self.addItems(list(options))
        self.setCurrentIndex(self.findText(text))
        self.setEditText(text)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def setting_box(context: Context, section: str, setting: str) -> QCheckBox:
    """A tick box that saves one setting. Its label is the setting's name in that section."""
    label = context.words(f"{section}.{setting}")
    box = tick_box(label, is_ticked=getattr(context.settings, setting))
    box.toggled.connect(lambda on: context.change_settings(**{setting: on}))
    return box


def service_title(preset: str, words: Words) -> str:
    key = f"models.titles.{preset}"
    return words(key) if key in words.entries("models") else PRESETS[preset].title


def show_match_cost(prices: Prices, words: Words) -> str:
    if dollars := prices.match_cost:
        return words("models.about_dollars", dollars=max(dollars, 0.01))
    return words("models.free")


def read_cap(typed: str) -> float | None:
    if (cap := read_dollars(typed)) == 0:
        raise InputError("models.zero_cap")
    return cap


def problem_with(check: Callable[[str], object], typed: str, words: Words) -> str:
    """Why `check` refuses what is typed. Empty if it does not."""
    try:
        check(typed)
    except InputError as error:
        return error.message(words)
    return ""
