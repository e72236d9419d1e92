"""Above the story: which puzzle this is, where it comes from, and the way to its neighbours."""

from collections.abc import Callable

from moonhollow.puzzles.mistakes import Mistake
from moonhollow.puzzles.story import title
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.puzzles.offers import Offer
from moonhollow_desktop.puzzles.stage import arrows
from moonhollow_desktop.widgets.basics import column, heading, hint, prose, row
from moonhollow_desktop.widgets.containers import Panel
from moonhollow_desktop.widgets.controls import Link


class Header(Panel):
    def __init__(self, words: Words, name: str, turn: Callable[[int], object]) -> None:
        """`turn` is given -1 or 1. Its arrows are hidden until they are allowed."""
        super().__init__()
        self._words = words
        self.back, self.on = arrows(words, "puzzles.previous", "puzzles.next", turn)
        self._lines = column(row(heading(name), None, self.back, self.on, spacing=4), spacing=2)
        self.hold(self._lines)
        self.allow(back=False, on=False)

    def allow(self, *, back: bool, on: bool) -> None:
        for arrow, is_allowed in ((self.back, back), (self.on, on)):
            arrow.setEnabled(is_allowed)
            arrow.setVisible(back or on)

    def describe(self, offer: Offer) -> None:
        parts = (offer.day, title(offer.puzzle, self._words))
        self._lines.addWidget(hint(" · ".join(str(part) for part in parts if part)))

    def tell_origin(self, mistake: Mistake, offer: Offer, replay: Callable[[], object]) -> None:
        words, added = self._words, len(offer.puzzle.added)
        origin = words(
            f"puzzles.origin.{mistake.kind}",
            when=f"{mistake.played:%Y-%m-%d %H:%M}",
            day=mistake.day,
            victim=Narrator(words, offer.names).seat(mistake.victim),
        )
        additions = words("puzzles.added" if added else "puzzles.nothing_added", count=added)
        self._lines.addWidget(prose(words("puzzle.space").join([origin, additions]), pixels=13))
        self._lines.addWidget(Link(words("puzzles.replay"), replay, theme.BLUE, 13))
