"""The controls for sound: the volume, and the switches for the music and the cues."""

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QIcon, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, Label, column, named, row, set_tip
from moonhollow_desktop.widgets.containers import Panel
from moonhollow_desktop.widgets.fields import tick_box

SAVE_AFTER_MS = 500
SAMPLE_EVERY_MS = 250
ICON = 18


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change what passes under the pointer."""
        event.ignore()


class VolumeSlider(QWidget):
    """It is heard as it moves, and saved once it has come to rest."""

    def __init__(self, context: Context, words: Words) -> None:
        super().__init__()
        self._context = context
        self.slider = named(_Slider(Qt.Orientation.Horizontal), words("settings.volume"))
        self.slider.setRange(0, 100)
        self.slider.setSingleStep(5)
        self.slider.setValue(context.settings.volume)
        self.slider.setMinimumWidth(130)
        self.slider.valueChanged.connect(self._move)
        self._percent = Label(f"{context.settings.volume}%")
        self._percent.setFixedWidth(self._percent.fontMetrics().horizontalAdvance("100%") + 2)
        self._saving = QTimer(self, singleShot=True, interval=SAVE_AFTER_MS)
        self._saving.timeout.connect(self._save)
        self._sampled = QTimer(self, singleShot=True, interval=SAMPLE_EVERY_MS)
        title = Label(words("settings.volume"), theme.MUTED)
        self.setLayout(row(title, self.slider, self._percent, spacing=10, grow=[0, 1]))

    def hideEvent(self, event: QHideEvent) -> None:
        if self._saving.isActive():
            self._save()

    def _move(self, volume: int) -> None:
        self._percent.setText(f"{volume}%")
        self._context.audio.set_volume(volume)
        self._saving.start()
        if not self._sampled.isActive():
            self._sampled.start()
            self._context.audio.play_sample()

    def _save(self) -> None:
        self._saving.stop()
        self._context.change_settings(volume=self.slider.value())


def sound_switches(context: Context, words: Words) -> list[QCheckBox]:
    return [_switch(context, words, setting) for setting in ("music", "sounds")]


def _switch(context: Context, words: Words, setting: str) -> QCheckBox:
    box = tick_box(words(f"settings.{setting}"), is_ticked=getattr(context.settings, setting))
    box.toggled.connect(lambda on: context.change_settings(**{setting: on}))
    return box


class VolumePopUp(Panel):
    """Escape, or a click elsewhere, closes it."""

    def __init__(self, owner: QWidget, context: Context, words: Words) -> None:
        super().__init__(owner, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(words("settings.sound"))
        self.volume = VolumeSlider(context, words)
        self.switches = sound_switches(context, words)
        self.hold(
            column(self.volume, row(*self.switches, None, spacing=20), spacing=10), "note", 14
        )

    def open_beside(self, anchor: QWidget) -> None:
        """Below it, or else above, and within its window."""
        self.adjustSize()
        window, corner = anchor.window(), anchor.mapTo(anchor.window(), QPoint())
        left = min(corner.x(), window.width() - self.width() - 8)
        top = corner.y() + anchor.height() + 4
        if top + self.height() > window.height():
            top = corner.y() - self.height() - 4
        self.move(window.mapToGlobal(QPoint(left, top)))
        self.show()
        self.volume.slider.setFocus()


class VolumeButton(Button):
    """An icon that shows whether there is sound, and pops up the controls for it."""

    def __init__(self, context: Context, words: Words | None = None) -> None:
        """`words` are for a match that keeps a language of its own."""
        super().__init__("", self._open, "quiet")
        self._context, self._words = context, words or context.words
        self.setAccessibleName(self._words("settings.sound"))
        self.setIconSize(QSize(ICON, ICON))
        context.audio.adjusted.connect(self._show_state)
        self._show_state()

    def _open(self) -> None:
        VolumePopUp(self, self._context, self._words).open_beside(self)

    def _show_state(self) -> None:
        settings = self._context.settings
        is_on = settings.volume > 0 and (settings.music or settings.sounds)
        self.setIcon(QIcon(":/controls/sound.svg" if is_on else ":/controls/muted.svg"))
        state = self._words(f"settings.sound_{'on' if is_on else 'off'}", volume=settings.volume)
        self.setAccessibleDescription(state)
        set_tip(self, state)
