"""A proof in words: each step, where to look for it, and why a wrong answer is wrong."""

from collections.abc import Sequence

from moonhollow.puzzles.clues import Clue, ClueKind, Finding
from moonhollow.puzzles.proof import Move, Step
from moonhollow.puzzles.puzzle import Puzzle
from moonhollow.puzzles.story import role_names
from moonhollow.records.position_events import PositionSpeech
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import capitalised
from moonhollow.talk.narration import Narrator


def seats_in_view(step: Step) -> frozenset[Seat]:
    """Those that a step turns on."""
    speakers = {clue.seat for clue in step.clues if clue.provided and clue.seat}
    return step.finding.seats.union(speakers, *(finding.seats for finding in step.known))


def sides_after(steps: Sequence[Step]) -> tuple[dict[Seat, bool], dict[Seat, bool]]:
    """Whether each seat is a wolf: as these steps prove, and as the case that is open has it."""
    proved: dict[Seat, bool] = {}
    supposed: dict[Seat, bool] = {}
    for step in steps:
        if not step.is_supposed:
            supposed = {}
        if step.finding.is_certain:
            sides = supposed if step.is_supposed else proved
            sides |= dict.fromkeys(step.finding.seats, step.finding.are_wolves)
    return proved, supposed


class Explainer:
    def __init__(self, puzzle: Puzzle, narrator: Narrator) -> None:
        self._puzzle, self._narrator, self._words = puzzle, narrator, narrator.words
        self._board = puzzle.position.played_board()

    def answer(self) -> str:
        wolves = self._puzzle.wolves
        return self._words("puzzle.answer", count=len(wolves), seats=self._seats(wolves))

    def line(self, step: Step) -> str:
        """The step with its name, to be read alone."""
        text = self.text(step)
        if step.move is Move.SUPPOSE:
            return text
        if step.is_supposed:
            text = self._words("puzzle.step.then", text=text)
        return self._words("puzzle.step.line", name=self.name(step), text=text)

    def name(self, step: Step) -> str:
        if step.move is not Move.DEDUCE:
            return self._words(f"puzzle.step.{step.move}.name")
        if step.clues:
            return self._words(f"puzzle.clue.{step.clues[0].kind}.name")
        return self._words(f"puzzle.step.count.{_side(step.known[0])}.name")

    def text(self, step: Step) -> str:
        words, finding = self._words, self._finding(step.finding)
        known = words("puzzle.step.and").join(map(self._finding, step.known))
        if step.move is Move.SUPPOSE:
            role = None if step.finding.are_wolves else self._claim_of(min(step.finding.seats))
            key = "puzzle.step.suppose.claimant" if role else "puzzle.step.suppose.plain"
            return words(key, finding=finding, **role_names(role, words))
        grounds = self._grounds(step.clues, seats_in_view(step)) or self._count(step, known)
        if step.move is Move.REFUTE:
            yet = words("puzzle.step.refute.but", known=known) if step.clues else ""
            return self._sentences(grounds, yet, words("puzzle.step.refute.so", finding=finding))
        key = "puzzle.step.known_so" if step.clues and known else "puzzle.step.so"
        return self._sentences(grounds, words(key, known=known, finding=finding))

    def open_case(self, place: int) -> str:
        """A reminder of what is supposed when the step at this place is taken, if anything is."""
        earlier = self._puzzle.steps[:place]
        if not (earlier and earlier[-1].is_supposed):
            return ""
        supposition = [step for step in earlier if step.move is Move.SUPPOSE][-1]
        return self._words("puzzle.step.supposing", finding=self._finding(supposition.finding))

    def where_to_look(self, step: Step) -> str:
        """A nudge that stops short of the step's finding."""
        if not step.clues:
            return self._words(f"puzzle.look.{_side(step.known[0])}")
        name = self._words(f"puzzle.clue.{step.clues[0].kind}.name")
        return self._words("puzzle.look.clue", name=name)

    def objection(self, clue: Clue, pack: frozenset[Seat]) -> str:
        """What a wrong answer overlooks, and the part of the answer that does."""
        seats, _, are_wolves = clue.finding
        clashing = Finding.all_of(seats - pack if are_wolves else seats & pack, not are_wolves)
        parts = self._words("puzzle.step.and").join(
            map(self._finding, filter(None, [clue.provided, clashing]))
        )
        yet = self._words("puzzle.step.yet_you_say", known=parts)
        return self._sentences(self._grounds([clue], clashing.seats), yet)

    def _grounds(self, clues: Sequence[Clue], in_view: frozenset[Seat]) -> str:
        """What the clues say, and why it matters. Of a whole ballot, only the seats `in_view`."""
        facts = dict.fromkeys(self._fact(clue, in_view) for clue in clues)
        whys = {f"puzzle.clue.{clue.kind}.why" for clue in clues} & self._words.entries(
            "puzzle"
        ).keys()
        return self._sentences(*facts, *map(self._words, whys))

    def _fact(self, clue: Clue, in_view: frozenset[Seat]) -> str:
        seats, least, _ = clue.finding
        return self._words(
            f"puzzle.clue.{clue.kind}.fact",
            seats=self._seats(seats & in_view if clue.kind is ClueKind.BLOC else seats),
            seat=self._narrator.seat(clue.seat),
            others=self._narrator.seats(clue.others),
            day=clue.day,
            least=self._number(least),
            left=self._number(len(seats) - least),
            **role_names(clue.role, self._words),
        )

    def _count(self, step: Step, known: str) -> str:
        wolves, side = self._board.wolf_count, _side(step.known[0])
        total = wolves if step.known[0].are_wolves else len(self._board.roles) - wolves
        outcome = "over" if step.move is Move.REFUTE else "full"
        return self._words(
            f"puzzle.step.count.{side}.{outcome}", known=known, total=self._number(total)
        )

    def _finding(self, finding: Finding) -> str:
        key = _side(finding) if finding.is_certain else f"some_{_side(finding)}"
        seats = self._seats(finding.seats)
        least = self._number(finding.least)
        return self._words(f"puzzle.finding.{key}", seats=seats, count=finding.least, least=least)

    def _number(self, count: int) -> str:
        return self._words.templates("puzzle.numbers")[count]

    def _claim_of(self, seat: Seat) -> Role | None:
        speeches = (e for e in self._puzzle.position.events if isinstance(e, PositionSpeech))
        stances = (stance for e in speeches if e.seat == seat for stance in e.stances or ())
        return next((stance.role for stance in stances if stance.role), None)

    def _seats(self, seats: frozenset[Seat]) -> str:
        return self._narrator.seats(sorted(seats))

    def _sentences(self, *sentences: str) -> str:
        return self._words("puzzle.space").join(map(capitalised, filter(None, sentences)))


def _side(finding: Finding) -> str:
    return "wolves" if finding.are_wolves else "good"
