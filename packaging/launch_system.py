"""What Qt and `venv` need from Linux. Elsewhere, Python and Qt bring all they need."""

import ctypes
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

# Each library, with the Debian package that holds it.
CORE = {
    "libglib-2.0.so.0": "libglib2.0-0",
}
OFFSCREEN = CORE | {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libGL.so.1": "libgl1",
    "libpulse.so.0": "libpulse0",
    "libva-drm.so.2": "libva-drm2",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
WINDOW = OFFSCREEN | {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
PACKAGED = WINDOW | {
    "libspeechd.so.2": "libspeechd2",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}


class MissingPackagesError(Exception):
    """The system lacks packages that we may not install."""


def provide(libraries: Mapping[str, str], *, venv: bool, tools: Mapping[str, str] = {}) -> None:
    """Installs whichever of the libraries and tools are missing, and `venv` if that is wanted."""
    if sys.platform != "linux":
        return
    missing = [library for library in libraries if not _loads(library)]
    if not shutil.which("apt-get"):
        if missing:
            say(
                f"If Qt fails to start, install these / 若 Qt 无法启动，请安装: {' '.join(missing)}"
            )
        return
    packages = [libraries[library] for library in missing]
    packages += [package for tool, package in tools.items() if not shutil.which(tool)]
    if venv and importlib.util.find_spec("ensurepip") is None:
        packages.append(f"python3.{sys.version_info.minor}-venv")
    if packages:
        _install(packages, as_root=os.geteuid() == 0)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(command: list[str], folder: Path | None = None) -> None:
    """Runs a step of the set-up. Standard output is kept for the command that follows it."""
    subprocess.run(command, cwd=folder, stdout=sys.stderr, check=True)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _install(packages: list[str], *, as_root: bool) -> None:
    names = " ".join(packages)
    say(f"Moonhollow needs these system packages / 需要这些系统软件包: {names}")
    if not as_root and not _may_use_sudo():
        raise MissingPackagesError(
            "Run this as root, then try again / 请以 root 身份运行以下命令后重试:\n"
            f"  apt-get update && apt-get install {names}"
        )
    apt = [*([] if as_root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    try:
        run([*apt, "update"])
    except subprocess.CalledProcessError:
        say("Trying with package lists that may be old / 软件包列表未能更新，先用现有的试试")
    run([*apt, "install", "--yes", "--no-install-recommends", *map(_current_name, packages)])


def _may_use_sudo() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and shutil.which("sudo")):
        return False
    say("Install them with sudo apt-get? / 用 sudo apt-get 安装吗？ [y/N]")
    return sys.stdin.readline().strip().casefold() in ("y", "yes")


def _current_name(package: str) -> str:
    """Ubuntu 24.04 and Debian 13 added "t64" to the names of some libraries."""
    renamed = f"{package}t64"
    known = subprocess.run(["apt-cache", "pkgnames", renamed], capture_output=True, text=True)
    return renamed if renamed in known.stdout.split() else package
