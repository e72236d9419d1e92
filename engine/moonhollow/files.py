"""Where files are kept, reading one within a size limit, and saving one whole or not at all."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import platformdirs

from moonhollow.text.errors import InputError

T = TypeVar("T")

MEGABYTE = 2**20
_BUSY_SECONDS = 5.0


def check_size(path: Path, megabytes: int) -> None:
    if path.stat().st_size > megabytes * MEGABYTE:
        raise InputError("errors.too_large", path=path, limit=megabytes)


def read_at_most(path: Path, megabytes: int) -> bytes:
    check_size(path, megabytes)
    with when_free(lambda: path.open("rb")) as file:
        data = file.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:  # A pipe has no size until it is read.
        raise InputError("errors.too_large", path=path, limit=megabytes)
    return data


def read_text(path: Path, megabytes: int) -> str:
    try:
        return read_at_most(path, megabytes).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("errors.file_not_utf8", path=path) from None


def is_stream(path: Path) -> bool:
    """A pipe, a device, or a name such as /dev/stdout even if a shell has sent that to a file."""
    is_descriptor = path.as_posix().startswith(("/dev/std", "/dev/fd/"))
    return path.is_fifo() or path.is_char_device() or (is_descriptor and path.exists())


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """A kill, a full disk or a power cut leaves either the old file or the new.

    Only its owner can read a private file.
    """
    if is_stream(path):
        append(path, data)
        return
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{os.getpid()}-{threading.get_ident()}.tmp")
    with _errors_naming(path):
        try:
            draft.touch(0o600 if private else 0o666)
            with draft.open("wb") as file:
                if not private:
                    with suppress(OSError):
                        shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            move(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def append(path: Path, data: bytes) -> None:
    """This does not wait for the disk: `sync` does."""
    with _errors_naming(path), when_free(lambda: path.open("ab")) as file:
        file.write(data)


def sync(path: Path) -> None:
    """Wait until all that was written to the file would survive a power cut."""
    with _errors_naming(path), when_free(lambda: path.open("r+b")) as file:
        os.fsync(file.fileno())


def move(source: Path, target: Path) -> Path:
    """Rename a file or a folder, so that the new name survives a power cut."""
    when_free(lambda: source.replace(target))
    with suppress(OSError):  # Windows and some network disks cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return target


def when_free(action: Callable[[], T]) -> T:
    """Windows refuses to replace a file that is being read, or to open one being replaced."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.002)
    return action()


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    """A full disk's error names no file, and others would name the temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


def settings_folder() -> Path:
    return _home() or platformdirs.user_config_path("Moonhollow", False)


def default_data_folder() -> Path:
    return _home() or platformdirs.user_data_path("Moonhollow", False)


def _home() -> Path | None:
    home = os.environ.get("MOONHOLLOW_HOME")
    return Path(home).expanduser() if home else None


def with_checksum(text: str, kind: str) -> bytes:
    """With a last line that shows a Markdown or SVG file to be an output that nobody has edited."""
    return f"{text}{_checksum_line(text, kind)}\n".encode()


def has_checksum(content: str, kind: str) -> bool:
    """Line ends make no difference, since version control changes them."""
    *lines, last = content.strip().splitlines() or [""]
    return last == _checksum_line("\n".join(lines), kind).strip()


def _checksum_line(text: str, kind: str) -> str:
    digest = sha256("\n".join(text.strip().splitlines()).encode()).hexdigest()[:12]
    return f"\n<!-- moonhollow {kind} {digest} -->"
