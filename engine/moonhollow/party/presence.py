"""Whose browser is connected, and for how long the others have been gone."""

import time
from collections import Counter


class Presence:
    """Everyone goes by the hash of their key."""

    def __init__(self) -> None:
        self._connections: Counter[str] = Counter()
        self._gone_since: dict[str, float] = {}

    def note(self, key_hash: str, *, is_open: bool) -> None:
        self._connections[key_hash] += 1 if is_open else -1
        self._connections = +self._connections
        self._gone_since.pop(key_hash, None)

    def is_connected(self, key_hash: str) -> bool:
        return key_hash in self._connections

    def seconds_gone(self, key_hash: str) -> float:
        """Counted from when this was first asked, so it keeps nothing of passers-by."""
        if self.is_connected(key_hash):
            return 0
        now = time.monotonic()
        return now - self._gone_since.setdefault(key_hash, now)

    def count_afresh(self) -> None:
        self._gone_since.clear()
