"""A look as a drawing: a Lorelei face, dressed from the wardrobe, on a canvas 980 units wide."""

import json
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from moonhollow.characters.looks import Look
from moonhollow_desktop.art.painting import mixed
from moonhollow_desktop.art.resources import read_resource

INK = "#1d1420"
_CANVAS = 980
_HAPPY_MOUTHS = 18
_BRIM = 250
"""Hair above this line is under the hat."""


class Expression(Enum):
    CALM = auto()
    SPEAKING = auto()
    ACCUSING = auto()
    OUT = auto()


_FEATURES: Mapping[Expression, Mapping[str, int]] = {
    Expression.CALM: {},
    Expression.SPEAKING: {"mouth": 0},  # The wardrobe has an open one.
    Expression.ACCUSING: {"eyes": 8, "eyebrows": 13, "mouth": 19},
    Expression.OUT: {"eyes": 19, "eyebrows": 1, "mouth": 27},
}


def draw_figure(painter: QPainter, box: QRectF, look: Look, expression: Expression) -> None:
    """The box holds the head and collar. The shoulders go on below it, by a fifth of its height."""
    mouth = "speaking" if expression is Expression.SPEAKING else "none"
    over = [look.outfit, look.mark, mouth, look.whiskers]
    if look.hat == "hood":
        _render(painter, box, _garments(["hood"], look))
    has_brim = look.hat not in ("none", "hood", "flowers")
    painter.save()
    if has_brim:
        below = box.adjusted(0, box.height() * _BRIM / _CANVAS, 0, 0)
        painter.setClipRect(below, Qt.ClipOperation.IntersectClip)
        over.append(look.hat)
    _render(painter, box, face(look, expression))
    painter.restore()
    _render(painter, box, _garments([n for n in over if n not in ("none", "freckles")], look))


def face(look: Look, expression: Expression) -> str:
    """SVG elements, put together from the style's own tree.

    DiceBear's renderer draws the same, but spends a third of a second validating the style first.
    """
    variants, colours = variants_of(look, expression), colours_of(look)
    components = _lorelei()["components"]

    def svg(element: Mapping[str, Any]) -> str:
        tag, children = element["name"], element.get("children", ())
        if element["type"] == "component":
            if tag not in variants:
                return ""
            tag, children = "g", components[tag]["variants"][variants[tag]]["elements"]
        attributes = "".join(
            f' {name}="{value if isinstance(value, str) else colours[value["name"]]}"'
            for name, value in element.get("attributes", {}).items()
        )
        return f"<{tag}{attributes}>{''.join(map(svg, children))}</{tag}>"

    return "".join(map(svg, _lorelei()["canvas"]["elements"]))


def variants_of(look: Look, expression: Expression) -> dict[str, str]:
    """By Lorelei's names. Its own beards are never used, since they hide the mouth."""
    parts = ("hair", "head", "eyes", "eyebrows", "nose", "mouth", "glasses", "earrings")
    numbers = {part: getattr(look, part) for part in parts} | dict(_FEATURES[expression])
    numbers["freckles"] = int(look.mark == "freckles")
    variants = {part: f"variant{number:02}" for part, number in numbers.items() if number}
    if mouth := numbers["mouth"]:
        is_sad = mouth > _HAPPY_MOUTHS
        variants["mouth"] = f"sad{mouth - _HAPPY_MOUTHS:02}" if is_sad else f"happy{mouth:02}"
    if look.hat == "flowers":
        variants["hairAccessories"] = "flowers"
    return variants


def colours_of(look: Look) -> dict[str, str]:
    return {
        "skin": look.skin,
        "hair": look.hair_colour,
        "eyebrows": mixed(look.hair_colour, INK, 0.6).name(),
        "freckles": mixed(look.skin, "#7a3418", 0.6).name(),
        "mouth": "#4a1c22",
        "earrings": "#f0c85a",
        "hairAccessories": "#c76a8a",
    } | dict.fromkeys(("outline", "eyes", "nose", "glasses"), INK)


@cache
def _lorelei() -> Any:
    return json.loads(files("dicebear_styles").joinpath("lorelei.json").read_bytes())


def _garments(names: list[str], look: Look) -> str:
    return Template("".join(read_resource(f"wardrobe/{name}.svg") for name in names)).substitute(
        cloth=look.cloth,
        shade=mixed(look.cloth, INK, 0.25).name(),
        trim=look.trim,
        hair=look.hair_colour,
    )


def _render(painter: QPainter, box: QRectF, elements: str) -> None:
    svg = f'<svg viewBox="0 0 {_CANVAS} {_CANVAS}" fill="none">{elements}</svg>'
    QSvgRenderer(svg.encode()).render(painter, box)
