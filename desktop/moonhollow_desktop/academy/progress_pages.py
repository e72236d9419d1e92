"""The Academy's pages on what training has done: strength, trials and generations."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import ceil, floor

from PySide6.QtWidgets import QStackedWidget, QWidget

from moonhollow.learning.backup import roll_back
from moonhollow.learning.reports.figures import (
    PlayChange,
    StrengthPoint,
    ValueChange,
    diff,
    point_of,
)
from moonhollow.learning.reports.wording import (
    describe_evidence,
    describe_gain,
    describe_play_change,
    describe_retired,
    describe_strength,
)
from moonhollow.learning.store.evidence import Trial, TrialOutcome
from moonhollow.learning.training.lessons import advice
from moonhollow.rules.seats import Side
from moonhollow.showing.captions import capitalised
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, ListPage, StoreSnapshot
from moonhollow_desktop.academy.parts import (
    OUTCOME_COLOURS,
    Gauge,
    describe_changes,
    describe_tell,
    describe_under_way,
    generation_axis,
    shift,
    side_heading,
    tile,
)
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    Remark,
    column,
    heading,
    hint,
    prose,
    row,
)
from moonhollow_desktop.widgets.chart import Axis, Chart, side_series
from moonhollow_desktop.widgets.containers import Panel, framed
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS, SIDE_ICONS, emblem, empty_state
from moonhollow_desktop.widgets.fields import DropDown, on_change

PLAYS_TOLD = 12
_GAINS_DRAWN = (-0.2, 0.2)
TELLS_TOLD = 5
"""How many of a generation's changed tells are spelled out."""


class StrengthPage(AcademyPage):
    """Each side's strength."""

    name = "strength"
    icon = "sun"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        self.sides = {side: _SideCard(side, self.words) for side in Side}
        self.chart = Chart(generation_axis(self.words, 0), self._rate_axis([]))
        self._totals = hint(centred=True)
        measured = column(row(*self.sides.values()), self.chart, grow=[0, 1])
        self._views = QStackedWidget()
        self._views.addWidget(empty_state(self, self.icon, self.words("academy.strength.empty")))
        self._views.addWidget(framed(measured))
        self._views.hide()
        self.setLayout(column(self._views, self._totals))

    def present(self, snapshot: StoreSnapshot) -> None:
        words, current = self.words, snapshot.current
        rates = [end for points in snapshot.curve.values() for p in points for end in p.rate]
        self._views.setCurrentIndex(bool(current.number))
        self._views.show()
        games, trials = snapshot.training.games, snapshot.history.count
        notes = [words("academy.strength.totals", games=games, trials=trials)]
        if old := {p.generation for ps in snapshot.curve.values() for p in ps if p.is_outdated}:
            notes.append(words("academy.strength.earlier_bot", numbers=words.listing(sorted(old))))
        self._totals.setText("\n".join(notes))
        for side, card in self.sides.items():
            point = point_of(current, side, snapshot.strengths)
            card.present(point, has_changed=bool(current.policy(side).since))
        series = [
            side_series(side, words(f"learning.side.{side}"), [(p.generation, p.rate) for p in ps])
            for side, ps in snapshot.curve.items()
        ]
        self.chart.plot(series, generation_axis(words, current.number), self._rate_axis(rates))

    def _rate_axis(self, rates: list[float]) -> Axis:
        tenths = range(floor(10 * min(rates, default=0)), ceil(10 * max(rates, default=1)) + 1)
        return Axis(self.words("academy.strength.axis"), [tenth / 10 for tenth in tenths])


class _SideCard(Panel):
    def __init__(self, side: Side, words: Words) -> None:
        super().__init__()
        self._words = words
        self.rate = heading("", 26, SIDE_COLOURS[side])
        self.interval, self.gain = hint(), prose("", pixels=13)
        top = row(*side_heading(self, words, side, 34, theme.INK), None, self.rate)
        self.hold(column(top, self.gain, self.interval, None, spacing=2), "tile", (14, 8, 14, 8))

    def present(self, point: StrengthPoint | None, *, has_changed: bool) -> None:
        words = self._words
        self.rate.setText(f"{point.rate.value:.0%}" if point else "")
        if point is None:
            self.interval.setText(words("academy.strength.unmeasured"))
        else:
            _, low, high = point.rate
            told = words("academy.strength.interval", low=low, high=high, games=point.games)
            is_old = point.is_outdated
            self.interval.setText(words("learning.earlier_bot", figure=told) if is_old else told)
        if point and point.gain:
            self.gain.setText(describe_gain(point.gain, words))
        else:
            self.gain.setText("" if has_changed else words("academy.strength.unchanged"))


class TrialsPage(ListPage):
    """Every candidate that has been to the gate, whatever came of it."""

    name = "trials"
    icon = "scales"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        self._totals = {o: Label("", OUTCOME_COLOURS[o], 15, bold=True) for o in TrialOutcome}
        self._now = Remark()
        self.setLayout(column(row(*self._totals.values(), None, spacing=24), self._now, self.list))

    def present(self, snapshot: StoreSnapshot) -> None:
        words, history = self.words, snapshot.history
        for outcome, label in self._totals.items():
            label.setText(words(f"academy.trials.{outcome}", count=history.totals.get(outcome, 0)))
        texts = {x.id: x.text_in(words.language) for xs in snapshot.lessons.values() for x in xs}
        stage = snapshot.training.stage and describe_under_way(snapshot.training.stage, words)
        self._now.say(words("academy.trials.under_way", stage=stage) if stage else "")
        rows = [partial(self._row, t, texts.get(t.lesson or "")) for t in history.trials[::-1]]
        self.show_rows(rows, words("academy.trials.empty"))

    def _row(self, trial: Trial, lesson: str | None) -> QWidget:
        words, evidence, colour = self.words, trial.evidence, OUTCOME_COLOURS[trial.outcome]
        title = words(
            "academy.trials.name",
            number=evidence.trial,
            side=words(f"learning.side.{trial.side}"),
            subject=words(f"learning.subject.{trial.subject}"),
        )
        outcome = words(f"learning.outcome.{trial.outcome}")
        if trial.generation is not None:
            outcome = words("academy.trials.promoted", number=trial.generation)
        top = row(
            emblem(self, SIDE_ICONS[trial.side], SIDE_COLOURS[trial.side], 22),
            Label(title, bold=True),
            None,
            Chip(outcome, colour),
            Gauge(evidence.score.gain, 0, _GAINS_DRAWN, colour),
        )
        reason = words(f"learning.reason.{trial.reason}")
        figures = describe_evidence(evidence, words)
        why = words("academy.trials.why", reason=reason, evidence=figures)
        what = describe_changes(trial, words)
        if trial.lesson:
            text = lesson or words("academy.trials.lost_lesson")
            what = [words("academy.trials.lesson", player=evidence.player, text=text)]
        lines = [prose(capitalised(why), pixels=13)]
        if trial.strangers and trial.strangers.pairs:
            figures = describe_evidence(replace(evidence, score=trial.strangers), words)
            lines.append(prose(words("academy.trials.strangers", evidence=figures), pixels=13))
        lines += [prose(line, theme.MUTED, 12) for line in what]
        return tile(top, *lines, spacing=3)


class GenerationsPage(ListPage):
    """Compares two generations, and goes back to one."""

    name = "generations"
    icon = "hourglass"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        words = self.words
        self._options: list[tuple[int, str]] = []
        self.before = DropDown[int](words("academy.generations.before"))
        self.after = DropDown[int](words("academy.generations.after"))
        on_change(self.start_over, self.before, self.after)
        self.restore = Button("", self._ask_to_restore)
        self.restore.hide()
        self._choices = framed(row(self.before, Label("→", theme.GOLD), self.after, grow=[1, 0, 1]))
        self.setLayout(column(self._choices, self.list, row(None, self.restore)))

    def present(self, snapshot: StoreSnapshot) -> None:
        options = [(number, self._title(number, snapshot)) for number in snapshot.generations]
        if options != self._options:
            is_first, self._options = not self._options, options
            self.before.offer(options)
            self.after.offer(options)
            if is_first:
                self.after.choose(snapshot.current.number)
        words, number, has_choice = self.words, self.before.value, len(options) > 1
        self.restore.setText(words("academy.generations.restore", number=number))
        self.restore.setEnabled(number != snapshot.current.number)
        self.restore.setVisible(has_choice)
        self._choices.setVisible(has_choice)
        rows = [partial(self._side, side, snapshot) for side in Side if has_choice]
        self.show_rows(rows, words("academy.generations.empty"))

    def _title(self, number: int, snapshot: StoreSnapshot) -> str:
        current = snapshot.current
        if number == current.number:
            return self.words("academy.generations.in_force", number=number)
        if number not in current.line:
            return self.words("academy.generations.set_aside", number=number)
        return self.words("learning.cli.generation", number=number)

    def _side(self, side: Side, snapshot: StoreSnapshot) -> QWidget:
        words = self.words
        pair = [snapshot.generations[choice.value] for choice in (self.before, self.after)]
        rates = " → ".join(
            describe_strength(point_of(g, side, snapshot.strengths), words) for g in pair
        )
        difference = diff(*pair)
        lines = [*self._plays([change for change in difference.plays if change.side is side])]
        lines += [self._tactic(change) for change in difference.tactics if change.side is side]
        lines += self._tells([change for change in difference.tells if change.side is side])
        lines += [prose(x, theme.MUTED, 13) for x in describe_retired(pair[1], side, words)]
        return tile(
            row(*side_heading(self, words, side, 26, SIDE_COLOURS[side]), None),
            prose(words("academy.generations.rates", rates=rates), pixels=13),
            *(lines or [prose(words("learning.cli.same"), theme.MUTED)]),
        )

    def _plays(self, changes: list[PlayChange]) -> Iterator[QWidget]:
        yield from (prose(describe_play_change(c, self.words)) for c in changes[:PLAYS_TOLD])
        if (rest := len(changes) - PLAYS_TOLD) > 0:
            yield hint(self.words("story.more", count=rest))

    def _tactic(self, change: ValueChange) -> QWidget:
        name = prose(self.words(f"tactics.{change.name}.name"), bold=True)
        meaning = advice(change.name, change.after > change.before, self.words)
        top = row(name, shift(change, SIDE_COLOURS[change.side]), grow=[1])
        return framed(column(top, prose(meaning, theme.MUTED, 13), spacing=0))

    def _tells(self, changes: list[ValueChange]) -> Iterator[QWidget]:
        if changes:
            yield prose(self.words("academy.tells_changed", count=len(changes)), bold=True)
            told = [line for change in changes if (line := describe_tell(change, self.words))]
            yield from (prose(line, theme.MUTED, 13) for line in told[:TELLS_TOLD])

    def _ask_to_restore(self) -> None:
        session, number = self.session, self.before.value

        def restore() -> None:
            told = session.words("learning.cli.in_force", number=number)
            session.do(lambda store: roll_back(store, number), lambda _: told, alone=True)

        self.confirm("academy.roll_back", restore, number=number)
