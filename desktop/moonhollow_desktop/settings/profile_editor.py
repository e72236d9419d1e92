"""The editor for one model profile: its service, address, key and model, and Test."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from moonhollow.background import in_background
from moonhollow.providers.addresses import clean_url
from moonhollow.providers.connect import check, list_models
from moonhollow.providers.keys import Place, clean_key, find_key, forget_key, keys_path, save_key
from moonhollow.providers.presets import PRESETS
from moonhollow.providers.profiles import MAX_PROFILE_NAME, Profile, clean_model, same_name
from moonhollow.records.model_settings import entrust
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.settings.advanced_fields import AdvancedFields
from moonhollow_desktop.settings.fields import EditableChoice, FieldNote, service_title
from moonhollow_desktop.widgets.basics import Button, column, hint, named, row
from moonhollow_desktop.widgets.containers import form, framed
from moonhollow_desktop.widgets.fields import DropDown, line, show_dollars


class KeyField(QWidget):
    """The field for an API key. A saved key is never shown again, only where it is kept."""

    def __init__(self, context: Context, profile: Profile, on_save: Callable[[], object]) -> None:
        """`on_save` settles the address first, then calls `save`."""
        super().__init__()
        self._context = context
        self._words = words = context.words
        self._profile = profile
        self._writing: asyncio.Task[None] | None = None
        self._looking = LatestTask(context, self)
        self.setAccessibleName(words("models.key"))
        self.line = line(words("models.key"))
        self.line.setEchoMode(QLineEdit.EchoMode.Password)
        self.line.returnPressed.connect(on_save)
        self._save = Button(words("models.save_key"), on_save)
        self._save.setEnabled(False)
        self.line.textChanged.connect(lambda text: self._save.setEnabled(bool(text.strip())))
        self._forget = Button(words("models.forget_key"), self._forget_key)
        self.note = FieldNote()
        self.setLayout(column(row(self.line, self._save, self._forget), self.note, spacing=4))

    def follow(self, profile: Profile) -> None:
        self._profile = profile
        self._forget.hide()
        self.note.say()
        self._looking.start(self._describe(profile))

    def save(self) -> bool:
        """Start saving what was pasted. False if it cannot be, with the reason on show."""
        with self.note.showing_errors(self._words):
            if secret := clean_key(self.line.text()):
                if not self._profile.url:
                    raise InputError("models.address_first")
                self.line.clear()
                self._write(partial(save_key, self._profile.url, secret))
            return True
        return False

    async def written(self) -> None:
        if self._writing:
            await asyncio.wait([self._writing])

    def _forget_key(self) -> None:
        self._write(partial(forget_key, self._profile.url))

    def _write(self, change: Callable[[], Place | None]) -> None:
        context, words, outcome = self._context, self._words, in_background(change)

        async def tell() -> None:
            if await outcome is Place.FILE:
                context.notice.emit(words("models.no_keyring"))

        # With no owner, so that leaving the screen does not silence it.
        self._writing = context.spawn(tell())
        self.follow(self._profile)

    async def _describe(self, profile: Profile) -> None:
        words, settings = self._words, self._context.settings
        await self.written()
        try:
            key = await in_background(lambda: find_key(entrust(profile, settings)))
        except InputError as error:
            self.note.say(error.message(words), theme.RED)
            return
        state = "replace" if key else "needed" if profile.service.needs_key else "optional"
        self.line.setPlaceholderText(words(f"models.paste.{state}"))
        if key:
            where = words(f"models.kept.{key.place}", path=keys_path(), variable=key.variable)
            self.note.say(where, theme.GOLD if key.place is Place.FILE else theme.MUTED)
            self._forget.setVisible(key.place is not Place.ENVIRONMENT)


class ProfileEditor(QWidget):
    """The fields of one profile. It saves keys, and leaves the profile to `changed`'s listener."""

    changed = Signal(Profile, Profile)
    """The profile as it was, and as it now is."""

    def __init__(self, context: Context, profile: Profile) -> None:
        super().__init__()
        self.profile = profile
        self._context = context
        self._words = words = context.words
        self._call = LatestTask(context, self)
        self.name = line(words("models.name"), longest=MAX_PROFILE_NAME)
        services = [(preset, service_title(preset, words)) for preset in PRESETS]
        self.service = DropDown(words("models.service"), services)
        self.address = EditableChoice(words("models.address"))
        self.key = KeyField(context, profile, self.commit)
        self.model = EditableChoice(words("models.model"))
        self.advanced = AdvancedFields(words)
        self.result = FieldNote()
        self._about = hint()
        listing = Button(words("models.list"), lambda: self._ask("models.listing", self._list))
        test = Button(
            words("models.test"), lambda: self._ask("models.testing", self._test), "primary"
        )
        model = named(framed(row(self.model, listing, test, grow=[1])), words("models.model"))
        self._form = form(self.name, self.service, self.address, self.key, model)
        # Beside the field, not halfway down its note.
        self._form.labelForField(self.key).setFixedHeight(theme.styled_size(listing).height())
        self.setLayout(column(self._about, self._form, self.result, self.advanced, spacing=10))
        self._fill()

        self.service.currentIndexChanged.connect(self._change_service)
        self.name.editingFinished.connect(self._read_fields)
        for edited in (self.address.finished, self.model.finished, self.advanced.edited):
            edited.connect(self._read_fields)

    def commit(self) -> bool:
        """Take in all that is typed, key included. False if the service could not be called so."""
        return self._read_fields() and (not self.profile.service.over_http or self.key.save())

    def mistake(self) -> str:
        """Take in all that is typed, and say why some of it could not be. Empty if all was."""
        if self.commit():
            return self.advanced.note.text()
        return self.key.note.text() if self._read_fields() else self.result.text()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.commit()

    def _fill(self) -> None:
        profile, words, preset = self.profile, self._words, self.profile.service
        self.name.setText(profile.name)
        self.service.choose(profile.preset)
        self._about.setText(words(f"models.about.{profile.preset}"))
        self.address.suggest(preset.urls, profile.address)
        example = preset.example_url or "https://example.com/v1"
        self.address.line.setPlaceholderText(next(iter(preset.urls), example))
        self.model.suggest(preset.models, profile.model)
        self.model.line.setPlaceholderText(preset.default_model or words("models.choose"))
        self._form.setRowVisible(self.address, preset.over_http)
        self._form.setRowVisible(self.key, preset.over_http)
        self.key.follow(profile)
        self.advanced.fill(profile)
        self.advanced.show_cost(profile)

    def _change_service(self) -> None:
        """Nothing of the old service carries over: not its address, model, prices or headers."""
        kept = self.profile.model_dump(
            include={"name", "parallel", "belief_read", "spending_cap"}, exclude_none=True
        )
        self._set_profile(starting_profile(self.profile.name, self.service.value).changed(**kept))
        self._fill()

    def _read_fields(self) -> bool:
        changes = self.advanced.changes()
        problems = []
        for field, read in (
            ("name", self._read_name),
            ("base_url", self._read_address),
            ("model", lambda: clean_model(self.model.currentText())),
        ):
            try:
                changes[field] = read()
            except InputError as error:
                problems.append(error.message(self._words))
        self._set_profile(self._adjusted_to_new_address(self.profile.changed(**changes)))
        if problems or not self._call.task:
            self.result.say("\n".join(problems), theme.RED)
        return not problems

    def _adjusted_to_new_address(self, after: Profile) -> Profile:
        """Secret headers stay with their address, and a model that starts to cost gets a cap."""
        before = self.profile
        if before.url and before.url != after.url:
            left = before.secret_headers.items()
            after = after.changed(headers=dict(h for h in after.headers.items() if h not in left))
        if after.headers != before.headers:
            self.advanced.show_headers(after)
        has_moved = (before.url, before.model) != (after.url, after.model)
        is_untouched = before.spending_cap == after.spending_cap == before.starting_cap
        if has_moved and is_untouched and (after.starting_cap or not before.url):
            after = after.changed(spending_cap=after.starting_cap)
            self.advanced.cap.setText(show_dollars(after.spending_cap))
        return after

    def _read_name(self) -> str:
        name = " ".join(self.name.text().split())
        if not name:
            raise InputError("models.no_name")
        if not same_name(name, self.profile.name) and self._context.settings.profile_named(name):
            raise InputError("models.name_taken", name=name)
        return name

    def _read_address(self) -> str:
        url = clean_url(self.address.currentText())
        return "" if url in self.profile.service.urls[:1] else url

    def _set_profile(self, profile: Profile) -> None:
        before, self.profile = self.profile, profile
        if profile.url != before.url:
            self.address.setEditText(profile.address)
            self.key.follow(profile)
        self.advanced.show_cost(profile)
        if _connection_of(profile) != _connection_of(before):
            self._cancel_call()
        if profile.model_dump() != before.model_dump():
            self.changed.emit(before, profile)

    def _cancel_call(self) -> None:
        """Cancel any Test or List models, and clear its result, which was about other fields."""
        self._call.cancel()
        self.result.say()

    def _ask(self, meanwhile: str, question: Callable[[Profile], Awaitable[None]]) -> None:
        async def call() -> None:
            await self.key.written()
            with self.result.showing_errors(self._words):
                await question(entrust(self.profile, self._context.settings))

        self._cancel_call()
        if not self.commit():
            return
        if mistake := self.advanced.note.text():
            # A result without that field would not be about what is on screen.
            self.result.say(mistake, theme.RED)
        else:
            self.result.say(self._words(meanwhile))
            self._call.start(call())

    async def _test(self, profile: Profile) -> None:
        result = await check(profile)
        self.result.say(result.message(self._words), theme.RED if result.problem else theme.GREEN)

    async def _list(self, profile: Profile) -> None:
        names = await list_models(profile)
        if not names:
            raise InputError("providers.no_models")
        self.model.suggest(names, self.model.currentText())
        self.result.say(self._words("models.listed", count=len(names)))
        if self.isVisible():
            self.model.showPopup()


def starting_profile(name: str, preset: str) -> Profile:
    profile = Profile(name=name, preset=preset)
    profile = profile.changed(model=next(iter(profile.service.models), ""))
    return profile.changed(spending_cap=profile.starting_cap)


def _connection_of(profile: Profile) -> list[object]:
    names = ("preset", "address", "model", "thinking", "extra_fields", "headers")
    return [getattr(profile, name) for name in names]
