"""The plan of a match that someone wants to play or watch, before chance fills in the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from moonhollow.match.names import audible
from moonhollow.match.seating import cast_table, fresh_seed, place_person
from moonhollow.players.skills import Level, Skills
from moonhollow.players.spec import PERSON
from moonhollow.records.entries import Header
from moonhollow.rules.boards import DEFAULT_BOARD, Board, Role
from moonhollow.rules.game import Setup
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint
from moonhollow.text.catalogue import Language


def usual_board(*, open_floor: bool) -> Board:
    """For a match that is started with one click."""
    return DEFAULT_BOARD.with_rules(replace(DEFAULT_BOARD.rules, open_floor=open_floor))


def with_level(header: Header, level: Level) -> Header:
    """For every bot that names no level of its own, with whatever it has learned."""
    bots = sorted({o.player for o in header.occupants if o.spec.is_bot and not o.spec.level})
    levelled = {bot: replace(header.skills.get(bot, Skills()), level=level) for bot in bots}
    changed = {b: s for b, s in levelled.items() if s != header.skills.get(b, Skills())}
    return replace(header, skills={**header.skills, **changed})


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchPlan:
    """None leaves the seed, the seat or the role to chance."""

    board: Board = DEFAULT_BOARD
    language: Language = Language.EN
    seed: int | None = None
    seat: Seat | None = None
    role: Role | None = None
    players: Mapping[Seat, str] = field(default_factory=dict)
    """Who fills the seats that do not get a bot."""
    level: Level = Level.CLUB
    """Of the bots, voiced or not, but for those such as `bot@master` that name their own."""
    watch: Viewpoint | None = None
    """If given, no person plays."""

    @classmethod
    def like(cls, header: Header) -> "MatchPlan":
        players = {
            seat: o.player for seat, o in enumerate(header.occupants, 1) if o.player != PERSON
        }
        return cls(
            board=header.setup.board,
            language=header.language,
            players=players,
            level=header.level,
            watch=None if header.user_seat else "public",
        )

    def again(self) -> "MatchPlan":
        return replace(self, seed=None)

    def header(self, person_name: str = "") -> Header:
        setup = Setup(self.board, fresh_seed() if self.seed is None else self.seed)
        players = dict(self.players)
        if self.watch is None:
            setup, seat = place_person(setup, self.seat, self.role)
            players[seat] = PERSON
        header = cast_table(setup, self.language, players, audible(person_name))
        return replace(with_level(header, self.level), seed_chosen=self.seed is not None)
