"""The Share sheet, which saves a match for others to read."""

from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtWidgets import QWidget

from moonhollow.files import write_atomically
from moonhollow.records.entries import MatchRecord
from moonhollow.records.stored_events import as_far_as_shown, without_spoilers
from moonhollow.records.transcript import write_transcript
from moonhollow.records.web_page import as_web_page
from moonhollow.rules.views import Viewpoint
from moonhollow.showing.captions import faces_of
from moonhollow.text.errors import InputError
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.context import Context, words_in
from moonhollow_desktop.widgets.basics import Button
from moonhollow_desktop.widgets.containers import form
from moonhollow_desktop.widgets.fields import DropDown, remember
from moonhollow_desktop.widgets.files import ask_to_save
from moonhollow_desktop.widgets.sheet import Sheet

_FORMATS = {"html": "HTML", "md": "Markdown", "json": "JSON"}


class ShareSheet(Sheet):
    def __init__(
        self, screen: QWidget, context: Context, record: MatchRecord, viewpoint: Viewpoint
    ) -> None:
        words = context.words
        kinds = [(suffix, words(f"replays.share.{suffix}")) for suffix in _FORMATS]
        kind = DropDown(words("replays.share.kind"), kinds)
        remember(context, "share", {"kind": kind})
        views: list[tuple[Viewpoint, str]] = [("public", words("replays.share.no_spoilers"))]
        seat = viewpoint if record.is_open_book else record.header.user_seat
        if isinstance(seat, int):
            views.append((seat, words("replays.share.seat", seat=seat)))
        if record.is_open_book:
            views.insert(0, ("god", words("replays.share.spoilers")))
        view = DropDown(words("replays.share.view"), views)

        def ask_where() -> None:
            suffix, chosen = kind.value, view.value
            filters = [f"{_FORMATS[suffix]} (*.{suffix})"]
            title = words("replays.share.title")
            ask_to_save(screen, title, filters, lambda path: share(context, record, chosen, path))

        save = Button(words("replays.share.save"), ask_where, "primary")
        buttons = [Button(words("app.cancel")), save]
        super().__init__(screen, words("replays.share.title"), form(kind, view), buttons, 640)
        self.view = view


def share(context: Context, record: MatchRecord, viewpoint: Viewpoint, path: Path) -> None:
    """The suffix picks the kind. The public view leaves out the ending too."""
    words = words_in(record.header.language)
    if not record.is_open_book:
        record = as_far_as_shown(record)
    if viewpoint == "public":
        record = without_spoilers(record)
    with context.reporting():
        if path.suffix.lower() == ".html":
            faces = faces_of(record.header.occupants, words)
            portraits = {seat: _png(face.character) for seat, face in faces.items()}
            write_atomically(path, as_web_page(record, viewpoint, words, portraits).encode())
        elif path.suffix.lower() in (".md", ".json"):
            write_transcript(path, record, viewpoint, words)
        else:
            raise InputError("replays.share.bad_suffix", path=path)
        context.notice.emit(context.words("replays.share.saved", path=path))


def _png(character: str) -> bytes:
    buffer = QBuffer()
    portrait(character, 56, 2).save(buffer, "PNG")
    return bytes(buffer.data().data())
