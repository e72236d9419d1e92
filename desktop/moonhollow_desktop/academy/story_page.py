"""The Academy's first page: what the opponents have picked up, from whom, and how it has fared."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import starmap

from PySide6.QtWidgets import QWidget

from moonhollow.learning.reports.story import Chapter, Fate
from moonhollow.learning.reports.wording import describe_evidence, describe_ideas
from moonhollow.learning.store.evidence import MAX_PLAYS, MatchMoment
from moonhollow.players.plays import Origin
from moonhollow.records.library import date_in_name
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademySession, ListPage, Noticed, StoreSnapshot
from moonhollow_desktop.academy.parts import fate_chip, tile
from moonhollow_desktop.widgets.basics import (
    Label,
    Part,
    column,
    heading,
    hint,
    prose,
    row,
    set_tip,
)
from moonhollow_desktop.widgets.containers import FlowLayout, framed
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS, SIDE_ICONS, emblem

PLAYS_TOLD = 3
MATCHES_LINKED = 5
_STEPS = {"watch": "eye", "train": "hourglass", "gate": "scales"}


class StoryPage(ListPage):
    name = "story"
    icon = "book"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        self._unfolded: set[Chapter] = set()
        self.setLayout(column(self.list))

    def present(self, snapshot: StoreSnapshot) -> None:
        chapters = {
            is_live: [
                partial(self._chapter, each, snapshot)
                for each in snapshot.story
                if (each.fate is Fate.ON_TRIAL) == is_live
            ]
            for is_live in (True, False)
        }
        habits = [partial(self._habit, each, snapshot) for each in snapshot.noticed]
        rows: list[Callable[[], QWidget]] = [*chapters[True], *habits, *chapters[False]]
        if any(book.tactics or book.tells for book in snapshot.current.skills.playbooks.values()):
            rows.append(partial(hint, self.words("academy.story.older")))
        if not rows:
            rows.append(partial(prose, self.words("academy.story.empty"), pixels=15))
        self.show_rows(rows if snapshot.current.number else [*rows, self._primer])

    def _chapter(self, chapter: Chapter, snapshot: StoreSnapshot) -> QWidget:
        words, idea = self.words, chapter.idea
        is_mine = idea.origin is Origin.PERSON and not idea.matches.isdisjoint(snapshot.replays)
        origin = words(f"academy.story.from.{'you' if is_mine else idea.origin}")
        top = row(
            emblem(self, SIDE_ICONS[idea.side], SIDE_COLOURS[idea.side], 22),
            Label(origin, theme.GOLD if is_mine else theme.MUTED, 13, bold=True),
            None,
            fate_chip(chapter.fate, words),
        )
        lines = describe_ideas([idea], words, MAX_PLAYS)
        shown = lines if chapter in self._unfolded else lines[:PLAYS_TOLD]
        chips = [*self._links(idea.sources, snapshot)]
        if rest := len(lines) - len(shown):
            more = words("story.more", count=rest)
            chips.append(Chip(more, theme.MUTED, partial(self._unfold, chapter)))
        parts: list[Part] = [prose(line, pixels=15) for line in shown]
        if chapter.evidence:
            figures = describe_evidence(chapter.evidence, words)
            told = words("learning.cli.backed", trial=chapter.evidence.trial, evidence=figures)
            key = "academy.story.figures"
            chips.append(
                Chip(words(key, trial=chapter.evidence.trial), theme.MUTED, self._to_trials)
            )
            set_tip(chips[-1], told)
        return tile(top, *parts, *[FlowLayout(*chips)] * bool(chips), spacing=5)

    def _habit(self, noticed: Noticed, snapshot: StoreSnapshot) -> QWidget:
        words = self.words
        top = row(
            emblem(self, "eye", theme.VIOLET, 22),
            Label(words("academy.story.from.habit"), theme.GOLD, 13, bold=True),
            None,
            Chip(words("academy.story.watched"), theme.VIOLET),
        )
        links = FlowLayout(*self._links(noticed.sources, snapshot))
        return tile(top, prose(noticed.text, pixels=15), links, spacing=5)

    def _links(self, sources: Sequence[MatchMoment], snapshot: StoreSnapshot) -> Iterator[Chip]:
        """To the moments that are still in the library, the latest first."""
        kept = [source for source in sources[::-1] if source.match in snapshot.replays]
        for place, source in enumerate(kept[:MATCHES_LINKED], 1):
            date = date_in_name(source.match)
            text = self.words(
                f"academy.story.{'match_of' if date else 'match'}", date=date, place=place
            )
            path, wanted = snapshot.replays[source.match], self.session.replay_wanted
            yield Chip(text, theme.BLUE, partial(wanted.emit, path, source.event or 0))

    def _unfold(self, chapter: Chapter) -> None:
        self._unfolded.add(chapter)
        self.redraw()

    def _to_trials(self) -> None:
        self.session.page_wanted.emit("trials")

    def _primer(self) -> QWidget:
        words = self.words

        def step(name: str, icon: str) -> QWidget:
            title, body = (words(f"academy.step.{name}.{part}") for part in ("title", "body"))
            text = column(heading(title, 16), hint(body), spacing=0)
            return tile(row(emblem(self, icon, theme.GOLD, 44), text, spacing=16))

        told = heading(words("academy.story.how"), 17)
        return framed(column(told, *starmap(step, _STEPS.items())), margin=(0, 14, 0, 0))
