"""Loading one's own player, from the environment or the current folder.

The folder is never put on `sys.path`, where a stray file would run in place of any module that a
library tries to import. It serves only a module that was named, and what that module imports.
"""

import inspect
import pkgutil
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any


class _CurrentFolder:
    """An import finder of last resort."""

    def __init__(self) -> None:
        self.named: dict[str, str] = {}
        """The folder of each top-level module that was named, or was found here."""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        folder = None if path else self.named.get(name) or self.named.get(_importer())
        spec = PathFinder.find_spec(name, [folder]) if folder else None
        if folder and spec:
            self.named[name] = folder
        return spec


_FINDER = _CurrentFolder()


def load_named(name: str) -> Any:
    """What `package.module:factory` names."""
    package = name.partition(":")[0].partition(".")[0]
    if package not in sys.modules:
        if _FINDER not in sys.meta_path:
            sys.meta_path.append(_FINDER)
        _FINDER.named.pop(package, None)
        if find_spec(package) is None:
            _FINDER.named[package] = str(Path.cwd())
    return pkgutil.resolve_name(name)


def _importer() -> str:
    """The top-level package of the code that is importing."""
    frame = inspect.currentframe()
    while frame:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if frame.f_globals is not globals() and "importlib" not in package:
            return package
        frame = frame.f_back
    return ""
