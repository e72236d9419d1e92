"""How each event looks on the stage."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.showing.captions import Face, side_of
from moonhollow.showing.emblems import ROLE_COLOURS, icon_for, stance_colour
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.addressing import REPLIES, main_stances
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.table.stage import Page
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    column,
    heading,
    hint,
    picture,
    row,
    set_tip,
)
from moonhollow_desktop.widgets.containers import FlowLayout, Scroller, framed
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.motion import TurningCard
from moonhollow_desktop.widgets.reader import Reader
from moonhollow_desktop.widgets.tally import tally_rows

MOST_CHIPS = 6
_ACCUSATIONS = (StanceKind.CHECKED_WOLF, StanceKind.VOTE)

CardShown: TypeAlias = ev.RoleDealt | ev.RoleShown | ev.Pardoned | ev.Challenged | ev.Inspected
_Aimed: TypeAlias = ev.PowerUsed | ev.SecretUse | ev.Bound | ev.Shot | ev.Taken | ev.Duelled


@dataclass(frozen=True, slots=True)
class PageContext:
    """What a page needs besides its event."""

    shown: ShownSoFar
    faces: Mapping[Seat, Face]
    ratio: float
    advance: Callable[[], None]

    def next_button(self) -> Button:
        return Button(self.shown.words("table.next"), self.advance, "quiet", pixels=12)


def expression_in(event: ev.Event | None, seat: Seat) -> Expression:
    """It follows what is said aloud, never the role."""
    if not isinstance(event, ev.Spoke | ev.WolfSpoke) or event.seat != seat:
        return Expression.CALM
    accuses = any(stance.kind in _ACCUSATIONS for stance in event.speech.stances)
    return Expression.ACCUSING if accuses else Expression.SPEAKING


def page_for(event: ev.Event, context: PageContext) -> Page:
    match event:
        case ev.Spoke() | ev.WolfSpoke():
            return SpeechPage(event, context)
        case ev.BallotCounted():
            return BallotPage(event, context)
    return CardPage(event, context) if isinstance(event, CardShown) else NewsPage(event, context)


def speech_text(spoke: ev.Spoke | ev.WolfSpoke, shown: ShownSoFar, pixels: float) -> Reader:
    """With its motive, where the viewer may know it."""
    text = Reader(shown.narrator.speaker(spoke), pixels)
    text.paragraph()
    text.write_speech(shown.narrator.speech(spoke), shown.board, shown.names)
    is_latest = spoke in shown.talk[-1:]
    if is_latest and (motive := shown.motives.get(spoke.seat)):
        text.paragraph(6, shown.words("table.motive", motive=motive), theme.VIOLET)
    text.rewind()
    return text


def speech_chips(speech: Speech, narrator: Narrator, most: int, pixels: float = 12) -> list[Chip]:
    """Its main stances, and one chip for the rest. Its words tell whom it replies to."""
    points = [each for each in speech.stances if each.kind not in REPLIES]
    main = main_stances(speech)[:most] or points[:1]
    chips = [Chip(narrator.stance(each), stance_colour(each), pixels=pixels) for each in main]
    if rest := [narrator.stance(each) for each in points if each not in main]:
        chips.append(Chip(f"+{len(rest)}", pixels=pixels))
        set_tip(chips[-1], "\n".join(rest))
    return chips


class SpeechPage(Page):
    fills_stage = True

    def __init__(self, event: ev.Spoke | ev.WolfSpoke, context: PageContext) -> None:
        super().__init__()
        shown, face = context.shown, context.faces[event.seat]
        self.text = speech_text(event, shown, 16)
        self.text.setMinimumHeight(3 * self.text.fontMetrics().lineSpacing())
        self.text.type_out()

        expression = expression_in(event, event.seat)
        likeness = portrait(face.character, 92, context.ratio, expression=expression)
        self._portrait = picture(likeness, face.name)
        title = Label("" if face.title == face.name else face.title, theme.MUTED, 12)
        title.setMinimumWidth(1)
        top = row(heading(face.name, 21), title, _occasion(event, shown), spacing=10, grow=[0, 1])

        chips = speech_chips(event.speech, shown.narrator, MOST_CHIPS)
        bottom = row(FlowLayout(*chips, gap=4), context.next_button(), grow=[1])
        body = row(column(self._portrait, None), column(top, self.text, spacing=4), spacing=14)
        self.hold(column(body, bottom, spacing=5, grow=[1]), shown.narrator.tell(event))

    def fit_width(self, width: float) -> None:
        self._portrait.setVisible(width >= 520)


def _occasion(event: ev.Spoke | ev.WolfSpoke, shown: ShownSoFar) -> Label:
    if isinstance(event, ev.WolfSpoke):
        return Label(shown.words("table.occasion.wolf_talk", round=event.round), theme.RED, 12)
    total = len(shown.knowledge.order)
    place = total - len(shown.knowledge.yet_to_speak)
    text = shown.words(f"table.occasion.{event.kind}", place=place, total=total)
    return Label(text, theme.MUTED if event.kind is AskKind.SPEAK else theme.GOLD, 12)


class _FittedScroller(Scroller):
    """As tall as what it holds, if there is room."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(content)
        self._content = content

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._content.heightForWidth(width - self.bar_width)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._content.minimumSizeHint().width() + self.bar_width, 0)


class BallotPage(Page):
    width_wanted = 340
    scrolls = True

    def __init__(self, ballot: ev.BallotCounted, context: PageContext) -> None:
        super().__init__()
        shown = context.shown
        title = heading(shown.words(f"narration.ballot.{ballot.kind}.{ballot.round}"), 16)
        rows = _FittedScroller(framed(tally_rows(ballot, shown.knowledge.sheriff, shown.narrator)))
        layout = column(row(title, None, context.next_button()), rows, spacing=4)
        self.hold(layout, shown.narrator.tell(ballot))


class CardPage(Page):
    width_wanted = 440

    def __init__(self, event: CardShown, context: PageContext) -> None:
        super().__init__()
        words, role = context.shown.words, event.role
        name = words(f"roles.{role}.name")
        back = role_card(None, "", 112, context.ratio)
        card = TurningCard(back, role_card(role, name, 112, context.ratio), name)
        if isinstance(event, ev.RoleDealt):
            title = words("table.you_are", a_role=words(f"roles.{role}.a_name"))
            text = words(f"roles.{role}.power")
            place = words(f"table.your_side.{side_of(role)}", name=context.shown.names[event.seat])
        else:
            title, text, place = name, context.shown.narrator.tell(event), ""
        story = column(
            None,
            Label(title, ROLE_COLOURS[role], font=theme.title_font(21), wrap=True),
            Label(text, pixels=15, wrap=True),
            *([hint(place)] if place else []),
            None,
            row(None, context.next_button()),
        )
        self.hold(row(card, story, spacing=18, grow=[0, 1]), f"{title} {text} {place}")


class NewsPage(Page):
    width_wanted = 380

    def __init__(self, event: ev.Event, context: PageContext) -> None:
        super().__init__()
        shown = context.shown
        text = shown.narrator.tell(event)
        font = theme.body_font(16)
        if isinstance(event, ev.NightFell | ev.DayBroke):
            font = theme.title_font(28)
        elif isinstance(event, ev.MatchEnded):
            text, font = shown.words(f"game.winner.{event.winner}"), theme.title_font(28)
        name, colour = icon_for(event)
        parts: list[QWidget] = [
            picture(icon(name, colour, 44, context.ratio)),
            Label(text, font=font, wrap=True, centred=True),
        ]
        is_chosen = not isinstance(event, ev.Examined)
        if isinstance(event, _Aimed) and is_chosen and (motive := shown.motives.get(event.seat)):
            parts.append(hint(shown.words("table.motive", motive=motive), centred=True))
        if isinstance(event, ev.LoversMet) and shown.seat in event.lovers:
            parts.append(hint(shown.words("table.in_love"), centred=True))
        layout = column(*parts, spacing=6)
        layout.addWidget(context.next_button(), alignment=Qt.AlignmentFlag.AlignRight)
        self.hold(layout, text)
