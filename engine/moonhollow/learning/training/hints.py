"""What reviews of real matches suggest. A hint tips the choice of a candidate, never its test."""

from collections.abc import Iterable
from dataclasses import dataclass

from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Name, Source
from moonhollow.learning.store.files import Document, Format
from moonhollow.rules.seats import Side

MAX_HINTS = 200


@dataclass(frozen=True, slots=True)
class Hint:
    side: Side
    tactic: Name
    """A field of `Tactics`."""
    more: bool
    source: Source


_HINTS = Format[tuple[Hint, ...]]("hints", tuple[Hint, ...])


def hints_in(store: Store) -> Document[tuple[Hint, ...]]:
    return store.document("personal/hints", _HINTS, ())


def suggest(store: Store, hints: Iterable[Hint]) -> None:
    """They wait until a candidate takes them up, or newer ones crowd them out."""
    hints_in(store).update(lambda old: tuple(dict.fromkeys([*old, *hints]))[-MAX_HINTS:])
