"""Match files of version 1. They are converted as they are read, and the file is left alone."""

from collections.abc import Mapping
from typing import Any

_WOLF = "werewolf"


def upgrade_entry(entry: Mapping[str, Any], person: int | None) -> dict[str, Any]:
    """Adds what version 1 took for granted: seven roles, two sides, and at most one person."""
    return {**entry, **_implied(entry, person)}


def _implied(entry: Mapping[str, Any], person: int | None) -> dict[str, Any]:
    match entry:
        case {"type": "pack_met", "pack": list(pack)}:
            return {"roles": [_WOLF] * len(pack)}
        case {"type": "shot"}:
            return {"role": "hunter"}
        case {"type": "interrupted"}:
            return {"act": "self_destruct"}
        case {"type": "match_ended", "winner": winner, "roles": list(roles)}:
            sides = ("wolves" if role == _WOLF else "village" for role in roles)
            return {"winners": [seat for seat, side in enumerate(sides, 1) if side == winner]}
        case {"type": "shown" | "watching"}:
            return {"seat": person}
    return {}
