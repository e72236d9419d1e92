"""Learned skills, wherever they are kept: the store, its exports, match headers and arena runs.

Every file of the store is converted as it is read, so that looking at a store writes nothing.
Before the first old file is replaced, `migrate_store` backs the folder up and converts them all.
Each file carries its own version and is replaced whole, so a kill part-way leaves a good store.
"""

import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Any

from moonhollow.files import move, read_at_most, write_atomically
from moonhollow.text.errors import InputError

RENAMED_TACTICS: Mapping[str, str] = {}
RENAMED_TELLS: Mapping[str, str] = {}
"""From every name that was ever stored to today's. An old name is never used again.

A name that is neither here nor known to the bot stays as it is, and is shown as retired.
"""

_MAX_MEGABYTES = 32
_RELEASE_OF_VERSION_1 = "0.1.0"
_VERSIONS = {"strength": 2, "training": 3, "skills": 3, "generation": 2, "trials": 2, "hints": 2}
"""Today's. Generations, trials and exports gained plays, which an older file simply lacks."""
_TACTICS_AS_PLAYS = {
    "seer_opens": ("reveal", ""),
    "reveals_power": ("reveal", ""),
    "checks_suspects": ("check", "most_suspected"),
    "saves_first_night": ("save", ""),
    "guards_seer": ("protect", "seer"),
    "poses_as_seer": ("claim_seer", ""),
    "sacrifices_mate": ("exile", "packmate"),
    "rallies": ("rally", ""),
    "hunts_seer": ("attack", "seer"),
    "attacks_self": ("attack", "oneself"),
    "self_destructs": ("self_destruct", ""),
}


def upgrade_file(file: Any) -> Any:
    """Converts a store's file or an export, in place. What is malformed is left for the reader."""
    match file:
        case {"format": str(name), "version": int(version), "content": content}:
            kind = name.removeprefix("moonhollow-")
            if version < _VERSIONS.get(kind, 0):
                file["version"], file["content"] = (
                    _VERSIONS[kind],
                    _upgraded(kind, version, content),
                )
            _rename_in_content(kind, file["content"])
    return file


def upgrade_skills(holder: Mapping[str, Any]) -> dict[str, Any]:
    """A match's header or an arena's contest, with today's names in its `skills`."""
    upgraded = {**holder, **{key: deepcopy(holder[key]) for key in holder.keys() & {"skills"}}}
    _rename_keys(upgraded, "skills.*.playbooks.*.tactics", RENAMED_TACTICS)
    _rename_keys(upgraded, "skills.*.playbooks.*.tells", RENAMED_TELLS)
    return upgraded


def migrate_store(folder: Path, before_replacing: Iterable[Path]) -> None:
    """If any of these files is old, back the store up beside itself, and convert all its files.

    The caller holds the store's lock. `personal/` is neither copied nor converted, so that no
    copy outlasts a wipe of the person's habits.
    """
    personal = folder / "personal"
    if not any(_converted(path) for path in before_replacing if path.parent != personal):
        return
    paths = [path for path in folder.rglob("*") if path.is_file() and path.parent != personal]
    draft = folder.with_name(f".{folder.name}-backup")
    shutil.rmtree(draft, ignore_errors=True)
    for path in paths:
        write_atomically(draft / path.relative_to(folder), path.read_bytes())
    places = (folder.with_name(f"{folder.name}-backup-{number}") for number in count(1))
    move(draft, next(place for place in places if not place.exists()))
    for path in paths:
        if path.suffix in (".json", ".spare") and (data := _converted(path)):
            write_atomically(path, data)


def _converted(path: Path) -> bytes | None:
    """The file in today's form. None if it has that form already, or is missing or damaged."""
    with suppress(FileNotFoundError, InputError, ValueError, RecursionError):
        data = read_at_most(path, _MAX_MEGABYTES)
        if (new := upgrade_file(json.loads(data))) != json.loads(data):
            return json.dumps(new, separators=(",", ":")).encode() + b"\n"
    return None


def _upgraded(kind: str, version: int, content: Any) -> Any:
    if kind == "training" and isinstance(content, dict):
        # What was under way was a search or a test of dials, which no trainer can finish now.
        return {key: content[key] for key in content.keys() & {"games"}}
    if kind == "hints" and isinstance(content, list):
        return [idea for hint in _objects(content, "*") if (idea := _as_an_idea(hint))][-40:]
    if version == 1 and kind in ("strength", "skills"):
        for wins in _objects(content, "*.*" if kind == "strength" else "strengths.*.*"):
            wins["release"] = _RELEASE_OF_VERSION_1
    return content


def _as_an_idea(hint: dict[str, Any]) -> dict[str, Any] | None:
    """Version 1 hinted at a tactic. None if no play says the same."""
    if not (deed := _TACTICS_AS_PLAYS.get(str(hint.get("tactic")))):
        return None
    play, source = [*deed, (), 2 if hint.get("more") else -2], hint.get("source")
    return {"side": hint.get("side"), "plays": [play], "origin": "review", "sources": [source]}


def _rename_in_content(kind: str, content: Any) -> None:
    match kind:
        case "generation":
            _rename_keys(content, "*.tactics", RENAMED_TACTICS)
            _rename_keys(content, "*.tells.value", RENAMED_TELLS)
        case "trials":
            _rename_keys(content, "trials.*.tactics", RENAMED_TACTICS)
        case "lessons":
            for lesson in _objects(content, "*"):
                match str(lesson.get("id")).split("-"):
                    case [role, tactic, "more" | "less" as way] if tactic in RENAMED_TACTICS:
                        lesson["id"] = f"{role}-{RENAMED_TACTICS[tactic]}-{way}"
        case "skills" if isinstance(content, dict):
            for generation in _objects(content, "generations.*"):
                _rename_in_content("generation", generation)
            _rename_in_content("trials", content.get("history"))
            _rename_in_content("lessons", content.get("lessons"))


def _rename_keys(root: Any, path: str, names: Mapping[str, str]) -> None:
    for found in _objects(root, path):
        for old in found.keys() & names.keys():
            found[names[old]] = found.pop(old)


def _objects(node: Any, path: str) -> Iterator[dict[str, Any]]:
    """The JSON objects at a path such as `trials.*.tactics`, where `*` is every key or item."""
    if not path:
        yield from [node] if isinstance(node, dict) else []
    elif isinstance(node, dict | list):
        step, _, rest = path.partition(".")
        children = node if isinstance(node, dict) else dict(enumerate(node))
        for child in children.values() if step == "*" else [children.get(step)]:
            yield from _objects(child, rest)
