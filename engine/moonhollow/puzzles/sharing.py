"""A result to paste to friends. It names no seat, so it spoils nothing."""

from moonhollow.puzzles.puzzle import GRADES
from moonhollow.puzzles.record import Attempt
from moonhollow.text.catalogue import Words


def outcome(attempt: Attempt, words: Words) -> str:
    key = "puzzle.result.solved" if attempt.is_solved else "puzzle.result.unsolved"
    return words(key, tries=attempt.tries, hints=len(attempt.hints))


def result_to_share(name: str, grade: int, attempt: Attempt, streak: int, words: Words) -> str:
    moons = "🌕" * grade + "🌑" * (len(GRADES) - grade)
    tries = "❌" * len(attempt.wrong_packs) + ("🐺" if attempt.is_solved else "🏳️")
    lines = [
        name,
        f"{moons} {words(f'puzzle.grade.{grade}')}",
        f"{tries} {outcome(attempt, words)}",
    ]
    if streak:
        lines.append(f"🔥 {words('puzzle.result.streak', days=streak)}")
    return "\n".join(lines)
