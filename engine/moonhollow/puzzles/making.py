"""Making a puzzle from a seed: games are played until some seat's view has a proof that suits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from moonhollow.puzzles.actors import before_each_ballot
from moonhollow.puzzles.clues import ClueKind
from moonhollow.puzzles.excerpt import excerpt
from moonhollow.puzzles.premises import Premise, broken_in_secret
from moonhollow.puzzles.puzzle import GRADES, SHORTEST_PROOFS, Puzzle, grade_of, puzzle_from
from moonhollow.records.position_events import PositionSpeech
from moonhollow.rules.boards import BOARDS, Board
from moonhollow.rules.game import Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.lots import Lots, derive
from moonhollow.talk.roles import is_seer

LONGEST_PROOF = 22
MOST_PREMISES = 6
GAMES_A_TABLE = 5
"""A seed keeps its board and habits for so long, or those that give puzzles easily would crowd."""
SEATS_TRIED = 2

_SMALL = ("classic6", "party6", "party7", "party8", "village9")
_MIDDLING = ("classic9", "guard9", "party9", "classic10", "party10")
_LARGE = ("party11", "standard12", "classic12", "wolfking12", "whitewolf12", "party12")
_BOARDS_BY_GRADE = (
    _SMALL,
    (*_SMALL, *_MIDDLING),
    ("party8", "village9", *_MIDDLING, "standard12"),
    (*_MIDDLING, *_LARGE),
    ("classic10", *_LARGE),
)

# A puzzle assumes at most one pair of habits, which no rule enforces. Talk alone seldom settles a
# large table.
_TALKING_HABITS = (
    (Premise.SEER_SPOKE, Premise.ONE_POSER),
    (Premise.SEER_SPOKE, Premise.LOYAL_REPORTS),
    (Premise.ONE_POSER, Premise.LOYAL_REPORTS),
)
_VOTING_HABITS = (
    (Premise.LOYAL_VOTES, Premise.SEER_SPOKE),
    (Premise.LOYAL_VOTES, Premise.ONE_POSER),
    (Premise.LOYAL_VOTES, Premise.LOYAL_REPORTS),
    (Premise.BLOC, Premise.SEER_SPOKE),
    (Premise.BLOC, Premise.ONE_POSER),
)
_ALWAYS_ALLOWED = (
    *(Premise.HONESTY, Premise.SEEN, Premise.GOES_ON),
    *(Premise.LONE_DEATH, Premise.TWO_DEATHS, Premise.ANTIDOTE),
)
_EVIDENT = (ClueKind.CARD, ClueKind.OWN_CHECK, ClueKind.DUEL, ClueKind.SELF_DESTRUCT)


def make_puzzle(seed: int, grade: int | None = None) -> Puzzle:
    """With no grade, the seed picks one above the first."""
    grade = grade or Lots(seed).pick("grade", GRADES[1:])
    limits = (*SHORTEST_PROOFS, LONGEST_PROOF + 1)
    return make_puzzle_of_length(seed, range(limits[grade - 1], limits[grade]))


def make_puzzle_of_length(seed: int, lengths: range) -> Puzzle:
    """Its proof has one of these numbers of steps."""
    return next(
        puzzle
        for puzzle in _candidates(seed, lengths)
        if len(puzzle.steps) in lengths and _is_worth_solving(puzzle) and puzzle.has_one_answer()
    )


def _candidates(seed: int, lengths: range) -> Iterator[Puzzle]:
    grade = grade_of(lengths.start)
    habits = _VOTING_HABITS if grade > 3 else (*_TALKING_HABITS, *_VOTING_HABITS)
    for game in count():
        table = Lots(derive(seed, f"table/{game // GAMES_A_TABLE}"))
        setup = Setup(_board(table, grade), derive(seed, f"game/{game}"))
        yield from _puzzles_in(setup, {*_ALWAYS_ALLOWED, *table.pick("habits", habits)}, lengths)


def _board(lots: Lots, grade: int) -> Board:
    board = BOARDS[lots.pick("board", _BOARDS_BY_GRADE[grade - 1])]
    shows_cards = grade < 4 and lots.pick("cards", (board.rules.reveal_roles, False))
    return board.with_rules(replace(board.rules, sheriff=False, reveal_roles=shows_cards))


def _puzzles_in(setup: Setup, premises: set[Premise], lengths: range) -> Iterator[Puzzle]:
    board, roles, lots = setup.board, setup.roles, Lots(setup.seed)
    wolves = frozenset(seat for seat, role in enumerate(roles, 1) if role.is_wolf)
    for log in before_each_ballot(setup, as_a_bloc=Premise.BLOC in premises):
        allowed = premises - broken_in_secret(log, board, roles)
        good = [seat for seat in Knowledge.of(log).alive if seat not in wolves]
        for seat in lots.shuffle(f"solver/{len(log)}", good)[:SEATS_TRIED]:
            if not (puzzle := puzzle_from(excerpt(log, board, roles, seat), wolves, allowed)):
                break
            yield _lengthened(puzzle, allowed, lengths)


def _lengthened(puzzle: Puzzle, allowed: set[Premise], lengths: range) -> Puzzle:
    """Silences speakers whom the proof leans on, while that makes it longer. Never a seer."""
    speeches = {i: e for i, e in enumerate(puzzle.position.events) if isinstance(e, PositionSpeech)}
    cited = {speeches[i].seat for step in puzzle.steps for i in step.entries if i in speeches}
    seers = {e.seat for e in speeches.values() if any(is_seer(s.role) for s in e.stances or ())}
    for speaker in sorted(cited - seers):
        if len(puzzle.steps) >= lengths.start:
            break
        events = puzzle.position.events
        kept = [e for e in events if not (isinstance(e, PositionSpeech) and e.seat == speaker)]
        position = puzzle.position.model_copy(update={"events": kept})
        quieter = puzzle_from(position, puzzle.wolves, allowed)
        if quieter and len(puzzle.steps) <= len(quieter.steps) < lengths.stop:
            puzzle = quieter
    return puzzle


def _is_worth_solving(puzzle: Puzzle) -> bool:
    """It takes several kinds of reasoning, and hands over few of its wolves."""
    clues = [clue for step in puzzle.steps for clue in step.clues]
    kinds = {clue.kind for clue in clues} - {ClueKind.OWN_CARD}
    handed_over = {seat for clue in clues if clue.kind in _EVIDENT for seat in clue.finding.seats}
    return (
        len(kinds) > min(puzzle.grade, 4)
        and len(puzzle.wolves - handed_over) >= min(puzzle.grade, 2)
        and len(puzzle.premises) <= MOST_PREMISES
    )
