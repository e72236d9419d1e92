"""The `puzzle` command: a deduction puzzle, by seed or by date."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import groupby
from textwrap import indent
from typing import Annotated

import typer

from moonhollow.cli import options
from moonhollow.cli.output import mistakes_reported, say, say_json
from moonhollow.puzzles.explaining import Explainer
from moonhollow.puzzles.making import make_puzzle
from moonhollow.puzzles.puzzle import GRADES, Puzzle
from moonhollow.puzzles.series import daily_puzzle
from moonhollow.puzzles.story import given, spoken, story, title
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError


def puzzle(
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same puzzle. Default: today's.")
    ] = None,
    grade: Annotated[
        int | None,
        typer.Option(min=GRADES[0], max=GRADES[-1], help="How hard. Default: the seed's own."),
    ] = None,
    day: Annotated[
        datetime | None, typer.Option("--date", formats=["%Y-%m-%d"], help="That day's puzzle.")
    ] = None,
    solution: Annotated[
        bool, typer.Option("--solution", help="Also print the answer and its proof.")
    ] = False,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Print a puzzle: a position in which only one set of wolves is possible."""
    with mistakes_reported(language) as words:
        if seed is not None and day:
            raise InputError("puzzle.seed_or_date")
        if seed is None and grade:
            raise InputError("puzzle.grade_needs_seed")
        if seed is None:
            when = day.date() if day else date.today()
            made, heading = daily_puzzle(when), words("puzzle.daily", date=when)
        else:
            made, heading = make_puzzle(seed, grade), words("puzzle.seeded", seed=seed)
        narrator = Narrator(words, {})
        if as_json:
            say_json(_as_json(made, heading, narrator))
        else:
            ending = _solution(made, narrator) if solution else [words("puzzle.how_to_see")]
            say("\n".join([heading, *_as_set(made, narrator), *ending]))


def _as_set(made: Puzzle, narrator: Narrator) -> Iterator[str]:
    words = narrator.words
    yield title(made, words)
    yield "\n" + words("puzzle.given_heading")
    yield from (f"  - {premise}" for premise in given(made, words).values())
    for day, lines in groupby(story(made, narrator), key=lambda line: line.day):
        yield "\n" + words("narration.day", day=day)
        yield from (indent(line.text, "  ") for line in lines)
    yield "\n" + words("puzzle.question", count=len(made.wolves))


def _solution(made: Puzzle, narrator: Narrator) -> list[str]:
    explainer = Explainer(made, narrator)
    steps = (f"{place:>3}. {explainer.line(step)}" for place, step in enumerate(made.steps, 1))
    return ["\n" + narrator.words("puzzle.proof_heading"), *steps, "\n" + explainer.answer()]


def _as_json(made: Puzzle, name: str, narrator: Narrator) -> dict[str, object]:
    explainer = Explainer(made, narrator)
    position = spoken(made.position, narrator).model_dump(mode="json", exclude_defaults=True)
    return {
        "position": {"id": name, **position},
        "given": [*given(made, narrator.words).values()],
        "wolves": sorted(made.wolves),
        "steps": [explainer.line(step) for step in made.steps],
        "grade": made.grade,
        "premises": made.premises,
        "proof": [
            {
                "move": step.move,
                "events": sorted(step.entries),
                "seats": sorted(step.finding.seats),
                "at_least": step.finding.least,
                "are": "wolves" if step.finding.are_wolves else "good",
                "supposed": step.is_supposed,
            }
            for step in made.steps
        ],
    }
