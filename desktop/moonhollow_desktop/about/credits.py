"""Credits: the rows of CREDITS.md, and the libraries installed with the game."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import Distribution, PackageNotFoundError, distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from moonhollow_desktop.art.resources import read_resource

GAME = "moonhollow"
_EXTRAS_IN_USE = ("mcp", "cluster")
_LINK = re.compile(r"\[([^]]+)\]\(([^)]+)\)")
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")


@dataclass(frozen=True)
class Credit:
    name: str
    by: str
    licence: str
    texts: Callable[[], list[str]]
    """Read only when wanted, since together they run to megabytes."""
    changes: str = ""


def listed_credits() -> list[Credit]:
    rows = re.findall(r"(?m)^\| (?!What \|)(.*)\|", read_resource("CREDITS.md"))
    return [_of_row(*(cell.strip() for cell in row.split("|"))) for row in rows]


@cache
def library_credits() -> list[Credit]:
    found = dict(_installed_with(GAME, _EXTRAS_IN_USE, set()))
    return [of_library(found[name]) for name in sorted(found.keys() - {GAME})]


def of_library(library: Distribution) -> Credit:
    facts = library.metadata

    def first_lines(*fields: str) -> list[str]:
        values = [value.strip() for field in fields for value in facts.get_all(field, [])]
        return [value.splitlines()[0] for value in values if value not in ("", "UNKNOWN")]

    classified = [c.split(" :: ")[-1] for c in first_lines("Classifier") if c.startswith("License")]
    licences = first_lines("License-Expression") or classified or first_lines("License")
    authors = first_lines("Author", "Author-email", "Maintainer")
    return Credit(
        f"{facts['Name']} {facts['Version']}",
        re.sub(r'\s*<[^>]*>|"', "", authors[0]) if authors else "",
        ", ".join(licences),
        partial(_licence_files, library),
    )


def _of_row(name: str, by: str, licence: str, changes: str) -> Credit:
    def plain(cell: str) -> str:
        return re.sub("[<>]", "", _LINK.sub(r"\1", cell))

    files = [target for _, target in _LINK.findall(licence)]
    return Credit(name, plain(by), plain(licence), lambda: list(map(read_resource, files)), changes)


def _installed_with(
    name: str, extras: tuple[str, ...], seen: set[tuple[str, tuple[str, ...]]]
) -> Iterator[tuple[str, Distribution]]:
    """The library, and all that it needs on this platform with those extras."""
    name = canonicalize_name(name)
    if (name, extras) in seen:
        return
    seen.add((name, extras))
    try:
        library = distribution(name)
    except PackageNotFoundError:  # Part of an extra that the user did not install.
        return
    yield name, library
    for need in map(Requirement, library.requires or ()):
        if not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield from _installed_with(need.name, tuple(sorted(need.extras)), seen)


def _licence_files(library: Distribution) -> list[str]:
    files = [file for file in library.files or () if _LICENCE_FILE.search(file.as_posix())]
    return [file.read_binary().decode(errors="replace") for file in files]
