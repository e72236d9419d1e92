"""Who is "he" and who is "she". It is known for the cast, by name, and for nobody else."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache

from moonhollow.text.catalogue import Language, Words
from moonhollow.text.typed import folded


class Pronoun(StrEnum):
    HE = auto()
    SHE = auto()


_CAST = {
    Pronoun.HE: "bram odo tomas pell kasim yuri lucan anselm goran emil jabari shen",
    Pronoun.SHE: "ilse mei wren runa hedda nora sigrid tilly agatha suki vesna colette",
}


def pronoun_of(name: str) -> Pronoun | None:
    return _by_name().get(folded(name))


@cache
def _by_name() -> Mapping[str, Pronoun]:
    return {
        folded(Words(language)(f"cast.name.{character}")): pronoun
        for pronoun, characters in _CAST.items()
        for character in characters.split()
        for language in Language
    }
