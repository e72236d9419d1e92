"""What is given and the game so far, with the lines that a step rests on picked out."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from moonhollow.puzzles.premises import Premise
from moonhollow.puzzles.puzzle import Puzzle
from moonhollow.puzzles.story import given, story
from moonhollow.records.position_events import PositionEvent, PositionReveal, PositionSpeech
from moonhollow.records.table_records import RecordedDawn
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.widgets.basics import Label, column, heading, picture, prose, row
from moonhollow_desktop.widgets.containers import Panel, Scroller, framed
from moonhollow_desktop.widgets.emblems import emblem

_PICTURE = 22
_ICONS = {
    "night": "moon",
    "ballot": "vote",
    "shot": "hunter",
    "self_destruct": "blast",
    "duel": "duel",
    "followed": "heartbreak",
    "election": "badge",
    "badge": "badge",
}


class Line(Panel):
    """One premise or event. While it is lit it stands in a frame."""

    def __init__(self, sign: QLabel, text: str, colour: str = theme.INK) -> None:
        super().__init__()
        self.label = prose(text, colour, 13)
        sign.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self.hold(row(sign, self.label, spacing=7, grow=[0, 1]), margin=(4, 2, 4, 2))
        self.light("")

    @property
    def is_lit(self) -> bool:
        return bool(self.label.accessibleDescription())

    def light(self, why: str) -> None:
        """An empty reason puts it out."""
        edge, fill = (theme.GOLD, theme.RAISED) if why else ("transparent", "transparent")
        self.setStyleSheet(
            f"Line {{ border: 1px solid {edge}; border-radius: 8px; background: {fill}; }}"
        )
        self.label.setAccessibleDescription(why)


class StoryPanel(Scroller):
    def __init__(self, puzzle: Puzzle, narrator: Narrator, faces: Mapping[Seat, Face]) -> None:
        super().__init__()
        self._words = words = narrator.words
        self._faces = faces
        self.setAccessibleName(words("puzzle.story_heading"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.given = {
            premise: Line(Label("•", theme.GOLD, 13), text)
            for premise, text in given(puzzle, words).items()
        }
        parts: list[QWidget] = [heading(words("puzzle.given_heading"), 15), *self.given.values()]
        self.entries: list[Line] = []
        day = 0
        for index, told in enumerate(story(puzzle, narrator)):
            if told.day > day:
                day = told.day
                parts.append(title := heading(words("narration.day", day=day), 15))
                title.setContentsMargins(0, 8, 0, 0)
            colour = theme.BLUE if index in puzzle.added else theme.INK
            self.entries.append(Line(self._sign(puzzle.position.events[index]), told.text, colour))
            parts.append(self.entries[-1])
        self.setWidget(framed(column(*parts, None, spacing=1)))

    def light(self, entries: Collection[int], premises: Collection[Premise]) -> None:
        why = self._words("puzzles.mark.lit")
        for premise, line in self.given.items():
            line.light(why if premise in premises else "")
        for index, line in enumerate(self.entries):
            line.light(why if index in entries else "")
        # The earliest goes last, so that it is in sight even if the others cannot be.
        for index in sorted(entries, reverse=True):
            self.ensureWidgetVisible(self.entries[index], 0, 24)

    def _sign(self, entry: PositionEvent) -> QLabel:
        match entry:
            case PositionSpeech():
                character = self._faces[entry.seat].character
                return picture(portrait(character, _PICTURE, self.devicePixelRatioF()))
            case PositionReveal():
                name: str = entry.role
            case RecordedDawn():
                name = "grave" if entry.dead else "sun"
            case _:
                name = _ICONS[entry.type]
        sign = emblem(self, name, theme.MUTED, _PICTURE - 4)
        sign.setFixedWidth(_PICTURE)
        return sign
