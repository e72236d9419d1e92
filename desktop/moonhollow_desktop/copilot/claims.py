"""Who has claimed and reported what, and what cannot all be true."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.belief.contradictions import contradictions
from moonhollow.rules.events import Event
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Stance, StanceKind
from moonhollow.talk.claims import Claims, Said
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Label, column, framed, heading, hint, set_tip
from moonhollow_desktop.widgets.chips import Chip, stance_colour
from moonhollow_desktop.widgets.flow_layout import FlowLayout
from moonhollow_desktop.widgets.link import Link


def claims_page(
    events: Sequence[Event], narrator: Narrator, reveal: Callable[[int], None]
) -> QWidget:
    """`reveal` is called with the index of the event that the reader wants to see."""
    words = narrator.words
    by_speaker: dict[Seat, dict[Stance, Said]] = {}
    for said in Claims(events).of_kind(StanceKind.CLAIM, *REPORTED_EFFECTS):
        by_speaker.setdefault(said.speaker, {}).setdefault(said.stance, said)
    if not by_speaker:
        return framed(column(hint(words("table.no_claims")), None))

    page = column(spacing=10)
    if clashes := contradictions(events):
        links = [
            Link(clash.text(words), partial(reveal, clash.moments[-1]), theme.INK, 13)
            for clash in clashes
        ]
        title = heading(words("advice.contradictions"), 14)
        page.addWidget(framed(column(title, *links, spacing=5), "note", 10))
    deaths = Knowledge.of(events).deaths
    for seat, stances in sorted(by_speaker.items()):
        name = narrator.seat(seat)
        name = words("table.card.fallen", seat=name) if seat in deaths else name
        page.addLayout(_speaker(name, list(stances.values()), narrator, reveal))
    page.addStretch(1)
    return framed(page)


def _speaker(
    name: str, stances: Sequence[Said], narrator: Narrator, reveal: Callable[[int], None]
) -> QLayout:
    chips = []
    for said in stances:
        text = narrator.stance(said.stance)
        chips.append(Chip(text, stance_colour(said.stance), partial(reveal, said.moment)))
        set_tip(chips[-1], narrator.words("narration.day", day=said.day))
    return column(Label(name, font=theme.body_font(13, bold=True)), FlowLayout(*chips), spacing=3)
