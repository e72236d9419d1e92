"""The Gallery's page for painting with Zhipu. Nothing is replaced until the user says so."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from zlib import crc32

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from moonhollow.background import in_background
from moonhollow.characters import pictures
from moonhollow.characters.character import Character
from moonhollow.characters.painter import Painter, Painting, stops_the_batch
from moonhollow.characters.roster import PICTURE_KINDS, PictureKind
from moonhollow.characters.zhipu import Zhipu, painter_at, zhipu_profile
from moonhollow.providers.keys import keys_path, save_key
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import poster_height
from moonhollow_desktop.gallery.forms import check_length, paragraph_box
from moonhollow_desktop.gallery.page import GalleryPage, GalleryState
from moonhollow_desktop.gallery.picture_picker import ask_for_picture
from moonhollow_desktop.widgets.basics import (
    Button,
    ButtonKind,
    Label,
    column,
    heading,
    hint,
    named,
    picture,
    row,
)
from moonhollow_desktop.widgets.containers import FlowLayout, Panel, Scroller, card, framed
from moonhollow_desktop.widgets.controls import Link, Meter
from moonhollow_desktop.widgets.fields import keep_text, line
from moonhollow_desktop.widgets.sheet import Sheet

SITE = "https://open.bigmodel.cn"
MODELS = {
    "painter": ("cogview-3-flash", "cogview-4-250304", "glm-image"),
    "viewer": ("glm-4.6v-flash", "glm-4.6v", "glm-5v-turbo"),
}
"""Suggestions. Names go stale, so any can be typed."""


class PortraitPreview(Panel):
    """One character as they are now, and as just painted."""

    def __init__(self, page: GalleryPage, key: str, width: int) -> None:
        super().__init__()
        words, name = page.words, page.state.name(key)
        self._page, self._width = page, width
        self.key = key
        self.before = page.state.characters[key]
        self.paintings: dict[PictureKind, Painting] = {}
        self.use = QCheckBox(words("gallery.painting.use"))
        self.use.setAccessibleDescription(name)
        self.use.setEnabled(False)
        self.status = hint()
        self._old = picture(page.poster_of(self.before, width), name)
        self._art = Label(words("gallery.kind.art"), theme.FAINT, wrap=True, centred=True)
        self._avatar = Label(words("gallery.kind.avatar"), theme.FAINT, wrap=True, centred=True)
        self._old.setFixedSize(width, poster_height(width))
        self._round = width * 3 // 4
        blanks = (
            (self._art, width, poster_height(width), 10),
            (self._avatar, self._round, self._round, self._round // 2),
        )
        for label, across, down, radius in blanks:
            label.setFixedSize(across, down)
            label.setStyleSheet(
                f"color: {theme.MUTED}; background: {theme.RAISED}; border-radius: {radius}px;"
            )
        arrow = Label("›", theme.GOLD, 26)
        layout = column(
            row(heading(name, 17, theme.INK), None, self.use),
            row(self._old, arrow, self._art, self._avatar),
            self.status,
            spacing=6,
        )
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setMinimumHeight(2 * self.status.fontMetrics().lineSpacing())
        self.hold(layout, "card", (14, 10, 14, 8))
        self.setFixedWidth(2 * width + self._round + 70)

    @property
    def is_waiting(self) -> bool:
        """Whether it is ticked, and its paintings are not yet in use."""
        now = self._page.state.characters.get(self.key)
        return self.use.isChecked() and any(
            getattr(now, kind, None) != painting.picture
            for kind, painting in self.paintings.items()
        )

    def after(self) -> Character:
        return self.before.changed(**{kind: p.picture for kind, p in self.paintings.items()})

    def show_painting(self, kind: PictureKind, painting: Painting) -> None:
        page, words = self._page, self._page.words
        self.paintings[kind] = painting
        if kind == "art":
            self._art.setPixmap(page.poster_of(self.after(), self._width))
        else:
            self._avatar.setPixmap(page.face_of(self.after(), self._round))
        doubts = [
            words(
                "gallery.painting.doubt",
                kind=words(f"gallery.kind.{each}"),
                flaws=words.listing(words(f"characters.flaw.{flaw}") for flaw in painted.flaws),
            )
            for each, painted in self.paintings.items()
            if painted.flaws
        ]
        self.use.setEnabled(True)
        self.use.setChecked(not doubts)
        told = " ".join(doubts) or words("gallery.painting.passed")
        self.status.say(told, theme.RED if doubts else theme.MUTED)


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
        name = f"painting-{keys[0]}-{crc32(appearance.encode())}"
        keep_text(state.context, name, self.description, appearance)
        self.description.moveCursor(QTextCursor.MoveOperation.Start)
        self.status = Label(wrap=True)
        self.progress = Meter(words("gallery.painting.progress"))
        self._describe = self._button("describe", partial(self._start, self._pick))
        self._paint = self._button("paint", partial(self._start, self._paint_all), "primary")
        self._cancel = Button(words("app.cancel"), self._stop)
        self._use = self._button("use_ticked", lambda: self.run(self._apply()), "primary")
        self._undo = self._button("undo", lambda: self.run(self._revert()))
        tools: list[QWidget] = []
        for box in self._models.values():
            tools += [Label(box.accessibleName(), theme.MUTED), box]
        key = Button(words("gallery.key.button"), partial(ask_for_key, self))
        brief = framed(row(self.description, self._describe))
        note = hint(words("gallery.painting.note", pictures=len(keys) * len(PICTURE_KINDS)))
        actions = row(self.status, self._undo, self._cancel, self._paint, self._use, grow=[1])
        top = self.top_bar(words("gallery.painting.title"), None, *tools, key)
        head = card(brief, note, margin=12, spacing=8)
        previews = Scroller(framed(column(None, self._grid, None)))
        foot = card(self.progress, actions, margin=12, spacing=8)
        self.setLayout(column(top, head, previews, foot, spacing=10))
        brief.setVisible(self._is_single)
        self.status.say(words("gallery.painting.ready"), theme.MUTED)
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
            self.status.say(self.words("models.painter_abroad", model=offered), theme.GOLD)

    def _button(self, key: str, then: Callable[[], object], kind: ButtonKind = "plain") -> Button:
        return Button(self.words(f"gallery.painting.{key}"), then, kind)

    def _model_box(self, job: str) -> QComboBox:
        box = named(QComboBox(), self.words(f"gallery.painting.{job}"))
        box.setEditable(True)
        box.setMinimumWidth(160)
        box.addItems(MODELS[job])
        box.setCurrentText(getattr(self.state.choices, job))
        return box

    def _start(self, job: Callable[[Painter], Coroutine[Any, Any, None]]) -> None:
        self._work = self.state.context.spawn(self._with_painter(job), owner=self)
        self.status.say()
        self.progress.spin()
        self._show_state()

    async def _with_painter(self, job: Callable[[Painter], Coroutine[Any, Any, None]]) -> None:
        state = self.state
        try:
            if zhipu := await in_background(lambda: Zhipu.connect(state.context.settings)):
                typed = {job: box.currentText().strip() for job, box in self._models.items()}
                models = {job: name or MODELS[job][0] for job, name in typed.items()}
                state.choose(lambda choices: choices.changed(**models))
                await job(Painter(zhipu, state.roster, state.choices, self.words))
            else:
                ask_for_key(self)
        except (InputError, OSError) as error:
            self.status.say(explain(error, self.words), theme.RED)
        except Exception as error:
            state.context.report(error)
        self._work = None
        self._show_state()

    def _stop(self) -> None:
        if self._work:
            self._work.cancel()
        self._work = None
        self._report("cancelled")
        self._show_state()

    async def _paint_all(self, painter: Painter) -> None:
        """Those not yet painted. Once all are, those whose paintings the user has not ticked."""
        wanted = [e for e in self.previews if len(e.paintings) < len(PICTURE_KINDS)]
        jobs = [(e, kind) for e in wanted for kind in PICTURE_KINDS if kind not in e.paintings]
        if not jobs or self._is_single:
            again = [preview for preview in self.previews if not preview.use.isChecked()]
            jobs = [(preview, kind) for preview in again or self.previews for kind in PICTURE_KINDS]
        failed: set[PortraitPreview] = set()
        for done, (preview, kind) in enumerate(jobs):
            if preview in failed:
                continue
            self.progress.fill(done / len(jobs))
            name = self.state.name(preview.key)
            self._report("working", name=name, number=done + 1, total=len(jobs))
            try:
                description = self._description_of(preview)
                preview.show_painting(kind, await painter.paint(preview.key, kind, description))
            except InputError as error:
                if self._is_single or stops_the_batch(error):
                    raise
                failed.add(preview)
                preview.status.say(error.message(self.words), theme.RED)
        self._report("done_but" if failed else "done", failed=len(failed))

    def _description_of(self, preview: PortraitPreview) -> str:
        character, language = preview.before, self.words.language
        if not self._is_single:
            own = character.appearance(language) or character.trade(language)
            return own or self.state.title(preview.key)
        text = self.description.toPlainText().strip()
        check_length(self.description.accessibleName(), text)
        if not text:
            raise InputError("gallery.painting.needs_description")
        return text

    async def _pick(self, _: Painter) -> None:
        ask_for_picture(self, self.offer_to_describe)

    def offer_to_describe(self, path: Path) -> None:
        async def describe(painter: Painter) -> None:
            self._report("describing")
            image = await in_background(lambda: pictures.open_picture(path))
            text = await painter.describe(image)
            # Typed over, so that Ctrl+Z brings back what was there.
            self.description.selectAll()
            self.description.insertPlainText(text)
            self._report("described")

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
        self._report("used")

    async def _revert(self) -> None:
        await self._save(self._replaced)
        self._replaced = {}
        self._report("undone")
        self._show_state()

    async def _save(self, characters: dict[str, Character]) -> None:
        def save() -> None:
            for key, character in characters.items():
                self.state.roster.save(key, character)

        await self.state.change(save)
        self._show_state()

    def _report(self, news: str, **values: object) -> None:
        self.status.say(self.words(f"gallery.painting.{news}", **values))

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
