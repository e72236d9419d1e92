"""The learning curve as an SVG picture."""

from math import ceil, floor
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from moonhollow.learning.reports.strength import Curve
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Words

_WIDTH, _HEIGHT = 720, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 630, 50, 345
_COLOURS = {Side.VILLAGE: "#1f6fb2", Side.WOLVES: "#c0392b"}


def curve_svg(curve: Curve, words: Words) -> str:
    points = [point for side in Side for point in curve[side]]
    last = max([1, *(point.generation for point in points)])
    lowest = floor(20 * min([0.45, *(point.rate.low for point in points)]))
    highest = ceil(20 * max([0.55, *(point.rate.high for point in points)]))
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {_WIDTH} {_HEIGHT}")
    svg.set("style", "font: 13px sans-serif")

    def x(generation: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * generation / last, 1)

    def y(rate: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (20 * rate - lowest) / (highest - lowest), 1)

    def add(tag: str, text: str | None = None, **values: object) -> None:
        attributes = {name.replace("_", "-"): str(value) for name, value in values.items()}
        SubElement(svg, tag, attributes).text = text

    add("rect", width=_WIDTH, height=_HEIGHT, fill="white")
    add("text", words("learning.curve.title"), x=_LEFT, y=28, font_weight="bold")
    add("text", words("learning.curve.axis"), x=(_LEFT + _RIGHT) / 2, y=388, text_anchor="middle")
    for rate in (step / 20 for step in range(lowest, highest + 1)):
        add("line", x1=_LEFT, x2=_RIGHT, y1=y(rate), y2=y(rate), stroke="#ddd")
        add("text", f"{rate:.0%}", x=_LEFT - 10, y=y(rate) + 4, text_anchor="end")
    for generation in range(0, last + 1, ceil(last / 15)):
        add("text", str(generation), x=x(generation), y=_BOTTOM + 20, text_anchor="middle")
    for side, colour in _COLOURS.items():
        if not (own := curve[side]):
            continue
        line, low, high = ([f"{x(p.generation)},{y(p.rate[i])}" for p in own] for i in range(3))
        add("polygon", points=" ".join(low + high[::-1]), fill=colour, fill_opacity=0.15)
        add("polyline", points=" ".join(line), fill="none", stroke=colour, stroke_width=2)
        for point in own:
            add("circle", cx=x(point.generation), cy=y(point.rate.value), r=3, fill=colour)
        is_higher = own[-1].rate.value >= max(curve[s][-1].rate.value for s in Side if curve[s])
        height = y(own[-1].rate.value) + (-2 if is_higher else 12)
        add("text", words(f"learning.side.{side}"), x=_RIGHT + 10, y=height, fill=colour)
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"
