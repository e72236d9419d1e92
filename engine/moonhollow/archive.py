"""All of the person's data as one file, to keep or to take to another computer.

The file is a zip, laid out like the data folder. Only the files named here go into it or come out
of it, so keys, settings, tokens, locks and drafts never do. An import unpacks everything before it
adds anything, so a damaged archive adds nothing, and it replaces no file.
"""

import filecmp
import os
import re
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from moonhollow.files import MEGABYTE, check_size, move, sync
from moonhollow.learning.backup import StoreExport, import_store
from moonhollow.learning.store import Store
from moonhollow.progress import file as progress
from moonhollow.text.errors import InputError
from moonhollow.text.typed import one_line

FORMAT = "moonhollow-archive"
VERSION = 1
MAX_MEGABYTES = 4096
"""Packed or unpacked."""
MAX_FILE_MEGABYTES = 64
MAX_FILES = 100_000

_LABEL = "moonhollow.json"
_LABEL_BYTES = 1024
_PROGRESS = "progress.json"
_MATCHES = ("matches/*.jsonl", "matches/unfinished/*.jsonl")
_FILES = (
    *_MATCHES,
    "matches/starred/*",
    "characters/*.json",
    "characters/*/*.webp",
    "boards/board-*.json",
    "advisor/*.jsonl",
)
"""Those that are added one by one."""
_SKILLS = ("skills/*.json", "skills/*.spare", "skills/*/*.json", "skills/*/*.spare")
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)
_ENCRYPTED = 0x1


class _Label(BaseModel):
    format: str
    version: int


class SkillsOutcome(StrEnum):
    UNCHANGED = auto()
    """The archive's bots had learned nothing, or just what these have."""
    TAKEN = auto()
    KEPT = auto()
    """The bots here have learned something else, and two stores cannot be merged."""


@dataclass(frozen=True, slots=True)
class Imported:
    """What an import did."""

    matches: int
    other_files: int
    """These two count what was added."""
    differing: tuple[str, ...]
    """The archive's files that were left out, because another of that name is here."""
    has_new_progress: bool
    skills: SkillsOutcome


def export_archive(data_folder: Path, path: Path) -> int:
    """Write it whole or not at all, and say how many matches it holds."""
    label = _Label(format=FORMAT, version=VERSION).model_dump_json()
    kept = progress.ProgressFile(data_folder).read()
    with TemporaryDirectory(prefix=".moonhollow-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(_PROGRESS, progress.FORMAT.encode(kept))
            _pack(archive, data_folder, _FILES)
            with Store(data_folder).locked():
                _pack(archive, data_folder, _SKILLS)
            # Last, since `zipfile` says nothing of a list of contents that breaks off early.
            archive.writestr(_LABEL, label)
            _check_sizes(archive, path)  # Or it could never be imported.
        sync(draft)
        move(draft, path)
    return sum(_is_among(name, _MATCHES) for name in archive.namelist())


def import_archive(data_folder: Path, path: Path) -> Imported:
    """Add what the data folder lacks. A second import of the same file changes nothing."""
    with _opened(path) as archive, _unpacking_folder(data_folder) as unpacked:
        names = _unpack(archive, unpacked)
        with _naming(path):
            theirs = progress.FORMAT.read(unpacked / _PROGRESS)
            skills = _take_skills(Store(data_folder), Store(unpacked))
        mine = progress.ProgressFile(data_folder)
        before = mine.read()
        has_new_progress = mine.update(lambda now: now.merged(theirs)) != before
        added, differing = [], []
        for name in (name for name in names if _is_among(name, _FILES)):
            if not (present := _counterpart(data_folder, name)):
                _add(unpacked / name, data_folder / name)
                added.append(name)
            elif not filecmp.cmp(present, unpacked / name, shallow=False):
                differing.append(name)
    matches = sum(_is_among(name, _MATCHES) for name in added)
    return Imported(matches, len(added) - matches, tuple(differing), has_new_progress, skills)


def _is_among(name: str, patterns: tuple[str, ...]) -> bool:
    """A name that begins with a dot is a file half written, or the system's."""
    whole = PurePosixPath("/", name)
    return not re.search(r"(^|/)\.|\\", name) and any(whole.match(f"/{each}") for each in patterns)


def _pack(archive: ZipFile, data_folder: Path, patterns: tuple[str, ...]) -> None:
    for file in sorted(file for pattern in patterns for file in data_folder.glob(pattern)):
        name = file.relative_to(data_folder).as_posix()
        if _is_among(name, patterns) and file.is_file():
            with suppress(FileNotFoundError):  # Another running copy has just moved it.
                archive.write(file, name)


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    """Refuses, from its list of contents alone, whatever is not an archive that can be imported."""
    check_size(path, MAX_MEGABYTES)
    try:
        archive = ZipFile(path)
    except _DAMAGE:
        raise InputError("archive.not_one", path=path) from None
    with archive:
        try:
            _check_contents(archive, path)
            yield archive
        except _DAMAGE:
            raise InputError("archive.damaged", path=path) from None


def _check_contents(archive: ZipFile, path: Path) -> None:
    for member in archive.infolist():
        # Windows reads the most into a name: either slash, and a drive.
        name = PureWindowsPath(member.filename)
        if name.anchor or any(PureWindowsPath(p).drive or p == ".." for p in name.parts):
            raise InputError("archive.leaves", path=path, name=one_line(member.filename)[:80])
        # The other methods unpack with no bound on memory.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & _ENCRYPTED:
            raise InputError("archive.not_one", path=path)
        if member.header_offset < 0:
            raise InputError("archive.damaged", path=path)
    try:
        with archive.open(_LABEL) as file:
            label = _Label.model_validate_json(file.read(_LABEL_BYTES))
    except (KeyError, ValidationError):
        raise InputError("archive.not_one", path=path) from None
    if label.format != FORMAT:
        raise InputError("archive.not_one", path=path)
    if label.version > VERSION:
        raise InputError("errors.newer_format", path=path, version=label.version)
    if _PROGRESS not in archive.namelist():
        raise InputError("archive.damaged", path=path)
    _check_sizes(archive, path)


def _check_sizes(archive: ZipFile, path: Path) -> None:
    """`zipfile` never unpacks more than a member declares."""
    sizes = [member.file_size / MEGABYTE for member in archive.infolist()]
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_MEGABYTES or max(sizes) > MAX_FILE_MEGABYTES:
        limits = {"files": MAX_FILES, "total": MAX_MEGABYTES, "each": MAX_FILE_MEGABYTES}
        raise InputError("archive.too_large", path=path, **limits)


@contextmanager
def _unpacking_folder(data_folder: Path) -> Iterator[Path]:
    """It is always the same one, so that the next import clears up after one that was killed."""
    folder = data_folder / "importing"
    data_folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder.with_suffix(".lock"), blocking=False).acquire()
    except Timeout:
        raise InputError("archive.busy") from None
    with held:
        shutil.rmtree(folder, ignore_errors=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _unpack(archive: ZipFile, folder: Path) -> list[str]:
    """Every member is opened, or one whose name was damaged would go missing in silence."""
    names = set()
    for member in archive.infolist():
        with archive.open(member) as packed:
            if _is_among(member.filename, (_PROGRESS, *_FILES, *_SKILLS)) and not member.is_dir():
                target = folder / member.filename
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as file:
                    shutil.copyfileobj(packed, file)
                _date(target, member)
                names.add(member.filename)
    return sorted(names)


def _date(file: Path, member: ZipInfo) -> None:
    """Pictures, and the oldest matches, are put in order by their files' times."""
    with suppress(OverflowError, ValueError):
        when = time.mktime((*member.date_time, 0, 0, -1))
        os.utime(file, (when, when))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """An error in an unpacked file would name a place that the person never chose."""
    try:
        yield
    except InputError as error:
        if "path" not in error.values:
            raise
        inner = f"{path} ({Path(str(error.values['path'])).name})"
        raise InputError(error.key, **error.values | {"path": inner}) from None


def _take_skills(mine: Store, theirs: Store) -> SkillsOutcome:
    """Whole, with what the bots know of the person, or else not at all."""
    with mine.locked():
        learned = _learning_in(theirs)
        if learned in (None, own := _learning_in(mine)):
            return SkillsOutcome.UNCHANGED
        if own:
            return SkillsOutcome.KEPT
        export = StoreExport.of(theirs)
        if export.generations or export.lessons:
            import_store(mine, theirs.folder)
        mine.history.write(theirs.history.read())  # That leaves out the person's trials.
        # What is here can only be a switch, and what the person turned off stays off.
        switches = {file.stem for file in mine.folder.glob("personal/*")}
        for file in sorted(theirs.folder.glob("personal/*")):
            if file.stem not in switches:
                _add(file, mine.folder / "personal" / file.name)
    return SkillsOutcome.TAKEN


def _learning_in(store: Store) -> object:
    """None if it has learned nothing, and otherwise something to tell two stores apart by."""
    export, reviewed = StoreExport.of(store), store.reviewed()
    return (export, reviewed) if export.generations or export.lessons or reviewed else None


def _counterpart(data_folder: Path, name: str) -> Path | None:
    """A match is one match, finished or not: on ending it would replace another of its name."""
    file = PurePosixPath(name)
    is_match = _is_among(name, _MATCHES)
    places = [pattern.replace("*", file.stem) for pattern in _MATCHES] if is_match else []
    found = (data_folder / place for place in (name, *places))
    return next(filter(os.path.lexists, found), None)


def _add(file: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    sync(file)
    move(file, target)
