"""The Advisor's setup screen: the board, my card, my pack, and who sits where."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import partial
from itertools import combinations

from PySide6.QtCore import Signal

from moonhollow.match.names import check_person_name, same_to_the_ear
from moonhollow.records.advisor_games import AdvisorGame
from moonhollow.records.board_files import SavedBoards
from moonhollow.records.settings import MAX_NAME
from moonhollow.rules.boards import BOARDS, Role, WolvesWin
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.showing.captions import role_options
from moonhollow.talk.narration import Narrator
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.advisor.form import SeatPicker
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, row
from moonhollow_desktop.widgets.choices import board_choice
from moonhollow_desktop.widgets.containers import Scroller, card, form, framed, wrapped
from moonhollow_desktop.widgets.fields import DropDown, line, on_change


@dataclass(frozen=True, slots=True)
class UsualPlayers:
    """The last game's board and players, kept since the same friends usually play again."""

    board: str
    wolves_win: WolvesWin
    seat: Seat
    names: tuple[str, ...]


class AdvisorSetup(Backdrop):
    """Asks what the Advisor needs before the first night."""

    begun = Signal(object)
    """With the `AdvisorGame`."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._words = words = context.words
        own, _ = SavedBoards(context.settings.data_path).all()
        self._boards = {**BOARDS, **{board.name: board for board in own}}
        self.board = board_choice(words, self._boards.values())
        endings = [(rule, words(f"advisor.wolves_win.{rule}")) for rule in WolvesWin]
        self.wolves_win = DropDown(words("advisor.wolves_win.title"), endings)
        self.seat = DropDown[Seat](words("new_match.seat"))
        self.role = DropDown[Role](words("new_match.role"))
        seats = range(1, MAX_SEATS + 1)
        picker = partial(SeatPicker, narrator=Narrator(words, {}), seats=seats, many=True)
        self.pack = picker(words("advisor.pack"))
        self.special = {
            role: picker(words("advisor.which", a_role=words(f"roles.{role}.a_name")))
            for role in Role
            if role.spec.in_pack
        }
        """For each of the pack's cards, who holds it. The commonest is never asked for."""
        titles = {seat: words("game.seat.number", seat=seat) for seat in seats}
        self.names = {seat: line(title, title, MAX_NAME) for seat, title in titles.items()}
        names = column(hint(words("advisor.names")), wrapped(self.names.values(), 4), spacing=4)
        self.problem = Label(colour=theme.RED, wrap=True)
        self.start = Button(words("advisor.start"), self._start, "primary")
        self.start.setMinimumSize(160, 42)
        bottom = row(self.problem, self.start, grow=[1])
        fields = form(self.board, self.wolves_win, self.seat, self.role)
        pickers = self.pack, *self.special.values()
        body = column(hint(words("advisor.about")), fields, *pickers, names, None, spacing=14)
        page = card(Scroller(framed(body, margin=14)), margin=6)
        top = self.title_bar(words, "advisor.title", None)
        self.centre(column(top, page, bottom, spacing=12), 700, 620)

        self.board.currentIndexChanged.connect(self._fit_to_board)
        self.role.currentIndexChanged.connect(self._fit_to_role)
        self._fit_to_board()

        self._kept = Draft(context, "advisor-company", UsualPlayers)
        if usual := self._kept.read():
            self._recall(usual)
        on_change(self._remember, self.board, self.wolves_win, self.seat, *self.names.values())

    def _recall(self, usual: UsualPlayers) -> None:
        self.board.prefer(usual.board)
        self.wolves_win.choose(usual.wolves_win)
        self.seat.prefer(usual.seat)
        for field, name in zip(self.names.values(), usual.names, strict=False):
            field.setText(name)

    def _remember(self) -> None:
        names = tuple(field.text() for field in self.names.values())
        self._kept.keep(
            UsualPlayers(self.board.value, self.wolves_win.value, self.seat.value, names)
        )

    def _fit_to_board(self) -> None:
        board = self._boards[self.board.value]
        self.wolves_win.choose(board.rules.wolves_win)
        self.seat.offer((seat, str(seat)) for seat in board.seats)
        self.role.offer(role_options(self._words, reversed(board.roles)))
        for seat, field in self.names.items():
            field.setVisible(seat in board.seats)
            for picker in (self.pack, *self.special.values()):
                picker.buttons[seat].setVisible(seat in board.seats)
                picker.buttons[seat].setChecked(False)
        self._fit_to_role()

    def _fit_to_role(self) -> None:
        self.pack.setVisible(self.role.value.spec.in_pack)
        for role, picker in self.special.items():
            picker.setVisible(role in self._cards_to_place())

    def _cards_to_place(self) -> list[Role]:
        mine, deck = self.role.value, self._boards[self.board.value].roles
        mates = Counter(role for role in deck if role.spec.in_pack) - Counter([mine])
        return [role for role, _ in mates.most_common()[1:]] if mine.spec.in_pack else []

    def _start(self) -> None:
        board = self._boards[self.board.value]
        deck = ",".join(f"{role}={count}" for role, count in Counter(board.roles).items())
        is_shipped = board.name in BOARDS
        game = AdvisorGame(
            board=board.name if is_shipped else deck,
            rules=({} if is_shipped else asdict(board.rules))
            | {"wolves_win": self.wolves_win.value},
            events=[],
            seat=self.seat.value,
            role=self.role.value,
            pack=self.pack.seats if self.role.value.spec.in_pack else None,
            pack_roles={s: r for r in self._cards_to_place() for s in self.special[r].seats},
            names={s: self.names[s].text().strip() for s in board.seats},
        )
        with self.problem.showing_errors(self._words):
            _check_names([name for name in game.names.values() if name])
            game.view()
            self.begun.emit(game)


def _check_names(names: list[str]) -> None:
    for name in names:
        check_person_name(name)
    for one, other in combinations(names, 2):
        if same_to_the_ear(one, other):
            raise InputError("advisor.same_name", name=other)
