"""Advice as lines of plain text, for the terminal."""

from collections.abc import Iterator

from moonhollow.belief.advice import SeatAdvice
from moonhollow.belief.moves import percent
from moonhollow.text.catalogue import Words


def advice_lines(advice: SeatAdvice, words: Words, reasons_each: int = 3) -> Iterator[str]:
    for conflict in advice.conflicts:
        yield words("copilot.show.conflict", fact=conflict.text(words))
    for assumption in advice.impossible:
        yield words("copilot.show.impossible", assumption=assumption.text(words))
    yield words("copilot.show.chances" if advice.table is None else "copilot.show.table")
    for seat, chance in sorted(advice.shown.items(), key=lambda entry: -entry[1]):
        if seat != advice.seat or advice.table is not None:
            yield f"  {words('game.seat.number', seat=seat)}  {percent(chance)}"
            for reason in advice.reasons[seat][:reasons_each]:
                yield f"    {reason.points:>3}  {reason.text(words)}"
    for seats, chance in advice.leading_teams:
        yield words("copilot.show.team", seats=words.listing(seats), chance=percent(chance))
    if advice.move:
        yield advice.move.text(words)
