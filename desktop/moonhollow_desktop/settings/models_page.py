"""The Models page of Settings: the profiles, and the options that hold for every model."""

from collections.abc import Callable
from functools import partial
from itertools import count

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from moonhollow.providers.keys import forget_key
from moonhollow.providers.presets import PRESETS, Preset, list_prices
from moonhollow.providers.profiles import Profile
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.settings.fields import (
    FieldNote,
    problem_with,
    read_cap,
    service_title,
    setting_box,
    show_match_cost,
)
from moonhollow_desktop.settings.profile_editor import ProfileEditor, starting_profile
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    Part,
    column,
    heading,
    hint,
    row,
    set_tip,
)
from moonhollow_desktop.widgets.containers import Scroller, card, form, framed, wrapped
from moonhollow_desktop.widgets.controls import draw_elided
from moonhollow_desktop.widgets.fields import line, show_dollars
from moonhollow_desktop.widgets.sheet import Confirmation

_ACROSS = {"hosted": 3, "local": 4, "other": 3}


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
        self._list, self._detail = Scroller(), Scroller()
        self._title = heading(words("models.profile"))
        self._make_default = Button(words("models.make_default"), self._use_by_default, "quiet")
        delete = Button(words("models.delete.yes"), self._ask_to_delete, "quiet")
        self._actions = framed(row(self._title, None, self._make_default, delete))

        add = Button(words("models.add"), lambda: self._move_to(None), "quiet")
        saved = card(row(heading(words("models.profiles")), None, add), self._list)
        side = framed(column(saved, card(self.options), spacing=12, grow=[1]))
        side.setFixedWidth(290)
        detail = card(self._actions, self._detail, spacing=6)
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
        self._list.refill(framed(column(*shown, None, spacing=6)))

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
            self._detail.refill(framed(column(self.editor, None)))
        else:
            self._detail.refill(service_picker(self._words, self._add))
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

        rest = [each for each in self._profiles if each.name != profile.name]
        default = self._context.settings.default_profile
        self._context.change_settings(
            profiles=rest, default_profile=None if default == profile.name else default
        )
        if all(each.url != profile.url for each in rest):
            self._context.run_blocking(partial(forget_key, profile.url))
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
        title = heading(words("models.in_a_match"))
        switches = self.second_opinion, self.model_hearing, hint(words("models.switches_hint"))
        self.setLayout(column(title, form(self.cap), self.note, *switches, spacing=10))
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
        return problem_with(read_cap, self.cap.text(), self._words)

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


class TwoLineButton(Button):
    def __init__(
        self, title: str, detail: str, on_click: Callable[[], object], badge: str = ""
    ) -> None:
        super().__init__("", on_click)
        self.setFixedHeight(52)
        self.describe(title, detail, badge)

    def describe(self, title: str, detail: str, badge: str) -> None:
        self._title, self._detail, self._badge = title, detail, badge
        self.setAccessibleName(title)
        self.setAccessibleDescription(f"{detail} {badge}".strip())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        upper, middle = QRectF(11, 6, self.width() - 22, 22), Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setFont(theme.body_font(12))
            draw_elided(painter, upper.translated(0, 19), self._detail, theme.MUTED, middle)
            painter.setPen(theme.GOLD)
            painter.drawText(upper, Qt.AlignmentFlag.AlignRight | middle, self._badge)
            taken = painter.fontMetrics().horizontalAdvance(self._badge)
            painter.setFont(theme.body_font(bold=True))
            colour = theme.GOLD if self.isChecked() else theme.INK
            draw_elided(painter, upper.adjusted(0, 0, -taken - 6, 0), self._title, colour, middle)


def service_picker(words: Words, on_pick: Callable[[str], object]) -> QWidget:
    groups: dict[str, list[TwoLineButton]] = {group: [] for group in _ACROSS}
    for name, preset in PRESETS.items():
        prices = list_prices(name, next(iter(preset.models), ""))
        cost = show_match_cost(prices, words) if prices else ""
        advice = words(f"models.in_short.{name}")
        tile = TwoLineButton(service_title(name, words), advice, partial(on_pick, name), cost)
        set_tip(tile, words(f"models.about.{name}"))
        groups[_group_of(preset)].append(tile)
    parts: list[Part] = [heading(words("models.pick")), hint(words("models.intro"))]
    for group, tiles in groups.items():
        across = _ACROSS[group]
        parts += [Label(words(f"models.group.{group}")), wrapped(tiles, across, 6, [1] * across)]
    return framed(column(*parts, None, spacing=7))


def _group_of(preset: Preset) -> str:
    return "local" if preset.is_local else "hosted" if preset.needs_key else "other"
