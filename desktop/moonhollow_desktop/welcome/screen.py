"""The welcome: a language, a name, a face, and whether the person has played before."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLayout

from moonhollow.characters.character import shipped
from moonhollow.characters.looks import Look, look_from
from moonhollow.characters.roster import Roster
from moonhollow.match.names import check_person_name
from moonhollow.players.cast import TRAVELLER
from moonhollow.records.settings import MAX_NAME
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.portraits import framed_face, portrait
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    Remark,
    column,
    heading,
    hint,
    picture,
    prose,
    row,
)
from moonhollow_desktop.widgets.choices import language_choice
from moonhollow_desktop.widgets.containers import Slot, card
from moonhollow_desktop.widgets.fields import exclusive, line
from moonhollow_desktop.widgets.tiles import face_tile

FACES = 8
FACE = 62
HOST = "nora"


class WelcomeScreen(Backdrop):
    restyled = Signal(str)
    """The language has changed, so the screen should be made afresh, with this name typed."""
    done = Signal()

    def __init__(self, context: Context, name: str = "") -> None:
        super().__init__(shade=0.25)
        self._context = context
        self._words = words = context.words
        self._page, self._look = 0, shipped(TRAVELLER).look
        self.language = language_choice(words).bound(words.language, self._change_language)
        self.name = line(words("welcome.name"), words("cast.name.traveller"), MAX_NAME)
        self.name.setText(name)
        self.problem = Remark(theme.RED)
        self.name.textEdited.connect(lambda: self.problem.say())
        self._faces = Slot()
        self._faces.draw(self._page, self._face_row)
        more = Button(words("welcome.more_faces"), self._turn_page, "quiet")
        self.new = Button(
            words("welcome.new"), partial(self._enter, is_new=True), "primary", pixels=16
        )
        self.veteran = Button(
            words("welcome.veteran"), partial(self._enter, is_new=False), pixels=16
        )
        self.name.returnPressed.connect(self.new.setFocus)
        host = portrait(HOST, 84, self.devicePixelRatioF(), expression=Expression.SPEAKING)
        title = row(heading(words("welcome.title"), 26), None, self.language)
        greeting = column(title, prose(words("welcome.greeting"), pixels=15), spacing=4)
        content = card(
            row(picture(host, words(f"cast.name.{HOST}")), greeting, spacing=16, grow=[0, 1]),
            row(Label(words("welcome.name"), theme.GOLD, bold=True), self.name, spacing=14),
            self.problem,
            row(Label(words("welcome.face"), theme.GOLD, bold=True), None, more),
            self._faces,
            hint(words("welcome.later")),
            row(self.new, self.veteran, spacing=10),
            margin=24,
        )
        self.centre(column(None, content, None), 680)
        self.setFocusProxy(self.name)

    def _face_row(self) -> QLayout:
        words, first = self._words, self._page * FACES
        looks = [look_from(f"{TRAVELLER}/{first + place}") for place in range(FACES)]
        looks[0] = self._look  # Turning the page keeps the choice in sight.
        tiles = [
            face_tile(words("welcome.a_face", number=number), self._drawn(look), FACE, lambda: None)
            for number, look in enumerate(looks, 1)
        ]
        layout = row(*tiles, spacing=4)
        exclusive(layout, tiles, lambda place: setattr(self, "_look", looks[place]))
        return layout

    def _drawn(self, look: Look) -> QPixmap:
        return framed_face(look, None, FACE, self.devicePixelRatioF())

    def _turn_page(self) -> None:
        self._page += 1
        self._faces.draw(self._page, self._face_row)

    def _change_language(self, language: Language) -> None:
        self._context.change_settings(language=language)
        self.restyled.emit(self.name.text())

    def _enter(self, *, is_new: bool) -> None:
        context, name = self._context, " ".join(self.name.text().split())
        try:
            check_person_name(name)
        except InputError as error:
            self.problem.say(error.message(self._words))
            self.name.setFocus()
            return
        with context.reporting():
            me = shipped(TRAVELLER).changed(look=self._look)
            Roster(context.settings.data_path).save(TRAVELLER, me)
        # A beginner's first free matches should not be against regulars.
        level = "novice" if is_new else context.settings.level
        context.change_settings(name=name, is_new_to_werewolf=is_new, level=level)
        self.done.emit()
