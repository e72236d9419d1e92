"""The record of errors that nobody expected."""

import traceback
from datetime import datetime
from pathlib import Path

from moonhollow.files import settings_folder, write_atomically

_KEPT_BYTES = 200_000


def log_error(error: BaseException) -> Path:
    """Each exception's type and stack. Its message is left out, since it could quote a key."""
    chain: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in chain:
        chain.append(cause)
        cause = cause.__cause__ or cause.__context__
    stacks = [f"{type(e).__name__}\n{''.join(traceback.format_tb(e.__traceback__))}" for e in chain]
    entry = f"\n{datetime.now():%Y-%m-%d %H:%M:%S}\n" + "caused by ".join(stacks)
    path = settings_folder() / "errors.log"
    earlier = path.read_bytes() if path.exists() else b""
    write_atomically(path, (earlier + entry.encode(errors="replace"))[-_KEPT_BYTES:])
    return path
