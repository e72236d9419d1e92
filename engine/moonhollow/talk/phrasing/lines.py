"""A thought before it has words."""

from dataclasses import dataclass

from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat


@dataclass(frozen=True, slots=True)
class Line:
    """A catalogue entry and the facts that fill it in: one sentence, or a clause within one."""

    key: str
    who: Seat | tuple[Seat, ...] | None = None
    other: Seat | None = None
    role: Role | None = None
    day: int | None = None
    """Fills `{when}` and `{night}`."""
    why: "Line | None" = None
    """A clause whose subject is `who`, such as "voted against Mei yesterday"."""
