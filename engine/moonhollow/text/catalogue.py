"""The one mechanism for text, shared by the engine and the window.

A key such as `roles.seer.name` names the entry `seer.name` in `roles.toml`. An entry holds both
languages side by side, each a template for `str.format` or a list of alternative templates.
`{games:game|games}` gives the first word if the value is 1, and the second otherwise. (Babel would
do this and `listing`, but adds 33 MB for two languages, of which only one has plurals.)
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, TypeAlias

Entry: TypeAlias = Mapping[str, str | list[str]]


class Language(StrEnum):
    EN = "en"
    ZH = "zh"


class _Plurals(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        one, bar, many = format_spec.partition("|")
        return (one if value == 1 else many) if bar else format(value, format_spec)


_PLURALS = _Plurals()


@dataclass(frozen=True, slots=True)
class Words:
    """The catalogue in one language: `words("roles.seer.name")`."""

    language: Language = Language.EN
    packages: tuple[str, ...] = ("moonhollow.text",)
    """Where the TOML files are."""

    def __call__(self, key: str, /, **values: object) -> str:
        template = self.templates(key)[0]
        return _PLURALS.format(template, **values) if "|" in template else template.format(**values)

    def templates(self, key: str) -> list[str]:
        text = self.entries(key.partition(".")[0])[key][self.language]
        return [text] if isinstance(text, str) else text

    def entries(self, section: str) -> Mapping[str, Entry]:
        """All the entries of one file, by key."""
        return _load(self.packages, section)

    def load_all(self) -> None:
        """Otherwise each file is read when it is first needed."""
        for package in self.packages:
            for file in files(package).iterdir():
                if file.name.endswith(".toml"):
                    self.entries(file.name.removesuffix(".toml"))

    def listing(self, items: Iterable[object]) -> str:
        """Items as a sentence lists them: "2, 5 and 7"."""
        *first, last = [str(item) for item in items] or [""]
        if not first:
            return last
        return self("game.list.last", first=self("game.list.comma").join(first), last=last)


@cache
def _load(packages: tuple[str, ...], section: str) -> dict[str, Entry]:
    for package in packages:
        file = files(package) / f"{section}.toml"
        if file.is_file():
            return dict(_flatten(section, tomllib.loads(file.read_text(encoding="utf-8"))))
    raise KeyError(section)


def _flatten(key: str, table: Mapping[str, Any]) -> Iterator[tuple[str, Entry]]:
    if Language.EN in table:
        yield key, table
    else:
        for name, inner in table.items():
            yield from _flatten(f"{key}.{name}", inner)
