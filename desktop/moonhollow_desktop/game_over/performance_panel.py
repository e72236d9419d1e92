"""How the person played: the rating, their best and worst moment, and who did what to whom."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.guesses import scored_guesses
from moonhollow.analysis.honours import Merit, best_player, merits_by_seat
from moonhollow.analysis.judging import Grade, Judged, decisions_by_move
from moonhollow.analysis.lies import Lie, lies_in
from moonhollow.analysis.performance import Performance
from moonhollow.analysis.timeline import PlayedMove, Timeline
from moonhollow.analysis.wording import Wording
from moonhollow.background import THINKING, in_background
from moonhollow.progress.ledger import is_rated
from moonhollow.progress.par import Compared
from moonhollow.progress.wording import my_choice
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import capitalised, faces_of, signed
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.context import Context
from moonhollow_desktop.record.keeper import Appraisal
from moonhollow_desktop.widgets.basics import Label, Part, column, hint, picture, prose, row
from moonhollow_desktop.widgets.containers import Scroller, framed, note
from moonhollow_desktop.widgets.controls import Link
from moonhollow_desktop.widgets.judgements import grade_chip, judgement_lines, par_chip, par_lines

CLEAR_LEAD = 2
"""Over the club players, for a choice to be named. One of them may just be having an odd day."""


@dataclass(frozen=True, slots=True)
class _Findings:
    timeline: Timeline
    played: Performance
    lies: Sequence[Lie]
    merits: Mapping[Seat, Sequence[Merit]]
    decisions: Mapping[PlayedMove, Decision]

    @classmethod
    def of(cls, record: MatchRecord, seat: Seat) -> "_Findings":
        timeline = Timeline(record)
        lies, played = lies_in(timeline), Performance.of(timeline, seat)
        return cls(
            timeline, played, lies, merits_by_seat(timeline, lies), decisions_by_move(timeline)
        )

    def behind(self, seat: Seat, place: int) -> Decision | None:
        """The seat's latest decision by then."""
        own = [d for move, d in self.decisions.items() if move.seat == seat and move.place <= place]
        return own[-1] if own else None

    def place_of(self, decision: Decision) -> int:
        return next(move.place for move, made in self.decisions.items() if made == decision)


class PerformancePanel(Scroller):
    moment_wanted = Signal(int)
    """With a count of the match's events."""
    retry_wanted = Signal(int, int)
    """The same, and the seat to take."""

    def __init__(
        self,
        context: Context,
        record: MatchRecord,
        seat: Seat,
        appraisal: asyncio.Task[Appraisal],
        words: Words,
    ) -> None:
        super().__init__(framed(column(hint(words("studio.analysing")), None)))
        self._record, self._seat = record, seat
        self._words, self._wording = words, Wording(record, words)
        self._narrator = Narrator(words, record.header.names)
        self.appraisal: Appraisal | None = None
        self._is_weighed = False
        context.spawn(self._fill(appraisal), owner=self)

    async def _fill(self, appraisal: asyncio.Task[Appraisal]) -> None:
        """The rating takes longer than the rest, which does not wait for it."""
        self._found = await in_background(partial(_Findings.of, self._record, self._seat), THINKING)
        self._draw()
        with suppress(Exception):  # The task that failed has told the user why.
            self.appraisal = await asyncio.shield(appraisal)  # Leaving must not stop the counting.
        self._is_weighed = True
        self._draw()

    def _draw(self) -> None:
        mine = column(self._rating(), *self._moments(), None)
        halves = row(mine, column(*self._honours(), None), spacing=16, grow=[3, 2])
        self.refill(framed(halves, margin=(0, 0, 6, 0)))

    def _rating(self) -> QWidget:
        words, appraisal = self._words, self.appraisal
        if appraisal is None:
            return hint(words(f"game_over.rating.{'failed' if self._is_weighed else 'weighing'}"))
        if (step := appraisal.ratings.step_of(appraisal.match)) is None:
            return hint(words(f"game_over.rating.{'level' if is_rated(self._record) else 'none'}"))
        result, choices = round(step.by_result), round(step.change) - round(step.by_result)
        told = words(
            f"game_over.rating.{step.side}",
            rating=round(step.rating),
            change=signed(result + choices),
        )
        key = "parts" if step.by_result else "choices_only"
        parts = [words(f"game_over.rating.{key}", result=signed(result), choices=signed(choices))]
        if not appraisal.ratings.is_settled(step.side):
            parts.append(words("game_over.rating.provisional"))
        figure = Label(told, theme.GOLD, 16, bold=True)
        return framed(row(figure, hint(" · ".join(parts)), spacing=12, grow=[0, 1]))

    def _moments(self) -> Iterator[Part]:
        played, words = self._found.played, self._words
        if tallies := words("phrases.gap").join(self._wording.tallies(played)):
            yield Label(tallies, wrap=True)
        named: dict[Grade, Decision] = {}
        for grade in (Grade.GOOD, Grade.MISTAKE):
            moments = (each for each in self._candidates(grade) if each[0] not in named.values())
            if moment := next(moments, None):
                named[grade], draw = moment
                yield draw()
        close = played.clearest(Grade.CLOSE)
        if close and len(named) < 2 and close.decision not in named.values():
            yield self._judged(close)
        elif not named and self._is_weighed:
            yield hint(self._wording.nothing_mattered(played.judged))
        if named and Grade.MISTAKE not in named and self._is_weighed:
            yield hint(words("game_over.no_mistake"))

    def _candidates(self, grade: Grade) -> Iterator[tuple[Decision, Callable[[], QWidget]]]:
        """For the best moment or the worst: by the value, beside par, and by what came of it."""
        found, sign = self._found, 1 if grade is Grade.GOOD else -1
        if judged := found.played.clearest(grade):
            yield judged.decision, partial(self._judged, judged)
        if not self._is_weighed:
            return
        settled = [each.decision for each in found.played.judged if each.grade is not Grade.CLOSE]
        choices = self.appraisal.choices if self.appraisal else ()
        for each in sorted(choices, key=lambda each: -sign * each.score.lead):
            is_notable = sign * each.score.lead >= CLEAR_LEAD and (each.mine or sign < 0)
            if is_notable and each.decision not in settled:
                yield each.decision, partial(self._compared, grade, each)
        for merit in found.merits[self._seat][::sign]:
            decision = found.behind(self._seat, merit.place)
            if decision and decision not in settled and sign * merit.worth > 0:
                yield decision, partial(self._as_it_fell, grade, merit, decision)

    def _as_it_fell(self, grade: Grade, merit: Merit, decision: Decision) -> QWidget:
        words, move = self._words, self._wording.move(decision.kind, decision.move)
        title = words(f"game_over.as_it_fell.{grade}", when=self._wording.when(decision), move=move)
        told = hint(words(f"game_over.came_of_it.{merit.feat}"))
        return note(Label(title, wrap=True), told, self._links(self._seat, merit.place, decision))

    def _judged(self, judged: Judged) -> QWidget:
        move = self._wording.move(judged.decision.kind, judged.decision.move)
        top = self._top(grade_chip(judged.grade, self._words), judged.grade, judged.decision, move)
        links = self._links(self._seat, judged.played.place, judged.decision)
        return note(top, *judgement_lines(judged, self._wording), links)

    def _compared(self, grade: Grade, compared: Compared) -> QWidget:
        words, decision = self._words, compared.decision
        top = self._top(par_chip(compared, words), grade, decision, my_choice(compared, words))
        links = self._links(self._seat, self._found.place_of(decision), decision)
        return note(top, *par_lines(compared, words), links)

    def _top(self, chip: QWidget, grade: Grade, decision: Decision, move: str) -> QLayout:
        title = self._words(f"game_over.{grade}", when=self._wording.when(decision), move=move)
        return row(chip, Label(title, wrap=True), grow=[0, 1])

    def _honours(self) -> Iterator[Part]:
        words, found, me = self._words, self._found, self._seat
        result = self._record.result
        if best := best_player(found.merits, result.winners if result else ()):
            merits = [merit for merit in found.merits[best] if merit.worth > 0]
            feats = Counter(merit.feat for merit in merits).items()
            deeds = words("game_over.best.gap").join(
                words(f"game_over.feat.{f}", count=n) for f, n in feats
            )
            key = "game_over.best.you" if best == me else "game_over.best.other"
            title = words(key, seat=self._narrator.seat(best))
            told = words("game_over.best.deeds", deeds=capitalised(deeds))
            yield self._honour(best, title, told, best, merits[0].place)
        lies = (
            lie for lie in found.lies if lie.liar == me and not found.timeline.is_minded(lie.place)
        )
        believed = ((lie, b) for lie in found.lies for b in lie.believers if b.seat == me)
        if mine := [lie for lie in lies if lie.believers]:
            fooled = sorted({believer.seat for lie in mine for believer in lie.believers})
            lie = max(mine, key=lambda each: len(each.believers))
            title = words("game_over.fooled", seats=self._narrator.seats(fooled))
            yield self._honour(me, title, self._lie(lie), me, lie.place)
        elif taken_in := [(lie, b) for lie, b in believed if not found.timeline.is_minded(b.place)]:
            lie, believer = taken_in[0]
            title = words("game_over.was_fooled", seat=self._narrator.seat(lie.liar))
            yield self._honour(lie.liar, title, self._lie(lie), me, believer.place)
        else:
            is_good = found.played.role.is_good
            yield hint(words("game_over.never_fooled" if is_good else "game_over.fooled_nobody"))
        yield from self._guesses()

    def _honour(self, face: Seat, title: str, told: str, seat: Seat, place: int) -> QWidget:
        """`seat` is the one to take, to try that moment again."""
        character = faces_of(self._record.header.occupants, self._words)[face].character
        likeness = picture(portrait(character, 44, self.devicePixelRatioF()))
        said = column(prose(title, theme.GOLD, bold=True), prose(told, pixels=13), spacing=1)
        links = self._links(seat, place, self._found.behind(seat, place))
        return note(row(likeness, said, spacing=10, grow=[0, 1]), links)

    def _lie(self, lie: Lie) -> str:
        stances = self._words("game.list.comma").join(map(self._narrator.stance, lie.stances))
        return self._words("game_over.lie", stances=stances)

    def _guesses(self) -> Iterator[QWidget]:
        result, words = self._record.result, self._words
        if guesses := scored_guesses(self._record, result) if result else []:
            total = words("record.guesses", points=sum(guess.points for guess in guesses))
            lines = (
                words("game_over.guess", day=g.day, seats=words.listing(g.seats), right=g.right)
                for g in guesses
            )
            yield note(
                prose(total, theme.GOLD, bold=True), *(prose(line, pixels=13) for line in lines)
            )

    def _links(self, seat: Seat, place: int, decision: Decision | None) -> QLayout:
        words = self._words
        see = partial(self.moment_wanted.emit, self._found.timeline.moment(place))
        links = [Link(words("game_over.see"), see, theme.BLUE, 13)]
        if decision:
            key = "game_over.retry" if seat == self._seat else "game_over.take_seat"
            retry = partial(self.retry_wanted.emit, decision.event, seat)
            links.append(Link(words(key), retry, theme.BLUE, 13))
        for link in links:
            link.setWordWrap(False)
        return row(*links, None, spacing=18)
