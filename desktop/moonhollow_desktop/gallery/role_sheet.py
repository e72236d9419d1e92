"""One role card, close up."""

from PySide6.QtWidgets import QWidget

from moonhollow.characters.record import Score
from moonhollow.rules.boards import Role
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS, role_card
from moonhollow_desktop.gallery.company import Company
from moonhollow_desktop.gallery.page import caption
from moonhollow_desktop.widgets.basics import Button, Label, column, picture, row
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.sheet import Sheet


def role_sheet(screen: QWidget, company: Company, role: Role) -> Sheet:
    words, name = company.words, company.words(f"roles.{role}.name")
    side = "powers" if role.has_power else role.side
    text = column(
        row(Chip(words(f"gallery.role_side.{side}"), ROLE_COLOURS[role], pixels=13), None),
        Label(words(f"roles.{role}.power"), font=theme.body_font(16), wrap=True),
        caption(words("gallery.how_to_play")),
        Label(words(f"roles.{role}.advice"), wrap=True),
        spacing=10,
    )
    if company.meetings is not None:
        everything = (meeting for each in company.meetings.values() for meeting in each)
        score = Score.of(m for m in everything if m.is_me and m.role is role)
        key = "gallery.record.in_role" if score.played else "gallery.record.never_in_role"
        text.addWidget(caption(words("gallery.record.mine")))
        text.addWidget(Label(words(key, won=score.won, played=score.played), wrap=True))
    text.addStretch(1)
    card = picture(role_card(role, name, 260, screen.devicePixelRatioF()), name)
    close = Button(words("app.close"), kind="primary")
    return Sheet(screen, name, row(card, text, spacing=24), [close], width=720)
