"""Which files a command may write over: only an earlier output that can be made again."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from moonhollow.files import has_checksum, is_stream, read_text, settings_folder
from moonhollow.records.entries import MatchRecord
from moonhollow.records.settings import load_settings
from moonhollow.records.transcript import can_be_made_again, check_transcript_name
from moonhollow.text.errors import InputError, ToldError

_SETTINGS_FILES = ("settings.json", "keys.json", ".env")
_DATA_FOLDERS = ("matches", "skills", "characters", "advisor", "agents", "arena/paid")


def check_output(
    path: Path,
    is_replaceable: Callable[[Path], object],
    *,
    force: bool,
    inputs: Iterable[Path] = (),
) -> None:
    """Refuse a path before the work that would fill it. This leaves the file as it is."""
    if any(is_same_file(path, each) for each in inputs):
        raise InputError("cli.output.is_input", path=path)
    if _is_stored_data(path):
        raise InputError("cli.output.is_stored", path=path)
    if is_stream(path):
        return
    existed = os.path.lexists(path)
    path.open("ab").close()
    if not existed:
        path.unlink()
    elif path.stat().st_size and not force:
        with suppress(ToldError, ValueError):
            if is_replaceable(path):
                return
        raise InputError("cli.output.exists", path=path)


def check_transcript(
    path: Path, *, force: bool, source: MatchRecord | None = None, inputs: Iterable[Path] = ()
) -> None:
    check_transcript_name(path)
    check_output(path, partial(can_be_made_again, source=source), force=force, inputs=inputs)


def is_same_file(one: Path, other: Path) -> bool:
    """Through any link, and whether or not it exists yet."""
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def sealed_as(kind: str) -> Callable[[Path], bool]:
    return lambda path: has_checksum(read_text(path, megabytes=16), kind)


def _is_stored_data(path: Path) -> bool:
    if any(is_same_file(path, settings_folder() / name) for name in _SETTINGS_FILES):
        return True
    folders = [load_settings().data_path / name for name in _DATA_FOLDERS]
    parents = Path(os.path.realpath(path)).parents
    return path.exists() and any(is_same_file(a, b) for a in parents for b in folders)
