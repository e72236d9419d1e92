"""Drafts: what was typed or chosen and not yet used. They outlast the window, and a kill."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from pydantic import TypeAdapter
from PySide6.QtCore import QObject, Signal

from moonhollow.background import in_background, start
from moonhollow.files import read_text, when_free, write_atomically
from moonhollow.text.errors import ToldError
from moonhollow_desktop.context import Context

T = TypeVar("T")

VERSION = 1
MAX_FILE_MB = 16
_QUEUE = "drafts"


class Draft(Generic[T]):
    """A draft: one value under a name, in a file of its own. It must not change once it is kept."""

    def __init__(self, context: Context, name: str, kind: type[T]) -> None:
        self._path = context.settings.data_path / "drafts" / f"{name}.json"
        self._adapter: TypeAdapter[T] = _adapter_for(cast(type, kind))
        self._writer = context.findChild(_Writer) or _Writer(context)

    def read(self) -> T | None:
        """None if there is none, or if what is there makes no sense any more."""
        if waiting := self._writer.latest.get(self._path):
            return cast("T | None", waiting.value)
        with suppress(OSError, ValueError, RecursionError, ToldError):
            match json.loads(read_text(self._path, MAX_FILE_MB)):
                case {"version": version, "value": value} if version == VERSION:
                    return self._adapter.validate_python(value)
        return None

    def keep(self, value: T | None) -> None:
        """None throws it away."""
        self._writer.write(_Change(self._path, value, self._adapter))


@dataclass(eq=False, slots=True)
class _Change:
    path: Path
    value: object
    adapter: TypeAdapter[Any]

    def save(self) -> None:
        if self.value is None:
            when_free(lambda: self.path.unlink(missing_ok=True))
        else:
            plain = self.adapter.dump_python(self.value, mode="json")
            write_atomically(self.path, json.dumps({"version": VERSION, "value": plain}).encode())


class _Writer(QObject):
    """Saves drafts in the background, since every keystroke is kept and a disk may be slow."""

    _finished = Signal(object, object)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.latest: dict[Path, _Change] = {}
        """The changes that are not on the disk yet."""
        self._context = context
        self._is_failing = False
        self._finished.connect(self._note)
        context.before_closing.append(self._flush)

    def write(self, change: _Change) -> None:
        self.latest[change.path] = change
        start(partial(self._save, change), _QUEUE)

    async def _flush(self) -> None:
        await in_background(lambda: None, _QUEUE)

    def _save(self, change: _Change) -> None:
        if self.latest.get(change.path) is not change:
            return  # A later keystroke is waiting.
        try:
            change.save()
        except OSError as error:
            self._finished.emit(change, error)
        else:
            self._finished.emit(change, None)

    def _note(self, change: _Change, error: OSError | None) -> None:
        """A failing disk is told of once, not at every keystroke."""
        if error and not self._is_failing:
            self._context.report(error)
        self._is_failing = error is not None
        if not error and self.latest.get(change.path) is change:
            del self.latest[change.path]


@cache
def _adapter_for(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
