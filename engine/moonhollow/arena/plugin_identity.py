"""Digests of a plugin's code and data, so that an arena run never mixes two versions of it."""

import ast
import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

from moonhollow.match.plugin_loader import load_named

_INSTALLED = tuple(
    Path(sysconfig.get_path(kind)) for kind in ("stdlib", "platstdlib", "purelib", "platlib")
)


def code_digest(player: str) -> str:
    """Loads the player, and digests its source with all that it imports, even inside functions.

    It does not depend on where the files are, so it is the same on each machine of a cluster.
    Of another installed library only the top file counts, which as a rule holds its version.
    """
    before = set(sys.modules)
    load_named(player)
    module = player.partition(":")[0]
    loaded = (name for name in sys.modules.keys() - before if not _is_installed(_find(name)))
    waiting, sources = [module, *loaded], dict[str, bytes]()
    while waiting:
        name = waiting.pop()
        package = name.partition(".")[0]
        is_built_in = package == "moonhollow" or package in sys.stdlib_module_names
        if name in sources or is_built_in or not (spec := _find(name)) or not spec.origin:
            continue
        is_own = package == module.partition(".")[0] or not _is_installed(spec)
        if (is_own or name == package) and Path(spec.origin).is_file():
            sources[name] = Path(spec.origin).read_bytes().replace(b"\r\n", b"\n")
        if is_own and name in sources:
            waiting += _imports(sources[name], name, spec)
        if name != package:
            waiting.append(name.rpartition(".")[0])
    return _digest(name.encode() + sources[name] for name in sorted(sources))


def watch_files_read() -> set[Path]:
    """From now on, gathers every file that this process opens for reading, such as weights."""
    found: set[Path] = set()

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            if isinstance(path, str | os.PathLike) and not flags & (os.O_WRONLY | os.O_RDWR):
                found.add(Path(path))

    sys.addaudithook(note)
    return found


def data_files(read: Iterable[Path]) -> list[Path]:
    """Those that are the user's. The system's own, under /proc for one, change by themselves."""
    system = (*_INSTALLED, Path(__file__).parents[1], *map(Path, ("/proc", "/sys", "/dev", "/etc")))
    return [
        path
        for path in map(Path.absolute, read)
        if path.suffix not in (".py", ".pyc") and not any(map(path.is_relative_to, system))
    ]


def data_digest(files: Iterable[Path]) -> str:
    digests = []
    for path in files:
        with suppress(OSError):
            if path.is_file():
                facts = path.stat()
                digests.append(_file_digest(path, facts.st_size, facts.st_mtime_ns))
    return _digest(sorted(digests))


@lru_cache(maxsize=4096)
def _file_digest(path: Path, _size: int, _modified: int) -> bytes:
    """Weights can be large, and are checked after every match."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _find(name: str) -> ModuleSpec | None:
    """Where a module is, without running it or its package."""
    if spec := getattr(sys.modules.get(name), "__spec__", None):
        return spec if isinstance(spec, ModuleSpec) else None
    parent, _, last = name.rpartition(".")
    if not parent:
        return PathFinder.find_spec(name, [*sys.path, str(Path.cwd())])
    folders = getattr(_find(parent), "submodule_search_locations", None)
    return PathFinder.find_spec(last, list(folders)) if folders else None


def _is_installed(spec: ModuleSpec | None) -> bool:
    if not (spec and spec.origin):
        return False
    path = Path(spec.origin)
    return "site-packages" in path.parts or any(map(path.is_relative_to, _INSTALLED))


def _imports(source: bytes, name: str, spec: ModuleSpec) -> Iterator[str]:
    package = name if spec.submodule_search_locations is not None else name.rpartition(".")[0]
    with suppress(SyntaxError, ValueError):  # A compiled module has no source to read.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                with suppress(ImportError):
                    module = resolve_name("." * node.level + (node.module or ""), package)
                    yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:24]
