"""Where one side trains: seeded matches against a pool of opponents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache
from random import Random
from typing import NamedTuple

from moonhollow.learning.repertoire import default_tactics, tactics_of
from moonhollow.learning.sparring import STYLES, Motley, Partner
from moonhollow.learning.store import Store
from moonhollow.learning.store.generations import Generation
from moonhollow.match.runner import play_on
from moonhollow.match.seating import cast_table, seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.bot.judgement import Observer
from moonhollow.players.player import Player
from moonhollow.players.plays import Play
from moonhollow.players.skills import Playbook, Skills
from moonhollow.players.spec import BOT
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.records.recorder import Recorder
from moonhollow.rules.boards import Board
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive, shuffled
from moonhollow.rules.seats import Seat, Side
from moonhollow.text.catalogue import Language

ROUND = 60
"""Matches between one look at the results and the next. Each member plays its share of them."""
_STRANGERS = 10
_STYLE_SPREAD = 0.3


class Kind(Enum):
    FIRST = auto()
    EARLIER = auto()
    LATEST = auto()
    WITH_A_GUEST = auto()
    """The latest, with the partner in one seat of either side, read as a person is."""
    EXPLOITER = auto()
    """The latest, with plays that were found against the incumbent and face no gate."""
    STYLE = auto()
    PARTNER = auto()
    SCRIPT = auto()
    """One of the `STYLES`, or with no name one whose habits are drawn for each match."""


class Opponent(NamedTuple):
    kind: Kind = Kind.FIRST
    playbook: Playbook = Playbook()
    script: str = ""

    @property
    def is_stranger(self) -> bool:
        return self.kind in (Kind.STYLE, Kind.PARTNER, Kind.SCRIPT)

    @property
    def is_all_bots(self) -> bool:
        return self.kind not in (Kind.WITH_A_GUEST, Kind.PARTNER, Kind.SCRIPT)


def rest_of_round(done: int) -> range:
    return range(done, done - done % ROUND + ROUND)


def other(side: Side) -> Side:
    return Side.WOLVES if side is Side.VILLAGE else Side.VILLAGE


def has_won(side: Side, record: MatchRecord) -> bool:
    result = record.result
    return result is not None and result.winner.value == side


@dataclass(frozen=True, slots=True)
class TrainingMatch:
    """A training match: one deal against one opponent. Whoever plays it has the same luck."""

    setup: Setup
    side: Side
    opponent: Opponent = field(default_factory=Opponent)

    def header(self, playbook: Playbook) -> Header:
        skills = Skills(playbooks={self.side: playbook, other(self.side): self.opponent.playbook})
        return replace(cast_table(self.setup, Language.EN, {}), skills={BOT: skills})

    def play(
        self, playbook: Playbook, observers: Mapping[Side, Observer] | None = None
    ) -> MatchRecord:
        recorder = Recorder(self.header(playbook))
        self.play_on(recorder, observers or {})
        return recorder.record

    def play_on(self, recorder: Recorder, observers: Mapping[Side, Observer]) -> None:
        header, kind = recorder.header, self.opponent.kind
        sides = {seat: role.side for seat, role in enumerate(self.setup.roles, 1)}
        guests = shuffled(self.setup.seed, "guest", list(sides))[: kind is Kind.WITH_A_GUEST]
        is_foreign = kind in (Kind.PARTNER, Kind.SCRIPT)
        outsiders = [seat for seat in sides if is_foreign and sides[seat] is not self.side]
        bots = frozenset(sides).difference(guests, outsiders)

        def player(seat: Seat) -> Player:
            seating = seating_for(header, seat, prose=False)
            seating = replace(seating, bots=bots, people=frozenset(guests))
            if seat in bots:
                plays_alone = self.setup.roles[seat - 1].spec.wins_by_exile
                return Bot(seating, observer=None if plays_alone else observers.get(sides[seat]))
            if kind is not Kind.SCRIPT:
                return Partner(seating)
            name = self.opponent.script
            return STYLES[name](seating) if name else Motley(seating, self.setup.seed)

        play_on(recorder, {seat: player(seat) for seat in sides})

    def wins(self, playbook: Playbook) -> bool:
        return has_won(self.side, self.play(playbook))


@dataclass(frozen=True, slots=True)
class OpponentPool:
    """The opponents that one side trains against, with the board and the seed of its matches."""

    board: Board
    seed: int
    side: Side
    latest: Generation
    members: tuple[Opponent, ...]

    @classmethod
    def of(
        cls,
        store: Store,
        latest: Generation,
        side: Side,
        board: Board,
        seed: int,
        exploits: Sequence[Play] = (),
    ) -> "OpponentPool":
        """Half relatives and half strangers. Against the latest alone, a side forgets the rest."""
        foe, rng = other(side), Random(seed)
        between = latest.ancestors[1:] or (0,)
        earlier = store.generations(rng.choices(between, k=2)) or [Generation()]
        newest = latest.policy(foe).playbook
        # A village beats the scripts nearly always, so they have less to teach it.
        scripts = rng.sample(list(STYLES), 2 if side is Side.VILLAGE else len(STYLES))
        alike = (_STRANGERS - len(scripts)) // 2
        members = (
            *[Opponent(Kind.FIRST)] * 3,
            *(Opponent(Kind.EARLIER, earlier[end].policy(foe).playbook) for end in (0, -1)),
            Opponent(Kind.LATEST, newest),
            *[Opponent(Kind.WITH_A_GUEST, newest)] * 2,
            *[Opponent(Kind.EXPLOITER, replace(newest, plays=(*newest.plays, *exploits)))] * 2,
            *(Opponent(Kind.STYLE, _style(foe, rng.randrange(1000))) for _ in range(alike)),
            *[Opponent(Kind.PARTNER)] * alike,
            *(Opponent(Kind.SCRIPT, script=name) for name in scripts),
        )
        return cls(board, seed, side, latest, members)

    def mostly_scripts(self) -> "OpponentPool":
        """Scripts are too few in the usual pool for what beats them to stand out."""
        firsts = {member.kind: member for member in reversed(self.members)}
        kept = (Kind.FIRST, Kind.FIRST, Kind.LATEST, Kind.PARTNER)
        names = (*STYLES, *[""] * (len(self.members) - len(kept) - len(STYLES)))
        scripts = (Opponent(Kind.SCRIPT, script=name) for name in names)
        return replace(self, members=(*(firsts[kind] for kind in kept), *scripts))

    @property
    def incumbent(self) -> Playbook:
        return self.latest.policy(self.side).playbook

    def match(
        self, purpose: str, number: int, among: Sequence[Opponent] | None = None
    ) -> TrainingMatch:
        """Each purpose has seeds of its own. The opponents take turns."""
        setup, among = (
            Setup(self.board, derive(self.seed, f"{purpose}/{number}")),
            among or self.members,
        )
        return TrainingMatch(setup, self.side, among[number % len(among)])


@cache
def _style(side: Side, number: int) -> Playbook:
    """Generation 0 with every tactic pushed one way or the other."""
    rng, first = Random(f"style/{number}"), default_tactics()
    pushed = {n: first[n] + _STYLE_SPREAD * rng.uniform(-1, 1) for n in tactics_of(side)}
    return Playbook({name: round(min(0.97, max(0.03, x)), 2) for name, x in pushed.items()})
