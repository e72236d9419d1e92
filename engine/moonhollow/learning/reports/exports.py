"""The store as files for other tools: Agent Skills, drift as CSV, and the curve as SVG."""

import csv
import io
import re
from collections.abc import Mapping
from math import ceil, floor
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from moonhollow.files import with_checksum, write_atomically
from moonhollow.learning.repertoire import default_tactics, tactics_of, value_of
from moonhollow.learning.reports.figures import Curve, point_of
from moonhollow.learning.reports.wording import describe_status
from moonhollow.learning.store import Store
from moonhollow.learning.store.lessons import Lesson, LessonStatus, ranked
from moonhollow.learning.training.lessons import play_lessons
from moonhollow.players.skills import learns_with
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Words

SKILL_SEAL = "skill"
_MARKUP = re.compile(r"[\\`*_\[\]<>#|!&~$]")


def skill_files(folder: Path) -> dict[Role, Path]:
    """A skill's name may hold no underscore."""
    return {role: folder / f"moonhollow-{role}".replace("_", "-") / "SKILL.md" for role in Role}


def export_agent_skills(store: Store, folder: Path, words: Words) -> list[Path]:
    """An Agent Skills folder for every role, so that no stale one is left from an older export."""
    latest, files = store.current(), skill_files(folder)
    for role, path in files.items():
        # The store keeps only as many plays among its lessons as a prompt has room for.
        stored = {lesson.id: lesson for lesson in store.lessons_for(role)}
        plays = (x for x in play_lessons(latest, learns_with(role)) if _is_left_out(x, stored))
        lessons = [lesson for lesson in ranked([*stored.values(), *plays]) if lesson.is_active]
        text = _skill(path.parent.name, role, lessons, latest.number, words)
        write_atomically(path, with_checksum(text, SKILL_SEAL))
    return list(files.values())


def _is_left_out(lesson: Lesson, stored: Mapping[str, Lesson]) -> bool:
    old = stored.get(lesson.id)
    return old is None or (old.status is LessonStatus.RETIRED and not old.disabled)


def _skill(name: str, role: Role, lessons: list[Lesson], generation: int, words: Words) -> str:
    import yaml  # Slow to import, and only this export needs it.

    role_name = words(f"roles.{role}.name")
    front = {
        "name": name,
        "description": words("learning.skill.description", role=role_name),
        "metadata": {"generation": str(generation), "language": str(words.language)},
    }
    items = [
        f"{place}. {_as_text(lesson.text_in(words.language))} ({describe_status(lesson, words)})"
        for place, lesson in enumerate(lessons, 1)
    ]
    parts = (
        f"---\n{yaml.safe_dump(front, allow_unicode=True, sort_keys=False)}---",
        f"# {words('learning.skill.title', role=role_name)}",
        words("learning.skill.lead" if items else "learning.skill.empty"),
        "\n".join(items),
    )
    return "\n\n".join(filter(None, parts)) + "\n"


def _as_text(lesson: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(lesson.split()))


def drift_csv(store: Store) -> str:
    """A row for each generation and side. Only known plays get a column, so none is a formula."""
    line = store.generations(store.current().line)
    known = (p for each in line for side in Side for p in each.policy(side).plays if p.is_known)
    plays = dict.fromkeys(play.name for play in known)
    text, strengths = io.StringIO(), store.strengths.read()
    figures = ("win_rate", "low", "high")
    table = csv.DictWriter(
        text,
        ["generation", "side", "games", *figures, *default_tactics(), "earlier_bot", *plays],
        "",
        lineterminator="\n",
    )
    table.writeheader()
    for generation in line:
        for side in Side:
            playbook = generation.policy(side).playbook
            row = {name: value_of(name, playbook) for name in tactics_of(side)}
            row |= {play.name: play.weight for play in playbook.plays if play.name in plays}
            if point := point_of(generation, side, strengths):
                row |= dict(zip(figures, (round(x, 4) for x in point.rate), strict=True))
                row |= {"games": point.games, "earlier_bot": int(point.is_outdated)}
            table.writerow({"generation": generation.number, "side": side, **row})
    return text.getvalue()


_WIDTH, _HEIGHT = 720, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 630, 50, 345
_COLOURS = {Side.VILLAGE: "#1f6fb2", Side.WOLVES: "#c0392b"}


def curve_svg(curve: Curve, words: Words) -> str:
    """The learning curve. A hollow dot was measured with an earlier bot.

    pygal would add 1.2 MB under the LGPL, and the window's charts need Qt.
    """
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
            look = {"r": 3, "stroke": colour, "fill": "white" if point.is_outdated else colour}
            add("circle", None, cx=x(point.generation), cy=y(point.rate.value), **look)
        is_higher = own[-1].rate.value >= max(curve[s][-1].rate.value for s in Side if curve[s])
        height = y(own[-1].rate.value) + (-2 if is_higher else 12)
        add("text", words(f"learning.side.{side}"), x=_RIGHT + 10, y=height, fill=colour)
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"
