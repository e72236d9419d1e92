"""The Gallery's page for painting with Zhipu. Nothing is replaced until the user says so."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from zlib import crc32

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from moonhollow.background import in_background
from moonhollow.characters import pictures
from moonhollow.characters.character import Character
from moonhollow.characters.painter import Painter, stops_the_batch
from moonhollow.characters.roster import PICTURE_KINDS
from moonhollow.characters.zhipu import Zhipu, painter_at, zhipu_profile
from moonhollow.providers.keys import keys_path, save_key
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop import theme
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.gallery.page import GalleryPage
from moonhollow_desktop.gallery.picture_picker import ask_for_picture
from moonhollow_desktop.gallery.portrait_preview import PortraitPreview
from moonhollow_desktop.gallery.state import GalleryState
from moonhollow_desktop.gallery.story_form import check_length, paragraph_box
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    column,
    framed,
    hint,
    named,
    row,
    scrolling,
)
from moonhollow_desktop.widgets.controls import Link, Meter
from moonhollow_desktop.widgets.fields import line
from moonhollow_desktop.widgets.flow_layout import FlowLayout
from moonhollow_desktop.widgets.sheet import Sheet

SITE = "https://open.bigmodel.cn"
MODELS = {
    "painter": ("cogview-3-flash", "cogview-4-250304", "glm-image"),
    "viewer": ("glm-4.6v-flash", "glm-4.6v", "glm-5v-turbo"),
}
"""Suggestions. Names go stale, so any can be typed."""


class PaintingPage(GalleryPage):
    def __init__(self, state: GalleryState, screen: QWidget, keys: Sequence[str]) -> None:
        super().__init__(state, screen)
        words = self.words
        self._is_single = len(keys) == 1
        self._keys = keys
        self._work: asyncio.Task[None] | None = None
        self._replaced: dict[str, Character] = {}
        self.previews: list[PortraitPreview] = []
        self._grid = FlowLayout(gap=10, centred=True)
        self._models = {job: self._model_box(job) for job in MODELS}
        self.description = paragraph_box(words("gallery.field.appearance"), 64)
        self.description.setPlaceholderText(words("gallery.example.appearance"))
        appearance = state.characters[keys[0]].appearance(words.language)
        # Named by the appearance too, so that one edited since is not hidden by an old draft.
        kept = Draft(state.context, f"painting-{keys[0]}-{crc32(appearance.encode())}", str)
        self.description.setPlainText(kept.read() or appearance)
        self.description.textChanged.connect(
            lambda: kept.keep(self.description.toPlainText() or None)
        )
        self.status = Label(wrap=True)
        self.progress = Meter(words("gallery.painting.progress"))
        self._describe = Button(
            words("gallery.painting.describe"), partial(self._start, self._pick)
        )
        self._paint = Button(
            words("gallery.painting.paint"), partial(self._start, self._paint_all), "primary"
        )
        self._cancel = Button(words("app.cancel"), self._stop)
        self._use = Button(
            words("gallery.painting.use_ticked"), lambda: self.run(self._apply()), "primary"
        )
        self._undo = Button(words("gallery.painting.undo"), lambda: self.run(self._revert()))
        tools: list[QWidget] = []
        for box in self._models.values():
            tools += [Label(box.accessibleName(), theme.MUTED), box]
        key = Button(words("gallery.key.button"), partial(ask_for_key, self))
        brief = framed(row(self.description, self._describe))
        note = hint(words("gallery.painting.note", pictures=len(keys) * len(PICTURE_KINDS)))
        actions = row(self.status, self._undo, self._cancel, self._paint, self._use, grow=[1])
        self.setLayout(
            column(
                self.top_bar(words("gallery.painting.title"), None, *tools, key),
                framed(column(brief, note), "card", 12),
                scrolling(framed(column(None, self._grid, None))),
                framed(column(self.progress, actions), "card", 12),
                spacing=10,
            )
        )
        brief.setVisible(self._is_single)
        self._say(words("gallery.painting.ready"), theme.MUTED)
        self._show_state()
        self.run(self._add_previews())
        self.run(self._offer_painter())

    def leave(self) -> None:
        if self._work:
            self.confirm("gallery.painting.leave", self.left.emit)
        elif any(preview.is_waiting for preview in self.previews):
            self.confirm("gallery.painting.unused", self.left.emit)
        else:
            self.left.emit()

    async def _add_previews(self) -> None:
        width = (300 if self.whole_screen.height() >= 860 else 210) if self._is_single else 126
        for key in self._keys:
            preview = PortraitPreview(self, key, width)
            preview.use.toggled.connect(self._show_state)
            preview.show_before()
            self.previews.append(preview)
            self._grid.addWidget(preview)
            await asyncio.sleep(0)
        self._show_state()

    async def _offer_painter(self) -> None:
        """Before anything is painted, since the one that stands in abroad is not free."""
        settings, box = self.state.context.settings, self._models["painter"]
        profile = await in_background(lambda: zhipu_profile(settings))
        if (offered := painter_at(profile, box.currentText())) != box.currentText():
            box.setCurrentText(offered)
            self._say(self.words("models.painter_abroad", model=offered), theme.GOLD)

    def _model_box(self, job: str) -> QComboBox:
        box = named(QComboBox(), self.words(f"gallery.painting.{job}"))
        box.setEditable(True)
        box.setMinimumWidth(160)
        box.addItems(MODELS[job])
        box.setCurrentText(getattr(self.state.choices, job))
        return box

    def _start(self, job: Callable[[Painter], Coroutine[Any, Any, None]]) -> None:
        self._work = self.state.context.spawn(self._with_painter(job), owner=self)
        self._say("")
        self.progress.spin()
        self._show_state()

    async def _with_painter(self, job: Callable[[Painter], Coroutine[Any, Any, None]]) -> None:
        state = self.state
        try:
            if zhipu := await in_background(lambda: Zhipu.connect(state.context.settings)):
                models = {
                    j: b.currentText().strip() or MODELS[j][0] for j, b in self._models.items()
                }
                state.choose(lambda choices: choices.changed(**models))
                await job(Painter(zhipu, state.roster, state.choices, self.words))
            else:
                ask_for_key(self)
        except (InputError, OSError) as error:
            self._say(explain(error, self.words), theme.RED)
        except Exception as error:
            state.context.report(error)
        self._work = None
        self._show_state()

    def _stop(self) -> None:
        if self._work:
            self._work.cancel()
        self._work = None
        self._say(self.words("gallery.painting.cancelled"))
        self._show_state()

    async def _paint_all(self, painter: Painter) -> None:
        """Those not yet painted. Once all are, those whose paintings the user has not ticked."""
        wanted = [e for e in self.previews if len(e.paintings) < len(PICTURE_KINDS)]
        jobs = [(e, kind) for e in wanted for kind in PICTURE_KINDS if kind not in e.paintings]
        if not jobs or self._is_single:
            again = [
                preview for preview in self.previews if not preview.use.isChecked()
            ] or self.previews
            jobs = [(preview, kind) for preview in again for kind in PICTURE_KINDS]
        failed: set[PortraitPreview] = set()
        for done, (preview, kind) in enumerate(jobs):
            if preview in failed:
                continue
            self.progress.fill(done / len(jobs))
            name = self.state.name(preview.key)
            self._say(
                self.words("gallery.painting.working", name=name, number=done + 1, total=len(jobs))
            )
            try:
                preview.show_painting(
                    kind, await painter.paint(preview.key, kind, self._description_of(preview))
                )
            except InputError as error:
                if self._is_single or stops_the_batch(error):
                    raise
                failed.add(preview)
                preview.report(error.message(self.words), is_bad=True)
        key = "gallery.painting.done_but" if failed else "gallery.painting.done"
        self._say(self.words(key, failed=len(failed)))

    def _description_of(self, preview: PortraitPreview) -> str:
        character, language = preview.before, self.words.language
        if not self._is_single:
            return (
                character.appearance(language)
                or character.trade(language)
                or self.state.title(preview.key)
            )
        text = self.description.toPlainText().strip()
        check_length(self.description.accessibleName(), text)
        if not text:
            raise InputError("gallery.painting.needs_description")
        return text

    async def _pick(self, _: Painter) -> None:
        ask_for_picture(self, self.offer_to_describe)

    def offer_to_describe(self, path: Path) -> None:
        async def describe(painter: Painter) -> None:
            self._say(self.words("gallery.painting.describing"))
            image = await in_background(lambda: pictures.open_picture(path))
            text = await painter.describe(image)
            # Typed over, so that Ctrl+Z brings back what was there.
            self.description.selectAll()
            self.description.insertPlainText(text)
            self._say(self.words("gallery.painting.described"))

        upload = partial(self._start, describe)
        self.confirm("gallery.painting.upload", upload, "primary", file=path.name)

    async def _apply(self) -> None:
        ticked = [preview for preview in self.previews if preview.use.isChecked()]
        changes = {preview.key: preview.after() for preview in ticked}
        if self._is_single and ticked:
            (key,) = changes
            text = self.description.toPlainText()
            check_length(self.description.accessibleName(), text)
            appearance = dict(changes[key].appearance) | {self.words.language.value: text}
            changes[key] = changes[key].changed(appearance=appearance)
        self._replaced |= {preview.key: preview.before for preview in ticked}
        await self._save(changes)
        self._say(self.words("gallery.painting.used"))

    async def _revert(self) -> None:
        await self._save(self._replaced)
        self._replaced = {}
        self._say(self.words("gallery.painting.undone"))
        self._show_state()

    async def _save(self, characters: dict[str, Character]) -> None:
        def save() -> None:
            for key, character in characters.items():
                self.state.roster.save(key, character)

        await self.state.change(save)
        self._show_state()

    def _say(self, text: str, colour: str = theme.INK) -> None:
        self.status.setText(text)
        self.status.set_colour(colour)

    def _show_state(self) -> None:
        is_busy = self._work is not None
        self.progress.setVisible(is_busy)
        self._cancel.setVisible(is_busy)
        for widget in (self._paint, self._describe, *self._models.values()):
            widget.setEnabled(not is_busy and len(self.previews) == len(self._keys))
        self._use.setVisible(any(preview.paintings for preview in self.previews))
        self._use.setEnabled(not is_busy and any(preview.is_waiting for preview in self.previews))
        self._undo.setVisible(bool(self._replaced))


def ask_for_key(page: GalleryPage) -> None:
    words, settings = page.words, page.state.context.settings
    field = line(words("gallery.key.field"), words("gallery.key.field"))
    field.setEchoMode(QLineEdit.EchoMode.Password)

    async def keep(pasted: str) -> None:
        place = await in_background(lambda: save_key(zhipu_profile(settings).url, pasted))
        page.tell(words(f"gallery.key.saved_in_{place}", path=keys_path()))

    save = Button(words("app.save"), lambda: page.run(keep(field.text())), "primary")
    save.setEnabled(False)
    field.textChanged.connect(lambda text: save.setEnabled(bool(text.strip())))
    field.returnPressed.connect(save.click)
    body = column(
        Label(words("gallery.key.how"), wrap=True),
        Link(SITE, lambda: QDesktopServices.openUrl(QUrl(SITE)), theme.BLUE, 14),
        field,
        hint(words("gallery.key.note")),
        spacing=10,
    )
    buttons = [Button(words("app.close")), save]
    Sheet(page.whole_screen, words("gallery.key.title"), body, buttons, 520).open(field)
