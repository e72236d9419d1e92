"""My record: the rating on each side, where its points go, and practice at just that."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.background import in_background
from moonhollow.progress.par import Topic
from moonhollow.progress.rating import LEVELS, RECENT, Ratings, nearest_level
from moonhollow.records.index import list_matches
from moonhollow.records.summaries import Career
from moonhollow.rules.seats import Side
from moonhollow.showing.captions import signed
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.record.career import MOST_POINTS, career_page, matches_axis
from moonhollow_desktop.record.keeper import ProgressKeeper
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import (
    Button,
    ButtonKind,
    Label,
    column,
    heading,
    hint,
    named,
    prose,
    row,
)
from moonhollow_desktop.widgets.chart import Axis, Chart, Point, Series
from moonhollow_desktop.widgets.containers import Scroller, Slot, card, framed, grid, tabs
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS, SIDE_ICONS, emblem


class RecordScreen(Backdrop):
    practice_wanted = Signal(object)
    """With the `Topic`."""

    def __init__(self, context: Context, keeper: ProgressKeeper) -> None:
        super().__init__(shade=0.6, dark_sky=True)
        self._context, self._keeper = context, keeper
        self._words = words = context.words
        self._reading = LatestTask(context, self)
        self.rating, self.career = Slot(), Scroller()
        self.status = Label("", theme.MUTED, 13)
        pages: dict[str, QWidget] = {"rating": self.rating, "career.title": self.career}
        self.tabs = tabs(words, "record.title", "record.", pages)
        top = self.title_bar(words, "record.title", None, self.status)
        self.centre(column(top, card(self.tabs, margin=14), spacing=10), 1160, 680)
        keeper.changed.connect(self.refresh)
        keeper.catch_up()
        self.refresh()
        context.spawn(self._read_career(), owner=self)

    def refresh(self) -> None:
        waiting = self._keeper.waiting
        self.status.say(self._words("record.counting", count=waiting) if waiting else "")
        self._reading.start(self._read_rating())

    async def _read_rating(self) -> None:
        progress = await self._keeper.read()
        ratings = await in_background(partial(Ratings.of, progress.matches))
        self.rating.draw(progress.matches, partial(self._page, ratings, progress.guess_points))

    def _page(self, ratings: Ratings, guess_points: int) -> QLayout:
        sides = row(*(self._side(ratings, side) for side in Side), spacing=10)
        levels = {str(level): rating for level, rating in LEVELS.items()}
        method = hint(self._words("record.method", **levels))
        left = column(sides, self._chart(ratings), method, spacing=10, grow=[0, 1])
        guesses = hint(self._words("record.guesses", points=guess_points))
        right = Scroller(framed(column(self._coach(ratings), None, guesses), margin=(0, 0, 6, 0)))
        return row(left, right, spacing=26, grow=[3, 2])

    async def _read_career(self) -> None:
        matches = await in_background(partial(list_matches, self._context.library))
        career = Career.of(m.summary for m in reversed(matches) if m.summary and not m.is_in_play)
        self.career.refill(career_page(career, self._words))

    def _side(self, ratings: Ratings, side: Side) -> QWidget:
        words, rating, count = self._words, ratings.latest(side), len(ratings.on(side))
        figure, standing = "—", words("record.unrated")
        if rating is not None and ratings.is_settled(side):
            level = words(f"new_match.level.{nearest_level(rating)}.name")
            figure, standing = f"{rating:.0f}", words("record.settled", level=level, count=count)
        elif rating is not None:
            figure, standing = f"{rating:.0f}", words("record.provisional", count=count)
        name = Label(words(f"record.side.{side}"), SIDE_COLOURS[side], bold=True)
        told = column(name, heading(figure, 32, theme.INK), hint(standing), spacing=0)
        crest = emblem(self, SIDE_ICONS[side], SIDE_COLOURS[side], 52)
        return framed(row(crest, told, spacing=14, grow=[0, 1]), "tile", 12)

    def _chart(self, ratings: Ratings) -> Chart:
        words, total = self._words, len(ratings.steps)
        figures = [*LEVELS.values(), *(step.rating for step in ratings.steps)]
        hundreds = range(int(min(figures)) // 100 * 100, int(max(figures)) + 100, 100)
        chart = Chart(matches_axis(total, words), Axis(words("record.axis"), hundreds, "{:.0f}"))
        lines = []
        for side in Side:
            own = [Point(n, s.rating) for n, s in enumerate(ratings.steps, 1) if s.side is side]
            points = own[:: -(1 + len(own) // MOST_POINTS)][::-1]
            name, is_dashed = words(f"record.side.{side}"), side is Side.WOLVES
            lines.append(Series(name, SIDE_COLOURS[side], points, is_dashed, total < 40))
        chart.plot(lines)
        return chart

    def _coach(self, ratings: Ratings) -> QLayout:
        words = self._words
        points = {topic: round(each) for topic, each in ratings.recent_points().items()}
        weakest = next((topic for topic, each in points.items() if each < 0), None)
        lines = []
        for topic in dict.fromkeys([*points, *Topic]):
            name, gained = words(f"progress.topic.{topic}.name"), points.get(topic, 0)
            colour = theme.RED if gained < 0 else theme.GREEN if gained else theme.MUTED
            figure = Label(signed(gained) if topic in points else "—", colour, 15, bold=True)
            kind: ButtonKind = "primary" if topic is weakest else "plain"
            go = Button(words("record.practise"), partial(self._practise, topic), kind)
            go.setObjectName(f"practise-{topic}")
            named(go, words("record.practise_topic", topic=name))
            lines.append((Label(name, wrap=True), figure, go))
        if weakest:
            advice = words("record.weakest", topic=words(f"progress.topic.{weakest}.name"))
        else:
            advice = words("record.no_weakness" if ratings.steps else "record.no_matches")
        parts: list[QWidget | QLayout] = [heading(words("record.coach")), prose(advice)]
        parts.append(grid(lines, 14, 6, grow=[1]))
        if ratings.steps:
            parts.append(hint(words("record.recent", count=min(RECENT, len(ratings.steps)))))
        return column(*parts, spacing=10)

    def _practise(self, topic: Topic) -> None:
        self.status.say(self._words("evenings.laying"), theme.GOLD)
        self.practice_wanted.emit(topic)
