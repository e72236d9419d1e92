"""The Models page of Settings: the profiles, and the options that hold for every model."""

from collections.abc import Callable
from functools import partial
from itertools import count

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from moonhollow.background import in_background
from moonhollow.providers.keys import forget_key
from moonhollow.providers.profiles import Profile
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.settings.fields import FieldNote, read_cap, service_title, setting_box
from moonhollow_desktop.settings.profile_editor import ProfileEditor, starting_profile
from moonhollow_desktop.settings.service_picker import TwoLineButton, service_picker
from moonhollow_desktop.widgets.basics import (
    Button,
    Part,
    column,
    form,
    framed,
    heading,
    hint,
    refill,
    row,
    scrolling,
    set_tip,
)
from moonhollow_desktop.widgets.fields import line, show_dollars
from moonhollow_desktop.widgets.sheet import Confirmation


class ModelsPage(QWidget):
    def __init__(self, context: Context, screen: QWidget) -> None:
        """Questions are laid over `screen`."""
        super().__init__()
        self._context = context
        self._words = words = context.words
        self._screen = screen
        self.editor: ProfileEditor | None = None
        self.options = MatchOptions(context)
        self._tiles: list[TwoLineButton] = []
        self._list, self._detail = scrolling(), scrolling()
        self._title = heading(words("models.profile"))
        self._make_default = Button(words("models.make_default"), self._use_by_default, "quiet")
        delete = Button(words("models.delete.yes"), self._ask_to_delete, "quiet")
        self._actions = framed(row(self._title, None, self._make_default, delete))

        add = Button(words("models.add"), lambda: self._move_to(None), "quiet")
        saved = column(row(heading(words("models.profiles")), None, add), self._list, spacing=10)
        left = column(
            framed(saved, "card", 16),
            framed(column(self.options), "card", 16),
            spacing=12,
            grow=[1],
        )
        side = framed(left)
        side.setFixedWidth(290)
        detail = framed(column(self._actions, self._detail, spacing=6), "card", 16)
        self.setLayout(row(side, detail, spacing=12))
        self._list_profiles()
        self._open(context.settings.usual_profile)

    def leave(self, go: Callable[[], None]) -> None:
        """Asking first, if something that was typed could not be saved."""
        self._ask_if((self.editor.mistake() if self.editor else "") or self.options.mistake(), go)

    @property
    def _profiles(self) -> tuple[Profile, ...]:
        return self._context.settings.profiles

    def _list_profiles(self) -> None:
        self._tiles = [
            TwoLineButton("", "", partial(self._move_to, n)) for n in range(len(self._profiles))
        ]
        for tile in self._tiles:
            tile.setCheckable(True)
        shown: list[Part] = [*self._tiles] or [hint(self._words("models.none"))]
        refill(self._list, framed(column(*shown, None, spacing=6)))

    def _move_to(self, place: int | None) -> None:
        """To a saved profile, or to the services for a new one."""
        mistake = self.editor.mistake() if self.editor else ""
        self._refresh()  # The tile that was clicked is not yet the one that is open.
        self._ask_if(mistake, lambda: self._open(None if place is None else self._profiles[place]))

    def _ask_if(self, mistake: str, go_on: Callable[[], None]) -> None:
        if mistake:
            Confirmation(self._screen, self._words, "models.unsaved", go_on, reason=mistake).open()
        else:
            go_on()

    def _open(self, profile: Profile | None) -> None:
        """None offers the services for a new profile."""
        if self.editor:
            self.editor.commit()
            self.editor.blockSignals(True)
        self.editor = ProfileEditor(self._context, profile) if profile else None
        if self.editor:
            self.editor.changed.connect(self._replace)
            refill(self._detail, framed(column(self.editor, None)))
        else:
            refill(self._detail, service_picker(self._words, self._add))
        self._refresh()

    def _refresh(self) -> None:
        words, usual = self._words, self._context.settings.usual_profile
        current = self.editor.profile.name if self.editor else None
        for tile, profile in zip(self._tiles, self._profiles, strict=True):
            badge = words("models.default") if profile is usual else ""
            tile.describe(
                profile.name, profile.model or service_title(profile.preset, words), badge
            )
            tile.setChecked(profile.name == current)
        self._actions.setVisible(current is not None)
        self._make_default.setVisible(usual is not None and usual.name != current)
        self.options.refresh()

    def _add(self, preset: str) -> None:
        title = service_title(preset, self._words)
        names = (f"{title} {n}" if n > 1 else title for n in count(1))
        name = next(name for name in names if not self._context.settings.profile_named(name))
        profile = starting_profile(name, preset)
        self._context.change_settings(profiles=(*self._profiles, profile))
        self._list_profiles()
        self._open(profile)

    def _replace(self, before: Profile, after: Profile) -> None:
        usual = self._context.settings.usual_profile
        self._context.change_settings(
            profiles=[after if each.name == before.name else each for each in self._profiles],
            default_profile=usual and (after.name if usual.name == before.name else usual.name),
        )
        self._refresh()

    def _use_by_default(self) -> None:
        if self.editor:
            self._context.change_settings(default_profile=self.editor.profile.name)
            self._refresh()

    def _ask_to_delete(self) -> None:
        if self.editor:
            self.editor.commit()
            name, delete = self.editor.profile.name, partial(self._delete, self.editor.profile)
            Confirmation(self._screen, self._words, "models.delete", delete, name=name).open()

    def _delete(self, profile: Profile) -> None:
        async def forget() -> None:
            await in_background(partial(forget_key, profile.url))

        rest = [each for each in self._profiles if each.name != profile.name]
        default = self._context.settings.default_profile
        self._context.change_settings(
            profiles=rest, default_profile=None if default == profile.name else default
        )
        if all(each.url != profile.url for each in rest):
            self._context.spawn(forget())
        self._list_profiles()
        self._open(self._context.settings.usual_profile)


class MatchOptions(QWidget):
    """What holds for every model in a match: the spending cap, and a model's help to the user."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._words = words = context.words
        self.cap = line(words("models.match_cap"), words("models.no_cap"))
        self.cap.setText(show_dollars(context.settings.spending_cap))
        self.cap.editingFinished.connect(self._read_cap)
        self.note = FieldNote()
        self.second_opinion = self._switch("second_opinion")
        self.model_hearing = self._switch("model_hearing")
        self.setLayout(
            column(
                heading(words("models.in_a_match")),
                form(self.cap),
                self.note,
                self.second_opinion,
                self.model_hearing,
                hint(words("models.switches_hint")),
                spacing=10,
            )
        )
        self.refresh()

    def refresh(self) -> None:
        settings, words = self._context.settings, self._words
        unpriced = [profile.name for profile in settings.profiles if profile.has_unknown_cost]
        if mistake := self.mistake():
            self.note.say(mistake, theme.RED)
        elif settings.spending_cap and unpriced:
            self.note.say(words("models.uncounted", names=words.listing(unpriced)), theme.GOLD)
        else:
            self.note.say()

    def mistake(self) -> str:
        """Why the cap that is typed cannot be saved. Empty if it can."""
        try:
            read_cap(self.cap.text())
        except InputError as error:
            return error.message(self._words)
        return ""

    def hideEvent(self, event: QHideEvent) -> None:
        self._read_cap()

    def _read_cap(self) -> None:
        settings = self._context.settings
        if not self.mistake() and (cap := read_cap(self.cap.text())) != settings.spending_cap:
            self._context.change_settings(spending_cap=cap)
        self.refresh()

    def _switch(self, setting: str) -> QCheckBox:
        box = setting_box(self._context, "models", setting)
        set_tip(box, self._words(f"models.tip.{setting}"))
        return box
