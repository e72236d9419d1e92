"""JSON files with a format and a version, replaced whole or not at all, and kept with a spare."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from moonhollow.files import MEGABYTE, read_at_most, write_atomically
from moonhollow.migration.skills import upgrade_file
from moonhollow.text.errors import InputError
from moonhollow.text.user_files import check_nothing_dropped, first_problem

MAX_MEGABYTES = 32

T = TypeVar("T")


class Unreadable(InputError):
    """A file is damaged, or was never of this format."""


class _Envelope(BaseModel, defer_build=True):
    format: str
    version: int
    content: Any


class Format(Generic[T]):
    """One kind of file. An earlier version of it is converted as it is read."""

    def __init__(self, name: str, content_type: Any, version: int = 1) -> None:
        self._name, self._content_type, self._version = f"moonhollow-{name}", content_type, version

    @cached_property
    def _shape(self) -> TypeAdapter[T]:
        """Checks the content on its way in and out. It is slow to make, so it waits for a use."""
        return TypeAdapter(self._content_type)

    def encode(self, value: T) -> bytes:
        content = self._shape.dump_python(value, mode="json")
        self._shape.validate_python(content)
        return to_json(_Envelope(format=self._name, version=self._version, content=content)) + b"\n"

    def read(self, path: Path, *, by_hand: bool = False) -> T:
        """If it may have been edited `by_hand`, a key that would be dropped is named."""
        try:
            data = read_at_most(path, MAX_MEGABYTES)
        except InputError as error:
            raise Unreadable(error.key, **error.values) from None
        if len(data) > MEGABYTE and self._name.encode() not in data:  # Slow to parse, and not ours.
            raise Unreadable("errors.other_format", path=path, name=self._name)
        try:
            return self._decode(data, path, by_hand)
        except UnicodeDecodeError:
            raise Unreadable("errors.file_not_utf8", path=path) from None
        except ValidationError as error:
            reason = first_problem(error)
            raise Unreadable("errors.unreadable_file", path=path, reason=reason) from None

    def _decode(self, data: bytes, path: Path, by_hand: bool) -> T:
        envelope = _Envelope.model_validate_json(data.decode("utf-8-sig"))
        if envelope.format != self._name:
            raise Unreadable("errors.other_format", path=path, name=self._name)
        if envelope.version > self._version:
            raise InputError("errors.newer_format", path=path, version=envelope.version)
        content = upgrade_file(dict(envelope))["content"]
        value = self._shape.validate_python(content)
        if by_hand:
            check_nothing_dropped(content, self._shape.dump_python(value, mode="json"))
        return value


@dataclass(frozen=True, slots=True)
class Document(Generic[T]):
    """A file that changes. It is kept twice, so that either file may be lost."""

    path: Path
    format: Format[T]
    default: T
    locked: Callable[[], AbstractContextManager[object]]
    on_damage: Callable[[Path], object]
    before_replacing: Callable[[Sequence[Path]], None] = lambda _: None

    def read(self) -> T:
        """Never writes, and never waits for a writer."""
        return self._read()[0]

    def update(self, change: Callable[[T], T]) -> T:
        """Read, change and write, while every other writer waits. Keep `change` quick."""
        with self.locked():
            old, damaged = self._read()
            new = change(old)
            has_lost_its_file = self._spare.exists() and not self.path.exists()
            if new != old or damaged or has_lost_its_file:
                data = self.format.encode(new)
                self.before_replacing((self.path, self._spare))
                for path in damaged:
                    _keep_damaged(path)
                for path in (self._spare, self.path):
                    write_atomically(path, data)
            return new

    def write(self, value: T) -> None:
        self.update(lambda _: value)

    def delete_damaged_copies(self) -> None:
        """For what a person has asked to be forgotten."""
        for copy in self.path.parent.glob(f"{self.path.stem}.*.damaged-*"):
            copy.unlink()

    @property
    def _spare(self) -> Path:
        return self.path.with_suffix(".spare")

    def _read(self) -> tuple[T, list[Path]]:
        damaged: list[Path] = []
        for path in (self.path, self._spare):
            try:
                return self.format.read(path), damaged
            except FileNotFoundError:
                continue
            except Unreadable:
                damaged.append(path)
                self.on_damage(path)
        return self.default, damaged


def _keep_damaged(path: Path) -> None:
    data = path.read_bytes()
    write_atomically(path.with_name(f"{path.name}.damaged-{sha256(data).hexdigest()[:8]}"), data)
