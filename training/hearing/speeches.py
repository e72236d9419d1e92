"""Makes speeches of the corpus's lines: reworded, reseated, strung together, and badly typed."""

import re
from typing import NamedTuple

from training.hearing.lines import PACK, SPEAKER, Act

_ENGLISH_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_CHINESE_NUMBERS = "一二三四五六七八九"
_SEAT = re.compile(r"(?<![0-9第])(?<!day )(?<!night )(?<!\b[nd])[1-9](?![0-9%个天点晚分比])(号?)")
_PUNCTUATION = re.compile(r"[,.!?;:，。！？；：、]")
_OPINIONS = ("trust", "suspect")


class Speech(NamedTuple):
    parts: list[tuple[str, tuple[Act, ...]]]
    is_night: bool


def alone(line, rng):
    text, acts = _seated(line, rng)
    if rng.random() < 0.4 and text[-1].isalnum():
        text += "。" if line.is_chinese else rng.choice("....!")
    is_dictated = rng.random() < 0.15 and _can_be_dictated(line)
    return Speech([(_dictated(text, line) if is_dictated else text, acts)], line.is_night)


def strung(lines, rng):
    """A longer speech, of as many of these lines as make sense one after another."""
    parts, is_dictated = [], rng.random() < 0.2
    for line in lines:
        if _can_follow(line, parts) and (not is_dictated or _can_be_dictated(line)):
            text, acts = _seated(line, rng)
            if text[-1].isalnum():
                marks = "。。，" if line.is_chinese else "......,"
                text += rng.choice(marks if acts else marks[0])
            text = _dictated(text, line) if is_dictated else text
            parts.append((text if line.is_chinese else text + " ", acts))
    return Speech(parts, lines[0].is_night)


def _can_follow(line, parts):
    """Straight after a seer's claim, "3 is a wolf" would be a check."""
    earlier = [act for _, acts in parts for act in acts]
    is_a_bare_seer = any(
        act.label == "claim" and act.role == "seer" for act in earlier
    ) and not any(act.label.startswith("checked") for act in earlier)
    if is_a_bare_seer and any(act.label in _OPINIONS for act in line.acts):
        return False
    # A line that leans on an earlier speech opens this one.
    return not (earlier and any(act.who in ("he", "last") for act in line.acts))


def _can_be_dictated(line):
    """Not if only its marks show that it asks or quotes."""
    return any(act.label.startswith("ask") for act in line.acts) or not re.search(
        '[?？"“]', line.text
    )


def _dictated(text, line):
    return _PUNCTUATION.sub(
        "" if line.is_chinese else " ", re.sub(r"(?<=\d)[，、。](?=\d)", " ", text)
    )


def _padded(text, line, rng):
    """With the sort of words that people put round what they mean."""
    space, comma = ("", "，") if line.is_chinese else (" ", ", ")
    if rng.random() < 0.15 and not line.text.startswith("$so"):
        text = rng.choice(line.phrases["lead"]) + space + text
    if rng.random() < 0.12 and (plain := text.rstrip(".。"))[-1:].isalnum():
        text = plain + comma + rng.choice(line.phrases["aside"])
    return text


def _seated(line, rng):
    """The same line of other seats, written in one of the ways that people write them."""
    text = _padded(line.worded(rng), line, rng)
    free = [seat for seat in range(2, 10) if not (line.is_night and seat in PACK)]
    seats = dict(zip(free, rng.sample(free, len(free)), strict=True))
    if re.search(r"\d\d", text):
        return text, line.acts
    style = rng.random()

    def written(match):
        seat = seats.get(int(match[0][0]), int(match[0][0]))
        if line.is_chinese:
            is_bare = style < 0.2 and not match[1]
            return f"{_CHINESE_NUMBERS[seat - 1] if style > 0.9 else seat}{'' if is_bare else '号'}"
        return _ENGLISH_NUMBERS[seat - 1] if style < 0.07 and seat != SPEAKER else str(seat)

    acts = (
        a._replace(who=seats.get(a.who, a.who), other=seats.get(a.other, a.other))
        for a in line.acts
    )
    return _SEAT.sub(written, text), tuple(acts)
