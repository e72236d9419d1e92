"""What is played: the roles in the deck and the switches of the table."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cache
from numbers import Integral
from types import MappingProxyType
from typing import Any

from moonhollow.rules.asks import Act
from moonhollow.rules.refusals import Rule, RuleError, wrong_type
from moonhollow.rules.roles import (
    cupid,
    doctor,
    dreamweaver,
    gargoyle,
    gravekeeper,
    guard,
    hunter,
    idiot,
    jester,
    knight,
    minion,
    seer,
    villager,
    werewolf,
    white_wolf_king,
    witch,
    wolf_beauty,
    wolf_king,
)
from moonhollow.rules.roles.spec import Effect, Group, RoleSpec
from moonhollow.rules.seats import MAX_SEATS, MIN_SEATS, Side
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded

PARTY_SIZES = range(6, 13)
TALK_ROUNDS = range(1, 4)
UNNAMED = "custom"
"""What a board is called until someone names it."""
MAX_BOARD_NAME = 40


class Role(StrEnum):
    """A role's name, with what its file in `roles` declares."""

    WEREWOLF = "werewolf", werewolf.SPEC
    WOLF_KING = "wolf_king", wolf_king.SPEC
    WHITE_WOLF_KING = "white_wolf_king", white_wolf_king.SPEC
    WOLF_BEAUTY = "wolf_beauty", wolf_beauty.SPEC
    GARGOYLE = "gargoyle", gargoyle.SPEC
    MINION = "minion", minion.SPEC
    SEER = "seer", seer.SPEC
    WITCH = "witch", witch.SPEC
    HUNTER = "hunter", hunter.SPEC
    GUARD = "guard", guard.SPEC
    DOCTOR = "doctor", doctor.SPEC
    IDIOT = "idiot", idiot.SPEC
    KNIGHT = "knight", knight.SPEC
    GRAVEKEEPER = "gravekeeper", gravekeeper.SPEC
    DREAMWEAVER = "dreamweaver", dreamweaver.SPEC
    CUPID = "cupid", cupid.SPEC
    JESTER = "jester", jester.SPEC
    VILLAGER = "villager", villager.SPEC

    spec: RoleSpec
    side: Side
    is_wolf: bool
    """Whether the village must be rid of it to win."""
    has_power: bool
    """Whether it is one of the village's power roles (神职)."""
    is_good: bool
    """Whether it is dealt to win with the village. A minion and a jester are neither."""
    effects: frozenset[Effect]

    def __new__(cls, name: str, spec: RoleSpec = villager.SPEC) -> "Role":
        role = str.__new__(cls, name)
        role._value_ = name
        role.spec, role.side = spec, spec.side
        role.is_wolf, role.has_power = spec.group is Group.WOLVES, spec.group is Group.POWERS
        role.is_good = spec.side is Side.VILLAGE and not spec.wins_by_exile
        role.effects = spec.effects
        return role

    def can(self, effect: Effect) -> bool:
        return effect in self.effects


def role_named(name: object) -> Role:
    """By any of its usual names, in either language."""
    if isinstance(name, Role):
        return name
    if isinstance(name, str) and name in list(Role):
        return Role(name)
    if role := _roles_by_name().get(_plain(name)):
        return role
    raise RuleError(Rule.UNKNOWN_ROLE, name=repr(name), known=", ".join(Role))


@cache
def _roles_by_name() -> dict[str, Role]:
    return {
        _plain(name): role
        for role in Role
        for words in map(Words, Language)
        for name in (
            role,
            words(f"roles.{role}.name"),
            *words.templates(f"roles.{role}.other_names"),
        )
    }


def _plain(typed: object) -> str:
    return "_".join(folded(str(typed)).replace("-", " ").split())


class WolvesWin(StrEnum):
    SLAUGHTER = "slaughter"
    """All villagers or all power roles are out (屠边)."""
    PARITY = "parity"
    """The wolves equal the rest."""
    MASSACRE = "massacre"
    """Everyone else is out (屠城)."""


class SelfSave(StrEnum):
    NEVER = "never"
    FIRST_NIGHT = "first_night"
    ALWAYS = "always"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The switches of a table. The defaults are the league's."""

    sheriff: bool = True
    reveal_roles: bool = False
    wolves_win: WolvesWin = WolvesWin.SLAUGHTER
    wolves_win_by_outnumbering: bool = False
    last_words: bool = True
    self_destruct: bool = True
    witch_self_save: SelfSave = SelfSave.FIRST_NIGHT
    bidding: bool = False
    talk_rounds: int = 1
    self_vote: bool = False
    tied_players_vote: bool = False
    open_floor: bool = False
    peaceful_first_night: bool = False
    self_destruct_loses_badge: bool = False
    election_resumes: bool = False
    withdraw_any_time: bool = False
    withdrawn_never_vote: bool = False
    last_words_when_shot: bool = False
    hunter_shoots_first: bool = False
    idiot_counts_as_out: bool = False

    def __post_init__(self) -> None:
        # A switch given as text, such as "false" or "parity", is converted or refused.
        for switch in fields(self):
            value = getattr(self, switch.name)
            if type(value) is not switch.type:
                object.__setattr__(self, switch.name, _converted(switch.name, switch.type, value))
        if self.talk_rounds not in TALK_ROUNDS:
            raise RuleError(Rule.TALK_ROUNDS)

    def allows_self_save(self, night: int) -> bool:
        rule = self.witch_self_save
        return rule is SelfSave.ALWAYS or (rule is SelfSave.FIRST_NIGHT and night == 1)

    def allows_attack(self, night: int) -> bool:
        return night > 1 or not self.peaceful_first_night

    def changed(self, switches: Mapping[str, Any]) -> "Rules":
        """With switches as a user wrote them."""
        known = [switch.name for switch in fields(self)]
        for name in switches:
            if _plain(name) not in known:
                raise RuleError(Rule.UNKNOWN_SWITCH, name=repr(name), known=", ".join(known))
        return replace(self, **{_plain(name): value for name, value in switches.items()})


HOUSE_SWITCHES = (
    *("peaceful_first_night", "self_destruct_loses_badge", "election_resumes"),
    *("withdraw_any_time", "withdrawn_never_vote", "last_words_when_shot"),
    *("hunter_shoots_first", "idiot_counts_as_out"),
)
"""The finer points on which tables differ. Each is told in a sentence of its own, if it is on."""

_YES_OR_NO = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0"), False),
}


def _converted(switch: str, kind: Any, value: object) -> object:
    choices: Mapping[str, object] = _YES_OR_NO
    if kind is not bool:
        choices = {str(each): each for each in (TALK_ROUNDS if kind is int else kind)}
    if _plain(value) in choices:
        return choices[_plain(value)]
    known = "true, false" if kind is bool else ", ".join(choices)
    raise RuleError(Rule.SWITCH_VALUE, name=switch, value=repr(value), known=known)


LEAGUE = Rules()
PARTY = Rules(
    sheriff=False,
    reveal_roles=True,
    wolves_win=WolvesWin.PARITY,
    last_words=False,
    self_destruct=False,
)


@dataclass(frozen=True, slots=True)
class Board:
    """A deck of roles and the rules it is played by. All of it is public."""

    name: str
    roles: tuple[Role, ...]
    rules: Rules = LEAGUE

    def __post_init__(self) -> None:
        if isinstance(self.roles, str | Mapping) or not isinstance(self.roles, Iterable):
            raise wrong_type("Board.roles", "tuple", self.roles)
        if not isinstance(self.rules, Rules):
            raise wrong_type("Board.rules", "Rules", self.rules)
        object.__setattr__(self, "roles", tuple(map(role_named, self.roles)))
        if not MIN_SEATS <= len(self.roles) <= MAX_SEATS:
            raise RuleError(Rule.BOARD_SIZE)
        if not (wolves := self.wolf_count):
            raise RuleError(Rule.BOARD_DECIDED, "no_wolves")
        if self.wolves_prevail(wolves, len(self.roles) - wolves):
            raise RuleError(Rule.BOARD_DECIDED)
        for role in self.roles:
            if role.spec.is_unique and self.roles.count(role) > 1:
                raise RuleError(Rule.ONLY_ONE, role=InputError(f"roles.{role}.name"))

    @classmethod
    def of(
        cls,
        counts: Mapping[Role, int] | Mapping[str, int] | Iterable[str],
        rules: Rules = LEAGUE,
        name: str = UNNAMED,
    ) -> "Board":
        """From how many there are of each role, or from a list with a role for each seat."""
        if isinstance(counts, str) or not isinstance(counts, Iterable):
            raise wrong_type("counts", "dict", counts)
        pairs = counts.items() if isinstance(counts, Mapping) else ((role, 1) for role in counts)
        deck: Counter[Role] = Counter()
        for role, count in pairs:
            if not isinstance(count, Integral):
                raise wrong_type(f"counts[{str(role)!r}]", "int", count)
            if int(count) < 0:
                raise RuleError(Rule.BOARD_SIZE, "negative_count", name=role)
            if int(count) > MAX_SEATS:
                raise RuleError(Rule.BOARD_SIZE)
            deck[role_named(role)] += int(count)
        return cls(name, tuple(role for role in Role for _ in range(deck[role])), rules)

    @property
    def seats(self) -> range:
        return range(1, len(self.roles) + 1)

    @property
    def wolf_count(self) -> int:
        return sum(role.is_wolf for role in self.roles)

    def roles_where(self, test: Callable[[Role], object]) -> tuple[Role, ...]:
        """The different roles in the deck that pass the test."""
        return tuple(filter(test, dict.fromkeys(self.roles)))

    def roles_that_can(self, effect: Effect) -> tuple[Role, ...]:
        return self.roles_where(lambda role: role.can(effect))

    def interrupts_of(self, role: Role) -> tuple[Act, ...]:
        """What the role may do out of turn at this table."""
        acts = role.spec.interrupts
        if not acts or self.rules.self_destruct:
            return acts
        return tuple([act for act in acts if act is not Act.SELF_DESTRUCT])

    @property
    def hides_shooter(self) -> bool:
        """Whether a shot leaves the shooter's card face down, since several roles can shoot."""
        return len(self.roles_that_can(Effect.SHOOT)) > 1

    @property
    def clashing_roles(self) -> set[Role]:
        """The roles in the deck whose protection another undoes, and those others."""
        return {
            each
            for role in self.roles
            for ability in role.spec.abilities
            if ability.undone_by and (others := self.roles_that_can(ability.undone_by))
            for each in (role, *others)
        }

    def with_rules(self, rules: Rules) -> "Board":
        return replace(self, rules=rules)

    def wolves_prevail(self, wolves: int, others: int) -> bool:
        """Whether head counts alone give the wolves the game."""
        if self.rules.wolves_win is WolvesWin.PARITY:
            return wolves >= others
        return not others or (self.rules.wolves_win_by_outnumbering and wolves > others)


def party_board(players: int) -> Board:
    """The party table for 6 to 12 players."""
    if players not in PARTY_SIZES:
        raise RuleError(Rule.PARTY_SIZE)
    counts = {
        Role.WEREWOLF: players // 3,
        Role.SEER: 1,
        Role.DOCTOR: 1,
        Role.HUNTER: int(players >= 8),
        Role.WITCH: int(players >= 9),
    }
    counts[Role.VILLAGER] = players - sum(counts.values())
    return Board.of(counts, PARTY, f"party{players}")


def _board(name: str, deck: str, rules: Rules) -> Board:
    cards = (card.partition("*") for card in deck.split())
    return Board.of({role: int(count or 1) for role, _, count in cards}, rules, name)


def _counts_in(deck: str) -> Counter[str]:
    """From `werewolf=2,seer=1`. Raises `RuleError` for any other text."""
    counts: Counter[str] = Counter()
    for role, _, count in (part.partition("=") for part in deck.split(",")):
        if not (count.isdecimal() and len(count) < 10):
            raise RuleError(Rule.UNKNOWN_BOARD, name=deck, known=", ".join(BOARDS))
        counts[role] += int(count)
    return counts


_TWELVE = Rules(witch_self_save=SelfSave.NEVER)
_SIX = Rules(sheriff=False, wolves_win=WolvesWin.MASSACRE)
_AIWOLF = replace(PARTY, reveal_roles=False, peaceful_first_night=True)

LEAGUE_BOARDS = (
    _board("classic9", "werewolf*3 seer witch hunter villager*3", LEAGUE),
    _board("guard9", "werewolf*3 seer witch guard villager*3", LEAGUE),
    _board("classic6", "werewolf*2 seer witch villager*2", _SIX),
    _board("classic10", "werewolf*3 seer witch hunter villager*4", LEAGUE),
    _board("standard12", "werewolf*4 seer witch hunter idiot villager*4", _TWELVE),
    _board("classic12", "werewolf*4 seer witch hunter guard villager*4", _TWELVE),
    _board("wolfking12", "werewolf*3 wolf_king seer witch hunter guard villager*4", _TWELVE),
    _board("whitewolf12", "werewolf*3 white_wolf_king seer witch guard knight villager*4", _TWELVE),
    _board("beauty12", "werewolf*3 wolf_beauty seer witch guard knight villager*4", _TWELVE),
    _board("gargoyle12", "werewolf*3 gargoyle seer witch hunter gravekeeper villager*4", _TWELVE),
    _board("dream12", "werewolf*3 wolf_king seer witch hunter dreamweaver villager*4", _TWELVE),
    _board(
        "grand16", "werewolf*4 wolf_king seer witch hunter guard idiot knight villager*5", _TWELVE
    ),
)
PARTY_BOARDS = (
    _board("village9", "werewolf*2 seer doctor villager*5", PARTY),
    _board("aiwolf5", "werewolf minion seer villager*2", _AIWOLF),
    _board("minion7", "werewolf minion seer doctor villager*3", PARTY),
    _board("jester8", "werewolf*2 seer doctor jester villager*3", PARTY),
    _board("lovers10", "werewolf*3 seer witch hunter cupid villager*3", PARTY),
    *map(party_board, PARTY_SIZES),
)
BOARDS: Mapping[str, Board] = MappingProxyType(
    {board.name: board for board in (*LEAGUE_BOARDS, *PARTY_BOARDS)}
)
DEFAULT_BOARD = BOARDS["classic9"]
_IN_CHINESE = {
    "预女猎": "classic9",
    "预女守": "guard9",
    "预女猎白": "standard12",
    "12人标准局": "standard12",
    "预女猎守": "classic12",
    "狼王守卫": "wolfking12",
    "白狼王骑士": "whitewolf12",
    "狼美骑士": "beauty12",
    "石像鬼守墓人": "gargoyle12",
    "狼王摄梦人": "dream12",
}


def board_named(typed: str) -> Board:
    """One of `BOARDS`, or role counts such as `werewolf=2,seer=1,villager=4`."""
    name = "".join(folded(typed).split())
    return BOARDS.get(_IN_CHINESE.get(name, name)) or Board.of(_counts_in(name))
