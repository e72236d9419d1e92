"""The page's files. They hold no secret, and are all that is served without an invitation."""

import json
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from moonhollow.showing import palette
from moonhollow.text.catalogue import Language, Words

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
"""Spelt out, since Windows takes its own from the registry, where a script may be plain text."""
_PAGE_TEXTS = "page."


@cache
def page_files() -> dict[str, tuple[bytes, str]]:
    """By path, each with its type."""
    folder = files("moonhollow.party") / "page"
    found = {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file()}
    found |= {f"art/{each.name}": each.read_bytes() for each in (folder / "art").iterdir()}
    colours = (f"--{name.lower()}: {x};" for name, x in vars(palette).items() if name.isupper())
    found["palette.css"] = f":root {{ {' '.join(colours)} }}".encode()
    found["texts.json"] = json.dumps({each: _texts(Words(each)) for each in Language}).encode()
    typed = {path: (data, _TYPES.get(PurePath(path).suffix)) for path, data in found.items()}
    served = {path: (data, kind) for path, (data, kind) in typed.items() if kind}
    return served | {"": served["index.html"]}


def _texts(words: Words) -> dict[str, str]:
    return {key.removeprefix(_PAGE_TEXTS): words.templates(key)[0] for key in words.entries("page")}
