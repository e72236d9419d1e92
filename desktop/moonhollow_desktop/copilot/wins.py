"""The chance of winning after each of the best few moves."""

from collections.abc import Iterator, Sequence

from moonhollow.analysis.wording import choice_text
from moonhollow.copilot.moves import Recommendation, percent
from moonhollow.rules.asks import AskKind, Choice
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import capitalised
from moonhollow.text.catalogue import Words
from moonhollow_desktop.widgets.basics import Label, Part, hint, row

ALIKE = 0.015
"""Moves nearer to each other than this share a figure: the difference may not be real."""
TIERS_SHOWN = 3


def tiers(wins: Sequence[tuple[Choice, float]]) -> list[tuple[list[Choice], float]]:
    """The best first. Each has its best move's chance, and the moves that are within `ALIKE`."""
    found: list[tuple[list[Choice], float]] = []
    for choice, chance in sorted(wins, key=lambda win: -win[1]):
        if not found or found[-1][1] - chance >= ALIKE:
            found.append(([], chance))
        found[-1][0].append(choice)
    return found


def win_rows(move: Recommendation, me: Seat, words: Words) -> Iterator[Part]:
    ranked = tiers([win for win in move.wins if move.kind is not AskKind.VOTE or win[0] != me])
    if len(ranked) == 1 and len(ranked[0][0]) > 1:
        yield hint(words("advice.wins_alike", chance=percent(ranked[0][1])))
    elif ranked:
        yield hint(words("advice.wins"))
        for place, (choices, chance) in enumerate(ranked):
            if place < TIERS_SHOWN or move.choice in choices:
                name = Label(_named(move.kind, choices, words), pixels=13, wrap=True)
                yield row(name, Label(percent(chance), pixels=13, bold=True), grow=[1])


def _named(kind: AskKind, choices: Sequence[Choice], words: Words) -> str:
    seats = sorted(choice for choice in choices if isinstance(choice, int))
    names = [choice_text(words, kind, choice) for choice in choices if choice not in seats]
    if seats:
        any_of = words("advice.any_of", seats=" / ".join(map(str, seats)))
        names.append(choice_text(words, kind, seats[0], any_of))
    return capitalised(words("game.list.comma").join(names))
