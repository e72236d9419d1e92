"""Arena runs of version 1. They are converted as they are read, and the file is left alone."""

from typing import Any

from moonhollow.migration.skills import upgrade_skills

_SIDES = ("village", "wolves")
_ROLES = ("werewolf", "seer", "witch", "hunter", "guard", "doctor", "villager")
_WINNERS = ("wolves", "draw", "village")


def upgrade_run(file: dict[str, Any]) -> dict[str, Any]:
    """Raises `LookupError`, `TypeError`, `AttributeError` or `ValueError` for a damaged file."""
    if file["version"] == 1:
        old = file["standing"]
        progress = {**old, "tally": _upgrade_tally(old["tally"], old["run"])}
        file = {"format": file["format"], "version": 2, "progress": progress}
    run = file["progress"]["run"]
    run["contest"] = upgrade_skills(run["contest"])
    return file


def _upgrade_tally(old: dict[str, Any], run: dict[str, Any]) -> dict[str, Any]:
    """Version 1 knew its groups of seats by their order, and packed a match into one character."""
    contest = run["contest"]
    seats, roles = contest["seats"], contest["board"]["roles"]
    by_side = [contest[side] for side in _SIDES] if len(seats) < len(roles) else []
    by_seat = [seats[seat] for seat in sorted(seats, key=int)]
    players = run["entrants"] or dict.fromkeys(by_side + by_seat)
    groups = [
        *((side, None, None) for side in (None, *_SIDES)),
        *((None, role, None) for role in _ROLES if role in roles),
        *((side, None, player) for player in players for side in (None, *_SIDES)),
    ]
    listed = [divmod(ord(packed) - ord("0"), len(_WINNERS)) for packed in old["listed"]]
    return {
        **{key: old[key] for key in ("deals", "winners", "lengths", "products")},
        "sums": list(zip(groups, old["sums"], strict=bool(old["deals"]))),
        "listed_winners": [_WINNERS[winner] for _, winner in listed],
        "listed_days": [days for days, _ in listed],
        "faults": old["slips"],
    }
