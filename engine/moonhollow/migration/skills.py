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
_STAGE_KINDS = {"probing": "spsa", "studying": "refit"}
_NEXT_VERSION = {"moonhollow-strength": 2, "moonhollow-training": 2, "moonhollow-skills": 2}


def upgrade_file(file: Any) -> Any:
    """Converts a store's file or an export, in place. What is malformed is left for the reader."""
    match file:
        case {"format": str(name), "version": int(version), "content": content}:
            if version == 1 and name in _NEXT_VERSION:
                _upgrade_version_1(name, content)
                file["version"] = _NEXT_VERSION[name]
            _rename_in_content(name, content)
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


def _upgrade_version_1(name: str, content: Any) -> None:
    """Version 1 did not say which bot a strength was measured with, and named stages otherwise."""
    if name != "moonhollow-training":
        for wins in _objects(content, "*.*" if name == "moonhollow-strength" else "strengths.*.*"):
            wins["release"] = _RELEASE_OF_VERSION_1
        return
    _rename_keys(content, "", {"leans": "effects", "mirror": "head_to_head"})
    _rename_keys(content, "stage", {"drill": "step"})
    _rename_keys(content, "stage.step", {"leans": "effects"})
    for step in _objects(content, "stage.step"):
        step["kind"] = _STAGE_KINDS.get(str(step.get("kind")), step.get("kind"))
        for wins in _objects(step, "wins") if step["kind"] == "measuring" else ():
            wins["release"] = _RELEASE_OF_VERSION_1


def _rename_in_content(name: str, content: Any) -> None:
    match name.removeprefix("moonhollow-"):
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
        case "hints":
            for hint in _objects(content, "*"):
                hint["tactic"] = RENAMED_TACTICS.get(str(hint.get("tactic")), hint.get("tactic"))
        case "training":
            for path in ("effects.*", "stage.step.effects"):
                _rename_keys(content, path, RENAMED_TACTICS)
            _rename_keys(content, "stage.step.fit", RENAMED_TELLS)
            for candidate in ("stage.step.candidate", "stage.step.tested.candidate"):
                _rename_keys(content, f"{candidate}.tactics", RENAMED_TACTICS)
                _rename_keys(content, f"{candidate}.sources", RENAMED_TACTICS)
                _rename_keys(content, f"{candidate}.tells", RENAMED_TELLS)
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
