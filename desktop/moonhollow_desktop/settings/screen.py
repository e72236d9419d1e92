"""The Settings screen: pace, clocks, language, sound, data and models, each saved at once."""

import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabBar, QWidget

from moonhollow.match.names import check_person_name
from moonhollow.records.settings import CLOCK_SECONDS, MAX_NAME, TEXT_PERCENTS, Pace
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.settings.archive_row import ArchiveRow
from moonhollow_desktop.settings.fields import problem_with, setting_box
from moonhollow_desktop.settings.models_page import ModelsPage
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Remark, column, heading, hint, named, row
from moonhollow_desktop.widgets.choices import language_choice
from moonhollow_desktop.widgets.containers import Scroller, card, form, framed
from moonhollow_desktop.widgets.fields import DropDown, Number, line, on_change
from moonhollow_desktop.widgets.files import ask_for_folder
from moonhollow_desktop.widgets.volume import VolumeSlider, sound_switches

REVEAL_MS = 50


class SettingsScreen(Backdrop):
    restyled = Signal()
    """The language or the text size has changed, so the screen should be made afresh."""

    def __init__(self, context: Context) -> None:
        super().__init__(shade=0.6, dark_sky=True)
        self._context = context
        self._words = words = context.words
        self.models = ModelsPage(context, self)
        halves = row(self._general(), self._clocks(), spacing=12, grow=[1, 1])
        cards = column(halves, self._display_and_sound(), self._storage(), None, spacing=12)
        general, pages = Scroller(framed(cards)), QStackedWidget()
        # Once the page has grown to hold it.
        reveal = partial(general.ensureWidgetVisible, self.archive)
        self.archive.told.connect(lambda: QTimer.singleShot(REVEAL_MS, general, reveal))
        self.tabs = named(QTabBar(), words("settings.title"))
        self.tabs.setFont(theme.body_font(16, bold=True))
        for name, page in (("general", general), ("models", self.models)):
            self.tabs.addTab(words(f"settings.page.{name}"))
            pages.addWidget(page)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        top = self.title_bar(words, "settings.title", self.tabs, None, spacing=28)
        self.centre(column(top, pages, spacing=12), 940, 780)

    def show_models(self) -> None:
        self.tabs.setCurrentIndex(1)

    def leave(self) -> None:
        self.models.leave(self.back.emit)

    def _general(self) -> QWidget:
        words, settings = self._words, self._context.settings
        self.language = language_choice(words)
        self.language.bound(words.language, partial(self._restyle, "language"))

        self.name = line(words("settings.name"), words("cast.name.traveller"), MAX_NAME)
        self.name.setText(settings.name)
        self.name.textEdited.connect(self._rename)
        self._first_name = settings.name
        self.name_problem = Remark(theme.RED)

        paces = [(pace, words(f"settings.paces.{pace}")) for pace in Pace]
        self.pace = DropDown(words("settings.pace"), paces)
        self.pace.bound(settings.pace, lambda pace: self._context.change_settings(pace=pace))
        tips = Button(words("settings.tips"), self._reset_tips)
        fields = framed(form(self.language, self.name, self.pace))
        general = self._card("general", fields, self.name_problem, framed(row(tips, None)))
        self.name_problem.say(name_problem(settings.name, words))
        return general

    def _rename(self, typed: str) -> None:
        name = " ".join(typed.split())
        self.name_problem.say(problem := name_problem(name, self._words))
        # Not the last name that passed, which is only the start of this one.
        self._context.change_settings(name=self._first_name if problem else name)

    def _clocks(self) -> QWidget:
        settings = self._context.settings
        self.nudge = self._seconds("nudge", settings.nudge_seconds)
        self.nudge.setMaximum(CLOCK_SECONDS[-1] - 1)
        self.skip = self._seconds("skip", settings.skip_seconds)
        self.skip.setMinimum(settings.nudge_seconds + 1)
        on_change(self._change_clocks, self.nudge, self.skip)
        self.timed_turns = setting_box(self._context, "settings", "timed_turns")
        about = hint(self._words("settings.clock_hint"))
        return self._card("clocks", self.timed_turns, framed(form(self.nudge, self.skip)), about)

    def _display_and_sound(self) -> QWidget:
        words = self._words
        percent = self._context.settings.text_percent
        sizes = [(size, f"{size}%") for size in sorted({*TEXT_PERCENTS, percent})]
        self.text_size = DropDown(words("settings.text_size"), sizes)
        self.text_size.bound(percent, partial(self._restyle, "text_percent"))
        motion = setting_box(self._context, "settings", "reduce_motion")
        sight = framed(row(form(self.text_size), motion, None, spacing=24))
        self.volume = VolumeSlider(self._context, words)
        voices = setting_box(self._context, "settings", "voices")
        switches = sound_switches(self._context, words)
        sound = framed(row(self.volume, *switches, voices, spacing=24, grow=[1]))
        return self._card("senses", sight, sound, hint(words("settings.voices_hint")))

    def _storage(self) -> QWidget:
        words = self._words
        self.folder = QLineEdit(str(self._context.settings.data_path), readOnly=True)
        self.folder.setAccessibleName(words("settings.heading.storage"))
        choose = Button(words("settings.choose_folder"), self._ask_for_folder)
        default = Button(words("settings.default_folder"), lambda: self.use_folder(None))
        folder = framed(row(self.folder, choose, default))
        self.archive = ArchiveRow(self._context)
        return self._card("storage", folder, hint(words("settings.folder_hint")), self.archive)

    def use_folder(self, folder: Path | None) -> None:
        try:
            if folder:
                tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            reason = error.strerror
            self._context.notice.emit(self._words("errors.file", path=folder, reason=reason))
            return
        self._context.change_settings(data_folder=folder)
        self.folder.setText(str(self._context.settings.data_path))

    def _ask_for_folder(self) -> None:
        title = self._words("settings.heading.storage")
        ask_for_folder(self, title, self.use_folder, self._context.settings.data_path)

    def _restyle(self, setting: str, value: object) -> None:
        self._context.change_settings(**{setting: value})
        self.restyled.emit()

    def _change_clocks(self) -> None:
        self.skip.setMinimum(self.nudge.value() + 1)
        self._context.change_settings(
            nudge_seconds=self.nudge.value(), skip_seconds=self.skip.value()
        )

    def _reset_tips(self) -> None:
        self._context.change_settings(tips_seen=frozenset())
        self._context.notice.emit(self._words("settings.tips_reset"))

    def _seconds(self, key: str, value: int) -> Number:
        box = Number(self._words(f"settings.{key}"), CLOCK_SECONDS[0], CLOCK_SECONDS[-1], value, 5)
        box.setKeyboardTracking(False)
        box.setSuffix(self._words("settings.seconds"))
        return box

    def _card(self, title: str, *parts: QWidget) -> QWidget:
        return card(heading(self._words(f"settings.heading.{title}")), *parts, None)


def name_problem(name: str, words: Words) -> str:
    """Why a player cannot be called this. Empty if they can."""
    return problem_with(check_person_name, name, words)
