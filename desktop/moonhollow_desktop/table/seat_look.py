"""What to draw at each seat, worked out from what has been shown.

A seat's tags all show: as they crowd, they take shorter forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from moonhollow.copilot.moves import percent
from moonhollow.records.entries import Marked
from moonhollow.rules.boards import Role
from moonhollow.rules.events import BallotCounted, Checked, Event, Spoke, WolfSpoke
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.copilot.suspects import chance_colour
from moonhollow_desktop.shown import ShownSoFar
from moonhollow_desktop.widgets.controls import draw_pill, pill_width

GAP = 2
_REPORT_LOOKS = {
    StanceKind.CHECKED_WOLF: (theme.RED, "werewolf"),
    StanceKind.CHECKED_GOOD: (theme.GREEN, "villager"),
    StanceKind.SAVED: (theme.GREEN, "antidote"),
}
_ACCUSATIONS = (StanceKind.CHECKED_WOLF, StanceKind.VOTE)


class TagForm(NamedTuple):
    text: str
    icon: str = ""


@dataclass(frozen=True, slots=True)
class Tag:
    text: str
    colour: str
    shorter: tuple[TagForm | None, ...] = ()
    """Its form at each step of crowding. None leaves it to an emblem that says the same."""

    def form(self, step: int) -> TagForm | None:
        forms = (TagForm(self.text), *self.shorter)
        return forms[min(step, len(forms) - 1)]


class Pill(NamedTuple):
    form: TagForm
    colour: str
    width: float


def fit_tags(tags: Sequence[Tag], font: QFont, width: float, rows: int) -> list[list[Pill]]:
    """The fullest forms that fit. If even the shortest do not, the last pill counts the rest."""
    pills: list[Pill] = []
    for step in range(max((len(tag.shorter) for tag in tags), default=0) + 1):
        forms = ((tag.form(step), tag.colour) for tag in tags)
        pills = [_pill(form, colour, font) for form, colour in forms if form]
        if len(lines := _wrapped(pills, width)) <= rows:
            return lines
    for count in range(len(pills) - 1, 0, -1):
        rest = _pill(TagForm(f"+{len(pills) - count}"), theme.INK, font)
        if len(lines := _wrapped([*pills[:count], rest], width)) <= rows:
            break
    return lines[:rows]


def draw_tags(painter: QPainter, lines: list[list[Pill]], first_row: QRectF, font: QFont) -> None:
    height, ratio = first_row.height(), painter.device().devicePixelRatioF()
    for place, line in enumerate(lines):
        left = first_row.center().x() - min(_width_of(line), first_row.width()) / 2
        for form, colour, width in line:
            top = first_row.top() + place * (height + 1)
            box = QRectF(left, top, min(width, first_row.width()), height)
            draw_pill(painter, box, "" if form.icon else form.text, colour, font)
            if form.icon:
                size = font.pixelSize()
                corner = QPointF(box.left() + 3, box.center().y() - size / 2)
                painter.drawPixmap(corner.toPoint(), icon(form.icon, colour, size, ratio))
                beside = box.adjusted(size + 3, 0, -3, 0)
                painter.drawText(beside, Qt.AlignmentFlag.AlignCenter, form.text)
            left += width + GAP


def _pill(form: TagForm, colour: str, font: QFont) -> Pill:
    if not form.icon:
        return Pill(form, colour, pill_width(form.text, font) - 4)
    text = QFontMetricsF(font).horizontalAdvance(form.text)
    return Pill(form, colour, font.pixelSize() + text + 7)


def _wrapped(pills: list[Pill], width: float) -> list[list[Pill]]:
    lines: list[list[Pill]] = []
    for pill in pills:
        if lines and _width_of([*lines[-1], pill]) <= width:
            lines[-1].append(pill)
        else:
            lines.append([pill])
    return lines


def _width_of(line: list[Pill]) -> float:
    return sum(pill.width for pill in line) + GAP * (len(line) - 1)


@dataclass(frozen=True, slots=True)
class SeatLook:
    name: str = ""
    is_out: bool = False
    emblem: str | None = None
    """The icon of the badge, or of a candidate's raised hand."""
    role: Role | None = None
    tags: tuple[Tag, ...] = ()
    mark: Tag | None = None
    score: Tag | None = None
    """Votes received, or the copilot's figure."""
    note: str = ""


def seat_look_for(
    seat: Seat,
    shown: ShownSoFar,
    *,
    is_me: bool,
    has_hand_up: bool = False,
    hide_secrets: bool = False,
    mark: Marked | None = None,
    ballot: BallotCounted | None,
    wolf_chance: float | None,
    is_tables_view: bool,
) -> SeatLook:
    """`is_tables_view` says that the chance is how the table sees the seat, not the viewer."""
    words, knowledge = shown.words, shown.knowledge
    name = words("cast.name.you") if is_me else shown.names[seat]
    role = None if hide_secrets else knowledge.roles.get(seat)
    hand = Tag(words("table.seat.hand_up"), theme.GOLD, (TagForm("", "hand"),))
    known = [] if hide_secrets else _known_tags(seat, shown)
    tags = [
        *[hand] * has_hand_up,
        *_ballot_tags(seat, shown, ballot),
        *_death_tags(seat, shown),
        *known,
        *([] if hide_secrets else _bond_tags(seat, shown)),
        *_claim_tags(seat, shown),
        *_report_tags(seat, shown, hides_own=any(t.colour == theme.GREEN for t in known)),
    ]
    score = None
    if ballot and (count := dict(ballot.tally).get(seat)):
        score = Tag(words("table.seat.votes", count=f"{count:g}"), theme.GOLD)
    elif wolf_chance is not None and not (ballot or hide_secrets or seat in knowledge.deaths):
        key = "table.seat.suspected" if is_tables_view else "table.seat.wolf_chance"
        score = Tag(words(key, chance=percent(wolf_chance)), chance_colour(wolf_chance))
    emblem = "badge" if seat == knowledge.sheriff else None
    return SeatLook(
        name=f"{seat}  {name}".strip(),
        is_out=seat in knowledge.deaths,
        emblem="hand" if seat in knowledge.candidates else emblem,
        role=role,
        tags=tuple(dict.fromkeys(tags)),
        mark=_mark_tag(mark, shown),
        score=score,
        note=mark.note if mark else "",
    )


def expression_in(event: Event | None, seat: Seat) -> Expression:
    """It follows what is said aloud, never the role."""
    if not isinstance(event, Spoke | WolfSpoke) or event.seat != seat:
        return Expression.CALM
    accuses = any(stance.kind in _ACCUSATIONS for stance in event.speech.stances)
    return Expression.ACCUSING if accuses else Expression.SPEAKING


def _ballot_tags(seat: Seat, shown: ShownSoFar, ballot: BallotCounted | None) -> list[Tag]:
    votes = dict(ballot.votes) if ballot else {}
    if seat not in votes:
        return []
    if votes[seat] is None:
        return [Tag(shown.words("table.seat.abstained"), theme.MUTED, (TagForm("–", "vote"),))]
    text = shown.words("table.seat.voted", seat=votes[seat])
    shorter = TagForm(text), TagForm(text), TagForm(str(votes[seat]), "vote")
    return [Tag(text, theme.GOLD, shorter)]


def _death_tags(seat: Seat, shown: ShownSoFar) -> list[Tag]:
    if death := shown.knowledge.deaths.get(seat):
        text = shown.words(f"table.exit.{death.exit}", day=death.day)
        return [Tag(text, theme.MUTED, (TagForm(text), None))]
    if seat in shown.knowledge.pardoned:
        return [Tag(shown.words("table.seat.no_vote"), theme.MUTED, (TagForm("×", "vote"),))]
    return []


def _bond_tags(seat: Seat, shown: ShownSoFar) -> list[Tag]:
    knowledge = shown.knowledge
    if seat in knowledge.lovers:
        return [Tag(shown.words("table.seat.lover"), theme.PINK, (TagForm("", "heart"),))]
    living = (bound for holder, bound in knowledge.bonds.items() if holder not in knowledge.deaths)
    if any(seat in bound for bound in living) and seat not in knowledge.deaths:
        return [Tag(shown.words("table.seat.charmed"), theme.PINK, (TagForm("", "wolf_beauty"),))]
    return []


def _known_tags(seat: Seat, shown: ShownSoFar) -> list[Tag]:
    words = shown.words
    if role := shown.knowledge.roles.get(seat):
        return [Tag(words(f"roles.{role}.name"), ROLE_COLOURS[role], (None,))]
    if seat in shown.knowledge.wolves:
        return [Tag(words("table.seat.known_wolf"), theme.RED, (TagForm("", "werewolf"),))]
    if seat in shown.knowledge.cleared:
        return [Tag(words("table.seat.proved_good"), theme.GREEN, (TagForm("", "duel"),))]
    checks = (secret for _, secret in shown.knowledge.secrets if isinstance(secret, Checked))
    if any(check.target == seat for check in checks):
        short = TagForm(words("table.seat.my_check"), "villager")
        return [Tag(words("table.seat.known_good"), theme.GREEN, (short,))]
    return []


def _claim_tags(seat: Seat, shown: ShownSoFar) -> list[Tag]:
    role = shown.claims.roles.get(seat)
    if role is None or seat in shown.claims.shown:
        return []
    name = shown.words(f"roles.{role}.name")
    text = shown.words("table.seat.claims", role=name)
    quoted = TagForm(shown.words("table.seat.quoted", role=name))
    shorter = TagForm(text), TagForm(text), quoted, TagForm("?", role)
    return [Tag(text, theme.BLUE if role.has_power else theme.MUTED, shorter)]


def _report_tags(seat: Seat, shown: ShownSoFar, *, hides_own: bool) -> list[Tag]:
    """The viewer's own good check needs no second tag for having been reported."""
    tags = []
    for said in shown.claims.standing_reports(seat):
        if hides_own and (said.speaker, said.stance.kind) == (shown.seat, StanceKind.CHECKED_GOOD):
            continue
        colour, emblem = _REPORT_LOOKS[said.stance.kind]
        text = shown.words(f"table.seat.{said.stance.kind}", seat=said.speaker)
        tags.append(Tag(text, colour, (TagForm(str(said.speaker), emblem),)))
    return tags


def _mark_tag(mark: Marked | None, shown: ShownSoFar) -> Tag | None:
    if mark and mark.guess:
        return Tag(shown.words(f"roles.{mark.guess}.guess"), ROLE_COLOURS[mark.guess])
    return Tag("···", theme.INK) if mark and mark.note else None
